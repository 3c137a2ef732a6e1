"""What can be done to a handful of dice once it is rolled: keep, reroll, explode, limit, count.

Each modifier has `apply`, which changes the dice in place, and `reach`, which says before any die
is drawn what the dice could be afterwards.
"""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache
from typing import Any

from bot.tabletop.results import Die

MAX_EXPLOSIONS = 100
COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
    "remainder": lambda value, remainder: value % 2 == remainder,
}

Another = Callable[[], Die]
"""Rolls one more die of the same kind."""


@dataclass(frozen=True)
class Reach:
    """What some dice could be before any is drawn: how many count, and one's least and most."""

    fewest: int
    most: int
    low: int
    high: int


@dataclass(frozen=True)
class Condition:
    comparison: str
    value: int

    def holds(self, value: int) -> bool:
        return bool(COMPARISONS[self.comparison](value, self.value))

    def met_by(self, faces: range) -> range:
        """Give the faces that meet it, without trying each of a d1000's in turn."""
        if self.comparison == "remainder":
            return faces[(faces.start + self.value) % 2 :: 2]
        start = {">": self.value + 1, ">=": self.value, "=": self.value}.get(self.comparison)
        stop = {"<": self.value, "<=": self.value + 1, "=": self.value + 1}.get(self.comparison)
        return range(
            faces.start if start is None else max(start, faces.start),
            faces.stop if stop is None else min(stop, faces.stop),
        )

    def can_hold(self, reach: Reach) -> bool:
        nearest = min(max(self.value, reach.low), reach.high)
        return any(map(self.holds, (reach.low, nearest, min(nearest + 1, reach.high), reach.high)))

    def must_hold(self, reach: Reach) -> bool:
        """Say whether every value that the dice can show meets this condition."""
        return self.holds(reach.low) and self.holds(reach.high)


@dataclass(frozen=True)
class Select:
    """Keep or drop the highest or lowest few."""

    keep: bool
    highest: bool
    count: int

    def split(self, places: list[int]) -> tuple[list[int], list[int]]:
        """The kept and the dropped, given places sorted from the end that this one looks at."""
        chosen, others = places[: self.count], places[self.count :]
        return (chosen, others) if self.keep else (others, chosen)

    def left_of(self, dice: int) -> int:
        return min(dice, self.count) if self.keep else max(0, dice - self.count)

    def reach(self, before: Reach, _faces: range) -> Reach:
        return replace(before, fewest=self.left_of(before.fewest), most=self.left_of(before.most))

    def apply(self, dice: list[Die], _another: Another) -> None:
        live = [place for place, die in enumerate(dice) if die.kept]
        live.sort(key=lambda place: dice[place].value, reverse=self.highest)
        for place in self.split(live)[1]:
            dice[place] = replace(dice[place], kept=False)


@dataclass(frozen=True)
class Discard:
    """Drop every die that meets a condition."""

    when: Condition

    def reach(self, before: Reach, _faces: range) -> Reach:
        return replace(before, fewest=0)

    def apply(self, dice: list[Die], _another: Another) -> None:
        for place, die in enumerate(dice):
            if self.when.holds(die.value):
                dice[place] = replace(die, kept=False)


@dataclass(frozen=True)
class Limit:
    """Count every die as at least, or at most, some value."""

    minimum: bool
    value: int

    def limited(self, value: int) -> int:
        return max(value, self.value) if self.minimum else min(value, self.value)

    def reach(self, before: Reach, _faces: range) -> Reach:
        return replace(before, low=self.limited(before.low), high=self.limited(before.high))

    def apply(self, dice: list[Die], _another: Another) -> None:
        for place, die in enumerate(dice):
            if die.kept and (value := self.limited(die.value)) != die.value:
                dice[place] = replace(die, value=value)


@dataclass(frozen=True)
class Triggered:
    """A modifier that rolls more dice when a die meets any of its conditions."""

    when: tuple[Condition, ...]

    def triggers(self, value: int) -> bool:
        return any(condition.holds(value) for condition in self.when)

    def spared(self, faces: range) -> tuple[int, ...]:
        """Give the faces that do not trigger it, lowest first."""
        return _meeting_none(self.when, faces)


@lru_cache(maxsize=128)
def _meeting_none(conditions: tuple[Condition, ...], faces: range) -> tuple[int, ...]:
    """Give the faces that meet none of these conditions, lowest first."""
    return tuple(sorted(set(faces).difference(*(each.met_by(faces) for each in conditions))))


@dataclass(frozen=True)
class Reroll(Triggered):
    once: bool

    def reach(self, before: Reach, faces: range) -> Reach:
        if self.once:
            return replace(before, low=faces[0], high=faces[-1])
        final = self.spared(faces)
        return replace(before, low=final[0], high=final[-1])

    def apply(self, dice: list[Die], another: Another) -> None:
        for start in range(len(dice)):
            place = start
            while dice[place].kept and self.triggers(dice[place].value):
                dice[place] = replace(dice[place], kept=False)
                place = len(dice)
                dice.append(another())
                if self.once:
                    break


class Explosion(Enum):
    REPEATING = auto()
    ONCE = auto()
    """Extra dice do not explode."""
    ONE_DIE = auto()
    """Only the first die to meet the condition explodes, and only once."""
    COMPOUNDING = auto()
    """Extra dice are added into the die that exploded."""
    PENETRATING = auto()
    """Each extra die is worth one less than it shows."""


@dataclass(frozen=True)
class Explode(Triggered):
    kind: Explosion = Explosion.REPEATING

    @property
    def depth(self) -> int:
        """The most extra dice that one die can bring."""
        return 1 if self.kind in (Explosion.ONCE, Explosion.ONE_DIE) else MAX_EXPLOSIONS

    @property
    def penalty(self) -> int:
        return int(self.kind is Explosion.PENETRATING)

    def reach(self, before: Reach, faces: range) -> Reach:
        if self.kind is Explosion.COMPOUNDING:
            low = before.low + min(0, faces[0]) * self.depth
            return replace(before, low=low, high=before.high + faces[-1] * self.depth)
        most = before.most * (1 + self.depth)
        return Reach(before.fewest, most, faces[0] - self.penalty, faces[-1])

    def apply(self, dice: list[Die], another: Another) -> None:
        for place, die in enumerate(list(dice)):
            if not (die.kept and self.triggers(die.value)):
                continue
            extras = self._extras(another)
            if self.kind is Explosion.COMPOUNDING:
                value = die.value + sum(extra.value for extra in extras)
                dice[place] = replace(die, exploded=True, value=value, absorbed=len(extras))
                dice += [replace(extra, kept=False, compounded=True) for extra in extras]
            else:
                dice[place] = replace(die, exploded=True)
                dice += extras
            if self.kind is Explosion.ONE_DIE:
                break

    def _extras(self, another: Another) -> list[Die]:
        """Roll the extra dice that one explosion brings, until one does not explode."""
        extras: list[Die] = []
        while not extras or extras[-1].exploded:
            die = another()
            again = len(extras) + 1 < self.depth and self.triggers(die.value)
            extras.append(replace(die, value=die.value - self.penalty, exploded=again))
        return extras


Modifier = Select | Discard | Limit | Reroll | Explode


@dataclass(frozen=True)
class Count:
    """Count successes, less failures, instead of adding up. It comes after every modifier."""

    success: Condition
    failure: Condition | None = None

    def fails(self, value: int) -> bool:
        return self.failure is not None and self.failure.holds(value)

    def score(self, value: int) -> int:
        return self.success.holds(value) - self.fails(value)

    def bounds(self, most: int) -> tuple[int, int]:
        return -most if self.failure else 0, most


def kept_ranks(selects: Sequence[Select], dice: int) -> list[int]:
    """Which of so many dice survive, by rank from 0 for the lowest."""
    ranks = list(range(dice))
    for select in selects:
        ranks = select.split(sorted(ranks, reverse=select.highest))[0]
    return sorted(ranks)
