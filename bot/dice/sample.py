"""One die's record, from whatever source, ready to be audited."""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Self, SupportsFloat

import numpy as np
from numpy.typing import ArrayLike

from bot.arrays import Floats, Ints

_RAREST = 1e-300


class Unaudited(Enum):
    """Why a logged die stays out of its player's audits."""

    PRIVATE = auto()
    OTHER_GAME = auto()
    """Its dice may have been altered, so a new game stays out."""
    MYSTERY_HOUSE = auto()
    ONE_SIDED = auto()


def why_unaudited(
    game: str, sides: int, *, private: bool = False, by_house: bool = False
) -> Unaudited | None:
    """Give None for a die that counts. Nothing here depends on the face that it showed."""
    if private:
        return Unaudited.PRIVATE
    if game not in ("tabletop", "duel", "mystery"):
        return Unaudited.OTHER_GAME
    if game == "mystery" and by_house:
        return Unaudited.MYSTERY_HOUSE
    return Unaudited.ONE_SIDED if sides == 1 else None


@dataclass(frozen=True)
class FairTotals:
    """The totals that an expression can give with fair dice, and the chance of each."""

    text: str
    """The expression, such as `4d6dl1`."""
    totals: tuple[int, ...]
    """Lowest first. A total that cannot be rolled is left out."""
    chances: tuple[float, ...]

    @classmethod
    def of(cls, text: str, weights: Mapping[int, SupportsFloat]) -> Self:
        """Build a law from each total's chance, or from any weights in proportion to those.

        Raises `ValueError` if there are not two possible totals, since then nothing can be tested.
        """
        totals = sorted(total for total, weight in weights.items() if weight)
        if len(totals) < 2:
            raise ValueError("A law needs at least two possible totals.")
        # The ends of 1000d6 are possible, yet too rare for a float.
        chances = [max(float(weights[total]), _RAREST) for total in totals]
        whole = sum(chances)
        return cls(text, tuple(totals), tuple(chance / whole for chance in chances))

    def standard_scores(self) -> Floats:
        """How many standard deviations each total lies above the mean."""
        totals = np.array(self.totals, dtype=float)
        chances = np.array(self.chances)
        gaps = totals - chances @ totals
        scores: Floats = gaps / np.sqrt(chances @ gaps**2)
        return scores


@dataclass(frozen=True)
class Faces:
    """What is printed on equally likely faces."""

    names: tuple[str, ...]
    values: tuple[int, ...] | None = None
    """What each face is worth, lowest first. None if faces have no mean, as on a coin."""

    @classmethod
    def numbered(cls, values: Iterable[int]) -> Self:
        """Faces that show these numbers, such as 0 to 9."""
        numbers = tuple(values)
        return cls(tuple(map(str, numbers)), numbers)


COIN = Faces(("heads", "tails"))
FUDGE = Faces(("minus", "blank", "plus"), (-1, 0, 1))


@dataclass(frozen=True)
class RollSequence:
    """Rolls in the order they were made, each as its place in a sample's counts, from 0.

    They are held compressed: a file may have two million, and a check is stored for its buttons.
    """

    width: int
    """Bytes a roll, before compression."""
    packed: str = field(repr=False)
    """In base 64, so that JSON can hold it."""

    @classmethod
    def of(cls, places: ArrayLike) -> Self:
        """Pack the order of some rolls, each given as the index of its outcome."""
        numbers = np.asarray(places)
        width = np.min_scalar_type(int(numbers.max(initial=0))).itemsize
        # Random rolls have no repeats to search for, so Huffman coding alone is small and quick.
        packer = zlib.compressobj(strategy=zlib.Z_HUFFMAN_ONLY)
        packed = packer.compress(numbers.astype(f"<u{width}").tobytes()) + packer.flush()
        return cls(width, b64encode(packed).decode())

    def places(self) -> Ints:
        return np.frombuffer(zlib.decompress(b64decode(self.packed)), f"<u{self.width}")


@dataclass(frozen=True)
class Conviction:
    """The first audit that called a history biased."""

    at: float
    rolls: int
    """How many the history had then. A pair of duel dice is one roll."""
    log10_evidence: float


@dataclass(frozen=True)
class Sample:
    """One die's counts, from any source, ready to be audited."""

    name: str
    counts: tuple[int, ...]
    """By face; or by each of `law.totals`; or, if `paired`, by the code of each pair."""
    paired: bool = False
    sliding: bool = False
    """Whether old rolls drop out of this history."""
    law: FairTotals | None = None
    """Set if the rolls are totals of an expression."""
    faces: Faces | None = None
    """Set if the faces are not 1, 2, 3 and so on."""
    sequence: RollSequence | None = None
    """Set if the record gives the order of the rolls."""
    shares: tuple[float, ...] | None = None
    """Each face's fair chance, if they are not all alike, as on a spinner."""
    conviction: Conviction | None = None
    """Set if an earlier audit convicted this history. It then stays biased, whatever it rolls."""
