from fractions import Fraction

import numpy as np
import pytest

from bot.craps.control import ALL_SETS, NAMED, Control, DiceSet, Model, parse_set, secret_talent
from bot.craps.odds import PassLine, Strategy, best_play, break_even, making_by_axes, theta_for_gain
from bot.dice.pair import PAIRS
from bot.errors import Refusal
from tests.support.experiments import live_hands, seals

SS, WS = Model
TOTALS = np.eye(13)[[pair.total for pair in PAIRS]]


@pytest.mark.parametrize("model", Model)
def test_fair_dice_give_the_classic_figures(model):
    game = PassLine(model, 0.0)
    exact = Fraction(-7, 495), Fraction(557, 165), Fraction(1671, 196), Fraction(1768701, 38416)
    found = game.gain, game.throws_per_bet, game.hand_mean, game.hand_variance
    assert found == pytest.approx([float(each) for each in exact], rel=1e-12)
    assert 1 / game.at_least(154) == pytest.approx(5_590_264_072, abs=1)
    assert np.transpose(game.spectrum()).ravel() == pytest.approx(
        [
            0.8624737517,
            0.7417082715,
            0.7092067758,
            0.1866112011,
            1.2118448125,
            -0.0063755423,
            -0.0040426712,
            -0.2014265990,
        ],
        abs=1e-10,
    )


def test_gain_follows_the_closed_forms():
    t = np.linspace(0, 1, 21)
    assert PassLine(SS, t).gain == pytest.approx(
        (t**4 - 68 * t**3 - 72 * t**2 + 10064 * t - 448) / (72 * (10 - t) * (44 + t))
    )
    assert PassLine(WS, t).gain == pytest.approx(
        (42 * t**3 - 361 * t**2 + 682 * t - 21) / (27 * (5 - 2 * t) * (11 - 3 * t))
    )
    assert (break_even(SS), break_even(WS)) == pytest.approx((0.0445299, 0.0313088), abs=5e-8)


@pytest.mark.parametrize(
    ("model", "theta", "gain", "sevens", "mean", "variance", "tail", "largest"),
    [
        (SS, 0.1, 0.017739, 0.16250, 8.7105, 48.807, 0.07840, 0.866218),
        (SS, 0.25, 0.066394, 0.15625, 9.0078, 53.381, 0.08742, 0.871765),
        (SS, 0.5, 0.149733, 0.14583, 9.5629, 62.366, 0.10448, 0.880853),
        (SS, 1, 0.325000, 0.12500, 10.9630, 87.627, 0.14779, 0.898583),
        (WS, 0.1, 0.031464, 0.15556, 9.0691, 53.596, 0.08839, 0.871905),
        (WS, 0.25, 0.102454, 0.13889, 10.0445, 68.617, 0.11745, 0.885962),
        (WS, 0.5, 0.229045, 0.11111, 12.3097, 110.765, 0.18591, 0.909171),
        (WS, 1, 0.527778, 0.05556, 23.5385, 470.450, 0.44355, 0.954907),
    ],
)
def test_values_under_best_play(model, theta, gain, sevens, mean, variance, tail, largest):
    game = PassLine(model, theta)
    seven = (Control(model, theta).law(best_play(model).set_for(4)) @ TOTALS)[7]
    found = (
        game.gain,
        seven,
        game.hand_mean,
        game.hand_variance,
        game.at_least(20),
        game.spectrum()[0][0],
    )
    assert found == pytest.approx((gain, sevens, mean, variance, tail, largest), rel=1e-5, abs=5e-6)
    chances, lengths = game.hand_chances(1_000), np.arange(1_001)
    assert (chances.sum(), chances @ lengths, chances[20:].sum()) == pytest.approx(
        (1, mean, tail), rel=7e-5
    )


@pytest.mark.parametrize(
    ("axes", "weights"),
    [
        ("AA", "001234"),
        ("AB", "011232"),
        ("AC", "012222"),
        ("BB", "102214"),
        ("BC", "111222"),
        ("CC", "121024"),
    ],
)
def test_smith_scott_totals_on_each_pair_of_axes(axes, weights):
    assert (16 * Control(SS, 1).law(parse_set(axes)) @ TOTALS)[2:8] == pytest.approx(
        [int(w) for w in weights]
    )


@pytest.mark.parametrize(
    ("digits", "shifts"), [("1265", [-1, 0, -1, 0, 0, 4]), ("2323", [0, 0, 1, 0, 1, -4])]
)
def test_wong_shackleford_totals(digits, shifts):
    change = Control(WS, 1).law(parse_set(digits)) - 1 / 36
    assert (36 * change @ TOTALS)[2:8] == pytest.approx(shifts)


@pytest.mark.parametrize("theta", [0.01, 0.25, 0.5, 1])
def test_the_search_finds_the_same_best_sets_at_any_control(theta):
    play = best_play(SS, theta)
    assert [play.set_for(point).axes for point in (0, 4, 5, 6, 8, 9, 10)] == [
        "AA",
        "AC",
        "AC",
        "AB",
        "AB",
        "AC",
        "AC",
    ]
    assert best_play(WS, theta) == Strategy(DiceSet(1, 2, 6, 5), (NAMED["hard ways"],) * 3)


@pytest.mark.parametrize(
    ("model", "gain", "theta"),
    [(SS, 0.05, 0.1998), (SS, 0.1, 0.3518), (WS, 0.05, 0.1398), (SS, 0.325, 1), (WS, -7 / 495, 0)],
)
def test_gain_is_inverted(model, gain, theta):
    assert theta_for_gain(model, gain) == pytest.approx(theta, abs=5e-5)


@pytest.mark.parametrize(("model", "theta"), [(SS, 0), (SS, 0.75), (WS, 0.5)])
def test_real_hands_agree_with_the_exact_values(model, theta):
    hands, game = list(live_hands(Control(model, theta), 4_000, seed=0)), PassLine(model, theta)
    mean = np.mean([len(hand.throws) for hand in hands])
    bets = [t.event.wins for hand in hands for t in hand.throws if t.event.wins or t.event.loses]
    assert mean == pytest.approx(game.hand_mean, abs=3 * np.sqrt(game.hand_variance / len(hands)))
    assert np.mean(bets) == pytest.approx(game.win_chance, abs=1.5 / np.sqrt(len(bets)))


def test_half_of_all_members_have_no_talent():
    seal = seals(0)()
    thetas, counts = np.unique(
        [secret_talent(seal, member) for member in range(12_000)], return_counts=True
    )
    assert thetas.tolist() == [0, 0.25, 0.5, 0.75]
    assert counts / 12_000 == pytest.approx([1 / 2, 1 / 6, 1 / 6, 1 / 6], abs=0.012)


def test_every_one_of_the_576_sets_reads_back_from_its_name():
    assert len(ALL_SETS) == 576
    assert [parse_set(str(each)) for each in ALL_SETS] == list(ALL_SETS)


@pytest.mark.parametrize(
    ("text", "digits"),
    [
        ("Hardway set", "2323"),
        ("HARD WAYS", "2323"),
        ("3-V", "3531"),
        ("v3", "3531"),
        ("(3, 5, 3, 1)", "3531"),
    ],
)
def test_sets_go_by_their_usual_names(text, digits):
    assert parse_set(text).digits == digits


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1623", "opposite faces"),
        ("2333", "twice"),
        ("2327", "not a dice set"),
        ("lucky", "not a dice set"),
    ],
)
def test_an_impossible_set_names_the_cause(text, words):
    with pytest.raises(Refusal, match=words):
        parse_set(text)


@pytest.mark.parametrize(
    ("point", "axes", "chance"), [(4, "AC", 1 / 2), (6, "AB", 3 / 5), (5, "CC", 0)]
)
def test_perfect_control_makes_a_point_as_counting_its_sixteen_throws_says(point, axes, chance):
    making = making_by_axes(Model.SMITH_SCOTT, point, np.array([0, 1.0]))
    assert making[axes] == pytest.approx([(point - 1) / (point + 5), chance])
