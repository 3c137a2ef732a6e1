"""Reads a record of physical dice, or finds the question that would settle how."""

from collections.abc import Hashable
from dataclasses import replace
from functools import cached_property
from heapq import nsmallest
from operator import itemgetter

from bot.errors import Refusal
from bot.importing import limits, veto
from bot.importing.cells import Kind
from bot.importing.choosing import (
    NOTHING_FOUND,
    Choice,
    Chooser,
    Doubt,
    Question,
    Unreadable,
    choices_from,
    other_readings,
    read_or_ask,
)
from bot.importing.columns import check_columns, choose_columns
from bot.importing.described import read_described
from bot.importing.dice import read_dice
from bot.importing.grids.table import Grid
from bot.importing.grouping import group
from bot.importing.layouts import Layout, note_on
from bot.importing.layouts.tallies import without_grand_total
from bot.importing.logs import ours
from bot.importing.options import Holds, Options, entries_of
from bot.importing.reading import Note, Objection, Reading, Remark
from bot.importing.rolled import as_expected
from bot.importing.runs import ways_to_read
from bot.importing.shapes import Shapes, lay_out, part_summaries
from bot.importing.sources import Contents, Source, contents_of, plain_sheet
from bot.text import listed, quoted

_WHY_NO_DICE = {
    Remark.EXPORT: "An export's private rolls, craps throws and mystery house dice are left out.",
    Remark.NO_EXACT_ODDS: "I have no exact odds for what was rolled. Record each die on its own.",
}


_MOST_RUNS_OFFERED = 5
_MOST_ROLLS_BY_HAND = 1_000_000


class DiceReader:
    """A record of dice, opened once so that it can be read with one set of options after another.

    With `lasting`, the die's size will be stored, so the reader asks unless the rolls prove it.
    """

    def __init__(self, source: Source, sheet: str | None, *, lasting: bool = False) -> None:
        self._source = source
        self._sheet = sheet
        self._lasting = lasting
        self._typed = (
            None if source.file is not None else Holds.ROLLS if source.rolls else Holds.COUNTS
        )

    def __call__(self, chooser: Chooser) -> Reading:
        holds = chooser.options.holds
        if self._typed and holds and self._typed.is_counts != holds.is_counts:
            raise Refusal("--holds describes a file. Leave it out, and give --counts or --rolls.")
        reading = self._described(chooser) if chooser.options.cells else self._worked_out(chooser)
        if not reading.dice:
            remarks = {note.about for note in reading.notes}
            reasons = (why for remark, why in _WHY_NO_DICE.items() if remark in remarks)
            why = next(reasons, "Every count is 0, or every roll is blank, unknown or left out.")
            raise Refusal(f"I found no dice to audit there. {why}")
        shares = chooser.options.shares
        dice = [die._replace(sample=as_expected(die.sample, shares)) for die in reading.dice]
        return replace(reading, dice=dice, is_typed=bool(self._source.line))

    def open(self, options: Options) -> None:
        """Refuse a file that cannot be opened at all, which no description would help."""
        if self._source.file is not None:
            _ = self._plain if options.cells else self._contents

    def runs(self, options: Options, known: list[Hashable]) -> list[Choice[Reading]]:
        """Offer a typed line as runs of numbers, leaving out readings whose figures are known."""
        choices: list[Choice[Reading]] = []
        if (line := self._source.line) and not options.cells:
            for way in ways_to_read(line, options, are_counts=self._typed is Holds.COUNTS):
                seen = known + [each.reading.figures for each in choices]
                choices += choices_from(self, [way], seen, most=1, skip_known=False)[0]
        return choices[:_MOST_RUNS_OFFERED]

    @cached_property
    def _contents(self) -> Contents:
        return contents_of(self._source, self._sheet)

    @cached_property
    def _blocks(self) -> tuple[list[Shapes], list[Layout]]:
        """The record's tables, apart from the layouts of those that only sum them up."""
        return part_summaries(self._contents.tables)

    @cached_property
    def _plain(self) -> tuple[Grid, str, list[str]]:
        return plain_sheet(self._source, self._sheet)

    def _described(self, chooser: Chooser) -> Reading:
        """Read the cells that the member named, with no guessing."""
        sheet, name, names = self._plain
        if len(names) > 1 and not self._sheet:
            sheets = listed(map(quoted, names[: limits.MOST_QUOTED]), "or")
            raise Refusal(f"Say which sheet those cells are on: set --sheet to {sheets}.")
        holds = chooser.options.holds or self._typed
        title = self._source.line or name
        dice, notes, by = read_described(sheet, holds, title, chooser)
        if len(names) > 1:
            notes += [Note(Remark.SHEET, names=(name,))]
        return Reading(dice, accounted([], notes, chooser, set()), (by,), chooser.options.cells)

    def _worked_out(self, chooser: Chooser) -> Reading:
        """Read the record by working out its layout, and ask where that is unclear."""
        contents, options = self._contents, chooser.options
        if contents.duel or contents.exports or contents.dice_exports:
            return self._our_own(options)
        if not contents.tables:
            raise Refusal(NOTHING_FOUND)
        records, summaries = self._blocks
        found = without_grand_total(lay_out(records, chooser, options.holds or self._typed))
        tables = [each.table for each in found] or contents.tables
        check_columns("column", entries_of(options.column), tables)
        found = [choose_columns(each, chooser, is_alone=len(found) == 1) for each in found]
        if not (filled := [each for each in found if each.cells.codes.size]):
            odd = note_on(contents.tables[0], contents.tables[0].kinds == Kind.FRACTION)
            why = odd.lines and f" Line {odd.lines[0]}: {quoted(odd.names[0])} is not whole."
            raise Refusal(NOTHING_FOUND + (why or ""))
        gathered, by, naming = group(filled, chooser)
        dice, notes = read_dice(gathered, chooser)
        # Both dice of a table of pairs account for the same cells.
        found = [each for each in found if not each.die or each is found[0]]
        notes = accounted(found + summaries, notes, chooser, naming)
        if not all(each.table.by for each in filled):  # another program's log announces itself
            strays = {name for note in notes if note.about is Remark.STRAYS for name in note.names}
            lifted = veto.check(dice, filled, chooser, lasting=self._lasting)
            notes += [
                note
                for note in lifted
                if not (note.about is Objection.UNREAD and strays >= {*note.names})
            ]
        used = {part.sheet for die in gathered if die.seen.n for part in die.parts}
        if unused := tuple(name for name in contents.sheets if name not in used):
            notes.insert(0, Note(Remark.EMPTY_SHEET, len(unused), unused))
        return Reading(dice, notes + contents.notes, tuple(by))

    def _our_own(self, options: Options) -> Reading:
        """Read a file that this program wrote: an export, or a log of duel rounds."""
        contents = self._contents
        if any([options.dice, options.sides, options.holds, options.column, options.by]):
            raise Refusal(
                "Cheat Dice wrote that file, and it says what its dice are. Leave out --dice, "
                "--sides, --holds, --column and --by."
            )
        logs = [ours.read_duel_log(contents.duel)] if contents.duel else []
        if contents.exports:
            logs += [ours.read_export(contents.exports)]
        if contents.dice_exports:
            logs += [ours.read_dice_export(contents.dice_exports)]
        notes = [note for log in logs for note in log.notes]
        if unused := tuple(dict.fromkeys(table.sheet for table in contents.tables)):
            notes.append(Note(Remark.EMPTY_SHEET, len(unused), unused))
        return Reading([die for log in logs for die in log.dice], notes)


def accounted(
    layouts: list[Layout], notes: list[Note], chooser: Chooser, naming: set[str]
) -> list[Note]:
    """Give a note on everything that was left out, and ask about any number that has none."""
    strays = [note for note in notes if note.about is Remark.STRAYS]
    strays += map(Layout.strays, layouts)
    notes = [note for note in notes if note.about is not Remark.STRAYS]
    if number := sum(note.number for note in strays):
        chooser.settle(Doubt.STRAYS, [{"skip": True}], sure=chooser.options.skip)
        cells = (cell for note in strays for cell in zip(note.lines, note.names, strict=True))
        lines, texts = zip(*nsmallest(limits.MOST_QUOTED, cells, itemgetter(0)), strict=True)
        notes.insert(0, Note(Remark.STRAYS, number, texts, lines))
    return list(dict.fromkeys(notes + [note for each in layouts for note in each.notes(naming)]))


def read_record(
    source: Source, options: Options, *, lasting: bool = False
) -> Reading | Question[Reading]:
    """Read each die in a record or, if it could mean several things, give the choices.

    Raises:
        Unreadable: No reading was found, though describing its cells may give one.
        Refusal: The file cannot be opened.

    >>> read_record(Source(counts="12 9 11 8 10 22"), Options()).samples[0].counts
    (12, 9, 11, 8, 10, 22)
    """
    reader = DiceReader(source, options.sheet, lasting=lasting)
    reader.open(options)
    try:
        found = read_or_ask(reader, options)
    except Unreadable as refusal:
        if choices := reader.runs(options, []):
            return Question(Doubt.STRAYS, choices, str(refusal))
        raise
    if not isinstance(found, Question):
        return found
    first, *rest = found.choices
    runs_lead = source.counts and _are_wrong_numbers(first.reading, found.why)
    runs = reader.runs(options, [] if runs_lead else [first.reading.figures])
    ordered = [*runs, first, *rest] if runs_lead else [first, *rest[:2], *runs, *rest[2:]]
    distinct = {each.reading.figures: each for each in reversed(ordered)}
    return replace(
        found, choices=[each for each in ordered if distinct[each.reading.figures] is each]
    )


def _are_wrong_numbers(typed_counts: Reading, why: Note | str | None) -> bool:
    """Say whether a veto suggests that a typed line was split into the wrong numbers."""
    objection = why.about if isinstance(why, Note) else None
    if objection is Objection.COMMA:  # `98,102,100` is three counts, and `1,200` is one
        return typed_counts.most_rolls > _MOST_ROLLS_BY_HAND
    return objection in (Objection.INTERRUPTED, Objection.ENDS_IN_TOTAL)


def reread_record(source: Source, given: Options, taken: Options) -> Question[Reading]:
    """Offer the other ways to read a record that came with `given` and was read with `taken`."""
    reader = DiceReader(source, taken.sheet)
    found = other_readings(reader, given, taken)
    known = [reader(Chooser(taken)).figures, *(each.reading.figures for each in found.choices)]
    return replace(found, choices=found.choices + reader.runs(given, known))
