from collections import Counter
from dataclasses import astuple
from itertools import product
from math import prod

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy import stats

from bot.errors import Refusal
from bot.tabletop.luck import recap_of
from bot.tabletop.notation import can_roll, parse
from bot.tabletop.odds import forecast, odds_of
from bot.wording.numbers import percent
from bot.wording.odds import explain
from tests.support.dice import roll


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        ("4d6d1", 15869 / 1296),
        ("6x 4d6d", 15869 / 1296),
        ("1d20+5 adv", 18.825),
        ("2d6rr1", 8),
        ("8d6mi2", 88 / 3),
        ("3d6e>=5", 15.75),
        ("3d6!p", 12),
        ("4d10t8f1", 0.8),
        ("{1d8!,1d6!}kh1", 6.478648),
        ("(1d6,1d8,1d10)kh2", 11.09375),
        ("d100e>1", 50.5 * (1 - 0.99**101) / 0.01),  # a die explodes at most 100 times
    ],
)
def test_a_mean_is_exact(text, mean):
    odds = odds_of(parse(text))
    assert (odds.exact, odds.success) == (True, None)
    assert odds.mean == pytest.approx(mean, abs=1e-6)


@pytest.mark.parametrize(
    ("text", "chance"),
    [
        ("1d20+5>=15", 0.55),
        ("2d6>=7", 21 / 36),
        ("1d20+1d4>=15", 0.425),
        ("d%<=65", 0.65),
        ("d20>=1d20", 0.525),
        ("sw8", 1 - 3 / 8 * 3 / 6),
        ("sr12", 1 - (2 / 3) ** 12),
        ("4cod", 1 - 0.7**4),
        ("d20+1>=30", 0),
    ],
)
def test_a_chance_of_success_is_exact(text, chance):
    assert odds_of(parse(text)).success == pytest.approx(chance, abs=1e-11)


@pytest.mark.parametrize(("count", "sides"), [(100, 100), (1000, 1000)])
def test_huge_sums_are_still_exact(count, sides):
    odds = odds_of(parse(f"{count}d{sides}"))
    assert odds.exact
    assert odds.mean == pytest.approx(count * (sides + 1) / 2, rel=1e-11)
    assert odds.sd == pytest.approx((count * (sides**2 - 1) / 12) ** 0.5, rel=1e-8)


def test_counted_successes_are_binomial():
    expected = dict(enumerate(stats.binom(12, 1 / 3).pmf(range(13))))
    assert odds_of(parse("12d6>=5")).distribution == pytest.approx(expected)


def test_a_roll_with_no_quick_exact_odds_is_simulated_and_says_so():
    found = forecast(parse("10d6ra6"))
    ((_, odds),) = found.rolls
    error = odds.sd / odds.simulated**0.5
    assert odds.mean == pytest.approx(35 + 3.5 * (1 - (5 / 6) ** 10), abs=4 * error)
    assert not odds.exact
    assert "simulated rolls" in explain(found).rolls[0].method


def test_a_contest_counts_wins_ties_and_losses():
    contest = forecast(parse("d6"), parse("d4")).contest
    assert (contest.win, contest.tie, contest.lose) == pytest.approx((14 / 24, 4 / 24, 6 / 24))
    with pytest.raises(Refusal, match="one roll with one other"):
        forecast(parse("d6; d8"), parse("d4"))


def test_a_slim_chance_is_never_rounded_to_none():
    assert [percent(p) for p in (0, 1e-9, 0.55, 1 - 1e-9, 1)] == [
        "0%",
        "under 0.01%",
        "55%",
        "over 99.99%",
        "100%",
    ]


@pytest.mark.parametrize(
    ("faces", "percentile"),
    [({20: 1}, 19.5 / 20), ({1: 1, 2: 1}, 2 / 400), ({10: 5000, 11: 5000}, 0.5)],
)
def test_luck_is_the_share_of_fair_totals_below_with_half_of_the_ties(faces, percentile):
    assert recap_of({1: faces}, 20).players[0].percentile == pytest.approx(percentile)


def test_a_recap_knows_how_often_someone_is_that_unlucky():
    recap = recap_of({1: {3: 1}, 2: {17: 1}, 3: {9: 1}}, 20)
    assert [luck.player for luck in recap.players] == [2, 3, 1]
    assert recap.chance_of_worst == pytest.approx(1 - (17 / 20) ** 3)


class _NeedsADie(Exception):
    pass


def brute_force(expression, most_rolls):
    """Roll every sequence of faces, shortest first. Gives what they gave, and the chance left."""
    totals, outcomes = Counter(), Counter()
    waiting = [((), ())]
    for faces, sizes in waiting:
        left = list(faces)

        def draw(sides, left=left):
            if not left:
                raise _NeedsADie(sides)
            return left.pop(0)

        try:
            (result,) = expression.roll(draw)
        except _NeedsADie as needed:
            (sides,) = needed.args
            if len(waiting) < most_rolls:
                waiting += [((*faces, face), (*sizes, sides)) for face in range(1, sides + 1)]
        else:
            totals[result.total] += 1 / prod(sizes)
            outcomes[result.outcome] += 1 / prod(sizes)
    return totals, outcomes, 1 - totals.total()


def assert_agree(expression, most_rolls):
    odds = odds_of(expression)
    totals, outcomes, unseen = brute_force(expression, most_rolls)
    slack = 1e-9 if odds.exact else 0.03
    assert sum(odds.distribution.values()) == pytest.approx(1)
    for found, worked_out in ((totals, odds.distribution), (outcomes, odds.outcomes or {None: 1})):
        for key in {*found, *worked_out}:
            assert -slack <= worked_out.get(key, 0) - found[key] <= unseen + slack
    if hasattr(rule := expression.parts[0].rule, "bounds"):
        assert rule.bounds[0] <= min(totals, default=rule.bounds[0])
        assert rule.bounds[1] >= max(totals, default=rule.bounds[1])


@pytest.mark.parametrize(
    "text",
    [
        *("sw4-1", "sr4", "3wod7", "2cod9", "0cod", "fitd3", "fitd1", "fitd0", "coc45p1", "pbta-1"),
        *("3d4!kh2", "2d4!dl1", "3d4!!kl2", "2d4kh1!", "2d4ro1!p", "2d4!ro1", "3d4kh2mi2t3f1"),
    ],
)
def test_the_odds_agree_with_rolling_every_possibility(text):
    assert odds_of(parse(text)).exact
    assert_agree(parse(text), most_rolls=3_000)


def joined(*parts):
    return st.tuples(*(st.sampled_from(part.split("|")) for part in parts)).map("".join)


DICE = joined("|2|3", "d3|d4|dF", "||ro1|rr<2|ro>2", "|||!|!!|!p|xo", "|mi2|ma2", "||kh1|dl1|kl2")
COUNTED = st.builds(str.__add__, DICE, st.sampled_from(["", "", "t2", "t3f1", ">=2", "p1"]))
TERMS = st.recursive(
    COUNTED | st.sampled_from("123"),
    lambda inner: (
        st.builds("({}{}{})".format, inner, st.sampled_from("+-*/"), inner)
        | st.builds("{{{},-{}}}{}".format, inner, inner, st.sampled_from(["kh1", "kl1", ">=1", ""]))
    ),
    max_leaves=2,
)


@settings(max_examples=60, deadline=None)
@given(st.builds("({}){}".format, TERMS, st.sampled_from(["", "", ">=3", "<1d4"])))
def test_rolling_the_odds_and_brute_force_agree_on_any_expression(text):
    assume(can_roll(text))
    assert_agree(parse(text), most_rolls=800)


def test_opposed_rolls_in_call_of_cthulhu_go_by_level_and_then_skill():
    def level(roll, skill):
        return 4 if roll == 1 else sum(roll <= skill // part for part in (1, 2, 5))

    pairs = [(level(a, 80), level(b, 20)) for a in range(1, 101) for b in range(1, 101)]
    expected = (
        sum(a >= b and a > 0 for a, b in pairs) / 10_000,
        pairs.count((0, 0)) / 10_000,
        sum(a < b for a, b in pairs) / 10_000,
    )
    assert astuple(forecast(parse("coc80"), parse("coc20")).contest) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("first", "second", "words"),
    [
        ("d%<=80", "d%<=20", "roll under"),
        ("3d6", "3d6<=10", "roll under"),
        ("pbta+1", "pbta", "no opposed rolls"),
        ("coc50", "d100", "scored differently"),
        ("sr6", "2d6", "scored differently"),
    ],
)
def test_rolls_with_no_rule_for_a_winner_are_not_compared(first, second, words):
    with pytest.raises(Refusal, match=words):
        forecast(parse(first), parse(second))


@pytest.mark.parametrize(
    ("text", "sides"),
    [
        ("d20>=15", [20]),
        ("d6even", [6]),
        ("1d20+9 vs 21 adv", [20, 20]),
        ("crit(1d4+2)", [4, 4]),
        ("crit(2d3kh1) dc5", [3] * 4),
        ("pf+11 dc24", [20]),
        ("pf+30 dc20", [20]),
    ],
)
def test_the_odds_of_checks_and_crits_are_those_of_every_way_to_roll_them(text, sides):
    ways = [roll(text, faces)[0] for faces in product(*(range(1, n + 1) for n in sides))]
    odds = odds_of(parse(text))
    for found, seen in ((odds.distribution, "total"), (odds.outcomes, "outcome")):
        counts = Counter(getattr(way, seen) for way in ways if getattr(way, seen) is not None)
        assert found == pytest.approx({key: times / len(ways) for key, times in counts.items()})


def test_luck_with_very_many_dice_carries_on_from_the_exact_figure():
    def luck(dice):
        return recap_of({1: {500: dice - 8, 1000: 8}}, 1000).players[0].percentile

    assert luck(151) == pytest.approx(luck(150), abs=0.001)
    assert recap_of({1: {1: 10**6}}, 1000, low_is_lucky=True).players[0].percentile == 1
