import numpy as np
import pytest
from scipy import stats

from bot.audit.order import Change, Repeats, Streak, Untested, order_in, order_of
from bot.dice.sample import RollSequence, Sample
from bot.wording.audit_output import audit_json
from tests.support.experiments import d20_that_turns, sticky_d6


def sample_of(rolls, sides=6):
    counts = tuple(np.bincount(rolls, minlength=sides).tolist())
    return Sample("die", counts, sequence=RollSequence.of(rolls))


@pytest.mark.parametrize(("repeats", "pattern"), [(0.30, "streaks"), (0.05, "alternation")])
def test_a_d6_that_repeats_too_often_or_too_seldom_is_flagged(repeats, pattern):
    generator = np.random.default_rng(0)
    found = [order_of(sticky_d6(repeats, 300, generator)) for _ in range(100)]
    assert sum(order.is_flagged for order in found) >= 90
    assert audit_json(sample_of(sticky_d6(repeats, 600, generator)))["order"]["pattern"] == pattern


def test_a_d20_that_changed_partway_is_flagged_and_placed():
    generator = np.random.default_rng(0)
    found = [order_of(d20_that_turns(generator)) for _ in range(100)]
    changes = [order.oddest for order in found if order.is_flagged]
    assert sum(isinstance(each, Change) and each.outcome == 0 for each in changes) >= 90
    assert np.median([abs(each.rolls_before - 1_000) for each in changes]) < 30


def test_a_d100_that_starts_to_roll_high_is_flagged():
    generator = np.random.default_rng(0)
    rolls = np.r_[generator.integers(100, size=300), generator.integers(45, 100, size=300)]
    order = order_of(rolls)
    assert (order.is_flagged, order.oddest.outcome) == (True, None)
    assert order.oddest.share_before < 0.5 < order.oddest.share_after


def test_high_and_low_in_turn_are_flagged_although_repeats_are_rare_anyway():
    rolls = np.random.default_rng(0).integers(50, size=60) + 50 * (np.arange(60) % 2)
    order = order_of(rolls)
    assert (order.is_flagged, order.oddest) == (True, Repeats(by_half=True, seen=0, expected=29))


def test_one_long_streak_is_flagged():
    rolls = np.random.default_rng(0).integers(6, size=3_000)
    rolls[1_000:1_014] = [0, *[5] * 12, 0]
    order = order_of(rolls)
    assert (order.is_flagged, order.oddest) == (True, Streak(5, length=12, start=1_001))
    sixes = np.bincount(rolls) / 3_000
    assert order.p_value == pytest.approx(10 * 3_000 * (1 - sixes) @ sixes**12, rel=0.15)


def test_a_change_is_fishers_exact_test_allowing_for_every_look():
    generator = np.random.default_rng(0)
    early, late = (generator.permutation([1] * hits + [0] * (500 - hits)) for hits in (150, 230))
    fisher = stats.fisher_exact([[150, 350], [230, 270]], alternative="less").pvalue
    assert order_of(np.r_[early, late]).p_value == pytest.approx(fisher * 2 * 19 / 0.15)


@pytest.mark.parametrize(
    "counts", [[50] * 6, [20, 20, 20, 20, 20, 200], [190, 10], [3] * 100, [300, 300, 2]]
)
def test_shuffled_rolls_are_seldom_flagged_however_loaded_the_die(counts):
    generator, rolls = np.random.default_rng(0), np.repeat(np.arange(len(counts)), counts)
    p_values = np.array([order_of(generator.permutation(rolls)).p_value for _ in range(400)])
    assert np.mean(p_values < 0.01) <= 0.01
    assert np.mean(p_values < 0.1) <= 0.1


@pytest.mark.parametrize(
    ("rolls", "why"),
    [
        (np.repeat(range(6), 9), Untested.SORTED),
        (np.arange(30)[::-1], Untested.SORTED),
        (np.repeat([0, 9, 10, 1, 2], 9), Untested.SORTED),
        (np.arange(19) % 6, Untested.TOO_FEW),
        (np.full(30, 2), Untested.ALL_ALIKE),
    ],
)
def test_some_lists_are_noted_and_not_tested(rolls, why):
    assert order_of(rolls) is why
    assert audit_json(sample_of(rolls, 30))["order"]["p_value"] is None


def test_rolls_that_all_differ_are_not_taken_for_sorted():
    assert not order_of(np.random.default_rng(0).permutation(30)).is_flagged


def test_the_order_never_changes_the_verdict():
    cycle = audit_json(sample_of(np.arange(600) % 6))
    assert cycle["verdict"] == "fair"
    assert cycle["order"]["p_value"] < 1e-9
    assert audit_json(Sample("counts", (100,) * 6))["order"] is None


def test_pairs_are_tested_by_their_totals():
    codes = np.tile([5, 30, 5, 30, 5, 30, 0, 0, 0, 0, 0, 0], 10)  # 1-6 and 6-1, then 1-1
    sample = Sample("duel", (0,) * 36, paired=True, sequence=RollSequence.of(codes))
    assert order_in(sample).oddest.seen == 100
