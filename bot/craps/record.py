"""A shooter's recorded throws, and playing them through the pass line to find their hands."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from itertools import accumulate

import numpy as np

from bot.arrays import Ints
from bot.craps.control import NAMED, DiceSet, Model
from bot.craps.hand import Throw
from bot.craps.odds import best_play
from bot.craps.rules import COME_OUT, point_after
from bot.dice.pair import PAIRS
from bot.errors import Refusal

Throws = Mapping[DiceSet, Ints]
"""For each set, how often each of the 36 pairs came up."""
_POINTS = 11
_POINT_AFTER = [[point_after(point, pair.total) for pair in PAIRS] for point in range(_POINTS)]
_IS_SEVEN = np.array([pair.total == 7 for pair in PAIRS])
_SURELY_SORTED = 12
"""This many unequal pairs all in one order happen by chance once in 2,000 logs."""


class Detail(Enum):
    """How much is known of a throw. Pairs that share a value cannot be told apart."""

    ORDERED = tuple(pair.code for pair in PAIRS)
    UNORDERED = tuple(6 * min(pair) + max(pair) for pair in PAIRS)
    TOTAL = tuple(pair.total for pair in PAIRS)
    SEVEN = tuple(pair.total == 7 for pair in PAIRS)


@dataclass(frozen=True)
class Record:
    throws: Counter[Throw]
    lengths: Counter[int] = field(default_factory=Counter)
    """Whole hands, by length."""
    detail: Detail = Detail.ORDERED
    sets_known: bool = True
    practice: bool = False
    """Throws that were not played as hands, so that their points mean nothing."""

    def by_set(self, model: Model, *, come_outs: bool = True) -> Throws:
        """Count the throws under each dice set. Where none was recorded, best play is assumed."""
        counts: dict[DiceSet, Counter[int]] = {}
        for throw, times in self.throws.items():
            if come_outs or self.practice or throw.point != COME_OUT:
                used = throw.dice_set if self.sets_known else best_play(model).set_for(throw.point)
                counts.setdefault(used, Counter())[throw.dice.code] += times
        return {used: np.array([seen[code] for code in range(36)]) for used, seen in counts.items()}


@dataclass(frozen=True, eq=False)
class Written:
    """One sheet's throws in order, as arrays with an entry for each."""

    lines: Ints
    pairs: Ints
    """By code. Where only a total is known, any pair with that total."""
    detail: Detail
    set_places: Ints
    sets: list[DiceSet]
    """Empty if no set is known."""
    new_hands: Ints | None
    """The throws that the record says start a hand, the first apart. None if it does not say."""


def replay(sheets: Sequence[Written], *, unordered: bool) -> Record:
    """Score the throws as pass-line play, unless they show themselves to be practice.

    Each sheet starts on a come-out. A log that always has the same die lower is `unordered`.
    """
    counts = Counter[Throw]()
    lengths = Counter[int]()
    for sheet in sheets:
        points, ends = _played(sheet)
        counts += _counted(sheet, points)
        lengths.update(np.diff(ends, prepend=0).tolist())
    detail = _detail(sheets, unordered=unordered)
    sets_known = all(sheet.sets for sheet in sheets)
    has_hands = all(sheet.new_hands is not None for sheet in sheets)
    if sets_known and not has_hands and not _sets_follow_play(counts):
        return Record(counts, detail=detail, practice=True)
    return Record(counts, lengths, detail, sets_known)


def _played(sheet: Written) -> tuple[Ints, Ints]:
    """The point at each throw, and the place after each seven-out."""
    pairs = sheet.pairs.astype(np.int8)
    played = accumulate(pairs.data, lambda point, pair: _POINT_AFTER[point][pair], initial=COME_OUT)
    points = np.fromiter(played, np.int8, len(pairs))
    ends = np.flatnonzero((points != COME_OUT) & _IS_SEVEN[pairs]) + 1
    if sheet.new_hands is not None and len(early := np.setdiff1d(sheet.new_hands, ends)):
        raise Refusal(
            f"Line {sheet.lines[early[0]]} starts a new hand, but the last one had not sevened "
            "out. If these are practice throws, remove the hand column."
        )
    return points, ends


def _counted(sheet: Written, points: Ints) -> Counter[Throw]:
    """Count a sheet's throws by their point, dice set and faces."""
    sets = sheet.sets or [NAMED["hard ways"]]
    kinds = (sheet.set_places.astype(np.int32) * _POINTS + points) * len(PAIRS) + sheet.pairs
    counts = Counter[Throw]()
    for kind, times in zip(*np.unique(kinds, return_counts=True), strict=True):
        rest, code = divmod(int(kind), len(PAIRS))
        place, point = divmod(rest, _POINTS)
        counts[Throw(point, sets[place], PAIRS[code])] += int(times)
    return counts


def _detail(sheets: Sequence[Written], *, unordered: bool) -> Detail:
    """Say how much the sheets record: totals, two faces, or two faces in order."""
    if any(sheet.detail is Detail.TOTAL for sheet in sheets):
        return Detail.TOTAL
    left, right = np.divmod(np.concatenate([sheet.pairs for sheet in sheets]), 6)
    fewer, more = sorted(np.count_nonzero(order) for order in (left < right, left > right))
    is_sorted = fewer == 0 and more >= _SURELY_SORTED
    return Detail.UNORDERED if unordered or is_sorted else Detail.ORDERED


def _sets_follow_play(throws: Counter[Throw]) -> bool:
    """Say whether the sets change with the point, which shows that hands were played."""
    come_out = {throw.dice_set for throw in throws if throw.point == COME_OUT}
    on_point = {throw.dice_set for throw in throws if throw.point != COME_OUT}
    return bool(on_point) and come_out.isdisjoint(on_point)
