"""Draws a table's board."""

from discord import ButtonStyle, ui

from bot.duel import mystery
from bot.duel.rules import MAX_SEATS
from bot.duel.table import Table
from bot.duel.umpire import BURST
from bot.text import counted
from bot.wording.duel import HOW_TO_WIN
from cogs.common.cards import Accent, CardPart, button, card, divider, row
from cogs.common.markdown import lines, moment, seal_name, small
from cogs.common.presses import Action
from cogs.duel.game import DuelAction
from cogs.duel.matches import (
    HOW_TO_CHALLENGE,
    between_rounds,
    challenge_button,
    dealer_line,
    match_news,
    match_score,
)
from cogs.duel.rounds import (
    call_result,
    calls_left_out,
    dice_on_show,
    last_result,
    last_round_in_brief,
    mystery_answer,
    score,
    seat_names,
)

_TIMEOUT_ROUNDS = 3
"""For how many rounds a board goes on saying that someone ran out of time."""
_WARNING_ROUNDS = 50
"""How long before its limit an ordinary table says that it will close."""


def board_view(table: Table) -> ui.LayoutView:
    if table.closed:
        return _closed(table)
    match = table.match
    return card(
        lines(
            _title(table),
            dealer_line(table, match) if match else None,
            dice_on_show(table),
            f"\n{_status(table)}",
        ),
        divider(),
        lines(
            match_score(table, match) if match else None, score(table), _invitation_to_call(table)
        ),
        *_buttons(table),
        _small_print(table),
        accent=Accent.MYSTERY if table.mystery else Accent.PLAIN,
    )


def closed_notice(text: str, table: int) -> ui.LayoutView:
    """Answer a press on a board that Discord never let us close."""
    return card(text, row(button("Reveal", DuelAction.REVEAL_TABLE.id(table))), accent=Accent.QUIET)


def _title(table: Table) -> str:
    """Write the board's heading, with the round or rounds on show."""
    last = table.round - 1
    if table.in_play or table.on_show == 1:
        rounds = f"Round {table.round if table.in_play else max(last, 1)}"
    else:
        rounds = f"Rounds {last - table.on_show + 1}–{last}"
    if table.mystery:
        return f"### 🎭 Mystery table · {rounds} of {mystery.MAX_ROUNDS}"
    return f"### 🎲 {rounds}"


def _status(table: Table) -> str:
    """Say what the table is waiting for, and what has just happened."""
    if not table.in_play:
        start = lines("Press **Roll** to start. Anyone may join.", small(HOW_TO_WIN))
        news = between_rounds(table, table.match) if table.match else last_result(table) or start
        return lines(news, _timeouts(table), _closing(table))
    missing = seat_names(table.awaited_members)
    joining = table.joining
    return lines(
        f"Waiting for {missing}. I roll for them {moment(table.deadline)}.",
        f"In from the next round: {seat_names(joining)}."
        if joining and not table.closing
        else None,
        match_news(table, table.match) if table.match else None,
        _timeouts(table),
        _closing(table),
        last_round_in_brief(table),
    )


def _timeouts(table: Table) -> str | None:
    """Name the members who lately ran out of time and lost their seats."""
    since = table.round - _TIMEOUT_ROUNDS
    late = [seat for seat in table.seats if seat.timed_out and seat.timed_out >= since]
    if not late:
        return None
    notice = f"⏰ {seat_names(late[:MAX_SEATS])} ran out of time, so I rolled for them."
    return notice if table.closed or table.closing else f"{notice} They can **Roll** to rejoin."


def _closing(table: Table) -> str | None:
    """Say when the table will close, if it is about to."""
    if table.closing and table.mystery:
        return f"🔔 **Last calls!** The table closes {moment(table.deadline)} at the latest."
    if table.closing and not table.in_play:
        return f"🔔 **Last challenge!** The table closes {moment(table.deadline)}."
    if table.closing:
        return "🔔 The table closes after this round."
    if table.mystery:
        return "🔔 **One round is left.** Call before you roll." if table.at_last_round else None
    if table.last_round and table.round > table.last_round - _WARNING_ROUNDS:
        return small(f"The table closes after round {max(table.last_round, table.round):,}.")
    return None


def _invitation_to_call(table: Table) -> str | None:
    if not table.mystery:
        return None
    stake = counted(mystery.stake_after(table.rounds_shown), "point")
    return lines(
        f"Is the house cheating? Your one secret call now wins or loses **{stake}**.",
        small("Half of these tables are rigged. Each round is a clue, and costs a point."),
    )


def _buttons(table: Table) -> list[CardPart]:
    may_roll = table.in_play or not table.closing
    may_burst = len(table.members) == 1 and not table.closing
    place = table.id, table.round
    roll = button("Roll", DuelAction.ROLL.id(*place), ButtonStyle.primary, disabled=not may_roll)
    others = [
        button(f"Roll ×{BURST}", DuelAction.ROLL_BURST.id(*place), disabled=not may_burst),
        button("Leave", DuelAction.LEAVE.id(table.id)),
        button("Audit the house", Action.AUDIT_TABLE.id(table.id)),
        button("End", DuelAction.END.id(table.id)),
    ]
    rows: list[CardPart] = [row(roll, *others)]
    if table.match:
        rows = [row(roll, challenge_button(table)), row(*others)]
    if table.mystery:
        honest = button("Honest", DuelAction.CALL.id(table.id, 0), ButtonStyle.success)
        cheating = button("Cheating", DuelAction.CALL.id(table.id, 1), ButtonStyle.danger)
        rows.insert(0, row(honest, cheating))
    if table.previous:
        rows.append(
            row(button("Reveal the last table", DuelAction.REVEAL_TABLE.id(table.previous)))
        )
    return rows


def _small_print(table: Table) -> str:
    """Write what never changes. Nothing else is under the buttons, so they stay where they are."""
    seal = seal_name(table.seal.fingerprint)
    if table.match and not table.closed:
        return small(HOW_TO_WIN, f"The house may cheat. {HOW_TO_CHALLENGE}", seal)
    return small("The house may cheat.", seal)


def _closed(table: Table) -> ui.LayoutView:
    """Draw the board of a table that has closed."""
    rounds = table.round - 1
    top = lines(
        f"### 🎲 Table closed after {counted(rounds, 'round')}",
        "Did the house cheat? **Reveal** shows every roll that was altered." if rounds else None,
    )
    accent = Accent.QUIET
    if table.mystery:
        calls = [call_result(table, *each) for each in table.calls[:MAX_SEATS]]
        top = lines(
            small(f"🎭 Mystery table, closed after {counted(rounds, 'round')}"),
            mystery_answer(table),
            *calls or ["Nobody made a call."],
            calls_left_out(table),
        )
        accent = Accent.BAD if table.seal.mystery_cheats() else Accent.GOOD
    return card(
        top,
        divider() if rounds else None,
        lines(dice_on_show(table), f"\n{last_result(table)}", _timeouts(table)) if rounds else None,
        divider(),
        lines(match_news(table, table.match) if table.match else None, score(table)),
        row(
            button("Reveal", DuelAction.REVEAL_TABLE.id(table.id), ButtonStyle.primary),
            button("Audit the house", Action.AUDIT_TABLE.id(table.id)),
            button("Play again", DuelAction.PLAY_AGAIN.id(table.id), ButtonStyle.success),
        ),
        _small_print(table),
        accent=accent,
    )
