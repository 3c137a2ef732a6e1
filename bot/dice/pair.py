"""Two six-sided dice, which is what both the duel and craps throw."""

from typing import NamedTuple


class Pair(NamedTuple):
    first: int
    second: int

    @property
    def is_double(self) -> bool:
        return self.first == self.second

    @property
    def total(self) -> int:
        return self.first + self.second

    @property
    def highest(self) -> int:
        return max(self)

    @property
    def code(self) -> int:
        """This pair's place in `PAIRS`, which is how arrays and the database name it."""
        return 6 * (self.first - 1) + self.second - 1

    def __str__(self) -> str:
        return f"{self.first}-{self.second}"


PAIRS = tuple(Pair(first, second) for first in range(1, 7) for second in range(1, 7))
