"""Opens what someone handed in, and finds its tables."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice

import numpy as np

from bot.arrays import Flags
from bot.errors import Refusal
from bot.importing import limits
from bot.importing.cells import MOMENT, Kind
from bot.importing.grids import archives, sheets, text
from bot.importing.grids.blocks import tables_in
from bot.importing.grids.counts import table_of_counts
from bot.importing.grids.table import Grid
from bot.importing.logs import bots, foundry, ours, roll20
from bot.importing.options import key_of
from bot.importing.reading import Note, Objection, Remark
from bot.text import listed, quoted

_HTML = re.compile(r"\s*<(!doctype|!--|\?xml|(html|head|meta|body|div|table|p)[ >])", re.I)
_JSON = re.compile(r'\s*(\[\s*)?\{\s*"')
_FORMATS = "I read text, CSV, workbooks, and the chat logs of Roll20 and Foundry."
_COMMA = re.compile(r"[0-9]+,[0-9]|[1-9][0-9]{0,2}(,[0-9]{3})+")
"""A cell whose comma may part two dice, or mark a decimal or thousands."""


class NotARecord(Refusal):
    """A file in a format that holds no dice. In a zip, that leaves the other files to be read."""


@dataclass(frozen=True)
class Source:
    """What was handed in: exactly one of typed counts, typed rolls and a file."""

    counts: str | None = None
    rolls: str | None = None
    file: bytes | None = None

    def __post_init__(self) -> None:
        if sum(given is not None for given in (self.counts, self.rolls, self.file)) != 1:
            raise Refusal("Give one of these: --counts, --rolls or a file.")

    @property
    def line(self) -> str | None:
        """What was typed, if it is one line. More lines are a table that was pasted."""
        typed = (self.counts or self.rolls or "").strip()
        return typed if typed and "\n" not in typed else None


@dataclass
class Contents:
    tables: list[Grid] = field(default_factory=list)
    exports: list[Grid] = field(default_factory=list)
    dice_exports: list[Grid] = field(default_factory=list)
    duel: str | None = None
    """The text of a duel's log."""
    notes: list[Note] = field(default_factory=list)

    sheets: list[str] = field(default_factory=list)
    """The names of the sheets or zipped files that were opened, if there are several."""

    def add_text(self, written: str, name: str, users: dict[str, str] | None = None) -> None:
        """Add a format that announces itself, or else a sheet of cells. `users` is Foundry's."""
        head, log = text.head_of(written), None
        if _HTML.match(written):
            if not (log := roll20.archive(written)):
                raise NotARecord(
                    f"That is HTML, but not a Roll20 chat archive with rolls. {_FORMATS}"
                )
        elif _JSON.match(written) and not (log := foundry.messages(written, users or {})):
            raise NotARecord(f"That is JSON, but not Foundry's messages with rolls. {_FORMATS}")
        if log := log or foundry.chat_log(written, head) or bots.bot_log(written, head):
            self.tables.append(replace(log[0], sheet=name))
            self.notes.append(log[1])
        elif ours.is_duel_log(head):
            self.duel = written
        else:
            self.add_sheet(text.table_of_text(written, head), name)

    def add_sheet(self, sheet: Grid, name: str, *, is_alone: bool = False) -> None:
        """Add a sheet's tables. Its name may say what was rolled, or which die it is about."""
        if ours.is_export(sheet):
            self.exports.append(sheet)
            return
        if ours.is_dice_export(sheet):
            self.dice_exports.append(sheet)
            return
        sheet = replace(sheet, sheet=name, flaws=[*sheet.flaws, *_doubtful_commas(sheet)])
        tables = list(islice(tables_in(sheet), limits.MAX_DICE + 1))
        shown = "" if is_alone else name
        is_read = np.zeros(sheet.lines.max(initial=0) + 1, bool)
        for table in tables:
            is_read[table.lines] = True
            if table.headings:
                is_read[sheet.lines[np.searchsorted(sheet.lines, table.lines[0]) - 1]] = True
        flaws = [*sheet.flaws, *_unread_lines(sheet, is_read)]
        for table in tables:
            title = shown if shown and not tables[1:] else f"{shown} {table.title}".strip()
            context = (*table.context, name)
            self.tables.append(replace(table, title=title, context=context, flaws=flaws))
        limits.check_dice(len(self.tables))
        if len(lines := sheet.lines[~is_read[sheet.lines]]):
            first = tuple(lines[: limits.MOST_QUOTED].tolist())
            self.notes.append(Note(Remark.TEXT, len(lines), (shown,) if shown else (), first))


def _doubtful_commas(sheet: Grid) -> list[Note]:
    """Note the first cells, such as `2,8` or `1,200`, whose comma has two meanings."""
    head = sheet.part(slice(limits.HEAD), slice(limits.HEAD))
    codes = [code for code in np.unique(head.codes) if _COMMA.fullmatch(head.lexicon.texts[code])]
    rows, columns = np.nonzero(np.isin(head.codes, codes) & (head.kinds != Kind.FRACTION))
    return [
        Note(Objection.COMMA, 1, (head.text(row, column),), (int(head.lines[row]),))
        for row, column in zip(rows[: limits.HEAD].tolist(), columns.tolist(), strict=False)
    ]


def _unread_lines(sheet: Grid, is_read: Flags) -> list[Note]:
    """Note the lines that no table took in and that have a digit, other than in a date."""
    notes = []
    for row in np.flatnonzero(~is_read[sheet.lines])[: limits.HEAD].tolist():
        said = " ".join(filter(None, sheet.texts(row)))
        if re.search("[0-9]", MOMENT.sub("", said)):
            notes.append(Note(Objection.UNREAD, 1, (said,), (int(sheet.lines[row]),)))
    return notes


def _parts_of(source: Source, sheet: str | None) -> tuple[Mapping[str, Grid | bytes], list[str]]:
    """Open a workbook or a zip. Give all its sheets or files, and the names of those to read."""
    parts = archives.parts_of(source.file) if source.file else {}
    files = [source.file, *parts.values()]
    is_store = any(isinstance(each, bytes) and foundry.is_leveldb(each) for each in files)
    if source.file == b"" or is_store:
        what = "Foundry's own store, which I cannot read" if is_store else "an empty file"
        raise Refusal(f"That is {what}. {archives.FOUNDRY_ADVICE}")
    chosen = [name for name in parts if not sheet or key_of(name) == key_of(sheet)]
    if sheet and not parts:
        raise Refusal("That record has no sheets, so leave out --sheet.")
    if parts and not chosen:
        names = listed(map(quoted, list(parts)[: limits.MOST_QUOTED]), "or")
        raise Refusal(f"There is no sheet {quoted(sheet or '')}. Set --sheet to {names}.")
    return parts, chosen


def contents_of(source: Source, sheet: str | None) -> Contents:
    """Find the tables of every sheet, or of the one that is named."""
    contents = Contents()
    parts, chosen = _parts_of(source, sheet)
    if source.counts is not None:
        contents.add_sheet(table_of_counts(source.counts), "")
    elif not parts:
        contents.add_text(text.decode(source.file) if source.file else source.rolls or "", "")
    elif len(chosen) < len(parts):
        contents.notes.append(Note(Remark.SHEET, names=tuple(chosen)))
    contents.sheets = chosen if len(chosen) > 1 else []
    users = foundry.users_among(parts)
    for name in chosen:
        if isinstance(part := parts[name], Grid):
            contents.add_sheet(part, name, is_alone=len(chosen) == 1)
        elif len(chosen) == 1:
            contents.add_text(text.decode(part), "", users)
        else:
            with suppress(NotARecord):
                contents.add_text(text.decode(part), name, users)
    return contents


def plain_sheet(source: Source, sheet: str | None) -> tuple[Grid, str, list[str]]:
    """Give the named sheet, or else the first, with its name and those of all the sheets."""
    parts, chosen = _parts_of(source, sheet)
    if source.line:
        return sheets.sheet_of_typed(source.line), "", []
    part = parts[chosen[0]] if parts else source.file
    if not isinstance(part, Grid):
        part = sheets.sheet_of_text(
            text.decode(part) if part else source.counts or source.rolls or ""
        )
    return part, "".join(chosen[:1]), list(parts)


def preview_in(source: Source, sheet: str | None) -> sheets.SheetPreview:
    """Give the ends of a record's sheet, for whoever is about to describe it."""
    return sheets.preview_of(*plain_sheet(source, sheet))
