"""What every game system provides: its spelling, its rule, its odds and its words."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import ClassVar, Self

from bot.errors import Refusal
from bot.tabletop.results import Draw, Outcome, Result
from bot.tabletop.terms import Dice, Term

Judgement = tuple[int, Outcome]
"""A roll's total and its outcome."""
Judgements = Iterable[tuple[Judgement, float]]
"""Every way that a roll can go, each with its chance."""
TotalsOf = Callable[[Term], Iterable[tuple[int, float]]]
"""Lists each total that some dice can give, with its chance."""


class System(ABC):
    """One roll in a game system, such as `sr6`.

    Each system has a method `judge`, which turns what its dice showed into a total and an outcome.
    `roll` and `chances` both go through it, so that the rule exists once.
    """

    pattern: ClassVar[str]
    """The regular expression for its name. The grammar adds any modifier and target."""
    counts_successes: ClassVar[bool] = False
    """Whether its total is a number of successes, and not a sum."""
    rolls_under: ClassVar[bool] = False
    """Whether a low total is the good one."""
    can_be_opposed: ClassVar[bool] = True
    """Whether the game has a rule for one roll against another."""

    @classmethod
    @abstractmethod
    def read(cls, *groups: str) -> Self:
        """Build a roll from the groups that `pattern` matched, or refuse a number in them."""

    @property
    @abstractmethod
    def spelling(self) -> str:
        """The whole roll, as notation that reads back as the same roll."""

    @property
    @abstractmethod
    def in_words(self) -> str:
        """Its rule, for the line of a reply that says how it was read."""

    @property
    @abstractmethod
    def dice(self) -> tuple[Dice, ...]:
        """The handfuls of dice that it rolls."""

    @abstractmethod
    def roll(self, draw: Draw) -> Result:
        """Roll its dice, taking each face from `draw`, and judge them."""

    @abstractmethod
    def chances(self, totals_of: TotalsOf) -> Judgements:
        """List every way that it can go, with the exact chance of each."""

    def outcome_in_words(self, total: int, outcome: Outcome) -> str:
        """Name a result's outcome as the game's players would, such as `3 hits`."""
        return outcome.in_words

    def headline(self, total: int, outcome: Outcome) -> str:
        """Write a result in short, such as `9 · Weak hit`."""
        return f"{total} · {self.outcome_in_words(total, outcome)}"


def number_from(digits: str, low: int, high: int, what: str) -> int:
    """Read a number in a system's name, or refuse it if it is out of range, calling it `what`."""
    if not low <= int(digits) <= high:
        raise Refusal(f"{what} is from {low} to {high}.")
    return int(digits)
