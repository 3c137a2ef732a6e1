"""A record as it was read: each die's sample, and what was left out or assumed."""

from collections.abc import Hashable
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from bot.dice.sample import Sample, Unaudited
from bot.importing.options import Holds
from bot.importing.rolled import Rolled


class Basis(Enum):
    """How it is known what was rolled."""

    TOLD = auto()
    """An option says so."""
    NAME = auto()
    TITLE = auto()
    FACES = auto()
    """It is guessed from the faces that a tally lists."""
    VALUES = auto()
    """It is guessed from the rolls themselves."""


class Aside(Enum):
    """Why a row or a column holds no rolls."""

    LABELS = auto()
    """Faces, or the names of sets or hands, which are read but are no rolls themselves."""
    NUMBERING = auto()
    GROUPS = auto()
    """Numbers that come in long stretches or in a fixed cycle, as games and seats do."""
    SIZES = auto()
    CONSTANT = auto()
    MODIFIERS = auto()
    SUM = auto()
    WORKED_OUT = auto()
    EXPECTED = auto()
    FRACTIONS = auto()
    REPEAT = auto()
    TALLY = auto()
    TEXT = auto()
    NOT_CHOSEN = auto()


class Remark(Enum):
    TEXT = auto()
    BLANKS = auto()
    UNKNOWNS = auto()
    BLANK_COUNTS = auto()
    STRAYS = auto()
    """Cells that can be neither rolls nor working. The names are what the first few hold."""
    NO_ROLLS = auto()
    DIE_LEFT_OUT = auto()
    NO_EXACT_ODDS = auto()
    SORTED_ROWS = auto()
    SHEET = auto()
    BOT_LOG = auto()
    ROLL20 = auto()
    FOUNDRY = auto()
    FOUNDRY_CHAT = auto()
    DUEL_LOG = auto()
    EXPORT = auto()
    DICE_EXPORT = auto()
    EMPTY_SHEET = auto()
    OWN_SETS = auto()


class Objection(Enum):
    """Why a finished reading may not go unasked. `bot.importing.veto` raises them."""

    UNREAD = auto()
    """The names are bits of text with digits, inside the data, that were not read."""
    INTERRUPTED = auto()
    """The names are words or marks in the middle of a list."""
    DOUBTFUL_COLUMN = auto()
    COMMA = auto()
    SIZE = auto()
    """The names are the die's and its guessed roll's."""
    MIXED_SIZES = auto()
    ENDS_IN_TOTAL = auto()
    MISSING_FACES = auto()
    BLANK_COUNT = auto()
    """The names are the die's and the face's."""
    RISING_COUNTS = auto()
    SAME_COUNTS = auto()
    ODD_TALLY = auto()
    EQUAL_SUMS = auto()
    REPEAT = auto()
    """The number is the stretch's length, and the lines are the rolls at which it starts."""


class Note(NamedTuple):
    """A fact about the reading, for `bot.wording.reading_notes` to put into words."""

    about: Remark | Aside | Unaudited | Objection
    number: int = 0
    """How many cells, lines or dice it is about. It names and places only the first few."""
    names: tuple[str, ...] = ()
    lines: tuple[int, ...] = ()


class ReadDie(NamedTuple):
    sample: Sample
    rolled: Rolled | None = None
    """None in the logs that this program writes, which leave nothing to be said of a die."""
    basis: Basis = Basis.NAME
    holds: Holds = Holds.ROLLS
    columns: tuple[str, ...] = ()
    """The headings that it was read from, if they are few."""
    has_zeros: bool = False
    """Whether a 0 was taken for its highest face."""
    faces_listed: tuple[float, ...] = ()
    """The faces that its counts stood beside. Empty for rolls, and for a bare list of counts."""
    gaps: tuple[int, ...] = ()
    """For each face whose count is blank or unknown, the size of its tally. For any other, 0."""

    @property
    def is_bare(self) -> bool:
        """Whether it was read from counts with no faces beside them, taken lowest face first."""
        return self.holds is Holds.COUNTS and not self.faces_listed


@dataclass(frozen=True)
class Reading:
    dice: list[ReadDie]
    notes: list[Note]
    by: tuple[str, ...] = ()
    """What tells the dice apart: `rows`, `columns`, `blocks`, `none` or the names of columns."""
    cells: str | None = None
    """The cells that it was told to read, if the record was described."""
    is_typed: bool = False

    @property
    def samples(self) -> list[Sample]:
        return [die.sample for die in self.dice]

    @property
    def figures(self) -> Hashable:
        return tuple(sorted((str(die.sample.law), die.sample.counts) for die in self.dice))

    @property
    def most_rolls(self) -> int:
        return max(sum(sample.counts) for sample in self.samples)
