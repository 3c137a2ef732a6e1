"""An audit: chi-square and evidence on one die's counts, and the verdict they lead to."""

import math
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np
from numpy.typing import ArrayLike

from bot.arrays import Floats, Ints
from bot.audit import chi_square
from bot.audit.evidence import log_evidence_of_faces, log_evidence_of_pairs, log_evidence_of_totals
from bot.dice.sample import Conviction, Faces, FairTotals, Sample
from bot.tabletop.notation import MAX_SIDES

BIASED_AT = 100
SUSPICIOUS_AT = 20
MAX_ROLLS = 10**12
_FEWEST_TOTALS = 30


class Verdict(StrEnum):
    BIASED = "biased"
    SUSPICIOUS = "suspicious"
    TOO_FEW = "too_few"
    FAIR = "fair"


@dataclass(frozen=True)
class Audit:
    """The tests of one die. Its outcomes are its faces or, given a `law`, that law's totals."""

    counts: tuple[int, ...]
    chi_square: float
    p_value: float
    simulations: int
    """How many fair samples p was estimated from. 0 if it comes from the χ² distribution."""
    log10_evidence: float
    log10_face_evidence: float
    doubles: int | None = None
    """Set only for dice thrown in pairs."""
    sliding: bool = False
    """Whether old rolls drop out of this history, which voids the promise on false alarms."""
    law: FairTotals | None = None
    faces: Faces | None = None
    shares: tuple[float, ...] | None = None
    conviction: Conviction | None = None
    """An earlier audit's, which stands: the 1% of false alarms is for ever being called biased."""

    @property
    def n(self) -> int:
        return sum(self.counts)

    @property
    def sides(self) -> int:
        return len(self.counts)

    @property
    def chances(self) -> Floats:
        """Each outcome's chance with fair dice."""
        uneven = self.law.chances if self.law else self.shares
        return np.array(uneven) if uneven else np.full(self.sides, 1 / self.sides)

    @property
    def values(self) -> tuple[int, ...] | None:
        """What each outcome is worth. None if they are not numbers, as on a coin."""
        if self.law or self.shares:
            return self.law.totals if self.law else None
        return self.faces.values if self.faces else tuple(range(1, self.sides + 1))

    @property
    def pool_starts(self) -> list[int]:
        """Where each group of outcomes starts that chi-square counts as one.

        Only rare totals are grouped: each face of a die stands alone.
        """
        return chi_square.pool_starts(self.chances, self.n) if self.law else list(range(self.sides))

    @property
    def pools(self) -> tuple[Ints, Floats]:
        """The count and the fair chance of each group of outcomes that chi-square counts as one."""
        starts = self.pool_starts
        return np.add.reduceat(self.counts, starts), np.add.reduceat(self.chances, starts)

    @property
    def df(self) -> int:
        return len(self.pool_starts) - 1

    @property
    def most_off(self) -> int:
        """The outcome furthest from its expected count, numbered from 1."""
        expected = self.n * self.chances
        spread = np.sqrt(np.maximum(expected, chi_square.MIN_EXPECTED))
        return 1 + int((np.abs(self.counts - expected) / spread).round(9).argmax())

    @property
    def rolls_short(self) -> int:
        """How many more rolls chi-square needs before its usual law can be trusted."""
        needed = chi_square.MIN_EXPECTED * self.sides
        if self.shares:
            needed = math.ceil(round(chi_square.MIN_EXPECTED / min(self.shares), 6))
        if self.law:
            needed = max(min(needed, _FEWEST_TOTALS), chi_square.rolls_for_two_pools(self.chances))
        return max(0, needed - self.n)

    @property
    def is_conclusive(self) -> bool:
        return self.log10_evidence >= math.log10(BIASED_AT)

    @property
    def verdict(self) -> Verdict:
        """Biased, suspicious or fair, by the evidence and by chi-square."""
        if self.conviction or (self.is_conclusive and not self.sliding):
            return Verdict.BIASED
        if self.p_value < chi_square.LEVEL or self.log10_evidence >= math.log10(SUSPICIOUS_AT):
            return Verdict.SUSPICIOUS
        return Verdict.TOO_FEW if self.rolls_short else Verdict.FAIR


def audit_sample(sample: Sample, *, rough: bool = False) -> Audit:
    """Audit a sample of any kind. `rough` simulates p more briefly, for a long list of dice."""
    if sample.law:
        audit = audit_totals(sample.counts, sample.law, rough=rough)
    elif sample.paired:
        audit = audit_pairs(np.reshape(sample.counts, (6, 6)))
    else:
        audit = _audit_faces(_whole_numbers(sample.counts), sample.shares, rough=rough)
    audit = replace(audit, faces=sample.faces, shares=sample.shares)
    return replace(audit, sliding=sample.sliding, conviction=sample.conviction)


def audit_faces(counts: ArrayLike, *, rough: bool = False) -> Audit:
    """Test whether one die is fair, from how often each face came up.

    Args:
        counts: A whole number for each of 2 to 1,000 faces, lowest face first.
        rough: With few rolls, p is simulated. This stops the simulation once the verdict is
            plain, which is much quicker for a list of many dice.

    Returns:
        An `Audit`. Its `verdict` is `biased`, `suspicious`, `too_few` or `fair`. Beside it are
        `n`, Pearson's `chi_square` with its `df` and `p_value`, and `log10_evidence`, which
        convicts from 2. However often a fair die's growing counts are audited, the chance that
        it is ever called biased is at most 1%.

    Raises:
        ValueError: If the counts are not whole numbers from 0, or there are too few or too many.

    Example:
        >>> audit = audit_faces([8, 9, 7, 10, 6, 32])
        >>> audit.n, round(audit.chi_square, 2), audit.df, audit.verdict.value
        (72, 40.83, 5, 'biased')
    """
    faces = _whole_numbers(counts)
    if faces.ndim != 1 or not 2 <= len(faces) <= MAX_SIDES:
        raise ValueError(f"Give one count for each of 2 to {MAX_SIDES:,} faces.")
    return _audit_faces(faces, None, rough=rough)


def _audit_faces(faces: Ints, shares: tuple[float, ...] | None, *, rough: bool) -> Audit:
    if not faces.any():
        return _no_rolls(faces)
    fair = np.array(shares) if shares else None
    evidence = float(log_evidence_of_faces(faces, shares)) / math.log(10)
    p_value, simulations = chi_square.p_value(faces, fair, rough=rough)
    statistic = float(chi_square.statistic(faces, fair))
    return Audit(tuple(faces.tolist()), statistic, p_value, simulations, evidence, evidence)


def audit_pairs(counts_6x6: ArrayLike) -> Audit:
    """Test whether two d6 thrown together are fair, from how often each pair came up.

    This also catches dice whose faces are even but which land together unfairly, as the
    house's ghost style does. Chi-square on the faces cannot.

    Args:
        counts_6x6: Six rows of six whole numbers. Row 0, column 2 counts a 1 and then a 3.

    Returns:
        An `Audit`, as from `audit_faces`. `n` and chi-square count single dice, the evidence and
        the verdict weigh the pairs, and `doubles` is how many pairs were doubles.

    Raises:
        ValueError: If the counts are not 6 by 6, or not whole numbers from 0.

    Example:
        >>> only_doubles = [[5 * (first == second) for second in range(6)] for first in range(6)]
        >>> audit = audit_pairs(only_doubles)
        >>> audit.n, audit.chi_square, audit.doubles, audit.verdict.value
        (60, 0.0, 30, 'biased')
    """
    pairs = _whole_numbers(counts_6x6)
    if pairs.shape != (6, 6):
        raise ValueError("Give 6 rows of 6 counts.")
    return replace(
        audit_faces(pairs.sum(axis=0) + pairs.sum(axis=1)),
        log10_evidence=float(log_evidence_of_pairs(pairs.ravel())) / math.log(10),
        doubles=int(pairs.trace()),
    )


def audit_totals(counts: ArrayLike, law: FairTotals, *, rough: bool = False) -> Audit:
    """Test whether an expression's dice are fair, from how often each of `law.totals` came up."""
    totals = _whole_numbers(counts)
    if totals.shape != (len(law.totals),):
        raise ValueError(f"Give one count for each total of {law.text}.")
    if not totals.any():
        return replace(_no_rolls(totals), law=law)
    evidence = float(log_evidence_of_totals(totals, law)) / math.log(10)
    starts = chi_square.pool_starts(np.array(law.chances), int(totals.sum()))
    pools = np.add.reduceat(totals, starts)
    fair = np.add.reduceat(law.chances, starts)
    p_value, simulations = chi_square.p_value(pools, fair, rough=rough)
    statistic = float(chi_square.statistic(pools, fair))
    return Audit(
        tuple(totals.tolist()), statistic, p_value, simulations, evidence, evidence, law=law
    )


def _no_rolls(counts: Ints) -> Audit:
    """Make the audit of a die that has not been rolled, which has no evidence."""
    return Audit(tuple(counts.tolist()), 0.0, 1.0, 0, 0.0, 0.0)


def _whole_numbers(counts: ArrayLike) -> Ints:
    """Turn counts into integers, or refuse any that are negative, broken or too many."""
    numbers = np.asarray(counts, dtype=float)
    if not ((numbers >= 0) & (numbers == np.floor(numbers))).all() or numbers.sum() > 2 * MAX_ROLLS:
        raise ValueError(f"Counts must be whole numbers from 0, for at most {MAX_ROLLS:,} rolls.")
    return numbers.astype(np.int64)


@dataclass(frozen=True)
class Wins:
    rounds: int
    won: int
    expected: float

    @property
    def is_well_ahead(self) -> bool:
        """Whether the lead over fair dice is more than one standard deviation."""
        spread = math.sqrt(self.expected * (1 - self.expected / self.rounds))
        return self.won - self.expected > max(1, spread)
