"""The umpire runs a table: it seats members, keeps the clock and closes the table.

A member's dice are rolled by their own press, or by the clock. Nobody else's press rolls them.
"""

from bot.duel import mystery
from bot.duel.house import Ledgers
from bot.duel.match import Unranked
from bot.duel.rounds import Rounds
from bot.duel.rules import MAX_SEATS
from bot.duel.scorer import Scorer
from bot.duel.table import (
    CHALLENGE_SECONDS,
    HOUSE_SEAT,
    IDLE_SECONDS,
    SHORT_TURN_SECONDS,
    TURN_SECONDS,
    Seat,
    SeatKind,
    Table,
    Terms,
)
from bot.errors import Refusal

BURST = 10


class TableClosed(Refusal):
    pass


class Umpire:
    """Applies one action to a table and its ledgers.

    Afterwards, `rolled`, `settled` and `challenges` list the dice, rounds and challenges of it.
    """

    def __init__(self, table: Table, terms: Terms, ledgers: Ledgers, now: float) -> None:
        if table.closed:
            raise TableClosed("That table has closed. Open a new one with /play.")
        self.table = table
        self.ledgers = ledgers
        self._now = now
        self._allowance = terms.settings.challenges
        self._rounds = Rounds(table, terms, ledgers)
        self._scorer = Scorer(table)
        self.challenges = self._scorer.challenges
        self.rolled = self._rounds.rolled
        self.settled = self._rounds.settled

    def roll(self, member: int, *, alphadice: bool, round_number: int | None = None) -> None:
        """Seat the member and roll their dice: at once, or as soon as the next round begins.

        `round_number` is the round that their board showed. A press for a round that is over
        rolls nothing, unless it is a newcomer's, whose every press a quick player could outrun.
        """
        table, known = self.table, self.table.seat_of(member)
        late = known is not None and round_number not in (None, table.round)
        if late and known in table.members:
            return
        self._check_there_is_a_round_for(known)
        seat = self._sit(member)
        # Help changes how the house rolls too, so it cannot start or stop once either has rolled.
        if seat.turn is None or (seat in table.awaited and table.seat(HOUSE_SEAT) in table.awaited):
            seat.alphadice = alphadice
        if table.in_play and seat in table.awaited:
            self._play([seat])
        elif table.in_play:
            self._shorten_the_wait()
        elif late:
            table.deadline = self._now + IDLE_SECONDS
        else:
            last_played = table.deadline - IDLE_SECONDS
            self._begin([seat], after_a_lull=self._now - last_played > TURN_SECONDS)

    def roll_burst(self, member: int, *, alphadice: bool, round_number: int) -> None:
        """Play `BURST` rounds for a lone member, stopping short of losing them their call.

        It plays on across matches, and only its last round can be challenged.
        """
        table = self.table
        if [seat.player for seat in table.members] != [member]:
            raise Refusal(f"Roll ×{BURST} is for a member who is alone at the table. Press Roll.")
        if round_number != table.round:
            return
        if table.at_last_round and table.yet_to_call:
            raise Refusal("One round is left. Make your call, or press Roll to play it without.")
        while len(self.settled) < BURST and not table.closed:
            self.roll(member, alphadice=alphadice)
            if table.match and table.match.rounds == 1:
                self._scorer.unrank(Unranked.BURST)
            if table.closing or (table.at_last_round and table.yet_to_call):
                break
        table.on_show = len(self.settled)

    def challenge(self, member: int, *, round_number: int) -> None:
        """Claim that the house's winning roll in this round was altered."""
        table = self.table
        self._scorer.challenge(table.seat_of(member), round_number)
        if self.challenges and not table.in_play:
            table.deadline = self._now + IDLE_SECONDS
        self._close_if_done()

    def leave(self, member: int) -> None:
        """Free the member's seat, and roll their dice if the round still needs them."""
        table, seat = self.table, self.table.seat_of(member)
        if seat is None or not seat.present:
            raise Refusal("You are not at this table.")
        seat.present = False
        self._scorer.withdraw(seat)
        if seat in table.awaited:
            self._play([seat], automatic=True)
        if table.in_play and not table.waiting and not table.closing:
            table.deadline = self._now + IDLE_SECONDS  # those left are holding nobody up
        self._close_if_done()

    def end(self, member: int, *, moderator: bool) -> None:
        """Close the table, once the others have had time to roll, call and challenge."""
        table, seat = self.table, self.table.seat_of(member)
        all_have_called = seat is not None and seat.call and not table.yet_to_call
        if not (moderator or seat is table.longest_seated or all_have_called):
            raise Refusal(
                "Only the member who has been at the table longest, or a moderator, can end it."
            )
        if seat not in table.members:
            self._scorer.unrank(Unranked.CUT_SHORT)
        others_may_call = any(each is not seat for each in table.yet_to_call)
        if not table.closing:
            table.closing = True
            if others_may_call:
                table.deadline = self._now + TURN_SECONDS
            elif table.in_play:
                table.deadline = min(table.deadline, self._now + TURN_SECONDS)
            else:
                table.deadline = self._now + CHALLENGE_SECONDS
        if seat and seat in table.awaited:
            self._play([seat], automatic=True)
        if seat:
            self._scorer.withdraw(seat)
        if not (table.in_play or others_may_call or table.challengers):
            self._close()

    def time_out(self) -> None:
        """Roll for whoever is missing and free their seats or, between rounds, close the table.

        It does nothing if play has moved the deadline since the timer was set.
        """
        table = self.table
        if self._now < table.deadline:
            return
        missing = table.awaited_members
        for seat in missing:
            seat.present, seat.timed_out = False, table.round
        if missing:
            self._play(missing, automatic=True)
        if not missing or not table.members or (table.closing and not table.challengers):
            self._close()

    def close(self) -> None:
        """Close the table at once, rolling for whoever the round in play still needs."""
        self.table.closing = True
        self._scorer.unrank(Unranked.CUT_SHORT)
        self._play(self.table.awaited_members, automatic=True)
        self._close()

    def call(self, member: int, *, cheating: bool) -> None:
        """Note a member's call. Having left or run out of time does not cost them it."""
        if not self.table.mystery:
            raise Refusal("Calls are for mystery tables.")
        if (seat := self.table.seat_of(member)) is None:
            raise Refusal("Only members at the table can call. Press Roll to join.")
        if seat.call:
            raise Refusal("You have made your call, and a call is final.")
        seat.call = mystery.Call(cheating, self.table.rounds_shown)
        self._close_if_done()

    def _check_there_is_a_round_for(self, seat: Seat | None) -> None:
        table = self.table
        no_more_rounds = table.closing or (table.in_play and table.at_last_round)
        if no_more_rounds and (seat is None or seat.turn is None):
            raise Refusal("This table is about to close. Press Play again once it has.")

    def _sit(self, member: int) -> Seat:
        """Give a member's seat, seating them first if they are new or have left."""
        table = self.table
        seat = table.seat_of(member)
        if seat and seat.present:
            return seat
        if len(table.present) >= MAX_SEATS:
            raise Refusal(f"This table is full: all {MAX_SEATS} seats are taken.")
        if seat is None:
            seat = Seat(len(table.seats) + 1, SeatKind.MEMBER, member)
            table.seats.append(seat)
        seat.present, seat.timed_out = True, None
        seat.arrival = 1 + max(each.arrival for each in table.seats)
        self._scorer.welcome(seat)
        return seat

    def _begin(self, ready: list[Seat], *, after_a_lull: bool = False) -> None:
        """Begin a round, and roll for the members who are `ready`."""
        self._scorer.follow_settings(self._allowance)
        self._rounds.begin()
        self.table.deadline = self._now + TURN_SECONDS
        self._play(ready, after_a_lull=after_a_lull)

    def _play(
        self, seats: list[Seat], *, automatic: bool = False, after_a_lull: bool = False
    ) -> None:
        """Roll for these members. If that ends the round, roll in those who came during it."""
        table = self.table
        joining = self.table.joining
        is_last_round = self.table.at_last_round
        settled = None
        for seat in seats:
            self._scorer.withdraw(seat)
            settled = self._rounds.roll(seat, automatic=automatic)
        if settled:
            self._scorer.count(settled)
        if settled and is_last_round:
            self._scorer.unrank(Unranked.CUT_SHORT)
            self._close()
        elif table.closing:
            if settled and table.challengers:
                table.deadline = self._now + CHALLENGE_SECONDS
            self._close_if_done()
        elif table.in_play:
            self._shorten_the_wait(after_a_lull=after_a_lull)
        elif joining:
            self._begin(joining)
        else:
            table.deadline = self._now + IDLE_SECONDS

    def _shorten_the_wait(self, *, after_a_lull: bool = False) -> None:
        """Give the missing a turn's time from now at most, if anyone is waiting for them.

        The turn is short if they have probably wandered off: the table had gone quiet, or most
        of it is waiting. Whoever still has a call to make is never hurried.
        """
        table = self.table
        waiting, missing = table.waiting, table.awaited_members
        if waiting:
            deciding = any(seat in table.yet_to_call for seat in missing)
            short = (after_a_lull or len(waiting) > len(missing)) and not deciding
            turn = SHORT_TURN_SECONDS if short and not table.closing else TURN_SECONDS
            table.deadline = min(table.deadline, self._now + turn)

    def _close_if_done(self) -> None:
        table = self.table
        is_awaiting = table.in_play or table.yet_to_call or table.challengers
        if not table.members or (table.closing and not is_awaiting):
            self._close()

    def _close(self) -> None:
        self.table.closed = True
        self._scorer.close()
