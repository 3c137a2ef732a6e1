import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.audit.verdict import audit_sample
from bot.errors import Refusal
from bot.importing.choosing import Question
from bot.importing.options import Holds, Options
from bot.importing.reader import read_record
from bot.importing.sources import Source
from bot.wording import reading as wording
from bot.wording.questions import menu_of
from bot.wording.reading_notes import left_out
from tests.support.reading import (
    D6,
    D6_COUNTS,
    answers,
    counted,
    counts_of,
    found_in,
    likeliest_counts,
    read,
)

ANSWERS = {
    "one-per-line.txt": [("d20", 200, 12.60, 19, 0.8584)],
    "pasted.txt": [("d6", 60, 2.60, 5, 0.7614)],
    "dated.csv": [("d20", 120, 26.33, 19, 0.1212)],
    "two-dice.csv": [("Red", 90, 5.87, 5, 0.3194), ("White", 84, 55.86, 5, 8.696e-11)],
    "face-counts.csv": [("d20", 100, 19.20, 19, 0.4441)],
    "headerless-counts.txt": [("d8", 160, 3.30, 7, 0.8559)],
    "die-per-row.csv": [("D6", 120, 5.50, 5, 0.3579), ("D20", 400, 15.40, 19, 0.6969)],
    "duel-log.txt": [("left", 200, 47.26, 5, 5.029e-09), ("right", 200, 8.14, 5, 0.1487)],
}
SAVED_AS = {
    "it is": lambda text: text.encode(),
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "old mac": lambda text: text.replace("\n", "\r").encode(),
    "excel unicode": lambda text: text.replace(",", "\t").encode("utf-16"),
    "semicolons": lambda text: text.replace(",", ";").encode(),
    "titled": lambda text: f"Würfel von Zoë, März\n\n{text}".encode("cp1252"),
    "commented": lambda text: f"# 3 sessions, 12 March\n{text}# the end\n".encode(),
    "airy": lambda text: text.replace("\n", " \n\n").encode(),
    "fenced": lambda text: f"```\n{text}```\n".encode(),
    "shouted": lambda text: text.upper().encode(),
}


def counts_in(text, **options):
    return counts_of(read(text, **options))


def rows(pattern, values=D6):
    return "".join(
        pattern.format(n=n, v=v, w=7 - v if v in range(7) else v) + "\n"
        for n, v in enumerate(values, 1)
    )


@pytest.mark.parametrize("saving", SAVED_AS)
@pytest.mark.parametrize("name", ANSWERS)
def test_each_sample_gives_scipys_answer_however_it_was_saved(samples, name, saving):
    reading = read(SAVED_AS[saving]((samples / name).read_text()))
    for sample, (die, n, statistic, df, p) in zip(reading.samples, ANSWERS[name], strict=True):
        audit = audit_sample(sample)
        assert (sample.name.lower(), audit.n, audit.df) == (die.lower(), n, df)
        assert audit.chi_square == pytest.approx(statistic, abs=0.005)
        assert audit.p_value == pytest.approx(p, rel=5e-4)


def test_the_original_games_house_is_called_biased(samples):
    left, right = read((samples / "duel-log.txt").read_text()).samples
    assert (audit_sample(left).verdict, audit_sample(right).verdict) == ("biased", "fair")


@pytest.mark.parametrize(
    "text",
    [
        rows("{n},{v}"),
        rows("{n} {v}"),
        rows("{n}. {v}"),
        rows("{v}.0"),
        rows("31/01/2026;{v}"),
        "Roll\n" + rows("{v}"),
        "My red die\n" + rows("{v}"),
        "#,Result\n" + rows("{n},{v}"),
        "Roll,Result,Notes\n" + rows('{n},{v},"off the table, again"'),
        "Date,Roll,Modifier,Total\n" + rows("46082,{v},2,9"),
        "Exported by,Dice Log\nRows,25\n\nDate,Roll\n" + rows("1 Mar 2026,{v}"),
        "sep=;\nIndex;Value\n" + rows("{n};{v}") + "Total;94\n",
        "| Roll | Face |\n|---|---|\n" + rows("| {n} | {v} |"),
        str(D6),
        "Rolls: " + " ".join(map(str, D6)),
        "Face,Count,Expected\n" + rows("{n},{v},4.17", D6_COUNTS),
        "Face,Count,Remarks\n" + rows("{n},{v},checked", D6_COUNTS) + "Total,25,checked\n",
        "Name," + ",".join(map(str, range(1, 21))) + "\nOld red,4,3,4,4,4,6\n",
        rows("Roll {n}: {v}"),
        "Roll,Die\n" + rows("{n},{v}"),
        "Player,Die 1,Modifier,Result\n" + "".join(f"Ann,{v},3,{v + 3}\n" for v in D6),
        "Count,Face\n" + rows("{v},{n}", D6_COUNTS),
        rows("{n} |||| {v}", D6_COUNTS),
        "".join(f"{face}: {'|' * count}\n" for face, count in enumerate(D6_COUNTS, 1)),
        "Counter({6: 6, 1: 4, 3: 4, 4: 4, 5: 4, 2: 3})",
        "Oct 3 - " + ", ".join(map(str, D6)),
        f" [1] {' '.join(map(str, D6[:15]))}\n[16] {' '.join(map(str, D6[15:]))}\n",
        rows("{v}").replace("6\n", "6 lucky!\n"),
        "id,at,die,roll\n" + rows("10{n:02},2026-03-01T18:06:{n:02}Z,d6,{v}"),
        "Face\t1\t2\t3\t4\t5\t6\nSeen\t4\t3\t4\t4\t4\t6\n\nThrows\t25\n",
        "Face,1,2,3,4,5,6,Total\nCount,4,3,4,4,4,6,25\n",
    ],
)
def test_everyday_layouts_give_the_same_counts(text):
    read_it = likeliest_counts if "Modifier" in text else counts_in  # a dropped column is asked
    assert read_it(text) == [D6_COUNTS]


@pytest.mark.parametrize(
    "text",
    [
        "Red,Blue,Sum\n" + rows("{v},{w},7"),
        "Die 1,Die 2,Result\n" + rows("{v},{w},7"),
        "Red\n" + rows("{v}") + "\nBlue\n" + rows("{w}"),
        "Red,,Blue\n" + rows("{v},,{w}"),
        "Red: " + " ".join(map(str, D6)) + "\nBlue: " + " ".join(str(7 - v) for v in D6),
        "Face,Red,Blue\n"
        + "".join(f"{n + 1},{D6_COUNTS[n]},{D6_COUNTS[5 - n]}\n" for n in range(6)),
    ],
)
def test_several_dice_are_kept_apart(text):
    assert counts_in(text) == [D6_COUNTS, D6_COUNTS[::-1]]


@pytest.mark.parametrize(
    ("text", "by"),
    [
        (rows("{v},{w}"), "columns"),
        ("Red Blue\n" + rows("{v} {w}"), "columns"),
        ("Die,Roll\n" + rows("1,{v}\n2,{w}"), "Die"),
        ("Die,Roll\n" + rows("red,{v}\nblue,{w}"), "Die"),
        (
            "Die,Roll\nred,"
            + rows("{v}").replace("\n", "\n,")
            + "\nblue,"
            + rows("{w}").replace("\n", "\n,"),
            "Die",
        ),
        ("Day 1\n" + rows("{v}") + "\nDay 2\n" + rows("{w}"), "blocks"),
    ],
)
def test_what_may_be_one_die_or_two_is_asked_and_an_option_settles_it(text, by):
    apart, together = [D6_COUNTS, D6_COUNTS[::-1]], [(10, 7, 8, 8, 7, 10)]
    assert {*map(tuple, map(counts_of, answers(text)))} == {tuple(apart), tuple(together)}
    assert (counts_in(text, by=by), counts_in(text, by="none")) == (apart, together)


@pytest.mark.parametrize(
    ("text", "hints", "counts"),
    [
        ("0 1 2 3 4 5 6 7 8 9 0", {"holds": Holds.ROLLS}, (1,) * 9 + (2,)),
        ("00 10 20 30 40 50 60 70 80 90 00", {"holds": Holds.ROLLS}, (1,) * 9 + (2,)),
        ("HTTH\nHHTH\nTTHH", {}, (7, 5)),
        ("Side,ValueCounts\nHeads,61\nTails,39", {}, (61, 39)),
        ("+ - 0 + +\n- 0 0 + -", {}, (3, 3, 4)),
        ("Fudge\nplus\nminus\nblank\nplus\n", {}, (1, 1, 2)),
        ("4513516541\n6235", {"holds": Holds.DIGITS}, (3, 1, 2, 2, 4, 2)),
        ("Face,Count\n1,9\n2,9\n4,9\n5,9\n6,9", {}, (9, 9, 0, 9, 9, 9)),
        ("Face,Count\n1,30\n2,30\n3,30\n4,30\n5,30\n6,0", {}, (30,) * 5 + (0,)),
        ("Face,Count\n1,30\n2,30\n3,30\n4,30\n5,30\n6,", {}, (30,) * 5 + (0,)),
        ("1 2 3 4 5 " * 20, {"sides": 6}, (20,) * 5 + (0,)),
        ("# my d8\n" + "1 2 3 4 5 " * 20, {}, (20,) * 5 + (0,) * 3),
        ("5 3 1 2 5 4 3", {}, (1, 1, 2, 1, 2, 0)),
        ("10 12 9 11 8 10", {"holds": Holds.COUNTS}, (10, 12, 9, 11, 8, 10)),
        ("Luck,Blue\n" + rows("50{w},{v}"), {"column": "blue"}, D6_COUNTS),
    ],
)
def test_zeros_and_missing_faces(text, hints, counts):
    assert likeliest_counts(text, **hints) == [counts]


@pytest.mark.parametrize(
    "text",
    [
        "6,21\n1,12\n3,11\n5,10\n2,9\n4,8",
        "Number,Total\n6,21\n1,12\n3,11\n5,10\n2,9\n4,8",
        rows("     {v} {n}", [12, 9, 11, 8, 10, 21]),
        rows("{n}s: {v}", [12, 9, 11, 8, 10, 21]),
    ],
)
def test_counts_are_found_in_any_order_and_on_either_side(text):
    assert counts_in(text) == [(12, 9, 11, 8, 10, 21)]


@pytest.mark.parametrize(
    ("header", "name"), [("Die,Roll", ""), ("Size,Result", ""), ("Roll,Result", "d"), ("F,X", "1d")]
)
def test_unlike_dice_in_one_column_are_never_pooled(header, name):
    log = "".join(f"{name}6,{v}\n{name}20,{v + 14}\n" for v in D6)
    assert likeliest_counts(f"{header}\n{log}") == [D6_COUNTS, (0,) * 14 + D6_COUNTS]


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("", {}, "an empty file"),
        ("Date,Roll\n", {}, "no rolls or counts"),
        ("Face,Count\n1,1.200\n2,1.100\n3,1.150\n4,1.300", {}, "Line 2: “1.200” is not whole"),
        (
            "Face,Count\n" + rows("{n},{v}", [19, 21, "l5", 30, 22, 18]),
            {},
            "Line 4: “l5” cannot be a count",
        ),
        ("44-34\n33-24\n27-44\n", {}, "Line 3: “27-44”"),
        ("Red,Blue\n" + rows("{v},{w}"), {"column": "green"}, "no column “green”"),
        ("Red,Blue\n" + rows("{v},{w}"), {"dice": "green: d6"}, "no die “green”"),
        (rows("1{v}"), {"sides": 6}, "Line 1: “13” cannot come from d6"),
        (rows("{v}07"), {}, "from 107 to 607 fit no roll"),
        ("<!DOCTYPE html><table><td>4</td></table>", {}, "That is HTML, but not a Roll20"),
        ('{"rolls": [4, 6, 1]}', {}, "That is JSON, but not Foundry's"),
        ('[{"roll": 4}, {"roll": 6}]', {}, "I read text, CSV, workbooks"),
        (
            "".join(f"die {'abcdefghijk'[n % 11]}{n}\n1 2 3\n\n" for n in range(1_001)),
            {},
            "1,000 different dice",
        ),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_record_with_no_reading_is_refused_with_the_cause(text, options, words):
    with pytest.raises(Refusal) as refusal:
        found_in(text, **options)
    assert words in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (rows("{v}", [*D6, 12]), "12 (line 26)"),
        (rows("{v}", [66, *D6]), "66 (line 1)"),
        (rows("{v}", [*D6[:9], "2.5", *D6[9:]]), "“2.5” (line 10)"),
        (rows("{v}", [*D6[:9], -2, "1o", *D6[9:]]), "“-2” (line 10) and “1o” (line 11)"),
        (", ".join(map(str, [*D6[:9], "x", *D6[9:]])), "“x” (line 1)"),
        ("Date,Roll\n2026-03-01,oops\n" + rows("2026-03-01,{v}"), "“oops” (line 2)"),
        ("No,Roll\n" + rows("{n},{v}").replace("9,1\n", "9,1,40\n"), "40 (line 10)"),
        (
            "Who,"
            + rows("Go {n},").replace("\n", "")
            + "Sixes\nAnn,"
            + rows("{v},").replace("\n", "")
            + "6",
            "6 (line 2)",
        ),
        ("Face,Count\n" + rows("{n},{v}", D6_COUNTS) + "Total,26", "26 (line 8)"),
    ],
)
def test_cells_that_cannot_be_rolls_are_quoted_and_can_be_left_out(text, words):
    menu = menu_of(found_in(text))
    assert f"I cannot read {words}. Go on without" in menu.question
    assert next(iter(menu.choices.values())) == Options(skip=True)
    assert counts_in(text, skip=True) == [D6_COUNTS]
    assert words in left_out(read(text, skip=True).notes)[-1]


def test_faces_that_may_be_row_numbers_are_offered_both_ways_until_a_total_proves_them():
    counts = (5, 3, 7, 4, 6, 2, 8, 5, 1, 9, 4, 6, 5, 3, 7, 5, 4, 6, 2, 8)
    text = "A,B\n" + rows("{n},{v}", counts)
    assert [len(reading.samples[0].counts) for reading in answers(text)][:2] == [20, 10]
    assert counts_in(text + "C,100\n") == [counts]


@pytest.mark.parametrize(
    "numbers", [range(100), range(2, 102), [*range(1, 40), *range(43, 104)], range(1, 101)]
)
def test_a_hundred_row_numbers_are_not_the_faces_of_a_d100(numbers):
    rolls = random.Random(0).sample(D6 * 4, 100)
    text = "".join(f"{n},{v}\n" for n, v in zip(numbers, rolls, strict=True))
    assert counts_in(text) == [tuple(4 * each for each in D6_COUNTS)]


def test_a_total_with_a_changing_modifier_is_not_pooled_with_its_die():
    naturals, bonuses = np.random.default_rng(0).integers([[1], [2]], [[21], [8]], (2, 100))
    text = "A,B\n" + "".join(f"{n},{n + b}\n" for n, b in zip(naturals, bonuses, strict=True))
    assert counts_of(answers(text)[0]) == [counted(naturals, 20)]


def test_the_notes_say_how_it_was_read_and_what_was_left_out():
    reading = read("My dice\nDate,Roll\n2026-03-01,\n" + rows("2026-03-01,{v}"))
    notes = " ".join([wording.how_read(reading, reading.dice[0]), *left_out(reading.notes)])
    for words in (
        "25 rolls of a d6",
        "text on line 1",
        "Left out “Date”",
        "1 blank, from line 3",
    ):
        assert words in notes


CELLS = st.sampled_from(
    [
        "1",
        "2",
        "3",
        "4",
        "6",
        "0",
        "20",
        "",
        "Face",
        "Count",
        "Roll",
        "Die",
        "Total",
        "d6",
        "x:",
        "#",
        '"',
        "1/2/26",
        "44-34",
        "2.5",
        "#N/A",
        "1 2",
        "sides",
    ]
)
GRIDS = st.builds(
    lambda grid, separator: "\n".join(separator.join(row) for row in grid),
    st.lists(st.lists(CELLS, max_size=6), max_size=8),
    st.sampled_from(", ;\t"),
)


@settings(max_examples=250)
@given(
    st.binary(max_size=60) | GRIDS.map(str.encode),
    st.builds(Options, st.none() | st.integers(2, 20), st.none() | st.sampled_from(Holds)),
)
def test_any_file_gives_audits_a_question_that_its_options_settle_or_a_refusal(data, options):
    try:
        found = read_record(Source(file=data), options)
    except Refusal as refusal:
        found, message = None, str(refusal)
    if isinstance(found, Question):
        assert len(menu_of(found).choices) == len(found.choices)
        for choice in found.choices:
            assert choice.options.arguments_beyond(options)
            assert read_record(Source(file=data), choice.options).figures == choice.reading.figures
    elif found:
        assert all(audit_sample(sample, rough=True).n > 0 for sample in found.samples)
        assert wording.how_all_read(found)
    else:
        assert "\n" not in message


@pytest.mark.parametrize(
    "text", ["Heads 54\nTails 46", "Heads: 54\nTails: 46", "Heads,Tails\n54,46", "H\tT\n54\t46"]
)
def test_a_coins_tally_is_read_across_or_down(text):
    assert counts_in(text) == [(54, 46)]


def test_six_groups_that_tally_a_coin_are_not_the_faces_of_a_d6():
    heads = [30, 21, 27, 34, 22, 26]
    text = "Group,Heads,Tails\n" + "".join(f"{n},{h},{50 - h}\n" for n, h in enumerate(heads, 1))
    assert list(map(counts_of, answers(text)[:2])) == [[(160, 140)], [(h, 50 - h) for h in heads]]


def test_a_new_name_on_every_line_is_refused_before_the_end_of_the_file():
    with pytest.raises(Refusal, match="name of their own"):
        found_in("".join(f"Red{n}: 1 2 3\n" for n in range(20_002)))


def test_a_long_file_of_pairs_takes_two_cells_a_line(monkeypatch):
    monkeypatch.setattr("bot.importing.limits.MAX_CELLS", 600)
    rolls = random.Random(0).sample([1, 2, 3, 4, 5, 6] * 100, 600)
    text = "".join(f"{a}-{b}\n" for a, b in zip(rolls[::2], rolls[1::2], strict=True))
    assert counts_in(text, by="none") == [(100,) * 6]
