"""What people write on and among their rolls never changes the counts unasked."""

import random
from itertools import cycle

import pytest

from bot.importing.choosing import Doubt
from bot.importing.options import Holds
from bot.wording.reading import how_read
from tests.support.reading import answers, counted, counts_of, found_in, read

ROLLS = random.Random(1).choices(range(1, 21), k=400)
COUNTS = counted(ROLLS, 20)
D6 = [each for each in ROLLS if each <= 6]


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
@pytest.mark.parametrize("one", ["1💀", "1 💀", "💀1", "1✓", "Nat1!⚠️"])
def test_a_roll_with_an_emoji_counts(layout, options, one):
    assert counts_of(read(layout(one), **options)) == [COUNTS]


@LAYOUTS
@pytest.mark.parametrize("one", ["1?", "~1", "1ugh", "crit 1", "fumble: 1", "oh no a 1"])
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


def test_counts_beside_words_say_that_they_were_taken_in_order():
    reading = answers("Face,Count\nSix,45\nTwo,14\nFive,12\nOne,11\nFour,10\nThree,8")[0]
    assert "lowest face first" in how_read(reading, reading.dice[0])


def test_an_absent_pupil_does_not_turn_the_classs_total_into_a_die():
    rows = [
        "Pupil,1s,2s,3s,4s,5s,6s",
        *("Amy,5,5,6,3,5,6", "Ben,7,4,6,6,2,5", "Noah,absent,,,,,", "Dev,6,8,4,1,8,3"),
        *("Eli,4,3,6,6,7,4", "Class,22,20,22,16,22,18"),
    ]
    reading = read("\n".join(rows), holds=Holds.COUNTS, by="none")
    assert counts_of(reading) == [(22, 20, 22, 16, 22, 18)]
