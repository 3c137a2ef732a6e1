"""Lays a table out as counts beside their faces, and sets aside the working among them."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from bot.arrays import Floats, Ints
from bot.importing import arithmetic, cells, limits
from bot.importing.cells import Kind
from bot.importing.grids.table import Grid
from bot.importing.layouts import Asides, Layout, summing_up, working_among
from bot.importing.limits import FEWEST_FACES, HEAD, MARGIN
from bot.importing.reading import Aside
from bot.importing.sizes import ValueCounts

_WIDEST_UNSORTED = 4
"""Faces may be out of order only in a table with so few columns of numbers."""
_MANY_TALLIES = 4


def as_tally(table: Grid) -> Layout | None:
    """Read a table as counts beside a column of faces, or give None.

    The faces may start again for each of several dice.
    """
    numeric = np.flatnonzero(table.holds_values).tolist()
    words = [at for at in range(min(len(table.places), MARGIN)) if at not in numeric]
    is_narrow = len(numeric) <= _WIDEST_UNSORTED
    edges = [0] if table.is_turned else words + (numeric if is_narrow else numeric[:2])
    found = []
    for edge in edges:
        faces = table.numbers[:, edge]
        if table.is_turned or edge in words:
            headings = (table.lexicon.texts[code] for code in table.codes[:, edge])
            faces = np.array(list(map(cells.number_in, headings)))
        rows = np.flatnonzero(~np.isnan(faces))
        if (tallies := _tallies_along(faces[rows])) is None:
            continue
        is_in_order = bool((np.diff(faces[rows][tallies == 0]) > 0).all())
        # A few rolls of a grid may be all different by chance. Row numbers come before faces.
        if (is_in_order or is_narrow or table.is_turned) and not _ends_ranges(table, edge, rows):
            rank = tallies.any(), not is_in_order, -edge if is_in_order else edge
            found.append((rank, edge, rows, faces[rows], tallies))
    found.sort(key=lambda each: each[0])
    return next(filter(None, (_beside(table, *each[1:]) for each in found)), None)


def _ends_ranges(table: Grid, edge: int, rows: Ints) -> bool:
    """Say whether a column ends ranges that number rolls, as in `1-10`, `11-20` and `21-30`."""
    starts, ends = table.numbers[rows, edge - 1], table.numbers[rows, edge]
    return bool(edge and (starts[1:] == ends[:-1] + 1).all() and (starts < ends).all())


def _tallies_along(faces: Floats) -> Ints | None:
    """Number the tallies down a column of faces, or give None if they are not faces."""
    starts = [0]
    listed: set[float] = set()
    for place, face in enumerate([*faces.tolist(), None]):
        if face is None or face in listed:
            part = ValueCounts(
                faces[starts[-1] : place], np.ones(place - starts[-1]), is_tally=True
            )
            is_run = len(part.values) == len(faces) > 1 and (np.diff(faces) == 1).all()
            is_long = len(listed) >= FEWEST_FACES or not listed.isdisjoint((-1, cells.HEADS))
            if len(starts) > limits.MAX_DICE or not (is_run or (is_long and part.candidates)):
                return None
            starts, listed = [*starts, place], set()
        listed.add(face or 0)
    return np.repeat(np.arange(len(starts) - 1), np.diff(starts))


def _beside(table: Grid, edge: int, rows: Ints, faces: Floats, tallies: Ints) -> Layout | None:
    """Read the column `edge` as faces and the others as counts. None if none holds counts."""
    table = _with_strokes(table, edge)
    counts = np.nan_to_num(table.numbers[rows].T)
    kinds = table.kinds[rows].T
    values = np.count_nonzero(kinds >= Kind.WHOLE, axis=1)
    words = np.count_nonzero(kinds == Kind.WORD, axis=1)
    lead = 2 if len(rows) > 2 else 1  # of values over words, for a column to be counts
    live = [at for at in np.flatnonzero(values >= words + lead).tolist() if at != edge]
    aside = dict.fromkeys(np.flatnonzero((values <= words) & (values > 0)).tolist(), Aside.TEXT)
    aside |= _not_counted(counts, live, faces, tallies)
    live = [at for at in live if at not in aside]
    if len(live) > 1:
        aside |= working_among(counts, kinds, live, faces)
    live = [at for at in live if at not in aside]
    live = [at for at in live if counts[at].min() >= 0 and Kind.WHOLE in kinds[at]]
    # Two or three numbered columns beside many numbers are dice, and not the faces of a d2 or d3.
    is_too_short = (
        len(faces) < FEWEST_FACES and len(live) >= _MANY_TALLIES and 0 <= faces.min() < cells.HEADS
    )
    if not live or is_too_short or np.isin(counts[live], (cells.HEADS, cells.TAILS)).any():
        return None
    lone_sums = np.flatnonzero((values == 1) & np.isin(counts.sum(1), counts[live].sum(1)))
    aside |= {at: Aside.SUM for at in lone_sums.tolist() if at not in live} | {edge: Aside.LABELS}
    layout = Layout(table, rows, np.array(live), {}, aside, faces, tallies)
    return replace(layout, aside_rows=_margins(layout))


def _not_counted(counts: Floats, live: list[int], faces: Floats, tallies: Ints) -> Asides:
    """Find the columns of a tally that are no counts: repeats, numbering and expected counts."""
    aside = Asides()
    repeats = [later for at, later in pairwise(live) if (counts[at] == counts[later]).all()]
    # Two pupils may get the same counts, but not half of them.
    if 2 * len(repeats) >= len(live) > 2:
        aside |= dict.fromkeys(repeats, Aside.REPEAT)
    if tallies.any():
        aside |= {at: Aside.GROUPS for at in live[:-1] if arithmetic.is_grouping(counts[at])}
    is_first = tallies == 0
    listed = ValueCounts(faces[is_first], faces[is_first], is_tally=True)
    laws = [rolled.chances[listed.places(rolled)] for rolled in listed.candidates]
    for at in reversed(live if len(live) <= limits.FEW_COLUMNS else [live[0], *live[-2:]]):
        is_expected = any(arithmetic.is_in_proportion(counts[at, is_first], law) for law in laws)
        if is_expected and sum(each not in aside for each in live) > 1:
            aside[at] = Aside.EXPECTED
    return aside


def _margins(tally: Layout) -> Asides:
    """Find the rows around a tally that hold its totals, or number its columns."""
    table = tally.table
    with_numbers = np.flatnonzero((table.kinds == Kind.WHOLE).any(axis=1))
    others = np.setdiff1d(with_numbers, tally.rows)[:HEAD].tolist()
    aside = summing_up(tally, others)
    for row in others:
        numbers = table.numbers[row, tally.columns]
        if arithmetic.is_numbering(numbers, leads=True) or arithmetic.is_grouping(numbers):
            aside[row] = Aside.NUMBERING
    return aside


def _with_strokes(table: Grid, edge: int) -> Grid:
    """Count tally marks, if nobody has written the counts beside them."""
    if (np.delete(table.kinds, edge, axis=1) == Kind.WHOLE).sum() > 1:
        return table
    return table.with_strokes_counted()


def without_grand_total(layouts: list[Layout]) -> list[Layout]:
    """Set aside a tally that adds up all the others, when they lie in several blocks."""
    tallies = [each for each in layouts if each.faces is not None and each.cells.codes.size]
    if len(tallies) < 2 or len({len(each.rows) for each in tallies}) > 1:
        return layouts
    counts = np.hstack([np.nan_to_num(each.cells.numbers) for each in tallies])
    (totals,) = np.nonzero((2 * counts == counts.sum(axis=1, keepdims=True)).all(axis=0))
    if len(totals) != 1:  # two equal tallies are each half of the whole
        return layouts
    whose, total = [(each, at) for each in tallies for at in each.columns.tolist()][totals[0]]
    rest = [at for at in whose.columns.tolist() if at != total]
    return [each.only(rest, Aside.SUM) if each is whose else each for each in layouts]


def as_pairs(ways: list[Layout]) -> list[Layout]:
    """Read a table that counts every pair of faces of two dice, as a layout for each die.

    `ways` are the table's tallies, down and across. Pairs are in a square, or each on a row.
    """
    if len(ways) == 2 and len({length for way in ways for length in way.cells.codes.shape}) == 1:
        names = {True: "along the top", False: "down the side"}
        return [replace(way, die=names[way.table.is_turned]) for way in ways]
    if len(ways) != 1 or len(ways[0].columns) != 1 or len(ways[0].counted) < FEWEST_FACES:
        return []
    tally, table = ways[0], ways[0].table
    edges = {at: table.numbers[tally.rows, at] for at in sorted(tally.aside_columns)}
    edges = {at: faces for at, faces in edges.items() if {*faces} == {*tally.counted[0].values}}
    if len(edges) != 2:
        return []
    aside = tally.aside_columns | dict.fromkeys(edges, Aside.LABELS)
    return [
        replace(tally, faces=faces, tallies=None, aside_columns=aside, die=table.name(at))
        for at, faces in edges.items()
    ]
