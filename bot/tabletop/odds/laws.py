"""Arithmetic on the laws of whole-number totals, within a budget of work."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from bot.arrays import Flags, Floats, Ints

NEGLIGIBLE = 1e-16
"""A chance this small is lost in rounding, so endless explosions are followed only this far."""

_MOST_TOTALS = 200_000
_MOST_PAIRS = 1_000_000
_MOST_DIRECT_PRODUCTS = 50_000_000
_LARGEST_TOTAL = 2**62


class TooHard(Exception):
    """The exact odds would take too long, or this kind of roll has no exact method here."""


class Budget:
    """Counts work in steps of about a microsecond, so that no answer depends on a clock."""

    def __init__(self, steps: float) -> None:
        self.steps = steps

    def spend(self, steps: float) -> None:
        """Take steps from the budget, and raise TooHard once it is used up."""
        self.steps -= steps
        if self.steps < 0:
            raise TooHard


@dataclass(frozen=True, eq=False)
class Law:
    """Ascending totals and their chances. For one branch of a roll, they add up to less than 1."""

    totals: Ints
    chances: Floats

    @classmethod
    def of(cls, totals: Any, chances: Any) -> Self:
        """A law from totals in any order. The chances of a repeated total are added."""
        distinct, places = np.unique(np.asarray(totals, dtype=np.int64), return_inverse=True)
        added = np.bincount(places, weights=chances, minlength=len(distinct))
        return cls(distinct[added > 0], added[added > 0].astype(np.float64))

    @classmethod
    def certain(cls, total: int) -> Self:
        if abs(total) > _LARGEST_TOTAL:
            raise TooHard
        return cls.of([total], [1.0])

    @classmethod
    def uniform(cls, totals: range) -> Self:
        return cls.of(totals, np.full(len(totals), 1 / len(totals)))

    @classmethod
    def either(cls, branches: Iterable[Self]) -> Self:
        """The law of a roll that takes exactly one of these branches."""
        totals, chances = zip(*((law.totals, law.chances) for law in branches), strict=True)
        return cls.of(np.concatenate(totals), np.concatenate(chances))

    def __len__(self) -> int:
        return len(self.totals)

    @property
    def mass(self) -> float:
        return float(self.chances.sum())

    @property
    def span(self) -> int:
        return int(self.totals[-1]) - int(self.totals[0]) + 1

    def items(self) -> list[tuple[int, float]]:
        return list(zip(self.totals.tolist(), self.chances.tolist(), strict=True))

    def scaled(self, factor: float) -> "Law":
        return Law(self.totals, self.chances * factor)

    def mapped(self, change: Callable[[int], int]) -> "Law":
        return Law.of([change(total) for total in self.totals.tolist()], self.chances)

    def split(self, holds: Callable[[int], bool]) -> tuple["Law", "Law"]:
        """The branch in which the total passes a test, and the branch in which it does not."""
        passes: Flags = np.array([holds(total) for total in self.totals.tolist()], dtype=bool)
        return (
            Law(self.totals[passes], self.chances[passes]),
            Law(self.totals[~passes], self.chances[~passes]),
        )

    def against(self, other: "Law") -> tuple[float, float, float]:
        """The chances that this total is above, equal to and below an independent one."""
        running = np.concatenate([[0.0], np.cumsum(other.chances)])
        under = running[np.searchsorted(other.totals, self.totals, side="left")]
        up_to = running[np.searchsorted(other.totals, self.totals, side="right")]
        above, equal, below = (
            float(self.chances @ share) for share in (under, up_to - under, running[-1] - up_to)
        )
        return above, equal, below


def combine(left: Law, operate: Callable[[Any, Any], Any], right: Law, budget: Budget) -> Law:
    """The law of any operation on two independent totals, from every pair of them."""
    pairs = len(left) * len(right)
    budget.spend(50 + pairs / 8)
    if pairs > _MOST_PAIRS:
        raise TooHard
    ends = [left.totals.min(initial=0), left.totals.max(initial=0)]
    if any(np.any(abs(operate(float(end), right.totals)) > _LARGEST_TOTAL) for end in ends):
        raise TooHard
    totals = operate(left.totals[:, None], right.totals)
    return _small_enough(Law.of(totals.ravel(), np.outer(left.chances, right.chances).ravel()))


def add(left: Law, right: Law, budget: Budget) -> Law:
    """The law of a sum: a convolution, unless the totals are few and far apart."""
    if not (left and right) or left.span + right.span > min(len(left) * len(right), _MOST_PAIRS):
        return combine(left, np.add, right, budget)
    lowest = int(left.totals[0]) + int(right.totals[0])
    if abs(lowest) > _LARGEST_TOTAL:
        raise TooHard
    first, second = _dense(left), _dense(right)
    size = len(first) + len(second) - 1
    products = len(first) * len(second)
    if products <= _MOST_DIRECT_PRODUCTS:
        budget.spend(30 + size / 20 + products / 2_000)
        chances = np.convolve(first, second)
    else:
        budget.spend(size / 3)
        length = 1 << size.bit_length()
        chances = np.fft.irfft(np.fft.rfft(first, length) * np.fft.rfft(second, length))[:size]
        chances[chances < NEGLIGIBLE] = 0  # the transform leaves noise of about this size
    # Chances near the smallest float are a hundred times slower to multiply.
    (possible,) = np.nonzero(chances > 1e-250)
    return _small_enough(Law(possible + lowest, chances[possible]))


def repeated(law: Law, times: int, budget: Budget) -> Law:
    """The law of the sum of several independent totals, by repeated doubling."""
    if times <= 1:
        return law if times else Law.certain(0)
    half = repeated(law, times // 2, budget)
    doubled = add(half, half, budget)
    return add(doubled, law, budget) if times % 2 else doubled


def _dense(law: Law) -> Floats:
    """Give a law's chances for every total from its lowest to its highest, zeros included."""
    chances = np.zeros(law.span)
    chances[law.totals - law.totals[0]] = law.chances
    return chances


def _small_enough(law: Law) -> Law:
    """Give a law back, or raise TooHard if it has too many totals."""
    if len(law) > _MOST_TOTALS:
        raise TooHard
    return law
