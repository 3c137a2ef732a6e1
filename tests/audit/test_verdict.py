import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from bot.audit import audit_faces, audit_pairs, chi_square
from bot.audit.power import mean_found, power_on_faces
from bot.audit.verdict import Audit, audit_sample, audit_totals
from bot.dice.sample import FairTotals, Sample
from bot.wording.numbers import p_text
from tests.support.experiments import TWO_D6

# Four d20s as R's chisq.test reports them, and Labby's (2009) repeat of Weldon's experiment.
PUBLISHED = [
    ("6 8 2 2 3 2 2 6 7 3 4 8 8 6 3 7 7 4 5 7", 19.2, "p = 0.4441"),
    ("51 45 41 54 55 54 33 50 48 46 44 56 50 64 43 49 50 49 54 64", 20.08, "p = 0.3898"),
    (
        "496 477 518 469 504 492 491 551 507 499 474 527 519 532 493 506 503 473 509 460",
        19.872,
        "p = 0.4023",
    ),
    (
        "7952 99 104 111 111 104 120 109 98 93 107 99 107 110 116 109 118 122 104 107",
        116_912,
        "p < 1e-15",
    ),
    ("53222 52118 52465 52338 52244 53285", 24.73, "p = 0.000157"),
]


def successes(dice):
    return FairTotals.of(
        f"{dice}d6>=5", dict(enumerate(stats.binom.pmf(range(dice + 1), dice, 1 / 3)))
    )


@pytest.mark.parametrize(("counts", "statistic", "p"), PUBLISHED)
def test_chi_square_reproduces_published_figures(counts, statistic, p):
    audit = audit_faces([int(count) for count in counts.split()])
    assert audit.chi_square == pytest.approx(statistic, rel=2e-4)
    assert audit.df == len(counts.split()) - 1
    assert p_text(audit.p_value).startswith(p)
    assert audit.p_value > 0


@given(st.lists(st.integers(5, 10**6), min_size=2, max_size=100))
def test_chi_square_matches_scipy(counts):
    audit, expected = audit_faces(counts), stats.chisquare(counts)
    assert (audit.chi_square, audit.p_value) == pytest.approx(tuple(expected), abs=1e-12)


@pytest.mark.parametrize("counts", [[4, 0, 1, 1], [2, 2, 1, 1], [6, 0, 0, 0]])
def test_a_small_samples_p_is_simulated_and_matches_enumeration(counts):
    squares = [
        sum(rolls.count(face) ** 2 for face in range(4))
        for rolls in itertools.product(range(4), repeat=6)
    ]
    exact = np.mean(np.array(squares) >= sum(count**2 for count in counts))
    audit = audit_faces(counts)
    assert audit.p_value == pytest.approx(exact, abs=3 * math.sqrt(exact / 20_000))
    assert (audit, audit.simulations) == (audit_faces(counts), 20_000)


def test_a_simulated_p_is_never_zero():
    assert audit_faces([19, 0, 0, 0]).p_value == 1 / 20_001


def test_a_rough_audit_gives_the_same_verdicts_from_few_simulations():
    samples = np.random.default_rng(0).multinomial(24, [0.3, *[0.14] * 5], 40)
    rough, full = ([audit_faces(each, rough=how) for each in samples] for how in (True, False))
    assert [each.verdict for each in rough] == [each.verdict for each in full]
    assert {each.verdict for each in rough} >= {"suspicious", "too_few"}
    assert np.median([each.simulations for each in rough]) <= 200


@pytest.mark.parametrize(
    ("evidence", "p", "each", "expected"),
    [
        (100.01, 0.9, 1, "biased"),
        (99.99, 1e-9, 5, "suspicious"),
        (20.01, 0.9, 5, "suspicious"),
        (1, 0.0499, 1, "suspicious"),
        (19.99, 0.0501, 5, "fair"),
        (19.99, 0.0501, 4, "too_few"),
    ],
)
def test_each_verdict_starts_where_the_manual_says(evidence, p, each, expected):
    assert Audit((each,) * 6, 0, p, 0, math.log10(evidence), 0).verdict == expected


def test_a_sliding_window_says_at_most_suspicious():
    assert audit_sample(Sample("d6", (0, 0, 0, 0, 0, 50), sliding=True)).verdict == "suspicious"


def test_weldons_dice_give_pearsons_figure_and_are_convicted():
    counts = [185, 1149, 3265, 5475, 6114, 5194, 3067, 1331, 403, 105, 14, 4, 0]
    audit = audit_totals(counts, successes(12))
    assert (round(audit.chi_square, 2), audit.df, audit.verdict) == (35.49, 10, "biased")
    assert audit.p_value == pytest.approx(stats.chi2.sf(35.49, 10), rel=0.01)


@pytest.mark.parametrize(
    ("law", "n", "starts"),
    [
        (TWO_D6, 180, list(range(11))),
        (TWO_D6, 179, [0, 2, 3, 4, 5, 6, 7, 8, 9]),
        (TWO_D6, 36, [0, 3, 5, 6, 8]),
        (successes(6), 100, [0, 1, 2, 3, 4]),
    ],
)
def test_totals_are_pooled_from_the_thin_ends(law, n, starts):
    audit = audit_totals([n] + [0] * (len(law.totals) - 1), law)
    assert audit.pool_starts == starts


@given(st.lists(st.integers(1, 1_000), min_size=2, max_size=40), st.integers(1, 3_000))
def test_every_pool_expects_five_once_there_are_enough_rolls(weights, n):
    law = FairTotals.of("any", dict(enumerate(weights)))
    audit = audit_totals([n] + [0] * (len(weights) - 1), law)
    seen, fair = audit.pools
    assert audit.pool_starts == sorted(set(audit.pool_starts))
    assert seen.sum() == n
    assert fair.sum() == pytest.approx(1)
    assert len(seen) >= 2
    assert audit.rolls_short or (n * fair.min() > 4.999 and not audit.simulations)


def test_a_rare_success_needs_the_rolls_to_expect_five():
    natural_20 = FairTotals.of("1d20>=20", {0: 19, 1: 1})
    assert audit_totals([57, 3], natural_20).rolls_short == 40
    assert audit_totals([0, 1, 1, 1, 1, 2, 1, 1, 1, 1, 0], TWO_D6).rolls_short == 20


@pytest.mark.parametrize(
    "counts", [[5], [1, -1], [1.5, 2], [[1, 2], [3, 4]], [math.nan, 1], [math.inf, 1]]
)
def test_impossible_counts_are_a_value_error(counts):
    for audit in (audit_faces, audit_pairs, lambda each: audit_totals(each, TWO_D6)):
        with pytest.raises(ValueError, match=r"[Cc]ount"):
            audit(counts)


@pytest.mark.parametrize(("n", "chances"), [(60, [1 / 6] * 6), (10**6, TWO_D6.chances)])
def test_fair_dice_stay_inside_the_band(n, chances):
    band = chi_square.fair_band(n, np.array(chances))
    assert np.array_equal(band, stats.binom.interval(1 - 0.05 / len(chances), n, chances))


@pytest.mark.parametrize(
    ("counts", "too_even"),
    [([10] * 6, True), ([100, 101, 99, 100, 100, 100], True), ([50, 50], False), ([2] * 6, False)],
)
def test_counts_too_even_to_be_real_are_noticed(counts, too_even):
    assert chi_square.is_too_even(*audit_faces(counts).pools) == too_even


@pytest.mark.parametrize(("n", "sides"), [(60, 6), (600, 6), (100, 20)])
def test_real_dice_are_too_even_under_once_in_a_thousand(n, sides):
    fair = np.full(sides, 1 / sides)
    samples = np.random.default_rng(0).multinomial(n, fair, 20_000)
    evenest = samples[chi_square.statistic(samples).argsort()[:200]]
    assert sum(chi_square.is_too_even(each, fair) for each in evenest) <= 20


@pytest.mark.parametrize(("n", "sides"), [(120, 6), (200, 20), (5_000, 20)])
def test_the_stated_power_is_what_simulation_finds(n, sides):
    power, generator = power_on_faces(n, sides), np.random.default_rng(0)
    for share, rolls in ((power.found, n), (power.missed, n + power.more_rolls)):
        counts = generator.multinomial(
            rolls, [share, *[(1 - share) / (sides - 1)] * (sides - 1)], 4_000
        )
        found = np.mean(chi_square.statistic(counts) > stats.chi2.isf(0.05, sides - 1))
        assert found == pytest.approx(0.8, abs=0.03)


def test_the_stated_power_on_totals_is_what_simulation_finds():
    fair, totals = np.array(TWO_D6.chances), np.arange(2, 13)
    leans = fair * np.exp(np.outer(np.linspace(0, 0.3, 3_000), totals))
    leans /= leans.sum(axis=1, keepdims=True)
    lean = leans[np.abs(leans @ totals - mean_found(400, TWO_D6)).argmin()]
    counts = np.random.default_rng(0).multinomial(400, lean, 4_000)
    found = stats.chisquare(counts, 400 * fair, axis=1).pvalue < 0.05
    assert found.mean() == pytest.approx(0.8, abs=0.04)
