"""Draws what the whole channel sees of a game. Until it is over, none of that knows the cheat."""

from discord import ButtonStyle, ui

from bot.insidejob.job import ESCAPE_POINTS, FEWEST, MOST, Job, Player, Void
from bot.insidejob.tricks import ROUNDS, Play
from bot.store.insidejob import JobEntry
from bot.text import listed
from bot.wording.duel import HOW_TO_WIN
from cogs.common.cards import Accent, Item, button, card, divider, row
from cogs.common.game import history_line
from cogs.common.markdown import altered_dice, lines, moment, seal_name, small
from cogs.insidejob.game import RULES, JobAction

ROUND_NUMBERS = range(1, ROUNDS + 1)

_WHY_VOID = {
    Void.CHEAT_NOT_READY: "the cheat was not ready in time",
    Void.TOO_FEW_READY: f"fewer than {FEWEST} members were ready in time",
    Void.INTERRUPTED: "my records were restored or upgraded while it was open",
}


def board_view(job: Job) -> ui.LayoutView:
    if job.closed:
        return _closed(job)
    if job.is_lobby:
        return _lobby(job)
    if job.at_the_table:
        top = lines("### 🕵️ Inside Job · Who is the cheat?", _dice(job))
        status = lines(
            "Talk it over. **Open my card** has your one look, and your vote.",
            f"**{job.votes_cast} of {len(job.voters)}** have voted. "
            f"It ends {moment(job.deadline)}.",
        )
    else:
        top = lines("### 🕵️ Inside Job · The deal", RULES)
        status = lines(
            "Press **Open my card**, and then **Ready** on it.",
            f"**{len(job.ready)} of {len(job.players)}** are ready. The dice are shown "
            f"{moment(job.deadline)}, and whoever is not ready by then is out.",
        )
    return card(
        top,
        divider(),
        lines(status, small(*_absences(job))),
        row(
            button("Open my card", JobAction.CARD.id(job.id), ButtonStyle.primary),
            button("Leave", JobAction.LEAVE.id(job.id)),
        ),
        small(HOW_TO_WIN, seal_name(job.seal.fingerprint)),
        accent=Accent.MYSTERY,
    )


def ending_view(job: Job) -> ui.LayoutView:
    """Draw the whole story of a game that is over."""
    if not job.was_played:
        return _closed(job)
    cheat = job.cheat
    accused = job.accused
    why = "Nobody had the most votes."
    if accused is cheat:
        why = "They had the most votes."
    elif accused:
        why = f"You accused {name_of(accused)}, who was honest."
    tricks = (
        f"Round {n}, {play}: {altered_dice(job.fair(cheat, n), job.shown(cheat, n))}"
        for n in ROUND_NUMBERS
        if (play := job.play(cheat, n)) is not Play.SHOW
    )
    return card(
        lines(f"## {_outcome(job)}", why, *tricks),
        divider(),
        lines(*(_part_of(job, each) for each in job.ready), small(*_absences(job))),
        row(_again(job), button("Proof", JobAction.PROOF.id(job.id))),
        small(_scoring(job), seal_name(job.seal.fingerprint)),
        accent=Accent.GOOD if accused is cheat else Accent.BAD,
    )


def name_of(player: Player) -> str:
    return f"<@{player.member}>" if player.member else "(erased)"


def _lobby(job: Job) -> ui.LayoutView:
    lacking = FEWEST - len(job.players)
    ready = f"It takes {lacking} more." if lacking > 0 else "Press **Start** when everyone is in."
    return card(
        lines("### 🕵️ Inside Job", RULES),
        divider(),
        lines(f"**In, {len(job.players)} of {MOST}:** {listed(map(name_of, job.players))}", ready),
        row(
            button("Join", JobAction.JOIN.id(job.id), ButtonStyle.primary),
            button("Leave", JobAction.LEAVE.id(job.id)),
            button("Start", JobAction.START.id(job.id), ButtonStyle.success, disabled=lacking > 0),
        ),
        small(f"This lobby closes {moment(job.deadline)}.", seal_name(job.seal.fingerprint)),
        accent=Accent.MYSTERY,
    )


def _closed(job: Job) -> ui.LayoutView:
    """Draw the board of a game that is over: played, void or called off."""
    if job.was_played:
        ending = button("How it ended", JobAction.CARD.id(job.id))
        top = lines(f"### {_outcome(job)}", _dice(job), small(_scoring(job)))
        return card(top, row(_again(job), ending), accent=Accent.QUIET)
    if job.is_lobby or not job.void:
        return card("### 🕵️ Inside Job was called off", row(_again(job)), accent=Accent.QUIET)
    who = f"That was {name_of(job.cheat)}, who scores 0." if job.scores else "Nobody scores."
    return card(
        lines("### 🕵️ This game is void", f"That is because {_WHY_VOID[job.void]}. {who}"),
        row(_again(job)),
        accent=Accent.QUIET,
    )


def _outcome(job: Job) -> str:
    """Say in a line whether the cheat was caught, and who it was."""
    cheat = name_of(job.cheat)
    return (
        f"🚨 Caught! It was {cheat}" if job.accused is job.cheat else f"😈 {cheat} got away with it"
    )


def _dice(job: Job) -> str:
    """Write a table of the suspects' rolls under the rounds' numbers, and then who won each.

    It is digits in a fixed-width font, since 100 pictures of dice are more than a phone will show.
    """
    heading = " ".join(f"R{number} " for number in ROUND_NUMBERS)
    rows = (
        lines(name_of(each), "`" + " ".join(str(job.shown(each, n)) for n in ROUND_NUMBERS) + "`")
        for each in job.ready
    )
    winners = (job.winner(number) for number in ROUND_NUMBERS)
    won = (
        f"{number}\N{NO-BREAK SPACE}{name_of(job.seat(seat)) if seat else 'a draw'}"
        for number, seat in enumerate(winners, 1)
    )
    return lines(f"`{heading}`", *rows, small(f"Who won each round: {' · '.join(won)}"))


def _absences(job: Job) -> list[str]:
    """Say who is out, and who has gone. During the deal, this never says who is ready."""
    out = [each for each in job.players if not each.plan] if job.at_the_table else []
    gone = [each for each in job.players if each.left and each not in out]
    still = ", but still under suspicion" if job.at_the_table and not job.closed else ""
    return [
        f"{label}: {listed(map(name_of, players))}."
        for label, players in (("Out, as not ready in time", out), (f"Gone{still}", gone))
        if players
    ]


def _part_of(job: Job, player: Player) -> str:
    """Tell a player's points, their vote, and what they had seen."""
    text = f"voted for {name_of(job.seat(player.vote))}" if player.vote else "did not vote"
    if player.inspected:
        seat, number = player.inspected
        found = "fair" if job.play(job.seat(seat), number) is Play.SHOW else "altered"
        text = f"saw that {name_of(job.seat(seat))}'s round {number} was {found}, and {text}"
    points = f"**+{job.scores[player.seat]}** " if job.scores else ""
    return f"{points}{name_of(player)} {text}."


def _scoring(job: Job) -> str:
    """Say how points were given, or why the game is not scored."""
    if not job.scores:
        return "This game is not scored, since no honest member voted."
    return f"A vote for the cheat scores 1, and getting away scores {ESCAPE_POINTS}."


def _again(job: Job) -> Item:
    """Make the button that starts the next game."""
    label = "Deal again" if job.void and job.ready else "Play again"
    return button(label, JobAction.AGAIN.id(job.id), ButtonStyle.success)


@history_line.register
def _history_line(entry: JobEntry) -> str:
    job, player = entry.job, entry.job.player(entry.member)
    if job.void:
        return f"🕵️ Inside Job, void: {_WHY_VOID[job.void]}"
    role = "the cheat" if player is job.cheat else "honest" if player.plan else "out"
    ending = "was caught" if job.accused is job.cheat else "got away"
    unscored = "" if player.seat in job.scores else ", unscored"
    return f"🕵️ Inside Job, {role}: the cheat {ending}{unscored}"
