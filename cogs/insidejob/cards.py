"""Draws a player's private card: their role and rolls in the deal, then their look and vote."""

from collections.abc import Mapping

from discord import ButtonStyle, ui

from bot.insidejob.job import Job, Player
from bot.insidejob.proof import JobProof
from bot.insidejob.tricks import Play, TrickPlan
from bot.text import listed, shortened
from cogs.common.cards import MENU_SIZE, Accent, CardPart, button, card, download, menu, row
from cogs.common.markdown import dice_faces, lines, small
from cogs.insidejob.board import ROUND_NUMBERS, name_of
from cogs.insidejob.game import JobAction

_TRICKS = (
    "You must spend two tricks. **Nudge** two rolls, each to a better one that is no double. Or "
    "**Load** one, to a better double. You see what they give only at the table."
)


def code_of(plan: TrickPlan) -> str:
    """Write a plan for a custom id, with each round's number of tricks: `01010`."""
    return "".join(str(play.tricks) for play in plan)


def plan_of(code: str) -> TrickPlan:
    return tuple(play for digit in code for play in Play if str(play.tricks) == digit)


def card_view(
    job: Job, player: Player, names: Mapping[int, str], chosen: TrickPlan | None = None
) -> ui.LayoutView:
    """Draw a player's private card.

    `names` are for menus, which show no mentions. `chosen` is the cheat's pick so far.
    """
    role = "### 😈 You are the cheat" if player is job.cheat else "### 😇 You are honest"
    if not job.at_the_table:
        return card(role, *_in_the_deal(job, player, chosen), accent=Accent.MYSTERY)
    if not player.plan:
        return card("You were not ready in time, so you sit this game out.", accent=Accent.QUIET)
    return card(role, *_look(job, player, names), *_vote(job, player, names), accent=Accent.MYSTERY)


def left_view(player: Player | None) -> ui.LayoutView:
    """Tell a member that they have left. `player` is None if they left before the deal."""
    text = "You have left this game."
    if player and player.plan:
        text = "You have left, so nobody waits for your vote. You are still a suspect."
    return card(text, accent=Accent.QUIET)


def proof_view(proof: JobProof, file_name: str) -> ui.LayoutView:
    text = "The cheat and every fair roll were fixed before play began. This file shows that."
    check = f"`cheatdice verify` must show checksum {proof.checksum}, and this game's seal."
    return card(text, download(file_name), small(check))


def _in_the_deal(job: Job, player: Player, chosen: TrickPlan | None) -> list[CardPart]:
    """Show a player their own rolls, and let them get ready. The cheat also chooses tricks."""
    rolls = lines(*(f"Round {n}: {dice_faces(job.fair(player, n))}" for n in ROUND_NUMBERS))
    if player.plan:
        go_on = button("Go to the table", JobAction.CARD.id(job.id), ButtonStyle.primary)
        return [rolls, "You are ready. Once the board shows everyone's dice, go on:", row(go_on)]
    plans = job.plans(player)
    chosen = chosen if chosen in plans else None
    if player is not job.cheat:
        return [rolls, "These go on the table just as they are.", _ready(job, plans[0])]
    options = {code_of(plan): _plan_name(job, player, plan) for plan in plans}
    choice = menu(JobAction.PLAN.id(job.id), options, code_of(chosen or ()), "Spend them on…")
    return [rolls, _TRICKS, choice, _ready(job, chosen)]


def _ready(job: Job, plan: TrickPlan | None) -> CardPart:
    """Make the Ready button, which is off until there is a plan."""
    custom_id = JobAction.READY.id(job.id, code_of(plan or ()))
    return row(button("Ready", custom_id, ButtonStyle.success, disabled=not plan))


def _plan_name(job: Job, player: Player, plan: TrickPlan) -> str:
    spent = {n: play for n, play in enumerate(plan, 1) if play is not Play.SHOW}
    rolls = listed(f"round {number} ({job.fair(player, number)})" for number in spent)
    return f"{max(spent.values()).title()} {rolls}"


def _look(job: Job, player: Player, names: Mapping[int, str]) -> list[CardPart]:
    """Draw the menus for a player's one look or, once it is used, what it found."""
    if player.inspected:
        other = job.seat(player.inspected[0])
        number = player.inspected[1]
        found = "✅ **fair**" if job.play(other, number) is Play.SHOW else "🚨 **altered**"
        roll = f"{name_of(other)}'s {dice_faces(job.shown(other, number))} in round {number}"
        return [lines(f"{roll} is {found}.", small("Only you know. Say whatever you like."))]
    rolls = [
        (f"{other.seat}-{n}", f"{name}, round {n}: {job.shown(other, n)}")
        for other, name in _others(job, player, names)
        for n in ROUND_NUMBERS
    ]
    pages = [dict(rolls[start : start + MENU_SIZE]) for start in range(0, len(rolls), MENU_SIZE)]
    prompts = ("Look at a roll…", "Or at one of these…")
    menus = (
        menu(JobAction.LOOK.id(job.id, at), page, None, prompts[at])
        for at, page in enumerate(pages)
    )
    return ["You have one look, to learn whether a roll was altered.", *menus]


def _vote(job: Job, player: Player, names: Mapping[int, str]) -> list[CardPart]:
    """Draw the menu for a player's vote or, once it is cast, whom it was for."""
    if player.vote:
        return [f"🗳️ You voted for {name_of(job.seat(player.vote))}. It is secret until the reveal."]
    options = {str(other.seat): name for other, name in _others(job, player, names)}
    return [
        "Talk it over, and then vote. That is final.",
        menu(JobAction.VOTE.id(job.id), options, None, "Vote for…"),
    ]


def _others(job: Job, player: Player, names: Mapping[int, str]) -> list[tuple[Player, str]]:
    """List the other suspects, each with a name for a menu."""
    return [
        (each, shortened(names.get(each.member or 0, f"Suspect {place} on the board"), 32))
        for place, each in enumerate(job.ready, 1)
        if each is not player
    ]
