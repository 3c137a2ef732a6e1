"""Rolls as people type them: in other languages, in sentences, and with words that count."""

import re
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.tabletop.modifiers import COMPARISONS, Condition
from bot.tabletop.notation import parse, parse_logged
from bot.tabletop.odds import odds_of
from bot.tabletop.saved import MissingName
from bot.wording.notation import reading
from bot.wording.tabletop import format_roll, sentence_with
from tests.support.dice import roll


def meaning(expression):
    return [(part.repeats, part.rule, part.label) for part in expression.parts]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("1d20+5 ventaja", "1d20+5 adv"),
        ("1d20+5 Sigilo con desventaja", "1d20+5 dis # Sigilo"),
        ("1W20+5 Vorteil", "1d20+5 adv"),
        ("Nachteil 1W20", "1d20 dis"),
        ("d20 avec désavantage", "1d20 dis"),
        ("2#d20 com vantagem", "2x 1d20 adv"),
        ("1d20 sin ventaja", "1d20 # sin ventaja"),
        ("1d20 # ventaja", "1d20 # ventaja"),
        ("coc65 Spot Hidden penalty", "coc65p1 # Spot Hidden"),
        ("coc65 Dodge, two penalty dice", "coc65p2 # Dodge"),
        ("coc65p1 penalty die", "coc65p1 # penalty die"),
        ("1d20+5 nicht mit Vorteil", "1d20+5 # nicht mit Vorteil"),
        ("1d20+5 sin la ventaja", "1d20+5 # sin la ventaja"),
        ("2d20kh1+5 ventaja", "2d20kh1+5 # ventaja"),
        ("P2: coc65", "coc65 # P2"),
        ("Stealth dc15: 1d20+5, 2d6", "1d20+5 dc15 # Stealth; 2d6"),
        ("coc65 Dodge no penalty", "coc65 # Dodge no penalty"),
        ("coc65 # penalty", "coc65 # penalty"),
        ("attack: 1d20+5", "1d20+5 # attack"),
        ("attack with advantage: 1d20+5, damage: 2d6", "1d20+5 adv # attack; 2d6 # damage"),
        ("1к20+2д6", "1d20+2d6"),
        ("k100", "d100"),
        ("4к6k3", "4d6k3"),
        ("3T6+2k8", "3d6+2d8"),
        ("２ｄ６＋３", "2d6+3"),
    ],
)
def test_it_is_read_as_meant_and_the_same_from_the_log(typed, meant):
    read = parse(typed)
    assert meaning(read) == meaning(parse(meant)) == meaning(parse_logged(read.text))


@pytest.mark.parametrize("text", ["1d20+5 ventaja", "coc65 Spot Hidden penalty"])
def test_a_roll_that_an_earlier_release_logged_keeps_its_dice(text):
    assert parse_logged(text).parts[0].rule == parse(text.split()[0]).parts[0].rule


@pytest.mark.parametrize(
    ("text", "words"),
    [("6k4", "6d4 for those dice, or 6d10!!k4"), ("4d6 r2", "4d6ro<=2"), ("1d20+5: 2d6", "read")],
)
def test_what_could_mean_two_things_is_refused(text, words):
    with pytest.raises(Refusal, match=words):
        parse(text)


def test_a_bare_number_after_a_bang_gives_the_way_to_that_number_or_more():
    assert "1d6e>=4" in reading(parse("1d6!4").parts[0])
    assert "e>=" not in reading(parse("1d6!6").parts[0])


def test_dice_that_exploded_before_they_compound_are_written_out():
    assert format_roll(*roll("2d4e<=2!!", [1, 4, 3, 2])) == "[1!, 4!+2→6, 3]"


def test_a_sentence_keeps_its_words_as_text_and_is_the_same_from_the_log():
    read = parse(
        "With advantage I swing [[hit]] for [[2x 1d8[fire]]], 1d6 or so!", {"hit": "d20+5"}
    )
    for expression in (read, parse_logged(read.text)):
        results = expression.roll(lambda sides: sides)
        assert (
            sentence_with(expression, results) == "With advantage I swing 25 for 8, 8, 1d6 or so!"
        )


SAVED = {"spot": "coc65", "san": "65", "stealth": "1d20+5", "bless": "1d4"}
ROLLS_AND_WORDS = [
    *((dice, "penalty", "coc65p1") for dice in ("coc65", "spot", "coc(san)")),
    *((dice, "bonus die", "coc65b1") for dice in ("coc65", "spot")),
    *(
        (dice, word, "1d20+5 adv")
        for dice in ("1d20+5", "stealth")
        for word in ("adv", "with advantage", "ventaja", "mit Vorteil")
    ),
    ("1d20+5", "bless", "1d20+5+1d4"),
]
FRAMES = ["{0} {1} {2}", "{0} {1}: {2}", "{0}: {1} {2}", "({0} {1}) {2}", "{0} ({1}) {2}"]


@settings(max_examples=500)
@given(
    st.sampled_from(ROLLS_AND_WORDS),
    st.sampled_from(["", "Listen", "Spot Hidden", "at the door"]),
    st.permutations(range(3)),
    st.sampled_from([*FRAMES, "{0} {1} // {2}", "{0} {1} {2} again", "{0}, {1} {2}"]),
)
def test_moving_a_label_or_a_name_never_changes_the_odds_in_silence(case, label, order, frame):
    dice, word, meant = case
    typed = frame.format(*((dice, word, label)[place] for place in order))
    try:
        parts = parse(typed, SAVED).parts
    except Refusal:
        return
    is_told = any(re.search("only a label|÷", reading(part) or "") for part in parts)
    odds = [odds_of(parse(text)).distribution for text in (parts[0].formula, meant)]
    assert is_told or len(parts) > 1 or odds[0] == pytest.approx(odds[1])


@pytest.mark.parametrize(
    ("text", "saved", "name"),
    [
        ("1d20+dex", {}, "dex"),
        ("init", {}, "init"),
        ("1d20+sleight of hand dc15", {}, "sleight of hand"),
        ("coc(san)", {}, "san"),
        ("hit adv", {"hit": "1d20+str"}, "str"),
    ],
)
def test_a_name_that_is_not_saved_is_named(text, saved, name):
    with pytest.raises(MissingName, match=name.split()[0][1:]) as refusal:
        parse(text, saved)
    assert refusal.value.name == name


def test_saved_rolls_share_one_budget_and_a_long_chain_is_refused_in_words():
    names = [chr(0x4E00 + number) for number in range(100)]
    with pytest.raises(Refusal, match="Written out"):
        parse("+".join(names), dict.fromkeys(names, "+".join(["d999rr1"] * 23)))
    with pytest.raises(Refusal, match="too many saved rolls"):
        parse("+".join(names), dict.fromkeys(names, "1"))
    chain = {name: "+".join([after, *"1" * 89]) for name, after in pairwise(names[:11])}
    with pytest.raises(Refusal):
        parse(names[0], chain | {names[10]: "1"})


@given(st.sampled_from(list(COMPARISONS)), st.integers(-3, 9), st.integers(-1, 1))
def test_the_faces_that_meet_a_condition_are_those_for_which_it_holds(comparison, value, first):
    condition = Condition(comparison, value % 2 if comparison == "remainder" else value)
    faces = range(first, 7)
    assert list(condition.met_by(faces)) == list(filter(condition.holds, faces))
