"""Other ways to read a typed line, as runs of numbers. They are offered, and never taken unasked.

A slash option is one line, with words and dates among its numbers. Each way picks some of those
numbers, as options that describe the line's sheet.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from bot.importing import limits
from bot.importing.cells import TALLY_LENGTHS, notation_in
from bot.importing.grids.sheets import NUMBERS_COLUMN, typed_numbers
from bot.importing.options import BLOCKS, POOL, Options
from bot.importing.rolled import rolled_if_known

_SHORTEST_RUN = 3
_MOST_OTHER_NUMBERS = 3
"""Beside a line's pairs, such as a table's number and a total."""

Places = list[int]
"""Where some of the line's numbers stand among them all, from 0."""


def ways_to_read(text: str, options: Options, *, are_counts: bool) -> list[Options]:
    """List the ways, the likeliest first.

    >>> ways_to_read("9 12 8 11 40", Options(), are_counts=True)[0].cells
    'B1:B4'
    """
    digits, gaps = typed_numbers(text)
    numbers = [int(each[: limits.HEAD]) for each in digits]
    runs = _runs(numbers, gaps)
    everything = list(range(len(numbers)))
    beside = [([places], POOL) for places in _beside_numbering(numbers)]
    apart = [(runs, BLOCKS)] if len(runs) > 1 else []
    pooled = [(runs, POOL)] if runs else []
    alone = [([run], POOL) for run in sorted(runs, key=len, reverse=True)[:2]]
    if are_counts:
        lists = ([places] for each in (everything, *runs) for places in _less_total(each, numbers))
        ways = [*beside, *apart, *((each, POOL) for each in lists), *alone, ([everything], POOL)]
        lengths = _lengths_of_tallies(text, options)
        ways = [way for way in [*ways, *pooled] if all(len(run) in lengths for run in way[0])]
    else:
        # In `… 4 5 Game 2 1 3 …`, the 2 is in the second run but may belong to the word.
        trimmed = [run[1:] if re.search(r"[^\W\d] $", gaps[run[0]]) else run for run in runs[1:]]
        after_words = [([runs[0], *trimmed], POOL)] if trimmed else []
        ways = [*beside, *pooled, *after_words, *apart, ([everything], POOL), *alone]
    described = replace(options, holds=None, column=None)
    return [replace(described, cells=_ranges(each), by=by) for each, by in ways if all(each)]


def _runs(numbers: list[int], gaps: list[str]) -> list[Places]:
    """Find the stretches of numbers that share a separator, leaving out any 1, 2, 3…"""
    runs: list[Places] = []
    for gap, places in groupby(range(1, len(numbers)), key=lambda at: gaps[at].strip()):
        first, *rest = places
        run = [first - 1, first, *rest]
        is_numbering = [numbers[at] - numbers[run[0]] for at in run] == list(range(len(run)))
        if len(run) >= _SHORTEST_RUN and not re.search(r"[^\W\d]", gap) and not is_numbering:
            runs.append([at for at in run if not runs or at > runs[-1][-1]])
    return runs


def _beside_numbering(numbers: list[int]) -> Iterator[Places]:
    """Find 1, 2, 3… in every other place, in any order. Give the numbers after and before them."""
    longest: Places = []
    for start in range(min(len(numbers), limits.MARGIN)):
        faces: dict[int, int] = {}
        for place in range(start, len(numbers), 2):
            if faces.setdefault(numbers[place], place) != place:
                break
            lowest = min(faces)
            if lowest in (1, 2) and max(faces) - lowest + 1 == len(faces) > len(longest):
                longest = [faces[face] for face in sorted(faces)]
    is_most = len(numbers) - 2 * len(longest) <= _MOST_OTHER_NUMBERS
    if is_most and len(longest) >= limits.LEAST_NUMBERING:
        for side in (1, -1):
            if min(longest) + side >= 0 and max(longest) + side < len(numbers):
                yield [at + side for at in longest]


def _less_total(places: Places, numbers: list[int]) -> Iterator[Places]:
    """Leave out a first or last number that is the sum of the others."""
    for total, rest in ((places[-1:], places[:-1]), (places[:1], places[1:])):
        if len(rest) > 1 and numbers[total[0]] == sum(numbers[at] for at in rest):
            yield rest


def _lengths_of_tallies(text: str, options: Options) -> set[int]:
    """Give the numbers of counts that a tally could have: the usual, and any named roll's."""
    stated = map(rolled_if_known, [*options.rolled.values(), notation_in(text)])
    return {2, *TALLY_LENGTHS, *(len(rolled.values) for rolled in stated if rolled)}


def _ranges(lists: list[Places]) -> str:
    """Write places as ranges of the line's sheet: `B1:B6,B8`."""
    ranges = []
    for places in lists:
        for _, stretch in groupby(enumerate(places), key=lambda each: each[1] - each[0]):
            first, *rest = (f"{NUMBERS_COLUMN}{place + 1}" for _, place in stretch)
            ranges.append(":".join([first, *rest[-1:]]))
    return ",".join(ranges)
