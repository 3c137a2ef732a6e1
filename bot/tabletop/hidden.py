"""The seal and proof of a hidden roll, which fix what was rolled as well as the dice."""

import hmac
from itertools import count
from operator import contains
from typing import Annotated, Literal, Self

from pydantic import Field

from bot.dice.proof import Chain, Findings, SealedProof, mismatch
from bot.dice.seal import Seal
from bot.tabletop.expression import Check, Part
from bot.tabletop.notation import parse_logged
from bot.tabletop.results import Result


def hidden_seal(salt: bytes, expression: str, label: str | None) -> Seal:
    """Make a seal from a random salt and the roll's own words.

    Its fingerprint gives nothing away, but no other expression or label can have it, so not even
    the host can change `d20+2` to `d20+5` before the roll is revealed. Released proofs depend on
    this derivation.
    """
    return Seal(hmac.digest(salt, f"{expression}\n{label or ''}".encode(), "sha256"))


class HiddenProof(SealedProof):
    kind: Literal["hidden"]
    salt: Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
    expression: Annotated[str, Field(pattern=r"^[^\n]*$")]
    label: str | None
    dice: list[tuple[int, int]]
    totals: list[int]

    @classmethod
    def of(cls, salt: bytes, expression: str, label: str | None) -> Self:
        seal = hidden_seal(salt, expression, label)
        results = _roll(seal, expression)
        chain = Chain(seal)
        chain.add(_dice(results))
        return cls(
            **chain.heading(),
            kind="hidden",
            salt=salt.hex(),
            expression=expression,
            label=label,
            dice=_dice(results),
            totals=[result.total for result in results],
        )

    @property
    def comparison(self) -> str:
        return "The fingerprint must start like the one that Discord showed."

    def check(self) -> Findings:
        """Make the roll again from its seal, and refuse if anything differs."""
        chain = self._check_secret()
        if hidden_seal(bytes.fromhex(self.salt), self.expression, self.label) != self.seal:
            raise mismatch("this seal was made for another expression or label")
        results = _roll(self.seal, self.expression)
        if self.dice != _dice(results):
            raise mismatch("the seal gives other dice")
        allowed = list(map(_totals_allowed, parse_logged(self.expression).each_roll, results))
        if len(self.totals) != len(allowed) or not all(map(contains, allowed, self.totals)):
            raise mismatch("those dice give another total")
        chain.expect(self.checksum, self.dice, "the roll")
        roll = self.model_dump(include={"expression", "label", "totals"})
        totals = ", ".join(map(str, self.totals))
        return Findings(1, [], roll, f"The seal makes {self.expression} come to {totals}.")


def _roll(seal: Seal, expression: str) -> list[Result]:
    """Roll an expression from a hidden roll's own seal, so that its proof gives the same dice."""
    dice = count(1)
    return parse_logged(expression).roll(lambda sides: seal.tabletop_die(1, next(dice), sides))


def _totals_allowed(part: Part, result: Result) -> set[int]:
    """Give the totals that a proof may state for a result.

    Proofs from release 1.1.0 give a check on one die the total 1 if it was met, or else 0.
    """
    is_counted = isinstance(part.rule, Check) and part.rule.is_on_one_die
    return {result.total, int(bool(result.success))} if is_counted else {result.total}


def _dice(results: list[Result]) -> list[tuple[int, int]]:
    return [(die.sides, die.face) for result in results for die in result.dice]
