"""`audit`."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from bot.cli.terminal import (
    AsJson,
    ChartFile,
    MaxMegabytes,
    Sheet,
    Skip,
    limited,
    print_json,
    read_file,
    settled,
    write_file,
)
from bot.errors import Refusal

if TYPE_CHECKING:
    from bot.audit import Audit
    from bot.importing.reading import Reading

_DESCRIBE = (
    "To describe it yourself, add --cells such as B2:G9, --holds rolls, digits, counts-down or "
    "counts-across, --by none, rows, columns or a column's letter, and --dice."
)
_TERMINAL_WIDTH = 80
_MOST_IN_FULL = 3
"""With more dice than this, only their lines are printed, unless the working is asked for."""


def audit(
    file: Annotated[
        Path | None, typer.Argument(help="Text, CSV or a workbook; - is standard input.")
    ] = None,
    counts: Annotated[str | None, typer.Option(help="How often each face came up.")] = None,
    rolls: Annotated[str | None, typer.Option(help="The rolls themselves.")] = None,
    sides: Annotated[int | None, typer.Option(help="How many sides the die has.")] = None,
    dice: Annotated[
        str | None,
        typer.Option(help="What was rolled: 2d6, 4d6dl1, coin, or 'Red: d20, White: d6'."),
    ] = None,
    holds: Annotated[
        Literal["counts", "rolls", "digits", "pairs", "counts-down", "counts-across"] | None,
        typer.Option(
            help="What the numbers are: counts, rolls, a roll for each digit, or counts of pairs. "
            "With --cells, also counts with the faces going down or across."
        ),
    ] = None,
    column: Annotated[
        str | None, typer.Option(help="The columns to read, with commas between.")
    ] = None,
    by: Annotated[
        str | None,
        typer.Option(help="The columns that tell dice apart; or rows, columns, blocks or none."),
    ] = None,
    expected: Annotated[
        str | None, typer.Option(help="Each face's share or ratio, if they differ: '9 3 3 1'.")
    ] = None,
    cells: Annotated[
        str | None, typer.Option(help="Read just these cells, such as B2:G9, and guess nothing.")
    ] = None,
    sheet: Sheet = None,
    skip: Skip = False,
    working: Annotated[
        bool, typer.Option("--working", help="Show chi-square face by face.")
    ] = False,
    chart: ChartFile = None,
    max_mb: MaxMegabytes = None,
    as_json: AsJson = False,
) -> None:
    """Test whether dice are fair. A chart shows a class together, or else the worst die."""
    from bot.audit.verdict import audit_sample
    from bot.importing.choosing import Unreadable
    from bot.importing.options import Holds, Options
    from bot.importing.reader import read_record
    from bot.importing.sources import Source, preview_in
    from bot.wording.questions import COPY_THIS, DICE_TEMPLATE, draw_preview

    options = Options(
        sides, Holds(holds) if holds else None, column, by, dice, sheet, skip, expected, cells
    )
    source = Source(counts, rolls, read_file(file, max_mb) if file else None)
    try:
        found = limited(partial(read_record, source, options), max_mb)
    except Unreadable as refusal:
        raise Refusal(f"{refusal} {'' if cells else _DESCRIBE}".strip()) from None

    def describe() -> str:
        sheet = limited(partial(preview_in, source, options.sheet), max_mb)
        return "\n\n".join(
            [draw_preview(sheet, _TERMINAL_WIDTH), _DESCRIBE, COPY_THIS, DICE_TEMPLATE]
        )

    reading = settled(found, options, describe, _DESCRIBE, as_json=as_json)
    audits = [audit_sample(sample, rough=True) for sample in reading.samples]
    if chart:
        write_file(chart, _chart(reading, audits))
    if as_json:
        _print_json(reading, audits)
    else:
        _print_text(reading, audits, working=working)


def _chart(reading: "Reading", audits: list["Audit"]) -> bytes:
    """Draw many dice of one kind together. Of others, draw the worst under its name."""
    from bot.audit.verdict import audit_sample
    from bot.charts.audit import audit_chart
    from bot.wording.many_dice import overview_of

    together = overview_of(reading.samples, audits).together
    if together and len(audits) > _MOST_IN_FULL:
        return audit_chart(audit_sample(together), name=f"All {together.name}")
    worst = reading.samples[max(range(len(audits)), key=lambda at: audits[at].log10_evidence)]
    return audit_chart(audit_sample(worst), name=worst.name if len(audits) > 1 else "")


def _print_json(reading: "Reading", audits: list["Audit"]) -> None:
    from bot.audit.many import kind_of, luck_among, pooled
    from bot.wording import reading as wording
    from bot.wording.audit_output import audit_json, pool_json
    from bot.wording.reading_notes import left_out

    notes, entries = left_out(reading.notes), []
    together = {kind: pool_json(each) for kind, each in pooled(reading.samples).items()}
    luck = luck_among(audits)
    for place, die in enumerate(reading.dice):
        pool = together.get(kind_of(die.sample))
        verdicts = audits[place].verdict, pool and pool["verdict"]
        warning = wording.warning(reading, die, convicted="biased" in verdicts)
        how = [*filter(None, [warning]), wording.how_read(reading, die), *notes]
        read = {
            "dice": die.rolled and die.rolled.text,
            "warning": warning,
            "notes": how,
            "together": pool,
            "luck": luck.chance if luck and place in luck.dice else None,
        }
        entries.append(audit_json(die.sample) | read)
    print_json(entries)


def _print_text(reading: "Reading", audits: list["Audit"], *, working: bool) -> None:
    from bot.wording import reading as wording
    from bot.wording.audit_output import audit_text
    from bot.wording.reading_notes import left_out

    notes = left_out(reading.notes)
    if len(audits) == 1:
        (die,) = reading.dice
        how = "\n".join([wording.how_read(reading, die), *notes])
        warning = wording.warning(reading, die, convicted=audits[0].verdict == "biased")
        print(audit_text(die.sample, how_read=how, warning=warning, working=working))
        return
    _print_lines(reading, audits, notes)
    if working or len(audits) <= _MOST_IN_FULL:
        for die in reading.dice:
            how = wording.how_read(reading, die)
            print(f"\n{audit_text(die.sample, how_read=how, working=working)}")


def _print_lines(reading: "Reading", audits: list["Audit"], notes: list[str]) -> None:
    """The summary of many dice, how they were read, and then a line for each."""
    from bot.text import quoted
    from bot.wording import many_dice
    from bot.wording import reading as wording
    from bot.wording.audit import summary

    overview = many_dice.overview_of(reading.samples, audits)
    worst_first = sorted(
        zip(audits, reading.dice, strict=True), key=lambda each: -each[0].log10_evidence
    )
    convicted = overview.verdict == "biased"
    explained = (
        die for _, die in worst_first if wording.explanation(reading, die, convicted=convicted)
    )
    lead = [
        wording.warning(reading, next(explained, None), convicted=convicted),
        f"{overview.headline}.",
    ]
    how = wording.how_all_read(reading)
    print(*filter(None, lead), overview.text, how, *notes, "", sep="\n")
    names = [quoted(die.sample.name)[1:-1] for die in reading.dice]
    kinds = [die.rolled.text if die.rolled else "" for die in reading.dice]
    name_width, kind_width = (max(map(len, texts)) for texts in (names, kinds))
    for name, kind, each in zip(names, kinds, audits, strict=True):
        print(f"{name:<{name_width}}  {kind:<{kind_width}}  {summary(each)}")
