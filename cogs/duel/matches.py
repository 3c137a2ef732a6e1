"""How a table's match is written: its dealer, its score, its challenges and its result."""

from discord import ButtonStyle, ui

from bot.charts.dice import Colour
from bot.duel.house import Dealer
from bot.duel.match import POINTS_TO_WIN, Challenge, Match, MatchResult, Unranked
from bot.duel.rules import MAX_SEATS
from bot.duel.table import HOUSE_SEAT, Table
from bot.text import counted
from bot.wording.duel import DEALER_CHARACTERS, DEALER_NAMES
from cogs.common.cards import Accent, Item, button, card
from cogs.common.markdown import dice_faces, lines, small
from cogs.duel.game import DuelAction
from cogs.duel.rounds import in_a_row, last_result, seat_name, seat_names

HOW_TO_CHALLENGE = "Challenge a roll that it altered, and you take the point."
_WHY_UNRANKED = {
    Unranked.COMPANY: "Unranked: you have company.",
    Unranked.BURST: "Unranked: Roll ×10 began it.",
    Unranked.CUT_SHORT: "Unranked: it was cut short.",
}


def dealer_line(table: Table, match: Match) -> str:
    """Introduce the dealer of the round in play, or else of the next."""
    dealer = (table.terms and table.terms.dealer) or match.dealer
    return lines(
        f"**{DEALER_NAMES[dealer]}** deals · dealer {dealer} of {len(Dealer)}",
        small(DEALER_CHARACTERS[dealer]),
    )


def match_score(table: Table, match: Match) -> str:
    """Write the points, the challenges that are left, and what is at stake."""
    seats = [seat for seat in table.seats if seat.present or match.points[seat.number]]
    if len(seats) > 2:  # two keep their sides, as on any scoreboard
        seats.sort(key=lambda seat: -match.points[seat.number])
    points = [f"{seat_name(seat)} {match.points[seat.number]}" for seat in seats[:MAX_SEATS]]
    left = [str(match.challenges_left(seat.number)) for seat in table.members]
    if len(left) > 1:
        left = [f"{seat_name(s)} {n}" for s, n in zip(table.members, left, strict=True)]
    return lines(
        f"First to {POINTS_TO_WIN}: {in_a_row(points)}",
        f"Challenges left: {in_a_row(left)}",
        small(_stakes(table, match)),
    )


def between_rounds(table: Table, match: Match) -> str:
    """Say what has happened and what to do, in two short lines that keep the board one height."""
    result = _recent_result(table, match)
    challenge = _recent_challenge(table, match)
    if result and not match.rounds:
        happened = _challenge_line(challenge) if challenge else last_result(table)
        return lines(happened, _result_line(table, result))
    if challenge:
        return lines(_challenge_line(challenge), _after_challenge(table, match, challenge))
    return lines(
        last_result(table) or "Anyone may join.",
        _match_point(match) or (result and _last_match(table, result)) or _prompt(table),
    )


def match_news(table: Table, match: Match) -> str:
    """Tell of the last challenge and the last match, while a round is in play or once closed."""
    result = _recent_result(table, match)
    challenge = _recent_challenge(table, match)
    return lines(
        _challenge_line(challenge) if challenge else None,
        _after_challenge(table, match, challenge) if challenge else None,
        _result_line(table, result) if result else None,
        _match_point(match),
        _open_challenge(table),
    )


def challenge_button(table: Table) -> Item:
    """Make the Challenge button. It is always there, so that no other button moves."""
    last, is_open = table.round - 1, bool(table.challengers)
    return button(
        f"Challenge round {last}" if is_open else "Challenge",
        DuelAction.CHALLENGE.id(table.id, last),
        ButtonStyle.danger,
        disabled=not is_open,
    )


def broken_house_view(table: Table, result: MatchResult) -> ui.LayoutView:
    """Draw the message that tells the channel, since the board soon moves on."""
    assert result.winner
    return card(
        lines(
            f"## 🎉 {seat_name(table.seat(result.winner))} broke the house!",
            f"{DEALER_NAMES[result.dealer]}, the last of its three dealers, lost {_final(result)}. "
            f"{DEALER_NAMES[result.dealer.next]} is back, and wants revenge.",
        ),
        accent=Accent.GOOD,
    )


def _recent_result(table: Table, match: Match) -> MatchResult | None:
    """Give the last match's result, until a round more than the board shows has gone by."""
    result = match.last_result
    return result if result and result.last_round >= table.round - 1 - table.on_show else None


def _recent_challenge(table: Table, match: Match) -> Challenge | None:
    made = match.last_challenge
    return made if made and made.round == table.round - 1 else None


def _challenge_line(challenge: Challenge) -> str:
    if challenge.caught:
        return f"🚨 **Caught!** It rolled {dice_faces(challenge.fair, Colour.HOUSE)}"
    return "😇 **Honest.** The point stands."


def _after_challenge(table: Table, match: Match, challenge: Challenge) -> str:
    """Say how a challenge turned out, and what it won or cost."""
    name = seat_name(table.seat(challenge.seat))
    which = f"Round {challenge.round}'s point" if table.in_play else "The point"
    if challenge.caught:
        return f"{which} goes to {name}."
    if not match.wrong_challenges[challenge.seat]:  # it ended the match before this one
        return f"{name} challenged in vain."
    return f"{name} has {counted(match.challenges_left(challenge.seat), 'challenge')} left."


def _open_challenge(table: Table) -> str | None:
    """Name the roll that can still be challenged, since the next round's dice are now on show."""
    if not table.challengers:
        return None
    dice = dice_faces(table.rolls[table.round - 1][HOUSE_SEAT], Colour.HOUSE)
    return f"{seat_names(table.challengers)} may still challenge the house's {dice}."


def _match_point(match: Match) -> str | None:
    """Warn that the house wins the match unless its last round is challenged."""
    if match.points[HOUSE_SEAT] < POINTS_TO_WIN:
        return None
    return "**Challenge**, or lose the match!"


def _prompt(table: Table) -> str:
    """Say what to press next."""
    if table.challengers:
        return "Faked? **Challenge** it!"
    return "Press **Roll** to play on." if table.round > 1 else "Press **Roll** to start."


def _result_line(table: Table, result: MatchResult) -> str:
    dealer = DEALER_NAMES[result.dealer]
    if result.winner is None:
        scored = ", and scores 0" if result.score is not None else ""
        return f"The match against {dealer} was left unfinished{scored}."
    if result.winner == HOUSE_SEAT:
        return f"🎩 **{dealer} wins**, {_final(result)}."
    name = seat_name(table.seat(result.winner))
    if result.broke_the_house:
        return f"🎉 **{name} broke the house**, {_final(result)}!"
    if result.beat_dealer:
        return f"🏅 **{name} beat {dealer}**, {_final(result)}!"
    with_help = ", with loaded dice" if result.helped else ""
    return f"{name} wins the match{with_help}. {dealer} stays."


def _last_match(table: Table, result: MatchResult) -> str:
    """Say how the previous match ended."""
    if result.winner == HOUSE_SEAT:
        return f"{DEALER_NAMES[result.dealer]} won that match {_final(result)}."
    return _result_line(table, result) if table.on_show > 1 else _prompt(table)


def _final(result: MatchResult) -> str:
    """Write a match's final score, such as `7–4`."""
    return f"{POINTS_TO_WIN}–{result.runner_up_points}"


def _stakes(table: Table, match: Match) -> str:
    """Say whether the match is ranked, and what it can score."""
    if why := match.unranked or (Unranked.COMPANY if len(table.present) > 2 else None):
        return _WHY_UNRANKED[why]
    if match.helped:
        return "With loaded dice, a win is unranked."
    return f"Ranked: win +{match.dealer}, lose or leave 0."
