"""How a record was read, and the other ways that it could be, in plain words."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from bot.craps.record import Detail
from bot.dice.sample import Unaudited
from bot.importing.choosing import Doubt, Question
from bot.importing.grids.sheets import Corner
from bot.importing.limits import MOST_QUOTED
from bot.importing.options import BLOCKS, COLUMNS, POOL, ROWS, Holds, Options
from bot.importing.reading import Aside, Basis, Note, Objection, ReadDie, Reading, Remark
from bot.importing.shooters import ShooterReading
from bot.text import counted, listed, quoted, shortened
from bot.wording.audit import outcome_labels
from bot.wording.numbers import percent

DESCRIBE_IT = "Describe it"
DICE_TEMPLATE = "Die,Roll\nRed d20,17\nRed d20,4\nWhite d6,6"
THROWS_TEMPLATE = "Left,Right\n3,5\n2,4"
COPY_THIS = "If it is no table, copy it into this layout, with a row for each roll:"

R = TypeVar("R", bound=Reading | ShooterReading)

_MOST_NOTES = 12
_MOST_NUMBERS = 12
_WIDEST_CELL = 12
_PLACE = re.compile(r"(line|column) [0-9]+")
_REASONS = {
    Aside.NUMBERING: "numbering",
    Aside.GROUPS: "numbering groups of rolls",
    Aside.SIZES: "sizes of dice",
    Aside.CONSTANT: "the same throughout",
    Aside.MODIFIERS: "modifiers",
    Aside.SUM: "totals or other summaries",
    Aside.WORKED_OUT: "worked out from other cells",
    Aside.EXPECTED: "what fair dice would give",
    Aside.FRACTIONS: "not whole numbers",
    Aside.REPEAT: "repeating the counts before",
    Aside.TALLY: "a tally of the other cells",
    Aside.TEXT: "text or dates",
    Aside.NOT_CHOSEN: "not chosen",
}
_BASES = {Basis.NAME: " (as its name says)", Basis.TITLE: " (as the title says)"}
_KINDS = {"coin": "coin", "tens": "tens die", "dF": "Fudge die"}
_PARTS = {ROWS: "row", COLUMNS: "column", BLOCKS: "block or sheet"}
_NUMBERS = ("One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine")
_DETAILS = {
    Detail.ORDERED: "the left die first",
    Detail.UNORDERED: "with dice that cannot be told apart",
    Detail.TOTAL: "as totals only",
}
_QUESTIONS = {
    None: "How should I read it?",
    Doubt.HOLDS: "Those numbers can be read in more than one way. Which is it?",
    Doubt.COLUMNS: "Not all of those numbers look like the same dice. Which should I test?",
    Doubt.GROUPS: "Is that one die, or several?",
    Doubt.ROLLED: "What was rolled?",
}


@dataclass(frozen=True)
class Menu:
    """A question, and the options that each answer stands for, by its label."""

    question: str
    choices: dict[str, Options]


def menu_of(question: Question[R]) -> Menu:
    """Word a question about a record, with a label for each of its choices."""
    choices: dict[str, Options] = {}
    for choice in question.choices:
        label = label_of(choice.reading)
        choices[label + (" (another way)" if label in choices else "")] = choice.options
    strays = [
        note for each in question.choices[:1] for note in each.reading.notes if _is_strays(note)
    ]
    if isinstance(question.why, str):
        return Menu(f"{question.why} Did you mean one of these?", choices)
    if question.why:
        return Menu(_objection(question.why), choices)
    if question.doubt is not Doubt.STRAYS:
        return Menu(_QUESTIONS[question.doubt], choices)
    it = "it" if strays and strays[0].number == 1 else "them"
    found = f"I cannot read {_strays(strays[0])}." if strays else "I cannot read every cell."
    return Menu(f"{found} Go on without {it}?", choices)


def _objection(note: Note) -> str:
    """Say what the veto found, and ask about it."""
    assert isinstance(note.about, Objection)
    names, where = _names(note.names, note.number), _on_line(note)
    return {
        Objection.UNREAD: f"I cannot read {names}{where}. Which numbers should I use?",
        Objection.INTERRUPTED: f"The list{where} is broken by {names}. Which numbers belong in it?",
        Objection.DROPPED_COLUMN: f"{names} may hold rolls, or something else such as sizes. "
        "Which should I test?",
        Objection.COMMA: f"A comma in {names}{where} may part two numbers, or be part of one. "
        "Which is it?",
        Objection.SIZE: f"Nothing says what was rolled, and {counted(note.number, 'roll')} like "
        "these do not settle it. What was it?",
        Objection.MIXED_SIZES: "Those look like dice of different sizes, but nothing says so. "
        "What was rolled?",
        Objection.ENDS_IN_TOTAL: f"The last number, {note.number:,}, is the sum of the others. "
        "Which numbers are the counts?",
        Objection.MISSING_FACES: f"There is no count for {_faces(note)}. If that is a slip, add "
        "it and try again. If it never came up, go on:",
        Objection.RISING_COUNTS: "Those counts only rise, as running totals do. Are they counts?",
        Objection.SAME_COUNTS: "Those numbers are all the same. Are they rolls, or counts?",
        Objection.ODD_TALLY: f"{names} may be worked out from the other counts, and not be a die. "
        "Which should I test?",
        Objection.EQUAL_SUMS: "Nearly every row or column has the same sum, as counts do. "
        "Which is it?",
        Objection.REPEAT: f"{_repeat(note)} That is too long for chance, so they may have been "
        "entered twice. If so, take one out and try again. If not, go on:",
    }[note.about]


def _on_line(note: Note) -> str:
    """Say which line of a file something is on. For typed text, say nothing."""
    return f" on line {note.lines[0]}" if note.lines and note.lines[0] > 1 else ""


def _faces(note: Note) -> str:
    """List the faces that a note is about."""
    return _and_more(list(note.names), note.number)


def _repeat(note: Note) -> str:
    """Say which stretch of rolls repeats an earlier one."""
    first, second = (
        f"{start:,} to {start + note.number - 1:,}" for start in (*note.lines, 0, 0)[:2]
    )
    return f"Rolls {second} are the same as rolls {first}."


def _went_on(note: Note) -> str:
    """Say what was assumed in going on despite one of the veto's objections."""
    if note.about is Objection.MISSING_FACES:
        return f"Took {_faces(note)} as never rolled, since there is no count."
    if note.about is Objection.REPEAT:
        return f"{_repeat(note)} Counted both, as you asked."
    return f"Passed over {_names(note.names, note.number)}{_on_line(note)}, as you asked."


def outline(corner: Corner, width: int) -> str:
    """Draw a sheet's first and last cells under their letters, for a fixed-width font."""
    margin = len(str(max(corner.rows, default=0)))
    room = max(2, min(_WIDEST_CELL, (width - margin) // max(1, len(corner.letters)) - 1))

    def line(number: object, texts: list[str]) -> str:
        cells = (f"{_cut(text, room):<{room}}" for text in texts)
        return " ".join([f"{number:>{margin}}", *cells]).rstrip()

    lines, above = [line("", corner.letters)], None
    for number, texts in corner.rows.items():
        lines += ["…"] if above and number > above + 2 else []
        lines.append(line(above := number, texts))
    return "\n".join(lines)


def _cut(text: str, room: int) -> str:
    """Fit a cell into a code block. A word is known by its start, but a cut number must say so."""
    start = shortened(text, room) if text[:1].isdecimal() else text[:room]
    return "".join(letter if letter.isprintable() and letter != "`" else " " for letter in start)


def label_of(reading: Reading | ShooterReading) -> str:
    """Name a reading by what it would give: `Six d6, by “Memo”: 21 to 29 rolls each`."""
    left = [_cells(note) for note in reading.notes if _is_strays(note)]
    left += [_names(note.names) for note in reading.notes if note.about is Remark.DIE_LEFT_OUT]
    left += [_cells(note) for note in reading.notes if note.about is Objection.UNREAD]
    ending = f", leaving out {listed(left[:MOST_QUOTED])}" if left else ""
    if isinstance(reading, ShooterReading):
        return _throws(reading) + ending
    dice, sizes = reading.dice, [sum(sample.counts) for sample in reading.samples]
    amount = counted(sizes[0], "roll")
    if len(dice) > 1:
        amount = (
            f"{min(sizes):,} to " if min(sizes) < max(sizes) else ""
        ) + f"{max(sizes):,} rolls each"
    columns = list(dict.fromkeys(name for die in dice for name in die.columns))
    source = ", from counts" if dice[0].holds is Holds.COUNTS else ""
    if 0 < len(columns) <= MOST_QUOTED / 2:
        source += f" in {_names(columns)}" if source else f", from {_names(columns)}"
    if reading.is_typed:
        source = f"{source} {' / '.join(map(_numbers, dice[: MOST_QUOTED // 2]))}"
    elif reading.cells:
        source += f" in {_cells_given(reading)}"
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


def _is_strays(note: Note) -> bool:
    return note.about is Remark.STRAYS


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
    parts = [_PARTS.get(key) or _names([key]) for key in reading.by if key != POOL]
    return f", by {listed(parts)}" if parts and len(reading.dice) > 1 else ""


def how_read(reading: Reading, die: ReadDie) -> str:
    """How one die was read: `Read 48 rolls of a d6 from “result”, by “die_id”.`"""
    if not (rolled := die.rolled):
        return _note(reading.notes[0])
    n = sum(die.sample.counts)
    what = f"{counted(n, 'roll')} of a {_KINDS.get(rolled.text, rolled.text)}"
    if rolled.law:
        what = f"{counted(n, 'total')} of {rolled.text}"
    origin = _names(die.columns) if die.columns else "a list of rolls"
    if die.holds is Holds.COUNTS:
        origin = f"the counts in {origin}" if die.columns else "a count for each face"
    if reading.cells:
        origin = _cells_given(reading)
    text = f"Read {what}{_BASES.get(die.basis, '')} from {origin}{_split(reading)}"
    text += f", taking 0 as {rolled.zero}." if die.has_zeros else "."
    if shares := die.sample.shares:
        expected = _and_more(list(map(percent, shares[:MOST_QUOTED])), len(shares))
        text += f" Its faces are expected {expected} of the time."
    is_guess = die.basis is Basis.OUTLINE and not (rolled.law or rolled.faces)
    return text + (" Its size is a guess from the rolls." if is_guess else "")


def how_all_read(reading: Reading) -> str:
    """How a record of several dice was read, in one sentence."""
    if not reading.dice[0].rolled:
        return _note(reading.notes[0])
    label = label_of(
        replace(
            reading, notes=[], is_typed=False, cells=None if reading.is_typed else reading.cells
        )
    )
    return f"Read {label[0].lower()}{label[1:]}."


def warning(reading: Reading, die: ReadDie | None, *, convicted: bool = False) -> str | None:
    """What must be said before the verdict. Without a `die`, what holds for the whole record."""
    texts = [_note(note) for note in reading.notes if note.about is Remark.SORTED_ROWS]
    own = explanation(reading, die, convicted=convicted) if die else None
    return " ".join(filter(None, [own, *texts])) or None


def explanation(reading: Reading, die: ReadDie, *, convicted: bool) -> str | None:
    """Say what was guessed about one die, if that is totals or if a conviction rests on it."""
    if not (rolled := die.rolled):
        return None
    if rolled.law and die.basis is Basis.OUTLINE:
        return (
            f"These look like totals of {rolled.text}, which are not meant to come up evenly, so I "
            "tested them as that. If not, say what was rolled with --dice."
        )
    if not convicted:
        return None
    doubts = (Objection.MISSING_FACES, Objection.REPEAT)
    assumed = [_went_on(note) for note in reading.notes if note.about in doubts]
    if die.basis in (Basis.OUTLINE, Basis.FACES, Basis.TITLE):
        kind = rolled.text if rolled.law else f"a {_KINDS.get(rolled.text, rolled.text)}"
        what = f"each number is one roll of {kind}, and not a total or the better of two"
        if die.holds is Holds.COUNTS:
            what = f"these are counts for {kind}, one for each of its {len(rolled.values)} results"
        assumed.insert(0, f"This verdict assumes that {what}. If not, say what it is with --dice.")
    return " ".join(assumed) or None


def left_out(notes: list[Note]) -> list[str]:
    """A sentence for the rows and columns that were not read, and one for each other note."""
    aside: dict[str, list[str]] = defaultdict(list)
    for note in notes:
        if isinstance(note.about, Aside):
            aside[_REASONS[note.about]].append(_names(note.names, note.number))
    reasons = [f"{', '.join(places[:MOST_QUOTED])} ({why})" for why, places in aside.items()]
    told = (Remark.SORTED_ROWS, Remark.EXPORT, Remark.DUEL_LOG, Remark.EMPTY_SHEET, *Aside)
    rest = [_note(note) for note in notes if note.about not in told]
    if len(rest) > _MOST_NOTES:
        rest[_MOST_NOTES:] = [f"There are {len(rest) - _MOST_NOTES:,} more notes like these."]
    sheets = [_note(note) for note in notes if note.about is Remark.EMPTY_SHEET]
    return [*sheets, *([f"Left out {'; '.join(reasons)}."] if reasons else []), *rest]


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
    origin = _names(reading.columns) if reading.columns else "the craps in a Cheat Dice export"
    return f"{counted(record.throws.total(), 'throw')}, {_DETAILS[record.detail]}, from {origin}"


def _names(names: Sequence[str], number: int = 0) -> str:
    """List columns or rows for a sentence. Headings are quoted, and `line 3` is not."""
    shown = [name if _PLACE.fullmatch(name) else quoted(name) for name in names[:MOST_QUOTED]]
    return _and_more(shown, number or len(names))


def _and_more(shown: list[str], number: int) -> str:
    """List the items that are shown, and say how many more of `number` there are."""
    more = [f"{number - len(shown):,} more"] if number > len(shown) else []
    return listed(shown + more) if shown else ""


def _lines(note: Note) -> str:
    """Name the lines that a note is about, such as `lines 3 and 7`."""
    noun = "lines" if note.number > 1 else "line"
    return f"{noun} {_and_more(list(map(str, note.lines)), note.number)}"


def _cells(note: Note) -> str:
    """Quote the first few cells that a note is about."""
    return _and_more([_cell(text) for text in note.names[: MOST_QUOTED // 2]], note.number)


def _cell(text: str) -> str:
    """Write one cell for a sentence: a number as it is, and other text in quotes."""
    return text if text.isdecimal() and len(text) < 10 else quoted(text) if text else "a blank"


def _strays(note: Note) -> str:
    """Quote the numbers that were left unread, each with its line."""
    cells = [f"{_cell(text)} (line {at})" for text, at in zip(note.names, note.lines, strict=True)]
    return _and_more(cells, note.number)


def _note(note: Note) -> str:
    if note.about is Remark.STRAYS:
        return f"Left out, as you asked: {_strays(note)}."
    if isinstance(note.about, Objection):
        return _went_on(note)
    assert not isinstance(note.about, Aside)
    name = _names(note.names[:1]) if note.names else ""
    since = f", from line {note.lines[0]}" if note.lines else ""
    dice = counted(note.number, "die", "dice")
    return {
        Remark.TEXT: note.lines
        and f"Skipped the text on {_lines(note)}{f' of {name}' if name else ''}.",
        Remark.BLANKS: f"Skipped {counted(note.number, 'blank')}{since}.",
        Remark.UNKNOWNS: f"Skipped {note.number:,} unknown{since}.",
        Remark.NO_ROLLS: f"{name} has no rolls.",
        Remark.DIE_LEFT_OUT: f"Left out {name}, as you asked.",
        Remark.NO_EXACT_ODDS: f"Left out {name}: I have no exact odds to test it against.",
        Remark.SORTED_ROWS: "The rows are in order of size, so I pooled the columns as one kind of "
        "die. If each column is its own die, set --by to columns.",
        Remark.SHEET: f"Read only the sheet {name}.",
        Remark.BOT_LOG: "Read as a dice bot's log: each die in brackets, without any modifier."
        + (f" Skipped {counted(note.number, 'line')} with no dice." if note.number else ""),
        Remark.ROLL20: "Read as a Roll20 chat archive: every die shown, dropped ones too."
        + (f" Skipped {counted(note.number, 'roll')} with hidden faces." if note.number else ""),
        Remark.FOUNDRY: "Read as Foundry's messages: every die rolled, dropped ones too.",
        Remark.FOUNDRY_CHAT: "Read as Foundry's chat log, which shows a face only for a single die."
        + (f" Skipped {counted(note.number, 'roll')} of several dice." if note.number else ""),
        Remark.DICE_EXPORT: "Read as a Cheat Dice export of physical dice.",
        Remark.EMPTY_SHEET: f"I took no rolls from {_names(note.names, note.number)}.",
        Remark.DUEL_LOG: f"Read as a duel of {counted(note.number, 'round')}, seat by seat.",
        Remark.EXPORT: "Read as a Cheat Dice export, with an audit for each player and die.",
        Unaudited.PRIVATE: f"Left out, as /audit does: {dice} rolled privately.",
        Unaudited.OTHER_GAME: f"Left out, as /audit does: {dice} of the game {name}.",
        Unaudited.MYSTERY_HOUSE: f"Left out, as /audit does: {dice} of a mystery house.",
        Unaudited.ONE_SIDED: f"Left out, as /audit does: {dice} with one side.",
        Remark.OWN_SETS: "The file names its own sets, so --set was not used.",
    }[note.about] or ""
