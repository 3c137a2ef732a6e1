import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.audit.shooters.power import ControlTest
from bot.audit.shooters.verdict import audit_both_models
from bot.craps.control import NAMED, Control, Model
from bot.craps.record import Detail
from bot.dice.pair import PAIRS
from bot.errors import Refusal
from bot.importing.choosing import Question, read_or_ask
from bot.importing.options import Options
from bot.importing.shooters import ThrowFile
from bot.wording.questions import menu_of
from bot.wording.shooters import finding_text
from tests.support.experiments import live_hands

SS, WS = Model
HANDS = list(live_hands(Control(SS, 0.5), 40, seed=1))
HAND_TESTS = {ControlTest.WINS, ControlTest.MEAN_LENGTH, ControlTest.LENGTH_RATIO}


def practice(pattern, model=SS, name="3V", theta=0.5, throws=400):
    codes = np.random.default_rng(0).choice(36, throws, p=Control(model, theta).law(NAMED[name]))
    pairs = (PAIRS[code] for code in codes)
    return "".join(
        pattern.format(n=n, a=p.first, b=p.second, t=p.total, low=min(p), high=max(p)) + "\n"
        for n, p in enumerate(pairs, 1)
    )


def played(pattern):
    return "".join(
        pattern.format(h=number, a=t.dice.first, b=t.dice.second, t=t.dice.total, s=t.dice_set)
        + "\n"
        for number, hand in enumerate(HANDS, 1)
        for t in hand.throws
    )


def found_in(text, set_name=None, unordered=False, **options):
    reader = ThrowFile(text.encode(), set_name, unordered).reader(None)
    return read_or_ask(reader, Options(**options))


def read(text, set_name=None, **options):
    return found_in(text, set_name, **options).record


def not_run(record):
    audit = audit_both_models(record)[0]
    return {each.test: finding_text(each, audit) for each in audit.findings if not each.p_values}


@pytest.mark.parametrize(
    ("text", "set_name"),
    [
        (practice("{a} {b}"), "3V"),
        (practice("{a}-{b}"), "3v"),
        (practice("{a}{b}"), "3531"),
        (practice("{n};{a};{b}"), "3-5-3-1"),
        (practice("{a},{b},3V"), None),
        ("Throw,Left,Right,Total,Set\n" + practice("{n},{a},{b},{t},3531"), None),
        ("Set,Right,Left\n" + practice("3V,{b},{a}"), None),
        ("Practice, 3 March\n\nDate\tDie 1\tDie 2\n" + practice("3/3/26\t{a}\t{b}"), "3V"),
        (practice("{a},{b},{t}"), "3V"),
        ("Left,Right,Result\n" + practice("{a},{b},{t}"), "3V"),
        ("Dice,Total\n" + practice("{a}-{b},{t}"), "3V"),
    ],
    ids=range(11),
)
def test_everyday_layouts_give_the_same_record(text, set_name):
    assert read(text, set_name) == read(practice("{a},{b}"), "3V")


@pytest.mark.parametrize(
    ("header", "row"),
    [("Total,Bet", "{t},10"), ("Shooter,Total", "3,{t}"), ("Bet,Odds,Total", "5,2,{t}")],
)
def test_bets_beside_the_totals_are_not_taken_for_throws(header, row):
    assert read(f"{header}\n{practice(row)}", "3V") == read(practice("{t}"), "3V")


def test_a_tally_of_totals_is_not_taken_for_throws():
    with pytest.raises(Refusal, match="looks like a tally"):
        read("Total,Count\n" + "".join(f"{t},{12 - abs(t - 7)}\n" for t in range(2, 13)))


@pytest.mark.parametrize(("model", "name"), [(SS, "3V"), (WS, "hard ways")])
def test_a_file_faces_both_models_at_half_the_level(model, name):
    found, blind = audit_both_models(read(practice("{a},{b}", model, name, throws=1_000), name))
    assert (found.model, found.skill, blind.skill) == (model, "beats_the_game", "no_sign")
    assert (found.level, found.threshold) == (0.025, 200)
    assert found.thetas[0] < 0.5 < found.thetas[2]


def test_practice_runs_only_the_tests_that_need_no_hands():
    assert not_run(read(practice("{a},{b}"), "3V")) == dict.fromkeys(
        HAND_TESTS, "needs whole hands"
    )


@pytest.mark.parametrize(
    "text",
    ["Hand,Left,Right,Set\n" + played("{h},{a},{b},{s}"), played("{a},{b},{s}")],
    ids=range(2),
)
def test_whole_hands_run_all_five_tests(text):
    record = read(text)
    assert sorted(record.lengths.elements()) == sorted(len(hand.throws) for hand in HANDS)
    assert not_run(record) == {}


@pytest.mark.parametrize(
    ("pattern", "words"), [("{t}", "both faces"), ("{a},{b}", "needs the set")]
)
def test_totals_or_no_set_run_the_other_four_and_say_why(pattern, words):
    (why,) = not_run(read(played(pattern))).items()
    assert why[0] is ControlTest.FULL_LOG
    assert words in why[1]


def test_dice_written_low_first_are_taken_to_look_alike():
    record = read(practice("{low},{high}"), "3V")
    assert record.detail is Detail.UNORDERED
    told = audit_both_models(read(practice("{a},{b}"), "3V", unordered=True))[0]
    assert audit_both_models(record)[0].log10_evidence == pytest.approx(told.log10_evidence)
    assert told.thetas[0] < 0.5 < told.thetas[2]


def test_too_little_data_says_how_much_is_needed():
    record = read(practice("{a},{b}", theta=0, throws=10), "3V")
    assert not_run(record)[ControlTest.SEVENS] == "needs 20 more throws"
    assert {audit.skill for audit in audit_both_models(record)} == {"too_few"}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Left,Right,Set\n3,4,1623\n", "Line 2: The set 1-6-2-3 is impossible"),
        ("Hand,Left,Right\n1,2,2\n2,3,4\n", "Line 3 starts a new hand"),
    ],
)
def test_a_bad_row_names_its_line(text, words):
    with pytest.raises(Refusal) as refusal:
        read(text)
    assert words in str(refusal.value)


@pytest.mark.parametrize(
    ("pattern", "slip", "words"),
    [
        ("{a},{b}", "2,7", "7"),
        ("{a},{b}", "2,", "a blank"),
        ("{t}", "13", "13"),
        ("{a}-{b}", "0-2", "0"),
    ],
)
def test_a_slip_is_quoted_and_can_be_left_out(pattern, slip, words):
    text = f"{practice(pattern)}{slip}\n"
    assert f"I cannot read {words} (line 401)" in menu_of(found_in(text)).question
    assert read(text, skip=True) == read(practice(pattern))


CELLS = st.sampled_from(
    ["1", "3", "4", "6", "7", "", "3-4", "Set", "Hand", "Total", "3V", "Left", "2323"]
)


@given(st.lists(st.lists(CELLS, max_size=4).map(",".join), max_size=6).map("\n".join))
def test_any_file_gives_a_record_or_a_refusal(text):
    try:
        found = found_in(text)
    except Refusal:
        return
    reading = found.choices[0].reading if isinstance(found, Question) else found
    assert all(audit.throws > 0 for audit in audit_both_models(reading.record))


def test_faces_beside_a_pair_cell_and_their_sum_are_read_as_faces(samples):
    question = found_in((samples / "records" / "14-pair-cell-and-faces.csv").read_text())
    record = question.choices[0].reading.record
    assert (record.throws.total(), record.detail) == (35, Detail.ORDERED)


def test_a_shooters_number_is_not_taken_for_a_die(samples):
    record = read((samples / "records" / "19-craps-shooter.csv").read_text())
    sevens = sum(times for throw, times in record.throws.items() if throw.dice.total == 7)
    assert (record.throws.total(), sevens, record.detail) == (40, 8, Detail.TOTAL)


def test_a_doubt_offers_the_columns_and_its_answer_reads_them():
    totals = practice("{t}").split()
    text = "Mine,Yours\n" + "".join(
        f"{a},{b}\n" for a, b in zip(totals, totals[7:] + ["7"] * 7, strict=True)
    )
    choices = found_in(text).choices
    assert [choice.options.column for choice in choices] == ["Mine", "Yours"]
    assert read(text, column="mine") == choices[0].reading.record == read(practice("{t}"))
