"""Evidence against fair dice: e-values, as natural logarithms.

Each is a likelihood ratio against fair dice, averaged over alternatives that are fixed here in
advance. Under fair dice that is a martingale of mean 1, so by Ville's inequality it ever reaches
100 with chance at most 1%, however often anyone looks. Changing an alternative keeps that true.

Every function reads counts along the last axis, so one call can follow many histories.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import product

import numpy as np
from scipy.special import gammaln

from bot.arrays import Floats, Ints
from bot.dice.sample import FairTotals
from bot.duel import cheats, laws
from bot.duel.rules import MAX_SEATS, RANKS, fair_share, win_chances

_COARSE = (0.5, 2, 8, 32)
_FINE = (128, 512, 2_048, 8_192, 2**16, 2**20, 2**24)
"""A Dirichlet's α for each face. It expects faces to be off by about one part in √α."""
_LEANS = (0.2, 0.4, 0.8, 1.6)
_SLIGHT_LEANS = tuple(0.1 / 2**halvings for halvings in range(8))
_WEIGHT_FACTORS = (1.5, 2, 3, 5)
_END_WEIGHT_FACTORS = (1.5, 2, 3)
_CHILLS = (0.05, 0.25, 0.5)
_FLATTENINGS = tuple(0.4 / 2**halvings for halvings in range(8))
_SHIFTS = (0.1, 0.2, 0.4, 0.8)
_SPREADS = (0, 0.05, -0.05, 0.15, -0.15)
_FURTHEST = 4
"""Standard deviations. Totals further out count as this far, so that no long tail takes over."""
_RANK_CONCENTRATIONS = (12, 48, 192, 1_536, 12_288)
_IN_RANK = np.eye(21)[RANKS]
_USUAL_TARGETS = (0.30, 0.40, 0.55, 0.60, 0.65, 0.70, 0.75, 0.80, 0.85, 0.90)
_LOSING_TARGETS = (0.02, 0.05, 0.10, 0.15, 0.20, 0.25, 0.35)
_SLIGHT_EXTRA_WINS = (0.002, 0.004, 0.008, 0.015, 0.025, 0.04)
_CROWDS = (3, 4, 6, 8, MAX_SEATS)
_TIMES_FAIR_IN_A_CROWD = (0.25, 0.5, 0.75, 1.25, 1.5, 2, 3, 4, 6, 9)


def log_evidence_of_faces(counts: Ints | Floats, shares: Sequence[float] | None = None) -> Floats:
    """Give the log of the evidence that one die is unfair, from its counts.

    The unfair dice that it weighs have any uneven faces, a lean, one heavy or light face, or a
    flattened shape.

    `shares` gives each face's fair chance, if they are not all alike.
    """
    faces = np.asarray(counts, dtype=float)
    sides = faces.shape[-1]
    fair = np.array(shares) if shares else np.full(sides, 1 / sides)
    height = np.linspace(-1, 1, sides)
    parts = [
        (0.17, _uneven(faces, fair, [alpha * sides for alpha in _COARSE])),
        (0.07, _uneven(faces, fair, [alpha * sides for alpha in _FINE])),
        (0.20, _tilted(faces, fair, np.outer(_both_ways(_LEANS), height))),
        (0.02, _tilted(faces, fair, np.outer(_both_ways(_SLIGHT_LEANS), height))),
        (0.15, _one_off(faces, fair, _WEIGHT_FACTORS)),
        (0.20, _one_off(faces, fair, _END_WEIGHT_FACTORS, among=[0, -1])),
        (0.10, _one_off(faces, fair, _CHILLS)),
    ]
    if sides >= 6 and sides % 2 == 0 and not shares:
        axes = (faces + faces[..., ::-1])[..., : sides // 2]  # opposite faces sum to sides + 1
        flattened = _one_off(axes, 2 * fair[: sides // 2], np.exp(_both_ways(_FLATTENINGS)))
        parts.append((0.09, flattened))
    return _mix(parts)


def log_evidence_of_totals(counts: Ints | Floats, law: FairTotals) -> Floats:
    """Give the log of the evidence that an expression's totals are unfair.

    It weighs any uneven totals, and totals that are shifted, spread out or bunched.
    """
    totals = np.asarray(counts, dtype=float)
    fair = np.array(law.chances)
    sides = 1 / (fair @ fair)  # of a die that repeats itself as often
    z = law.standard_scores().clip(-_FURTHEST, _FURTHEST)
    shapes = [
        shift * z + spread * z**2
        for shift, spread in product((0, *_both_ways(_SHIFTS)), _SPREADS)
        if shift or spread
    ]
    return _mix(
        [
            (0.20, _uneven(totals, fair, [alpha * sides for alpha in _COARSE])),
            (0.10, _uneven(totals, fair, [alpha * sides for alpha in _FINE])),
            (0.62, _tilted(totals, fair, np.array(shapes))),
            (0.08, _tilted(totals, fair, np.outer(_both_ways(_SLIGHT_LEANS) / 2, z))),
        ]
    )


def log_evidence_of_pairs(counts: Ints | Floats) -> Floats:
    """Give the log of the evidence that duel dice are unfair, from counts of 36 pairs.

    It weighs uneven faces, any uneven ranks, and each way in which a house cheats.
    """
    pairs = np.asarray(counts, dtype=float)
    return _mix(
        [
            (0.17, log_evidence_of_faces(pairs @ laws.FACES)),
            (0.08, _uneven(pairs @ _IN_RANK, laws.FAIR @ _IN_RANK, _RANK_CONCENTRATIONS)),
            *((weight, _tilted(pairs, laws.FAIR, np.log(each))) for weight, each in house_laws()),
        ]
    )


def log_mean(logs: Floats) -> Floats:
    """The logarithm of the mean of e^logs, over the last axis."""
    top = logs.max(axis=-1, keepdims=True)
    mean: Floats = top[..., 0] + np.log(np.exp(logs - top).mean(axis=-1))
    return mean


def _tilted(counts: Floats, fair: Floats, tilts: Floats) -> Floats:
    """Give the log of the mean likelihood ratio over laws q ∝ fair·e^tilt, one for each row."""
    return log_mean(counts @ (tilts - np.log(np.exp(tilts) @ fair)[:, None]).T)


def _one_off(
    counts: Floats, fair: Floats, factors: Iterable[float], among: list[int] | None = None
) -> Floats:
    """Give the log of the mean likelihood ratio over dice with one outcome too heavy or light."""
    n = counts.sum(axis=-1, keepdims=True)
    if among:
        counts, fair = counts[..., among], fair[among]
    return _average(
        log_mean(counts * np.log(factor) - n * np.log1p((factor - 1) * fair)) for factor in factors
    )


def _uneven(counts: Floats, fair: Floats, concentrations: Iterable[float]) -> Floats:
    """Give the log of the likelihood ratio, averaged over Dirichlet laws centred on `fair`."""
    n, if_fair = counts.sum(axis=-1), counts @ np.log(fair)
    return _average(
        (gammaln(counts + weight * fair) - gammaln(weight * fair)).sum(axis=-1)
        - (gammaln(n + weight) - gammaln(weight))
        - if_fair
        for weight in concentrations
    )


def _both_ways(sizes: tuple[float, ...]) -> Floats:
    """List these sizes, and then their negatives."""
    return np.array([*sizes, *np.negative(sizes)])


def _mix(parts: list[tuple[float, Floats]]) -> Floats:
    """Give the log of the weighted average of several pieces of evidence, given as logs."""
    mean_weight = np.mean([weight for weight, _ in parts])
    return _average(logs + np.log(weight / mean_weight) for weight, logs in parts)


def _average(logs: Iterable[Floats]) -> Floats:
    """Give the log of the plain average of several pieces of evidence, given as logs."""
    return log_mean(np.stack(list(logs), axis=-1))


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
