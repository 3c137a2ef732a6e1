"""Proof files: a revealed seal with the rolls drawn from it, and how to check one offline.

Besides the dice, each entry carries a link: a hash of what was shown, chained to the entry before.
The last link is the checksum that Discord displays, which ties a file to the game that was played.
A proof that is too long for one file comes in parts. Each names the link that it follows, which is
the checksum of the part before, and can be checked on its own.
"""

import hashlib
from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from bot.dice.pair import Pair
from bot.dice.seal import Seal
from bot.errors import Refusal
from bot.text import listed

VERSION = 1

_Hex = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
_Face = Annotated[int, Field(ge=1, le=6)]
_Positive = Annotated[int, Field(ge=1, le=2**53)]


class ProofModel(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True)


class ProvenPair(ProofModel):
    """Two dice as the seal gave them, and as they were shown."""

    fair: tuple[_Face, _Face]
    shown: tuple[_Face, _Face]
    altered: bool

    @property
    def change(self) -> dict[str, Any]:
        return {"fair": self.fair, "shown": self.shown}

    def check(self, place: str, fair: Pair) -> None:
        """Refuse unless this pair's fair dice are those that the seal gives."""
        shown = Pair(*self.shown)
        if self.fair != fair:
            raise mismatch(f"{place}: the seal gives {fair}, not {Pair(*self.fair)}")
        if self.altered != (shown != fair):
            marked = "altered" if self.altered else "fair"
            raise mismatch(f"{place} is marked {marked}, but showed {shown} for a fair {fair}")


class SeatRoll(ProvenPair):
    seat: _Positive


class Round(ProofModel):
    round: _Positive
    seats: list[int]
    rolls: list[SeatRoll]
    link: str


class ProvenRoll(ProofModel):
    roll: _Positive
    dice: list[tuple[_Positive, int]]
    """Each die's sides and face, in the order drawn."""
    link: str


class PartStart(NamedTuple):
    """Where a proof takes up the chain. Only a part of a long one starts anywhere else."""

    number: int = 1
    follows: str | None = None
    """The link of the entry before."""


class Findings(NamedTuple):
    """What a proof that holds has to tell."""

    rolls: int
    altered: Sequence[dict[str, Any]] = ()
    """Each altered roll: its place in the game, and its `fair` and `shown` dice."""
    answer: Mapping[str, Any] = {}
    """What the seal kept secret besides the dice."""
    sentence: str = ""
    """That answer in words."""


class SealedProof(ProofModel):
    """What every proof has. A subclass adds its `kind`, and the dice of its game."""

    format: Literal["cheatdice-proof"]
    version: Literal[1]
    fingerprint: _Hex
    secret: _Hex
    checksum: str

    @property
    def seal(self) -> Seal:
        return Seal(bytes.fromhex(self.secret))

    @property
    def start(self) -> PartStart:
        return PartStart()

    @property
    def comparison(self) -> str:
        """A sentence on how the reader can tell that this proof is of the game that they saw."""
        return "Both must match what Discord showed."

    def to_json(self) -> bytes:
        return self.model_dump_json().encode() + b"\n"

    @abstractmethod
    def check(self) -> Findings:
        """Recompute everything from the secret, and refuse at the first mismatch."""

    def _check_secret(self) -> "Chain":
        if self.seal.fingerprint != self.fingerprint:
            raise mismatch("the secret does not have this fingerprint")
        return Chain(self.seal, self.start.follows)


class RoundsProof(SealedProof):
    """Some or all of a table's rounds."""

    house_seat: int
    mystery: Literal["honest", "cheating"] | None
    rounds: list[Round]

    def check(self) -> Findings:
        """Replay every round from the seal, and refuse if anything differs."""
        chain, seal = self._check_secret(), self.seal
        if self.mystery and self.mystery != coin(seal):
            raise mismatch(f"the mystery coin says {coin(seal)}, not {self.mystery}")
        for number, entry in enumerate(self.rounds, self.start.number):
            if entry.round != number:
                raise mismatch(f"round {number} is missing")
            if missing := {*entry.seats, self.house_seat} - {roll.seat for roll in entry.rolls}:
                raise mismatch(f"round {number} lacks the roll of seat {listed(sorted(missing))}")
            for roll in entry.rolls:
                self._check_roll(seal, number, roll)
            chain.expect(entry.link, _shown(entry.rolls), f"round {number}")
        chain.expect_end(self.checksum, f"round {self.start.number - 1 + len(self.rounds)}")
        rolls = [(each.round, roll) for each in self.rounds for roll in each.rolls]
        return Findings(
            len(rolls),
            [{"round": n, "seat": roll.seat} | roll.change for n, roll in rolls if roll.altered],
            {"mystery": self.mystery},
            f"The mystery coin says that the house was {self.mystery}." if self.mystery else "",
        )

    def _check_roll(self, seal: Seal, number: int, roll: SeatRoll) -> None:
        place = f"round {number}, seat {roll.seat}"
        roll.check(place, seal.duel_dice(number, roll.seat))
        may_cheat = self.mystery == "cheating" and roll.seat == self.house_seat
        if roll.altered and self.mystery and not may_cheat:
            raise mismatch(f"{place} was altered, which this mystery table's coin forbids")


class RollsProof(SealedProof):
    """Some or all of a run's tabletop rolls."""

    rolls: list[ProvenRoll]

    def check(self) -> Findings:
        """Replay every roll from the seal, and refuse if anything differs."""
        chain, seal = self._check_secret(), self.seal
        for number, entry in enumerate(self.rolls, self.start.number):
            if entry.roll != number:
                raise mismatch(f"roll {number} is missing")
            for die, (sides, face) in enumerate(entry.dice, 1):
                if face != (fair := seal.tabletop_die(number, die, sides)):
                    raise mismatch(f"roll {number}, die {die}: the seal gives {fair}, not {face}")
            chain.expect(entry.link, entry.dice, f"roll {number}")
        chain.expect_end(self.checksum, f"roll {self.start.number - 1 + len(self.rolls)}")
        return Findings(len(self.rolls))


class TableProof(RoundsProof):
    kind: Literal["table"]


class TabletopProof(RollsProof):
    kind: Literal["tabletop"]


class PartProof(SealedProof):
    first: _Positive
    follows: Annotated[str, Field(pattern="^[0-9a-f]{16}$")] | None

    @property
    def start(self) -> PartStart:
        """Where this part begins: its first number, and the checksum that it follows."""
        return PartStart(self.first, self.follows if self.first > 1 else None)

    @property
    def comparison(self) -> str:
        before = f" The part before must have checksum {self.follows}." if self.first > 1 else ""
        return f"This is one part of a proof, from number {self.first:,} on.{before}"


class TablePartProof(RoundsProof, PartProof):
    kind: Literal["table-part"]


class TabletopPartProof(RollsProof, PartProof):
    kind: Literal["tabletop-part"]


Proof = TableProof | TabletopProof | TablePartProof | TabletopPartProof


def table_proof(
    seal: Seal,
    house_seat: int,
    rounds: Iterable[list[SeatRoll]],
    part: PartStart | None = None,
    *,
    mystery: bool,
) -> RoundsProof:
    """Prove a whole table or, given where a `part` starts, only these rounds of it."""
    chain = Chain(seal, part.follows if part else None)
    entries = [
        Round(round=n, seats=[r.seat for r in rolls], rolls=rolls, link=chain.add(_shown(rolls)))
        for n, rolls in enumerate(rounds, part.number if part else 1)
    ]
    fields = chain.heading(part)
    fields.update(house_seat=house_seat, mystery=coin(seal) if mystery else None, rounds=entries)
    if part:
        return TablePartProof(**fields, kind="table-part")
    return TableProof(**fields, kind="table")


def tabletop_proof(
    seal: Seal, rolls: Iterable[list[tuple[int, int]]], part: PartStart | None = None
) -> RollsProof:
    """Prove a whole run or, given where a `part` starts, only these rolls of it."""
    chain = Chain(seal, part.follows if part else None)
    entries = [
        ProvenRoll(roll=number, dice=dice, link=chain.add(dice))
        for number, dice in enumerate(rolls, part.number if part else 1)
    ]
    if part:
        return TabletopPartProof(**chain.heading(part), kind="tabletop-part", rolls=entries)
    return TabletopProof(**chain.heading(), kind="tabletop", rolls=entries)


def read_proof(text: str, kinds: object = Proof) -> SealedProof:
    """Read a proof of any of these kinds, given as a union of their classes."""
    by_kind: Any = Annotated[kinds, Field(discriminator="kind")]
    adapter: TypeAdapter[SealedProof] = TypeAdapter(by_kind)
    try:
        return adapter.validate_json(text)
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(map(str, problem["loc"][1:]))
        if place == "version" and problem["type"] == "literal_error":
            raise Refusal(
                f"This proof is not of format version {VERSION}. A newer Cheat Dice may read it."
            ) from None
        cause = f"{place}: {problem['msg']}" if place else problem["msg"]
        raise Refusal(f"This is not a Cheat Dice proof ({cause[:200]}).") from None


class Chain:
    """The links of a proof, worked out one entry at a time."""

    def __init__(self, seal: Seal, link: str | None = None) -> None:
        self._seal, self.link = seal, link or seal.fingerprint[:16]

    def heading(self, part: PartStart | None = None) -> dict[str, Any]:
        """The fields that every proof has, once all of its entries have been added."""
        return {
            "format": "cheatdice-proof",
            "version": VERSION,
            "fingerprint": self._seal.fingerprint,
            "secret": self._seal.secret.hex(),
            "checksum": self.link,
        } | ({"first": part.number, "follows": part.follows} if part else {})

    def add(self, shown: Iterable[Sequence[int]]) -> str:
        """Add the dice that were shown to the chain, and give the new link."""
        numbers = (str(number) for group in shown for number in group)
        self.link = hashlib.sha256(":".join([self.link, *numbers]).encode()).hexdigest()[:16]
        return self.link

    def expect(self, link: str, shown: Iterable[Sequence[int]], place: str) -> None:
        """Add what was shown to the chain, and refuse unless that gives this link."""
        if self.add(shown) != link:
            raise mismatch(f"{place} is not what was shown: dice were changed or removed")

    def expect_end(self, checksum: str, place: str) -> None:
        """Refuse unless the chain has ended at this checksum."""
        if self.link != checksum:
            raise mismatch(f"the checksum says that rolls are missing after {place}")


def _shown(rolls: Iterable[SeatRoll]) -> list[tuple[int, ...]]:
    """List what one round adds to the proof's chain: each seat, and its dice."""
    return [(roll.seat, *roll.shown) for roll in rolls]


def coin(seal: Seal) -> Literal["honest", "cheating"]:
    return "cheating" if seal.mystery_cheats() else "honest"


def mismatch(what: str) -> Refusal:
    return Refusal(f"The proof does not hold: {what}.")
