"""Dice control: how the dice are set before a throw, and the two models of what control does.

Both models are linear in the control θ: a pair has chance (1 + θ·lift)/36. Everything else, from
play to odds to tests, is computed from `lift`.
"""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from bot.arrays import Floats
from bot.dice.pair import PAIRS, Pair
from bot.dice.seal import LUCK, Seal
from bot.errors import Refusal
from bot.text import quoted

Ring = tuple[int, int, int, int]
_TURNS = [(a, b) for a, b in product(range(1, 7), repeat=2) if b not in (a, 7 - a)]
TALENTS = (0, 0, 0, 0.25, 0.5, 0.75)
MIDDLE_TALENT = 0.5


class DiceSet(NamedTuple):
    left_top: int
    left_front: int
    right_top: int
    right_front: int

    @property
    def rings(self) -> tuple[Ring, Ring]:
        """The four faces that each die shows in turn as it spins forward."""
        a, b, c, d = self
        return (a, b, 7 - a, 7 - b), (c, d, 7 - c, 7 - d)

    @property
    def axes(self) -> str:
        """The letters of the axes that the two dice spin on, such as `AB`.

        A die on axis A never shows 1 or 6; on B, 2 or 5; on C, 3 or 4.
        """
        hidden = (min({1, 2, 3} - set(ring)) for ring in self.rings)
        return "".join(sorted("ABC"[face - 1] for face in hidden))

    @property
    def digits(self) -> str:
        return "".join(map(str, self))

    def __str__(self) -> str:
        return _NAMES.get(self) or "-".join(self.digits)


NAMED = {
    "hard ways": DiceSet(2, 3, 2, 3),
    "3V": DiceSet(3, 5, 3, 1),
    "2V": DiceSet(2, 3, 2, 1),
    "all sevens": DiceSet(4, 5, 3, 2),
    "straight sixes": DiceSet(6, 2, 6, 2),
    "crossed sixes": DiceSet(6, 5, 6, 4),
    "parallel sixes": DiceSet(6, 4, 6, 4),
}
_NAMES = {dice_set: name for name, dice_set in NAMED.items()}

_EVERY_SET = (DiceSet(*left, *right) for left, right in product(_TURNS, repeat=2))
ALL_SETS = tuple(dict.fromkeys((*NAMED.values(), *_EVERY_SET)))
"""All 576, with the named ones first so that they win ties."""


def _key(name: str) -> str:
    """Reduce a set's name for matching, so that `Hard-Way set` and `hardways` are the same."""
    return re.sub(r"[^a-z0-9]", "", name.casefold()).removesuffix("set").removesuffix("s")


_SPELLINGS = (
    {_key(dice_set.axes): dice_set for dice_set in reversed(NAMED.values())}
    | {_key(name): dice_set for name, dice_set in NAMED.items()}
    | {"v3": NAMED["3V"], "flyingv": NAMED["3V"], "v2": NAMED["2V"], "miniv": NAMED["2V"]}
    | {"all7": NAMED["all sevens"]}
)


def parse_set(text: str) -> DiceSet:
    """A set by its name, its axes (`AB`), or its faces: left top and front, then the right's."""
    key = _key(text)
    if key in _SPELLINGS:
        return _SPELLINGS[key]
    if not re.fullmatch("[1-6]{4}", key):
        raise Refusal(
            f"{quoted(text)} is not a dice set. Give a name such as hard ways or 3V, "
            "or each die's top and front faces, such as 3-5-3-1."
        )
    dice_set = DiceSet(*map(int, key))
    for top, front in (dice_set[:2], dice_set[2:]):
        if (top, front) not in _TURNS:
            why = "no face is there twice" if top == front else "they are opposite faces"
            raise Refusal(
                f"The set {dice_set} is impossible: a die cannot have {top} on top "
                f"and {front} in front, as {why}."
            )
    return dice_set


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
