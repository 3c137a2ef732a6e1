"""The words that audits share: verdicts, faces, what a test could miss, and a made-up die."""

from bot.audit.lab import MOST_ROLLS, Experiment
from bot.audit.power import mean_found, power_on_faces, share_found
from bot.audit.size import mean_of
from bot.audit.verdict import Audit, Verdict
from bot.dice.sample import Sample
from bot.text import counted, listed
from bot.wording.numbers import p_text, percent, percents, roughly, told_apart

HEADLINES = {
    Verdict.BIASED: "Biased",
    Verdict.SUSPICIOUS: "Suspicious",
    Verdict.TOO_FEW: "Too few rolls to say",
    Verdict.FAIR: "No sign of bias",
}
_SMALL_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def summary(audit: Audit) -> str:
    """The audit in one line. A simulated p may be rough, so it gets two figures."""
    p = f"p ≈ {audit.p_value:.2g}" if audit.simulations else p_text(audit.p_value)
    return (
        f"{HEADLINES[audit.verdict].lower()} (n {audit.n:,}, χ² {audit.chi_square:,.2f}, "
        f"df {audit.df}, {p})"
    )


def outcome_labels(die: Audit | Sample) -> list[str]:
    """Say what each count is a count of: `1` … `6`, or `heads` and `tails`."""
    numbers = die.law.totals if die.law else range(1, len(die.counts) + 1)
    return list(die.faces.names if die.faces else map(str, numbers))


def outcome_name(audit: Audit, place: int) -> str:
    """Name the outcome at this index for a sentence: `a six`, `a total of 7` or `heads`."""
    label = outcome_labels(audit)[place]
    if audit.law:
        return f"a total of {label}"
    if not label.isdecimal():
        return label
    article = "an" if label.startswith("8") or label in ("11", "18") else "a"
    return f"{article} {_SMALL_NUMBERS[int(label)] if len(label) == 1 else label}"


def outcome_noun(audit: Audit) -> str:
    return "total" if audit.law else "face"


def rolls_counted(audit: Audit, number: int) -> str:
    """Say how many rolls were audited: `60 rolls`, or `60 dice` for pairs."""
    return counted(number, "roll") if audit.doubles is None else counted(number, "die", "dice")


def power_text(audit: Audit) -> str:
    """How large a bias chi-square would find in this many rolls, from 1 up."""
    lead = f"With {rolls_counted(audit, audit.n)}, the chi-square test"
    if audit.law:
        found, mean = mean_found(audit.n, audit.law), mean_of(audit)
        if found is None or mean is None or audit.rolls_short:
            return f"{lead} could miss even a large bias."
        high, fair = told_apart(found, mean.fair, decimals=2)
        return f"{lead} would probably notice totals that averaged {high} instead of {fair}."
    if audit.shares:
        if (share := share_found(audit.n, audit.chances)) is None:
            return f"{lead} could miss even a large bias."
        heavy, fair = percents(share, max(audit.shares))
        return f"{lead} would probably notice the likeliest face at {heavy} instead of {fair}."
    power = power_on_faces(audit.n, audit.sides)
    more = f"about {roughly(power.more_rolls)} more"
    if power.found is None or audit.rolls_short:
        missed, fair = percents(power.missed, 1 / audit.sides)
        return (
            f"{lead} could miss a face that came up {missed} of the time instead of {fair}. "
            f"Noticing that would take {more}."
        )
    heavy, missed, fair = percents(power.found, power.missed, 1 / audit.sides)
    return (
        f"{lead} would probably notice a face that came up {heavy} of the time instead of {fair}. "
        f"Noticing {missed} would take {more}."
    )


def made_up(experiment: Experiment) -> str:
    """Say that the rolls are simulated, and from what kind of die."""
    loads = [f"{face} on {percent(share)} of rolls" for face, share in experiment.loads.items()]
    kind = (
        f"d{experiment.sides} that shows {listed(loads)}" if loads else f"fair d{experiment.sides}"
    )
    return f"These rolls are simulated, from a made-up {kind}."


def how_soon(experiment: Experiment, rolls: int | None) -> str:
    """Say how soon an audit catches the simulated die or, if it is fair, how seldom."""
    if not experiment.loads:
        return "However long you audit such a die, it is called biased at most 1 time in 100."
    if rolls is None:
        return f"Such a die is usually not caught in {MOST_ROLLS:,} rolls."
    return f"Such a die is usually caught within about {roughly(rolls)} rolls."
