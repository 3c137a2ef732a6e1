"""A closed case's proof: who the culprit was, and that nobody else's throws were altered."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from typing import Annotated, Literal, Self

from pydantic import Field

from bot.daily.case import THROWS_A_LOOK, Case, Suspect, culprit_of, fair_throw
from bot.dice.proof import Chain, Findings, ProofModel, ProvenPair, SealedProof, mismatch


class ProvenLook(ProofModel):
    look: int
    suspect: Suspect
    throws: Annotated[list[ProvenPair], Field(min_length=THROWS_A_LOOK, max_length=THROWS_A_LOOK)]
    link: str


class CaseProof(SealedProof):
    kind: Literal["case"]
    culprit: Suspect
    looks: list[ProvenLook]

    @classmethod
    def of(cls, case: Case) -> Self:
        chain, looks = Chain(case.seal), []
        for (number, suspect), seen in groupby(case.unmasked(), lambda t: (t.look, t.suspect)):
            throws = [ProvenPair(fair=t.fair, shown=t.shown, altered=t.altered) for t in seen]
            link = chain.add(_shown(suspect, throws))
            looks.append(ProvenLook(look=number, suspect=suspect, throws=throws, link=link))
        return cls(**chain.heading(), kind="case", culprit=case.culprit, looks=looks)

    def check(self) -> Findings:
        """Replay the case from its seal, and refuse if anything differs."""
        chain = self._check_secret()
        thrown = Counter[Suspect]()
        if self.culprit is not (culprit := culprit_of(self.seal)):
            raise mismatch(f"the seal makes {culprit} the culprit, not {self.culprit}")
        altered = []
        for number, entry in enumerate(self.looks, 1):
            if entry.look != number:
                raise mismatch(f"look {number} is missing")
            place, suspect = f"a throw of look {number}", entry.suspect
            for throw in entry.throws:
                thrown[suspect] += 1
                throw.check(place, fair_throw(self.seal, suspect, thrown[suspect]))
                if throw.altered and suspect is not culprit:
                    raise mismatch(f"{place} was altered, although {suspect} is innocent")
                if throw.altered:
                    altered.append({"look": number, "suspect": suspect} | throw.change)
            chain.expect(entry.link, _shown(suspect, entry.throws), f"look {number}")
        chain.expect_end(self.checksum, f"look {len(self.looks)}")
        sentence = f"The seal makes {culprit.title()} the culprit."
        return Findings(thrown.total(), altered, {"culprit": culprit}, sentence)


def _shown(suspect: Suspect, throws: Iterable[ProvenPair]) -> list[tuple[int, ...]]:
    """List what one look adds to the proof's chain: the suspect, and their throws."""
    return [(suspect.number,), *(throw.shown for throw in throws)]
