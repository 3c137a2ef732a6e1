"""Draws the house's settings and forecasts."""

from collections.abc import Iterable

from discord import ButtonStyle, ui

from bot.craps.hand import CrapsSettings
from bot.duel.house import HouseSettings, Ledger, Style, plan_for
from bot.duel.rules import MIN_SEATS, fair_share
from bot.services.house import HouseChange, HouseForecast, HouseState, ResetPart
from bot.store.mornings import Schedule, Trouble
from bot.store.servers import SettingChange
from bot.text import counted, listed
from bot.wording import house as wording
from bot.wording.craps import MODEL_MEANINGS, theta_as_read
from bot.wording.duel import DEALER_NAMES
from cogs.common.cards import Accent, button, card, chart, divider, row
from cogs.common.markdown import labelled, lines, moment, sentence, small
from cogs.common.presses import Action
from cogs.common.settings import channel_names

_DEFAULT_AIM = f"to win {HouseSettings().percent_at(MIN_SEATS)}% of rounds against one member"
_USUAL_SIZES = (2, 3, 4, 6, 8)
_RESETS = {
    ResetPart.RATE: ("The win rate", "It falls as a table fills, and the other settings stay."),
    ResetPart.DUEL: ("The duel", "Its rate, style, challenges and the rest."),
    ResetPart.CRAPS: ("Craps", "Half of all members get a secret talent."),
    ResetPart.EVERYTHING: ("Everything", "The duel and craps together."),
}


def overview_view(overview: HouseState) -> ui.LayoutView:
    return card(
        _house(overview),
        divider(),
        _rates(overview),
        _matches(overview),
        small("Wins are counted from the last change to how the house cheats."),
        divider(),
        lines(
            f"**Craps:** {_craps(overview.craps)}",
            _channels(overview.channels),
            _morning_post(overview.morning_post),
        ),
        small(*map(_change, overview.changes)) or small("Nobody has changed the defaults."),
    )


def settings_view(change: HouseChange) -> ui.LayoutView:
    """Show the duel's settings after a change, with what that change did."""
    before, after = change.before, change.after
    unused = wording.without_effect(before.settings, after.settings)
    afresh = wording.what_starts_afresh(
        duel=not after.settings.cheats_like(before.settings), craps=after.craps != before.craps
    )
    is_same = (before.settings, before.craps) == (after.settings, after.craps)
    return card(
        _house(after),
        f"⚠️ {sentence(unused)}" if unused else None,
        small("Nothing was changed." if is_same else afresh),
        accent=Accent.WARY if unused or wording.caveats(after.settings) else Accent.GOOD,
    )


def craps_view(change: HouseChange, theta: float | None = None) -> ui.LayoutView:
    """Draw the craps settings after a change, and say how a typed `theta` was read."""
    settings = change.after.craps
    note = "The change applies from everyone's next throw, and craps audits start afresh."
    note = "Nothing was changed." if settings == change.before.craps else note
    read = theta_as_read(settings.theta or 0) if theta else None
    return card(lines("### Craps", _craps(settings)), small(read, note), accent=Accent.GOOD)


def morning_view(schedule: Schedule, now: float) -> ui.LayoutView:
    if schedule.channel is None:
        return card(
            "Morning posts are off. To turn them on, run this again with a `channel`. "
            f"They will then come at {schedule.hour:02}:00 UTC."
        )
    due = schedule.due(now)
    when = f"<t:{int(due)}:f>, in your own time" if due > now else "in a moment"
    return card(
        _morning_post(schedule),
        None if schedule.trouble else f"The next comes {when}. It pings nobody.",
        accent=Accent.WARY if schedule.trouble else Accent.GOOD,
    )


def channels_view(channels: list[int] | None) -> ui.LayoutView:
    note = small(
        "A channel's threads count as part of it. Games that have begun elsewhere may finish, "
        "and `/roll` with `dice` works everywhere."
        if channels
        else "To keep them to a channel, run this again with `add`."
    )
    return card(_channels(channels), note, accent=Accent.GOOD)


def forecast_view(
    forecast: HouseForecast, asker: int, given: Iterable[int | str | None]
) -> ui.LayoutView:
    simulation = forecast.simulation
    plan = forecast.simulation.plan
    settings = plan.settings
    texts = ["" if value is None else str(value) for value in given]
    use = button("Use these settings", Action.USE_SETTINGS.id(asker, *texts), ButtonStyle.primary)
    return card(
        lines(
            f"## The house would win {wording.long_run(simulation)}",
            f"That is in the long run, playing {plan.style} {wording.at_size(plan.seats)}, where "
            f"fair dice win {fair_share(plan.seats):.1%}. {wording.trial(simulation)}",
            small(f"{plan.style.capitalize()} {wording.STYLES[plan.style]}."),
            sentence(wording.first_dealer_only(plan) or ""),
            None if plan.style is Style.FAIR else labelled(wording.catching(forecast.detection)),
            _warnings(settings, plan.seats),
        ),
        chart("The house's win rate settling as the rounds go by"),
        small("This was only a trial, and nothing has changed yet."),
        row(use) if any(texts) else None,
    )


def reset_view(overview: HouseState, asker: int) -> ui.LayoutView:
    """Offer each part that is not at its defaults, and say what resetting it would restart."""
    present = overview.settings, overview.craps
    offered: dict[ResetPart, tuple[HouseSettings, CrapsSettings]] = {}
    for part in ResetPart:
        if (reset := part.applied_to(*present)) != present and reset not in offered.values():
            offered[part] = reset
    if not offered:
        return card("The duel and craps are already at their defaults.", accent=Accent.QUIET)
    choices, buttons = [], []
    for part, (house, craps) in offered.items():
        label, meaning = _RESETS[part]
        afresh = wording.what_starts_afresh(
            duel=not house.cheats_like(overview.settings), craps=craps != overview.craps
        )
        turns_on = overview.settings.style is Style.FAIR and house.style is not Style.FAIR
        warning = _back_to_defaults(overview.settings) if turns_on else None
        choices.append(" ".join(filter(None, [f"- **{label}.** {meaning}", warning, afresh])))
        buttons.append(button(label, Action.RESET.id(asker, part), ButtonStyle.danger))
    return card(
        lines("### What should go back to its default?", *choices),
        small("Rolls, scores, game channels and the morning post stay."),
        row(*buttons, button("Cancel", Action.CANCEL.id())),
        accent=Accent.BAD,
    )


def erase_question(settings: HouseSettings) -> str:
    """Ask an admin to confirm erasing all the server's data, and say what that means."""
    return lines(
        "### Erase this server's data?",
        "Every roll, table, score and proof goes for good. `/house export` saves the rolls first.",
        f"The settings go too, with any list of game channels. {_back_to_defaults(settings)}",
        "Messages that I have posted stay in their channels, with the names and dice on them.",
    )


def _back_to_defaults(settings: HouseSettings) -> str:
    if settings.style is Style.FAIR:
        return f"**The house is off now, and will start cheating again**, {_DEFAULT_AIM}."
    return f"The house will cheat {_DEFAULT_AIM}."


def erased_view() -> ui.LayoutView:
    return card(
        f"This server's data has been erased. The house is back to cheating {_DEFAULT_AIM}: "
        "`/house off` stops that.",
        accent=Accent.GOOD,
    )


def _house(overview: HouseState) -> str:
    """Say how the house plays: its target, its style and any warnings."""
    settings = overview.settings
    if settings.style is Style.FAIR:
        return lines(
            "### The house plays fair",
            "It does not cheat at ordinary tables, and helps nobody. At a mystery table it still "
            "may cheat, since that is the puzzle.",
            f"Its settings are kept: `/house set style:{overview.style_when_on}` turns it back on.",
        )
    return lines(
        f"### The house aims to win {settings.percent_at(MIN_SEATS)}% against one member",
        small(f"Fair dice win {fair_share(MIN_SEATS):.0%}."),
        wording.aim(settings),
        _styles(settings),
        small(" ".join(wording.habits(settings))),
        _warnings(settings),
    )


def _styles(settings: HouseSettings) -> str:
    """Explain the style and, under `auto`, the one that each dealer plays against one member."""
    if settings.style is not Style.AUTO:
        return f"Its style is {_explained(settings.style)}."
    dealers = wording.dealers_styles(settings, MIN_SEATS).items()
    return lines(
        "Its style is **auto**, so against one member:",
        *(f"- {name} plays {_explained(style)}." for name, style in dealers),
    )


def _explained(style: Style) -> str:
    """Name a style of cheating, and say what it does."""
    return f"**{style}**, which {wording.STYLES[style]}"


def _warnings(settings: HouseSettings, seats: int | None = None) -> str:
    """List any warnings about these settings, such as a target out of reach."""
    return lines(*(f"⚠️ {sentence(text)}" for text in wording.caveats(settings, seats)))


def _rates(overview: HouseState) -> str:
    """List each size's target beside the fair rate, and any style that steps in at that size."""
    settings = overview.settings
    rows = []
    stand_ins = set()
    usual = wording.dealers_styles(settings, MIN_SEATS)
    for seats in sorted({*_USUAL_SIZES, *overview.ledgers}):
        plan = plan_for(settings, seats)
        ledger = overview.ledgers.get(seats, Ledger())
        text = (
            f"- **{wording.at_size(seats).capitalize()}:** {plan.win_rate():.0%}, "
            f"where fair dice win {fair_share(seats):.0%}."
        )
        for name, style in wording.dealers_styles(settings, seats).items():
            if style is not usual[name]:
                text += f" {name} plays {style}."
                stand_ins.add(style)
        if ledger.rounds:
            played = counted(ledger.rounds, "round")
            text += f" It has won **{ledger.wins / ledger.rounds:.1%}** of {played}."
        rows.append(text)
    unexplained = sorted(stand_ins - set(usual.values()))
    return lines(*rows, small(*(f"{s.capitalize()} {wording.STYLES[s]}." for s in unexplained)))


def _matches(overview: HouseState) -> str | None:
    """Say how many matches members have won, against each dealer."""
    counts = overview.matches
    if not counts:
        return "**Matches:** none has been finished yet." if overview.settings.challenges else None
    won = sum(each.won_by_members for each in counts.values())
    played = counted(sum(each.played for each in counts.values()), "match", "matches")
    by_dealer = listed(
        f"{each.won_by_members:,} of {each.played:,} against {DEALER_NAMES[dealer]}"
        for dealer, each in counts.items()
    )
    return f"**Matches:** members have won {won:,} of {played}: {by_dealer}."


def _morning_post(schedule: Schedule) -> str:
    """Say where and when the morning post goes, or why it has stopped."""
    where = f"<#{schedule.channel}>"
    if schedule.channel is None:
        return "The morning post is off."
    if schedule.trouble is Trouble.GONE:
        return "⚠️ The morning post has stopped: its channel is gone. `/house daily` picks another."
    if schedule.trouble:
        return (
            f"⚠️ The morning post has stopped: Discord will not let me post in {where}. I need "
            "View Channel and Send Messages there. I try again each hour, or when you run "
            "`/house daily`."
        )
    return f"The morning post goes to {where} each day at {schedule.hour:02}:00 UTC."


def _craps(settings: CrapsSettings) -> str:
    """Say who can control the dice at craps, and under which model."""
    model = f"The model is {settings.model.label}: {MODEL_MEANINGS[settings.model]}."
    return f"{wording.who_has_control(settings)} {model}"


def _channels(channels: list[int] | None) -> str:
    """Say in which channels games can be played."""
    if channels is None:
        return "Games can be played in any channel."
    if not channels:
        return (
            "⚠️ No game channel is left, so games cannot be started. `/house channels` "
            "can `add` one, or allow them `everywhere`."
        )
    return f"Games are kept to {channel_names(channels)}."


def _change(change: SettingChange) -> str:
    """Say who last changed a setting, to what, and when."""
    who = f"<@{change.member}>" if change.member else "Someone"
    return f"{who} set `{change.setting}` to {change.value} {moment(change.at)}"
