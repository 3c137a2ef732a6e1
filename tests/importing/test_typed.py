"""Rolls and counts that are typed into an option, and not sent as a file."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.importing.choosing import Question
from bot.importing.options import Holds, Options
from bot.importing.reader import read_record
from bot.importing.sources import Source
from tests.support.reading import (
    D6,
    likeliest,
    likeliest_counts,
)


def outcome_of(**typed):
    found = read_record(Source(**typed), Options())
    readings = [each.reading for each in found.choices] if isinstance(found, Question) else [found]
    return [[(each.name, each.counts) for each in reading.samples] for reading in readings]


RED, BLUE = (" ".join(map(str, rolls)) for rolls in (D6, [7 - roll for roll in D6]))


@pytest.mark.parametrize("between", [" ", "; "])
@pytest.mark.parametrize(
    ("option", "lines"),
    [
        ("rolls", [f"Ann: {RED}", f"Ben: {BLUE}"]),
        ("rolls", [f"Red {RED}", f"Blue {BLUE}"]),
        ("rolls", [f"red d6: {RED}", f"blue d8: {BLUE} 7 8"]),
        ("rolls", [f"Session 1: {RED}", f"Session 2: {BLUE}"]),
        ("rolls", [f"Game 1 - {RED}", f"Game 2 - {BLUE}"]),
        ("rolls", [f"{a}+{b}={a + b}" for a, b in zip(D6, D6[::-1], strict=True)]),
        ("rolls", [f"{number}) {roll}" for number, roll in enumerate(D6, 1)]),
        ("counts", ["Red: 10 12 9 11 8 10", "Blue: 5 5 5 5 5 35"]),
    ],
)
def test_lines_that_are_typed_as_one_are_read_as_they_would_be_apart(option, lines, between):
    apart = outcome_of(**{option: "\n".join(lines)})
    assert outcome_of(**{option: between.join(lines)})[: len(apart)] == apart  # then come its runs


@pytest.mark.parametrize("typed", ["Rolls: {} crit {}", "{} oops {}", "Rolls {} cocked {}"])
def test_a_remark_within_a_list_starts_no_new_die(typed):
    assert likeliest_counts(typed.format(RED, BLUE)) == [(10, 7, 8, 8, 7, 10)]


@pytest.mark.parametrize(
    "typed",
    [
        "1200 1100 0",
        "1200,1100,0",
        "1200, 1100, 0",
        "1,200 1,100 0",
        "1:1200 2:1100, 3:0",
        "1: 1,200 2: 1,100 3: 0",
        "1200,1100, 0",
        "1200\n1100\n0",
    ],
)
def test_typed_counts(typed):
    assert likeliest(read_record(Source(counts=typed), Options())).samples[0].counts == (
        1200,
        1100,
        0,
    )


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("1:12 2:-9 3:4 4:5", "“-9” cannot be a count"),
        ("1.5 2.5 3.5 4.5", "“1.5” is not a count"),
        ("1: 10%, 2: 20%, 3: 30%, 4: 40%", "“10%” is not a count"),
        ("1 x5, 2 x7, 3 x4, 4 x1o", "is not a count"),
        ("1:12 2:9 3:4 4:5 total 31", "“total” is not a count"),
        ("l2 9 11 8 10 22 7", "“l2” is not a count"),
        ("55 heads 45 heads", "there twice"),
        ("d8: 10 10 10 10 10 10 10", "7 counts, but d8 needs 8"),
    ],
)
def test_a_slip_in_typed_counts_is_never_read_past(typed, words):
    try:
        message = read_record(Source(counts=typed), Options()).why
    except Refusal as refusal:
        message = str(refusal)
    assert words in message


@given(
    st.sampled_from([4, 6, 10, 20, 100]).flatmap(
        lambda sides: st.tuples(
            st.just(sides), st.lists(st.integers(1, sides), min_size=1, max_size=150)
        )
    ),
    st.sampled_from([" ", ",", ", ", ";", "\t", "\n", "\r\n", " | "]),
)
def test_no_typed_roll_is_ever_lost(die, separator):
    sides, rolls = die
    (sample,) = read_record(
        Source(rolls=separator.join(map(str, rolls))), Options(sides, Holds.ROLLS)
    ).samples
    assert sample.counts == tuple(rolls.count(face) for face in range(1, sides + 1))
