"""A finished game's proof: who the cheat was, and that only their two tricks altered any dice."""

from typing import Annotated, Literal, Self

from pydantic import Field

from bot.dice.proof import Chain, Findings, ProofModel, SealedProof, mismatch
from bot.insidejob.job import FEWEST, MOST, Job
from bot.insidejob.tricks import ROUNDS, TRICKS, Play, cheat_among, fair_roll, shown_roll


class JobRoll(ProofModel):
    fair: tuple[int, int]
    shown: tuple[int, int]
    play: Play


Rolls = Annotated[list[JobRoll], Field(min_length=FEWEST, max_length=MOST)]


class JobProof(SealedProof):
    kind: Literal["insidejob"]
    cheat: int
    rounds: Annotated[list[Rolls], Field(min_length=ROUNDS, max_length=ROUNDS)]
    """Each round's rolls, in the order of the seats."""

    @classmethod
    def of(cls, job: Job) -> Self:
        chain = Chain(job.seal)
        rounds = [
            [
                JobRoll(fair=job.fair(each, n), shown=job.shown(each, n), play=job.play(each, n))
                for each in job.players
            ]
            for n in range(1, ROUNDS + 1)
        ]
        for rolls in rounds:
            chain.add(roll.shown for roll in rolls)
        return cls(**chain.heading(), kind="insidejob", cheat=job.cheat.seat, rounds=rounds)

    def check(self) -> Findings:
        """Replay the game from its seal, and refuse if anything differs."""
        chain, seats = self._check_secret(), len(self.rounds[0])
        if self.cheat != (cheat := cheat_among(self.seal, seats)):
            raise mismatch(f"the seal makes seat {cheat} the cheat, not seat {self.cheat}")
        altered = []
        for number, rolls in enumerate(self.rounds, 1):
            for seat, roll in enumerate(rolls, 1):
                shown = shown_roll(self.seal, number, seat, roll.play)
                if (roll.fair, roll.shown) != (fair_roll(self.seal, number, seat), shown):
                    raise mismatch(f"round {number}, seat {seat}: the seal gives other dice")
                if roll.play is not Play.SHOW:
                    altered.append({"round": number, "seat": seat} | roll.model_dump())
            chain.add(roll.shown for roll in rolls)
        if any(each["seat"] != cheat for each in altered):
            raise mismatch("an honest member's dice were altered")
        if sum(roll.play.tricks for rolls in self.rounds for roll in rolls) != TRICKS:
            raise mismatch(f"the cheat did not spend exactly {TRICKS} tricks")
        chain.expect_end(self.checksum, f"round {ROUNDS}")
        sentence = f"The seal makes seat {cheat} the cheat."
        return Findings(sum(map(len, self.rounds)), altered, {"cheat": cheat}, sentence)
