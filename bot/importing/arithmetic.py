"""Finds the rows and columns that are only working: numbering, sums, means, shares and the like.

Every function takes vectors, so it serves across and down alike. A vector has NaN where its cell
is not a whole number. A match must be too good to be chance even for a heavily loaded die, so
agreeing on one favourite value counts for nothing.
"""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from bot.arrays import Floats
from bot.importing import limits
from bot.importing.limits import HEAD, LEAST_NUMBERING, LEAST_PATTERN, MARGIN, NEARLY_ALL
from bot.importing.sizes import ValueCounts

_ROUNDING = 0.5 + 1e-9
_LEAST_VARIETY = 4
"""How many entries must differ from the commonest, for a match to say anything."""
_FEWEST_MATCHES = 4
"""A vector is only taken to be worked out if it matches in this many entries."""
_FEWEST_SUMS_WITH_A_SLIP = 5
_LARGE_STEP = 8
"""Even three numbers that rise by so much, as 10, 20, 30 do, are numbering."""
_SHIFTS_TRIED = 7
"""How many ways one column is shifted against the next, to see how orderly unsorted rows are."""
_MOST_AFTER_WORKING = 3
"""A highest or a mean stands after its sources, with at most so many columns beyond it."""


def near_the_ends(places: list[int]) -> list[int]:
    """Keep the places near either end of a table, where people put totals and other working."""
    return places if len(places) <= 2 * MARGIN else places[:MARGIN] + places[-MARGIN:]


def present(vector: Floats) -> Floats:
    """Drop a vector's NaNs, which stand for cells that are not whole numbers."""
    return vector[~np.isnan(vector)]


def variety(vector: Floats) -> int:
    """Count the entries that differ from the commonest value."""
    _, counts = np.unique(present(vector), return_counts=True)
    return int(counts.sum() - counts.max(initial=0))


def is_numbering(vector: Floats, *, leads: bool = False) -> bool:
    """Say whether a vector numbers its rows, rising by one step and perhaps restarting.

    A short one counts only if it `leads`: if it is one of the table's first two.
    """
    values = present(vector[:HEAD])
    steps = np.diff(values)
    if len(steps) < 2 or not (step := np.median(steps)):
        return False
    if len(values) >= LEAST_PATTERN:
        return bool((steps == step).mean() >= limits.MOST)
    is_long = len(values) >= LEAST_NUMBERING or step >= _LARGE_STEP
    return bool(leads and is_long and values[0] <= step and (steps == step).all())


def is_grouping(vector: Floats) -> bool:
    """Say whether a vector labels groups of rows, as 1 1 1 2 2 2 or 1 2 3 1 2 3 do."""
    values = present(vector)
    stretches = np.diff(np.flatnonzero(np.r_[True, values[1:] != values[:-1], True]))
    if len(values) < LEAST_PATTERN or stretches.max() >= NEARLY_ALL * len(values):
        return False
    if stretches[:-1].min() > 1 and len(np.unique(values)) == len(stretches):
        return True
    values = values[:HEAD]
    return any(
        (values[period:] == values[:-period]).all() and variety(values[period:]) >= _LEAST_VARIETY
        for period in range(2, len(values) // 2 + 1)
    )


def _sources(target: int, others: list[int]) -> list[list[int]]:
    """List the sets of other vectors that `target` could have been worked out from."""
    before = [other for other in others if other < target]
    sets = [before[-length:] for length in range(2, min(len(before), MARGIN) + 1)] + [
        before,
        others,
    ]
    if len(others) <= limits.FEW_COLUMNS:
        sets += map(list, combinations(others, 2))
    return [list(each) for each in dict.fromkeys(map(tuple, sets)) if len(each) > 1]


def is_sum(vectors: Floats, target: int, others: list[int]) -> bool:
    """Say whether the vector `target` is the sum of some others, allowing a slip or two."""
    given = vectors[:, ~np.isnan(vectors[target])]
    for chosen in _sources(target, others):
        hits = np.nansum(given[chosen], axis=0) == given[target]
        may_slip = len(hits) >= _FEWEST_SUMS_WITH_A_SLIP and len(chosen) > 2
        slips = max((1 - NEARLY_ALL) * len(hits), 1 if may_slip else 0)
        if (~hits).sum() <= slips:
            terms = np.count_nonzero(given[chosen] > 0, axis=0)
            if terms[hits & (terms > 1)].sum() >= LEAST_PATTERN:
                return True
    return False


def is_worked_out(vectors: Floats, target: int, others: list[int]) -> bool:
    """Say whether the vector `target` follows from others, as a mean or a roll plus 3 does."""
    vector = vectors[target]
    if len(present(vector)) < LEAST_PATTERN or variety(vector) < _LEAST_VARIETY:
        return False
    few = others if len(others) <= limits.FEW_COLUMNS else []
    workings = [vectors[other].cumsum() for other in few]
    if sum(other > target for other in others) <= _MOST_AFTER_WORKING:
        workings += (each for at in _sources(target, others) for each in _summaries(vectors[at]))
    if any(_is_near(vector, each) for each in workings):
        return True
    return any(_is_shifted(vector, vectors[other]) for other in few)


def _summaries(sources: Floats) -> Iterator[Floats]:
    """Give what people commonly work out from several vectors: highest, lowest, mean and so on."""
    highest, lowest = sources.max(axis=0), sources.min(axis=0)
    yield from (highest, lowest, highest - lowest, sources.mean(axis=0))
    yield sources.sum(axis=0) - lowest if len(sources) > 2 else sources.prod(axis=0)


def _is_shifted(target: Floats, source: Floats) -> bool:
    """Say whether `target` is `source` plus a fixed modifier.

    Either could be the die. We take the lower one, unless it has values below 1, which no die
    shows.
    """
    if len(shifts := present(target - source)) < NEARLY_ALL * len(present(target)):
        return False
    shift = np.median(shifts)
    is_natural = np.nanmin(source) >= 1 if shift >= 0 else np.nanmin(target) < 1
    agreeing = variety(target[target - source == shift])
    return bool(is_natural and agreeing >= max(LEAST_PATTERN, NEARLY_ALL * variety(target)))


def _is_near(target: Floats, worked_out: Floats) -> bool:
    """Say whether two vectors agree, but for rounding, in enough entries to rule out chance."""
    gaps = present(np.abs(target - worked_out))
    is_long = len(gaps) >= max(_FEWEST_MATCHES, NEARLY_ALL * len(present(target)))
    return is_long and bool((gaps <= _ROUNDING).all())


def is_in_proportion(vector: Floats, chances: Floats) -> bool:
    """Say whether a vector is proportional to `chances`, as expected counts would be."""
    least, most = ((vector + side * _ROUNDING) / chances for side in (-1, 1))
    is_telling = len(vector) >= LEAST_PATTERN or not np.ptp(vector)
    return bool(is_telling and vector.any() and least.max() <= most.min())


def statistics_of(values: Floats) -> set[float]:
    """Give the whole numbers that someone might write under these values, such as their sum."""
    seen, counts = np.unique(values := present(values), return_counts=True)
    if not len(values):
        return {0}
    middle = [np.median(values), round(values.mean()), seen[counts.argmax()]]
    ends = [seen[0], seen[-1], seen[-1] - seen[0], counts[0], counts[-1]]
    return set(map(float, [len(values), values.sum(), *middle, *ends]))


def rows_are_sorted(rows: Floats) -> bool:
    """Say whether each row of rolls was surely sorted before it was written down."""
    return chance_of_order(rows) < limits.UNLIKELY


def chance_of_order(rows: Floats) -> float:
    """Give the chance that unsorted rows look this sorted, or 1 if they look unsorted.

    Shifting each column against the next shows how many neighbours these very dice would put out
    of order, so a loaded die that always comes last is not mistaken for sorting.
    """
    rows = rows[:HEAD][~np.isnan(rows[:HEAD]).any(axis=1)]
    left, right = rows[:, :-1], rows[:, 1:]
    if (left > right).sum() > (left < right).sum():
        left, right = right, left
    if len(rows) < LEAST_PATTERN or (left > right).any(axis=1).mean() > 1 - NEARLY_ALL:
        return 1
    seen = ValueCounts.of(rows.ravel())
    if not seen.is_like_a_usual_die or seen.fits[0].rolled.law:  # a total also stays above its die
        return 1
    if rows.shape[1] > limits.WIDEST_HANDFUL:  # no one die can keep so many in order
        return 0
    expected = np.mean(
        [(left > np.roll(right, by, axis=0)).sum() for by in range(1, _SHIFTS_TRIED + 1)]
    )
    ratios = np.r_[1, expected / np.arange(1, (left > right).sum() + 1)]
    return float(np.exp(-expected) * ratios.cumprod().sum())  # Poisson's law
