"""Cheats: ways to turn a fair roll into the roll that is shown."""

from bisect import bisect_right
from collections.abc import Callable
from functools import cache, cached_property, lru_cache

import numpy as np

from bot.arrays import Floats, Ints
from bot.dice.pair import PAIRS, Pair
from bot.dice.seal import LUCK
from bot.duel.laws import FAIR, bait_law, ghost_law, subtle_law

_STEP = LUCK // 256
_UNSETTLED = 36


class Cheat:
    """`changes[x, y]` is the chance that the fair pair x is shown as y.

    Play, simulation and exact odds all read this one table. It takes only the cheat's own dice
    and its luck, so a cheat has no way to see another seat's.
    """

    def __init__(self, changes: Floats) -> None:
        self.changes = changes
        self.law: Floats = FAIR @ changes
        self.altered_rate = float(1 - FAIR @ self.changes.diagonal())
        # One ascending scale for all rows: fair pair x owns the stretch from x·LUCK on.
        fair, shown = np.nonzero(changes)
        ends = np.rint(changes.cumsum(axis=1) * LUCK).astype(np.int64)
        self._ends = fair * LUCK + ends[fair, shown]
        self._shown = shown.astype(np.uint8)

    def apply(self, fair: Pair, luck: int) -> Pair:
        return PAIRS[self._shown.data[bisect_right(self._ends.data, fair.code * LUCK + luck)]]

    def apply_all(self, fair: Ints, luck: Ints) -> Ints:
        """`apply` over arrays of pair codes. The top byte of the luck settles most rolls."""
        shown: Ints = self._shortcuts.take(fair.astype(np.uint32) * 256 + luck // _STEP)
        rest = np.flatnonzero(shown == _UNSETTLED)
        shown[rest] = self._look_up(fair[rest].astype(np.int64) * LUCK + luck[rest])
        return shown

    def _look_up(self, places: Ints) -> Ints:
        """Give the pair to show for each position in the table of cumulative chances."""
        return np.asarray(self._shown[self._ends.searchsorted(places, "right")])

    @cached_property
    def _shortcuts(self) -> Ints:
        """The pair to show for each roll and top byte of luck, where that byte settles it."""
        starts = np.arange(36 * 256) * _STEP
        first = self._look_up(starts)
        last = self._look_up(starts + _STEP - 1)
        return np.where(first == last, first, _UNSETTLED)


def _double(roll: Pair) -> Pair:
    """Alter a roll to a double of its first die."""
    return Pair(roll.first, roll.first)


def _total(roll: Pair) -> Pair:
    """Alter a roll so that each die is one higher, and at least 4."""
    return Pair(*(min(max(die, 3) + 1, 6) for die in roll))


def _high_die(roll: Pair) -> Pair:
    """Alter a roll so that its first die is a 5."""
    return Pair(5, roll.second)


METHODS: tuple[Callable[[Pair], Pair], ...] = (_double, _total, _high_die)
"""The methods of zkynet's Cheat Dice, strongest first."""

HONEST = Cheat(np.eye(36))


@cache
def classic(methods: int) -> Cheat:
    """Build the classic cheat, which picks at random among its first `methods` methods."""
    changes = np.zeros((36, 36))
    for method in METHODS[:methods]:
        for roll in PAIRS:
            changes[roll.code, method(roll).code] += 1 / methods
    return Cheat(changes)


@lru_cache(maxsize=512)
def subtle(target: float, seats: int) -> Cheat:
    return _coupled(subtle_law(target, seats))


@lru_cache(maxsize=512)
def ghost(target: float, seats: int) -> Cheat:
    return _coupled(ghost_law(target, seats))


@lru_cache(maxsize=512)
def bait(target: float, seats: int) -> Cheat:
    return _coupled(bait_law(target, seats))


def _coupled(law: Floats) -> Cheat:
    """Build the cheat that shows dice with this `law`, while altering as few rolls as it can."""
    keep = np.minimum(law / FAIR, 1)
    wanted = np.maximum(law - FAIR, 0)
    if not wanted.any():
        return HONEST
    return Cheat(np.diag(keep) + np.outer(1 - keep, wanted / wanted.sum()))
