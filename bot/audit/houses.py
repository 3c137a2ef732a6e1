"""The cheating houses that the evidence on duel dice looks for, as laws over the 36 pairs."""

from collections.abc import Iterable
from functools import cache

import numpy as np

from bot.arrays import Floats
from bot.duel import cheats, laws
from bot.duel.rules import MAX_SEATS, fair_share, win_chances

_USUAL_TARGETS = (0.30, 0.40, 0.55, 0.60, 0.65, 0.70, 0.75, 0.80, 0.85, 0.90)
_LOSING_TARGETS = (0.02, 0.05, 0.10, 0.15, 0.20, 0.25, 0.35)
_SLIGHT_EXTRA_WINS = (0.002, 0.004, 0.008, 0.015, 0.025, 0.04)
_CROWDS = (3, 4, 6, 8, MAX_SEATS)
_TIMES_FAIR_IN_A_CROWD = (0.25, 0.5, 0.75, 1.25, 1.5, 2, 3, 4, 6, 9)


@cache
def house_laws() -> list[tuple[float, Floats]]:
    """List the kinds of cheating house that the evidence weighs: each one's weight and laws."""
    nearly_fair = [fair_share(2) + side * extra for extra in _SLIGHT_EXTRA_WINS for side in (1, -1)]
    in_crowds = [
        law
        for seats in _CROWDS
        for law in _any_style([fair_share(seats) * each for each in _TIMES_FAIR_IN_A_CROWD], seats)
    ]
    families = [
        (0.15, _classic(_USUAL_TARGETS, 2)),
        (0.23, _subtle(_USUAL_TARGETS, 2)),
        (0.15, _ghost(_USUAL_TARGETS, 2)),
        (0.06, _any_style(nearly_fair, 2)),
        (0.06, _any_style(_LOSING_TARGETS, 2)),
        (0.10, in_crowds),
    ]
    return [(weight, np.array(family)) for weight, family in families]


def _any_style(targets: Iterable[float], seats: int) -> list[Floats]:
    """List the laws of classic, subtle and ghost houses that win each of these shares."""
    wanted = list(targets)
    return [*_classic(wanted, seats), *_subtle(wanted, seats), *_ghost(wanted, seats)]


def _classic(targets: Iterable[float], seats: int) -> list[Floats]:
    """Give the long-run law of a classic house's dice.

    It cheats on just the share of rounds that brings it to its target.
    """
    fair, found = fair_share(seats), []
    for target in targets:
        for methods in range(1, len(cheats.METHODS) + 1):
            law = cheats.classic(methods).law
            if 0 < (share := (target - fair) / (law @ win_chances(seats) - fair)) < 1:
                found.append(share * law + (1 - share) * laws.FAIR)
    return found


def _subtle(targets: Iterable[float], seats: int) -> list[Floats]:
    """List the subtle house's law for each target that it can reach."""
    low, high = laws.subtle_reach(seats)
    return [laws.subtle_law(target, seats) for target in targets if low < target < high]


def _ghost(targets: Iterable[float], seats: int) -> list[Floats]:
    """List the ghost house's law for each target that it can reach."""
    low, high = laws.ghost_reach(seats)
    return [laws.ghost_law(target, seats) for target in targets if low < target < high]
