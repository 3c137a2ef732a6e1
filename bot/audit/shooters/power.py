"""How many throws each test needs to find a given control."""

import math
from bisect import bisect_left
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

import numpy as np
from scipy import special

from bot.arrays import Floats, Ints
from bot.audit.chi_square import LEVEL, POWER
from bot.audit.shooters import statistics
from bot.craps.control import Control
from bot.craps.odds import LONGEST_HAND, PassLine, best_play
from bot.craps.record import Detail
from bot.errors import Refusal

_LEAST_GAP = 0.001
_LONGEST_EXACT = 100_000
_SEVENS = np.array(Detail.SEVEN.value)


class ControlTest(StrEnum):
    SEVENS_PRACTICE = "sevens_practice"
    SEVENS = "sevens"
    WINS = "pass_line_wins"
    MEAN_LENGTH = "mean_hand_length"
    LENGTH_RATIO = "hand_length_ratio"
    FULL_LOG = "full_log"


@dataclass(frozen=True)
class _Signal:
    """One observation: its mean's shift, its deviation under the null and in truth, its cost."""

    shift: float
    null_spread: float
    true_spread: float
    throws: float


class Study:
    """A shooter with true control `truth`, who plays best and is tested against θ ≤ `null`."""

    def __init__(self, truth: Control, null: float, level: float = LEVEL) -> None:
        if truth.theta < null + _LEAST_GAP:
            raise Refusal(
                f"No test can tell θ = {truth.theta:.4g} from a null of {null:.4g}. "
                f"Set --theta or --gain higher, for a θ of at least {null + _LEAST_GAP:.4g}."
            )
        self.truth = truth
        self.null = Control(truth.model, null)
        self._level = level
        self._z = float(special.ndtri(1 - level))
        self._set = best_play(truth.model).points[0]
        self._game = PassLine(truth.model, np.array([null, truth.theta]))

    def power(self, test: ControlTest, throws: int) -> float:
        """Exact for the full log. Otherwise Φ((δ√n − z·σ₀)/σ₁), for n observations."""
        if test is ControlTest.FULL_LOG and throws <= _LONGEST_EXACT:
            return self._exact_power(throws)
        signal = self._signal(test)
        margin = signal.shift * math.sqrt(throws / signal.throws) - self._z * signal.null_spread
        return float(special.ndtr(margin / max(signal.true_spread, 1e-12)))

    def throws_needed(self, test: ControlTest) -> int:
        """Give the first number of throws at which a test has 80% power."""
        signal = self._signal(test)
        spread = self._z * signal.null_spread + special.ndtri(POWER) * signal.true_spread
        about = max(1, math.ceil((spread / signal.shift) ** 2 * signal.throws))
        if test is not ControlTest.FULL_LOG or 2 * about > _LONGEST_EXACT:
            return int(about)
        counts = np.arange(2 * about + 100)
        if statistics.hit_chance(self.truth, self._set)[1] > 1 - 1e-9:
            return int((self._power_given(counts) >= POWER).argmax())
        return bisect_left(range(len(counts)), POWER, key=self._exact_power)

    def rejections(
        self,
        test: ControlTest,
        throws: int,
        shooter: Control,
        generator: np.random.Generator,
        runs: int,
    ) -> float:
        """Simulate many shooters, and give the share in whom the real test finds control."""
        game, size = PassLine(shooter.model, shooter.theta), throws
        if test is not ControlTest.FULL_LOG:
            size = max(1, round(throws / self._signal(test).throws))
        if test is ControlTest.WINS:
            p = statistics.wins_p(generator.binomial(size, game.win_chance, runs), size, self.null)
        elif test in (ControlTest.MEAN_LENGTH, ControlTest.LENGTH_RATIO):
            chances = game.hand_chances(LONGEST_HAND)
            lengths = generator.multinomial(size, chances / chances.sum(), runs)
            lengths = lengths[:, : np.flatnonzero(lengths.any(axis=0))[-1] + 1]
            by_mean = test is ControlTest.MEAN_LENGTH
            p_of = statistics.mean_length_p if by_mean else statistics.length_ratio_p
            p = p_of(lengths, self.null)
        else:
            pairs = {self._set: generator.multinomial(size, shooter.law(self._set), runs)}
            if test is ControlTest.FULL_LOG:
                p = statistics.full_log_p(pairs, self.null)
            else:
                p = statistics.score_p(pairs, Detail.SEVEN, self.null)
        return float((p <= self._level).mean())

    @cached_property
    def _hand_chances(self) -> Floats:
        return self._game.hand_chances(LONGEST_HAND)

    def _signal(self, test: ControlTest) -> _Signal:
        """Give how far control moves a test's statistic, and that statistic's spread."""
        game, both = self._game, (self.null, self.truth)
        per_bet = float(game.throws_per_bet[1])
        per_hand = float(game.hand_mean[1])
        match test:
            case ControlTest.SEVENS_PRACTICE | ControlTest.SEVENS:
                sevens = np.array([control.law(self._set) @ _SEVENS for control in both])
                # In play, every bet also spends one throw on its come-out.
                return _share(sevens, per_bet / (per_bet - 1) if test is ControlTest.SEVENS else 1)
            case ControlTest.WINS:
                return _share(game.win_chance, per_bet)
            case ControlTest.MEAN_LENGTH:
                return _signal(game.hand_mean, game.hand_variance, per_hand)
            case ControlTest.LENGTH_RATIO:
                chances = self._hand_chances[:, 2:]
                ratios = np.log(chances[1] / chances[0])
                return _signal(
                    chances @ ratios, chances @ ratios**2 - (chances @ ratios) ** 2, per_hand
                )
            case ControlTest.FULL_LOG:
                hit, trial = np.transpose([statistics.hit_chance(each, self._set) for each in both])
                return _share(hit, 1 / trial[1])

    def _power_given(self, trials: Ints) -> Floats:
        """Give the exact test's power, for each number of throws that count."""
        null_hit, true_hit = (
            statistics.hit_chance(c, self._set)[0] for c in (self.null, self.truth)
        )
        least = np.ceil(special.bdtrik(1 - self._level, np.maximum(trials, 1), null_hit)) + 1
        return statistics.binomial_tail(least, trials, true_hit)

    def _exact_power(self, throws: int) -> float:
        """Averaged over how many of the throws turn out to be trials."""
        trial = statistics.hit_chance(self.truth, self._set)[1]
        middle = round(throws * trial)
        reach = math.ceil(7 * math.sqrt(throws * trial * (1 - trial)))
        trials = np.arange(max(0, middle - reach), min(throws, middle + reach) + 2)
        weights = -np.diff(statistics.binomial_tail(trials, np.array(throws), trial))
        return float(weights @ self._power_given(trials[:-1]))


def _signal(means: Floats, variances: Floats, throws: float) -> _Signal:
    null_spread, true_spread = np.sqrt(variances).tolist()
    return _Signal(float(abs(means[1] - means[0])), null_spread, true_spread, throws)


def _share(chances: Floats, throws: float) -> _Signal:
    """Give the signal of a statistic that is a share, from its two chances."""
    return _signal(chances, chances * (1 - chances), throws)


@dataclass(frozen=True)
class Curve:
    test: ControlTest
    needed: int | None
    """Throws for 80% power. None if a simulation never got there."""
    throws: list[int]
    power: list[float]


def curves(
    study: Study, generator: np.random.Generator | None = None, runs: int = 2_000
) -> list[Curve]:
    """Each test's power against throws: by formula or, given a generator, by simulation."""
    found = []
    for test in ControlTest:
        needed: int | None = (about := study.throws_needed(test))
        throws = np.unique(np.ceil(about * np.geomspace(1 / 30, 4, 24)).astype(int)).tolist()
        if generator is None:
            power = [study.power(test, count) for count in throws]
        else:
            power = [study.rejections(test, n, study.truth, generator, runs) for n in throws]
            rising = np.maximum.accumulate(power)
            needed = round(np.interp(POWER, rising, throws)) if rising[-1] >= POWER else None
        found.append(Curve(test, needed, throws, power))
    return found
