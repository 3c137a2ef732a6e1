"""Draws checks of physical dice: one die's card, or the summary of many."""

import re
from collections.abc import Callable
from dataclasses import replace

from discord import ui

from bot.audit import Verdict
from bot.services.audits import Report
from bot.services.checks import KeptCheck, severity
from bot.text import quoted, shortened
from bot.wording.audit import HEADLINES
from cogs.audit.views import LOOKS, audit_card
from cogs.common.cards import Item, card, chart, menu, row
from cogs.common.markdown import TEXT_ROOM, length, lines, literal, sentence, small
from cogs.common.presses import Action
from cogs.common.questions import change_button

_MOST_WITHOUT_OVERVIEW = 3
_EXPORTED_MEMBER = re.compile(r"\bmember ([0-9]{1,19})\b")
_WARNING_ROOM = 500
_HOW_READ_ROOM = 700
_OVERVIEW_ROOM = 650
_MOST_LISTED_BESIDE_A_DIE = 6
_SPARE_ROOM = 150
"""For the last line of a list, and for emoji that count double."""


def exported_ids(check: KeptCheck) -> set[int]:
    """Find the members whose dice these are, if the record is an export, which names them by id."""
    found = (_EXPORTED_MEMBER.match(die.sample.name) for die in check.checked.dice)
    return {int(each[1]) for each in found if each}


def with_names(check: KeptCheck, names: dict[int, str]) -> KeptCheck:
    """Put members' names in place of their ids. Names are never stored, so this is for one card."""

    def named(text: str) -> str:
        return _EXPORTED_MEMBER.sub(lambda found: names.get(int(found[1]), found[0]), text)

    checked, summary = check.checked, check.checked.overview
    dice = [
        replace(die, sample=replace(die.sample, name=named(die.sample.name)))
        for die in checked.dice
    ]
    summary = replace(summary, headline=named(summary.headline), text=named(summary.text))
    return replace(check, checked=replace(checked, dice=dice, overview=summary))


def first_shown(check: KeptCheck) -> int | None:
    """Pick the die that looks worst, or None to show them all as a set.

    Many dice are a set if they are of one kind, or if none is biased: one is bound to look odd.
    """
    entries = check.checked.dice
    worst = min(range(len(entries)), key=lambda place: severity(entries[place].verdict))
    is_telling = entries[worst].verdict is Verdict.BIASED and not check.checked.overview.is_luck
    is_telling = is_telling and not check.checked.overview.together
    return worst if is_telling or len(entries) <= _MOST_WITHOUT_OVERVIEW else None


def die_view(check: KeptCheck, shown: int, report: Report, asker: int) -> ui.LayoutView:
    """Draw the card of one die of a checked record."""
    checked, entry = check.checked, check.checked.dice[shown]
    several = len(checked.dice) > 1
    lead = [_warning(entry.explanation, checked.warning)]
    if several:
        lead += [_headline(check, "###"), _clipped([check.checked.overview.text], _OVERVIEW_ROOM)]
    name = checked.dice[shown].sample.name
    how = [f"{quoted(name)}:" if several else None, entry.how_read, *checked.notes]

    def build(others: str) -> ui.LayoutView:
        return audit_card(
            report,
            literal(shortened(name, 40)),
            Action.CHECK_WORKING.id(check.id, shown),
            warning=lines(*lead) or None,
            how_read=_clipped(how, _HOW_READ_ROOM),
            parts=[others, _dice_menu(check, shown, asker)],
            buttons=[change_button(checked.request)] if checked.request else [],
        )

    return _with_list(build, check, shown, _MOST_LISTED_BESIDE_A_DIE)


def overview(check: KeptCheck, asker: int, *, charted: bool) -> ui.LayoutView:
    """Draw the card that sums up all the dice of a checked record."""
    checked = check.checked
    explained = (entry.explanation for entry in checked.dice if entry.explanation)
    warning = _warning(next(explained, None), checked.warning)

    def build(dice: str) -> ui.LayoutView:
        return card(
            warning,
            lines(_headline(check, "##"), _clipped([checked.overview.text], _OVERVIEW_ROOM)),
            chart("How often each result came up, for everyone together") if charted else None,
            small(_clipped([checked.how_read, *checked.notes], _HOW_READ_ROOM)),
            dice,
            _dice_menu(check, None, asker),
            row(change_button(checked.request)) if checked.request else None,
            accent=LOOKS[check.checked.overview.verdict][1],
        )

    return _with_list(build, check, None, 2 * _MOST_LISTED_BESIDE_A_DIE)


def _headline(check: KeptCheck, level: str) -> str:
    """Write the heading for a record's dice together, at this level of Markdown."""
    summary = check.checked.overview
    return f"{level} {LOOKS[summary.verdict][0]} {literal(summary.headline)}"


def _warning(*texts: str | None) -> str | None:
    """Join any warnings into one marked line, cut to fit."""
    return f"⚠️ {_clipped(list(texts), _WARNING_ROOM)}" if any(texts) else None


def _clipped(texts: list[str | None], room: int) -> str:
    """Plain sentences as Markdown, cut short if escaping has made them too long."""
    text = shortened(" ".join(filter(None, texts)), room)
    while length(sentence(text)) > room:
        text = shortened(text, len(text) - 20)
    return sentence(text)


def _with_list(
    build: Callable[[str], ui.LayoutView], check: KeptCheck, shown: int | None, most: int
) -> ui.LayoutView:
    """Build a card with a line for as many of the other dice as fit, the worst first."""
    checked = check.checked
    texts = (item.content for item in build("").walk_children() if isinstance(item, ui.TextDisplay))
    room = TEXT_ROOM - _SPARE_ROOM - sum(map(length, texts))
    places = [place for place in range(len(checked.dice)) if place != shown]
    listed = []
    are_all_explained = all(entry.explanation for entry in checked.dice)
    for place in sorted(places, key=lambda place: severity(checked.dice[place].verdict))[:most]:
        entry = checked.dice[place]
        name = shortened(checked.dice[place].sample.name, 40)
        line = f"{LOOKS[entry.verdict][0]} {literal(name)}: {HEADLINES[entry.verdict].lower()}"
        if entry.explanation and not are_all_explained:
            line += " ⚠️"
        if (room := room - length(line) - 1) >= 0:
            listed.append(line)
    rest = (
        f"…and {len(places) - len(listed)} more in the menu. " if len(listed) < len(places) else ""
    )
    if checked.dice_in_record > len(checked.dice):
        rest += (
            f"Showing {len(checked.dice)} of {checked.dice_in_record:,} dice, the worst first. "
            "`cheatdice audit` shows all."
        )
    return build(lines(*listed, small(rest.strip())))


def _dice_menu(check: KeptCheck, shown: int | None, asker: int) -> Item | None:
    names = [quoted(die.sample.name)[1:-1].strip() or "?" for die in check.checked.dice]
    if len(names) < 2:
        return None
    options = {str(place): name for place, name in enumerate(names)}
    chosen = None if shown is None else str(shown)
    return menu(Action.CHECK_DIE.id(asker, check.id), options, chosen, "Look at one die…")
