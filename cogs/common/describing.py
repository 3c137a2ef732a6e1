"""Describe it: a preview of a record's sheet, and the form that says where its dice are."""

from dataclasses import replace

import discord
from discord import ButtonStyle, ui

from bot.errors import Refusal
from bot.importing.grids.sheets import SheetPreview
from bot.importing.options import COLUMNS, POOL, ROWS, Holds, Options
from bot.text import shortened
from bot.wording.questions import COPY_THIS, DESCRIBE_IT, draw_preview
from cogs.common.cards import MENU_SIZE, Accent, button, card, menu, row
from cogs.common.markdown import PHONE_COLUMNS, lines, sentence, small
from cogs.common.presses import Action

_LONGEST_ANSWER = 1_000
_SHAPES = {
    Holds.ROLLS.value: "Rolls",
    Holds.DIGITS.value: "A roll for each digit",
    Holds.COUNTS_DOWN.value: "Counts, with the faces going down",
    Holds.COUNTS_ACROSS.value: "Counts, with the faces going across",
}
_PARTINGS = {POOL: "All of it", ROWS: "Each row", COLUMNS: "Each column"}


def sheet_view(
    key: int, preview: SheetPreview, template: str, trouble: str | None
) -> ui.LayoutView:
    """Show where a sheet begins and ends. `trouble` is why the reader found nothing, if so."""
    sheets = {str(at): shortened(name, 40) for at, name in enumerate(preview.sheets[:MENU_SIZE])}
    shown = str(preview.sheets.index(preview.sheet)) if preview.sheets else None
    return card(
        lines(
            f"## {DESCRIBE_IT}",
            sentence(trouble) if trouble else None,
            "Tell me where the numbers are, and I will guess nothing. These are the first and "
            "last rows and columns:",
            f"```\n{draw_preview(preview, PHONE_COLUMNS)}\n```",
        ),
        menu(Action.SHOW_SHEET.id(key), sheets, shown) if len(sheets) > 1 else None,
        row(button("Open the form", Action.DESCRIBE.id(key), ButtonStyle.primary)),
        lines(small(COPY_THIS), f"```\n{template}\n```"),
        accent=Accent.WARY,
    )


def dice_form(key: int, preview: SheetPreview, so_far: Options) -> ui.Modal:
    """Ask for everything that the reader would otherwise guess."""
    by_name = {
        letter: f"Each name in column {letter} ({shortened(top, 20)})"
        for letter, top in preview.naming_columns.items()
    }
    last = f"{''.join(preview.letters[-1:])}{max(preview.rows, default=1)}"
    return _form(
        key,
        ui.Label(text="The numbers are", component=_choice("holds", _SHAPES, so_far.holds)),
        ui.Label(
            text="Cells",
            description="Only the rolls or counts: no headings, faces or totals",
            component=_text("cells", f"Such as B2:{last}", so_far.cells),
        ),
        ui.Label(text="One die for", component=_choice("by", _PARTINGS | by_name, so_far.by)),
        ui.Label(
            text="What was rolled",
            component=_text("dice", "d6, or 2d6, or in order: d4, d6, d8", so_far.dice),
        ),
    )


def throws_form(key: int, _preview: SheetPreview, so_far: Options) -> ui.Modal:
    """Ask which columns hold craps throws."""
    columns = _text("column", "The two of faces, such as B,C, or the one of totals", so_far.column)
    return _form(key, ui.Label(text="Columns to read", component=columns))


def described(so_far: Options, answers: dict[str, str]) -> Options:
    """Turn a form's answers into options, which replace those that they would contradict."""
    if "column" in answers:
        return replace(so_far, column=answers["column"].strip() or None)
    holds, cells, by, dice = (
        answers.get(name, "").strip() for name in ("holds", "cells", "by", "dice")
    )
    if holds not in _SHAPES or not (cells and by and dice):
        raise Refusal("Please fill in every part of the form.")
    return replace(
        so_far, holds=Holds(holds), cells=cells, by=by, dice=dice, sides=None, column=None
    )


def _form(key: int, *fields: ui.Label[ui.Modal]) -> ui.Modal:
    form = ui.Modal(title=DESCRIBE_IT, custom_id=Action.DESCRIBED.id(key))
    for field in fields:
        form.add_item(field)
    return form


def _text(name: str, example: str, so_far: str | None) -> ui.TextInput[ui.Modal]:
    """Make a form's text field, filled in with any earlier answer."""
    default = (so_far or "")[:_LONGEST_ANSWER] or None
    return ui.TextInput(
        custom_id=name, placeholder=example, default=default, max_length=_LONGEST_ANSWER
    )


def _choice(name: str, labels: dict[str, str], so_far: str | None) -> ui.Select[ui.Modal]:
    """Make a form's menu, with any earlier answer chosen."""
    options = [
        discord.SelectOption(label=label, value=value, default=value == so_far)
        for value, label in labels.items()
    ]
    return ui.Select(custom_id=name, options=options)
