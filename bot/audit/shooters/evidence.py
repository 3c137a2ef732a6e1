"""Evidence of dice control: e-values, as natural logarithms, which hold however often anyone looks.

With `lift` l, a throw multiplies the likelihood ratio of θ to the null's θ₀ by
1 + (θ − θ₀)·l/(1 + θ₀·l). So the evidence cannot grow on average for any shooter whose mean of
l/(1 + θ₀·l) is at most 0. That covers all control up to θ₀ in the same model.
"""

import math
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from bot.arrays import Floats, first_where
from bot.audit.chi_square import POWER
from bot.audit.evidence import log_mean
from bot.audit.shooters.statistics import seen_lift
from bot.craps.control import Control, DiceSet, Model
from bot.craps.odds import best_play, break_even
from bot.craps.record import Detail, Throws

Null = Callable[[DiceSet], float]
"""The θ to test against with each set. A set is chosen before its throw, so it may differ."""

_STEPS = np.array([*0.05 * (2 / 3) ** np.arange(1, 12), *np.arange(1, 20) / 20])
"""The alternatives, as shares of the way from the null's θ to perfect control."""
_SIMULATED_SHOOTERS = 4_000
_SEED = 25


def log_evidence(throws: Throws, detail: Detail, model: Model, null: Null) -> Floats:
    """Give the log of the evidence for more control than the null's, averaged over 30 θ."""
    ratios = np.zeros(len(_STEPS))
    for dice_set, counts in throws.items():
        lifts = seen_lift(model, dice_set, detail)
        theta = null(dice_set)
        scores = lifts / (1 + theta * lifts)
        ratios = ratios + counts @ np.log1p(np.outer(scores, (1 - theta) * _STEPS))
    return log_mean(ratios)


def either_break_even(dice_set: DiceSet, model: Model, detail: Detail, sets_known: bool) -> float:
    """Give the least θ of this model that is as good as break-even under both models.

    With both faces in order and the set, that is this model's own break-even, since each model is
    blind to the other. With less, the other's control passes for some of this one's. If the set
    is unknown, the other shooter is taken to use their own best set against sevens.
    """
    (other,) = set(Model) - {model}
    their_set = dice_set if sets_known else best_play(other).points[0]
    theirs = Control(other, break_even(other)).law(their_set)
    lifts = seen_lift(model, dice_set, detail)

    def drift(theta: float) -> float:
        return float(theirs @ (lifts / (1 + theta * lifts)))

    own = break_even(model)
    return own if drift(own) < 1e-15 else first_where(lambda at: drift(at) <= 0, own, 1 - 1e-9)


@lru_cache(maxsize=256)
def throws_to_prove(truth: Control, dice_set: DiceSet, detail: Detail, threshold: int) -> int:
    """After how many throws 4 in 5 such shooters have this much evidence against no control.

    It comes from seeded simulation of the real evidence, and is good to about 3%. The set must be
    one whose control shows at this detail.
    """
    law = truth.law(dice_set)
    lifts = seen_lift(truth.model, dice_set, detail)
    soonest = math.log(threshold) / (law @ np.log1p(truth.theta * lifts))
    sizes = np.ceil(soonest * np.geomspace(1, 4, 9)).astype(int)
    thrown = np.random.default_rng(_SEED).multinomial(
        np.diff(sizes, prepend=0), law, (_SIMULATED_SHOOTERS, len(sizes))
    )
    evidence = log_evidence({dice_set: thrown.cumsum(axis=1)}, detail, truth.model, lambda _: 0)
    weakest = np.quantile(evidence, 1 - POWER, axis=0)
    return math.ceil(float(np.interp(math.log(threshold), weakest, sizes)))
