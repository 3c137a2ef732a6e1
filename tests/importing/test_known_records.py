"""Kinds of record that are easy to misread. The figures are Pearson's χ², from scipy."""

import pytest

from bot.audit.many import pooled
from bot.audit.verdict import audit_sample
from bot.importing.choosing import Question
from tests.support.reading import answers, found_in, likeliest, read

THREE_D6 = [("d6", 48, 49.50), ("d6", 48, 5.50), ("d6", 48, 4.00)]
FIGURES = {
    "01-die-id": THREE_D6,
    "02-set-and-die": THREE_D6,
    "03-player": THREE_D6,
    "04-pandas-header": [("d6", 40, 4.70)],
    "05-pandas-header-first-row": [("d20", 30, 24.67)],
    "07-pair-counts": [("d6", 192, 0.00), ("d6", 192, 60.00)],
    "09-sorted-pair": [("d6", 160, 2.67)],
    "11-game-number": [("d6", 35, 7.34), ("d6", 35, 2.54)],
    "12-natural-and-unknown": [("d20", 36, 21.78)],
    "13-bot-log": [("d20", 6, 20.67), ("d6", 54, 2.44)],
    "14-pair-cell-and-faces": [("d6", 35, 6.66), ("d6", 35, 1.17)],
    "16-totals-across": [("2d6", 240, 15.24)],
    "20-colour-and-size": [("d20", 120, 18.33), ("d6", 120, 15.40), ("d20", 120, 18.67)],
    "21-name-column": [("d6", 120, 2.80), ("d20", 120, 18.00)],
    "22-merged-cells": [("d20", 120, 15.00), ("d6", 120, 3.10), ("d8", 120, 3.33)],
    "23-a-row-of-rolls": [("d6", 60, 6.40), ("d6", 60, 5.80), ("d20", 60, 22.67)],
    "24-a-row-of-rolls-named": [("d6", 60, 2.40), ("d6", 60, 3.40), ("d20", 60, 34.67)],
    "25-numbered-dice": [("d6", 60, 2.60), ("d6", 60, 7.60), ("d6", 60, 2.60), ("d6", 60, 7.80)],
    "26-size-in-title": [("d20", 120, 27.33), ("d20", 120, 18.33), ("d6", 120, 2.80)],
    "27-never-rolled-20": [("d20", 150, 49.73), ("d6", 150, 3.04)],
    "29-names-like-dates": [("d20", 120, 27.33), ("d20", 120, 12.67), ("d20", 120, 15.67)],
    "30-dice-d1-to-d5": [("d6", 60, each) for each in (1.80, 3.00, 9.20, 4.60, 1.60)],
    "31-letter-case": [("d20", 120, 27.33), ("d6", 90, 9.73)],
    "32-average-row": [("d20", 120, 27.33), ("d20", 120, 20.67)],
}
ASKED = {"01", "02", "03", "04", "07", "11", "14", "16", "20", "21", "23", "24", "26", "27", "30"}
"""Those of them that can mean more than one thing."""
AWKWARD = {
    "01-totals-by-pupil.xlsx": ("asks", [("2d6", 240, 21.86)]),
    "02-sorted-pairs-one-slip.csv": ("reads", [("d6", 200, 4.24)]),
    "03-tallies-side-by-side.csv": ("reads", [("d6", 180, 4.20), ("d6", 180, 40.13)]),
    "04-faces-above-counts.txt": ("reads", [("d20", 200, 17.40)]),
    "05-tally-repeated-for-each-player.csv": ("asks", [("2d6", 794, 9.17)]),
    "06-comment-on-every-line.txt": ("reads", [("d6", 80, each) for each in (2.65, 3.70, 75.40)]),
    "07-notes-column.csv": ("asks", [("d6", 150, 30.88)]),
    "09-total-in-hungarian.csv": ("reads", [("d6", 200, 1.00)]),
    "10-mean-and-target-rows.xlsx": ("reads", [("d8", 100, 5.28), ("d20", 100, 15.20)]),
    "11-a-few-slips.txt": ("asks", [("d8", 200, 2.88)]),
    "12-two-digit-throws.txt": ("asks", [("d6", 300, 11.44)]),
    "13-assigned-lists.txt": ("reads", [("d6", 60, 7.80), ("d6", 60, 4.00)]),
    "14-a-sheet-for-each-die.xlsx": (
        "reads",
        [("d12", 96, each) for each in (8.50, 109.75, 11.75)],
    ),
    "15-ways-column.csv": ("reads", [("2d6", 180, 5.65)]),
    "16-sorted-handfuls.txt": ("reads", [("d6", 120, 4.10)]),
    "17-phone-note.txt": ("reads", [("d12", 96, 9.25)]),
    "19-marker-rows.csv": ("asks", [("d6", 120, 3.40)]),
    "20-one-die-many-evenings.csv": ("asks", [("d6", 1_500, 3.82)]),
    "22-foundry-messages.db": ("reads", [("d20", 40, 14.00)]),
}
TOGETHER = {
    "08-class-total.csv": ([36] * 9, {"d6": (324, 7.00)}),
    "18-form-of-counts.csv": ([30] * 14, {"d6": (420, 4.91)}),
    "21-roll20-archive.html": ([15, 20, 15, 20], {"d20": (30, 12.67), "d6": (40, 2.90)}),
}
BIASED = {"01-die-id": 0, "02-set-and-die": 0, "03-player": 0, "07-pair-counts": 1}
WELDON = "185 1149 3265 5475 6114 5194 3067 1331 403 105 14 4 0"


@pytest.fixture
def record(samples):
    return lambda name: samples / "records" / f"{name}.csv"


def figures(reading):
    audits = [(die.rolled.text, audit_sample(die.sample, rough=True)) for die in reading.dice]
    return [(rolled, audit.n, round(audit.chi_square, 2)) for rolled, audit in audits]


@pytest.mark.parametrize("name", FIGURES)
def test_each_record_gives_its_figures_and_convicts_only_its_loaded_die(record, name):
    data = record(name).read_bytes()
    readings = answers(data)[:2] if name[:2] in ASKED else [read(data)]
    (reading,) = (each for each in readings if figures(each) == FIGURES[name])
    verdicts = [audit_sample(sample, rough=True).verdict for sample in reading.samples]
    biased = [place for place, verdict in enumerate(verdicts) if verdict == "biased"]
    assert biased == ([BIASED[name]] if name in BIASED else [])


@pytest.mark.parametrize("name", AWKWARD)
def test_an_awkward_record_is_read_rightly_or_has_its_reading_first_on_the_menu(samples, name):
    found = found_in((samples / "awkward" / name).read_bytes())
    is_asked = isinstance(found, Question)
    reading = found.choices[0].reading if is_asked else found
    assert ("asks" if is_asked else "reads", figures(reading)) == AWKWARD[name]


@pytest.mark.parametrize("name", TOGETHER)
def test_everyones_dice_are_kept_apart_and_added_up(samples, name):
    dice = read((samples / "awkward" / name).read_bytes()).samples
    audits = {kind: audit_sample(each) for kind, each in pooled(dice).items()}
    together = {kind: (each.n, round(each.chi_square, 2)) for kind, each in audits.items()}
    assert ([sum(die.counts) for die in dice], together) == TOGETHER[name]


def test_sorted_handfuls_have_no_order_to_test(samples):
    (sample,) = read((samples / "awkward" / "16-sorted-handfuls.txt").read_bytes()).samples
    assert sample.sequence is None


def test_one_sheet_can_be_picked(samples):
    data = (samples / "awkward" / "14-a-sheet-for-each-die.xlsx").read_bytes()
    assert figures(read(data, sheet="rust")) == [("d12", 96, 109.75)]


def first(path):
    return likeliest(found_in(path.read_bytes()))


@pytest.mark.parametrize(
    ("name", "names"),
    [
        ("07-pair-counts", ["Red", "White"]),
        ("20-colour-and-size", ["Red d20", "Red d6", "Blue d20"]),
        ("24-a-row-of-rolls-named", ["Red", "Blue", "Green"]),
        ("29-names-like-dates", ["Dayglo", "Red", "Timeless"]),
    ],
)
def test_dice_keep_their_names(record, name, names):
    assert [sample.name for sample in first(record(name)).samples] == names


@pytest.mark.parametrize(
    ("name", "dice", "n"),
    [
        ("08-advantage", "2d20kh1", 120),
        ("10-shooter-number", "2d6", 60),
        ("15-2d6-totals", "2d6", 70),
        ("17-fudge-totals", "4dF", 60),
    ],
)
def test_totals_are_tested_as_totals(record, name, dice, n):
    (sample,) = first(record(name)).samples
    assert (sample.law.text, audit_sample(sample).n, audit_sample(sample).verdict) == (
        dice,
        n,
        "fair",
    )


@pytest.mark.parametrize(
    ("name", "dice"),
    [("06-r-rownames", "5d6>=6"), ("18-success-counts", "6d6>=5")],
)
def test_counts_of_successes_are_asked_about_and_the_first_answer_is_right(record, name, dice):
    (sample,) = answers(record(name).read_bytes())[0].samples
    assert (sample.law.text, audit_sample(sample).n, audit_sample(sample).verdict) == (
        dice,
        100,
        "fair",
    )


def test_the_dice_option_gives_the_published_figures(cli, record):
    (successes,) = cli.json("audit", record("18-success-counts"), "--dice", "6d6>=5")
    (weldon,) = cli.json("audit", "--counts", WELDON, "--dice", "12d6>=5")
    assert (round(successes["chi_square"], 2), successes["df"]) == (0.21, 4)
    assert (weldon["n"], round(weldon["chi_square"], 2), weldon["df"]) == (26_306, 35.49, 10)


def test_weldons_counts_alone_are_not_convicted_as_a_d13(cli):
    assert "--dice '12d6>=5'" in cli.refusal("audit", "--counts", WELDON)


def test_a_polyhedral_set_has_seven_dice_and_one_is_a_tens_die(record):
    found = figures(first(record("28-polyhedral-set")))
    assert [each[:2] for each in found] == [
        (rolled, 100) for rolled in ("d4", "d6", "d8", "d10", "tens", "d12", "d20")
    ]
    assert found[4][2] == 10.00


def test_unknown_cells_are_counted_aloud(cli, record):
    assert "Skipped 6 unknown, from line 5" in cli("audit", record("12-natural-and-unknown"))


@pytest.mark.parametrize("option", [{"sides": 20}, {"dice": "d20"}, {"dice": "red: d20"}])
def test_an_answer_about_one_die_does_not_convict_another(record, option):
    found = found_in(record("27-never-rolled-20").read_bytes(), **option)
    assert figures(likeliest(found)) == FIGURES["27-never-rolled-20"]


def test_pasted_results_give_the_d20s_faces_and_not_the_modifier(cli):
    faces = [17, 3, 20, 1, 9, 9, 14]
    text = "\n".join(f"**Result**: 1d20 (**{face}**) + 5\nTotal: {face + 5}" for face in faces)
    for pasted in (text, text.replace("*", ""), text.replace("\n", " ")):
        (entry,) = cli.json("audit", "--rolls", pasted)
        assert entry["counts"] == [faces.count(face) for face in range(1, 21)]


def test_tens_are_a_tens_die(cli):
    (entry,) = cli.json("audit", "--rolls", "10 20 30 40 50 60 70 80 90 100")
    assert (entry["dice"], entry["counts"]) == ("tens", [1] * 10)


ROLLS = [str(1 + place * place % 7 % 6) for place in range(120)]
TWENTY = " ".join(f"{face}:6" for face in range(1, 21))


@pytest.mark.parametrize(
    ("option", "text", "words"),
    [
        ("--counts", "l 11 11 7 9 12", "Count 1: “l” is not a count"),
        ("--rolls", "5 1q 13 2 20 7 7", "I cannot read “1q”"),
        ("--counts", TWENTY.replace("12:", "11:"), "Face “11” is there twice"),
        ("--counts", TWENTY.replace("12:6", "12:o"), "Count 12: “o” is not a count"),
        ("--rolls", " ".join([*ROLLS[:50], "1o", *ROLLS[51:]]), "“1o”"),
    ],
    ids=range(5),
)
def test_a_typo_is_quoted(cli, option, text, words):
    message = cli.refusal("audit", option, text)
    assert words in message
    assert "#" not in message


def test_totals_of_three_dice_are_offered_as_3d6():
    faces = range(1, 7)
    totals = " ".join(str(a + b + c) for a in faces for b in faces for c in faces)
    assert figures(answers(totals)[0]) == [("3d6", 216, 0)]
