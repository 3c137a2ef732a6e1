"""What a tabletop roll gives: its dice, its total and, for some rolls, an outcome."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

Draw = Callable[[int], int]
"""Gives the next face of a die with this many sides."""
Drawn = list[tuple[int, int]]
"""Each die's sides and face, in the order drawn."""


class Marking(Enum):
    """What is printed on a die's faces."""

    NUMBERS = auto()
    FUDGE = auto()
    TENS = auto()
    UNITS = auto()

    def on(self, face: int) -> int:
        """Give the number that is printed on a face, counted from 1."""
        if self is Marking.NUMBERS:
            return face
        if self is Marking.FUDGE:
            return face - 2
        return face % 10 * (10 if self is Marking.TENS else 1)


@dataclass(frozen=True)
class Die:
    sides: int
    face: int
    """From 1 to `sides`, whatever is printed on it."""
    value: int
    """What it is worth, after any limit, compounding or penetration."""
    kept: bool = True
    exploded: bool = False
    success: bool = False
    failure: bool = False
    marking: Marking = Marking.NUMBERS
    compounded: bool = False
    """Its value went into an earlier die's, so it is not kept in its own right."""
    absorbed: int = 0
    """How many compounded dice went into its value."""

    @property
    def shows(self) -> int:
        return self.marking.on(self.face)


@dataclass(frozen=True)
class Tag:
    """A member's own word for part of a roll, as in `2d6[fire]`."""

    text: str


@dataclass(frozen=True)
class GroupEntry:
    """One of the rolls in a group such as `{1d8,1d6}kh1`."""

    pieces: tuple["Piece", ...]
    kept: bool
    success: bool
    failure: bool


Piece = str | Tag | GroupEntry | tuple[Die, ...]


class Outcome(Enum):
    """How a check or a game system's roll went. Each game's outcomes are listed best first."""

    CRITICAL_SUCCESS = auto()
    EXTREME_SUCCESS = auto()
    EXCEPTIONAL_SUCCESS = auto()
    HARD_SUCCESS = auto()
    REGULAR_SUCCESS = auto()
    FULL_SUCCESS = auto()
    RAISES = auto()
    RAISE = auto()
    SUCCESS = auto()
    PARTIAL_SUCCESS = auto()
    STRONG_HIT = auto()
    WEAK_HIT = auto()
    HITS = auto()
    GLITCH = auto()
    FAILURE = auto()
    NO_HITS = auto()
    MISS = auto()
    BAD_OUTCOME = auto()
    BOTCH = auto()
    FUMBLE = auto()
    CRITICAL_GLITCH = auto()
    DRAMATIC_FAILURE = auto()
    CRITICAL_FAILURE = auto()

    @property
    def succeeded(self) -> bool:
        return self.value < Outcome.FAILURE.value

    @property
    def in_words(self) -> str:
        """Its name as a reply gives it, such as `Weak hit`."""
        return _UNLIKE_THEIR_NAMES.get(self) or self.name.replace("_", " ").capitalize()


_UNLIKE_THEIR_NAMES = {
    Outcome.RAISE: "Success with a raise",
    Outcome.RAISES: "Success with 2 or more raises",
    Outcome.GLITCH: "Hits with a glitch",
}


@dataclass(frozen=True)
class Result:
    total: int
    pieces: tuple[Piece, ...]
    """The expression's text, with each handful of dice in the place where it was rolled."""
    subtotals: Mapping[str, int] = field(default_factory=dict)
    """Each tag's share of the total."""
    outcome: Outcome | None = None

    @property
    def dice(self) -> list[Die]:
        """Every die in the order drawn, dropped and rerolled ones included."""
        return list(_dice_in(self.pieces))

    @property
    def success(self) -> bool | None:
        return self.outcome.succeeded if self.outcome else None


def _dice_in(pieces: Iterable[Piece]) -> Iterator[Die]:
    for piece in pieces:
        if isinstance(piece, GroupEntry):
            yield from _dice_in(piece.pieces)
        elif isinstance(piece, tuple):
            yield from piece
