"""Seals: the secrets that every die in play is drawn from.

Released proofs depend on this derivation, so it must never change. docs/proofs.md specifies it.
"""

import hashlib
import hmac
import itertools
from dataclasses import dataclass, field

from bot.dice.pair import Pair

SECRET_BYTES = 32
LUCK = 2**32
"""A draw that is not a die is a whole number below this."""

_DIGESTS = 2**256


@dataclass(frozen=True)
class Seal:
    secret: bytes = field(repr=False)

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(self.secret).hexdigest()

    def below(self, bound: int, *position: str | int) -> int:
        """A uniform number in [0, bound), fixed by the secret and the position.

        Digests past the last whole multiple of `bound` are drawn again, so none is favoured.
        """
        usable = _DIGESTS - _DIGESTS % bound
        prefix = ":".join(map(str, position))
        digests = (
            int.from_bytes(hmac.digest(self.secret, f"{prefix}:{attempt}".encode(), "sha256"))
            for attempt in itertools.count()
        )
        return next(digest for digest in digests if digest < usable) % bound

    def duel_dice(self, round_number: int, seat: int) -> Pair:
        first, second = (1 + self.below(6, "duel", round_number, seat, die) for die in (1, 2))
        return Pair(first, second)

    def cheat_luck(self, round_number: int, seat: int) -> int:
        return self.below(LUCK, "cheat", round_number, seat)

    def mystery_cheats(self) -> bool:
        return self.below(2, "mystery") == 1

    def tabletop_die(self, roll: int, die: int, sides: int) -> int:
        return 1 + self.below(sides, "tabletop", roll, die)

    def craps_luck(self, throw: int) -> int:
        return self.below(LUCK, "craps", throw)
