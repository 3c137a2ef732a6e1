"""Who wins a round, and how often. Play, simulation and exact odds all rank by `strength`."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache

import numpy as np

from bot.arrays import Floats
from bot.dice.pair import PAIRS, Pair

MIN_SEATS = 2
MAX_SEATS = 12


@cache
def strength(roll: Pair) -> tuple[bool, int, int]:
    """Order rolls: a double first, then the total, then the highest die."""
    return roll.is_double, roll.total, roll.highest


_STRENGTHS = sorted({strength(roll) for roll in PAIRS})
RANKS = np.array([_STRENGTHS.index(strength(roll)) for roll in PAIRS], dtype=np.uint8)
"""Each pair's place among the 21 strengths, weakest first."""


class WonBy(Enum):
    """What set the best roll apart from the next best."""

    DOUBLE = auto()
    HIGHER_DOUBLE = auto()
    TOTAL = auto()
    HIGH_DIE = auto()
    DRAW = auto()


@dataclass(frozen=True)
class Ruling:
    winner: int | None
    best: Pair
    won_by: WonBy


def ranked(rolls: Mapping[int, Pair]) -> list[int]:
    """List the seats by their rolls, strongest first."""
    return sorted(rolls, key=lambda seat: strength(rolls[seat]), reverse=True)


def judge(rolls: Mapping[int, Pair]) -> Ruling:
    """Settle a round from each seat's roll. If the best is shared, nobody scores."""
    leader, chaser, *_ = ranked(rolls)
    best, next_best = rolls[leader], rolls[chaser]
    if strength(best) == strength(next_best):
        return Ruling(None, best, WonBy.DRAW)
    if best.is_double:
        return Ruling(leader, best, WonBy.HIGHER_DOUBLE if next_best.is_double else WonBy.DOUBLE)
    return Ruling(leader, best, WonBy.TOTAL if best.total > next_best.total else WonBy.HIGH_DIE)


_BEATS_ONE: Floats = (RANKS[:, None] > RANKS).mean(axis=1)


def win_chances(seats: int) -> Floats:
    """g(x): for each pair, the chance that it beats every other seat's fair dice."""
    return _BEATS_ONE ** (seats - 1)


@cache
def fair_share(seats: int) -> float:
    """The share of all rounds, draws included, that fair dice win."""
    return float(win_chances(seats).mean())
