import json
import math
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.audit import audit_faces
from bot.audit.verdict import Wins, audit_sample
from bot.charts.audit import audit_chart
from bot.dice.sample import COIN, FairTotals, RollSequence, Sample
from bot.duel.laws import ghost_law
from bot.wording.account import account_of
from bot.wording.audit_output import audit_json, audit_text
from bot.wording.numbers import evidence_text, percents
from bot.wording.working import TextTable, Working
from tests.support.experiments import TWO_D6, d20_that_turns

LABBY = (53222, 52118, 52465, 52338, 52244, 53285)


@pytest.mark.parametrize(
    ("counts", "verdict", "words"),
    [
        ((0, 0, 0, 0, 0, 12), "biased", "83 extra in 100 rolls. That is enough to matter"),
        (
            (0, *[60] * 5),
            "biased",
            "A one comes up 0% of the time instead of 16.7%: about 17 fewer",
        ),
        (
            LABBY,
            "biased",
            "A six comes up 16.9% of the time instead of 16.7%: about one extra in 470 rolls. "
            "That is too small to notice in play.",
        ),
        ((16_700_000, *[16_660_000] * 5), "biased", "16.70% of the time instead of 16.67%"),
        (
            (10, 10, 10, 10, 10, 23),
            "suspicious",
            "A fair d6 does that 1 time in 756, and to one face or another about 1 time in 130.",
        ),
        ((1050, 950, 1050, 950, 1030, 970), "suspicious", "this uneven about 1 time in 27."),
        ((3, 4, 3, 4, 3, 3), "too_few", "10 more rolls"),
        ((0,) * 6, "too_few", "30 more rolls"),
        ((5,) * 6, "fair", "and go unnoticed"),
    ],
)
def test_each_verdict_says_what_it_means(counts, verdict, words):
    account = account_of(Sample("d6", counts))
    assert account.audit.verdict == verdict
    assert words in account.meaning


def test_a_window_that_cannot_convict_does_not_say_that_100_would():
    text = audit_text(Sample("d6", (0, 0, 0, 0, 0, 6), sliding=True), working=True)
    assert text.startswith("d6: Suspicious")
    assert not re.search("100 (means|convicts)", text)
    assert "however often" not in text


def test_ghost_hides_from_chi_square_and_the_audit_explains_why():
    counts = np.rint(ghost_law(0.7, 2) * 600).astype(int)
    account = account_of(Sample("duel", tuple(counts.tolist()), paired=True))
    assert account.audit.verdict == "biased"
    assert account.audit.p_value > 0.9
    doubles = counts[::7].sum() / counts.sum()
    assert account.meaning.startswith(f"{100 * doubles:.3g}% of the pairs are doubles")
    assert "chi-square misses it" in account.meaning


@pytest.mark.parametrize(("won", "play_on"), [(20, True), (15, False)])
def test_dice_that_look_fair_but_are_well_ahead_say_to_play_on(won, play_on):
    meaning = account_of(Sample("duel", (1,) * 36, paired=True), Wins(30, won, 14.4)).meaning
    assert ("won 20 of 30 rounds" in meaning and "Play on" in meaning) == play_on


def test_a_statement_of_power_names_its_test():
    assert account_of(Sample("d20", (12,) * 20)).could_hide.startswith(
        "With 240 rolls, the chi-square test would probably notice a face that came up 1"
    )


def test_a_change_says_about_where():
    rolls = d20_that_turns(np.random.default_rng(0))
    sample = Sample("d20", tuple(np.bincount(rolls).tolist()), sequence=RollSequence.of(rolls))
    (oddity,) = account_of(sample).oddities
    place, before, after = re.search(
        r"roll ([\d,]+): a one came up (.+?)%.* and (.+?)%", oddity
    ).groups()
    assert int(place.replace(",", "")) == pytest.approx(1_000, abs=100)
    assert (float(before), float(after)) == pytest.approx((5, 15), abs=3)
    assert audit_json(sample)["order"]["changed_after"] == pytest.approx(1_000, abs=100)


def test_the_warning_leads_and_the_reading_follows_the_headline():
    text = audit_text(Sample("Red", (100,) * 6), how_read="Read as counts.", warning="Careful.")
    assert text.startswith("Careful.\nRed: No sign of bias\nRead as counts.\n")
    assert "too even" in text


def test_a_coins_faces_have_names():
    assert "Heads comes up 70%" in audit_text(Sample("coin", (700, 300), faces=COIN))


def test_the_working_adds_up():
    table = Working.of(audit_faces([10, 20, 30])).passages()[1]
    assert table.rows[1:] == [
        ("1", "10", "20.0", "5.00"),
        ("2", "20", "20.0", "0.00"),
        ("3", "30", "20.0", "5.00"),
        ("Sum", "60", "60", "10.00"),
    ]


def test_the_working_names_its_pools_and_gathers_the_rest():
    audit = audit_sample(Sample("2d6", (0, 6, 6, 8, 10, 12, 10, 8, 12, 0, 0), law=TWO_D6))
    assert Working.of(audit).passages(terms=2)[1].rows[1:] == [
        ("10", "12", "6.0", "6.00"),
        ("11…12", "0", "6.0", "6.00"),
        ("Rest", "60", "60.0", "0.00"),
        ("Sum", "72", "72", "12.00"),
    ]


def test_a_table_too_wide_goes_on_below_and_loses_no_digit():
    table = TextTable([("Face", "Seen", "Fair"), ("1", "16700000", "16666667")])
    assert table.text(22) == "Face     Seen     Fair\n   1 16700000 16666667"
    assert table.text(21) == "Face     Seen\n   1 16700000\n\nFace     Fair\n   1 16666667"


@given(st.floats(0, 1), st.floats(1e-9, 1e-2))
def test_unequal_shares_never_read_alike(share, gap):
    one, other = percents(share, abs(share - gap))
    assert one != other or abs(2 * share - gap) < 1e-9
    assert float(one[:-1]) == pytest.approx(100 * share, abs=0.051)


@pytest.mark.parametrize(
    ("value", "text"),
    [(99.9, "99"), (100, "100"), (1, "1"), (0.001, "under 0.01"), (3e40, "10^40")],
)
def test_evidence_is_never_rounded_up_to_a_threshold(value, text):
    assert evidence_text(math.log10(value)) == text


@settings(max_examples=40)
@given(
    st.lists(
        st.tuples(st.integers(0, 40) | st.integers(0, 10**11), st.integers(1, 10**9)),
        min_size=2,
        max_size=8,
    ),
    st.booleans(),
)
def test_any_counts_give_words_and_json_with_real_numbers(rows, as_totals):
    counts, weights = zip(*rows, strict=True)
    sample = Sample(
        "x", counts, law=FairTotals.of("x", dict(enumerate(weights))) if as_totals else None
    )
    assert not re.search(r"\b(nan|inf|None)\b", audit_text(sample, working=True))
    assert json.loads(json.dumps(audit_json(sample), allow_nan=False))["n"] == sum(counts)


def test_a_chart_keeps_nothing_of_the_one_drawn_before():
    before = audit_chart(audit_faces([3, 9, 4, 5]))
    other = audit_chart(audit_sample(Sample("2d6", (10**6,) * 11, law=TWO_D6)))
    audit_chart(audit_faces(LABBY))
    assert audit_chart(audit_faces([3, 9, 4, 5])) == before != other
