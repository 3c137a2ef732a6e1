"""The systems that roll a pool of like dice, and count the successes or take the best."""

from abc import abstractmethod
from dataclasses import dataclass
from math import comb
from typing import Self

from bot.tabletop.modifiers import Condition, Count, Explode, Select
from bot.tabletop.results import Draw, Outcome, Result
from bot.tabletop.systems.system import Judgement, Judgements, System, TotalsOf, number_from
from bot.tabletop.terms import Dice
from bot.text import counted

MAX_POOL = 100


class _SuccessesAndOnes(System):
    """A system that is judged by how many of its dice succeed, and how many show 1."""

    counts_successes = True

    @abstractmethod
    def judge(self, successes: int, ones: int) -> Judgement:
        """Give the total and the outcome, from how many dice succeeded and how many showed 1."""

    def roll(self, draw: Draw) -> Result:
        rolled = self.dice[0].roll(draw)
        successes = sum(die.success for die in rolled.dice)
        total, outcome = self.judge(successes, ones=sum(die.face == 1 for die in rolled.dice))
        return Result(total, rolled.pieces, outcome=outcome)

    def chances(self, totals_of: TotalsOf) -> Judgements:
        (dice,) = self.dice
        assert dice.counting
        good_faces = sum(map(dice.counting.success.holds, dice.faces))
        other_faces = dice.sides - good_faces - 1
        for successes in range(dice.count + 1):
            for ones in range(dice.count - successes + 1):
                ways = comb(dice.count, successes) * comb(dice.count - successes, ones)
                ways *= good_faces**successes * other_faces ** (dice.count - successes - ones)
                yield self.judge(successes, ones), ways / dice.sides**dice.count


@dataclass(frozen=True)
class Shadowrun(_SuccessesAndOnes):
    """Each 5 or 6 is a hit. If more than half of the dice are 1s, that is a glitch."""

    pattern = r"sr ?(\d+)"

    pool: int

    @classmethod
    def read(cls, *groups: str) -> Self:
        return cls(_pool_size(groups[0], fewest=1))

    @property
    def spelling(self) -> str:
        return f"sr{self.pool}"

    @property
    def in_words(self) -> str:
        return f"Shadowrun: {self.pool}d6, with hits on 5 and 6 and a glitch if most are 1s"

    @property
    def dice(self) -> tuple[Dice, ...]:
        return (Dice(self.pool, 6, counting=Count(Condition(">=", 5))),)

    def judge(self, successes: int, ones: int) -> Judgement:
        if 2 * ones > self.pool:
            return successes, Outcome.GLITCH if successes else Outcome.CRITICAL_GLITCH
        return successes, Outcome.HITS if successes else Outcome.NO_HITS

    def outcome_in_words(self, total: int, outcome: Outcome) -> str:
        if not total:
            return outcome.in_words
        hits = counted(total, "hit")
        return f"{hits} with a glitch" if outcome is Outcome.GLITCH else hits

    def headline(self, total: int, outcome: Outcome) -> str:
        return self.outcome_in_words(total, outcome)


@dataclass(frozen=True)
class WorldOfDarkness(_SuccessesAndOnes):
    """Each 1 cancels a success. A 1 with no success rolled at all is a botch."""

    pattern = r"(\d+) ?wod ?(\d+)?"

    pool: int
    difficulty: int = 6

    @classmethod
    def read(cls, *groups: str) -> Self:
        pool, difficulty = groups
        return cls(
            _pool_size(pool, fewest=1),
            number_from(difficulty or "6", 2, 10, "A World of Darkness difficulty"),
        )

    @property
    def spelling(self) -> str:
        return f"{self.pool}wod{self.difficulty}"

    @property
    def in_words(self) -> str:
        return (
            f"World of Darkness: {self.pool}d10 at difficulty {self.difficulty}, "
            "where 1s cancel successes and 10s do not roll again"
        )

    @property
    def dice(self) -> tuple[Dice, ...]:
        counting = Count(Condition(">=", self.difficulty), Condition("=", 1))
        return (Dice(self.pool, 10, counting=counting),)

    def judge(self, successes: int, ones: int) -> Judgement:
        if successes > ones:
            return successes - ones, Outcome.SUCCESS
        return 0, Outcome.BOTCH if ones and not successes else Outcome.FAILURE

    def headline(self, total: int, outcome: Outcome) -> str:
        return _successes_headline(total, outcome)


@dataclass(frozen=True)
class Chronicles(System):
    """Each 8 or more is a success, and 10s roll again. An empty pool rolls one chance die."""

    pattern = r"(\d+) ?cod(\d+)?"
    counts_successes = True

    pool: int
    again: int = 10

    @classmethod
    def read(cls, *groups: str) -> Self:
        pool, again = groups
        return cls(
            _pool_size(pool, fewest=0),
            number_from(again or "10", 8, 10, "The number that rolls again"),
        )

    @property
    def spelling(self) -> str:
        return f"{self.pool}cod{self.again}"

    @property
    def in_words(self) -> str:
        if not self.pool:
            return "Chronicles of Darkness: a chance die, needing a 10"
        return (
            f"Chronicles of Darkness: {self.pool}d10, counting 8 or more, with {self.again}-again"
        )

    @property
    def dice(self) -> tuple[Dice, ...]:
        if not self.pool:
            return (Dice(1, 10, counting=Count(Condition("=", 10), Condition("=", 1))),)
        again = Explode((Condition(">=", self.again),))
        return (Dice(self.pool, 10, (again,), Count(Condition(">=", 8))),)

    def judge(self, successes: int) -> Judgement:
        """Give the total and the outcome. A chance die's 1 counts as −1 successes."""
        if successes < 1:
            return 0, Outcome.DRAMATIC_FAILURE if successes else Outcome.FAILURE
        return successes, Outcome.EXCEPTIONAL_SUCCESS if successes >= 5 else Outcome.SUCCESS

    def roll(self, draw: Draw) -> Result:
        rolled = self.dice[0].roll(draw)
        total, outcome = self.judge(rolled.total)
        return Result(total, rolled.pieces, outcome=outcome)

    def chances(self, totals_of: TotalsOf) -> Judgements:
        return ((self.judge(successes), chance) for successes, chance in totals_of(self.dice[0]))

    def headline(self, total: int, outcome: Outcome) -> str:
        return _successes_headline(total, outcome)


@dataclass(frozen=True)
class ForgedInTheDark(System):
    """The highest d6 counts, and two 6s are a critical. An empty pool takes the lower of two."""

    pattern = r"fitd ?(\d+)"
    can_be_opposed = False

    pool: int

    @classmethod
    def read(cls, *groups: str) -> Self:
        return cls(_pool_size(groups[0], fewest=0))

    @property
    def spelling(self) -> str:
        return f"fitd{self.pool}"

    @property
    def in_words(self) -> str:
        dice = f"the highest of {self.pool}d6" if self.pool else "the lower of 2d6"
        return f"Forged in the Dark: {dice}"

    @property
    def dice(self) -> tuple[Dice, ...]:
        return (Dice(self.pool or 2, 6, (Select(keep=True, highest=self.pool > 0, count=1),)),)

    def judge(self, face: int, times: int) -> Judgement:
        """Give the total and the outcome, from the face that counts and how many dice show it."""
        if face == 6:
            return (
                face,
                Outcome.CRITICAL_SUCCESS if self.pool and times > 1 else Outcome.FULL_SUCCESS,
            )
        return face, Outcome.PARTIAL_SUCCESS if face >= 4 else Outcome.BAD_OUTCOME

    def roll(self, draw: Draw) -> Result:
        rolled = self.dice[0].roll(draw)
        times = sum(die.face == rolled.total for die in rolled.dice)
        total, outcome = self.judge(rolled.total, times)
        return Result(total, rolled.pieces, outcome=outcome)

    def chances(self, totals_of: TotalsOf) -> Judgements:
        count = self.dice[0].count
        for face in range(1, 7):
            faces_passed_over = face - 1 if self.pool else 6 - face
            for times in range(1, count + 1):
                ways = comb(count, times) * faces_passed_over ** (count - times)
                yield self.judge(face, times), ways / 6**count


def _pool_size(digits: str, fewest: int) -> int:
    """Read how many dice a pool has, or refuse too few or too many."""
    return number_from(digits, fewest, MAX_POOL, "The number of dice in that game's pool")


def _successes_headline(successes: int, outcome: Outcome) -> str:
    """Write a result such as `3 successes`, adding its outcome unless that is a plain success."""
    if not successes:
        return outcome.in_words
    text = counted(successes, "success", "successes")
    return text if outcome is Outcome.SUCCESS else f"{text} · {outcome.in_words}"
