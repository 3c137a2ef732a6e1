"""One member's case: its suspects, the looks taken at them, the accusation and its score.

Released proofs depend on how its culprit and dice are drawn, so that must never change.
docs/proofs.md specifies it.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple, Self

import numpy as np

from bot.arrays import Floats
from bot.daily.week import Weekday
from bot.dice.pair import PAIRS, Pair
from bot.dice.seal import LUCK, Seal
from bot.duel.rules import RANKS

MAX_LOOKS = 20
THROWS_A_LOOK = 3
FULL_POINTS = 40
"""What a right accusation scores before any look. Much less, and guessing early would pay best."""
_DOUBLES = np.array([pair.is_double for pair in PAIRS])
_STRENGTHS = ((RANKS[:, None] > RANKS).mean(axis=1) + (RANKS[:, None] >= RANKS).mean(axis=1)) / 2
"""For each pair, the share of fair throws that it beats in a duel. A draw counts as half."""


class Suspect(StrEnum):
    FOX = "fox"
    OWL = "owl"
    CAT = "cat"
    TOAD = "toad"

    @property
    def number(self) -> int:
        """Their place in the line-up, from 1."""
        return list(Suspect).index(self) + 1


def culprit_of(seal: Seal) -> Suspect:
    return list(Suspect)[seal.below(len(Suspect), "culprit")]


def fair_throw(seal: Seal, suspect: Suspect, throw: int) -> Pair:
    """Draw a suspect's nth throw, from 1. Looks at other suspects have no bearing on it."""
    return Pair(*(1 + seal.below(6, "suspect", suspect.number, throw, die) for die in (1, 2)))


def cheat_luck(seal: Seal, suspect: Suspect, throw: int) -> int:
    return seal.below(LUCK, "suspect-cheat", suspect.number, throw)


class Look(NamedTuple):
    suspect: Suspect
    throws: tuple[Pair, ...]


class SuspectThrow(NamedTuple):
    """One throw of a look, beside what the seal gave."""

    look: int
    suspect: Suspect
    fair: Pair
    shown: Pair

    @property
    def altered(self) -> bool:
        return self.shown != self.fair


class Form(NamedTuple):
    """The two figures that suspects are compared by."""

    doubles: float
    """The share of throws that are doubles."""
    strength: float
    """How often the throws beat fair dice."""

    @classmethod
    def of(cls, shares: Floats) -> Self:
        """Sum up dice that show each of the 36 pairs this share of the time."""
        return cls(float(shares @ _DOUBLES), float(shares @ _STRENGTHS))


@dataclass(frozen=True)
class Dossier:
    """What a member has seen of one suspect."""

    suspect: Suspect
    throws: tuple[Pair, ...]

    @property
    def latest(self) -> tuple[Pair, ...]:
        return self.throws[-THROWS_A_LOOK:]

    @property
    def doubles(self) -> int:
        return sum(throw.is_double for throw in self.throws)

    @property
    def form(self) -> Form:
        """How often this suspect threw doubles, and how strongly. It needs a throw."""
        counts = np.bincount([throw.code for throw in self.throws], minlength=len(PAIRS))
        return Form.of(counts / len(self.throws))


@dataclass(frozen=True)
class Case:
    seal: Seal
    weekday: Weekday
    looks: tuple[Look, ...] = ()
    accused: Suspect | None = None

    @property
    def culprit(self) -> Suspect:
        return culprit_of(self.seal)

    @property
    def closed(self) -> bool:
        return self.accused is not None

    @property
    def solved(self) -> bool:
        return self.accused is self.culprit

    @property
    def looks_left(self) -> int:
        return 0 if self.closed else MAX_LOOKS - len(self.looks)

    @property
    def stake(self) -> int:
        """What a right accusation scores after this many looks."""
        return FULL_POINTS - len(self.looks)

    @property
    def points(self) -> int:
        return self.stake if self.solved else 0

    def dossier(self, suspect: Suspect) -> Dossier:
        """Gather all the throws that have been seen of one suspect."""
        looks = (look for look in self.looks if look.suspect is suspect)
        return Dossier(suspect, tuple(throw for look in looks for throw in look.throws))

    def after_look(self, suspect: Suspect) -> Self:
        """Watch a suspect's next throws. With no look left, nothing changes."""
        if not self.looks_left:
            return self
        seen = len(self.dossier(suspect).throws)
        throws = tuple(self._shown(suspect, seen + 1 + each) for each in range(THROWS_A_LOOK))
        return replace(self, looks=(*self.looks, Look(suspect, throws)))

    def after_accusing(self, suspect: Suspect) -> Self:
        """Close the case. Only the first accusation counts."""
        return self if self.closed else replace(self, accused=suspect)

    def unmasked(self) -> Iterator[SuspectThrow]:
        """List every throw that was seen, with its fair dice. That gives the culprit away."""
        thrown = Counter[Suspect]()
        for number, (suspect, throws) in enumerate(self.looks, 1):
            for shown in throws:
                thrown[suspect] += 1
                yield SuspectThrow(
                    number, suspect, fair_throw(self.seal, suspect, thrown[suspect]), shown
                )

    def _shown(self, suspect: Suspect, throw: int) -> Pair:
        """Work out the cheat for the innocent too, so that the culprit takes no longer to throw."""
        fair = fair_throw(self.seal, suspect, throw)
        loaded = self.weekday.cheat.apply(fair, cheat_luck(self.seal, suspect, throw))
        return loaded if suspect is self.culprit else fair
