"""Cuts a sheet into tables, at blank columns, blank rows and lines of text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

import numpy as np

from bot.arrays import Flags
from bot.importing import arithmetic, cells, limits
from bot.importing.cells import Kind
from bot.importing.grids.table import Grid
from bot.importing.limits import HEAD

_NEAR = 20
"""How many rows above and below a row of text are searched for the names in it."""


@dataclass
class _Block:
    lead: range
    """The rows of text just above it."""
    is_titled: bool
    """Whether no blank line parts it from that text."""
    is_loose: bool = False
    body: list[range] = field(default_factory=list)


def tables_in(sheet: Grid, depth: int = 2) -> Iterator[Grid]:
    """Cut a sheet into tables, each with its headings and title, from the left and then the top."""
    opening = _texts(sheet, range(_has_values(sheet).argmax() if len(sheet.lines) else 0))
    for side in _side_by_side(sheet):
        for block in _stacked(side):
            body = np.concatenate([np.arange(each.start, each.stop) for each in block.body])
            with_lead = side.part(np.r_[block.lead[-2:], body].astype(int)) if depth else None
            if with_lead and len(_side_by_side(with_lead)) > 1:
                yield from tables_in(with_lead, depth - 1)
                continue
            table = _headed(side.part(list(block.lead[-HEAD:])), side.part(body))
            is_loose = table.is_loose or block.is_loose
            yield replace(table, context=(*table.context, *opening), is_loose=is_loose)


def _has_values(table: Grid) -> Flags:
    """Flag each row that has a number, or only a mark for a missed roll."""
    has_words = (table.kinds == Kind.WORD).any(axis=1)
    return np.asarray(
        table.kinds.max(axis=1, initial=0) >= np.where(has_words, Kind.WHOLE, Kind.NO_ROLL)
    )


def _texts(table: Grid, rows: range) -> list[str]:
    """Join each of these rows into one text, and list them from the last row up."""
    return [" ".join(filter(None, table.texts(row))) for row in reversed(rows[-HEAD:])]


def _side_by_side(sheet: Grid) -> list[Grid]:
    """Cut at blank columns, but not at one that only spaces out the columns of one table."""
    if sheet.is_prose or len(sheet.lines) < 2:
        return [sheet]
    filled, values = sheet.codes != 0, sheet.kinds >= Kind.WHOLE
    is_used = filled[_has_values(sheet) | (np.count_nonzero(filled, axis=1) > 1)].any(axis=0)
    starts = np.flatnonzero(is_used & ~np.r_[False, is_used[:-1]]).tolist()
    cuts = [0]
    limits.check_dice(len(starts))
    for start, end in pairwise([*starts[1:], len(is_used)]):
        left = values[:, cuts[-1] : start].any(axis=1)
        right = values[:, start:end].any(axis=1)
        is_narrow = min(is_used[cuts[-1] : start].sum(), is_used[start:end].sum()) == 1
        is_spacer = is_narrow and (left == right).mean() >= limits.NEARLY_ALL
        if left.any() and right.any() and not is_spacer:
            cuts.append(start)
    sides = [slice(start, end) for start, end in pairwise([*cuts, len(is_used)])]
    return (
        [sheet.part(filled[:, side].any(axis=1), side) for side in sides] if cuts[1:] else [sheet]
    )


def _stacked(sheet: Grid) -> list[_Block]:
    """Cut a sheet into the blocks that stand one above another."""
    has_values = _has_values(sheet)
    steps = np.diff(sheet.lines, prepend=sheet.lines[:1])
    # A file with a blank line after every line means nothing by them.
    follows_gap = steps > (max(1, np.median(steps[1:HEAD])) if len(steps) > 2 else 1)
    starts = np.flatnonzero(np.diff(has_values, prepend=~has_values[:1]) | follows_gap & has_values)
    blocks: list[_Block] = []
    lead = range(0)
    for rows in map(range, starts, np.r_[starts[1:], len(steps)]):
        if not has_values[rows.start]:
            lead = rows
            continue
        is_apart = bool(lead) and (follows_gap[lead.start] or follows_gap[rows.start])
        while lead and (lead[1:] or blocks) and _lacks_a_roll(sheet, lead[-1], rows.start):
            lead, rows = lead[:-1], range(lead[-1], rows.stop)
        is_new = not blocks or (is_apart and lead) or _starts_block(sheet, blocks[-1], lead, rows)
        if is_new or (lead and blocks[-1].is_titled):
            blocks.append(_Block(lead, bool(lead) and not follows_gap[rows.start], not is_new))
            limits.check_dice(len(blocks))
        blocks[-1].body.append(rows)
        lead = range(0)
    return blocks


def _lacks_a_roll(sheet: Grid, row: int, below: int) -> bool:
    """Say whether a row with no number is a record that missed its roll, and no title.

    It is if it shares a cell with a record near it, as `Ann,cocked` does, or if it has a slip such
    as `1o` where those have a number.
    """
    near = sheet.part(slice(max(0, row - _NEAR), below + _NEAR))
    records = near.part(_has_values(near))
    own = sheet.part([row])
    is_shared = (records.codes == own.codes) & (own.codes != 0)
    is_dated = (sheet.part([row, below]).kinds == Kind.MOMENT).all(axis=0)
    is_misplaced = (records.kinds >= Kind.WHOLE).any(axis=0) & (own.codes[0] != 0)
    slips = sum(
        # Free text has its titles in the first column, and only would-be rolls in the others.
        bool(cells.DOUBTFUL_ROLL.fullmatch(own.text(0, column)) or (sheet.is_prose and column))
        for column in np.flatnonzero(is_misplaced)[:HEAD].tolist()
    )
    return bool(is_shared.any() or is_dated.any() or slips == 1)  # `1s,2s,3s` is a header


def _starts_block(sheet: Grid, above: _Block, lead: range, rows: range) -> bool:
    """Say whether these rows begin a new table.

    They do under a header, under a title that names a roll, or if their length is very different.
    """
    values = sheet.kinds[[above.body[0].start, rows.start]] >= Kind.WHOLE
    if not lead:
        fewer, more = sorted(values.sum(axis=1))
        is_face = arithmetic.present(sheet.part([rows.start]).numbers[0]) >= cells.HEADS
        is_whole = len(rows) >= limits.FEWEST_FACES or is_face.tolist() == [True, False]
        return bool(more >= 2 * fewer > 0) and is_whole  # a coin's tally has only two rows
    words = sheet.kinds[lead[-1]] == Kind.WORD
    (text,) = _texts(sheet, lead[-1:])
    is_header = words.sum() > 1 and words[values[1]].all()
    return bool(is_header or text.endswith(":") or cells.notation_in(text))


def _headed(lead: Grid, body: Grid) -> Grid:
    """Make a table of `body`, with headings and a title from the text in `lead` above it."""
    titles = _texts(lead, range(len(lead.lines)))
    table = replace(body, headings=_header(lead, body)) if titles and not body.is_prose else body
    is_used = (body.codes != 0).any(axis=0)
    table = table.part(columns=is_used | (lead.codes[-1] != 0) if table.headings else is_used)
    if table.is_prose:
        table = replace(table, places=np.arange(1, len(table.places) + 1))
        table = _under_title(table, lead.lexicon.texts[lead.codes[-1, 0]]) if titles else table
    is_single = len(table.places) == 1
    if table.headings and not is_single:
        del titles[:1]  # the nearest line is the headings
    title = " ".join(reversed(titles[: 2 if is_single else 1])).strip("#/*:=- ")
    table = _lifted(replace(table, title=title, context=tuple(titles)))
    runs, values = (
        np.count_nonzero(table.kinds >= kind, axis=0) for kind in (Kind.RUN, Kind.WHOLE)
    )
    columns = np.flatnonzero(2 * runs > values).tolist()
    return table.split(columns, cells.rolls_in) if columns else table


def _header(lead: Grid, body: Grid) -> list[str]:
    """Give the headings in the last row of `lead`, or none if that row is only a title."""
    values = (body.kinds[:HEAD] >= Kind.WHOLE).any(axis=0)
    filled = lead.codes[-1] != 0
    columns = np.flatnonzero(body.codes[0])
    is_title = filled.sum() == 1 and len(columns) > 1 and filled[columns[0]]
    return [] if is_title or 2 * filled[values].sum() < values.sum() else lead.texts(-1)


def _under_title(table: Grid, title: str) -> Grid:
    """Use the line above a table of plain text as its headings, if it has a word for each."""
    if len(table.places) == 1:
        return replace(table, headings=[cells.tidy(title).strip("#/*:=- ")])
    columns = np.flatnonzero(table.holds_values).tolist()
    for words in (re.split(r" {2,}|\t|[,;|] ?", title.strip(" |")), title.split()):
        # The first column of a printed table often has no heading.
        if max(2, len(columns) - 1) <= len(words) <= len(table.places) and columns[1:]:
            over = dict(zip(columns[::-1], words[::-1], strict=False))
            headings = [over.get(column, "") for column in range(len(table.places))]
            return replace(table, headings=headings, is_loose=True)
    return table


def _lifted(table: Grid) -> Grid:
    """Make headings of a first row that numbers the columns, lists faces or is mostly words."""
    head = table.part(slice(HEAD), slice(limits.MAX_DICE))
    if min(head.codes.shape) < 2:
        return table
    first = arithmetic.present(head.numbers[0])
    below = (head.kinds[1:] >= Kind.WHOLE).any(axis=0)
    words = np.count_nonzero(head.kinds[0, below] == Kind.WORD)
    is_header = 2 * words > below.sum() and not table.headings
    if {*np.diff(first).tolist()} in ({1}, {10}):
        # A few rolls may run 1, 2, 3, 4 by chance, and often do if each row was sorted.
        is_short = len(first) >= limits.LEAST_NUMBERING and first[0] <= 1
        is_short = is_short and not arithmetic.rows_are_sorted(head.numbers)
        is_coin = first[0] == cells.HEADS and not (head.numbers[1:] >= cells.HEADS).any()
        is_header |= bool(words or is_short or is_coin or len(first) >= limits.LEAST_PATTERN)
    elif len(head.lines) == 2 and limits.FEWEST_FACES < len(first) == len(np.unique(first)):
        # A printed tally leaves out the faces never rolled, or is sorted by its counts.
        steps = (np.diff(arithmetic.present(row)) for row in head.numbers)
        is_header |= any((each >= 0).all() or (each <= 0).all() for each in steps)
    if not is_header:
        return table
    headings = [text or table.heading(at) for at, text in enumerate(table.texts(0))]
    return replace(table.part(slice(1, None)), headings=headings, is_loose=False)
