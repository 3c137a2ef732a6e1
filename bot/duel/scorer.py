"""The rules of matches: points, challenges, changes of dealer, and what the leaderboard gets."""

from bot.duel.house import Dealer
from bot.duel.match import POINTS_TO_WIN, Challenge, Match, MatchResult, Unranked
from bot.duel.rounds import Settled
from bot.duel.table import HOUSE_SEAT, Seat, SeatKind, Table
from bot.errors import Refusal

_NOTHING_LOST = "You lose nothing."


class Scorer:
    """Keeps a table's match in step with what the umpire tells it.

    It moves match points and nothing else. `challenges` lists those that were made. At a
    table with no match, every method but `challenge` does nothing.
    """

    def __init__(self, table: Table) -> None:
        self.challenges: list[Challenge] = []
        self._table = table

    def follow_settings(self, allowance: int) -> None:
        """Before a round begins, start or drop the match if the server's setting has changed."""
        table = self._table
        if table.mystery or not allowance:
            table.match = None
        else:
            table.match = table.match or Match(Dealer.FIRST, allowance)
            table.match.allowance = allowance

    def welcome(self, seat: Seat) -> None:
        """Take in a member who sits down. A match that has begun is then no longer one alone."""
        if (match := self._table.match) and match.rounds:
            self._take_part(match, [seat])

    def count(self, settled: Settled) -> None:
        """Give a finished round's point. If the house won it, open it to a challenge."""
        if (match := self._table.match) is None:
            return
        match.rounds += 1
        match.helped |= bool(settled.helped)
        self._take_part(match, settled.seats)
        if settled.winner:
            match.points[settled.winner.number] += 1
        if settled.winner and settled.winner.kind is SeatKind.HOUSE:
            members = (seat.number for seat in settled.seats if seat in self._table.members)
            match.challengers = set(filter(match.challenges_left, members))
        self._finish_if_won(match)

    def withdraw(self, seat: Seat) -> None:
        """End a member's chance to challenge, because they have rolled again or gone."""
        if (match := self._table.match) and seat.number in match.challengers:
            match.challengers.remove(seat.number)
            self._finish_if_won(match)

    def challenge(self, seat: Seat | None, round_number: int) -> None:
        """Check the house's roll against the seal. A member's second press does nothing.

        Raises:
            Refusal: This seat may not challenge that round. It costs them no challenge.
        """
        table = self._table
        if (match := table.match) is None:
            raise Refusal("There are no challenges at this table now.")
        if (made := match.last_challenge) and made.round == round_number:
            if seat and seat.number == made.seat:
                return
            raise Refusal(f"Someone else challenged round {round_number} first. {_NOTHING_LOST}")
        if not seat or seat.number not in match.challengers or round_number != table.round - 1:
            raise Refusal(self._why_not(match, seat, round_number))
        fair = table.seal.duel_dice(round_number, HOUSE_SEAT)
        made = Challenge(round_number, seat.number, fair, table.rolls[round_number][HOUSE_SEAT])
        if made.caught:
            match.points[HOUSE_SEAT] -= 1
            match.points[seat.number] += 1
        else:
            match.wrong_challenges[seat.number] += 1
        match.challengers, match.last_challenge = set(), made
        self.challenges.append(made)
        self._finish_if_won(match)

    def unrank(self, why: Unranked) -> None:
        """Keep the match off the leaderboard, however it ends."""
        if match := self._table.match:
            match.unranked = match.unranked or why

    def close(self) -> None:
        """End the match with its table. Walking away from a ranked one scores as a loss."""
        if (match := self._table.match) and match.rounds:
            match.challengers.clear()
            self._finish(match, self._leader_with_enough(match))

    def _why_not(self, match: Match, seat: Seat | None, round_number: int) -> str:
        """Say why this seat may not challenge this round."""
        table = self._table
        if round_number != table.round - 1:
            return f"It is too late to challenge round {round_number}. {_NOTHING_LOST}"
        if seat is None or seat.number not in table.rolls.get(round_number, {}):
            return f"Only members who rolled in round {round_number} can challenge it."
        if not match.challenges_left(seat.number):
            return "You have no challenges left in this match. The next match brings new ones."
        return (
            f"You gave up challenging round {round_number} when you rolled again or left. "
            f"{_NOTHING_LOST}"
        )

    def _take_part(self, match: Match, seats: list[Seat]) -> None:
        """Give these seats a score in the match, which is unranked once it has company."""
        for seat in seats:
            match.points.setdefault(seat.number, 0)
        if len(match.points) > 2:
            self.unrank(Unranked.COMPANY)

    def _leader_with_enough(self, match: Match) -> int | None:
        return next(
            (seat for seat, points in match.points.items() if points >= POINTS_TO_WIN), None
        )

    def _finish_if_won(self, match: Match) -> None:
        """End the match if a seat has 7 points. The house's 7th waits for any challenge."""
        winner = self._leader_with_enough(match)
        if winner and not match.challengers:
            self._finish(match, winner)

    def _finish(self, match: Match, winner: int | None) -> None:
        """Note the result, and set up the next match."""
        table = self._table
        member_won = winner is not None and table.seat(winner).kind is SeatKind.MEMBER
        ranked = not match.unranked and not (member_won and match.helped)
        score = int(match.dealer) if member_won else 0
        result = MatchResult(
            dealer=match.dealer,
            last_round=table.round - 1,
            winner=winner,
            runner_up_points=sorted(match.points.values())[-2],
            beat_dealer=member_won and not match.helped,
            helped=match.helped,
            score=score if ranked else None,
            scored_seat=next(iter(match.points.keys() - {HOUSE_SEAT})) if ranked else None,
        )
        table.just_finished.append(result)
        dealer = match.dealer.next if result.beat_dealer else match.dealer
        table.match = Match(
            dealer, match.allowance, last_challenge=match.last_challenge, last_result=result
        )
