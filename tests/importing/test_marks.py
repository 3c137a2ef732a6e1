"""What people write on and among their rolls never changes the counts unasked."""

import random
from itertools import cycle

import pytest

from bot.importing.choosing import Doubt
from bot.importing.options import Holds
from bot.wording.reading import how_read, label_of
from tests.support.reading import answers, counted, counts_of, found_in, read

ROLLS = random.Random(1).choices(range(1, 21), k=400)
COUNTS = counted(ROLLS, 20)
D6 = [each for each in ROLLS if each <= 6]
NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gil", "Hal", "Expected", "Class"]


def as_a_list(one):
    return "\n".join(["d20", *(one if roll == 1 else str(roll) for roll in ROLLS)])


def as_a_table(one):
    names = cycle(["Ann", "Bob", "Cy"])
    rows = (f"{next(names)},{one if roll == 1 else roll}" for roll in ROLLS)
    return "\n".join(["Who,d20", *rows])


LAYOUTS = pytest.mark.parametrize(
    ("layout", "options"), [(as_a_list, {}), (as_a_table, {"by": "none"})], ids=["list", "table"]
)


@LAYOUTS
@pytest.mark.parametrize("one", ["1💀", "1 💀", "💀1", "1✓", "Nat1!⚠️", "nat 1"])
def test_a_roll_with_an_emoji_or_nat_counts(layout, options, one):
    assert counts_of(read(layout(one), **options)) == [COUNTS]


@LAYOUTS
@pytest.mark.parametrize("one", ["1?", "~1", "1ugh", "crit 1", "fumble: 1", "oh no a 1", "oops"])
def test_a_roll_that_is_marked_in_another_way_is_quoted_and_loses_no_other(layout, options, one):
    question = found_in(layout(one), **options)
    assert question.doubt is Doubt.STRAYS
    reading = question.choices[0].reading
    assert counts_of(reading) == [(0, *COUNTS[1:])]
    assert (reading.notes[0].number, reading.notes[0].names[0]) == (COUNTS[0], one)


def test_titles_that_take_turns_still_part_their_dice():
    starts = enumerate(range(0, 400, 50))
    blocks = [[f"Die {1 + at % 2}", *map(str, ROLLS[start : start + 50])] for at, start in starts]
    reading = read("\n".join(map("\n".join, blocks)), by="blocks", dice="d20")
    assert [(each.name, sum(each.counts)) for each in reading.samples] == [
        ("Die 1", 200),
        ("Die 2", 200),
    ]


@pytest.mark.parametrize("title", ["d6 (1–6)", "Rolls (1-6)", "Würfel 1-6"])
@pytest.mark.parametrize("between", [" ", "\n"])
def test_the_faces_in_a_title_are_no_rolls(title, between):
    assert counts_of(read(f"{title}\n{between.join(map(str, D6))}")) == [counted(D6)]


def test_a_throw_of_1_and_6_is_no_title():
    pairs = [(1, 6), *zip(D6[::2], D6[1::2], strict=False), (1, 6), (1, 4)]
    reading = read("\n".join(f"Ann {a}-{b}" for a, b in pairs), by="none", dice="d6")
    assert counts_of(reading) == [counted([face for pair in pairs for face in pair])]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "1 × 5\n2 × 9\n3 × 4\n4 × 7\n5 × 3\n6 × 8",
        "Face,Tally\n1,✓✓✓✓✓\n2,✓✓✓✓✓✓✓✓✓\n3,✓✓✓✓\n4,✓✓✓✓✓✓✓\n5,✓✓✓\n6,✓✓✓✓✓✓✓✓",
        "Face,Count\n⚅,8\n⚄,3\n⚃,7\n⚂,4\n⚁,9\n⚀,5",
    ],
    ids=["times", "ticks", "pips"],
)
def test_symbols_are_read_in_every_form_of_unicode(text, encoding):
    assert counts_of(read(text.encode(encoding), holds=Holds.COUNTS)) == [(5, 9, 4, 7, 3, 8)]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_names_keep_their_accents(encoding):
    rows = (f"{a},{b}" for a, b in zip(D6, D6[::-1], strict=True))
    reading = read("\n".join(["Grün,Zoë", *rows]).encode(encoding))
    assert [each.name for each in reading.samples] == ["Grün", "Zoë"]


def test_counts_go_to_the_faces_that_english_words_name():
    reading = read("Face,Count\nSix,45\nTwo,14\nFive,12\nOne,11\nFour,10\nThree,8")
    assert counts_of(reading) == [(11, 14, 8, 10, 12, 45)]


def test_counts_beside_other_words_say_that_they_were_taken_in_order():
    reading = answers("Seite,Zahl\nSechs,45\nZwei,14\nFünf,12\nEins,11\nVier,10\nDrei,8")[0]
    assert "lowest face first" in label_of(reading)
    assert "lowest face first" in how_read(reading, reading.dice[0])


def test_a_sentence_that_has_a_word_for_its_roll_is_quoted():
    log = "\n".join(f"attack {'fumble' if roll == 1 else roll}" for roll in ROLLS)
    assert answers(log, dice="d20")[0].notes[0].number == COUNTS[0]


ROWS = [" ".join(map(str, ROLLS[start : start + 10])) for start in range(0, 100, 10)]


@pytest.mark.parametrize("mark", [")", ":"])
def test_ranges_that_number_the_rolls_are_not_the_faces_of_a_tens_die(mark):
    lines = (f"{10 * at + 1}-{10 * at + 10}{mark} {row}" for at, row in enumerate(ROWS))
    assert counts_of(read("\n".join(lines), dice="d20")) == [counted(ROLLS[:100], 20)]


@pytest.mark.parametrize(
    "lines",
    [
        [*ROWS[:5], "1", *ROWS[5:], "2"],
        [*ROWS[:3], "*4", *ROWS[3:]],
        [f"{ROWS[0]} -- 3 crits", *ROWS[1:]],
        [f"{ROWS[0]} <- 2 beers in", *ROWS[1:]],
        [*ROWS, "", "20s: 10", "1s: 9"],
    ],
    ids=["pages", "a correction", "a remark", "an arrow", "a summary"],
)
def test_a_number_that_may_be_no_roll_is_asked_about(lines):
    first = answers("\n".join(lines), dice="d20", holds=Holds.ROLLS, by="none")[0]
    assert counts_of(first) == [counted(ROLLS[:100], 20)]


def test_a_remark_in_the_middle_of_a_table_starts_no_new_die_unasked():
    rows = [f"{at},{roll}," for at, roll in enumerate(ROLLS, 1)]
    text = "\n".join(["Roll,Result,Notes", *rows[:200], ",,", "After lunch,,", *rows[200:]])
    assert counts_of(answers(text)[0]) == [COUNTS]


def test_a_short_row_counts_if_it_is_the_last_or_has_a_name():
    named = [f"Ann: {row}" for row in (*ROWS[:5], "7", *ROWS[5:])]
    assert read("\n".join(named), dice="d20").most_rolls == 101
    assert read("\n".join([*ROWS, "7"]), dice="d20").most_rolls == 101


def test_a_ditto_mark_is_no_blank():
    rows = (f"{at},{roll}" for at, roll in enumerate([*D6[:30], '""""', *D6[30:]], 1))
    assert found_in("\n".join(["Trial,Roll", *rows])).doubt is Doubt.STRAYS


def test_a_column_of_a_few_corrections_is_asked_about():
    rows = (f"{roll},{'' if at % 20 else 21 - roll}" for at, roll in enumerate(ROLLS, 1))
    first = answers("\n".join(["Value,Corrected", *rows]))[0]
    assert counts_of(first) == [COUNTS]


def test_shares_with_a_decimal_comma_are_no_counts():
    tally = "Face;Count;%\n1;35;17,5\n2;33;16,5\n3;30;15\n4;36;18\n5;32;16\n6;34;17"
    assert counts_of(answers(tally)[0]) == [(35, 33, 30, 36, 32, 34)]


def test_expected_counts_above_a_classs_total_are_no_die():
    pupils = [counted(D6[start : start + 12]) for start in range(0, 96, 12)]
    rows = [*pupils, [2] * 6, map(sum, zip(*pupils, strict=True))]
    lines = (",".join([name, *map(str, row)]) for name, row in zip(NAMES, rows, strict=True))
    assert counts_of(read("\n".join(["Who,1s,2s,3s,4s,5s,6s", *lines]), by="rows")) == pupils


def test_an_absent_pupil_does_not_turn_the_classs_total_into_a_die():
    rows = [
        "Pupil,1s,2s,3s,4s,5s,6s",
        *("Amy,5,5,6,3,5,6", "Ben,7,4,6,6,2,5", "Noah,absent,,,,,", "Dev,6,8,4,1,8,3"),
        *("Eli,4,3,6,6,7,4", "Class,22,20,22,16,22,18"),
    ]
    reading = read("\n".join(rows), holds=Holds.COUNTS, by="none")
    assert counts_of(reading) == [(22, 20, 22, 16, 22, 18)]
