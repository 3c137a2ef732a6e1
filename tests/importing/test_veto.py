"""Records that a guess once misread. The figures are Pearson's χ², from scipy."""

import random

import pytest

from bot.audit.many import pooled
from bot.audit.verdict import audit_sample
from bot.errors import Refusal
from bot.importing.choosing import Question
from bot.importing.options import Holds, Options
from bot.importing.reader import read_record
from bot.importing.reading import Objection
from bot.importing.sources import Source
from bot.wording.questions import menu_of
from tests.support.reading import answers, counts_of, found_in, read

DESCRIBED = {"cells": "A2:F121", "holds": Holds.ROLLS, "by": "columns"}
EACH_DIE = [
    ("01", {}, [("d6", 40, 188.30), ("d6", 40, 3.20)]),
    ("05", {}, [("2d6", 100, None)]),
    (
        "07",
        DESCRIBED | {"dice": "d4, d6, d8, d10, d12, d20"},
        [
            *(("d4", 120, 3.87), ("d6", 120, 3.10), ("d8", 120, 2.93)),
            *(("d10", 120, 5.83), ("d12", 120, 5.20), ("d20", 120, 18.67)),
        ],
    ),
    ("09", {"column": "Natural", "by": "none", "skip": True}, [("d20", 100, 11.20)]),
    ("10", {}, [("2d6", 190, 10.93)]),
    ("11", {}, [("d6", 120, 6.60), ("2d6", 180, 4.12), ("d20", 110, 12.91)]),
    ("13", {}, [("d20", 100, 24.40)]),
    ("14", {}, [("d4", 100, 0.96), ("d6", 100, 1.28), ("d8", 100, 8.96)]),
]
TOGETHER = [
    ("02", {}, (24, "2d6", 864, 10.06)),
    ("02", {"dice": "2d6"}, (24, "2d6", 864, 10.06)),
    ("03", {}, (24, "2d6", 864, 215.97)),
    ("04", {}, (24, "2d6", 720, 8.55)),
    ("06", {}, (8, "d6", 240, 3.50)),
    ("12", {}, (2, "d20", 100, 16.40)),
]
D6 = [(9, 12, 8, 11, 10, 10)]
TYPED = [
    ("Red: 98,102,100,97,103,100", [(98, 102, 100, 97, 103, 100)]),
    ("9 12 8 11 10 10 60", D6),
    ("[9, 12, 8, 11] [10, 10, 7, 13]", [(9, 12, 8, 11), (10, 10, 7, 13)]),
    ("14 ones, 9 twos, 12 threes, 10 fours, 8 fives and 7 sixes", [(14, 9, 12, 10, 8, 7)]),
    (
        "table 3: 2=3 3=5 4=9 5=8 6=14 7=15 8=12 9=9 10=7 11=5 12=3",
        [(3, 5, 9, 8, 14, 15, 12, 9, 7, 5, 3)],
    ),
    ("d8, 80 rolls, 1 to 8: 9 12 8 11 10 7 13 10", [(9, 12, 8, 11, 10, 7, 13, 10)]),
    ("Side 1 2 3 4 5 6 Times 9 12 8 11 10 10", D6),
    ("1: 15 (25%) 2: 9 (15%) 3: 12 (20%) 4: 6 (10%) 5: 9 (15%) 6: 9 (15%)", [(15, 9, 12, 6, 9, 9)]),
    ("most first: 2 (12), 4 (11), 5 (10), 6 (10), 1 (9), 3 (8)", D6),
]


@pytest.fixture
def record(samples):
    return lambda number: next((samples / "doubtful").glob(f"{number}-*")).read_bytes()


def readings(found):
    return [each.reading for each in found.choices] if isinstance(found, Question) else [found]


def figures(sample):
    audit = audit_sample(sample, rough=True)
    return audit.n, round(audit.chi_square, 2)


def typed(**given):
    return read_record(Source(**given), Options())


@pytest.mark.parametrize(("number", "options", "dice"), EACH_DIE)
def test_the_right_reading_is_taken_or_is_the_first_choice(record, number, options, dice):
    first = readings(found_in(record(number), **options))[0]
    for die, (rolled, n, chi_square) in zip(first.dice, dice, strict=True):
        assert (die.rolled.text, figures(die.sample)[0]) == (rolled, n)
        assert figures(die.sample)[1] == chi_square or chi_square is None
        assert (audit_sample(die.sample).verdict == "biased") == (chi_square == 188.30)


@pytest.mark.parametrize(("number", "options", "together"), TOGETHER)
def test_a_class_adds_up_rightly(record, number, options, together):
    assert together in [
        (len(reading.dice), kind, *figures(sample))
        for reading in readings(found_in(record(number), **options))[:2]
        for kind, sample in pooled(reading.samples).items()
    ]


@pytest.mark.parametrize("number", ["11", "12", "13"])
def test_a_format_that_announces_itself_is_read_unasked(record, number):
    assert read(record(number)).dice


@pytest.mark.parametrize("number", ["01", "02", "05", "07", "08", "14"])
def test_a_doubtful_record_is_asked_about_and_each_choice_confirms_itself(record, number):
    for choice in found_in(record(number)).choices:
        again = read_record(Source(file=record(number)), choice.options)
        assert counts_of(again) == counts_of(choice.reading)


@pytest.mark.parametrize(("text", "counts"), TYPED)
def test_typed_counts_are_offered_as_runs_and_the_choice_shows_its_numbers(text, counts):
    question = typed(counts=text)
    first = question.choices[0]
    assert counts_of(first.reading) == counts
    assert counts_of(read_record(Source(counts=text), first.options)) == counts
    assert " ".join(map(str, counts[0])) in next(iter(menu_of(question).choices))


def test_a_missed_face_is_asked_about():
    why = typed(counts="1:12 2:9 4:8 5:10 6:11").why
    assert (why.about, why.names) == (Objection.MISSING_FACES, ("3",))


def test_slips_among_typed_rolls_are_quoted():
    why = typed(rolls="3 5 r4 1 6 2 2 y6 4 5 1 3 6 6 2 4 1 5 3 2 6y").why
    assert why.names == ("r4", "y6", "6y")


def test_a_number_after_a_word_may_belong_to_the_word():
    question = typed(rolls="3 5 4 1 6 2 2 6 4 5 Game 2 1 3 6 6 2 4 1 5 3 2")
    assert [each.reading.most_rolls for each in question.choices[:2]] == [21, 20]


def fair(n, sides=6, seed=0):
    return random.Random(seed).choices(range(1, sides + 1), k=n)


def column(*rolls):
    return "\n".join(map(str, rolls))


def table(*rows):
    return "\n".join(",".join(map(str, row)) for row in rows)


COUNTS = (19, 12, 18, 11, 21, 15)
OBJECTIONS = [
    (column(*fair(30), "Ann says 4 was on the floor", *fair(30, seed=1)), Objection.UNREAD),
    (table(["A", "B"], *((6, each) for each in fair(40))), Objection.DOUBTFUL_COLUMN),
    (
        "Face;Count\n" + column(*(f"{face};1,{face % 3}0{face}" for face in range(1, 7))),
        Objection.COMMA,
    ),
    (column(*(min(each, 19) for each in fair(80, 20))), Objection.SIZE),
    (table(["A", "B"], *zip(fair(150), fair(150, 20), strict=True)), None),
    (table(["Face", "n"], *((f, 90 * f + f % 2) for f in range(1, 7))), Objection.RISING_COUNTS),
    (
        table(["Face", "n", "%"], *((f, 50 * n, round(n / 0.96)) for f, n in enumerate(COUNTS, 1))),
        Objection.ODD_TALLY,
    ),
    (column(*fair(40), *fair(40)[10:25], *fair(9, seed=2)), Objection.REPEAT),
]


@pytest.mark.parametrize(("text", "objection"), OBJECTIONS, ids=lambda each: str(each)[:24])
def test_each_clause_stops_a_reading_and_an_option_gets_past_it(text, objection):
    question = found_in(text)
    assert objection is None or question.why.about is objection
    assert not isinstance(
        read_record(Source(file=text.encode()), question.choices[0].options), Question
    )


def test_fair_rolls_are_seldom_taken_for_a_repeat():
    asked = [isinstance(found_in(column(*fair(300, seed=seed))), Question) for seed in range(150)]
    assert sum(asked) <= 1


def test_two_columns_of_coin_flips_are_not_dropped_as_working(samples):
    data = (samples / "everyday/f/14-coin-flips.txt").read_bytes()
    assert found_in(data).why.about is Objection.DOUBTFUL_COLUMN


def test_sides_does_not_convict_a_die_that_is_labelled_otherwise():
    text = table(
        ["Die", "Roll"], *(("d6", n) for n in fair(60)), *(("d20", n) for n in fair(99, 20))
    )
    assert [die.rolled.text for die in answers(text, sides=20)[0].dice] == ["d6", "d20"]


def test_a_roll_with_a_comma_in_brackets_is_one_roll():
    rolls = map(max, fair(90), fair(90, 8, seed=1))
    assert read(column(*rolls), dice="max(d6,d8)").dice[0].rolled.values == tuple(range(1, 9))


@pytest.mark.parametrize(
    ("number", "options", "words"),
    [
        ("11", {"column": "count"}, "Leave out"),
        ("01", {"sheet": "March"}, "no sheets"),
        ("01", {"dice": "d6, d6, d6", "column": "Red,White"}, "lists 3 rolls"),
        ("02", {"by": "Class"}, "rows or none"),
        ("05", {"by": "rows", "holds": Holds.COUNTS}, "cannot be rows"),
        ("01", {"holds": Holds.COUNTS_DOWN}, "needs --cells"),
    ],
)
def test_an_option_that_cannot_be_obeyed_is_refused(record, number, options, words):
    with pytest.raises(Refusal, match=words):
        found_in(record(number), **options)


def test_dice_of_different_sizes_that_nothing_states_are_asked_about():
    chance = random.Random(0)
    rows = (f"{chance.randint(1, 6)},{chance.randint(1, 20)}" for _ in range(200))
    source = Source(file="\n".join(["Red,Blue", *rows]).encode())
    assert isinstance(read_record(source, Options(by="columns", column="Red,Blue")), Question)
    assert len(read_record(source, Options(dice="d6, d20")).dice) == 2
