"""What someone can tell the reader about a record."""

import re
from contextlib import suppress
from dataclasses import asdict, dataclass
from enum import StrEnum
from fractions import Fraction

from bot.errors import Refusal
from bot.tabletop.notation import MAX_SIDES
from bot.text import counted

KEYWORDS = POOL, ROWS, COLUMNS, BLOCKS = "none", "rows", "columns", "blocks"
"""What `by` may say besides naming columns: all one die, or a die for each of these."""
LEAVE_OUT = "skip"
"""What `dice` may say of one die instead of what was rolled."""

_BETWEEN_DICE = re.compile(r"[,;](?![^(){}]*[)}])")


class Holds(StrEnum):
    COUNTS = "counts"
    ROLLS = "rolls"
    DIGITS = "digits"
    """Every digit is a roll, as in `52` for a 5 and a 2."""
    PAIRS = "pairs"
    """Counts of each pair of faces that two dice showed together."""
    COUNTS_DOWN = "counts-down"
    """Counts with the faces running down the rows. With the next, it is for use with `cells`."""
    COUNTS_ACROSS = "counts-across"

    @property
    def is_counts(self) -> bool:
        return self not in (Holds.ROLLS, Holds.DIGITS)


@dataclass(frozen=True)
class Options:
    """Each option narrows the readings that the numbers allow, and does nothing else."""

    sides: int | None = None
    holds: Holds | None = None
    column: str | None = None
    by: str | None = None
    dice: str | None = None
    sheet: str | None = None
    skip: bool = False
    """Whether to go on despite cells that cannot be read, missing faces and repeated rolls."""
    expected: str | None = None
    """Each face's share or ratio, such as `9 3 3 1`, if they are not all alike."""
    cells: str | None = None
    """The ranges that hold the rolls or counts, such as `B2:G9`. With these, nothing is guessed."""

    def __post_init__(self) -> None:
        if self.sides is not None and not 2 <= self.sides <= MAX_SIDES:
            raise Refusal(f"--sides must be from 2 to {MAX_SIDES:,}.")

    @property
    def rolled(self) -> dict[str, str]:
        """What was rolled, by die: `d20, White: d6` gives one for "white" and one for any ("")."""
        sides = self.sides or len(self.shares or ())
        told = {"": f"d{sides}"} if sides else {}
        return told | dict(self._dice_entries)

    @property
    def _dice_entries(self) -> list[tuple[str, str]]:
        """Split the option `dice` into names and rolls, at commas that are outside brackets."""
        entries = (each.rpartition(":") for each in _BETWEEN_DICE.split(self.dice or ""))
        return [(key_of(name), roll.strip()) for name, _, roll in entries if roll.strip()]

    def rolled_for(self, names: list[str]) -> dict[str, str]:
        """Like `rolled`, but a list such as `d4, d6, d8` is dealt out to these dice in order."""
        in_order = [roll for name, roll in self._dice_entries if not name]
        if len(in_order) < 2:
            return self.rolled
        if len(in_order) != len(names):
            raise Refusal(
                f"--dice lists {len(in_order)} rolls, but I found "
                f"{counted(len(names), 'die', 'dice')}. Give one roll for all, or one for each."
            )
        named = {name: roll for name, roll in self._dice_entries if name}
        return dict(zip(map(key_of, names), in_order, strict=True)) | named

    @property
    def shares(self) -> tuple[float, ...] | None:
        """Each face's fair chance, from the option `expected`. None if that is not given."""
        if self.expected is None:
            return None
        weights: list[Fraction] = []
        with suppress(ValueError, ZeroDivisionError):
            texts = re.findall(r"[^\s,;:%]+", self.expected)
            weights = [
                Fraction(text if re.fullmatch(r"[0-9./]{1,12}", text) else "") for text in texts
            ]
        if not 2 <= len(weights) <= MAX_SIDES or not all(weights):
            raise Refusal("--expected takes a share or ratio above 0 for each face, as in 9 3 3 1.")
        if "%" in self.expected and not 99 <= float(sum(weights)) <= 101:
            raise Refusal(f"The shares in --expected add up to {float(sum(weights)):g}%, not 100%.")
        return tuple(float(weight / sum(weights)) for weight in weights)

    def arguments_beyond(self, given: "Options") -> list[str]:
        """List the command-line arguments that turn the `given` options into these."""
        arguments = []
        for name, value in asdict(self).items():
            if value and value != getattr(given, name):
                arguments += [f"--{name}"] if value is True else [f"--{name}", str(value)]
        return arguments


def key_of(name: str) -> str:
    """Write a name as an option must spell it, without the commas and colons that part entries."""
    return " ".join(re.sub("[,;:]", " ", name).casefold().split())


def entries_of(option: str | None) -> list[str]:
    return [key for entry in (option or "").split(",") if (key := key_of(entry))]
