"""A rectangle of cells, which knows where in its file each one stood."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, count, islice
from typing import NamedTuple, Self

import numpy as np

from bot.arrays import Flags, Floats, Ints
from bot.importing import cells, limits
from bot.importing.cells import Kind
from bot.importing.options import KEYWORDS, key_of
from bot.importing.reading import Note

Index = slice | Ints | Flags | list[int]
_ALL = slice(None)


class Lexicon:
    """Records repeat themselves, so a cell is held as a code, and each text is understood once."""

    def __init__(self, texts: list[str]) -> None:
        self.texts = texts
        """By code. Code 0 is a blank. Two codes may have the same text."""
        self._contents = np.zeros(0, "i1,f8")

    def contents(self) -> tuple[Ints, Floats]:
        """The kind of cell and the number that each code stands for, as two arrays."""
        if fresh := self.texts[len(self._contents) :]:
            contents = np.fromiter(map(cells.content_of, fresh), "i1,f8", len(fresh))
            for place, face in cells.symbols_among(fresh[: limits.HEAD]).items():
                contents[place] = Kind.WHOLE, face
            self._contents = np.concatenate([self._contents, contents])
        return self._contents["f0"], self._contents["f1"]

    def add(self, texts: Iterable[str]) -> Ints:
        """Give each text's code, with a new one for any text that has not been seen."""
        start = len(self.texts)
        self.texts += texts
        return np.arange(start, len(self.texts), dtype=np.int32)


class Labels(NamedTuple):
    """What a column calls each row."""

    names: list[str]
    ids: Ints

    def of(self, row: int) -> str:
        return self.names[int(self.ids[row])]


@dataclass(frozen=True, eq=False)
class Grid:
    lexicon: Lexicon
    codes: Ints
    lines: Ints
    """The line of each row. Blank lines have no row."""
    places: Ints
    """The number of each column, from 1."""
    headings: Sequence[str] = ()
    """One for each column, or none at all."""
    title: str = ""
    context: tuple[str, ...] = ()
    """The texts that may say what was rolled, the nearest first."""
    by: str | None = None
    """What tells its dice apart, if its format says so."""
    is_prose: bool = False
    is_loose: bool = False
    """Whether its headings or its title may only be a remark."""
    is_turned: bool = False
    """Whether its columns are the file's rows, so that `lines` and `places` have changed over."""
    named_by: tuple[str, ...] = ()
    """If it is turned: the heading and the number of the column that its headings came from."""
    sheet: str = ""
    """The name of the sheet or zipped file that it is on."""
    blank_columns: int = 0
    """How many empty columns of a workbook lie to its left, which `places` does not count."""
    flaws: Sequence[Note] = ()
    """What was passed over or guessed in cutting its sheet into cells, each with its line."""

    def flaws_within(self, rows: Ints) -> list[Note]:
        """List the flaws on these rows' lines, and on any line between them."""
        lines = self.places[1:] if self.is_turned else self.lines[rows]
        if not len(rows) or not len(lines):
            return []
        first, last = lines.min(), lines.max()
        return [flaw for flaw in self.flaws if first <= flaw.lines[0] <= last]

    @cached_property
    def kinds(self) -> Ints:
        return self.lexicon.contents()[0][self.codes]

    @cached_property
    def numbers(self) -> Floats:
        """NaN where a cell is not a whole number."""
        return self.lexicon.contents()[1][self.codes]

    @cached_property
    def head(self) -> Floats:
        """The numbers of the first rows, which show what a long table is at little cost."""
        return self.part(slice(limits.HEAD)).numbers

    @cached_property
    def holds_values(self) -> Flags:
        """Flags the columns that belong to the numbers: those with many, and those in between."""
        values = np.count_nonzero(self.kinds >= Kind.WHOLE, axis=0)
        is_between = (values.cumsum() > 0) & (values[::-1].cumsum()[::-1] > 0)
        is_inside = is_between & (len(self.lines) < 3)
        return np.asarray(is_inside | (3 * values > np.count_nonzero(self.codes, axis=0)))

    def worded_columns(self, row: int) -> list[int]:
        """The columns that have a word on this row, and few numbers on any."""
        return list(np.flatnonzero((self.kinds[row] == Kind.WORD) & ~self.holds_values).tolist())

    @cached_property
    def notations(self) -> dict[int, str]:
        """The roll that each heading names, for those that name one."""
        return {at: text for at, text in enumerate(cells.notations_in(self.headings)) if text}

    def part(self, rows: Index = _ALL, columns: Index = _ALL) -> Self:
        """Cut out these rows and columns, as a grid of their own."""
        codes = self.codes[rows][:, columns]
        lines = self.lines[rows]
        places = self.places[columns]
        headings = np.array(self.headings, object)[columns].tolist() if self.headings else ()
        return replace(self, codes=codes, lines=lines, places=places, headings=headings)

    def turned(self, names: Sequence[str]) -> "Grid":
        """Swap rows and columns. The headings become a column, and `names` the new headings."""
        codes = np.vstack([self.lexicon.add(self.headings or [""] * len(self.places)), self.codes])
        lines = np.r_[self.lines[0] - 1, self.lines]
        headings = ["", *names]
        turned = replace(self, codes=codes.T, lines=self.places, places=lines, headings=headings)
        return replace(turned, is_turned=True)

    def split(self, columns: Sequence[int], parts_of: cells.Splitter) -> Self:
        """Give each roll in these columns' cells a column of its own."""
        pieces: list[Ints] = []
        headings = []
        for column, codes in enumerate(self.codes.T):
            present, inverse = np.unique(codes, return_inverse=True)
            texts = [self.lexicon.texts[code] for code in present.tolist()]
            parts = [(parts_of(text) if column in columns else []) or [text] for text in texts]
            width = max(map(len, parts))
            limits.check_cells(len(codes) * (width + sum(piece.shape[1] for piece in pieces)))
            coded = self.lexicon.add(chain(*([*each, *[""] * width][:width] for each in parts)))
            pieces.append(coded.reshape(-1, width)[inverse] if width > 1 else codes[:, None])
            heading = self.heading(column)
            headings += [
                heading + (f" {at + 1}" if width > 1 else "") for at in range(width) if heading
            ]
        places = np.repeat(self.places, [piece.shape[1] for piece in pieces])
        named = headings if len(headings) == len(places) else ()
        return replace(self, codes=np.hstack(pieces), places=places, headings=named)

    def with_strokes_counted(self) -> Self:
        """Put a number in place of each cell of tally marks."""
        present, inverse = np.unique(self.codes, return_inverse=True)
        texts = (cells.strokes_counted(self.lexicon.texts[code]) for code in present.tolist())
        counted = self.lexicon.add(texts) * (present != 0)
        return replace(self, codes=counted[inverse].reshape(self.codes.shape))

    def text(self, row: int, column: int) -> str:
        return cells.tidy(self.lexicon.texts[self.codes[row, column]])

    def texts(self, row: int) -> list[str]:
        return [cells.tidy(self.lexicon.texts[code]) for code in self.codes[row].tolist()]

    def heading(self, column: int) -> str:
        return self.headings[column] if self.headings else ""

    def name(self, column: int) -> str:
        """Name a column for a member: by its heading, or else by its number."""
        noun = "line" if self.is_turned else "column"
        return self.heading(column) or f"{noun} {self.places[column]}"

    def row_name(self, row: int) -> str:
        """Name a row as a member would know it, for a note."""
        if self.is_turned:
            return self.text(row, 0) or f"column {self.lines[row]}"
        return f"line {self.lines[row]}"

    def key(self, column: int) -> str:
        """Give what an option must say to pick this column: its heading, if that is clear."""
        heading = self.heading(column)
        is_plain = heading.casefold() == key_of(heading) not in ("", *KEYWORDS)
        is_own = is_plain and self.find(heading) == [column]
        return heading if is_own else str(self.places[column])

    def keys(self, columns: Iterable[int]) -> str:
        return ",".join(dict.fromkeys(map(self.key, columns)))

    def find(self, option: str | None) -> list[int]:
        """The columns that an option names, each by its number, its heading or else its letter."""
        found: list[int] = []
        for key in filter(None, map(key_of, (option or "").split(","))):
            numbered = np.flatnonzero(self.places == float(key)).tolist() if key.isdecimal() else []
            headed = [at for at, text in enumerate(self.headings) if key_of(text) == key]
            found += numbered or headed or self._lettered(key)
        return list(dict.fromkeys(found))

    def _lettered(self, key: str) -> list[int]:
        """Find the column that a spreadsheet's letter, such as `b`, stands for."""
        if self.is_prose or self.is_turned or not re.fullmatch("[a-z]", key):
            return []
        place = ord(key) - ord("a") + 1 - self.blank_columns
        return list(np.flatnonzero(self.places == place).tolist())

    def labels(self, column: int, rows: Ints) -> Labels | None:
        """Read a column as labels for these rows, where a blank repeats the label above.

        None if it has more labels than a record may have dice.
        """
        codes = self.codes[rows, column]
        codes = codes[np.maximum.accumulate(np.arange(len(codes), dtype=np.int32) * (codes != 0))]
        present, firsts = np.unique(codes, return_index=True)
        ids = np.zeros(len(self.lexicon.texts), np.int16)
        names: dict[str, tuple[int, str]] = {}
        for code in present[firsts.argsort()].tolist():
            text = cells.tidy(self.lexicon.texts[code])
            ids[code] = names.setdefault(text.casefold(), (len(names), text))[0]
            if len(names) > limits.MAX_DICE:
                return None
        return Labels([text for _, text in names.values()], ids[codes])


def table_of(rows: Iterable[Sequence[str]], lines: Sequence[int] = ()) -> Grid:
    """Build a table from rows of any length. Each is one line, unless `lines` comes to say so."""
    texts, flat, widths = _coded(rows)
    flat *= np.fromiter(map(bool, map(str.strip, texts)), bool, len(texts))[flat]
    at = np.flatnonzero(flat).astype(np.int32)
    row_of = np.repeat(np.arange(len(widths), dtype=np.int32), widths)[at]
    column_of = at - (widths.cumsum(dtype=np.int32) - widths)[row_of]
    has_cells = np.zeros(len(widths), bool)
    has_cells[row_of] = True
    height = int(has_cells.sum())
    width = int(column_of.max(initial=-1)) + 1
    limits.check_cells(height * width)
    codes = np.zeros((height, width), flat.dtype)
    codes[has_cells.cumsum(dtype=np.int32)[row_of] - 1, column_of] = flat[at]
    numbered = np.asarray(lines) if lines else np.arange(1, len(widths) + 1, dtype=np.int32)
    return Grid(Lexicon(texts), codes, numbered[has_cells], np.arange(1, width + 1))


def _coded(rows: Iterable[Sequence[str]]) -> tuple[list[str], Ints, Ints]:
    """Turn rows of text into codes: each code's text, each cell's code and each row's width."""
    texts = [""]
    flat = array("i")
    widths = array("i")
    source = iter(rows)
    codes: dict[str, int] = defaultdict(count(1).__next__)
    while batch := list(islice(source, limits.HEAD)):
        widths.fromlist(list(map(len, batch)))
        flat.fromlist(list(map(codes.__getitem__, chain.from_iterable(batch))))
        if len(codes) > limits.MOST_REMEMBERED:
            texts += codes
            codes = defaultdict(count(len(texts)).__next__)
    texts += codes
    return texts, np.asarray(flat).astype(np.min_scalar_type(len(texts))), np.asarray(widths)
