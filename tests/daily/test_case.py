from datetime import UTC, datetime
from statistics import mean, median

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.daily.case import FULL_POINTS, MAX_LOOKS, Case, Form, Look, Suspect
from bot.daily.detective import Grounds, guilt_by_look, investigate, review
from bot.daily.week import Weekday, day_at, weekday_of
from bot.dice.pair import Pair
from bot.dice.seal import Seal
from bot.duel.laws import FAIR
from bot.wording.daily import judgement
from tests.support.detectives import blind, cases, in_turn, mean_score

new_cases = st.builds(
    Case, st.builds(Seal, st.binary(min_size=32, max_size=32)), st.sampled_from(Weekday)
)
trails = st.lists(st.sampled_from(Suspect), max_size=MAX_LOOKS)


def after(case, trail):
    for suspect in trail:
        case = case.after_look(suspect)
    return case


@given(new_cases, trails)
def test_a_suspects_throws_do_not_depend_on_the_order_of_looks(case, trail):
    one, other = after(case, trail), after(case, sorted(trail))
    assert all(one.dossier(suspect) == other.dossier(suspect) for suspect in Suspect)


@given(new_cases, trails)
def test_only_the_culprit_alters_a_throw_and_is_never_ruled_out(case, trail):
    case = after(case, trail)
    assert {throw.suspect for throw in case.unmasked() if throw.altered} <= {case.culprit}
    assert guilt_by_look(case)[-1][case.culprit] > 0


@given(new_cases, st.integers(0, 25), st.sampled_from(Suspect))
def test_a_case_has_twenty_looks_and_one_accusation(case, looks, accused):
    closed = after(case, [Suspect.OWL] * looks).after_accusing(accused)
    assert closed.points == (40 - min(looks, 20) if accused is case.culprit else 0)
    assert closed.after_look(Suspect.FOX).after_accusing(case.culprit) == closed


@given(st.integers(0, 2**32))
def test_the_cheat_follows_the_utc_weekday(moment):
    assert weekday_of(day_at(moment)).level == datetime.fromtimestamp(moment, UTC).isoweekday()


def test_fair_dice_throw_one_double_in_six_and_have_half_strength():
    assert Form.of(FAIR) == pytest.approx((1 / 6, 1 / 2))


@pytest.mark.parametrize(
    ("weekday", "looks", "right"),
    [(Weekday.MONDAY, 3, 0.98), (Weekday.THURSDAY, 6, 0.94), (Weekday.SUNDAY, 12, 0.84)],
)
def test_the_week_gets_harder_and_skill_pays(weekday, looks, right):
    dealt = cases(weekday, 400, seed=1)
    ideal = list(map(investigate, dealt))
    assert median(len(case.looks) for case in ideal) == pytest.approx(looks, abs=1)
    assert mean(case.solved for case in ideal) == pytest.approx(right, abs=0.05)
    guess, thumb, best = (
        mean_score(played, FULL_POINTS)
        for played in (list(map(blind, dealt)), [in_turn(case, 8) for case in dealt], ideal)
    )
    assert guess + 3 < thumb < best - 3


DOUBLES, WEAK = (Pair(2, 2),) * 3, (Pair(1, 3),) * 3


@pytest.mark.parametrize(
    ("throws", "accused", "grounds", "if_right", "if_wrong"),
    [
        ([], Suspect.FOX, Grounds.BLIND, "Lucky", "A blind guess"),
        ([DOUBLES] * 2, Suspect.FOX, Grounds.SOUND, "A sound call", "Unlucky"),
        ([WEAK], Suspect.OWL, Grounds.HASTY, "A bit lucky", "Too hasty"),
        ([DOUBLES], Suspect.OWL, Grounds.CONTRARY, "Lucky", "Against the evidence"),
    ],
)
def test_a_call_is_judged_by_what_was_seen(throws, accused, grounds, if_right, if_wrong):
    looks, words = tuple(Look(Suspect.FOX, each) for each in throws), {}
    for dealt in cases(Weekday.FRIDAY, 20, seed=0):
        case = Case(dealt.seal, dealt.weekday, looks, accused)
        assert review(case).grounds is grounds
        words[case.solved] = judgement(case, review(case))[0]
    assert words == {True: if_right, False: if_wrong}
