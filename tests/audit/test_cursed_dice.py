"""Natural 1s, missing faces and uneven odds."""

import math
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from scipy import stats

from bot.audit import audit_faces, exact
from bot.audit.evidence import log_evidence_of_faces
from bot.audit.lab import Experiment
from bot.audit.verdict import audit_sample
from bot.dice.sample import Sample
from bot.errors import Refusal
from bot.wording.account import account_of
from tests.support.experiments import CURSED_D20, NO_20S, share_convicted
from tests.support.manual import page


def test_one_audit_convicts_most_cursed_d20s():
    assert share_convicted(CURSED_D20, 100) >= 0.40
    assert share_convicted(NO_20S, 300) >= 0.90


@pytest.mark.parametrize("shares", [None, (9 / 16, 3 / 16, 3 / 16, 1 / 16)])
def test_the_evidence_on_fair_dice_averages_exactly_one(shares):
    counts = np.array([each for each in product(range(8), repeat=4) if sum(each) == 7])
    chances = stats.multinomial.pmf(counts, 7, shares or [0.25] * 4)
    assert chances @ np.exp(log_evidence_of_faces(counts, shares)) == pytest.approx(1)


@pytest.mark.parametrize("counts", [(60, 40), (1, 9), (7, 1, 2), (0, 0, 1, 6), (9, 3, 3, 2, 0)])
def test_the_chance_of_counts_so_uneven_is_that_of_enumeration(counts):
    n, sides = sum(counts), len(counts)
    ways = sum(
        math.factorial(n) // math.prod(map(math.factorial, each))
        for start in product(range(n + 1), repeat=sides - 1)
        if (each := (*start, n - sum(start)))[-1] >= 0
        if sum(c * c for c in each) >= sum(c * c for c in counts)
    )
    assert exact.chance_this_uneven(audit_faces(counts)) == pytest.approx(Fraction(ways, sides**n))


TWELVE_ONES = (12, *[5] * 12, *[4] * 7)


@pytest.mark.parametrize(
    ("counts", "words"),
    [
        (TWELVE_ONES, "12 times, where 5 is usual. A fair d20 does that 1 time in 234."),
        (TWELVE_ONES, "not proof yet"),
        ((*[21] * 19, 0), "A 20 comes up 0% of the time"),
        ((9, 8, 9, 7, 8, 6, 7, 5, 6, 5, 4, 5, 3, 4, 3, 2, 3, 2, 1, 1), "This die rolls low"),
        ((10, 14, 18, 22, 26, 30), "rolls high"),
        ((60, 40), "1 time in 18"),
        ((1, 9), "1 time in 47"),
        ((5,) * 6, "nearly 43.6% of the time"),
    ],
)
def test_a_card_answers_what_a_player_asks(counts, words):
    assert words in account_of(Sample("die", counts)).meaning


def test_the_rolls_said_to_settle_it_do_and_far_fewer_do_not():
    more = exact.rolls_to_settle(audit_faces(TWELVE_ONES), 0)
    law = np.array([0.12, *[0.88 / 19] * 19])
    evidence = [log_evidence_of_faces(TWELVE_ONES + n * law) for n in (0.8 * more, more)]
    assert evidence[0] < math.log(100) <= evidence[1]


@pytest.mark.parametrize(
    "expected", ["9 3 3 1", "9:3:3:1", "56.25% 18.75% 18.75% 6.25%", "9/16, 3/16, 3/16, 1/16"]
)
def test_mendels_peas_fit_their_ratios(cli, expected):
    (found,) = cli.json("audit", "--counts", "315 108 101 32", "--expected", expected)
    assert (round(found["chi_square"], 3), found["df"], found["verdict"]) == (0.470, 3, "fair")


@pytest.mark.parametrize("expected", ["9 3 3", "9 3 3 0", "50% 25% 10% 5%", "many", "1e999 1", ""])
def test_shares_that_fit_no_die_are_refused(cli, expected):
    assert cli.refusal("audit", "--counts", "315 108 101 32", "--expected", expected)


def test_a_spinner_that_ignores_its_shares_is_convicted():
    assert audit_sample(Sample("spinner", (50, 50), shares=(0.8, 0.2))).verdict == "biased"


def test_the_articles_experiments_run_as_the_manual_writes_them(cli, tmp_path):
    lines = [line for line in page("audits").splitlines() if line.startswith("cheatdice lab")]
    fair, (loaded,) = (cli.json(*line.split()[1:]) for line in lines)
    assert [each["n"] for each in fair] == [100, 1_000, 10_000]
    assert "biased" not in [each["verdict"] for each in fair]
    assert loaded["chi_square"] == pytest.approx(117_000, rel=0.03)
    assert loaded["verdict"] == "biased"
    assert loaded["rolls_to_catch"] < 10
    assert all(file.read_bytes().startswith(b"\x89PNG") for file in tmp_path.glob("*.png"))
    assert len(list(tmp_path.glob("*.png"))) == 2


@pytest.mark.parametrize(
    ("die", "rolls", "load"),
    [
        ("d1", "5", None),
        ("d6", "0", None),
        ("d6", "2,500", None),
        ("d6", "1 2 3 4 5", None),
        ("d6", "5", "7:5%"),
        ("d6", "5", "1:60,2:60"),
    ],
)
def test_an_impossible_experiment_is_refused(die, rolls, load):
    with pytest.raises(Refusal):
        Experiment.read(die, rolls, load)


@pytest.mark.parametrize(
    ("rolls", "sizes"),
    [("100,1000", [100, 1000]), ("100,10,000", [100, 10_000]), ("1,500, 3,000", [1500, 3000])],
)
def test_commas_part_sizes_or_thousands(rolls, sizes):
    assert Experiment.read("d6", rolls, None).sizes == sizes


def test_a_comma_that_could_do_either_is_asked_about():
    with pytest.raises(Refusal, match="as 1500, 3000 or as 1, 500, 3000"):
        Experiment.read("d6", "1,500,3,000", None)
