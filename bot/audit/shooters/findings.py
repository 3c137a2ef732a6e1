"""The five one-look tests of dice control, each run on a record if it holds enough."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from bot.arrays import Floats
from bot.audit.shooters import statistics
from bot.audit.shooters.power import ControlTest
from bot.craps.control import Control, Model
from bot.craps.odds import LONGEST_HAND, break_even
from bot.craps.record import Detail, Record

_FEWEST_THROWS = 30
_FEWEST_BETS = _FEWEST_HANDS = 20


class Need(Enum):
    """What a record lacks for a test."""

    THROWS = auto()
    POINT_THROWS = auto()
    BETS = auto()
    HANDS = auto()
    WHOLE_HANDS = auto()
    SHORTER_HANDS = auto()
    BOTH_FACES = auto()
    THE_SET = auto()
    A_SET_THAT_MOVES_SEVENS = auto()
    DICE_TOLD_APART = auto()


@dataclass(frozen=True)
class Finding:
    test: ControlTest
    p_values: tuple[float, float] | None = None
    """Against no control, and against break-even. None if the test could not run."""
    seen: tuple[int, int] | None = None
    """What was counted, and out of how many: sevens in throws, or throws in hands."""
    need: Need | None = None
    short: int = 0
    """How many more it needs, if the need is a number."""


def findings_of(record: Record, model: Model) -> list[Finding]:
    """Run each classical test of control on a shooter's record."""
    tests = _Tests(record, model)
    return [tests.sevens(), tests.wins(), *tests.hands(), tests.full_log()]


@dataclass(frozen=True)
class _Tests:
    record: Record
    model: Model

    def sevens(self) -> Finding:
        """Test whether sevens came up less often than they should."""
        test = ControlTest.SEVENS
        thrown = self.record.by_set(self.model, come_outs=False)
        throws = {
            dice_set: counts
            for dice_set, counts in thrown.items()
            if statistics.shows_control(self.model, dice_set, Detail.SEVEN)
        }
        if thrown and not throws:
            return Finding(test, need=Need.A_SET_THAT_MOVES_SEVENS)
        counts = sum(throws.values(), np.zeros(36, dtype=int))
        if (n := int(counts.sum())) < _FEWEST_THROWS:
            need = Need.THROWS if self.record.practice else Need.POINT_THROWS
            return Finding(test, need=need, short=_FEWEST_THROWS - n)
        seen = int(counts @ Detail.SEVEN.value), n
        return self._run(test, seen, lambda null: statistics.score_p(throws, Detail.SEVEN, null))

    def wins(self) -> Finding:
        """Test whether more pass-line bets were won than should be."""
        test, throws = ControlTest.WINS, self.record.throws.items()
        if self.record.practice:
            return Finding(test, need=Need.WHOLE_HANDS)
        wins = sum(times for throw, times in throws if throw.event.wins)
        bets = wins + sum(times for throw, times in throws if throw.event.loses)
        if bets < _FEWEST_BETS:
            return Finding(test, need=Need.BETS, short=_FEWEST_BETS - bets)
        return self._run(test, (wins, bets), lambda null: statistics.wins_p(wins, bets, null))

    def hands(self) -> list[Finding]:
        """Test whether hands were too long: by their mean, and by their likelihood."""
        by_mean, by_ratio = tests = ControlTest.MEAN_LENGTH, ControlTest.LENGTH_RATIO
        lengths = self.record.lengths
        if self.record.practice:
            return [Finding(test, need=Need.WHOLE_HANDS) for test in tests]
        if (short := _FEWEST_HANDS - lengths.total()) > 0:
            return [Finding(test, need=Need.HANDS, short=short) for test in tests]
        if max(lengths) > LONGEST_HAND:
            return [Finding(test, need=Need.SHORTER_HANDS) for test in tests]
        counts = np.array([lengths[length] for length in range(max(lengths) + 1)])
        seen = sum(length * times for length, times in lengths.items()), lengths.total()
        return [
            self._run(by_mean, seen, lambda null: statistics.mean_length_p(counts, null)),
            self._run(by_ratio, seen, lambda null: statistics.length_ratio_p(counts, null)),
        ]

    def full_log(self) -> Finding:
        """Test for control from everything that was recorded of each throw."""
        record = self.record
        model = self.model
        test = ControlTest.FULL_LOG
        if record.detail is Detail.TOTAL:
            return Finding(test, need=Need.BOTH_FACES)
        if not record.sets_known:
            return Finding(test, need=Need.THE_SET)
        if not (throws := record.by_set(model)):
            return Finding(test, need=Need.THROWS, short=1)
        if record.detail is Detail.ORDERED:
            hits, trials = map(int, statistics.hits_and_trials(throws, model))
            return self._run(test, (hits, trials), lambda null: statistics.full_log_p(throws, null))
        if (short := _FEWEST_THROWS - record.throws.total()) > 0:
            return Finding(test, need=Need.THROWS, short=short)
        if not any(statistics.shows_control(model, each, record.detail) for each in throws):
            return Finding(test, need=Need.DICE_TOLD_APART)
        return self._run(test, None, lambda null: statistics.score_p(throws, record.detail, null))

    def _run(
        self, test: ControlTest, seen: tuple[int, int] | None, p_of: Callable[[Control], Floats]
    ) -> Finding:
        """Make a finding with two p-values: against no control, and against breaking even."""
        control, profit = (
            max(float(p_of(Control(self.model, theta))), np.finfo(float).tiny.item())
            for theta in (0.0, break_even(self.model))
        )
        return Finding(test, (control, profit), seen)
