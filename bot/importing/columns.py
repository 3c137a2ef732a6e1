"""Settles which of a layout's columns to read."""

from bot.errors import Refusal
from bot.importing import arithmetic, cells, limits
from bot.importing.choosing import Chooser, Doubt
from bot.importing.grids.table import Grid
from bot.importing.layouts import Layout
from bot.importing.limits import MARGIN
from bot.importing.options import key_of
from bot.importing.reading import Aside
from bot.importing.sizes import ValueCounts
from bot.text import listed, quoted

_MOST_NUMBERED_DICE = 4
"""More numbered columns than this are one grid, so none is offered on its own."""


def check_columns(option: str, keys: list[str], tables: list[Grid]) -> None:
    """Refuse an option that names a column which no table has."""
    for key in keys:
        if not any(table.find(key) for table in tables):
            names = (quoted(tables[0].key(at)) for at in range(min(len(tables[0].places), MARGIN)))
            advice = f"Give --{option} {listed(names, 'or')}."
            raise Refusal(f"There is no column {quoted(key)}. {advice}")


def choose_columns(layout: Layout, chooser: Chooser, *, is_alone: bool) -> Layout:
    """Keep the columns that `column` names. Without it, ask if some are unlike the rest."""
    table, options = layout.table, chooser.options
    if options.column and len(layout.rows):
        faces = layout.columns_of(Aside.LABELS)
        return layout.only([at for at in table.find(options.column) if at not in faces])
    if not table.is_turned and (naming := table.find(options.by)):
        rest = [at for at in layout.columns.tolist() if at not in naming]
        layout = layout.only(rest, Aside.GROUPS)
    if layout.faces is not None:
        return layout
    is_tall = 0 < len(layout.columns) <= min(len(layout.rows), 2 * MARGIN)
    if is_tall and not arithmetic.rows_are_sorted(layout.cells.head):
        sets, is_sure = _sets_of_dice(layout, options.rolled)
        if is_alone or not is_sure:
            keys = dict.fromkeys(table.keys(each) for each in sets if each)
            chooser.settle(Doubt.COLUMNS, [{"column": each} for each in keys], sure=is_sure)
    return layout


def _sets_of_dice(layout: Layout, told: dict[str, str]) -> tuple[list[list[int]], bool]:
    """List the sets of columns that may hold the rolls, and say if the first is sure.

    Columns of one size are all dice. One that is unlike them may be a score or a difficulty.
    """
    table, columns = layout.table, layout.columns.tolist()
    vectors = layout.cells.part(slice(limits.LONG_HEAD)).numbers.T
    seen = dict(zip(columns, map(ValueCounts.of, vectors), strict=True))
    named = {at for at in columns if at in table.notations or key_of(table.name(at)) in told}
    dice = [at for at in columns if at in named or seen[at].is_like_a_die or not seen[at].n]
    usual = [at for at in dice if seen[at].is_like_a_usual_die]
    first, *others = (seen[at] for at in dice or columns)
    fits = first.joined(others).fits
    are_alike = bool(fits) and not any(seen[at].is_plainly_not(fits[0].rolled) for at in columns)
    headings = list(map(table.heading, columns))
    is_grid = len(columns) > _MOST_NUMBERED_DICE and cells.are_a_series(headings)
    is_sure = len(columns) in (1, len(named)) or (bool(told) and dice == columns)
    is_sure |= are_alike and not named and (is_grid or dice == columns)

    def unlikeliness(at: int) -> tuple[bool, float]:
        return at not in named, -seen[at].values.max(initial=0)

    alone = sorted(dice or columns, key=unlikeliness) + layout.columns_of(Aside.SUM)
    singles = [] if is_grid else [[at] for at in alone]
    with_groups = sorted(columns + layout.columns_of(Aside.GROUPS))
    return [usual, dice, *singles[:1], columns, *singles[1:], with_groups], is_sure
