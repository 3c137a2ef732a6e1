"""Draws a closed case: its verdict, the line to share, its proof and its line in /history."""

from discord import ButtonStyle, ui

from bot.daily.case import Case
from bot.daily.detective import investigate, review
from bot.daily.proof import CaseProof
from bot.daily.week import DAY_SECONDS, day_at, weekday_of
from bot.services.service import Actor
from bot.store.daily import DAILY, CaseEntry, FiledCase
from bot.store.servers import NO_SERVER
from bot.text import counted
from bot.wording.daily import CHEATS, judgement, par_story
from cogs.common.cards import Accent, Item, button, card, chart, divider, download, menu, row
from cogs.common.game import history_line
from cogs.common.markdown import (
    altered_dice,
    lines,
    moment,
    player_name,
    seal_name,
    small,
)
from cogs.common.presses import Action
from cogs.daily.game import DailyAction
from cogs.daily.lineup import PORTRAITS, PRACTICE_DAYS, case_name, space, suspect_name

_MOST_ALTERED = 5


def verdict_view(filed: FiledCase, actor: Actor, *, charted: bool = False) -> ui.LayoutView:
    case, reviewed = filed.case, review(filed.case)
    word, why = judgement(case, reviewed)
    return card(
        lines(small(case_name(filed)), _headline(case), _score(filed, actor.now)),
        space(),
        f"**{word}.** {why}",
        space(),
        f"**{_par(reviewed.par)}.** {par_story(case, reviewed)}",
        space(),
        chart("How likely each suspect was to be the cheat, after each look") if charted else None,
        _altered(case),
        divider(),
        _next_case(filed, actor.now),
        _buttons(filed, actor),
        menu(DailyAction.PRACTISE.id(), PRACTICE_DAYS, None, "Practice any day…"),
        small(seal_name(case.seal.fingerprint)),
        accent=Accent.GOOD if case.solved else Accent.BAD,
    )


def share_view(filed: FiledCase, actor: Actor) -> ui.LayoutView:
    """Everyone has their own culprit, so this spoils nothing."""
    case = filed.case
    assert case.accused
    trail = "".join(PORTRAITS[look.suspect] for look in case.looks)
    figures = [
        counted(len(case.looks), "look"),
        _par(investigate(case)).lower(),
        f"**{case.points} points**",
        *([f"🔥 {filed.streak}"] if filed.streak and filed.is_recent(actor.now) else []),
    ]
    return card(
        lines(
            f"**{player_name(actor.member)}** · {case_name(filed)}",
            f"{trail} 👉 {PORTRAITS[case.accused]} {_mark(case)}".strip(),
            " · ".join(figures),
        ),
        row(button("Play today's case", DailyAction.TODAY.id())),
        accent=Accent.GOOD if case.solved else Accent.BAD,
    )


def proof_view(proof: CaseProof, file_name: str) -> ui.LayoutView:
    return card(
        lines(
            "### The proof of your case",
            "The cheat was picked before your first look, and nobody else's dice were touched. "
            "This file lets anyone check that, and lists every altered throw.",
        ),
        download(file_name),
        small(
            f"`cheatdice verify` must show checksum {proof.checksum}, and a fingerprint that "
            "starts as your case's seal did.",
            seal_name(proof.fingerprint),
        ),
    )


@history_line.register
def _history_line(entry: CaseEntry) -> str:
    case = entry.filed.case
    return f"{_mark(case)} {case_name(entry.filed)}, {counted(len(case.looks), 'look')}"


def _mark(case: Case) -> str:
    return "✅" if case.solved else "❌"


def _par(par: Case) -> str:
    """Say how many looks the ideal detective took on this case, if it was right."""
    return f"Par {len(par.looks)}" if par.solved else "No par"


def _headline(case: Case) -> str:
    """Say whether the culprit was caught."""
    assert case.accused
    culprit = suspect_name(case.culprit)
    if case.solved:
        return f"## Caught! It was {culprit}"
    return lines(f"## {culprit} got away", f"{case.accused.title()} was innocent.")


def _score(filed: FiledCase, now: float) -> str:
    """Say what a case scored, and what became of the streak."""
    case = filed.case
    points = f"**{case.points} points** after {counted(len(case.looks), 'look')}"
    if filed.day is None:
        return f"{points} (unscored)"
    if not filed.is_recent(now):
        return points
    if case.solved:
        return f"{points} · 🔥 {filed.streak}-day streak"
    return points + (
        f" · your {filed.streak_before}-day streak is over" if filed.streak_before else ""
    )


def _altered(case: Case) -> str:
    """List the culprit's throws that were seen, with how they were altered."""
    name = case.culprit.title()
    seen = [throw for throw in case.unmasked() if throw.suspect is case.culprit]
    altered = [throw for throw in seen if throw.altered]
    if not seen:
        return f"You never watched {name}."
    if not altered:
        return f"{name} lay low, and altered none of the {len(seen)} throws that you saw."
    unlisted = len(altered) - _MOST_ALTERED
    return lines(
        f"**{name} altered {len(altered)} of the {len(seen)} throws you saw**",
        *(
            f"{altered_dice(throw.fair, throw.shown)} in look {throw.look}"
            for throw in altered[:_MOST_ALTERED]
        ),
        small(f"…and {unlisted} more, in the proof." if unlisted > 0 else None),
    )


def _next_case(filed: FiledCase, now: float) -> str | None:
    """Say when the next case comes, and its kind of cheat, if this is today's."""
    if filed.day != day_at(now):
        return None
    tomorrow = day_at(now) + 1
    return f"Next case {moment(tomorrow * DAY_SECONDS)}: **{CHEATS[weekday_of(tomorrow)]}**"


def _buttons(filed: FiledCase, actor: Actor) -> Item:
    proof = button("Proof", DailyAction.CASE_PROOF.id(filed.id))
    today = button("Today's case", DailyAction.TODAY.id())
    if filed.day is None:
        again = button("Another", DailyAction.PRACTISE.id(filed.case.weekday), ButtonStyle.primary)
        return row(again, today, proof)
    standings = button("Standings", Action.STANDINGS.id(DAILY.key))
    return row(
        button("Share", DailyAction.SHARE.id(filed.id), ButtonStyle.primary),
        today if filed.day < day_at(actor.now) else None,
        None if actor.server == NO_SERVER else standings,
        proof,
    )
