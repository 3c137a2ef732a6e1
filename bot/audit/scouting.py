"""Which of a dealer's rolls are worth challenging, judged from the dice that it has shown.

Fair dice show a roll with some chance f, so at most f of a dealer's rounds show it honestly. If it
comes up with chance q, then at least 1 − f/q of those showings were altered: over half, once q
is more than 2f. That needs no knowledge of how the dealer cheats.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bot.audit.chi_square import LEVEL
from bot.audit.evidence import log_mean
from bot.dice.pair import Pair

_TIMES_THE_ODDS = np.array([1.3, 1.7, 2.5, 4, 8])
"""The alternatives: how far the odds of a tell may be above those of twice its fair chance."""


@dataclass(frozen=True)
class Tell:
    """A kind of roll that a dealer might fake."""

    name: str
    pairs: frozenset[Pair]
    weight: float
    """Its share of the 5% chance of naming any tell wrongly. The shares add up to 1."""


@dataclass(frozen=True)
class Scouting:
    """The kinds of roll that are mostly altered, and how often they came up between them."""

    tells: list[str]
    seen: int
    rolls: int
    fair_share: float


def _doubles(name: str, faces: range, weight: float) -> Tell:
    """Make a tell that covers the doubles of these faces."""
    return Tell(name, frozenset(Pair(face, face) for face in faces), weight)


def _single_roll(high: int, low: int) -> Tell:
    """Make a tell that covers one roll, in either order."""
    # 6-5 is the best roll that is no double, so it is what a cheat who spares doubles must fake.
    weight = 0.2 if (high, low) == (6, 5) else 0.3 / 20
    return Tell(f"{high}-{low}", frozenset({Pair(high, low), Pair(low, high)}), weight)


TELLS = (
    _doubles("doubles", range(1, 7), 0.4),
    _doubles("doubles of 4 and up", range(4, 7), 0.05),
    _doubles("doubles of 3 and under", range(1, 4), 0.05),
    *(_single_roll(high, low) for high in range(6, 0, -1) for low in range(high, 0, -1)),
)
"""Wider kinds come first, and stand for the narrower ones inside them."""


def scout(pair_counts: Sequence[int]) -> Scouting | None:
    """Name the rolls that come up over twice as often as fair dice give them, or return None.

    However often it is asked, the chance that it ever names one wrongly is at most 5%.

    Args:
        pair_counts: How often the dealer showed each of the 36 pairs, in the order of `PAIRS`.

    Example:
        >>> from bot.dice.pair import PAIRS
    >>> half_are_doubles = [20 if pair.is_double else 4 for pair in PAIRS]
        >>> scout(half_are_doubles).tells
        ['doubles']
        >>> scout([10] * 36) is None
        True
    """
    rolls = sum(pair_counts)
    names = []
    named: set[Pair] = set()
    for tell in TELLS:
        seen = sum(pair_counts[pair.code] for pair in tell.pairs)
        evidence = _log_evidence_of_over(2 * len(tell.pairs) / 36, seen, rolls)
        if evidence >= -math.log(LEVEL * tell.weight) and not tell.pairs & named:
            names.append(tell.name)
            named |= tell.pairs
    seen = sum(pair_counts[pair.code] for pair in named)
    return Scouting(names, seen, rolls, len(named) / 36) if names else None


def _log_evidence_of_over(chance: float, seen: int, rolls: int) -> float:
    """Give the log of the evidence that a true chance is over `chance`.

    It is the mean of t^seen / (1 + (t − 1)·chance)^rolls over each t in `_TIMES_THE_ODDS`. The
    logarithm is concave, so it holds even where the chance changes from round to round.
    """
    ratios = seen * np.log(_TIMES_THE_ODDS) - rolls * np.log1p((_TIMES_THE_ODDS - 1) * chance)
    return float(log_mean(ratios))
