"""How large a bias is, or could be: the mean roll, and an interval for each outcome's share."""

import math
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np
from scipy import special

from bot.arrays import Floats
from bot.audit.chi_square import LEVEL
from bot.audit.evidence import log_mean
from bot.audit.verdict import Audit

_PRIOR_HITS = np.array([0.5, 8, 128, 2_048, 2**15, 2**19])
"""Each Beta prior is centred on the fair share, and is worth this many rolls of the outcome."""
_NOTICEABLE = 0.1
"""A bias matters in play once it moves a share by this part of the likeliest outcome's."""
_HALVINGS = 48


@dataclass(frozen=True)
class Mean:
    seen: float
    fair: float
    luck: float
    """19 times in 20, the mean of this many fair rolls is within this of `fair`."""


class Matters(Enum):
    YES = auto()
    NO = auto()
    UNKNOWN = auto()


def mean_of(audit: Audit) -> Mean | None:
    """Give the average roll and its margin. None with no rolls, or faces that are not numbers."""
    if not audit.n or audit.values is None:
        return None
    values = np.array(audit.values, dtype=float)
    chances = audit.chances
    fair = float(values @ chances)
    error = math.sqrt(chances @ (values - fair) ** 2 / audit.n)
    return Mean(float(values @ audit.counts) / audit.n, fair, special.ndtri(1 - LEVEL / 2) * error)


def share_intervals(audit: Audit) -> Floats:
    """Give each outcome's least and greatest plausible share in the long run.

    With chance 95% or more, every row holds at every look. A row keeps each share p that a mixture
    of Beta priors has not beaten by 20 × outcomes to 1, in the likelihood p^hits·(1−p)^misses
    (Robbins, 1970). The two dice of a pair may not be independent, so a pair counts as one roll
    that hits by 0, ½ or 1. By convexity the bound still holds for that.
    """
    hits = np.array(audit.counts) / (1 if audit.doubles is None else 2)
    n, fair = hits.sum(), audit.chances[:, None]
    if not n:
        return np.tile([0.0, 1.0], (audit.sides, 1))
    # A very rare total gets the priors of a rare one: any prior is valid, and these are finite.
    centre = fair.clip(1e-9, 1 - 1e-9)
    a, b = (_PRIOR_HITS * each / np.minimum(centre, 1 - centre) for each in (centre, 1 - centre))
    mixture = log_mean(
        special.betaln(a + hits[:, None], b + n - hits[:, None]) - special.betaln(a, b)
    )
    least_kept = (mixture - math.log(audit.sides / LEVEL))[:, None]
    # Bisect every end at once, since a d1000 has two thousand.
    kept = np.tile(hits[:, None] / n, 2)
    beaten = np.tile([0.0, 1.0], (audit.sides, 1))
    for _ in range(_HALVINGS):
        middle = (kept + beaten) / 2
        fit = special.xlogy(hits[:, None], middle) + special.xlog1py(n - hits[:, None], -middle)
        kept, beaten = np.where(fit > least_kept, (middle, beaten), (kept, middle))
    return beaten


def matters(audit: Audit, intervals: Floats) -> Matters:
    """Say whether a bias is surely large enough to matter in play, or surely too small."""
    low, high = (intervals - audit.chances[:, None]).T
    noticeable = _NOTICEABLE * audit.chances.max()
    if (low > noticeable).any() or (high < -noticeable).any():
        return Matters.YES
    return Matters.NO if max(-low.min(), high.max()) < noticeable else Matters.UNKNOWN
