"""The verdicts on many dice at once, set against what so many fair dice would give."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from scipy import special

from bot.audit import Verdict
from bot.audit.chi_square import LEVEL
from bot.audit.many import Luck, kind_of, luck_among, pooled
from bot.audit.verdict import BIASED_AT, Audit, audit_sample
from bot.dice.sample import Sample
from bot.text import counted, listed, quoted
from bot.wording.audit import summary
from bot.wording.numbers import one_in

_MOST_KINDS = 3


@dataclass(frozen=True)
class Overview:
    """What is said of a set of dice before any one of them."""

    verdict: Verdict
    headline: str
    text: str
    is_luck: bool = False
    """Whether every conviction among them could be luck."""
    together: Sample | None = None
    """All their rolls, if they are of one kind."""


def summaries_of(samples: Sequence[Sample]) -> tuple[list[Verdict], Overview]:
    """Audit several dice quickly, and give each one's verdict and what is said of them together."""
    audits = [audit_sample(sample, rough=True) for sample in samples]
    return [each.verdict for each in audits], overview_of(samples, audits)


def overview_of(samples: Sequence[Sample], audits: Sequence[Audit]) -> Overview:
    """Give the verdict, headline and text for a set of dice together."""
    verdicts = [audit.verdict for audit in audits]
    luck = luck_among(audits)
    pools = list(pooled(samples).values())
    texts = [*map(_together, pools[:_MOST_KINDS]), f"One by one: {_summary(verdicts)}"]
    text = "\n".join([*texts, _luck(samples, luck)] if luck else texts)
    is_luck = luck is not None and len(luck.dice) == verdicts.count(Verdict.BIASED)
    if pools and len(set(map(kind_of, samples))) == 1:
        lucky = luck.dice if luck else []
        odd = [
            samples[place].name
            for place, verdict in enumerate(verdicts)
            if verdict is Verdict.BIASED and place not in lucky
        ]
        verdict = audit_sample(pools[0], rough=True).verdict
        headline = _headline_together(verdict, len(samples), odd)
        return Overview(Verdict.BIASED if odd else verdict, headline, text, is_luck, pools[0])
    if luck and is_luck:
        looks = "looks" if len(luck.dice) == 1 else "look"
        headline = (
            f"{len(luck.dice):,} of {len(audits):,} dice {looks} biased, but that may be luck"
        )
        return Overview(Verdict.SUSPICIOUS, headline, text, is_luck=True)
    return Overview(_overall(verdicts), _headline(verdicts), text)


def _headline_together(verdict: Verdict, dice: int, odd: list[str]) -> str:
    """Answer for dice of one kind as a set, and then name those that are biased on their own."""
    finding = {
        Verdict.BIASED: "are biased",
        Verdict.SUSPICIOUS: "look suspicious",
        Verdict.TOO_FEW: "have too few rolls to say",
        Verdict.FAIR: "show no sign of bias",
    }[verdict]
    headline = f"Together, these {dice:,} dice {finding}"
    if not odd:
        return headline
    names = [quoted(name) for name in odd[:_MOST_KINDS]]
    if len(odd) > len(names):
        names += [f"{len(odd) - len(names):,} more"]
    if verdict is Verdict.BIASED:
        return f"{headline}, and {listed(names)} {'stands' if len(odd) == 1 else 'stand'} out"
    return f"{headline}, but {listed(names)} {'is' if len(odd) == 1 else 'are'} biased"


def _luck(samples: Sequence[Sample], luck: Luck) -> str:
    """Say which convictions among many dice could be luck, and what to do about them."""
    names = listed(quoted(samples[place].name) for place in luck.dice[:_MOST_KINDS])
    if len(luck.dice) > _MOST_KINDS:
        names += " and the like"
    how_many = "one" if len(luck.dice) == 1 else f"{len(luck.dice):,}"
    return (
        f"Among {len(samples):,} fair dice, {how_many} would look as bad as {names} up to "
        f"{one_in(luck.chance).removeprefix('about ')}. "
        f"Roll {'it' if how_many == 'one' else 'them'} afresh, and test only the new rolls."
    )


def _together(sample: Sample) -> str:
    """Sum up in a sentence the audit of several dice added together."""
    return f"All {sample.name} together: {summary(audit_sample(sample, rough=True))}."


def _overall(verdicts: Sequence[Verdict]) -> Verdict:
    """The verdict that suits the dice as a set. A few suspicious ones among many are expected."""
    found = Counter(verdicts)
    if found[Verdict.BIASED]:
        return Verdict.BIASED
    if _chance_of(found[Verdict.SUSPICIOUS], len(verdicts)) < LEVEL:
        return Verdict.SUSPICIOUS
    return Verdict.TOO_FEW if 2 * found[Verdict.TOO_FEW] > len(verdicts) else Verdict.FAIR


def _headline(verdicts: Sequence[Verdict]) -> str:
    """Sum up several verdicts in a line, such as `1 of 3 dice is biased`."""
    biased = verdicts.count(Verdict.BIASED)
    dice = f"{len(verdicts):,} dice"
    too_few = f"{verdicts.count(Verdict.TOO_FEW):,}"
    return {
        Verdict.BIASED: f"{biased:,} of {dice} {'is' if biased == 1 else 'are'} biased",
        Verdict.SUSPICIOUS: f"None of {dice} is shown to be biased, but more than usual look odd",
        Verdict.TOO_FEW: f"{too_few} of {dice} have too few rolls to say",
        Verdict.FAIR: f"These {dice} look like fair dice",
    }[_overall(verdicts)]


def _summary(verdicts: Sequence[Verdict]) -> str:
    """How many are biased, how many suspicious, and how many of each fair dice would give."""
    found, dice = Counter(verdicts), len(verdicts)
    parts = [f"{found[Verdict.BIASED]:,} biased", f"{found[Verdict.SUSPICIOUS]:,} suspicious"]
    for verdict, words in ((Verdict.FAIR, "no sign of bias"), (Verdict.TOO_FEW, "too few rolls")):
        if found[verdict]:
            parts += [f"{found[verdict]:,} with {words}"]
    return (
        f"{listed(parts)}. By chance, {counted(dice, 'fair die', 'fair dice')} would give about "
        f"{round(dice * LEVEL, 1 if dice >= 10 else 2):g} suspicious and at most "
        f"{dice / BIASED_AT:g} biased, on average."
    )


def _chance_of(suspicious: int, dice: int) -> float:
    """The chance that at least this many fair dice are suspicious, each 1 time in 20."""
    return float(special.bdtrc(suspicious - 1, dice, LEVEL)) if suspicious else 1.0
