"""The laws over the 36 pairs that win a given share while staying closest to fair dice."""

from functools import cache
from itertools import permutations

import numpy as np

from bot.arrays import Floats
from bot.dice.pair import PAIRS
from bot.duel.rules import win_chances

FAIR: Floats = np.full(36, 1 / 36)
FACES: Floats = np.array([[roll.count(face) for face in range(1, 7)] for roll in PAIRS], float)
"""How many times each pair (a row) shows each face (a column)."""

_DOUBLES = np.array([roll.is_double for roll in PAIRS])
_TOLERANCE = 1e-10


def subtle_law(target: float, seats: int) -> Floats:
    """q(x) ∝ exp(λ·g(x)), with λ such that Σ q·g is the target, or as near as any law gets."""
    chances = win_chances(seats)
    return _closest(chances[:, None], np.array([target]), np.eye(36))


def ghost_law(target: float, seats: int) -> Floats:
    """The subtle law with a term for each face, so that every face shows equally often."""
    # Five faces' shares fix the sixth.
    features = np.column_stack([win_chances(seats), FACES[:, :5]])
    return _closest(features, np.array([target, *[1 / 3] * 5]), _even_corners())


def bait_law(target: float, seats: int) -> Floats:
    """Doubles exactly as fair dice show them, and the subtle law among the other 30 pairs."""
    chances, law = win_chances(seats), FAIR.copy()
    won_by_doubles = chances[_DOUBLES].sum() / 36
    target_of_the_rest = (target - won_by_doubles) * 36 / 30
    rest = _closest(chances[~_DOUBLES, None], np.array([target_of_the_rest]), np.eye(30))
    law[~_DOUBLES] = rest * 30 / 36
    return law


def subtle_reach(seats: int) -> tuple[float, float]:
    return 0.0, float(win_chances(seats).max())


def ghost_reach(seats: int) -> tuple[float, float]:
    """Give the lowest and highest share of rounds that a ghost house can win."""
    rates = _even_corners() @ win_chances(seats)
    return float(rates.min()), float(rates.max())


def bait_reach(seats: int) -> tuple[float, float]:
    """Give the lowest and highest share of rounds that a bait house can win."""
    low, high = (bait_law(target, seats) @ win_chances(seats) for target in (0, 1))
    return float(low), float(high)


def divergence(law: Floats) -> float:
    """Kullback–Leibler divergence from fair dice: Σ q·ln(36·q), in nats a round."""
    possible = law[law > 0]
    return float(possible @ np.log(36 * possible))


@cache
def _even_corners() -> Floats:
    """The extreme laws with even faces. By Birkhoff's theorem, they pair the faces one to one."""
    return np.array([np.eye(6)[list(order)].ravel() / 6 for order in permutations(range(6))])


def _closest(features: Floats, means: Floats, corners: Floats) -> Floats:
    """The law nearest to fair with these feature means. The first feature is the win chance.

    `corners` span the laws allowed. If none of those wins the target, the best of them stand in.
    """
    rates = corners @ features[:, 0]
    nearest = np.clip(means[0], rates.min(), rates.max())
    if nearest in (rates.min(), rates.max()):
        law: Floats = corners[np.abs(rates - nearest) < 1e-14].mean(axis=0)
        return law
    return _tilt(features - means)


def _tilt(gaps: Floats) -> Floats:
    """Find q ∝ exp(gaps·w) with Σ q·gaps = 0, by damped Newton steps on the convex ln Σ exp.

    scipy.optimize could do this, but it runs in the bot's own process, during a member's roll.
    Importing that would make the process a fifth larger for good.
    """
    weights = np.zeros(gaps.shape[1])
    for _ in range(200):
        height = np.logaddexp.reduce(gaps @ weights)
        law: Floats = np.exp(gaps @ weights - height)
        slope = law @ gaps
        if np.abs(slope).max() < _TOLERANCE:
            return law
        spread = (gaps - slope).T @ ((gaps - slope) * law[:, None])
        step = np.linalg.lstsq(spread, slope)[0]
        while np.logaddexp.reduce(gaps @ (weights - step)) > height + 1e-12:
            step /= 2
        weights -= step
    raise ArithmeticError("The house's law did not converge.")
