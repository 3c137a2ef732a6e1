"""The veto: the one check on a finished reading, which decides whether it may go unasked.

The reader guesses at a record's layout, and a wrong guess can convict a fair die. So its reading
must also pass every clause here, unless the record's format announces itself or it was described.
Of a described record, only the blank counts are checked.
Each objection is lifted by an option that confirms the point, so a script can get past it too.

When a record is misread, add a clause here. Do not add a guess to the reader.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, compress
from typing import NamedTuple

import numpy as np

from bot.importing import arithmetic, limits
from bot.importing.cells import USUAL_SIDES
from bot.importing.choosing import Chooser, Doubt, OptionChange
from bot.importing.layouts import Layout
from bot.importing.options import COLUMNS, POOL, ROWS, Holds, Options
from bot.importing.reading import Aside, Basis, Note, Objection, ReadDie, Remark
from bot.importing.sizes import USUAL_ROLLS

_UNLIKE_TOTALS = 2
"""A tally that adds up to this many times another's may be a total, or some other working."""
_FEWEST_EQUAL_SUMS = 4
_FEWEST_SAME_COUNTS = 20
"""So many equal numbers beside 1, 2, 3… may be the numbered rolls of a die that is stuck."""
_MOST_SEARCHED = 100_000
"""How many of a die's rolls are searched for a stretch that repeats."""


class Veto(NamedTuple):
    why: Note
    is_lifted: bool
    doubt: Doubt
    """The reader's earlier decision that this throws open again."""
    answers: list[OptionChange]


def check(
    dice: list[ReadDie], layouts: list[Layout], chooser: Chooser, *, lasting: bool
) -> list[Note]:
    """Ask about the first objection that no option lifts. Return those that `skip` lifted.

    `lasting` means that the die's size will be stored, so a guess at it must be surer.
    """
    options = chooser.options
    vetoes = [
        *(veto for layout in layouts for veto in _against_layout(layout, options)),
        *(veto for die in dice for veto in _against_die(die, options)),
        *_against_sizes(dice, lasting=lasting),
    ]
    for veto in vetoes:
        if not veto.is_lifted:
            chooser.reopen(veto.doubt, veto.answers, veto.why)
    lifted = dict.fromkeys(veto.why for veto in vetoes if veto.doubt is Doubt.STRAYS)
    return [*lifted, *check_gaps(dice, chooser)]


def check_gaps(dice: list[ReadDie], chooser: Chooser) -> list[Note]:
    """Ask before taking a blank or unknown count for 0, if that 0 would count against the die.

    Where a fair die might well have missed the face, only make a note.
    """
    number = sum(int(np.count_nonzero(die.gaps)) for die in dice)
    if not number:
        return []
    if not chooser.options.skip:
        for die in dice:
            if faces := _unlikely_gaps(die):
                why = Note(Objection.BLANK_COUNT, names=(die.sample.name, faces[0]))
                chooser.reopen(Doubt.STRAYS, [{"skip": True}], why)
    return [Note(Remark.BLANK_COUNTS, number)]


def _unlikely_gaps(die: ReadDie) -> list[str]:
    """Name the faces that have no count, in a tally so large that a fair die would show them."""
    if not die.gaps:
        return []
    assert die.rolled
    never_rolled = (1 - die.rolled.chances) ** np.array(die.gaps)
    return list(compress(die.rolled.names, never_rolled < limits.UNLIKELY))


def _unless_skipped(why: Note, options: Options) -> Veto:
    """Make a veto that the option `skip` lifts, and that offers `skip` as its answer."""
    return Veto(why, options.skip, Doubt.STRAYS, [{"skip": True}])


def _against_layout(layout: Layout, options: Options) -> Iterator[Veto]:
    """Everything inside the data was read or explained, and no comma was a guess."""
    table = layout.table
    read = layout.columns.tolist()
    is_counts = layout.faces is not None

    def columns(*sets: list[int]) -> list[OptionChange]:
        return [{"column": table.keys(each)} for each in sets if each]

    for flaw in table.flaws_within(layout.rows):
        if flaw.about is Objection.COMMA:
            holds: OptionChange = {"holds": Holds.COUNTS if is_counts else Holds.ROLLS}
            uncut = [at for at in read if np.count_nonzero(table.places == table.places[at]) == 1]
            ways: list[OptionChange] = [{**holds, **way} for way in columns(uncut) if uncut != read]
            yield Veto(flaw, bool(options.holds), Doubt.HOLDS, [*ways, holds])
        else:
            yield _unless_skipped(flaw, options)
    if dropped := _dropped_without_proof(layout):
        why = Note(Objection.DOUBTFUL_COLUMN, len(dropped), tuple(map(table.name, dropped)))
        ways = columns(read, sorted(read + dropped))
        if 0 < arithmetic.variety(table.head[:, dropped[0]]) <= limits.FEW_SLIPS:
            ways.reverse()  # one value nearly always is likelier a loaded die than sizes
        yield Veto(why, bool(options.column), Doubt.COLUMNS, ways)
    if not is_counts and (sparse := _sparse_columns(layout)):
        why = Note(Objection.DOUBTFUL_COLUMN, len(sparse), tuple(map(table.name, sparse)))
        ways = columns([at for at in read if at not in sparse], read)
        yield Veto(why, bool(options.column), Doubt.COLUMNS, ways)
    if is_counts and (odd := _odd_tally(layout)) is not None:
        why = Note(Objection.ODD_TALLY, 1, (table.name(odd),))
        if table.is_turned:
            yield Veto(why, bool(options.by), Doubt.GROUPS, [{"by": ROWS}, {"by": POOL}])
        else:
            ways = columns([at for at in read if at != odd], read, *([at] for at in read))
            yield Veto(why, bool(options.column or options.by == COLUMNS), Doubt.COLUMNS, ways)
    if not is_counts and _have_equal_sums(layout):
        ways = [{"holds": Holds.COUNTS}, {"holds": Holds.ROLLS}]
        yield Veto(Note(Objection.EQUAL_SUMS), bool(options.holds), Doubt.HOLDS, ways)


def _dropped_without_proof(layout: Layout) -> list[int]:
    """List the columns left out for how they look, or for arithmetic on too few values to check."""
    head = layout.table.head
    worked_out = layout.columns_of(Aside.WORKED_OUT)
    unproven = [
        at for at in worked_out if len(set(arithmetic.present(head[:, at]))) < limits.FEWEST_FACES
    ]
    return layout.columns_of(Aside.SIZES, Aside.CONSTANT, Aside.MODIFIERS) + unproven


def _sparse_columns(layout: Layout) -> list[int]:
    """List the columns with a number only here and there beside a full one, as corrections are."""
    is_filled = layout.cells.codes[: limits.HEAD] != 0
    shares = is_filled.mean(axis=0)
    has_gaps = (is_filled[1:] & ~is_filled[:-1]).any(axis=0)
    if not layout.table.headings or shares.max() < limits.NEARLY_ALL:
        return []
    return [int(at) for at in layout.columns[has_gaps & (shares < 1 - limits.MOST)]]


def _odd_tally(layout: Layout) -> int | None:
    """Find a column that may be working: much larger or smaller than another, or its shares."""
    columns = layout.columns.tolist()
    counts = np.nan_to_num(layout.cells.numbers.T)
    numbering = [at for at in layout.columns_of(Aside.NUMBERING) if columns and at > columns[0]]
    if numbering and not layout.table.is_turned:  # it may be more faces, or a running total
        return numbering[0]
    sums = counts.sum(axis=1)
    if layout.die or len(columns) < 2 or {*columns} <= {*layout.table.notations}:
        return None
    usual = np.median(sums) if len(sums) > 2 else sums[0]
    for at, total in zip(columns, sums, strict=True):
        if total and max(total, usual) >= _UNLIKE_TOTALS * min(total, usual):
            return int(at)
    few = range(len(columns)) if len(columns) <= limits.FEW_COLUMNS else ()
    for first, second in combinations(filter(sums.item, few), 2):
        if np.abs(counts[first] * sums[second] / sums[first] - counts[second]).max() < 1:
            return int(columns[second])
    return None


def _have_equal_sums(layout: Layout) -> bool:
    """Whether nearly every row, or column, has the same sum: counts do, and rolls do not."""
    numbers = layout.cells.head[:, : limits.HEAD]
    for vectors in (numbers, numbers.T):
        if len(vectors) >= _FEWEST_EQUAL_SUMS and vectors.shape[1] >= limits.FEWEST_FACES:
            sums = np.nansum(vectors, axis=1)
            are_varied = len(np.unique(np.sort(np.nan_to_num(vectors)), axis=0)) > len(sums) / 2
            if are_varied and arithmetic.variety(sums) <= (1 - limits.MOST) * len(sums):
                return True
    return False


def _against_sizes(dice: list[ReadDie], *, lasting: bool) -> Iterator[Veto]:
    """Object to a guessed size that is unusual, lacks an end face, or differs between dice."""
    guessed: dict[str, list[ReadDie]] = defaultdict(list)
    for die in dice:
        if die.rolled and die.basis in (Basis.FACES, Basis.VALUES):
            guessed[die.rolled.text].append(die)
    for text, alike in guessed.items():
        counts = np.sum([die.sample.counts for die in alike], axis=0)
        lists_no_other = all(len(die.faces_listed) <= len(counts) for die in alike)
        is_shown = text in USUAL_ROLLS and counts[0] and counts[-1] and lists_no_other
        larger = [size for size in USUAL_SIDES[:-1] if size > len(counts)]
        if alike[0].holds is not Holds.ROLLS or text != f"d{len(counts)}" or len(guessed) > 1:
            larger = []
        # A loaded die's favourite face says nothing of its size, so only the other rolls count.
        others = counts.sum() - counts.max()
        may_be_larger = larger and (len(counts) / larger[0]) ** others > limits.UNLIKELY
        is_lopsided = counts.max() > max(others, limits.FEWEST_ROLLS)
        if not is_shown or (may_be_larger and (lasting or is_lopsided)):
            sizes: list[OptionChange] = [
                {"dice": f"d{size}"} for size in larger and [len(counts), *larger]
            ]
            why = Note(Objection.SIZE, int(counts.sum()), (text,))
            yield Veto(why, False, Doubt.ROLLED, sizes[:3] if not lasting else sizes)
    from_rolls = [text for text, alike in guessed.items() if alike[0].basis is Basis.VALUES]
    if len(from_rolls) > 1:
        yield Veto(Note(Objection.MIXED_SIZES, names=tuple(from_rolls)), False, Doubt.ROLLED, [])


def _against_die(die: ReadDie, options: Options) -> Iterator[Veto]:
    """Object to counts that look wrong or lack a face, and to rolls with a repeated stretch."""
    counts, name = die.sample.counts, die.sample.name
    assert die.rolled
    if die.holds is Holds.ROLLS:
        if die.sample.sequence and (repeat := _repeat(die.sample.sequence.places())):
            yield _unless_skipped(Note(Objection.REPEAT, repeat[0], (name,), repeat[1:]), options)
        return
    listed = set(die.rolled.places(np.array(die.faces_listed)).tolist())
    missing = [face for at, face in enumerate(die.rolled.names) if at not in listed]
    if listed and missing:
        faces = tuple(missing[: limits.MOST_QUOTED])
        yield _unless_skipped(Note(Objection.MISSING_FACES, len(missing), faces), options)
    if not listed and len(counts) > 2 and counts[-1] == sum(counts[:-1]):
        why = Note(Objection.ENDS_IN_TOTAL, counts[-1])
        yield Veto(why, die.basis is Basis.TOLD, Doubt.ROLLED, [])
    if len(counts) >= limits.FEWEST_FACES and (np.diff(counts) > 0).all():
        why = Note(Objection.RISING_COUNTS, names=(name,))
        yield Veto(why, bool(options.holds), Doubt.HOLDS, [{"holds": Holds.COUNTS}])
    if listed and len(counts) >= _FEWEST_SAME_COUNTS and len(set(counts)) == 1:
        ways: list[OptionChange] = [{"holds": Holds.ROLLS}, {"holds": Holds.COUNTS}]
        yield Veto(Note(Objection.SAME_COUNTS), bool(options.holds), Doubt.HOLDS, ways)


def _repeat(rolls: np.ndarray) -> tuple[int, int, int] | None:
    """Find a stretch that comes twice and is too long for chance: its length and its two starts.

    Two rolls of this very die agree with chance c, so n rolls hold about n²/2 · c^L pairs of equal
    stretches of length L. A loaded die has a larger c, and so is allowed longer repeats.
    """
    rolls = rolls[:_MOST_SEARCHED].astype(np.uint64)
    agree = float(((np.unique(rolls, return_counts=True)[1] / max(1, len(rolls))) ** 2).sum())
    if not 0 < agree < 1:
        return None
    length = math.ceil(math.log(2 * limits.UNLIKELY / len(rolls) ** 2) / math.log(agree))
    if not 0 < length <= min(len(rolls) // 2, limits.HEAD):
        return None
    hashes = np.zeros(len(rolls) - length + 1, np.uint64)
    for step in range(length):
        hashes = hashes * np.uint64(1_000_003) + rolls[step : step + len(hashes)]
    _, firsts, kinds = np.unique(hashes, return_index=True, return_inverse=True)
    again = np.flatnonzero(np.arange(len(hashes)) - firsts[kinds] >= length)
    if not len(again):
        return None
    first, second = int(firsts[kinds[again[0]]]), int(again[0])
    same = rolls[first:second][: len(rolls) - second] == rolls[second:][: second - first]
    return int(np.logical_and.accumulate(same).sum()), first + 1, second + 1
