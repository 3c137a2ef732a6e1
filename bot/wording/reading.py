"""How a record was read, in plain words."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.craps.record import Detail
from bot.importing.limits import MOST_QUOTED
from bot.importing.options import BLOCKS, COLUMNS, POOL, ROWS, Holds
from bot.importing.reading import Basis, Objection, ReadDie, Reading, Remark
from bot.importing.shooters import ShooterReading
from bot.text import counted, listed, shortened
from bot.wording.audit import outcome_labels
from bot.wording.numbers import percent
from bot.wording.reading_notes import (
    and_more,
    cells_in,
    left_out,
    list_names,
    note_text,
    what_was_assumed,
)

_MOST_IN_A_LABEL = 3
"""Columns or dice that one choice of a menu has room to name."""
_MOST_NUMBERS = 12
_BASES = {Basis.NAME: " (as its name says)", Basis.TITLE: " (as the title says)"}
_KINDS = {"coin": "coin", "tens": "tens die", "dF": "Fudge die"}
_PARTS = {ROWS: "row", COLUMNS: "column", BLOCKS: "block or sheet"}
_NUMBERS = ("One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine")
_DETAILS = {
    Detail.ORDERED: "the left die first",
    Detail.UNORDERED: "with dice that cannot be told apart",
    Detail.TOTAL: "as totals only",
}


def label_of(reading: Reading | ShooterReading) -> str:
    """Name a reading by what it would give: `Six d6, by “Memo”: 21 to 29 rolls each`."""
    left = [cells_in(note) for note in reading.notes if note.about is Remark.STRAYS]
    left += [list_names(note.names) for note in reading.notes if note.about is Remark.DIE_LEFT_OUT]
    left += [cells_in(note) for note in reading.notes if note.about is Objection.UNREAD]
    ending = f", leaving out {listed(left[:MOST_QUOTED])}" if left else ""
    if blanks := sum(note.number for note in reading.notes if note.about is Remark.BLANK_COUNTS):
        ending += f", taking {counted(blanks, 'missing count')} as 0"
    if isinstance(reading, ShooterReading):
        return _throws(reading) + ending
    dice = reading.dice
    sizes = [sum(sample.counts) for sample in reading.samples]
    amount = counted(sizes[0], "roll")
    if len(dice) > 1:
        amount = (
            f"{min(sizes):,} to " if min(sizes) < max(sizes) else ""
        ) + f"{max(sizes):,} rolls each"
    columns = list(dict.fromkeys(name for die in dice for name in die.columns))
    source = ", from counts" if dice[0].holds is Holds.COUNTS else ""
    if 0 < len(columns) <= _MOST_IN_A_LABEL:
        source += f" in {list_names(columns)}" if source else f", from {list_names(columns)}"
    if reading.is_typed:
        source = f"{source} {' / '.join(map(_numbers, dice[:_MOST_IN_A_LABEL]))}"
    elif reading.cells:
        source += f" in {_cells_given(reading)}"
    elif dice[0].is_bare:
        source += ", lowest face first"
    return f"{_dice(dice)}{_split(reading)}: {amount}{source}{ending}"


def _numbers(die: ReadDie) -> str:
    """Write the numbers that a die was read from, in brackets. A long list loses its middle."""
    sample, labels = die.sample, outcome_labels(die.sample)
    if die.holds is Holds.COUNTS:
        numbers = list(map(str, sample.counts))
    else:
        numbers = [labels[at] for at in sample.sequence.places()] if sample.sequence else ["…"]
    if len(numbers) > _MOST_NUMBERS:
        numbers[_MOST_NUMBERS - 4 : -3] = ["…"]
    return f"({' '.join(numbers)})"


def _cells_given(reading: Reading) -> str:
    """Name the cells that the member chose, for a sentence on how they were read."""
    return (
        "the numbers that you chose"
        if reading.is_typed
        else shortened(reading.cells or "", 40).upper()
    )


def _dice(dice: Sequence[ReadDie]) -> str:
    """`One d6`, `Totals of 2d6`, `Three d6` or `Four dice (d6 and d20)`."""
    kinds = Counter(die.rolled.text if die.rolled else "" for die in dice)
    number = _NUMBERS[len(dice) - 1] if len(dice) <= len(_NUMBERS) else f"{len(dice):,}"
    if len(kinds) > 1:
        return f"{number} dice ({listed(kinds) if len(kinds) <= MOST_QUOTED else 'many sizes'})"
    (kind,) = kinds
    if dice[0].sample.law:
        return f"Totals of {kind}" if len(dice) == 1 else f"{number} sets of {kind} totals"
    if len(dice) == 1 or kind not in _KINDS:
        return f"{number} {_KINDS.get(kind, kind)}"
    return f"{number} {_KINDS[kind].replace('die', 'dice').replace('coin', 'coins')}"


def _split(reading: Reading) -> str:
    """Say what the rolls were split into dice by, if there are several."""
    parts = [_PARTS.get(key) or list_names([key]) for key in reading.by if key != POOL]
    return f", by {listed(parts)}" if parts and len(reading.dice) > 1 else ""


def how_read(reading: Reading, die: ReadDie) -> str:
    """How one die was read: `Read 48 rolls of a d6 from “result”, by “die_id”.`"""
    if not (rolled := die.rolled):
        return note_text(reading.notes[0])
    n = sum(die.sample.counts)
    what = f"{counted(n, 'roll')} of a {_KINDS.get(rolled.text, rolled.text)}"
    if rolled.law:
        what = f"{counted(n, 'total')} of {rolled.text}"
    origin = list_names(die.columns) if die.columns else "a list of rolls"
    if die.holds is Holds.COUNTS:
        origin = f"the counts in {origin}" if die.columns else "a count for each face"
    if reading.cells:
        origin = _cells_given(reading)
    if die.is_bare:
        origin += " (lowest face first)"
    text = f"Read {what}{_BASES.get(die.basis, '')} from {origin}{_split(reading)}"
    text += f", taking 0 as {rolled.zero}." if die.has_zeros else "."
    if shares := die.sample.shares:
        expected = and_more(list(map(percent, shares[:MOST_QUOTED])), len(shares))
        text += f" Its faces are expected {expected} of the time."
    is_guess = die.basis is Basis.VALUES and not (rolled.law or rolled.faces)
    return text + (" Its size is a guess from the rolls." if is_guess else "")


def how_all_read(reading: Reading) -> str:
    """How a record of several dice was read, in one sentence."""
    if not reading.dice[0].rolled:
        return note_text(reading.notes[0])
    label = label_of(
        replace(
            reading, notes=[], is_typed=False, cells=None if reading.is_typed else reading.cells
        )
    )
    return f"Read {label[0].lower()}{label[1:]}."


def warning(reading: Reading, die: ReadDie | None, *, convicted: bool = False) -> str | None:
    """What must be said before the verdict. Without a `die`, what holds for the whole record."""
    texts = [note_text(note) for note in reading.notes if note.about is Remark.SORTED_ROWS]
    own = explanation(reading, die, convicted=convicted) if die else None
    return " ".join(filter(None, [own, *texts])) or None


def explanation(reading: Reading, die: ReadDie, *, convicted: bool) -> str | None:
    """Say what was guessed about one die, if that is totals or if a conviction rests on it."""
    if not (rolled := die.rolled):
        return None
    if rolled.law and die.basis is Basis.VALUES:
        return (
            f"These look like totals of {rolled.text}, which are not meant to come up evenly, so I "
            "tested them as that. If not, say what was rolled with --dice."
        )
    if not convicted:
        return None
    doubts = (Objection.MISSING_FACES, Objection.REPEAT)
    assumed = [what_was_assumed(note) for note in reading.notes if note.about in doubts]
    if die.basis in (Basis.VALUES, Basis.FACES, Basis.TITLE):
        kind = rolled.text if rolled.law else f"a {_KINDS.get(rolled.text, rolled.text)}"
        what = f"each number is one roll of {kind}, and not a total or the better of two"
        if die.holds is Holds.COUNTS:
            what = f"these are counts for {kind}, one for each of its {len(rolled.values)} results"
        assumed.insert(0, f"This verdict assumes that {what}. If not, say what it is with --dice.")
    return " ".join(assumed) or None


def shooter_notes(reading: ShooterReading) -> list[str]:
    """How a craps record was read, in a first sentence, and then what was assumed or left out."""
    record, notes = reading.record, [f"Read {_throws(reading)}."]
    unfinished = record.throws.total() - sum(record.lengths.elements())
    if not record.sets_known:
        notes.append("No set is given, so I assume hands in order, played to avoid a seven-out.")
    if record.practice:
        notes.append("Read as practice. To have whole hands tested, add a hand column.")
    elif unfinished:
        notes.append(f"The last {counted(unfinished, 'throw')} did not finish a hand.")
    return notes + left_out(reading.notes)


def _throws(reading: ShooterReading) -> str:
    """Say how many craps throws were read, in what detail, and from where."""
    record = reading.record
    origin = list_names(reading.columns) if reading.columns else "the craps in a Cheat Dice export"
    return f"{counted(record.throws.total(), 'throw')}, {_DETAILS[record.detail]}, from {origin}"
