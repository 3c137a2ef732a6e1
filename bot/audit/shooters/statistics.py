"""The tests of dice control. Each gives a one-sided p-value against control of at most `null`.

Counts lie along the last axis, so a simulation can test many samples in one call.
"""

import numpy as np
from scipy import special

from bot.arrays import Floats, Ints
from bot.craps.control import Control, DiceSet, Model, lift
from bot.craps.odds import PassLine
from bot.craps.record import Detail, Throws

_THETAS = np.linspace(0, 1, 2001)


def seen_lift(model: Model, dice_set: DiceSet, detail: Detail) -> Floats:
    """Give `lift` as a record shows it, averaged over the pairs that it cannot tell apart."""
    alike = np.equal.outer(detail.value, detail.value)
    seen: Floats = alike @ lift(model, dice_set) / alike.sum(axis=1)
    return seen


def shows_control(model: Model, dice_set: DiceSet, detail: Detail) -> bool:
    """Whether control with this set changes anything that can be seen at this detail."""
    return bool(np.abs(seen_lift(model, dice_set, detail)).max() > 1e-9)


def score_p(throws: Throws, detail: Detail, null: Control) -> Floats:
    """Rao's score test: Σ lift/(1 + θ·lift), over its standard deviation at the null's θ.

    On sevens with one set, this is the z-test of their share, in the direction the set moves it.
    """
    score = variance = np.zeros(())
    for dice_set, counts in throws.items():
        lifts = seen_lift(null.model, dice_set, detail)
        scores = lifts / (1 + null.theta * lifts)
        score = score + counts @ scores
        variance = variance + counts.sum(axis=-1) * (null.law(dice_set) @ scores**2)
    return _above(score / np.sqrt(variance))


def wins_p(wins: int | Ints, bets: int, null: Control) -> Floats:
    """The z-test of the share of pass-line bets won. Assumes best play."""
    chance = PassLine(null.model, null.theta).win_chance
    return _above((wins - bets * chance) / np.sqrt(bets * chance * (1 - chance)))


def mean_length_p(lengths: Ints, null: Control) -> Floats:
    """The z-test of mean hand length, from counts of hands by length. Assumes best play."""
    game = PassLine(null.model, null.theta)
    hands = lengths.sum(axis=-1)
    throws = lengths @ np.arange(lengths.shape[-1])
    return _above((throws - hands * game.hand_mean) / np.sqrt(hands * game.hand_variance))


def length_ratio_p(lengths: Ints, null: Control) -> Floats:
    """G = 2·(max ℓ(θ) − ℓ(null)) over θ from the null up; p = 1 − Φ(√G), or 1 if G = 0."""
    # Squaring crowds the grid near the null, where the maximum of a large sample lies.
    thetas = null.theta + (1 - null.theta) * np.linspace(0, 1, 401) ** 2
    chances = PassLine(null.model, thetas).hand_chances(lengths.shape[-1] - 1)
    likelihoods = lengths[..., 2:] @ np.log(chances[:, 2:]).T
    ratio = 2 * (likelihoods.max(axis=-1) - likelihoods[..., 0])
    return np.where(ratio > 0, _above(np.sqrt(ratio)), 1.0)


def hits_and_trials(throws: Throws, model: Model) -> tuple[Ints, Ints]:
    """Count the throws that control makes likelier, and all those whose chance it changes."""
    hits = sum(counts @ (lift(model, each) > 0) for each, counts in throws.items())
    trials = sum(counts @ (lift(model, each) != 0) for each, counts in throws.items())
    return np.asarray(hits), np.asarray(trials)


def hit_chance(control: Control, dice_set: DiceSet) -> tuple[float, float]:
    """The chance that a trial is a hit, and that a throw is a trial. Any set gives the same."""
    law = control.law(dice_set)
    lifts = lift(control.model, dice_set)
    trial = min(1.0, float(law[lifts != 0].sum()))
    return min(1.0, float(law[lifts > 0].sum()) / trial), trial


def full_log_p(throws: Throws, null: Control) -> Floats:
    """Give the exact p-value for control from a full log: P(Binomial(trials, h) ≥ hits)."""
    hits, trials = hits_and_trials(throws, null.model)
    return binomial_tail(hits, trials, hit_chance(null, next(iter(throws)))[0])


def binomial_tail(least: Ints | Floats, trials: Ints, chance: float) -> Floats:
    """Give the chance of at least `least` successes in so many trials."""
    inside = special.betainc(np.maximum(least, 1), np.maximum(trials - least + 1, 1), chance)
    return np.where(least <= 0, 1.0, np.where(least > trials, 0.0, inside))


def likelihood_curve(throws: Throws, detail: Detail, model: Model) -> tuple[Floats, Floats]:
    """Give values of θ, and how much better each explains the throws than their average."""
    likelihoods = _log_likelihood(throws, detail, model, _THETAS)
    return _THETAS, likelihoods - special.logsumexp(likelihoods) + np.log(len(_THETAS))


def estimate(throws: Throws, detail: Detail, model: Model) -> tuple[float, float, float]:
    """Give the likeliest θ, and a 95% interval that holds however often it is looked at.

    The interval keeps each θ that the mixture has not beaten by 20 to 1 (Robbins, 1970).
    """
    thetas, curve = likelihood_curve(throws, detail, model)
    kept = np.flatnonzero(curve > -np.log(20))
    # One step outwards, since the true ends lie between grid points.
    low = max(kept[0] - 1, 0)
    high = min(kept[-1] + 1, len(thetas) - 1)
    return float(thetas[low]), float(thetas[curve.argmax()]), float(thetas[high])


def _log_likelihood(throws: Throws, detail: Detail, model: Model, thetas: Floats) -> Floats:
    total = np.zeros(len(thetas))
    for dice_set, counts in throws.items():
        ratios = 1 + np.outer(seen_lift(model, dice_set, detail), thetas)
        total = total + counts @ np.log(np.maximum(ratios, 1e-300))
    return total


def _above(z: Floats) -> Floats:
    """Give the chance that a standard normal value is above z."""
    return np.asarray(special.ndtr(-z))
