"""A record as its writer sees it in a spreadsheet, with nothing interpreted.

This is what `cells` points into, and what the Describe it form shows.
"""

import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from string import ascii_uppercase

import numpy as np

from bot.errors import Refusal
from bot.importing import cells, limits
from bot.importing.cells import Kind
from bot.importing.grids.table import Grid, table_of
from bot.importing.grids.text import SEPARATORS, csv_rows, head_of

NUMBERS_COLUMN = "B"
"""In the sheet of a typed line, whose column A holds the words before each number."""

_LOOSE_CELL = re.compile(r"[^\s,;:=()\[\]{}]+")
_NOT_WHOLE = re.compile(r"[0-9]+(?:[.,][0-9]+)? ?%|(?<![0-9.])[0-9]+\.[0-9]+(?![0-9]|\.[0-9])")
_SHARE_FREED = 1 / 4
"""A CSV's mark frees at least this share of its numbers. The rest are in titles and remarks."""
_FIRST_ROWS, _FIRST_COLUMNS, _LAST = 4, 3, 2
"""How many rows and columns a preview shows from each end. Five columns fit a phone."""


@dataclass(frozen=True)
class SheetPreview:
    """A sheet's first and last few rows and columns, for someone who is about to describe it."""

    sheet: str
    letters: list[str]
    rows: dict[int, list[str]]
    """The texts under `letters`, by row number."""
    naming_columns: dict[str, str]
    """The top text of each column that has words in it, by its letter."""
    sheets: list[str]


def letters_of(place: int) -> str:
    """Name a column as spreadsheets do: 1 is A, and 27 is AA."""
    more, last = divmod(place - 1, 26)
    return (letters_of(more) if more else "") + ascii_uppercase[last]


def place_of(letters: str) -> int:
    """Turn a column's letters, such as `AB`, into its number."""
    place = 0
    for letter in letters.upper():
        place = 26 * place + ascii_uppercase.index(letter) + 1
    return place


def sheet_of_text(text: str) -> Grid:
    """Part a file's lines at the mark that frees the most numbers, or else at spaces too."""
    head = "\n".join(head_of(text))

    def numbers_with(mark: str) -> int:
        with suppress(Refusal):
            return sum(map(_is_value, (cell for row in csv_rows(head, mark) for cell in row)))
        return 0

    mark = max(SEPARATORS, key=numbers_with)
    numbers = sum(map(_is_value, _LOOSE_CELL.findall(cells.MOMENT.sub(" ", head))))
    if numbers_with(mark) > _SHARE_FREED * numbers:
        return table_of(csv_rows(text, mark))
    return table_of(_LOOSE_CELL.findall(line) for line in text.split("\n"))


def _is_value(cell: str) -> bool:
    return cells.content_of(cell)[0] is Kind.WHOLE


def typed_numbers(text: str) -> tuple[list[str], list[str]]:
    """List a typed line's whole numbers, and the text before each.

    The digits of dice notation, percentages and decimals count as text.
    """
    text = cells.tidy(text)
    masked = cells.NOTATION.sub(lambda found: "x" * len(found[0]), text)
    masked = _NOT_WHOLE.sub(lambda found: "x" * len(found[0]), masked)
    spans = [(0, 0), *(found.span() for found in re.finditer("[0-9]+", masked))]
    gaps = [text[end:start] for (_, end), (start, _) in pairwise(spans)]
    return [text[start:end] for start, end in spans[1:]], gaps


def sheet_of_typed(text: str) -> Grid:
    """Give each number of a typed line a row, so that `B3:B8` is the third to the eighth."""
    numbers, gaps = typed_numbers(text)
    names = (re.sub(r"^\W+|\W+$", "", gap) for gap in gaps)
    return table_of(list(zip(names, numbers, strict=True)))


def preview_of(sheet: Grid, name: str, sheets: list[str]) -> SheetPreview:
    """Cut out the first and last rows of a sheet, to show to whoever will describe it."""

    def ends(length: int, first: int) -> list[int]:
        return sorted({*range(min(length, first)), *range(max(0, length - _LAST), length)})

    def letter(column: int) -> str:
        return letters_of(int(sheet.places[column]) + sheet.blank_columns)

    columns = ends(len(sheet.places), _FIRST_COLUMNS)
    head = sheet.part(slice(limits.HEAD), slice(limits.MARGIN))
    words = head.kinds == Kind.WORD
    return SheetPreview(
        name,
        list(map(letter, columns)),
        {
            int(sheet.lines[r]): [sheet.text(r, at) for at in columns]
            for r in ends(len(sheet.lines), _FIRST_ROWS)
        },
        {
            letter(at): head.text(int(words[:, at].argmax()), at)
            for at in np.flatnonzero(words.sum(axis=0) > 2).tolist()
        },
        sheets,
    )
