"""Opens the files that hold several records: a workbook's sheets, and a zip's members."""

import io
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import PurePosixPath
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, load_workbook

from bot.errors import Refusal
from bot.importing import limits
from bot.importing.grids.table import Grid, table_of

FOUNDRY_ADVICE = (
    "For Foundry, which has left messages.db empty since version 11, press Export Chat Log under "
    "its chat, and send me that text file."
)

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_DAMAGE = BadZipFile, zlib.error, RuntimeError, EOFError, ValueError, OverflowError, CalamineError
_CANNOT_OPEN = "I cannot open that file. If it has a password or is damaged, save it as CSV."
_WORKBOOK_PARTS = {"[Content_Types].xml", "content.xml"}


def parts_of(data: bytes) -> Mapping[str, Grid | bytes]:
    """Each sheet or zipped file that has anything in it, by name. Other files have none."""
    if not data.startswith((_ZIP, _OLD_EXCEL)):
        return {}
    try:
        members = _members(data) if data.startswith(_ZIP) else None
        sheets = dict(_sheets(data)) if members is None else {}
    except _DAMAGE:
        raise Refusal(_CANNOT_OPEN) from None
    except BaseException as error:
        # A panic in calamine's compiled code is no Exception, and its class cannot be imported.
        if type(error).__name__ != "PanicException":
            raise
        raise Refusal(_CANNOT_OPEN) from None
    if not (members or sheets):
        raise Refusal(f"That workbook or zip has nothing in it. {FOUNDRY_ADVICE}")
    return members or sheets


def _members(data: bytes) -> dict[str, bytes] | None:
    """Unpack a zip's files, or return None if it is a workbook."""
    with ZipFile(io.BytesIO(data)) as archive:
        files = {
            PurePosixPath(each.filename): each for each in archive.infolist() if each.file_size
        }
        limit = limits.MAX_UNPACKED_MEGABYTES
        if sum(each.file_size for each in files.values()) > limit * limits.MEGABYTE:
            raise Refusal(f"That unpacks to over {limit} MB, which is the limit.")
        if _WORKBOOK_PARTS.intersection(archive.namelist()):
            return None
        return {
            str(path.with_suffix("")): archive.read(each)
            for path, each in files.items()
            if path.name[0] != "."
        }


def _sheets(data: bytes) -> Iterator[tuple[str, Grid]]:
    """Give each sheet of a workbook that has anything in it, with its name."""
    book = load_workbook(io.BytesIO(data))
    for name in book.sheet_names:
        if (sheet := book.get_sheet_by_name(name)).height:
            grid = table_of(list(map(_text, row)) for row in sheet.iter_rows())
            yield name, replace(grid, blank_columns=sheet.start[1] if sheet.start else 0)


def _text(cell: object) -> str:
    """Write a workbook's cell as text, with no `.0` on a whole number."""
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
