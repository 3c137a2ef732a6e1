"""The two models of dice control, as laws over the 36 ordered pairs.

Both are linear in the control θ: a pair has chance (1 + θ·lift)/36. Everything else, from play
to odds to tests, is computed from `lift`.
"""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache

import numpy as np

from bot.arrays import Floats
from bot.craps.sets import DiceSet
from bot.dice.pair import PAIRS, Pair
from bot.dice.seal import LUCK, Seal
from bot.errors import Refusal

TALENTS = (0, 0, 0, 0.25, 0.5, 0.75)
MIDDLE_TALENT = 0.5


class Model(StrEnum):
    SMITH_SCOTT = "smith-scott"
    WONG_SHACKLEFORD = "wong-shackleford"

    @property
    def label(self) -> str:
        return self.value.title().replace("-", "–")


@cache
def lift(model: Model, dice_set: DiceSet) -> Floats:
    """How much likelier each pair is under perfect control, as a share of its fair chance."""
    left, right = dice_set.rings
    if model is Model.SMITH_SCOTT:
        # Both dice stay on axis, and land anywhere on their rings.
        on_axis = np.array([pair.first in left and pair.second in right for pair in PAIRS])
        return np.where(on_axis, 36 / 16 - 1, -1.0)
    # The dice turn together, so each double pitch becomes a zero pitch.
    lifts = np.zeros(36)
    for first, second in zip(left, right, strict=True):
        lifts[Pair(first, second).code] = 1
        lifts[Pair(first, 7 - second).code] = -1
    return lifts


@dataclass(frozen=True)
class Control:
    model: Model
    theta: float

    def __post_init__(self) -> None:
        if not 0 <= self.theta <= 1:
            raise Refusal("--theta is a share from 0 to 1, or a percentage over 1 and up to 100.")

    def law(self, dice_set: DiceSet) -> Floats:
        return (1 + self.theta * lift(self.model, dice_set)) / 36

    def throw(self, dice_set: DiceSet, luck: int) -> Pair:
        """Turn a uniform number from the seal into a throw with this control and set."""
        ends = np.rint(self.law(dice_set).cumsum() * LUCK)
        return PAIRS[int(ends.searchsorted(luck, "right"))]


def secret_talent(server_seal: Seal, member: int) -> float:
    """A member's θ on one server: none for half of them. It is derived, so it is never stored."""
    return TALENTS[server_seal.below(len(TALENTS), "talent", member)]
