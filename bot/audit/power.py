"""How large a bias one chi-square test finds 4 times in 5."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy import special

from bot.arrays import Floats, first_where
from bot.audit.chi_square import POWER, critical_value, pool_starts
from bot.dice.sample import FairTotals

_BIASES = (5, 3, 2, 1.5, 1.25, 1.1, 1.05, 1.02, 1.01)
_NORMAL_QUANTILES = special.ndtri((np.arange(200) + 0.5) / 200)
_MOST_ROLLS = 2.0**60


@dataclass(frozen=True)
class Power:
    """What chi-square finds 4 times in 5, as the share of rolls taken by one heavy face."""

    found: float | None
    """The smallest share that this many rolls find. None if they are too few to find any."""
    missed: float
    """A round figure below that."""
    more_rolls: int
    """How many more rolls would find `missed`."""


@lru_cache(maxsize=1)  # two sentences of one account ask
def power_on_faces(n: int, sides: int) -> Power:
    """Say how large a bias chi-square would probably find in n rolls of one die."""
    fair = 1 / sides
    found = _first_enough(lambda share: _chance_to_find(share, n, sides), fair, 1.0)
    ceiling = found or 1.0
    smaller = (fair * times for times in _BIASES if fair * times < 0.9 * ceiling + 0.1 * fair)
    missed = next(smaller, (fair + ceiling) / 2)
    rolls = _first_enough(lambda rolls: _chance_to_find(missed, rolls, sides), n, _MOST_ROLLS)
    return Power(found, missed, math.ceil(rolls or _MOST_ROLLS) - n)


def mean_found(n: int, law: FairTotals) -> float | None:
    """Give the smallest raised average that chi-square would probably find in n totals.

    The lean multiplies each total's chance by e^(slope × total). None if n finds no such lean.
    """
    fair, scores = np.array(law.chances), law.standard_scores()
    starts = pool_starts(fair, n)
    pools, df = np.add.reduceat(fair, starts), len(starts) - 1

    def chance_to_find(slope: float) -> float:
        leaning = np.add.reduceat(special.softmax(np.log(fair) + slope * scores), starts)
        distance = n * ((leaning - pools) ** 2 / pools).sum()
        return float(1 - special.chndtr(critical_value(df), df, distance))

    # By a slope of 30/√n the mean has moved 30 standard errors.
    if (slope := _first_enough(chance_to_find, 0, 30 / math.sqrt(n))) is None:
        return None
    return float(special.softmax(np.log(fair) + slope * scores) @ law.totals)


def share_found(n: int, fair: Floats) -> float | None:
    """Give the smallest raised share of the likeliest face that n rolls would probably find."""
    usual, df = float(fair.max()), len(fair) - 1

    def chance_to_find(share: float) -> float:
        distance = n * (share - usual) ** 2 / (usual * (1 - usual))
        return float(1 - special.chndtr(critical_value(df), df, distance))

    return _first_enough(chance_to_find, usual, min(1, usual + 30 / math.sqrt(n)))


def _first_enough(chance: Callable[[float], float], low: float, high: float) -> float | None:
    """Find where a rising chance reaches 80%, between `low` and `high`. None if it never does."""
    if chance(high) < POWER:
        return None
    if chance(low) >= POWER:
        return low
    return first_where(lambda at: chance(at) >= POWER, low, high)


def _chance_to_find(share: float, n: float, sides: int) -> float:
    """The power of chi-square on n rolls, against one face that takes this share.

    Given that face's observed share s, χ² = n(s−p)²/(p(1−p)) + (1−s)/(1−p)·χ²(sides − 2), which
    is averaged over s. The usual noncentral χ² law overstates a d20's power by about 0.1.
    """
    fair = 1 / sides
    seen = np.clip(share + _NORMAL_QUANTILES * math.sqrt(share * (1 - share) / n), 0, 1 - 1e-9)
    lacking = critical_value(sides - 1) - n * (seen - fair) ** 2 / (fair * (1 - fair))
    others = special.chdtrc(sides - 2, lacking * (1 - fair) / (1 - seen)) if sides > 2 else 0
    return float(np.where(lacking < 0, 1, others).mean())
