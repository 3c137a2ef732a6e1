"""A count that is blank or unknown never convicts a die unasked."""

import pytest

from bot.importing.options import Holds
from bot.importing.reading import Note, Objection, Remark
from bot.wording.questions import menu_of
from tests.support.reading import counts_of, found_in, read

GAPS = ["", "-", "N/A", "?", "#REF!"]
TALLIES = {
    "down": ("Face,Count\n1,40\n2,38\n3,{}\n4,41\n5,44\n6,39", {}),
    "across": ("Die,1,2,3,4,5,6\nRed,40,38,{},41,44,39", {}),
    "pooled with a whole tally": (
        "Face,Mon,Tue\n1,40,35\n2,38,44\n3,{},39\n4,41,37\n5,44,40\n6,39,42",
        {"by": "none", "holds": Holds.COUNTS},
    ),
    "described": (
        "Face,Count\n1,40\n2,38\n3,{}\n4,41\n5,44\n6,39",
        {"cells": "B2:B7", "holds": Holds.COUNTS, "dice": "d6"},
    ),
    "described, and folded": (
        "1,40,4,41\n2,38,5,44\n3,{},6,39",
        {"cells": "B1:B3,D1:D3", "holds": Holds.COUNTS, "dice": "d6"},
    ),
}


@pytest.mark.parametrize("gap", GAPS)
@pytest.mark.parametrize(("tally", "options"), TALLIES.values(), ids=TALLIES)
def test_a_gap_among_large_counts_is_asked_about(tally, options, gap):
    question = found_in(tally.format(gap), **options)
    assert next(iter(menu_of(question).choices)).endswith("1 missing count as 0")
    why = question.why
    assert why.about is Objection.BLANK_COUNT
    assert why.names[1] == "3"
    going_on = read(tally.format(gap), skip=True, **options)
    assert counts_of(going_on) == counts_of(read(tally.format(0), **options))
    assert Note(Remark.BLANK_COUNTS, 1) in going_on.notes


@pytest.mark.parametrize("gap", GAPS)
def test_a_gap_among_small_counts_is_a_zero_and_the_reply_says_so(gap):
    reading = read(f"Face,Count\n1,4\n2,2\n3,{gap}\n4,5\n5,1\n6,3")
    assert counts_of(reading) == [(4, 2, 0, 5, 1, 3)]
    assert Note(Remark.BLANK_COUNTS, 1) in reading.notes


@pytest.mark.parametrize("gap", GAPS)
def test_a_face_that_the_die_lacks_needs_no_count(gap):
    totals = [gap, 11, 19, 32, 41, 48, 62, 51, 38, 30, 21, 9]
    two_dice = "\n".join(f"{total},{count}" for total, count in enumerate(totals, 1))
    rows = zip([40, 38, 43, 41, 44, 39, gap, gap], [31, 28, 35, 30, 27, 33, 29, 32], strict=True)
    two_sizes = "\n".join(f"{face},{d6},{d8}" for face, (d6, d8) in enumerate(rows, 1))
    assert not read(f"Total,Count\n{two_dice}", dice="2d6", holds=Holds.COUNTS).notes
    assert not read(f"Face,d6,d8\n{two_sizes}", holds=Holds.COUNTS).notes
