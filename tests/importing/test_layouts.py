"""Each layout over a few seeds. Words and loaded dice change nothing, and no die is lost."""

from itertools import product

import pytest

from bot.errors import Refusal
from bot.importing.choosing import Question
from bot.importing.options import Options
from bot.importing.reader import read_record
from bot.importing.sources import Source
from tests.support.layouts import LAYOUTS, WORDS, Desk
from tests.support.reading import counts_of, found_in

SEEDS = range(3)
"""`benchmarks.reader` tries a hundred."""
ALWAYS_ASKED = {"long_table_by_name", "pair_counts", "sentences"}
NEEDS_THE_FORM = {"folded_tally"}


def outcome(layout, desk, **options):
    """None if the record is read rightly at once, or else the place of the right choice.

    It is "no choice" if there is a question or a refusal, but none is right.
    """
    text, dice = LAYOUTS[layout](desk)
    try:
        found = found_in(text, **options)
    except Refusal:
        return "no choice"
    if not isinstance(found, Question):
        assert counts_of(found) == dice, text
        return None
    offered = [counts_of(choice.reading) for choice in found.choices]
    return offered.index(dice) if dice in offered else "no choice"


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout_is_read_alike_in_any_words(layout):
    for seed in SEEDS:
        (only,) = {outcome(layout, Desk(seed, language)) for language in WORDS}
        assert only in (None, 0, 1) or layout in NEEDS_THE_FORM


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_die_loaded_from_60_to_100_percent_is_never_misread_or_lost(layout):
    """`outcome` fails on a wrong reading that goes unasked. At 60%, a right one is also offered."""
    for seed, load in product(SEEDS[:2], (0.6, 0.75, 0.9, 0.97, 1)):
        found = outcome(layout, Desk(seed, loaded=0, load=load))
        assert found != "no choice" or load > 0.6 or layout in NEEDS_THE_FORM


@pytest.mark.parametrize("layout", sorted(ALWAYS_ASKED))
def test_the_options_of_each_choice_give_that_reading_unasked(layout):
    text, _ = LAYOUTS[layout](Desk(0))
    for choice in found_in(text).choices:
        assert counts_of(read_record(Source(file=text.encode()), choice.options)) == counts_of(
            choice.reading
        )


def test_typed_lines_with_plain_names_are_dice_however_short():
    reading = read_record(Source(rolls="Red: 1 2 3 4 5 6 1\nBlue: 6 6 5 4 3 2 1"), Options())
    assert [(each.name, sum(each.counts)) for each in reading.samples] == [("Red", 7), ("Blue", 7)]
