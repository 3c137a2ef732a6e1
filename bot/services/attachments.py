"""Files that fit a size limit: zipped when need be, and a long CSV split as well."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from bot.errors import Refusal

_MOST_ROWS = 1_000_000
"""Spreadsheets stop at 1,048,576 rows."""
_UNFLUSHED = 128 * 1024
"""The most that the compressor may be holding back when a part is measured."""

Rows = Iterable[Sequence[object]]


@dataclass(frozen=True)
class Attachment:
    name: str
    data: bytes


def fitted(name: str, data: bytes, size_limit: int) -> Attachment:
    """Make a file for Discord, compressed if it would be too large, or refuse."""
    if len(data) <= size_limit:
        return Attachment(name, data)
    with ZipFile(zipped := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    if zipped.tell() > size_limit:
        raise Refusal("That file is too large for Discord here, even when zipped.")
    return Attachment(f"{name}.zip", zipped.getvalue())


def csv_parts(
    stem: Path, header: Sequence[str], groups: Iterator[Rows], size_limit: int
) -> list[Path]:
    """Write one CSV if it fits, or else zipped parts that each stand alone. No group is split."""
    parts: list[Path] = []
    group = next(groups, None)
    for number in count(1):
        if group is None:
            break
        parts.append(stem.with_name(f"{stem.name}-{number}.zip"))
        with (
            parts[-1].open("wb") as file,
            ZipFile(file, "w", ZIP_DEFLATED) as archive,
            # The byte-order mark is how Excel knows that a CSV is UTF-8.
            io.TextIOWrapper(
                archive.open(f"{parts[-1].stem}.csv", "w"), "utf-8-sig", newline=""
            ) as text,
        ):
            writer, rows = csv.writer(text), 0
            writer.writerow(header)
            while group is not None:
                writer.writerows(lines := list(group))
                rows, group = rows + len(lines), next(groups, None)
                if rows >= _MOST_ROWS or file.tell() > size_limit - _UNFLUSHED:
                    break
    return [_unzipped(parts[0], stem, size_limit)] if len(parts) == 1 else parts


def _unzipped(part: Path, stem: Path, size_limit: int) -> Path:
    """Give a zip's one CSV as a plain file if that fits, or else the zip."""
    with ZipFile(part) as archive:
        (entry,) = archive.infolist()
        if entry.file_size > size_limit:
            return part
        stem.with_suffix(".csv").write_bytes(archive.read(entry))
    return stem.with_suffix(".csv")
