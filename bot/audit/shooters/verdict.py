"""The audit that asks whether a shooter controls the dice."""

import math
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from bot.arrays import Floats
from bot.audit.chi_square import LEVEL
from bot.audit.shooters import statistics
from bot.audit.shooters.evidence import either_break_even, log_evidence, throws_to_prove
from bot.audit.shooters.findings import Finding, findings_of
from bot.audit.verdict import BIASED_AT, SUSPICIOUS_AT
from bot.craps.control import Control, DiceSet, Model
from bot.craps.odds import PassLine, best_play, break_even
from bot.craps.record import Detail, Record
from bot.dice.pair import PAIRS

_SEVENS = [pair.code for pair in PAIRS if pair.total == 7]
MODEST_CONTROL = 0.25
"""The least secret talent. A record is too short until it could prove this, or rules it out."""


class Skill(StrEnum):
    BEATS_THE_GAME = "beats_the_game"
    CONTROL = "control"
    PROMISING = "promising"
    TOO_FEW = "too_few"
    NO_SIGN = "no_sign"


@dataclass(frozen=True)
class ShooterAudit:
    model: Model
    shares: int
    """How many models split the level."""
    throws: int
    sevens: int
    on_a_point: tuple[int, int]
    """The throws and the sevens, leaving out come-outs, where a seven is wanted."""
    practice: bool
    sets_known: bool
    findings: list[Finding]
    log10_evidence: tuple[float, float]
    """Against no control, and against break-even."""
    thetas: tuple[float, float, float]
    """The estimate of θ, between the ends of its interval."""
    throws_wanted: int
    """With this many, 4 in 5 shooters of modest control get the verdict of control or better."""
    curve: tuple[Floats, Floats]

    @property
    def level(self) -> float:
        return LEVEL / self.shares

    @property
    def threshold(self) -> int:
        return BIASED_AT * self.shares

    @property
    def gains(self) -> list[float]:
        """The gain on the pass line at each of `thetas`."""
        gains: list[float] = PassLine(self.model, np.array(self.thetas)).gain.tolist()
        return gains

    @property
    def has_estimate(self) -> bool:
        """Whether any throw says anything about θ."""
        return bool(np.ptp(self.curve[1]) > 1e-9)

    @property
    def skill(self) -> Skill:
        """The verdict on the shooter, from no sign of control up to beating the game."""
        control, profit = self.log10_evidence
        if profit >= math.log10(self.threshold):
            return Skill.BEATS_THE_GAME
        if control >= math.log10(self.threshold):
            return Skill.CONTROL
        if control >= math.log10(SUSPICIOUS_AT * self.shares):
            return Skill.PROMISING
        still_open = self.throws < self.throws_wanted and self.thetas[2] >= MODEST_CONTROL
        return Skill.TOO_FEW if still_open else Skill.NO_SIGN


def audit_both_models(record: Record) -> list[ShooterAudit]:
    """Real throws face both models, at half the level each. The one with most to say is first.

    Without the sets the models cannot be told apart, so then the lower gain breaks a tie.
    """
    audits = [audit_shooter(record, model, shares=len(Model)) for model in Model]

    def rank(audit: ShooterAudit) -> tuple[int, float]:
        tie = -audit.log10_evidence[0] if record.sets_known else audit.gains[1]
        return list(Skill).index(audit.skill), tie

    return sorted(audits, key=rank)


def audit_shooter(record: Record, model: Model, shares: int = 1) -> ShooterAudit:
    """Test one model. `shares` is 1 if control can only be of this kind, and 2 if of either."""
    # Without the sets, all that can be assumed is that sevens are unwelcome on a point.
    detail = record.detail if record.sets_known else Detail.SEVEN
    throws = record.by_set(model, come_outs=record.sets_known)

    def breaking_even(dice_set: DiceSet) -> float:
        if shares == 1:
            return break_even(model)
        return either_break_even(dice_set, model, detail, record.sets_known)

    control, profit = (
        float(log_evidence(throws, detail, model, null)) / math.log(10)
        for null in (lambda _: 0.0, breaking_even)
    )
    pointed = record.by_set(model, come_outs=False).values()
    return ShooterAudit(
        model,
        shares,
        record.throws.total(),
        sum(times for throw, times in record.throws.items() if throw.dice.total == 7),
        (sum(map(np.sum, pointed)), sum(counts[_SEVENS].sum() for counts in pointed)),
        record.practice,
        record.sets_known,
        findings_of(record, model),
        (control, profit),
        statistics.estimate(throws, detail, model),
        _throws_wanted(record, model, detail, BIASED_AT * shares),
        statistics.likelihood_curve(throws, detail, model),
    )


def _throws_wanted(record: Record, model: Model, detail: Detail, threshold: int) -> int:
    """Say how many throws would show control, with the shooter's usual set if that can."""
    usual = best_play(model).points[0]
    throws = record.by_set(model)
    if detail is not Detail.ORDERED:  # or else every set shows as much
        showing = (each for each in throws if statistics.shows_control(model, each, detail))
        usual = max(showing, key=lambda each: throws[each].sum(), default=usual)
    wanted = throws_to_prove(Control(model, MODEST_CONTROL), usual, detail, threshold)
    if record.sets_known or record.practice:
        return wanted
    per_bet = float(PassLine(model, MODEST_CONTROL).throws_per_bet)
    return math.ceil(wanted * per_bet / (per_bet - 1))  # each bet's come-out is left out
