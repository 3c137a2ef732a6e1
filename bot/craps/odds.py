"""Exact odds of the pass line under control: best sets, gain and hand length.

Opposite faces sum to 7, so under any set a total t is as likely as 14 − t. The points therefore
come in three pairs, and a hand is a Markov chain on four states: come-out, 4/10, 5/9 and 6/8.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from bot.arrays import Floats, first_where
from bot.craps.control import ALL_SETS, NAMED, Control, DiceSet, Model, lift
from bot.craps.rules import COME_OUT, event_of
from bot.dice.pair import PAIRS
from bot.errors import Refusal
from bot.text import quoted

POINTS = (4, 5, 6)
LONGEST_HAND = 1_000
"""Hand lengths are tabulated this far. A perfect shooter gets there once in 10²⁰ hands."""

_TOTALS = np.eye(13)[[pair.total for pair in PAIRS]]
_NATURALS = [total for total in range(2, 13) if event_of(COME_OUT, total).wins]
_PAIRED_POINTS = [14 - point for point in POINTS]


@dataclass(frozen=True)
class Strategy:
    """A set for the come-out, and one for each pair of points."""

    come_out: DiceSet
    points: tuple[DiceSet, ...]

    @classmethod
    def always(cls, dice_set: DiceSet) -> "Strategy":
        return cls(dice_set, (dice_set,) * len(POINTS))

    def set_for(self, point: int) -> DiceSet:
        """Give the dice set to use on this point, or on a come-out."""
        if point == COME_OUT:
            return self.come_out
        return self.points[POINTS.index(min(point, 14 - point))]


@cache
def best_play(model: Model, theta: float = 0.5) -> Strategy:
    """Search all 576 sets: first for the chance to make each point, then for the come-out.

    The answer is the same at every θ above 0, so the default set gives no talent away.
    """
    totals = (1 + theta * np.array([lift(model, each) for each in ALL_SETS])) @ _TOTALS / 36
    making = totals[:, POINTS] / (totals[:, POINTS] + totals[:, [7]])
    points: list[DiceSet] = []
    for chances in making.T:
        best = _best(chances)
        points.append(points[-1] if points and points[-1] in best else best[0])
    winning = totals[:, _NATURALS].sum(axis=1) + 2 * totals[:, POINTS] @ making.max(axis=0)
    come_outs, setters_use = _best(winning), NAMED["all sevens"]
    return Strategy(setters_use if setters_use in come_outs else come_outs[0], tuple(points))


def making_by_axes(model: Model, point: int, thetas: Floats) -> dict[str, Floats]:
    """The chance to make a point at each θ, with the best set on each pair of axes."""
    lifts = np.array([lift(model, each) for each in ALL_SETS])
    totals = (1 + np.multiply.outer(thetas, lifts)) @ _TOTALS
    making = totals[..., point] / (totals[..., point] + totals[..., 7])
    axes = np.array([each.axes for each in ALL_SETS])
    return {pair: making[:, axes == pair].max(axis=1) for pair in sorted(set(axes.tolist()))}


def _best(scores: Floats) -> list[DiceSet]:
    """List the dice sets that share the highest score."""
    return [ALL_SETS[place] for place in np.flatnonzero(scores > scores.max() - 1e-12)]


class PassLine:
    """The game at one θ, or at an array of them: each figure has the shape of `theta`."""

    def __init__(self, model: Model, theta: float | Floats, strategy: Strategy | None = None):
        play = strategy or best_play(model)
        lifts = np.array([lift(model, each) for each in (play.come_out, *play.points)])
        totals = (1 + np.multiply.outer(theta, lifts)) @ _TOTALS / 36
        come_out, states = totals[..., 0, :], np.arange(1, 4)
        self._natural: Floats = come_out[..., _NATURALS].sum(axis=-1)
        self._establish: Floats = come_out[..., POINTS] + come_out[..., _PAIRED_POINTS]
        self._make: Floats = totals[..., states, POINTS]
        self._seven: Floats = totals[..., states, 7]
        self._decide = self._make + self._seven

    @property
    def win_chance(self) -> Floats:
        return self._natural + self._over_points(self._make / self._decide)

    @property
    def gain(self) -> Floats:
        """η: the expected profit on an even-money bet of 1."""
        return 2 * self.win_chance - 1

    @property
    def throws_per_bet(self) -> Floats:
        return 1 + self._over_points(1 / self._decide)

    @property
    def hand_mean(self) -> Floats:
        return self.throws_per_bet / self._seven_out

    @property
    def hand_variance(self) -> Floats:
        mean = self.hand_mean
        waiting = self._over_points((1 + self._make * mean[..., None]) / self._decide**2)
        return 2 / self._seven_out * (mean + waiting) - mean - mean**2

    def hand_chances(self, longest: int) -> Floats:
        """P(L = n) for n from 0 to `longest`, along a new last axis."""
        chances = np.zeros((*self._natural.shape, longest + 1))
        chain = self._chain
        alive = chain[..., :1, :]
        for length in range(2, longest + 1):
            chances[..., length] = (alive[..., 0, 1:] * self._seven).sum(axis=-1)
            alive = alive @ chain
        return chances

    def at_least(self, length: int) -> Floats:
        """P(L ≥ length): the chance that the hand is still alive one throw before."""
        alive: Floats = np.linalg.matrix_power(self._chain, length - 1)[..., 0, :]
        return np.asarray(alive.sum(axis=-1))

    def spectrum(self) -> list[tuple[float, float]]:
        """The (λ, c) of P(L ≥ n) = Σ c·λⁿ⁻¹, largest λ first. For a single θ."""
        values, vectors = np.linalg.eig(self._chain)
        weights = vectors[0] * np.linalg.solve(vectors, np.ones(4))
        return sorted(zip(values.real.tolist(), weights.real.tolist(), strict=True), reverse=True)

    @property
    def _seven_out(self) -> Floats:
        """The chance that a bet ends in a seven-out, and so ends the hand."""
        return self._over_points(self._seven / self._decide)

    @property
    def _chain(self) -> Floats:
        """The chances of moving between the come-out and each pair of points, as a matrix."""
        chain = np.zeros((*self._natural.shape, 4, 4))
        states = np.arange(1, 4)
        chain[..., 0, 0] = 1 - self._establish.sum(axis=-1)
        chain[..., 0, 1:] = self._establish
        chain[..., 1:, 0] = self._make
        chain[..., states, states] = 1 - self._decide
        return chain

    def _over_points(self, figure: Floats) -> Floats:
        """Add up a figure over the points, weighted by the chance that each is set."""
        return np.asarray((self._establish * figure).sum(axis=-1))


def theta_for_gain(model: Model, gain: float) -> float:
    """Invert η, which rises with θ."""
    least, most = _gains(model)
    if not least < gain < most:
        return float(gain >= most)
    return first_where(lambda theta: float(PassLine(model, theta).gain) >= gain, 0, 1)


@cache
def break_even(model: Model) -> float:
    return theta_for_gain(model, 0.0)


@dataclass(frozen=True)
class Wanted:
    """A level of control that someone asked for, by θ or by its gain. With neither, fair dice."""

    model: Model
    theta: float | None = None
    gain: float | None = None
    """As a share of the bet."""

    def __post_init__(self) -> None:
        if self.theta is not None and self.gain is not None:
            raise Refusal("Give --theta or --gain, not both.")
        Control(self.model, self.theta or 0.0)  # refuses a θ out of range
        least, most = _gains(self.model)
        if self.gain is not None and not least - 1e-6 <= self.gain <= most + 1e-6:
            raise Refusal(
                f"I read --gain as {100 * self.gain:g} won for every 100 bet, which is out of "
                f"reach: this model runs from {100 * least:.2f} to {100 * most:.2f}. A number "
                "between -1 and 1 is read as a share, so 0.05 is 5 in 100."
            )

    @classmethod
    def read(cls, model: Model, theta: str | float | None, gain: str | float | None) -> "Wanted":
        """Read a member's `theta` or `gain`, each as a share or a percentage."""
        return cls(
            model,
            None if theta is None else parse_theta(theta),
            None if gain is None else parse_gain(gain),
        )

    def control(self) -> Control:
        """Give the control that was asked for, working θ out from the gain if need be."""
        theta = self.theta if self.gain is None else theta_for_gain(self.model, self.gain)
        return Control(self.model, theta or 0.0)


def parse_gain(given: str | float) -> float:
    """Read a gain as a share. `5%`, `5` and `0.05` are all 5%, and `1` is 1%."""
    number, is_percent = _number("--gain", given)
    return number / 100 if is_percent or abs(number) >= 1 else number


def parse_theta(given: str | float) -> float:
    """Read an amount of control as a share. `50%`, `50` and `0.5` are all half. `1` is all."""
    number, is_percent = _number("--theta", given)
    return number / 100 if is_percent or number > 1 else number


def _number(option: str, given: str | float) -> tuple[float, bool]:
    """Read an option's number, and say whether it had a percent sign."""
    text = str(given).strip()
    try:
        return float(text.removesuffix("%")), text.endswith("%")
    except ValueError:
        raise Refusal(
            f"{option} must be a number such as 5% or 0.05, not {quoted(text)}."
        ) from None


def _gains(model: Model) -> list[float]:
    """The gain with no control, and with perfect control."""
    gains: list[float] = PassLine(model, np.array([0.0, 1.0])).gain.tolist()
    return gains
