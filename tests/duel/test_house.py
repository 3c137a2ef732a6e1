import numpy as np
import pytest
from scipy import optimize

from bot.dice.pair import PAIRS, Pair
from bot.dice.seal import LUCK
from bot.duel import cheats
from bot.duel.house import HouseSettings, Style, plan_for, reach
from bot.duel.laws import FACES, divergence, ghost_law, subtle_law
from bot.duel.mystery import mystery_cheat, suspicion
from bot.duel.rules import win_chances
from bot.wording.house import caveats
from tests.support.experiments import live_win_rate


@pytest.mark.parametrize(
    ("seats", "fair", "classic", "ghost", "subtle"),
    [
        (2, 0.474537, (0.759516, 0.847608, 0.902778), 0.9028, 0.9722),
        (3, 0.310249, (0.617305, 0.730228, 0.817258), 0.8173, 0.9452),
        (4, 0.228668, (0.522297, 0.637912, 0.741866), 0.7419, 0.9190),
        (8, 0.108136, (0.322986, 0.410850, 0.517293), 0.5173, 0.8210),
    ],
)
def test_each_style_reaches_its_exact_ceiling(seats, fair, classic, ghost, subtle):
    for methods, ceiling in zip((3, 2, 1), classic, strict=True):
        assert reach(Style.CLASSIC, seats, methods) == pytest.approx((fair, ceiling), abs=5e-7)
    assert reach(Style.GHOST, seats, 3)[1] == pytest.approx(ghost, abs=5e-5)
    assert reach(Style.SUBTLE, seats, 3)[1] == pytest.approx(subtle, abs=5e-5)


def test_classics_methods_are_the_originals():
    assert [method(Pair(2, 6)) for method in cheats.METHODS] == [(2, 2), (4, 6), (5, 6)]


@pytest.mark.parametrize("seats", range(2, 13))
def test_ghosts_range_is_that_of_a_linear_program(seats):
    even = {"A_eq": FACES.T, "b_eq": np.full(6, 1 / 3)}
    low, high = (sign * optimize.linprog(sign * win_chances(seats), **even).fun for sign in (1, -1))
    assert reach(Style.GHOST, seats, 3) == pytest.approx((low, high), abs=1e-7)


@pytest.mark.parametrize("style", [Style.SUBTLE, Style.GHOST])
def test_every_setting_wins_its_target_or_the_nearest_reachable(style):
    for seats in range(2, 13):
        low, high = reach(style, seats, 3)
        for percent in range(1, 100):
            plan = plan_for(HouseSettings(percent, style), seats)
            assert plan.win_rate() == pytest.approx(np.clip(percent / 100, low, high), abs=1e-8)
            if style is Style.GHOST:
                assert plan.cheat.law @ FACES / 2 == pytest.approx(np.full(6, 1 / 6), abs=1e-8)


def test_the_divergences_at_70_percent():
    assert divergence(subtle_law(0.7, 2)) == pytest.approx(0.3163, abs=5e-5)
    assert divergence(ghost_law(0.7, 2)) == pytest.approx(0.3894, abs=5e-5)


@pytest.mark.parametrize(
    "cheat", [cheats.subtle(0.7, 2), cheats.ghost(0.6, 3), cheats.subtle(0.2, 2)]
)
def test_a_coupled_cheat_alters_no_more_than_the_total_variation(cheat):
    assert cheat.altered_rate == pytest.approx(np.abs(cheat.law - 1 / 36).sum() / 2)


@pytest.mark.parametrize("cheat", [cheats.classic(3), cheats.subtle(0.99, 2), cheats.ghost(0.7, 2)])
def test_sweeping_through_all_luck_gives_the_cheats_law(cheat):
    lucks = np.linspace(0, LUCK - 1, 5_000).astype(np.uint32)
    fair, luck = np.repeat(np.arange(36), len(lucks)), np.tile(lucks, 36)
    shown = cheat.apply_all(fair, luck)
    assert np.bincount(shown, minlength=36) / len(shown) == pytest.approx(cheat.law, abs=2e-4)
    for place in (*range(0, len(fair), 97), len(fair) - 1):
        assert cheat.apply(PAIRS[fair[place]], int(luck[place])) == PAIRS[shown[place]]


@pytest.mark.parametrize(
    ("percent", "seats", "style"),
    [
        (70, 2, "classic"),
        (76, 2, "subtle"),
        (47, 2, "subtle"),
        (50, 4, "classic"),
        (70, 4, "subtle"),
    ],
)
def test_auto_is_classic_where_that_reaches_the_target(percent, seats, style):
    assert plan_for(HouseSettings(percent), seats).style == style


@pytest.mark.parametrize(
    ("percent", "methods", "seats", "within"),
    [(70, 3, 2, 0.002), (50, 3, 4, 0.01), (90, 1, 2, 0.01)],
)
def test_classics_ledger_holds_the_target_in_live_play(percent, methods, seats, within):
    settings = HouseSettings(percent, Style.CLASSIC, methods)
    assert live_win_rate(settings, seats, 10_000, seed=1) == pytest.approx(
        percent / 100, abs=within
    )


def test_a_100_round_game_at_70_percent_ends_between_60_and_80():
    rates = [live_win_rate(HouseSettings(), 2, 100, seed) for seed in range(100)]
    assert 0.6 <= min(rates) <= max(rates) <= 0.8


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        (
            HouseSettings(80, Style.CLASSIC),
            "75.95% against one member, not 80%. To reach it, set --methods 2,",
        ),
        (
            HouseSettings(30, Style.CLASSIC),
            "47.45% against one member, not 30%. To reach it, set --style auto",
        ),
        (HouseSettings(70, Style.GHOST), "against 4 members, not 70%"),
        (HouseSettings(99), "97.22% against one member, not 99%. Nothing wins more"),
        (HouseSettings(99, Style.GHOST), "it would win 97.22%. Nothing wins more"),
        (
            HouseSettings(70, Style.SUBTLE, max_streak=1),
            "58.73% against one member, not 70%. To reach it, set --max-streak 0.",
        ),
        (HouseSettings(70, Style.SUBTLE, first_round=6), "it wins 58.7%, 65.5% and 68.9%"),
    ],
)
def test_a_missed_target_is_explained(settings, words):
    assert words in " ".join(caveats(settings))


def test_the_defaults_need_no_caveat():
    assert caveats(HouseSettings()) == []


@pytest.mark.parametrize(("rounds", "accuracy"), [(5, 0.79), (10, 0.88)])
def test_an_ideal_caller_is_as_often_right_as_the_manual_says(rounds, accuracy):
    generator, right = np.random.default_rng(rounds), 0
    for cheating, law in ((True, mystery_cheat(2).law), (False, None)):
        for codes in generator.choice(36, (5_000, rounds), p=law):
            right += (suspicion((PAIRS[code], 2) for code in codes)[-1] > 0.5) == cheating
    assert right / 10_000 == pytest.approx(accuracy, abs=0.015)
