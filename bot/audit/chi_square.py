"""Pearson's chi-square: the test, the band that fair counts stay in, and pooling rare totals."""

import math

import numpy as np
from scipy import special

from bot.arrays import Floats, Ints

LEVEL = 0.05
POWER = 0.80
_MAX_SIMULATIONS = 20_000
_MAX_SIMULATED_FACES = 4_000_000
_BATCH = 100
_SEED = 20
_TOO_EVEN = 0.001
_NEVER = 1e-30
"""As good as no chance, yet large enough for scipy's binomial quantile."""
MIN_EXPECTED = 5
_ENOUGH = MIN_EXPECTED * (1 - 1e-9)
"""180 × 1/36 must count as 5, however the float falls."""


def terms(counts: Ints, fair: Floats) -> Floats:
    """(O−E)²/E for each count along the last axis. `fair` is the chance of each."""
    expected = counts.sum(axis=-1, keepdims=True) * fair
    each: Floats = (counts - expected) ** 2 / expected
    return each


def statistic(counts: Ints, fair: Floats | None = None) -> Floats:
    """Σ (O−E)²/E over the last axis. Without `fair` chances, all are expected equally often."""
    if fair is not None:
        return np.asarray(terms(counts, fair).sum(axis=-1))
    expected = counts.mean(axis=-1, keepdims=True)  # unlike n × 1/6, exact for even counts
    return np.asarray(((counts - expected) ** 2 / expected).sum(axis=-1))


def critical_value(df: int) -> float:
    return float(special.chdtri(df, LEVEL))


def p_value(counts: Ints, fair: Floats | None = None, *, rough: bool = False) -> tuple[float, int]:
    """Give chi-square's p-value, and how many simulations it took: 0 if it is from the χ² law.

    That law is trusted from 5 expected per count. Below that, p = (1 + b)/(1 + m), where b of m
    seeded fair samples are at least as uneven (Phipson and Smyth's estimate, which is never 0).
    If `rough`, the simulation stops as soon as p is plainly on one side of 5%.
    """
    sides = len(counts)
    n = int(counts.sum())
    seen = statistic(counts, fair)
    chances = np.full(sides, 1 / sides) if fair is None else fair
    if expects_enough(n * chances):
        return max(float(special.chdtrc(sides - 1, seen)), np.finfo(float).tiny.item()), 0
    most = min(_MAX_SIMULATIONS, _MAX_SIMULATED_FACES // sides)
    generator = np.random.default_rng(_SEED)
    made = 0
    as_uneven = 0
    while made < most and not (rough and _is_plain(as_uneven, made)):
        samples = generator.multinomial(n, chances, min(_BATCH, most - made))
        ties_count = seen * (1 - 1e-12)
        as_uneven += int(np.count_nonzero(statistic(samples, fair) >= ties_count))
        made += len(samples)
    return (1 + as_uneven) / (1 + made), made


def _is_plain(as_uneven: int, made: int) -> bool:
    """Say whether simulating can stop, since p is over 5 standard errors away from 0.05."""
    return abs(as_uneven - LEVEL * made) > 5 * math.sqrt(LEVEL * (1 - LEVEL) * made)


def is_too_even(counts: Ints, fair: Floats) -> bool:
    """Whether fair dice come this close to their expected counts under 1 time in 1,000.

    Counts are whole numbers, so each is allowed half a roll more: 50 heads in 100 is no wonder.
    """
    expected = counts.sum() * fair
    if not expects_enough(expected):
        return False
    reach = math.sqrt(statistic(counts, fair)) + math.sqrt((0.5**2 / expected).sum())
    return bool(special.chdtr(len(counts) - 1, reach**2) < _TOO_EVEN)


def fair_band(n: int, fair: Floats) -> tuple[Floats, Floats]:
    """Give the range of counts for each outcome that n fair rolls all stay within 95% of the time.

    Binomial quantiles, with the 5% shared between both tails of every outcome (Bonferroni).
    """
    chances, places = np.unique(fair.clip(min=_NEVER), return_inverse=True)
    tail = LEVEL / (2 * len(fair))
    low, high = (np.ceil(special.bdtrik(below, n, chances)) for below in (tail, 1 - tail))
    return low[places], high[places]


def pool_starts(chances: Floats, n: int) -> list[int]:
    """Group neighbouring totals so that each group expects 5 of n rolls, and give their starts.

    Pools are closed from both thin ends towards the likeliest total. They depend on n and the
    law, never on what was rolled. If there are too few rolls for two such pools, the result is
    the two most even ones.
    """
    expected, peak = n * chances, int(chances.argmax())
    below = _cuts(expected[:peak])
    above = [len(chances) - cut for cut in reversed(_cuts(expected[:peak:-1]))]
    middle = expected[max(below, default=0) : min(above, default=len(chances))]
    if middle.sum() < _ENOUGH:
        below, above = (below[:-1], above) if below else (below, above[1:])
    return [0, *(below + above or [_most_even_cut(chances)])]


def rolls_for_two_pools(chances: Floats) -> int:
    """Give the fewest rolls for which chi-square has two groups that each expect 5."""
    cut = _most_even_cut(chances)
    return math.ceil(_ENOUGH / float(min(chances[:cut].sum(), chances[cut:].sum())))


def expects_enough(expected: Floats) -> bool:
    """Whether every count is expected often enough for the χ² law to be trusted."""
    return bool(expected.min() >= _ENOUGH)


def _cuts(expected: Floats) -> list[int]:
    """Walk along `expected`, and give the length walked each time that a pool fills."""
    cuts, pooled = [], 0.0
    for walked, each in enumerate(expected.tolist(), 1):
        pooled += each
        if pooled >= _ENOUGH:
            cuts.append(walked)
            pooled = 0.0
    return cuts


def _most_even_cut(chances: Floats) -> int:
    return 1 + int(np.abs(chances.cumsum()[:-1] - 0.5).argmin())
