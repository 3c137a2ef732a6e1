"""The dealer runs a table: it seats members, rolls the dice and settles rounds."""

from dataclasses import dataclass

from bot.dice.pair import Pair
from bot.duel import mystery
from bot.duel.house import ALPHADICE, Ledger, plan_for
from bot.duel.rules import MAX_SEATS, judge
from bot.duel.table import (
    HOUSE_SEAT,
    IDLE_SECONDS,
    OPENER_SEAT,
    TURN_SECONDS,
    Kind,
    Seat,
    Table,
    Terms,
)
from bot.errors import Refusal

BURST = 10

Ledgers = dict[tuple[int | None, int], Ledger]
"""By player and table size."""


class TableClosed(Refusal):
    pass


@dataclass(frozen=True)
class Rolled:
    round: int
    seat: Seat
    turn: int
    seats: int
    epoch: int
    fair: Pair
    shown: Pair


@dataclass(frozen=True)
class Settled:
    round: int
    seats: list[Seat]
    epoch: int
    winner: Seat | None
    helped: list[Seat]


class Dealer:
    """Applies one action to a table and its ledgers, and notes what happened for the log."""

    def __init__(self, table: Table, terms: Terms, ledgers: Ledgers, now: float) -> None:
        if table.closed:
            raise TableClosed("That table has closed. Open a new one with /play.")
        self.table = table
        self.ledgers = ledgers
        self.rolled: list[Rolled] = []
        self.settled: list[Settled] = []
        self._current = terms
        self._now = now

    def roll(self, member: int, *, alphadice: bool, round_number: int | None = None) -> None:
        """A press of Roll. One for another round, or a second one, rolls nothing."""
        table = self.table
        if round_number not in (None, table.round):
            # A quick player can outrun a newcomer's every press, so even a late one seats them.
            if table.seat_of(member) is None:
                self._sit(member).alphadice = alphadice
            return
        seat = self._sit(member)
        # Help changes how the house rolls too, so it cannot start or stop once either has rolled.
        if seat.turn is None or (seat in table.awaited and table.seat(HOUSE_SEAT) in table.awaited):
            seat.alphadice = alphadice
        if not table.in_play:
            self._begin()
        if seat in table.awaited:
            self._roll_computers()
            self._roll_for(seat)
            self._carry_on()

    def roll_burst(self, member: int, *, alphadice: bool, round_number: int) -> None:
        table = self.table
        if [seat.player for seat in table.members] != [member]:
            raise Refusal(f"Roll ×{BURST} is for a member who is alone at the table. Press Roll.")
        if round_number != table.round:
            return
        while len(self.settled) < BURST and not table.closed:
            self.roll(member, alphadice=alphadice)
        table.on_show = len(self.settled)

    def leave(self, member: int) -> None:
        seat = self._seated(member, "You are not at this table.")
        if seat.turn is not None:
            self._roll_for_the_missing()
        seat.present = False
        self._close_if_empty()

    def end(self, member: int, *, moderator: bool) -> None:
        if not moderator and member != self.table.seat(OPENER_SEAT).player:
            raise Refusal("Only whoever opened the table, or a moderator, can end it.")
        self._roll_for_the_missing()
        self.table.closed = True

    def time_out(self) -> None:
        """The timer's turn. It does nothing if play has moved the deadline since it was set."""
        table = self.table
        if self._now < table.deadline:
            return
        if not table.in_play:
            table.closed = True
            return
        absent = [seat for seat in table.awaited if seat.kind is Kind.MEMBER]
        self._roll_for_the_missing()
        for seat in absent:
            seat.present = False
        self._close_if_empty()

    def call(self, member: int, *, cheating: bool) -> mystery.Call:
        if not self.table.mystery:
            raise Refusal("Calls are for mystery tables.")
        seat = self._seated(member, "Only members at the table can call. Press Roll to join.")
        if seat.call:
            raise Refusal("You have made your call, and a call is final.")
        seat.call = mystery.Call(cheating, self.table.rounds_shown)
        return seat.call

    def _seated(self, member: int, otherwise: str) -> Seat:
        seat = self.table.seat_of(member)
        if seat is None or not seat.present:
            raise Refusal(otherwise)
        return seat

    def _sit(self, member: int) -> Seat:
        table = self.table
        seat = table.seat_of(member)
        if not (seat and seat.present) and len(table.present) >= MAX_SEATS:
            raise Refusal(f"This table is full: all {MAX_SEATS} seats are taken.")
        if seat is None:
            seat = Seat(len(table.seats) + 1, Kind.MEMBER, member)
            table.seats.append(seat)
        seat.present = True
        return seat

    def _begin(self) -> None:
        table = self.table
        order = table.next_order
        for turn, seat in enumerate(order):
            seat.turn = turn
        table.starter = order[0].number
        table.terms = self._current
        table.rolls[table.round] = {}
        table.on_show = 1
        table.deadline = self._now + TURN_SECONDS

    def _roll_computers(self) -> None:
        for seat in self.table.awaited:
            if seat.kind is Kind.MEMBER:
                break
            self._roll_for(seat)

    def _carry_on(self) -> None:
        self._roll_computers()
        if not self.table.awaited:
            self._settle()

    def _roll_for_the_missing(self) -> None:
        if self.table.in_play:
            for seat in self.table.awaited:
                self._roll_for(seat)
            self._settle()

    @property
    def _terms(self) -> Terms:
        assert self.table.terms, "no round is in play"
        return self.table.terms

    @property
    def _helped(self) -> list[Seat]:
        if self.table.mystery or not self._terms.settings.helps_alphadice:
            return []
        return [seat for seat in self.table.seats if seat.alphadice and seat.turn is not None]

    def _roll_for(self, seat: Seat) -> None:
        table = self.table
        seats = sum(each.turn is not None for each in table.seats)
        shown = fair = table.seal.duel_dice(table.round, seat.number)
        if seat.kind is Kind.HOUSE:
            shown = self._house_shows(seat, fair, seats)
        elif seat in self._helped:
            plan = plan_for(ALPHADICE, seats)
            if plan.tries(table.round, 0, self._ledger(seat, seats)):
                shown = plan.cheat.apply(fair, table.seal.cheat_luck(table.round, seat.number))
        table.rolls[table.round][seat.number] = shown
        self.rolled.append(
            Rolled(table.round, seat, seat.turn or 0, seats, self._terms.epoch, fair, shown)
        )

    def _house_shows(self, seat: Seat, fair: Pair, seats: int) -> Pair:
        table = self.table
        luck = table.seal.cheat_luck(table.round, seat.number)
        if table.mystery:
            # Worked out either way, so that an honest house answers no faster.
            cheated = mystery.mystery_cheat(seats).apply(fair, luck)
            return cheated if table.seal.mystery_cheats() else fair
        plan = plan_for(self._terms.settings, seats)
        tries = not self._helped and plan.tries(
            table.round, table.streak, self._ledger(seat, seats)
        )
        table.streak = table.streak + 1 if tries else 0
        return plan.cheat.apply(fair, luck) if tries else fair

    def _ledger(self, seat: Seat, seats: int) -> Ledger:
        return self.ledgers.get((seat.player, seats), Ledger())

    def _settle(self) -> None:
        table, terms, helped, order = self.table, self._terms, self._helped, self.table.turn_order
        rolled = table.rolls[table.round]
        table.rolls[table.round] = {seat.number: rolled[seat.number] for seat in order}
        number = judge(rolled).winner
        winner = table.seat(number) if number else None
        if winner:
            winner.wins += 1
        # A round begun under older settings belongs to ledgers that have since been restarted.
        if not table.mystery and terms.epoch == self._current.epoch:
            for seat in helped or [seat for seat in order if seat.kind is Kind.HOUSE]:
                ledger = self._ledger(seat, len(order))
                self.ledgers[seat.player, len(order)] = ledger.after(1, seat is winner)
        self.settled.append(Settled(table.round, order, terms.epoch, winner, helped))
        for seat in order:
            seat.turn = None
        table.terms = None
        table.closed = table.mystery and table.round == mystery.MAX_ROUNDS
        table.round += 1
        table.deadline = self._now + IDLE_SECONDS

    def _close_if_empty(self) -> None:
        if not self.table.members:
            self.table.closed = True
