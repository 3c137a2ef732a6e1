"""Draws audits: the verdict first, and the numbers after."""

from collections.abc import Sequence

from discord import ButtonStyle, ui

from bot.audit import Audit, Verdict
from bot.duel.table import HOUSE
from bot.services.audits import History, Report, Timespan, die_name
from bot.store.tallies import DUEL
from bot.text import counted
from bot.wording.audit import HEADLINES, outcome_name, outcome_noun, rolls_counted
from bot.wording.working import TextTable, Working
from cogs.common.cards import (
    MENU_SIZE,
    Accent,
    CardPart,
    Item,
    button,
    card,
    chart,
    divider,
    menu,
    row,
)
from cogs.common.markdown import (
    PHONE_COLUMNS,
    TEXT_ROOM,
    labelled,
    length,
    lines,
    literal,
    moment,
    player_name,
    small,
)
from cogs.common.presses import Action

PERIODS = {
    Timespan.ALL: "all time",
    Timespan.SINCE_CHANGE: "since the settings changed",
    Timespan.HALF_DAY: "last 12 hours",
    Timespan.MONTH: "last 30 days",
}
LOOKS = {
    Verdict.BIASED: ("🚨", Accent.BAD),
    Verdict.SUSPICIOUS: ("🤨", Accent.WARY),
    Verdict.TOO_FEW: ("⏳", Accent.QUIET),
    Verdict.FAIR: ("✅", Accent.GOOD),
}
_THIS_TABLE = "The house · this table"
_ROW_LIMITS = ((100, 100), (100, 10), (50, 10), (25, 10), (10, 6))
"""Rows of chi-square and of shares, tried in turn until the working fits in a message."""


def history_view(history: History, report: Report, kept: int, asker: int) -> ui.LayoutView:
    working_id = Action.KEPT_WORKING.id(kept)
    parts = [_dice_menu(history, asker)]
    return audit_card(report, _subject(history), working_id, advice=history.advice, parts=parts)


def table_view(
    report: Report, kept: int, advice: str | None, *, told: bool = False
) -> ui.LayoutView:
    """Draw the private audit of the house at one table."""
    label = "The channel was told" if told else "Tell the channel"
    tell = button(label, Action.TELL_CHANNEL.id(kept), ButtonStyle.primary, disabled=told)
    working_id = Action.KEPT_WORKING.id(kept)
    return audit_card(report, _THIS_TABLE, working_id, advice=advice, buttons=[tell])


def told_view(report: Report, kept: int, advice: str | None, teller: int) -> ui.LayoutView:
    """Draw the same audit for the whole channel."""
    lead = f"{player_name(teller)} audited the house:"
    working_id = Action.KEPT_WORKING.id(kept)
    return audit_card(report, _THIS_TABLE, working_id, warning=lead, advice=advice)


def no_rolls_view(history: History, asker: int) -> ui.LayoutView:
    """Say how to make some rolls."""
    if history.player == HOUSE:
        how = "The house rolls when someone plays it. Start a duel with `/play`."
        if history.die != DUEL:
            how = "The house rolls only duel dice, so leave out `die`."
    elif history.die != DUEL:
        how = f"Make some with `/roll {die_name(history.die)}`. Private rolls are not counted."
    else:
        how = "Play a duel with `/play`, or roll any dice with `/roll`. Then ask again."
    if history.period is not Timespan.ALL:
        how += " For older rolls, set `period` to all time."
    return card(
        lines("## 🎲 No rolls yet", small(_subject(history)), how),
        _dice_menu(history, asker),
        accent=Accent.QUIET,
    )


def unplayed_table_view() -> ui.LayoutView:
    text = "The house has shown no dice at this table. Press **Roll**, then ask again."
    return card(lines("## 🎲 No rolls yet", text), accent=Accent.QUIET)


def audit_card(
    report: Report,
    subject: str,
    working_id: str,
    *,
    warning: str | None = None,
    how_read: str | None = None,
    advice: str | None = None,
    parts: Sequence[CardPart] = (),
    buttons: Sequence[Item] = (),
) -> ui.LayoutView:
    """One die's card, whose own text stays under 1,800 characters. The arguments are Markdown.

    `warning` comes first, and `how_read` right under the headline. `advice` follows the verdict's
    meaning. `parts` go under everything that the card says, and `buttons` beside Show working.
    """
    account, audit = report.account, report.audit
    emoji, accent = LOOKS[audit.verdict]
    described = (
        f"How often each {outcome_noun(audit)} came up, against the range that fair dice stay in. "
        f"Most off is {outcome_name(audit, audit.most_off - 1)}."
    )
    paragraphs = [*account.meaning.splitlines(), *(f"🔎 {each}" for each in account.oddities)]
    actions = [*([button("Show working", working_id)] if audit.n else []), *buttons]
    return card(
        warning,
        lines(
            f"## {emoji} {HEADLINES[audit.verdict]}",
            how_read,
            small(f"{subject} · {rolls_counted(audit, audit.n)}"),
            _when_convicted(audit),
            literal("\n\n".join(paragraphs)),
        ),
        f"🎯 {advice}" if advice else None,
        divider() if account.figures else None,
        labelled(account.figures),
        chart(described) if report.chart else None,
        lines(labelled(account.details), small(account.could_hide)),
        *parts,
        row(*actions) if actions else None,
        accent=accent,
    )


def working_view(working: Working) -> ui.LayoutView:
    for terms, shares in _ROW_LIMITS:
        text = "\n".join(
            f"```\n{each.text(PHONE_COLUMNS)}\n```" if isinstance(each, TextTable) else f"{each}\n"
            for each in working.passages(terms, shares)
        )
        if length(text) <= TEXT_ROOM:
            break
    return card(text)


def _when_convicted(audit: Audit) -> str | None:
    """Say when a history was first convicted, if it was."""
    if not audit.conviction:
        return None
    rolls = counted(audit.conviction.rolls, "roll" if audit.doubles is None else "round")
    return small(f"Convicted {moment(audit.conviction.at)}, after {rolls}")


def _subject(history: History) -> str:
    """Say whose dice, of which kind and period, an audit is about."""
    whose = player_name(history.player).capitalize()
    return f"{whose} · {_dice_name(history.die)} · {PERIODS[history.period]}"


def _dice_menu(history: History, asker: int) -> Item | None:
    dice = list(dict.fromkeys([history.die, *history.dice]))[:MENU_SIZE]
    if len(dice) < 2:
        return None
    custom_id = Action.AUDIT_DIE.id(asker, history.player, history.period)
    return menu(custom_id, {str(die): _dice_name(die) for die in dice}, str(history.die))


def _dice_name(die: int) -> str:
    return "duel dice" if die == DUEL else die_name(die)
