"""Seals: the secrets that every die in play is drawn from.

Released proofs depend on this derivation, so it must never change. docs/proofs.md specifies it.
"""

import hashlib
import hmac
from dataclasses import dataclass, field
from functools import lru_cache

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
        attempt = 0
        while (digest := self._digest(f"{prefix}:{attempt}")) >= usable:
            attempt += 1
        return digest % bound

    def duel_dice(self, round_number: int, seat: int) -> Pair:
        place = "duel", round_number, seat
        return Pair(1 + self.below(6, *place, 1), 1 + self.below(6, *place, 2))

    def cheat_luck(self, round_number: int, seat: int) -> int:
        return self.below(LUCK, "cheat", round_number, seat)

    def mystery_cheats(self) -> bool:
        return self.below(2, "mystery") == 1

    def tabletop_die(self, roll: int, die: int, sides: int) -> int:
        return 1 + self.below(sides, "tabletop", roll, die)

    def craps_luck(self, throw: int) -> int:
        return self.below(LUCK, "craps", throw)

    def _digest(self, text: str) -> int:
        """Give the HMAC of a text under the secret, as a number."""
        mac = _keyed(self.secret).copy()
        mac.update(text.encode())
        return int.from_bytes(mac.digest())


@lru_cache(maxsize=8)
def _keyed(secret: bytes) -> hmac.HMAC:
    """Keying costs more than hashing, and one action draws all of its dice from one seal."""
    return hmac.new(secret, digestmod="sha256")
