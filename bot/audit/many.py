"""What can be said of many dice as a set: their rolls together, and convictions by luck."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy import special

from bot.audit.verdict import BIASED_AT, Audit, Verdict
from bot.dice.sample import Sample


@dataclass(frozen=True)
class Luck:
    """Convictions that so many fair dice could have given."""

    dice: list[int]
    """Their places among the audits."""
    chance: float
    """At most this often would fair dice give as many, with as much evidence each."""


def luck_among(audits: Sequence[Audit]) -> Luck | None:
    """Find the convictions that do not survive having tested so many dice.

    A fair die ever reaches evidence E with chance at most 1/E. One of m dice stands on its own
    from E = 100·m, which keeps the 1% for the whole set. The k that fall short of that are luck
    if k or more of m independent dice would reach the weakest of them over 1% of the time.
    """
    weak = [
        place
        for place, audit in enumerate(audits)
        if audit.verdict is Verdict.BIASED
        if audit.log10_evidence < np.log10(BIASED_AT * len(audits))
    ]
    if not weak:
        return None
    each = 10 ** -min(audits[place].log10_evidence for place in weak)
    chance = float(special.bdtrc(len(weak) - 1, len(audits), each))
    return Luck(weak, chance) if chance > 1 / BIASED_AT else None


def kind_of(sample: Sample) -> str:
    """Name what was rolled, such as `d6`, `2d6` or `duel`. Only like kinds can be added up."""
    if sample.law or sample.paired:
        return sample.law.text if sample.law else "duel"
    names = sample.faces and sample.faces.names
    return f"{names[0]} to {names[-1]}" if names else f"d{len(sample.counts)}"


def pooled(samples: Sequence[Sample]) -> dict[str, Sample]:
    """Add up the samples of each kind of die, for the kinds that have more than one."""
    kinds = defaultdict(list)
    for sample in samples:
        kinds[kind_of(sample)].append(sample)
    return {
        kind: replace(
            alike[0],
            name=f"{len(alike):,} {'sets of ' if alike[0].law else ''}{kind}",
            counts=tuple(np.sum([each.counts for each in alike], axis=0).tolist()),
            sequence=None,
        )
        for kind, alike in kinds.items()
        if len(alike) > 1
    }
