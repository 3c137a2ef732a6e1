from collections import Counter
from functools import partial

import numpy as np
import pytest
from scipy import stats

from bot.audit.shooters.evidence import either_break_even, log_evidence
from bot.audit.shooters.verdict import audit_both_models, audit_shooter
from bot.craps.control import NAMED, Control, Model
from bot.craps.odds import best_play, break_even, parse_gain
from bot.craps.record import Detail
from bot.errors import Refusal
from bot.wording import shooters as wording
from tests.support.experiments import point_throws

SS, WS = Model
HARD_WAYS, THREE_V = NAMED["hard ways"], NAMED["3V"]


def growth(shooter_law, dice_set, detail, model, null):
    """How much one more throw multiplies the evidence, on average."""
    counts = np.random.default_rng(0).multinomial(80, Control(model, 0.3).law(dice_set))
    now, after = (
        log_evidence({dice_set: each}, detail, model, null)
        for each in (counts, counts + np.eye(36, dtype=int))
    )
    return shooter_law @ np.exp(after - now)


def typical(control, dice_set, throws, **known):
    return point_throws(np.rint(throws * control.law(dice_set)), dice_set, **known)


@pytest.mark.parametrize("detail", Detail)
@pytest.mark.parametrize("model", Model)
def test_evidence_cannot_grow_on_average_under_any_control_up_to_the_null(model, detail):
    even, fair = (Control(model, theta).law(THREE_V) for theta in (break_even(model), 0))
    assert growth(even, THREE_V, detail, model, lambda _: break_even(model)) == pytest.approx(1)
    assert growth(fair, THREE_V, detail, model, lambda _: break_even(model)) < 1
    assert growth(fair, THREE_V, detail, model, lambda _: 0) == pytest.approx(1)


@pytest.mark.parametrize("detail", Detail)
@pytest.mark.parametrize("model", Model)
def test_nor_can_it_for_a_break_even_shooter_of_either_model(model, detail):
    null = partial(either_break_even, model=model, detail=detail, sets_known=True)
    for dice_set in (*NAMED.values(), best_play(WS).come_out):
        for shooter in Model:
            law = Control(shooter, break_even(shooter)).law(dice_set)
            assert growth(law, dice_set, detail, model, null) <= 1 + 1e-12
        assert detail is not Detail.ORDERED or null(dice_set) == break_even(model)


def test_without_sets_the_null_is_the_fewest_sevens_that_only_break_even():
    # Sevens fall by θ/4 of themselves in one model, and by 2θ/3 in the other.
    null = either_break_even(THREE_V, SS, Detail.SEVEN, sets_known=False)
    assert null == pytest.approx(0.0313088 * 8 / 3, abs=1e-6)


@pytest.mark.parametrize(("theta", "skill"), [(0.0313088, "control"), (0.045, "beats_the_game")])
def test_a_shooter_whose_sets_are_unknown_beats_the_game_only_above_break_even(theta, skill):
    record = typical(Control(WS, theta), HARD_WAYS, 3_000_000, sets_known=False)
    audits = audit_both_models(record)
    assert [(audit.model, audit.skill) for audit in audits] == [(WS, skill), (SS, skill)]


def test_slight_control_is_found_and_said_to_be_too_little():
    assert audit_shooter(typical(Control(SS, 0.02), THREE_V, 32_000), SS).skill == "control"
    audit = audit_shooter(typical(Control(SS, 0.02), THREE_V, 1_000_000), SS)
    assert "of about 2 in 100 throws. It is too little to beat" in wording.meaning([audit])


def test_the_throws_asked_for_give_the_verdict_four_times_in_five():
    wanted = audit_shooter(point_throws([0] * 36, THREE_V), SS).throws_wanted
    on_axis, off_axis = 2 * 6 + 2, 0  # 3-3 and 1-1, with hard ways

    def proves(hits):
        counts = Counter({on_axis: hits, off_axis: wanted - hits})
        audit = audit_shooter(point_throws([counts[code] for code in range(36)], HARD_WAYS), SS)
        return audit.skill in ("control", "beats_the_game")

    fewest = next(filter(proves, range(int(0.54 * wanted), wanted)))
    assert stats.binom.sf(fewest - 1, wanted, (4 + 5 * 0.25) / 9) == pytest.approx(0.8, abs=0.03)
    assert wanted == pytest.approx(265, rel=0.06)


@pytest.mark.parametrize(
    ("theta", "throws", "skill"), [(0, 36, "too_few"), (0.1, 216, "too_few"), (0, 216, "no_sign")]
)
def test_a_record_is_too_short_until_it_could_prove_modest_control_or_rules_it_out(
    theta, throws, skill
):
    counts = typical(Control(SS, 0), THREE_V, throws).by_set(SS)[THREE_V]
    counts[2 * 6 + 2] += 200 * theta
    assert audit_shooter(point_throws(counts, THREE_V), SS).skill == skill


@pytest.mark.parametrize("model", Model)
def test_a_file_needs_twice_the_evidence(model):
    record = typical(Control(model, 0), THREE_V, 36)
    assert [audit.threshold for audit in audit_both_models(record)] == [200, 200]
    assert audit_shooter(record, model).threshold == 100


def test_throws_that_say_nothing_give_no_estimate():
    audit = audit_shooter(point_throws([0] * 36, THREE_V), SS)
    assert "Control θ" not in dict(wording.working(audit))


@pytest.mark.parametrize(
    ("given", "gain"), [("5%", 0.05), (5.0, 0.05), ("0.05", 0.05), ("0.5%", 0.005), (-1.0, -0.01)]
)
def test_a_gain_is_a_share_or_a_percentage(given, gain):
    assert parse_gain(given) == pytest.approx(gain)


def test_a_gain_that_is_no_number_is_refused():
    with pytest.raises(Refusal, match="such as 5%"):
        parse_gain("lots")
