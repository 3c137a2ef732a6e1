"""How a table's seats, dice, rounds and scores are written."""

from string import ascii_uppercase

from bot.charts.dice import Colour
from bot.dice.pair import Pair
from bot.duel.mystery import Call
from bot.duel.rules import MAX_SEATS, judge, ranked, strength
from bot.duel.table import HOUSE_SEAT, Seat, SeatKind, Table
from bot.store.duel import DuelEntry, RoundResult
from bot.text import counted, listed
from bot.wording.duel import WINNING_ROLLS, call_name
from cogs.common.game import history_line
from cogs.common.markdown import dice_faces, lines, small

_GLUE = "\N{NO-BREAK SPACE}"
_UNROLLED = "⬜ ⬜"
_MARKS = {
    RoundResult.WON: " 🏆",
    RoundResult.DRAWN: ", draw",
    RoundResult.LOST: "",
    RoundResult.IN_PLAY: ", in play",
}


def seat_name(seat: Seat) -> str:
    if seat.kind is SeatKind.HOUSE:
        return "**House**"
    if seat.kind is SeatKind.BOT:
        return f"Bot{_GLUE}{ascii_uppercase[seat.number - HOUSE_SEAT - 1]}"
    return f"<@{seat.player}>" if seat.player else "(erased)"


def seat_names(seats: list[Seat]) -> str:
    return listed(map(seat_name, seats))


def colour_of(seat: int) -> Colour:
    return Colour.HOUSE if seat == HOUSE_SEAT else Colour.PLAIN


def seat_dice(seat: int, dice: Pair) -> str:
    return dice_faces(dice, colour_of(seat))


def in_a_row(items: list[str]) -> str:
    """Write items on one line, which a narrow screen breaks between them and not inside them."""
    return f"{_GLUE}· ".join(item.replace(" ", _GLUE) for item in items)


def score(table: Table) -> str:
    """List everyone who has sat at the table. With the draws, it adds up to the rounds."""
    scorers = sorted(table.seats, key=lambda seat: (-seat.wins, not seat.present))
    items = [f"{seat_name(seat)} {seat.wins:,}" for seat in scorers[:MAX_SEATS]]
    if rest := scorers[MAX_SEATS:]:
        items.append(f"everyone else {sum(seat.wins for seat in rest):,}")
    if draws := table.round - 1 - sum(seat.wins for seat in scorers):
        items.append(counted(draws, "draw"))
    if table.match:
        return small(f"Rounds won: {in_a_row(items)}")
    return f"{'Final score' if table.closed else 'Score'}: {in_a_row(items)}"


def mystery_answer(table: Table) -> str:
    """Write the heading that says whether a mystery table's house was cheating."""
    cheated = table.seal.mystery_cheats()
    return "## 😈 The house was cheating!" if cheated else "## 😇 The house was honest!"


def call_result(table: Table, seat: Seat, call: Call) -> str:
    """Say how a member's call at a mystery table turned out, and what it scored."""
    points = call.points(table.seal.mystery_cheats())
    return (
        f"{'✅' if points > 0 else '❌'} {seat_name(seat)} called {call_name(call)} after "
        f"{counted(call.rounds_shown, 'round')}:{_GLUE}**{points:+}**"
    )


def calls_left_out(table: Table) -> str | None:
    """Count the calls past the first `MAX_SEATS`, which are all that a message lists."""
    more = len(table.calls) - MAX_SEATS
    return f"…and {counted(more, 'later call')}." if more > 0 else None


def dice_on_show(table: Table) -> str:
    """Write a line for each seat in the latest round or, after Roll ×10, for each round."""
    last = table.round - 1
    if table.in_play or not last:
        rolls = table.rolls.get(table.round, {})
        rolled = {seat: seat_dice(seat, dice) for seat, dice in rolls.items()}
        order = table.turn_order or table.next_order
        return lines(*(f"{rolled.get(s.number, _UNROLLED)}  {seat_name(s)}" for s in order))
    if table.on_show > 1:
        return _burst(table)
    winner = judge(table.rolls[last]).winner
    return lines(
        *(
            f"{seat_dice(seat, dice)}  {seat_name(table.seat(seat))}"
            + (" 🏆" if seat == winner else "")
            for seat, dice in table.rolls[last].items()
        )
    )


def last_result(table: Table) -> str | None:
    """Say who won the last finished round, and why."""
    last = table.round - 1
    if not last:
        return None
    outcome = judge(table.rolls[last])
    # Between the rounds of a match, the title names the round and this must fit one line.
    is_brief = table.match and not table.in_play and not table.closed and table.on_show == 1
    if outcome.winner is None:
        draw = "A draw" if is_brief else f"Round {last} is a draw"
        return f"{draw}: {outcome.best} was shared."
    winner = seat_name(table.seat(outcome.winner))
    roll = WINNING_ROLLS[outcome.won_by]
    if is_brief:
        return f"{winner} wins: {roll.removeprefix('the ')}."
    return f"{winner} wins round {last} with {roll}."


def last_round_in_brief(table: Table) -> str:
    """Write the round before the one in play, which may have begun before anyone could read it."""
    rolls = table.rolls.get(table.round - 1, {})
    dice = [f"{seat_dice(s, rolls[s])} {seat_name(table.seat(s))}" for s in ranked(rolls)]
    return small(last_result(table), in_a_row(dice))


def _burst(table: Table) -> str:
    """List the rounds that Roll ×10 has just played, each with its dice and winner."""
    last = table.round - 1
    member = next(seat for seat in table.rolls[last] if table.seat(seat).kind is SeatKind.MEMBER)
    rivals = "the house" if len(table.rolls[last]) == 2 else "the best of the rest"
    numbers = range(last - table.on_show + 1, last + 1)
    return lines(
        small(f"{seat_name(table.seat(member))} against {rivals}, and who won"),
        *(_burst_line(table, number, member) for number in numbers),
    )


def _burst_line(table: Table, number: int, member: int) -> str:
    """Write the member's dice beside the best other roll: between them, they decided the round."""
    rolls = table.rolls[number]
    order = ranked(rolls)
    rival = next(seat for seat in order if seat != member)
    best = [seat for seat in order if strength(rolls[seat]) == strength(rolls[order[0]])]
    result = seat_names([table.seat(seat) for seat in best])
    if len(best) > 1:
        result = "draw" if member in best else f"draw: {result}"
    return f"{seat_dice(member, rolls[member])}  v  {seat_dice(rival, rolls[rival])}  {result}"


@history_line.register
def _history_line(entry: DuelEntry) -> str:
    dice = dice_faces(entry.dice, Colour.HOUSE if entry.by_the_house else Colour.PLAIN)
    place = f"{'mystery table' if entry.mystery else 'table'} {entry.table}, round {entry.round}"
    return f"{dice}  {place}{_MARKS[entry.result]}{', auto-rolled' if entry.automatic else ''}"
