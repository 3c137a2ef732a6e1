import math

import numpy as np
import pytest
from scipy import stats

from bot.audit.shooters import statistics
from bot.audit.shooters.power import ControlTest, Study
from bot.craps.control import NAMED, Control, Model
from bot.craps.odds import break_even, theta_for_gain
from bot.craps.record import Detail

SS, WS = Model
HARD_WAYS, THREE_V = NAMED["hard ways"], NAMED["3V"]


def thrown(control, dice_set, throws, runs=None, seed=0):
    return {dice_set: np.random.default_rng(seed).multinomial(throws, control.law(dice_set), runs)}


@pytest.mark.parametrize(
    ("model", "against_break_even", "theta", "needed"),
    [
        (SS, False, None, [248_679, 352_745, 104_780, 375_210, 361_235, 2_512]),
        (SS, False, 0.1, [49_123, 69_531, 20_720, 73_883, 71_171, 502]),
        (SS, False, 0.25, [7_777, 10_946, 3_288, 11_606, 11_196, 81]),
        (SS, False, 0.5, [1_909, 2_662, 808, 2_818, 2_725, 23]),
        (SS, True, 0.1, [158_701, 224_635, 66_933, 238_469, 230_029, 1_627]),
        (SS, True, 0.25, [11_444, 16_107, 4_838, 17_060, 16_479, 122]),
        (SS, True, 0.5, [2_286, 3_188, 968, 3_371, 3_264, 24]),
        (WS, False, None, [70_552, 100_026, 104_907, 95_302, 95_288, 28_663]),
        (WS, False, 0.1, [6_827, 9_631, 10_205, 9_210, 9_211, 2_865]),
        (WS, False, 0.25, [1_060, 1_478, 1_600, 1_432, 1_433, 474]),
        (WS, False, 0.5, [250, 342, 382, 345, 345, 120]),
        (WS, True, 0.1, [14_306, 20_182, 21_442, 19_299, 19_299, 6_002]),
        (WS, True, 0.25, [1_369, 1_910, 2_073, 1_847, 1_848, 610]),
        (WS, True, 0.5, [281, 384, 431, 387, 387, 137]),
    ],
)
def test_throws_needed_for_80_percent_power(model, against_break_even, theta, needed):
    study = Study(
        Control(model, theta or break_even(model)), break_even(model) * against_break_even
    )
    assert [study.throws_needed(test) for test in ControlTest] == needed


@pytest.mark.parametrize(
    ("model", "gain", "power"),
    [
        (SS, 0, [0.07, 0.06, 0.08, 0.07, 0.07, 0.47]),
        (SS, 0.05, [0.17, 0.14, 0.29, 0.16, 0.17, 1.00]),
        (SS, 0.1, [0.34, 0.27, 0.61, 0.30, 0.31, 1.00]),
        (WS, 0, [0.09, 0.08, 0.08, 0.09, 0.09, 0.11]),
        (WS, 0.05, [0.37, 0.29, 0.29, 0.34, 0.34, 0.65]),
        (WS, 0.1, [0.76, 0.63, 0.61, 0.67, 0.67, 0.98]),
    ],
)
def test_power_after_1000_throws(model, gain, power):
    study = Study(Control(model, theta_for_gain(model, gain)), 0)
    assert [study.power(test, 1_000) for test in ControlTest] == pytest.approx(power, abs=0.0051)


@pytest.mark.parametrize("test", ControlTest)
@pytest.mark.parametrize("against_break_even", [False, True])
@pytest.mark.parametrize("model", Model)
def test_each_test_has_the_level_and_power_it_claims(model, against_break_even, test):
    study = Study(Control(model, 0.25), break_even(model) * against_break_even)
    throws, generator = study.throws_needed(test), np.random.default_rng(0)
    assert 0.03 <= study.rejections(test, throws, study.null, generator, 4_000) <= 0.068
    assert 0.75 <= study.rejections(test, throws, study.truth, generator, 4_000) <= 0.84


def test_the_full_log_is_an_exact_binomial_test():
    throws = thrown(Control(SS, 0.3), HARD_WAYS, 100)
    on_axis = int(throws[HARD_WAYS].reshape(6, 6)[1:5, 1:5].sum())
    expected = stats.binomtest(on_axis, 100, 4 / 9, alternative="greater").pvalue
    assert statistics.full_log_p(throws, Control(SS, 0)) == pytest.approx(expected)
    assert statistics.estimate(throws, Detail.ORDERED, SS)[1] == pytest.approx(
        (9 * on_axis / 100 - 4) / 5, abs=5e-4
    )


@pytest.mark.parametrize(("dice_set", "side"), [(THREE_V, "cdf"), (HARD_WAYS, "sf")])
def test_the_sevens_test_looks_the_way_that_the_set_moves_sevens(dice_set, side):
    throws = thrown(Control(SS, 0.5), dice_set, 600)
    sevens = np.fliplr(throws[dice_set].reshape(6, 6)).trace()
    z = (sevens - 100) / math.sqrt(600 * 5 / 36)
    assert statistics.score_p(throws, Detail.SEVEN, Control(SS, 0)) == pytest.approx(
        getattr(stats.norm, side)(z)
    )


@pytest.mark.parametrize("model", Model)
def test_dice_that_look_alike_keep_the_level_and_can_still_be_caught(model):
    null = Control(model, 0)
    level, power = (
        np.mean(
            statistics.score_p(thrown(each, THREE_V, 600, 4_000), Detail.UNORDERED, null) <= 0.05
        )
        for each in (null, Control(model, 0.5))
    )
    assert level == pytest.approx(0.05, abs=0.012)
    assert power > 0.95


@pytest.mark.parametrize("theta", [0, 0.25, 0.75])
def test_the_interval_covers_the_truth(theta):
    samples = thrown(Control(SS, theta), THREE_V, 200, 300)[THREE_V]
    intervals = [statistics.estimate({THREE_V: counts}, Detail.ORDERED, SS) for counts in samples]
    assert np.mean([low <= theta <= high for low, _, high in intervals]) >= 0.95
    assert np.median([high - low for low, _, high in intervals]) < 0.4
