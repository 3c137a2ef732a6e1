import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.dice.notation import parse
from bot.dice.showing import written
from bot.errors import Refusal


def roll(text, faces):
    left = list(faces)
    results = parse(text).roll(lambda _sides: left.pop(0))
    assert not left
    return results


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("d20", [13], 13),
        (" 3 D 6 + 2 ", [1, 2, 3], 8),
        ("2+3*4", [], 14),
        ("(2+3)*d4", [4], 20),
        ("10-3-2", [], 5),
        ("d8/2", [7], 3),
        ("-d8/2", [7], -4),
        ("d20 − 1", [7], 6),
        ("d%", [100], 100),
        ("4dF", [1, 2, 3, 3], 1),
        ("2d20kh1+5", [4, 17], 22),
        ("2d20k", [4, 17], 17),
        ("2d20KL1", [4, 17], 4),
        ("4d6dl1", [3, 1, 5, 1], 9),
        ("4d6dh2", [3, 6, 5, 1], 4),
        ("5d6dl1dh1", [1, 2, 3, 4, 5], 9),
        ("2d6!", [6, 2, 6, 1], 15),
        ("2d6!kh1", [6, 2, 3], 6),
        ("2d6ro1", [1, 4, 1], 5),
        ("3d6ro<3", [2, 3, 1, 6, 6], 15),
        ("2d6ro>4", [5, 4, 2], 6),
        ("adv+5", [3, 18], 23),
        ("DIS-1", [3, 18], 2),
        ("4d10>=7", [7, 6, 10, 1], 2),
        ("3d10<3+1", [2, 3, 1], 3),
    ],
)
def test_an_expression_totals_as_the_rulebook_says(text, faces, total):
    assert [result.total for result in roll(text, faces)] == [total]


def test_repeats_roll_afresh():
    assert [result.total for result in roll("3x 2d6dl1", [1, 2, 4, 3, 6, 6])] == [2, 4, 6]


@pytest.mark.parametrize(
    ("text", "faces", "shown"),
    [
        ("4d6dl1+2", [3, 1, 5, 2], "[3, ~~1~~, 5, 2] + 2"),
        ("2d20", [20, 1], "[**20** ✨, **1** 💀]"),
        ("d6!", [6, 2], "[6!, 2]"),
        ("3dF", [1, 2, 3], "[−, 0, +]"),
        ("2d10>=7", [7, 2], "[7✓, 2]"),
    ],
)
def test_each_die_is_shown(text, faces, shown):
    assert written(*roll(text, faces), room=100) == shown


def test_the_largest_roll_is_shortened_and_keeps_its_total():
    (result,) = roll("1000d1000", [1000] * 1000)
    assert result.total == 1_000_000
    assert written(result, room=200).endswith("1000, … 970 more]")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "nothing to roll"),
        ("2d6+*3", "character 5: “2d6+▶*3”"),
        ("d20 fireball", "character 5"),
        ("d2 0", "d2 ▶0"),
        ("4d6d1", "4d6▶d1"),
        ("d20+5>=15", "d20+5▶>=15"),
        ("2d6x3", "2d6▶x3"),
        ("d6*1.5", "▶.5"),
        ("2²", "2▶²"),
        ("(d6", "ends too soon"),
        ("3d0", "1 to 1,000 sides"),
        ("d1001", "1 to 1,000 sides"),
        ("0d6", "at least one die"),
        ("1001d6", "at most 1,000 dice"),
        ("2x 501d6", "at most 1,000 dice"),
        ("9" * 100 + "d6", "at most 1,000 dice"),
        ("21x d6", "1 to 20 times"),
        ("1/0", "would divide by zero"),
        ("6/(d4-2)", "could divide by zero"),
        ("2d1!", "for ever"),
        ("d6!!", "one !"),
        ("2d6kh3", "can't keep 3 of 2"),
        ("2d6dl2", "can't drop 2 of 2"),
        ("9999999*9999999", "limit"),
        ("(" * 11 + "1" + ")" * 11, "10 deep"),
        ("1+" * 101, "200 characters"),
    ],
)
def test_a_bad_roll_is_refused_before_any_die_is_drawn(text, words):
    with pytest.raises(Refusal) as refusal:
        parse(text)
    assert words in str(refusal.value)


PIECES = [
    "d",
    "2",
    "6",
    "20",
    "0",
    "1",
    "+",
    "-",
    "*",
    "/",
    "(",
    ")",
    "!",
    "kh",
    "dl",
    "ro",
    "<",
    ">=",
    "x",
    "F",
    "%",
    " ",
    "adv",
]
TERMS = st.recursive(
    st.from_regex(r"[1-9]|adv|[2-9]d([2-9]|F|%)(ro<2)?!?(kh1|dl1)?(>=2)?", fullmatch=True),
    lambda inner: st.builds("({}{}{})".format, inner, st.sampled_from("+-*/"), inner),
    max_leaves=6,
)


@given(
    st.text(max_size=30) | st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | TERMS,
    st.integers(),
)
def test_any_text_is_refused_up_front_or_rolls_within_its_bounds(text, seed):
    try:
        expression = parse(text)
    except Refusal:
        return
    source, drawn = random.Random(seed), []

    def draw(sides):
        drawn.append((sides, source.randint(1, sides)))
        return drawn[-1][1]

    results = expression.roll(draw)
    low, high = expression.term.bounds
    assert all(low <= result.total <= high for result in results)
    assert [(die.sides, die.face) for result in results for die in result.dice] == drawn
    assert all(len(written(result, room=120)) <= 120 for result in results)
