import numpy as np
import pytest

from bot.audit.detection import detect
from bot.audit.scouting import TELLS, scout
from bot.dice.pair import PAIRS
from bot.duel.house import HouseSettings, Style, plan_for
from bot.duel.simulation import SimulatedTable


def shown_by(style, rounds, seed=0):
    plan = plan_for(HouseSettings(70, style), 2)
    return SimulatedTable(plan).draw(rounds, np.random.default_rng(seed))


def test_the_chance_of_a_wrong_tell_is_shared_out_whole():
    assert sum(tell.weight for tell in TELLS) == pytest.approx(1)


@pytest.mark.parametrize(
    ("style", "first"), [(Style.CLASSIC, "doubles"), (Style.GHOST, "doubles"), (Style.BAIT, "6-5")]
)
def test_every_tell_that_is_named_really_is_mostly_altered(style, first):
    batch = shown_by(style, 20_000)
    named = scout(np.bincount(batch.shown, minlength=36).tolist()).tells
    assert named[0] == first
    for tell in (tell for tell in TELLS if tell.name in named):
        these = np.isin(batch.shown, [pair.code for pair in tell.pairs])
        assert (batch.shown != batch.fair)[these].mean() > 0.5


def test_it_says_nothing_of_a_few_rolls():
    assert scout([int(pair.is_double and pair.first < 4) for pair in PAIRS]) is None


def test_doubles_that_are_just_half_altered_are_seldom_named_however_often_it_looks():
    chances = [2 / 36 if pair.is_double else 2 / 3 / 30 for pair in PAIRS]
    looks = np.random.default_rng(0).multinomial(20, chances, (100, 15)).cumsum(axis=1)
    named = [any(scout(counts.tolist()) for counts in history) for history in looks]
    assert np.mean(named) <= 0.05


def test_the_audit_convicts_bait_within_a_median_of_25_rounds():
    plan = plan_for(HouseSettings(70, Style.BAIT), 2)
    assert detect(plan, np.random.default_rng(0)).audit <= 25
