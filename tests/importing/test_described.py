"""A table that is described is read exactly, whatever stands around it."""

import csv
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.utils import get_column_letter

from bot.errors import Refusal
from bot.importing.choosing import Doubt
from bot.importing.options import Holds
from bot.importing.sources import Source, preview_in
from tests.support.reading import counted, counts_of, found_in, read

CLUTTER = st.sampled_from(
    [
        "",
        "",
        "Total",
        "d20",
        "2d6",
        "Year 7: dice",
        "12",
        "3",
        "100",
        "4.5",
        "2026-03-01",
        "N/A",
        "H",
    ]
)


@st.composite
def sheets(draw):
    """A sheet with a table somewhere in it, the table's description, and its dice."""
    sides = draw(st.sampled_from([2, 4, 6, 20]))
    holds = draw(
        st.sampled_from([Holds.ROLLS, Holds.DIGITS, Holds.COUNTS_DOWN, Holds.COUNTS_ACROSS])
    )
    sides = min(sides, 6) if holds is Holds.DIGITS else sides
    value = st.integers(1, 40 if holds.is_counts else sides)
    length = sides if holds.is_counts else draw(st.integers(1, 9))
    lists = draw(
        st.lists(st.lists(value, min_size=length, max_size=length), min_size=1, max_size=7)
    )
    is_down = holds is Holds.COUNTS_DOWN or (holds is Holds.ROLLS and draw(st.booleans()))
    body = [list(row) for row in (zip(*lists, strict=True) if is_down else lists)]
    if holds is Holds.DIGITS:
        body = [["".join(map(str, row))] for row in body]
    dice = [tuple(each) if holds.is_counts else counted(each, sides) for each in lists]
    by = draw(st.sampled_from(["none", "columns" if is_down else "rows"]))
    if by == "none":
        dice = [tuple(map(sum, zip(*dice, strict=True)))]
    top, left, below, right = (draw(st.integers(0, 3)) for _ in range(4))

    def clutter(cells):
        return draw(st.lists(CLUTTER, min_size=cells, max_size=cells))

    width = left + len(body[0]) + right
    rows = [
        *(clutter(width) for _ in range(top)),
        *(clutter(left) + row + clutter(right) for row in body),
        *(clutter(width) for _ in range(below)),
    ]
    first, last = get_column_letter(left + 1), get_column_letter(left + len(body[0]))
    cells = f"{first}{top + 1}:{last}{top + len(body)}"
    return rows, {"cells": cells, "holds": holds, "by": by, "dice": f"d{sides}"}, dice


def saved(rows, kind):
    if kind == "xlsx":
        book, file = openpyxl.Workbook(), io.BytesIO()
        for row in rows:
            book.active.append([cell or None for cell in row])
        book.save(file)
        return file.getvalue()
    text = io.StringIO()
    csv.writer(text, delimiter=kind).writerows(rows)
    return text.getvalue()


@given(sheets(), st.sampled_from([",", ";", "\t", "xlsx"]))
def test_any_table_among_any_clutter_is_read_exactly_when_it_is_described(sheet, kind):
    rows, options, dice = sheet
    assert counts_of(read(saved(rows, kind), **options)) == dice


def test_each_name_in_a_column_is_a_die():
    text = "Who,Die,Roll\nAnn,Red,1\nBo,Blue,4\nAnn,Red,2\nBo,,2\n"
    for by in ("B", "Die", "2"):
        reading = read(text, cells="C2:C", holds=Holds.ROLLS, by=by, dice="d4")
        assert [(each.name, each.counts) for each in reading.samples] == [
            ("Red", (1, 2, 0, 0)),
            ("Blue", (0, 0, 0, 1)),
        ]


@pytest.mark.parametrize(
    ("name", "options", "first"),
    [
        ("32-d20-tally-two-halves.csv", {"cells": "B4:B13,E4:E13", "dice": "d20"}, (12, 14, 22)),
        ("25-kubik-opyt.txt", {"cells": "D4:D9", "dice": "d6"}, (16, 24, 16)),
        (
            "11-resin-set-counts.xlsx",
            {
                "cells": "B3:G22",
                "by": "columns",
                "dice": "d4,d6,d8,d10,d12,d20",
                "sheet": "Batch 4",
            },
            (13, 16, 19),
        ),
    ],
)
def test_a_tally_that_is_folded_worded_or_ragged_can_be_described(samples, name, options, first):
    data = (samples / "everyday/f" / name).read_bytes()
    assert read(data, holds=Holds.COUNTS, **options).samples[0].counts[:3] == first


@pytest.mark.parametrize(
    ("options", "doubt"),
    [
        ({"by": "none", "dice": "d4"}, Doubt.HOLDS),
        ({"holds": Holds.COUNTS, "by": "none", "dice": "d4"}, Doubt.HOLDS),
        ({"holds": Holds.ROLLS, "dice": "d4"}, Doubt.GROUPS),
        ({"holds": Holds.ROLLS, "by": "none"}, Doubt.ROLLED),
        ({"holds": Holds.ROLLS, "by": "none", "dice": "d3"}, Doubt.STRAYS),
    ],
)
def test_what_a_description_leaves_out_is_asked_and_never_guessed(options, doubt):
    assert found_in("1,2,3,4\n2,2,1,3\n4,1,1,1\n3,3,2,1", cells="A1:D4", **options).doubt is doubt


@pytest.mark.parametrize(
    ("cells", "words"),
    [("B2-", "not a range"), ("K9:L20", "ends at C2"), ("A1:C1", "3 counts, but d6 needs 6")],
)
def test_a_range_that_cannot_be_right_is_refused_with_the_cause(cells, words):
    with pytest.raises(Refusal, match=words):
        found_in("1,2,3\n4,5,6", cells=cells, holds=Holds.COUNTS_ACROSS, dice="d6")


def test_the_corner_shows_a_workbooks_own_letters_and_its_last_row():
    rows = [[], *([None, None, f"pupil {n}", *range(9)] for n in range(30))]
    corner = preview_in(Source(file=saved(rows, "xlsx")), None)
    assert (corner.letters, list(corner.rows)) == (list("CDEKL"), [2, 3, 4, 5, 30, 31])
    assert corner.naming_columns == {"C": "pupil 0"}
