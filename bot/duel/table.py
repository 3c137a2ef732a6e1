"""A table's state: its seats, the round in play and the dice on show."""

from dataclasses import dataclass, field
from enum import StrEnum

from bot.dice.pair import Pair
from bot.dice.sample import why_unaudited
from bot.dice.seal import Seal
from bot.duel.house import Dealer, HouseSettings
from bot.duel.match import Match, MatchResult
from bot.duel.mystery import MAX_ROUNDS, Call

HOUSE = 0
"""The house's id among players, whose other ids are Discord's."""
OPENER_SEAT = 1
HOUSE_SEAT = 2
TURN_SECONDS = 45
SHORT_TURN_SECONDS = 20
CHALLENGE_SECONDS = 20
"""How long a closing table waits for members who may challenge its last round."""
IDLE_SECONDS = 600
ROUND_LIMIT = 5_000
"""A table closes after this many rounds, so that its proof fits in one file even at 12 seats."""


class SeatKind(StrEnum):
    MEMBER = "member"
    HOUSE = "house"
    BOT = "bot"


@dataclass(eq=False)
class Seat:
    """A seat keeps its number and score for the table's life, also while its member is away."""

    number: int
    kind: SeatKind
    player: int | None
    """None for a bot, or once the member has been erased."""
    present: bool = True
    alphadice: bool = False
    wins: int = 0
    turn: int | None = None
    """Its place in the round in play, if it has one."""
    call: Call | None = None
    arrival: int = 0
    """Higher for whoever sat down later."""
    timed_out: int | None = None
    """The round in which its member ran out of time, until they sit down again."""


@dataclass(frozen=True)
class Terms:
    """What a round is played under: the house's settings, their epoch, and the dealer."""

    settings: HouseSettings
    epoch: int
    """How many times the way that the house cheats has changed."""
    dealer: Dealer | None = None
    """None at a table with no matches, where the house plays as the first dealer does."""


@dataclass
class Table:
    id: int
    seal: Seal
    mystery: bool
    seats: list[Seat]
    deadline: float
    """When the round in play times out or, between rounds, when the table closes."""
    round: int = 1
    """The round in play, or else the next one."""
    terms: Terms | None = None
    """Fixed while a round is in play, and None between rounds."""
    starter: int = 0
    """The seat that started the latest round."""
    streak: int = 0
    """How many rounds in a row the house has tried to cheat."""
    closed: bool = False
    version: int = 0
    on_show: int = 1
    """How many finished rounds the board shows."""
    closing: bool = False
    """End has been pressed, and the others are finishing the round, calling or challenging."""
    previous: int | None = None
    """The table whose board this one took over with Play again."""
    round_limit: int | None = None
    """None for a table that needs no proof, and so may go on for ever."""
    match: Match | None = None
    """None at a mystery table, and where the server allows no challenges."""
    just_finished: list[MatchResult] = field(default_factory=list)
    """The matches that have ended since the table was loaded. This is not stored."""
    rolls: dict[int, dict[int, Pair]] = field(default_factory=dict)
    """The shown dice by round and then by seat. Finished rounds are in turn order."""

    @property
    def in_play(self) -> bool:
        return self.terms is not None

    @property
    def last_round(self) -> int | None:
        return MAX_ROUNDS if self.mystery else self.round_limit

    @property
    def at_last_round(self) -> bool:
        """Whether the round in play, or else the next, closes the table."""
        return self.last_round is not None and self.round >= self.last_round

    @property
    def present(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.present]

    @property
    def members(self) -> list[Seat]:
        return [seat for seat in self.present if seat.kind is SeatKind.MEMBER]

    @property
    def longest_seated(self) -> Seat:
        """The member who may end an open table: its opener, for as long as they stay."""
        return min(self.members, key=lambda seat: seat.arrival)

    @property
    def turn_order(self) -> list[Seat]:
        playing = (seat for seat in self.seats if seat.turn is not None)
        return sorted(playing, key=lambda seat: seat.turn or 0)

    @property
    def next_order(self) -> list[Seat]:
        """The next round's order: the start moves on by one seat."""
        return sorted(self.present, key=lambda seat: (seat.number <= self.starter, seat.number))

    @property
    def awaited(self) -> list[Seat]:
        """The seats yet to roll in the round in play, in turn order."""
        rolled = self.rolls.get(self.round, {})
        return [seat for seat in self.turn_order if seat.number not in rolled]

    @property
    def awaited_members(self) -> list[Seat]:
        return [seat for seat in self.awaited if seat.kind is SeatKind.MEMBER]

    @property
    def waiting(self) -> list[Seat]:
        """The members who have pressed Roll, and are waiting for the round in play to end."""
        awaited = self.awaited
        return [seat for seat in self.members if seat not in awaited] if self.in_play else []

    @property
    def joining(self) -> list[Seat]:
        """The members who sat down during the round in play. The next begins with their rolls."""
        return [seat for seat in self.members if seat.turn is None] if self.in_play else []

    @property
    def challengers(self) -> list[Seat]:
        """The members who may still challenge the last finished round."""
        return (
            [self.seat(number) for number in sorted(self.match.challengers)] if self.match else []
        )

    @property
    def yet_to_call(self) -> list[Seat]:
        return [seat for seat in self.members if not seat.call] if self.mystery else []

    @property
    def calls(self) -> list[tuple[Seat, Call]]:
        """The calls made at a mystery table, earliest first."""
        made = ((seat, seat.call) for seat in self.seats if seat.call)
        return sorted(made, key=lambda each: each[1].rounds_shown)

    @property
    def rounds_shown(self) -> int:
        """The rounds in which the house's dice have been seen."""
        return self.round - 1 + (HOUSE_SEAT in self.rolls.get(self.round, {}))

    def audits(self, seat: Seat) -> bool:
        """Whether a seat's rolls count towards its player's audits across the server."""
        game = "mystery" if self.mystery else "duel"
        by_house = seat.kind is SeatKind.HOUSE
        return seat.player is not None and not why_unaudited(game, 6, by_house=by_house)

    def seat(self, number: int) -> Seat:
        return self.seats[number - 1]

    def seat_of(self, member: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.player == member), None)


def first_seats(opener: int, bots: int) -> list[Seat]:
    """Seat the opener, the house and any bots at a new table."""
    return [
        Seat(OPENER_SEAT, SeatKind.MEMBER, opener),
        Seat(HOUSE_SEAT, SeatKind.HOUSE, HOUSE),
        *(Seat(HOUSE_SEAT + number, SeatKind.BOT, None) for number in range(1, bots + 1)),
    ]
