"""How soon a house is caught: many simulated tables, each examined after every round."""

import math
from dataclasses import dataclass

import numpy as np

from bot.audit import chi_square
from bot.audit.chi_square import MIN_EXPECTED
from bot.audit.evidence import log_evidence_of_pairs
from bot.audit.verdict import BIASED_AT
from bot.duel.house import Plan
from bot.duel.laws import FACES
from bot.duel.simulation import SimulatedTable

HORIZON = 2_000
_STRETCH = 50


@dataclass(frozen=True)
class Detection:
    """Rounds until half the tables are caught, or None if `HORIZON` rounds are not enough."""

    audit: int | None
    """By then, half have been called biased: the median."""
    chi_square: int | None
    """A single chi-square test made then has p < 0.05 at half of them.

    Repeating that test until it fires would catch a fair house too.
    """


def detect(plan: Plan, generator: np.random.Generator, tables: int = 200) -> Detection:
    """Simulate tables, and give the rounds that the audit and chi-square need to convict."""
    shown = np.array([SimulatedTable(plan).draw(HORIZON, generator).shown for _ in range(tables)])
    so_far = np.zeros((tables, 1, 36), dtype=np.int64)
    called = np.zeros((tables, 1), dtype=bool)
    audit = pearson = None
    for start in range(0, HORIZON, _STRETCH):
        rounds = np.arange(start, start + _STRETCH) + 1
        rolled = np.eye(36, dtype=np.int64)[shown[:, start : start + _STRETCH]]
        so_far = so_far[:, -1:] + rolled.cumsum(axis=1)
        if audit is None:
            biased = log_evidence_of_pairs(so_far) >= math.log(BIASED_AT)
            called = called[:, -1:] | np.logical_or.accumulate(biased, axis=1)
            audit = next(iter(rounds[called.mean(axis=0) >= 0.5].tolist()), None)
        if pearson is None:
            faces = (so_far @ FACES).astype(np.int64)
            flagged = chi_square.statistic(faces) > chi_square.critical_value(5)
            enough = 2 * rounds >= 6 * MIN_EXPECTED
            pearson = next(iter(rounds[enough & (flagged.mean(axis=0) >= 0.5)].tolist()), None)
        if audit and pearson:
            break
    return Detection(audit, pearson)
