"""Playing a table's rounds: drawing each seat's dice, cheating, and finding the winner."""

from dataclasses import dataclass, replace

from bot.dice.pair import Pair
from bot.duel import mystery
from bot.duel.house import ALPHADICE, Dealer, Ledger, LedgerKey, Ledgers, Plan, Style, plan_for
from bot.duel.rules import judge
from bot.duel.table import Seat, SeatKind, Table, Terms


@dataclass(frozen=True)
class RolledPair:
    round: int
    seat: Seat
    turn: int
    seats: int
    terms: Terms
    fair: Pair
    shown: Pair
    automatic: bool
    """Rolled for a member who left or ran out of time."""


@dataclass(frozen=True)
class Settled:
    round: int
    seats: list[Seat]
    epoch: int
    winner: Seat | None
    helped: list[Seat]


class Rounds:
    """Changes a table's rounds and ledgers, and notes what happened for the log.

    It rolls for whichever member it is told to. The umpire decides whose turn may be played.
    """

    def __init__(self, table: Table, terms: Terms, ledgers: Ledgers) -> None:
        self.rolled: list[RolledPair] = []
        self.settled: list[Settled] = []
        self._table = table
        self._current = terms
        self._ledgers = ledgers

    def begin(self) -> None:
        """Start a round for everyone present, under the server's current settings."""
        table = self._table
        order = table.next_order
        for turn, seat in enumerate(order):
            seat.turn = turn
        table.starter = order[0].number
        table.terms = replace(self._current, dealer=table.match.dealer if table.match else None)
        table.rolls[table.round] = {}
        table.on_show = 1

    def roll(self, seat: Seat, *, automatic: bool = False) -> Settled | None:
        """Roll for one member, and for each computer whose turn has come.

        If those were the round's last rolls, settle it and return how it ended.
        """
        self._roll_computers()
        self._roll_for(seat, automatic=automatic)
        self._roll_computers()
        return None if self._table.awaited else self._settle()

    def _roll_computers(self) -> None:
        for seat in self._table.awaited:
            if seat.kind is SeatKind.MEMBER:
                break
            self._roll_for(seat, automatic=False)

    @property
    def _terms(self) -> Terms:
        assert self._table.terms, "no round is in play"
        return self._table.terms

    @property
    def _helped(self) -> list[Seat]:
        """The seats that get AlphaDice's loaded dice in the round in play."""
        if self._table.mystery or not self._terms.settings.helps_alphadice:
            return []
        return [seat for seat in self._table.seats if seat.alphadice and seat.turn is not None]

    def _roll_for(self, seat: Seat, *, automatic: bool) -> None:
        """Roll one seat's dice, which the house may alter if they are its own or it helps them."""
        table = self._table
        seats = sum(each.turn is not None for each in table.seats)
        shown = fair = table.seal.duel_dice(table.round, seat.number)
        if seat.kind is SeatKind.HOUSE:
            shown = self._house_shows(seat, fair, seats)
        elif seat in self._helped:
            plan = self._plan(seat, seats)
            if plan.tries(table.round, 0, self._ledger(seat, plan)):
                shown = plan.cheat.apply(fair, table.seal.cheat_luck(table.round, seat.number))
        table.rolls[table.round][seat.number] = shown
        turn = seat.turn or 0
        self.rolled.append(
            RolledPair(table.round, seat, turn, seats, self._terms, fair, shown, automatic)
        )

    def _house_shows(self, seat: Seat, fair: Pair, seats: int) -> Pair:
        """Give the dice that the house shows for a fair roll, cheating if its plan says so."""
        table = self._table
        luck = table.seal.cheat_luck(table.round, seat.number)
        if table.mystery:
            # Worked out either way, so that an honest house answers no faster.
            cheated = mystery.mystery_cheat(seats).apply(fair, luck)
            return cheated if table.seal.mystery_cheats() else fair
        plan = self._plan(seat, seats)
        tries = not self._helped and plan.tries(table.round, table.streak, self._ledger(seat, plan))
        table.streak = table.streak + 1 if tries else 0
        return plan.cheat.apply(fair, luck) if tries else fair

    def _plan(self, cheat: Seat, seats: int) -> Plan:
        """How the house, or a member named AlphaDice, cheats in the round in play."""
        if cheat.kind is SeatKind.HOUSE:
            return plan_for(self._terms.settings, seats, self._terms.dealer or Dealer.FIRST)
        return plan_for(ALPHADICE, seats)

    def _ledger(self, cheat: Seat, plan: Plan) -> Ledger:
        """Give the ledger that this cheating seat plays by."""
        return self._ledgers.get(_ledger_key(cheat, plan), Ledger())

    def _settle(self) -> Settled:
        """End the round in play: find its winner, and update the scores and ledgers."""
        table = self._table
        terms = self._terms
        helped = self._helped
        order, rolled = table.turn_order, table.rolls[table.round]
        table.rolls[table.round] = {seat.number: rolled[seat.number] for seat in order}
        number = judge(rolled).winner
        winner = table.seat(number) if number else None
        if winner:
            winner.wins += 1
        # A round begun under older settings belongs to ledgers that have since been restarted.
        if not table.mystery and terms.epoch == self._current.epoch:
            for seat in helped or [seat for seat in order if seat.kind is SeatKind.HOUSE]:
                if seat.player is not None:  # they may have been erased during the round
                    plan = self._plan(seat, len(order))
                    ledger = self._ledger(seat, plan).after(1, seat is winner)
                    self._ledgers[_ledger_key(seat, plan)] = ledger
        self.settled.append(Settled(table.round, order, terms.epoch, winner, helped))
        for seat in order:
            seat.turn = None
        table.terms = None
        table.round += 1
        return self.settled[-1]


def _ledger_key(cheat: Seat, plan: Plan) -> LedgerKey:
    return LedgerKey(cheat.player, plan.seats, plan.style is Style.CLASSIC)
