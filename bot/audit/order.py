"""Whether rolls came in a random order: streaks, alternation, and a die that changed partway.

Every test is given the counts, and asks how often shuffling these same rolls would look as odd.
So a loaded die in random order passes. The chances come from formulas, not from shuffles, which
keeps two million rolls quick, and each formula errs on the high side.
"""

import math
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np
from scipy import special

from bot.arrays import Flags, Floats, Ints
from bot.dice.sample import Sample

ORDER_LEVEL = 0.01
FEWEST_IN_ORDER = 20
_STRETCHES = 20
"""A change is looked for at the joins between this many stretches of equal length."""


class Untested(Enum):
    TOO_FEW = auto()
    SORTED = auto()
    ALL_ALIKE = auto()


@dataclass(frozen=True)
class Repeats:
    """How often a roll matched the one before it."""

    by_half: bool
    """Whether matching means only that both were high, or both low."""
    seen: int
    expected: float


@dataclass(frozen=True)
class Streak:
    outcome: int
    length: int
    start: int
    """How many rolls came before it."""


@dataclass(frozen=True)
class Change:
    outcome: int | None
    """None stands for all the high rolls together."""
    rolls_before: int
    share_before: float
    share_after: float


@dataclass(frozen=True)
class Order:
    oddest: Repeats | Streak | Change
    p_value: float
    """For all the tests together: the least of each one's p over its share of the level."""

    @property
    def is_flagged(self) -> bool:
        return self.p_value < ORDER_LEVEL


def order_in(sample: Sample) -> Order | Untested | None:
    """Test the order of a sample's rolls, or give None if its record does not say.

    Pairs are tested by their totals, so then an outcome is the total less 2.
    """
    if sample.sequence is None:
        return None
    places = sample.sequence.places()
    return order_of(places // 6 + places % 6 if sample.paired else places)


def order_of(rolls: Ints) -> Order | Untested:
    """Test a sequence of outcomes, which are numbered from 0 for the lowest."""
    if len(rolls) < FEWEST_IN_ORDER:
        return Untested.TOO_FEW
    counts = np.bincount(rolls)
    if np.count_nonzero(counts) == 1:
        return Untested.ALL_ALIKE
    if _is_sorted(rolls, counts):
        return Untested.SORTED
    below = counts.cumsum()[:-1]
    high = rolls > np.abs(below - len(rolls) / 2).argmin()
    only_high = len(counts) - 1 if counts[-1] == high.sum() else None
    shares_and_tests = [
        (0.25, _change_in_a_face(rolls, counts)),
        (0.15, _change(high, only_high)),
        (0.30, _repeats(rolls, counts, by_half=False)),
        (0.20, _repeats(high, np.bincount(high), by_half=True)),
        (0.10, _longest_streak(rolls, counts)),
    ]
    share, least = min(shares_and_tests, key=lambda each: each[1].p_value / each[0])
    return Order(least.oddest, min(1.0, max(least.p_value / share, np.finfo(float).tiny.item())))


def _is_sorted(rolls: Ints, counts: Ints) -> bool:
    """Say whether rolls were sorted: rising, falling, or with each face in one block."""
    rises = (rolls[1:] > rolls[:-1]).sum()
    falls = (rolls[1:] < rolls[:-1]).sum()
    faces = np.count_nonzero(counts)
    return bool(not rises or not falls or (rises + falls < faces <= len(rolls) / 3))


def _repeats(rolls: Ints | Flags, counts: Ints, *, by_half: bool) -> Order:
    """Test whether a roll repeats the last too often or too seldom, against a shuffle of them.

    Too few are judged by the normal law. Too many are judged as twice a Poisson count: moving one
    rare face beside its like makes two repeats at once, and no shuffle is more skewed than that.
    """
    n = len(rolls)
    seen = int(np.count_nonzero(rolls[1:] == rolls[:-1]))
    # Python's integers, since the variance is a small difference of very large numbers.
    twos, threes = (sum(math.perm(each, k) for each in counts.tolist()) for k in (2, 3))
    spread = twos * (twos + n * (n - 3)) - 2 * n * threes
    mean, variance = twos / n, spread / (n * n * (n - 1))
    if not variance:
        tail = 1.0
    elif seen > mean:
        tail = special.gammainc(variance / 4 + (seen - mean) / 2, variance / 4)
    else:
        tail = special.ndtr((seen + 1 - mean) / math.sqrt(variance))
    return Order(Repeats(by_half, seen, mean), 2 * float(tail))


def _longest_streak(rolls: Ints, counts: Ints) -> Order:
    """Test the longest streak. Its p is at most the number of those that a shuffle expects."""
    n = len(rolls)
    starts = np.flatnonzero(np.r_[True, rolls[1:] != rolls[:-1], True])
    longest = int(np.diff(starts).argmax())
    start = int(starts[longest])
    length = int(starts[longest + 1] - starts[longest])
    enough = counts[counts >= length]
    expected = (n - enough + 1) @ np.exp(_log_choose(enough, length) - _log_choose(n, length))
    return Order(Streak(int(rolls[start]), length, start), float(expected))


def _change_in_a_face(rolls: Ints, counts: Ints) -> Order:
    """Find the face and the join that stand out most, and allow for having tried them all."""
    joins, seen = _joins(len(rolls)), np.flatnonzero(counts)
    stretches = [np.bincount(each, minlength=len(counts))[seen] for each in np.split(rolls, joins)]
    before = np.cumsum(stretches[:-1], axis=0)
    surprise = _surprise(before, joins[:, None], counts[seen], len(rolls))
    face = int(seen[surprise.max(axis=0).argmax()])
    found = _change(rolls == face, face)
    return replace(found, p_value=found.p_value * len(seen))


def _change(hits: Flags, outcome: int | None) -> Order:
    """Test whether the die changed partway, by Fisher's exact test at the oddest place.

    The p-value allows for both directions, and for every place having been tried.
    """
    n = len(hits)
    joins = _joins(len(hits))
    so_far = hits.cumsum(dtype=np.int32)
    total = int(so_far[-1])
    join = int(joins[_surprise(so_far[joins - 1], joins, total, n).argmax()])
    tail = _hypergeometric_tail(int(so_far[join - 1]), join, total, n)
    # The joins keep the test's price low. Saying where the change lies may use a finer grid.
    cuts = np.unique(np.linspace(joins[0], joins[-1], 2_000).astype(int))
    cut = int(cuts[_surprise(so_far[cuts - 1], cuts, total, n).argmax()])
    early = int(so_far[cut - 1])
    change = Change(outcome, cut, early / cut, (total - early) / (n - cut))
    return Order(change, 2 * len(joins) * tail)


def _joins(n: int) -> Ints:
    """Give the places that cut n rolls into equal stretches."""
    return np.arange(1, _STRETCHES) * n // _STRETCHES


def _surprise(early: Ints, cut: Ints, total: Ints | int, n: int) -> Floats:
    """Score a cut by how much better two shares, before and after it, fit than one share does."""

    def fit(hits: Ints | int, rolls: Ints | int) -> Floats:
        return np.asarray(-rolls * (special.entr(hits / rolls) + special.entr(1 - hits / rolls)))

    return fit(early, cut) + fit(total - early, n - cut) - fit(total, n)


def _hypergeometric_tail(early: int, cut: int, total: int, n: int) -> float:
    """Give the chance that a shuffle splits the hits at the cut at least this unevenly."""
    reach = 50 + 10 * math.isqrt(n)  # over 40 standard deviations
    if early * n > total * cut:
        hits = np.arange(early, min(total, cut, early + reach) + 1)
    else:
        hits = np.arange(max(0, total + cut - n, early - reach), early + 1)
    ways = _log_choose(total, hits) + _log_choose(n - total, cut - hits)
    return float(np.exp(ways - _log_choose(n, cut)).sum())


def _log_choose(n: Ints | int, k: Ints | int) -> Floats:
    return np.asarray(special.gammaln(n + 1) - special.gammaln(k + 1) - special.gammaln(n - k + 1))
