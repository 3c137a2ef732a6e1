"""Splits text into a grid: as a CSV if a mark parts its cells, and otherwise as prose."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

import chardet

from bot.errors import Refusal
from bot.importing.cells import NO_ROLL, Kind, content_of
from bot.importing.grids.prose import table_of_prose
from bot.importing.grids.table import Grid, table_of
from bot.importing.limits import HEAD, HEAD_WIDTH, NEARLY_ALL

_ENCODINGS = [
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp932", "cp949", "gb18030", "big5hkscs"),
]
"""A record has too few letters to tell another one-byte code page from Western Windows."""
SEPARATORS = "\t;|,"
"""A comma comes last, as it may be a decimal point."""
_DECORATION = re.compile(r"^ *(```.*|\"?sep=.\"?[,;\t]*|[-+|: ]*(---|===)[-=+|: ]*) *(\n|$)", re.M)
_COMMENT = re.compile(
    rf'^ *"?(?!{NO_ROLL.pattern})(?:#|//)(?![0-9]* ?"?[,;|\t]).*|(?<=[0-9]) +(?:#|//) .*',
    re.M | re.I,
)
_LABELLED_LIST = re.compile(
    r'[^",;|\t]*(?:[^\W\d]\W{0,2}[:=(\[{]|[0-9]: | - )[ (\[{c]*[0-9]+ ?[,;|\t:] ?[0-9]+ ?[,;|\t]'
)


def decode(data: bytes) -> str:
    """Turn a file's bytes into text, in whichever encoding they seem to be."""
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
    if found["encoding"] is None:
        raise Refusal("That file is not text, a workbook or a zip of those. Save it as CSV.")
    text = data.decode(found["encoding"], "replace")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def head_of(text: str) -> list[str]:
    """The first lines that are not blank, each cut short."""
    return [line[0][:HEAD_WIDTH] for line in islice(re.finditer(r"\t?\S.*", text), HEAD)]


def table_of_text(text: str, head: list[str]) -> Grid:
    """Split text into a table: at its separator if it has one, or else as prose."""
    if any(mark in text for mark in ("```", "sep=", "---", "===")):
        text = _DECORATION.sub("\n", text)  # emptied, not removed, so that line numbers hold
        head = head_of(text)
    separator = _separator([line for line in head if not _COMMENT.match(line)])
    if not separator:
        return table_of_prose(text, head)
    if "#" in text or "//" in text:
        text = _COMMENT.sub(_comment_as_cell, text)
    return table_of(csv_rows(text, separator))


def _separator(head: list[str]) -> str | None:
    """The mark that parts the cells of most lines, or None if this is prose."""
    head = [re.sub('"[^"]*"', lambda cell: cell[0].replace(",", ""), line) for line in head]
    numbered = [line for line in head if re.search(r"\d", line)] or head
    if len(head) < 2 or any(_LABELLED_LIST.match(line) for line in numbered):
        return None
    uses = {mark: sum(mark in line.strip(" ") for line in numbered) for mark in SEPARATORS}
    if any("|||" in line for line in numbered):
        del uses["|"]  # tally marks
    best = next(mark for mark in uses if uses[mark] >= NEARLY_ALL * max(uses.values()))
    cells = (cell for line in numbered for cell in line.split(best))
    if 2 * uses[best] <= len(numbered) or all(content_of(each)[0] < Kind.WHOLE for each in cells):
        return None
    if best == "," and 2 * sum(", " in line for line in numbered) > len(numbered):
        # Commas with spaces are how people write lists. Only a header makes a table of those.
        ((width, _),) = Counter(line.count(",") for line in numbered).most_common(1)
        headers = (line for line in head if not re.search(r"(^|,) *[0-9]", line))
        return best if any(line.count(",") == width for line in headers) else None
    return best


def _comment_as_cell(comment: re.Match[str]) -> str:
    """Keep a comment line as a row of one cell, since it may name the rolls below it."""
    start = comment.start()
    is_alone = not start or comment.string[start - 1] == "\n"
    words = comment[0].replace('"', "").rstrip(SEPARATORS)
    return f'"{words}"' if is_alone and re.search(r"[^\W\d]", words) else ""


def csv_rows(text: str, separator: str) -> Iterator[list[str]]:
    """Split text into rows of cells, as CSV with this separator."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        yield from reader
    except csv.Error as error:
        raise Refusal(
            f"Line {reader.line_num} cannot be read: {error}. Is a quote left open before it?"
        ) from None
