"""Settles whose each roll or count is: which blocks, columns and rows make up each die."""

from dataclasses import dataclass, field

import numpy as np

from bot.errors import Refusal
from bot.importing import cells, limits
from bot.importing.cells import USUAL_SIDES, Kind
from bot.importing.choosing import Chooser, Doubt, OptionChange
from bot.importing.columns import check_columns
from bot.importing.grids.table import Grid
from bot.importing.layouts import Layout
from bot.importing.options import BLOCKS, KEYWORDS, ROWS, Holds, entries_of, key_of
from bot.importing.sizes import ValueCounts
from bot.importing.splitting import DiceSplitter, DiePart, Splits, are_names


@dataclass(eq=False)
class DieCells:
    """The cells that belong to one die, gathered from wherever they lie."""

    name: str
    notation: str | None
    """The roll that its name gives."""
    context: tuple[str, ...] = ()
    """The titles that may say what was rolled, the nearest first."""
    parts: list[Grid] = field(default_factory=list)
    seen: ValueCounts = field(default_factory=lambda: ValueCounts.of(np.zeros(0)))
    gaps: ValueCounts = field(default_factory=lambda: ValueCounts.of(np.zeros(0)))
    """For counts, the faces whose count is blank or unknown: see `ValueCounts.of_tallies`."""
    is_in_order: bool = True
    """False if its rolls were sorted before they were written down."""


def group(layouts: list[Layout], chooser: Chooser) -> tuple[list[DieCells], list[str], set[str]]:
    """Gather each die's cells, asking if it is not clear what parts one die from another.

    Also gives what tells the dice apart, and every column that went into their names or sizes.
    """
    splitters = list(map(DiceSplitter, layouts))
    titles = _titles(layouts)
    given = entries_of(chooser.options.by)
    tables = [each.table for each in layouts]
    _check_by(given, layouts)
    within = ",".join(key for key in given if key != BLOCKS)
    ways = [Splits([within], is_sure=True) if within else each.ways() for each in splitters]
    if not given:
        _settle(layouts, titles, ways, chooser)
    blocks = [BLOCKS] if len(set(titles)) > 1 and (BLOCKS in given or not given) else []
    are_sized = blocks or len(set(map(cells.notation_in, titles)) - {None}) > 1
    dice: dict[object, DieCells] = {}
    naming: set[str] = set()
    for splitter, title, way in zip(splitters, titles, ways, strict=True):
        layout, by = splitter.layout, entries_of(way.by[0])
        used = [*splitter.sizes, *layout.table.find(way.by[0])]
        naming.update(
            map(layout.table.name, [*used, splitter.row_names or 0] if ROWS in by else used)
        )
        for own in splitter.parts(by):
            name = f"{title if blocks else ''} {own.name}".strip()
            size = own.notation or (cells.notation_in(title) if are_sized else None)
            part, seen, gaps = _cells_of(layout, own)
            key = key_of(name), size, seen.is_tally and seen.values.tobytes()
            die = dice.setdefault(key, DieCells(name, size, layout.table.context))
            die.parts.append(part)
            die.seen = seen.joined([die.seen])
            die.gaps = gaps.joined([die.gaps])
            if len(own.columns) > 1 and splitter.may_be_sorted:
                die.is_in_order = False
            limits.check_dice(len(dice))
    by = [ROWS if key in tables[0].named_by else key for key in entries_of(ways[0].by[0])]
    by = [next(map(tables[0].name, tables[0].find(key)), key) for key in by]
    return list(dice.values()), blocks + by, naming


def values_in(rolls: Grid) -> ValueCounts:
    """Count how often each whole number stands in these cells."""
    kinds, numbers = rolls.lexicon.contents()
    codes, counts = np.unique(rolls.codes, return_counts=True)
    is_whole = kinds[codes] == Kind.WHOLE
    return ValueCounts(numbers[codes[is_whole]], counts[is_whole]).joined([])


def _check_by(keys: list[str], layouts: list[Layout]) -> None:
    """Refuse a `by` that cannot be obeyed, since a tally's own layout says whose its counts are."""
    naming = [key for key in keys if key not in KEYWORDS]
    upright = [each.table for each in layouts if not each.table.is_turned]
    if upright:
        check_columns("by", naming, upright)
    elif not {*naming} <= {key for each in layouts for key in each.table.named_by}:
        raise Refusal("Each row there is one tally, so --by can only be rows or none.")
    are_down = (each.faces is not None and not each.table.is_turned for each in layouts)
    if ROWS in keys and all(are_down) and not any(each.die for each in layouts):
        raise Refusal("The rows there are faces, so --by cannot be rows. Give columns or none.")


def _cells_of(layout: Layout, own: DiePart) -> tuple[Grid, ValueCounts, ValueCounts]:
    """Cut one die's cells out of a layout. Also give the values that they hold, and their gaps."""
    part = layout.cells
    if own.rows.size * own.columns.size < part.codes.size:
        part = part.part(own.rows, own.columns)
    if layout.faces is None:
        return part, values_in(part), ValueCounts.of(np.zeros(0))
    faces = layout.faces[own.rows]
    highest = faces.max()
    if faces.min() == 1 and highest in USUAL_SIDES:
        # A sheet with room for a d20 has no count for the faces that a smaller die lacks.
        last = faces[(part.kinds == Kind.WHOLE).any(axis=1)].max(initial=0)
        highest = next(size for size in USUAL_SIDES if size >= last)
    is_own = faces <= highest
    seen, gaps = ValueCounts.of_tallies(faces[is_own], part.numbers[is_own], is_bare=layout.is_bare)
    return part, seen.joined([]), gaps


def _titles(layouts: list[Layout]) -> list[str]:
    """Name each block. A block of rolls with no title takes that of the block above."""
    headings = [
        each.table.heading(each.columns[0]) if len(each.columns) == 1 else "" for each in layouts
    ]
    titles: list[str] = []
    for layout, heading in zip(layouts, headings, strict=True):
        table, title = layout.table, layout.table.title
        if len(set(headings)) > 1 and heading not in title and not table.is_turned:
            title = f"{title} {heading}".strip()
        if layout.die:
            title = ""
        elif layout.faces is not None and (not title or title in titles):
            title = f"{title} block {len(titles) + 1}".strip()
        titles.append(title or "".join(titles[-1:]))
    return titles


def _settle(layouts: list[Layout], titles: list[str], ways: list[Splits], chooser: Chooser) -> None:
    """Ask what parts the dice, if that is in doubt within a block or between blocks."""
    options, is_sure = next((way for way in ways if not way.is_sure), ways[0])
    are_tallies = {layout.faces is not None for layout in layouts}
    if len(are_tallies) > 1:
        either: list[OptionChange] = [{"holds": Holds.ROLLS}, {"holds": Holds.COUNTS}]
        chooser.settle(Doubt.GROUPS, [{"by": BLOCKS}, *either], sure=False)
    if len(distinct := list(set(titles))) > 1:
        sizes = list(map(cells.notation_in, distinct))
        are_named = are_names(distinct) and len(set(map(bool, sizes))) == 1
        are_named &= not any(layout.table.is_loose for layout in layouts)
        # Under a block with headings, one without them goes on with the same table.
        are_named &= len({bool(layout.table.headings) for layout in layouts}) == 1
        are_dice = are_named or all(are_tallies) or len(set(sizes) - {None}) == len(sizes)
        apart = [BLOCKS] if is_sure else [f"{BLOCKS},{option}" for option in options]
        first, second = (apart, options) if are_dice else (options, apart)
        options = [first[0], second[0], *first[1:], *second[1:]]
        is_sure = is_sure and are_dice
    chooser.settle(Doubt.GROUPS, [{"by": option} for option in options], sure=is_sure)
