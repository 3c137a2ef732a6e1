"""Call of Cthulhu, which rolls under a skill on percentile dice."""

import re
from dataclasses import dataclass, replace
from itertools import product
from typing import Self

from bot.tabletop.results import Die, Draw, Marking, Outcome, Result
from bot.tabletop.systems.system import Judgement, Judgements, System, TotalsOf, number_from
from bot.tabletop.terms import Dice
from bot.text import counted

_EXTRA_DICE = r"(?: *(?:(\d) *)?(bonus|penalty|b|p)(?: *(\d))?(?: di(?:c?e))?)?"
"""Straight after the skill: `b1`, ` 2 penalty dice`, or nothing."""
_EXTRA_DICE_IN_WORDS = r"\(?(?:with )?(?:a |(\d|one|two) )?(bonus|penalty)(?: ?(\d))?(?: dic?e)?\)?"
"""In a label: `with a penalty die`, `(two bonus dice)`."""


@dataclass(frozen=True)
class Cthulhu(System):
    """Roll under a skill. Bonus and penalty dice are extra tens dice."""

    pattern = rf"coc ?(\d+){_EXTRA_DICE}"
    rolls_under = True

    skill: int
    bonus: int = 0
    """Negative for penalty dice."""

    @classmethod
    def read(cls, *groups: str) -> Self:
        skill, *extra_dice = groups
        return cls(number_from(skill, 1, 999, "A Call of Cthulhu skill"), _bonus(*extra_dice))

    def with_dice_from(self, label: str) -> tuple[Self, range]:
        """Add any bonus or penalty dice that start or end a label, and say which part is left.

        >>> Cthulhu(65).with_dice_from("Spot Hidden with a penalty die")
        (Cthulhu(skill=65, bonus=-1), range(0, 11))
        """
        # At the start, a bare word may belong to the next one, as in "bonus round".
        ending = r"(?:$|, ?|(?<=die|ice) |(?<=[\d)]) )"
        if found := re.match(f"(?i){_EXTRA_DICE_IN_WORDS}{ending}", label):
            left = range(found.end(), len(label))
        elif found := re.search(f"(?i)[ ,]+{_EXTRA_DICE_IN_WORDS}$", label):
            left = range(found.start())
        # If the roll has such dice already, the label may only be saying so.
        if not found or self.bonus or re.search(r"(?i)\b(no|not|without)\b", label):
            return self, range(len(label))
        before, kind, after = found.groups("")
        count = {"one": "1", "two": "2"}.get(before.lower(), before)
        return replace(self, bonus=_bonus(count, kind, after)), left

    @property
    def spelling(self) -> str:
        extra = f"{'b' if self.bonus > 0 else 'p'}{abs(self.bonus)}" if self.bonus else ""
        return f"coc{self.skill}{extra}"

    @property
    def in_words(self) -> str:
        kind = "bonus" if self.bonus > 0 else "penalty"
        extra = f", with {counted(abs(self.bonus), f'{kind} die', f'{kind} dice')}"
        words = f"Call of Cthulhu: d100 against a skill of {self.skill}"
        return words + extra if self.bonus else words

    @property
    def dice(self) -> tuple[Dice, ...]:
        return Dice(1 + abs(self.bonus), 10), Dice(1, 10)

    def judge(self, *faces: int) -> Judgement:
        """Give the total and the outcome, from the tens dice and then the units die."""
        *tens, units = faces
        total = (min if self.bonus > 0 else max)(_percentile(ten, units) for ten in tens)
        if total == 1:
            return total, Outcome.CRITICAL_SUCCESS
        if total >= (96 if self.skill < 50 else 100):
            return total, Outcome.FUMBLE
        degrees = {5: Outcome.EXTREME_SUCCESS, 2: Outcome.HARD_SUCCESS, 1: Outcome.REGULAR_SUCCESS}
        reached = (outcome for part, outcome in degrees.items() if total <= self.skill // part)
        return total, next(reached, Outcome.FAILURE)

    def opposed_rank(self, outcome: Outcome) -> int:
        """Give a number that ranks an outcome in an opposed roll: by level, and then by skill.

        All failures are equal.
        """
        level = Outcome.FAILURE.value - outcome.value
        return 1_000 * level + self.skill if outcome.succeeded else 0

    def roll(self, draw: Draw) -> Result:
        tens = [draw(10) for _ in range(self.dice[0].count)]
        units = draw(10)
        total, outcome = self.judge(*tens, units)
        chosen = [_percentile(ten, units) for ten in tens].index(total)
        shown = tuple(_d10(ten, Marking.TENS, kept=at == chosen) for at, ten in enumerate(tens))
        return Result(total, (shown, " + ", (_d10(units, Marking.UNITS),)), outcome=outcome)

    def chances(self, totals_of: TotalsOf) -> Judgements:
        count = sum(each.count for each in self.dice)
        return ((self.judge(*faces), 0.1**count) for faces in product(range(1, 11), repeat=count))


def _bonus(before: str = "", kind: str = "", after: str = "") -> int:
    """Count the bonus dice in `2 bonus` or `b2`. Penalty dice count as less than none."""
    extra = number_from(before + after or "1", 1, 2, "The number of bonus or penalty dice")
    return {"b": extra, "p": -extra, "": 0}[kind[:1].lower()]


def _d10(face: int, marking: Marking, *, kept: bool = True) -> Die:
    """Make a tens or units die of a percentile roll."""
    return Die(10, face, marking.on(face), kept, marking=marking)


def _percentile(tens: int, units: int) -> int:
    """Read a tens die and a units die as 1 to 100. A d10's tenth face reads 0."""
    return Marking.TENS.on(tens) + Marking.UNITS.on(units) or 100
