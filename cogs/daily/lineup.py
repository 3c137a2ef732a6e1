"""Draws an open case. Below its briefing no line comes or goes, so the buttons stay put."""

import discord
from discord import ButtonStyle, ui

from bot.charts.dice import Colour
from bot.daily.case import THROWS_A_LOOK, Case, Dossier, Form, Suspect
from bot.daily.week import Weekday, case_number, day_at
from bot.dice.pair import Pair
from bot.duel.laws import FAIR
from bot.store.daily import FiledCase
from bot.text import counted
from bot.wording.daily import CHEATS, TELLS
from cogs.common.cards import Accent, Item, card, divider, row
from cogs.common.markdown import dice_faces, lines, seal_name, small
from cogs.daily.game import DailyAction

PORTRAITS = {Suspect.FOX: "🦊", Suspect.OWL: "🦉", Suspect.CAT: "🐱", Suspect.TOAD: "🐸"}
PRACTICE_DAYS = {
    day.value: f"{day.title()}: {CHEATS[day]}, level {day.level} of {len(Weekday)}"
    for day in Weekday
}

_GAP = "\N{EN SPACE}"
"""Wide enough to part throws, and narrow enough for three to fit across a small phone."""


def suspect_name(suspect: Suspect) -> str:
    return f"{PORTRAITS[suspect]} {suspect.title()}"


def case_name(filed: FiledCase) -> str:
    name = "Practice" if filed.day is None else f"Line-up #{case_number(filed.day)}"
    return f"{name} · {filed.case.weekday.title()}"


def space() -> Item:
    return ui.Separator(visible=False)


def lineup_view(filed: FiledCase, now: float) -> ui.LayoutView:
    case = filed.case
    looks = [_look_button(filed, suspect) for suspect in Suspect]
    return card(
        _briefing(filed, now),
        divider(),
        *(part for suspect in Suspect for part in (_evidence(case, suspect), space())),
        small(
            f"Fair: {_figures(Form.of(FAIR))}",
            f"Loaded: {_figures(Form.of(case.weekday.cheat.law))}",
        ),
        divider(),
        _stakes(filed, now),
        row(*looks[:2]),
        row(*looks[2:]),
        _accusation(filed),
        small(*(_all_throws(case, suspect) for suspect in Suspect)),
        small(
            "Red is a double. Strength is how often they beat fair dice.",
            seal_name(case.seal.fingerprint),
        ),
        accent=Accent.MYSTERY,
    )


def _briefing(filed: FiledCase, now: float) -> str:
    """Write the top of an open case: its name, today's cheat and, at first, the rules."""
    weekday = filed.case.weekday
    late = filed.day is not None and filed.day < day_at(now)
    rules = (
        f"One of these four has loaded dice. Watch anyone to see {THROWS_A_LOOK} throws. Each "
        "look costs 1 of the points that you can win, and a wrong accusation scores 0. A "
        "suspect's strength is how often their throws would beat fair dice.\n"
    )
    return lines(
        f"### {case_name(filed)}",
        small("You left this case open. Today's comes next." if late else None),
        None if filed.case.looks else rules,
        f"Today's kind of cheat, **{CHEATS[weekday]}**, {TELLS[weekday.style]}",
    )


def _evidence(case: Case, suspect: Suspect) -> str:
    """Write one suspect's lines: their latest throws, and their figures so far."""
    dossier = case.dossier(suspect)
    if not (seen := len(dossier.throws)):
        return lines(f"{PORTRAITS[suspect]} **{suspect.title()}**", small("Not watched yet"))
    just_seen = " 👀" if case.looks[-1].suspect is suspect else ""
    return lines(
        _GAP.join([f"{PORTRAITS[suspect]} **{suspect.title()}**", *map(_throw, dossier.latest)]),
        small(f"{seen} seen{just_seen}: {_figures(dossier.form)}"),
    )


def _all_throws(case: Case, suspect: Suspect) -> str | None:
    """List every throw once there are more than the latest. It goes below the buttons."""
    throws = case.dossier(suspect).throws
    listing = " ".join(f"{first}{second}" for first, second in throws)
    return f"All of {suspect.title()}'s throws: {listing}" if len(throws) > THROWS_A_LOOK else None


def _figures(form: Form) -> str:
    """Write a suspect's share of doubles and their strength."""
    return f"doubles **{form.doubles:.0%}** · strength **{form.strength:.0%}**"


def _throw(throw: Pair) -> str:
    """Draw one throw's dice, in red if it is a double."""
    return dice_faces(throw, Colour.HOUSE if throw.is_double else Colour.PLAIN).replace(" ", "")


def _stakes(filed: FiledCase, now: float) -> str:
    """Say how many looks are left, and what a right accusation would score."""
    case = filed.case
    left = (
        f"**{counted(case.looks_left, 'look')}** left" if case.looks_left else "**Time to accuse**"
    )
    streak = f" · 🔥{filed.streak_before}" if filed.streak_before and filed.is_recent(now) else ""
    return f"{left} · win **{case.stake} points**{streak}"


def _look_button(filed: FiledCase, suspect: Suspect) -> Item:
    return ui.Button(
        label=f"Watch {suspect.title()}",
        emoji=PORTRAITS[suspect],
        custom_id=DailyAction.LOOK.id(filed.id, len(filed.case.looks), suspect),
        style=ButtonStyle.primary,
        disabled=not filed.case.looks_left,
    )


def _accusation(filed: FiledCase) -> Item:
    """Make the menu for accusing. It takes two taps, so that nobody accuses by a slip."""
    options = [
        discord.SelectOption(
            label=f"Accuse {suspect.title()}",
            value=suspect,
            emoji=PORTRAITS[suspect],
            description=_summary(filed.case.dossier(suspect)),
        )
        for suspect in Suspect
    ]
    custom_id = DailyAction.ACCUSE.id(filed.id)
    return row(ui.Select(custom_id=custom_id, options=options, placeholder="Accuse the cheat…"))


def _summary(dossier: Dossier) -> str:
    """Repeat the evidence, since a phone's open menu covers the card."""
    if not dossier.throws:
        return "Not watched"
    doubles = f"{counted(dossier.doubles, 'double')} in {len(dossier.throws)} throws"
    return f"{doubles}, strength {dossier.form.strength:.0%}"
