"""The systems that add a modifier to their dice, and judge that total."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Self

from bot.errors import Refusal
from bot.tabletop.modifiers import Condition, Explode, Select
from bot.tabletop.results import Draw, Outcome, Result
from bot.tabletop.systems.system import Judgement, Judgements, System, TotalsOf
from bot.tabletop.terms import Dice, Group, Term


@dataclass(frozen=True, kw_only=True)
class TotalSystem(System):
    """A system whose rolls take a modifier, as in `pbta+2`."""

    modifier: int = 0

    @classmethod
    def read(cls, *groups: str) -> Self:
        return cls()

    @property
    def term(self) -> Term:
        """What is rolled, before the modifier."""
        return self.dice[0]

    @abstractmethod
    def judge(self, rolled: int) -> Judgement:
        """Give the total and the outcome, from what `term` came to."""

    def roll(self, draw: Draw) -> Result:
        rolled = self.term.roll(draw)
        total, outcome = self.judge(rolled.total)
        added = [f" {'+' if self.modifier > 0 else '-'} {abs(self.modifier)}"]
        return Result(total, (*rolled.pieces, *(added if self.modifier else [])), outcome=outcome)

    def chances(self, totals_of: TotalsOf) -> Judgements:
        return ((self.judge(rolled), chance) for rolled, chance in totals_of(self.term))

    def _modifier_in_words(self, before: str = "") -> str:
        """Write the modifier after `before`, such as ` plus 2`. Zero gives nothing."""
        sign = "plus" if self.modifier > 0 else "minus"
        return f"{before} {sign} {abs(self.modifier)}" if self.modifier else ""


@dataclass(frozen=True)
class SavageWorlds(TotalSystem):
    """A trait die and a wild d6, which both ace. The better one counts."""

    pattern = r"sw ?(\d+)"

    sides: int
    target: int = 4

    @classmethod
    def read(cls, *groups: str) -> Self:
        if (sides := int(groups[0])) not in (4, 6, 8, 10, 12):
            raise Refusal(
                "A Savage Worlds trait die has 4, 6, 8, 10 or 12 sides, as in sw8 or sw12+1."
            )
        return cls(sides)

    @property
    def spelling(self) -> str:
        return f"sw{self.sides}{self.modifier:+}t{self.target}"

    @property
    def in_words(self) -> str:
        return (
            f"Savage Worlds: the better of a d{self.sides} and a wild d6, both acing"
            f"{self._modifier_in_words(',')}, needing {self.target}"
        )

    @property
    def dice(self) -> tuple[Dice, ...]:
        return tuple(Dice(1, n, (Explode((Condition("=", n),)),)) for n in (self.sides, 6))

    @property
    def term(self) -> Term:
        return Group(self.dice, (Select(keep=True, highest=True, count=1),))

    def judge(self, rolled: int) -> Judgement:
        total = rolled + self.modifier
        if rolled == 1:  # so both dice showed 1
            return total, Outcome.CRITICAL_FAILURE
        if total < self.target:
            return total, Outcome.FAILURE
        return total, (Outcome.SUCCESS, Outcome.RAISE, Outcome.RAISES)[min(self._raises(total), 2)]

    def outcome_in_words(self, total: int, outcome: Outcome) -> str:
        if outcome is Outcome.RAISES:
            return f"Success with {self._raises(total)} raises"
        return outcome.in_words

    def _raises(self, total: int) -> int:
        """Count the raises in a total: one for every 4 over the target."""
        return (total - self.target) // 4


@dataclass(frozen=True)
class Apocalypse(TotalSystem):
    """2d6 and a modifier: 10 or more is a strong hit, and 7 to 9 a weak one."""

    pattern = "pbta"
    can_be_opposed = False

    @property
    def spelling(self) -> str:
        return f"pbta{self.modifier:+}"

    @property
    def in_words(self) -> str:
        return f"Powered by the Apocalypse: 2d6{self._modifier_in_words()}"

    @property
    def dice(self) -> tuple[Dice, ...]:
        return (Dice(2, 6),)

    def judge(self, rolled: int) -> Judgement:
        total = rolled + self.modifier
        if total >= 10:
            return total, Outcome.STRONG_HIT
        return total, Outcome.WEAK_HIT if total >= 7 else Outcome.MISS


_DEGREES = Outcome.CRITICAL_FAILURE, Outcome.FAILURE, Outcome.SUCCESS, Outcome.CRITICAL_SUCCESS


@dataclass(frozen=True)
class Pathfinder(TotalSystem):
    """A d20 against a DC. Ten over or under is critical, and a natural 20 or 1 shifts one step."""

    pattern = "pf"
    can_be_opposed = False

    target: int | None = None
    """None only while the roll is being read."""

    @property
    def spelling(self) -> str:
        return f"pf{self.modifier:+} dc{self.target}"

    @property
    def in_words(self) -> str:
        return f"Pathfinder: 1d20{self._modifier_in_words()}, against DC {self.target}"

    @property
    def dice(self) -> tuple[Dice, ...]:
        return (Dice(1, 20),)

    def judge(self, rolled: int) -> Judgement:
        total = rolled + self.modifier
        margin = total - (self.target or 0)
        degree = sum(margin >= least for least in (-9, 0, 10)) + {20: 1, 1: -1}.get(rolled, 0)
        return total, _DEGREES[min(max(degree, 0), 3)]
