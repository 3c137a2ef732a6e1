"""One die's audit in plain words, for Discord and the command line."""

import math
from dataclasses import dataclass

import numpy as np
from scipy import special

from bot.arrays import Floats
from bot.audit import chi_square, exact
from bot.audit.order import Order, order_in
from bot.audit.power import power_on_faces
from bot.audit.size import Matters, matters, mean_of, share_intervals
from bot.audit.verdict import BIASED_AT, SUSPICIOUS_AT, Audit, Verdict, Wins, audit_sample
from bot.dice.sample import Sample
from bot.text import counted
from bot.wording.audit import outcome_name, power_text
from bot.wording.numbers import (
    decimals_for,
    one_in,
    p_text,
    percents,
    plain_evidence,
    roughly,
    rounded_outwards,
    told_apart,
)
from bot.wording.order import order_text

_MATTERS = {
    Matters.YES: "That is enough to matter in play.",
    Matters.NO: "That is too small to notice in play.",
    Matters.UNKNOWN: "More rolls would show how much that matters.",
}
_TOO_EVEN = (
    "These counts are too even: real dice come this close to perfect under 1 time in 1,000. "
    "Check that they were not rounded, invented or dealt from a deck."
)


@dataclass(frozen=True)
class Account:
    """All that a reply says about one die."""

    audit: Audit
    meaning: str
    """What is wrong, if anything, and then on a line of its own how sure that is."""
    oddities: list[str]
    """Findings that leave the verdict alone: an odd order, or counts that are too even."""
    figures: list[tuple[str, str]]
    """The few that matter most, each with its label."""
    details: list[tuple[str, str]]
    could_hide: str | None
    """If no bias was found, how large a one would have been."""


def account_of(sample: Sample, wins: Wins | None = None) -> Account:
    """Run every test on one die, and put the results into words. This is work for a worker."""
    audit, order = audit_sample(sample), order_in(sample)
    if not audit.n:
        return Account(audit, _what_next(audit, wins), [], [], [], None)
    intervals = share_intervals(audit)
    oddities = [_TOO_EVEN] if chi_square.is_too_even(*audit.pools) else []
    details = _details(audit, intervals)
    if isinstance(order, Order) and order.is_flagged:
        oddities.append(order_text(audit, order))
    elif order:
        details.append(("Order", order_text(audit, order)))
    if not (meaning := _standing_conviction(audit) or _one_odd_face(audit)):
        meaning = f"{' '.join(_what_shows(audit, intervals))}\n{_what_next(audit, wins)}".strip()
    could_hide = power_text(audit) if audit.verdict is Verdict.FAIR else None
    return Account(
        audit, meaning, oddities, _figures(audit, wins), [*details, _chi_square(audit)], could_hide
    )


def _standing_conviction(audit: Audit) -> str | None:
    """Explain a verdict of Biased that today's counts would not reach by themselves."""
    if not audit.conviction or audit.is_conclusive:
        return None
    return (
        "An earlier audit convicted these dice, with evidence of "
        f"{plain_evidence(audit.conviction.log10_evidence)}. The rolls since then have looked "
        f"fairer, but a conviction stands.\n{_what_next(audit, None)}"
    )


def _one_odd_face(audit: Audit) -> str | None:
    """Answer "why so many 1s?", where that is all that stands out and it proves nothing yet."""
    if audit.is_conclusive or audit.law or audit.doubles is not None or audit.sides == 2:
        return None
    if _lean(audit) or not (odd := exact.odd_face(audit, chi_square.LEVEL)):
        return None
    label = outcome_name(audit, odd.place)
    usual = audit.n * audit.chances[odd.place]
    die = "die" if audit.faces or audit.shares else f"d{audit.sides}"
    more = None if audit.sliding else exact.rolls_to_settle(audit, odd.place)
    settle = f"About {roughly(more)} more rolls like these would settle it." if more else ""
    any_face = f", and to one face or another {one_in(audit.sides * odd.chance)}"
    return (
        f"{label.capitalize()} came up {counted(audit.counts[odd.place], 'time')}, where "
        f"{f'{usual:,.1f}'.removesuffix('.0')} is usual. A fair {die} does that "
        f"{one_in(odd.chance, exact=True)}{any_face * (not odd.is_named)}.\nThat is not proof yet: "
        f"check often enough, and any die has such a run. {settle}"
    ).strip()


def _lean(audit: Audit) -> str | None:
    """Say that a die rolls low or high, if its average stands out more than any one face does."""
    if audit.doubles is not None or audit.sides == 2 or not (mean := mean_of(audit)):
        return None
    errors = abs(mean.seen - mean.fair) / mean.luck * special.ndtri(1 - chi_square.LEVEL / 2)
    faces = chi_square.terms(*audit.pools) / (1 - audit.pools[1])
    if errors**2 <= max(faces.max(), chi_square.critical_value(1)):
        return None
    seen, fair = told_apart(mean.seen, mean.fair, decimals=2)
    subject = "This die" if audit.verdict is Verdict.BIASED else "So far this die"
    way = "low" if mean.seen < mean.fair else "high"
    return f"{subject} rolls {way}: it averages {seen} instead of {fair}."


def _what_shows(audit: Audit, intervals: Floats) -> list[str]:
    """What is wrong with dice that look unfair, and by how much."""
    if audit.verdict not in (Verdict.BIASED, Verdict.SUSPICIOUS):
        return []
    suspicious = math.log10(SUSPICIOUS_AT)
    if audit.doubles is not None and audit.log10_face_evidence < suspicious <= audit.log10_evidence:
        return _hidden_in_pairs(audit, audit.doubles)
    how_much = matters(audit, intervals)
    # Pairs can cheat far more than their faces show, so small is no comfort there.
    if audit.verdict is Verdict.BIASED and (audit.doubles is None or how_much is Matters.YES):
        return [_lean(audit) or _most_off(audit), _MATTERS[how_much]]
    return [_lean(audit) or _most_off(audit)]


def _most_off(audit: Audit) -> str:
    """Say which outcome is furthest from fair, and how often it comes up."""
    place = audit.most_off - 1
    share = audit.counts[place] / audit.n
    fair = audit.chances[place]
    name = outcome_name(audit, place)
    seen, due = percents(share, fair)
    if audit.verdict is not Verdict.BIASED:
        return f"So far {name} has come up {seen} of the time instead of {due}."
    gap = abs(share - fair)
    way = "extra" if share > fair else "fewer"
    rate = f"{100 * gap:.0f} {way} in 100" if gap > 0.05 else f"one {way} in {roughly(1 / gap)}"
    return f"{name.capitalize()} comes up {seen} of the time instead of {due}: about {rate} rolls."


def _hidden_in_pairs(audit: Audit, doubles: int) -> list[str]:
    """Explain a conviction that shows in the pairs, where the faces look fair."""
    rounds = audit.n / 2
    tell = "Some pairs come up too often"
    if abs(doubles - rounds / 6) > 2 * math.sqrt(rounds * 5 / 36):
        seen, fair = percents(doubles / rounds, 1 / 6)
        tell = f"{seen} of the pairs are doubles, where fair dice give {fair}"
    if audit.p_value < chi_square.LEVEL:
        return [f"{tell}.", "The faces alone would not prove it."]
    return [f"{tell}.", "The faces alone look normal, so chi-square misses it."]


def _what_next(audit: Audit, wins: Wins | None) -> str:
    """How sure the verdict is, and what would settle it."""
    again = "Keep rolling and ask again." if audit.doubles is None else "Play on and ask again."
    match audit.verdict:
        case Verdict.BIASED:
            return "Fair dice get this verdict at most 1 time in 100, however often you check."
        case Verdict.SUSPICIOUS if audit.is_conclusive:
            return (
                "That is strong evidence, but any dice have a bad stretch sooner or later, so "
                "recent rolls alone never convict. Audit all time to settle it."
            )
        case Verdict.SUSPICIOUS if audit.p_value < chi_square.LEVEL:
            return (
                f"Fair dice give counts this uneven {_how_often(audit)}. Checking again and again "
                f"makes that likelier, so it is not proof yet. {again}"
            )
        case Verdict.SUSPICIOUS:
            return f"Fair dice get this far at most 1 time in 20, so it is not proof yet. {again}"
        case Verdict.TOO_FEW if audit.doubles is None:
            return f"Make at least {counted(audit.rolls_short, 'more roll')}, then ask again."
        case Verdict.TOO_FEW:
            more = counted(math.ceil(audit.rolls_short / 2), "more round")
            return f"Play at least {more}, then ask again."
        case Verdict.FAIR if wins and wins.is_well_ahead:
            return (
                f"These dice have won {wins.won:,} of {wins.rounds:,} rounds, where fair dice win "
                f"about {wins.expected:,.0f}. That could still be luck. {again}"
            )
        case Verdict.FAIR if audit.log10_evidence > 0:
            return f"This could well be luck, but the evidence leans towards a bias. {again}"
        case Verdict.FAIR:
            return f"Nothing in the counts points to a bias{_could_hide(audit)}."


def _could_hide(audit: Audit) -> str:
    """Write the end of a sentence on how large a bias could still have been missed."""
    if audit.law or audit.shares:
        return ", which is not proof that there is none"
    heavy, fair = percents(power_on_faces(audit.n, audit.sides).found or 1, 1 / audit.sides)
    return f", but a face could come up nearly {heavy} of the time, not {fair}, and go unnoticed"


def _how_often(audit: Audit) -> str:
    """Say how often fair dice are this uneven."""
    if (chance := exact.chance_this_uneven(audit)) is not None:
        return one_in(chance, exact=True)
    if audit.simulations and round(audit.p_value * (audit.simulations + 1)) == 1:
        return f"so seldom that none of {audit.simulations:,} simulations did"
    return one_in(audit.p_value)


def _figures(audit: Audit, wins: Wins | None) -> list[tuple[str, str]]:
    """List an audit's main figures, each with its label."""
    figures = []
    if wins:
        figures.append(("Wins", _rate(wins.won, wins.rounds, wins.expected / wins.rounds)))
    if audit.doubles is None:
        figures += _average(audit)
    else:
        figures.append(("Doubles", _rate(audit.doubles, audit.n // 2, 1 / 6)))
    scale = "recent rolls alone never convict" if audit.sliding else f"{BIASED_AT} means biased"
    return [*figures, ("Evidence of bias", f"{plain_evidence(audit.log10_evidence)} ({scale})")]


def _details(audit: Audit, intervals: Floats) -> list[tuple[str, str]]:
    """List an audit's lesser figures, such as the face most off, each with its label."""
    place = audit.most_off - 1
    least, most = rounded_outwards(intervals[place], decimals_for(np.ptp(intervals[place])))
    against = f"{outcome_name(audit, place)}, {_against_fair(audit, place)}"
    details = [] if audit.doubles is None else _average(audit)
    details.append(("Most off", f"{against} (in the long run, {least}% to {most}%)"))
    if audit.values == tuple(range(1, 21)):
        others = (face for face in (1, 20) if face != audit.most_off)
        details += [(f"Natural {face}s", _against_fair(audit, face - 1)) for face in others]
    return details


def _average(audit: Audit) -> list[tuple[str, str]]:
    """Give the labelled figure for the average roll, if the faces are numbers."""
    if not (mean := mean_of(audit)):
        return []
    seen, fair, _ = told_apart(mean.seen, mean.fair, mean.fair + mean.luck, decimals=2)
    luck = f"{mean.luck:,.{len(fair.partition('.')[2])}f}"
    return [("Average", f"{seen} (fair is {fair}, give or take {luck})")]


def _chi_square(audit: Audit) -> tuple[str, str]:
    method = f" (from {audit.simulations:,} simulations)" if audit.simulations else ""
    return "Chi-square", f"{audit.chi_square:,.2f}, df {audit.df}, {p_text(audit.p_value)}{method}"


def _rate(times: int, rounds: int, fair: float) -> str:
    """Write how often something happened in some rounds, beside its fair share."""
    seen, due = percents(times / rounds, fair)
    return f"{times:,} of {rounds:,} ({seen}; fair is {due})"


def _against_fair(audit: Audit, place: int) -> str:
    """Write how often one outcome came up, beside how often it was expected."""
    expected = audit.n * audit.chances[place]
    due = f"{expected:,.1f}".removesuffix(".0") if expected >= 1 else f"{expected:.2g}"
    return f"{counted(audit.counts[place], 'time')} against {due} expected"
