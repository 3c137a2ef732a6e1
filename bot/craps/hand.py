"""One shooter's hand: from the first come-out to the seven that loses a point."""

from dataclasses import dataclass, field

from bot.craps.control import Control, DiceSet, Model
from bot.craps.odds import best_play
from bot.craps.rules import COME_OUT, Event, event_of, point_after
from bot.dice.pair import Pair
from bot.dice.seal import Seal

IDLE_SECONDS = 600


@dataclass(frozen=True)
class CrapsSettings:
    model: Model = Model.SMITH_SCOTT
    theta: float | None = None
    """Everyone's control, or None for secret talents."""


@dataclass(frozen=True)
class Throw:
    point: int
    dice_set: DiceSet
    dice: Pair

    @property
    def event(self) -> Event:
        return event_of(self.point, self.dice.total)


@dataclass
class Hand:
    id: int
    shooter: int
    seal: Seal
    control: Control = field(repr=False)
    secret_talent: bool
    deadline: float
    chosen: DiceSet | None = None
    """None plays the best set for each phase."""
    closed: bool = False
    version: int = 0
    throws: list[Throw] = field(default_factory=list)
    timed_out: int | None = None
    """How many throws had been made when the shooter ran out of time."""

    @property
    def point(self) -> int:
        """The point that the shooter must make, or `COME_OUT`."""
        if not self.throws:
            return COME_OUT
        return point_after(self.throws[-1].point, self.throws[-1].dice.total)

    @property
    def next_set(self) -> DiceSet:
        return self.chosen or best_play(self.control.model).set_for(self.point)

    def throw(self) -> None:
        """Throw the dice once, with the set in use, and end the hand on a seven-out."""
        dice = self.control.throw(self.next_set, self.seal.craps_luck(len(self.throws) + 1))
        self.throws.append(Throw(self.point, self.next_set, dice))
        self.closed = self.throws[-1].event is Event.SEVEN_OUT

    def finish(self) -> None:
        """Throw until the seven-out."""
        while not self.closed:
            self.throw()

    def abandon(self) -> None:
        """Close the hand. A begun one is thrown to its end, or quitters would look lucky."""
        self.timed_out = len(self.throws)
        if self.throws:
            self.finish()
        self.closed = True
