"""Game systems whose rolls have outcomes of their own. docs/tabletop.md gives each rule's source.

Each has its `spelling` as notation, its rule `in_words`, the `dice` that it rolls, and `judge`,
which turns what they showed into a total and an outcome. Rolling and the odds both go through
`judge`, so each rule exists once. `notation/games.py` has the pattern that reads each spelling.
"""

from dataclasses import dataclass

from bot.tabletop.modifiers import Condition, Count, Explode, Select
from bot.tabletop.results import Die, Draw, Marking, Outcome, Piece, Result
from bot.tabletop.terms import Dice, Group
from bot.text import counted

Judgement = tuple[int, Outcome]

_BEST = Select(keep=True, highest=True, count=1)
_WORST = Select(keep=True, highest=False, count=1)
_DEGREES = Outcome.CRITICAL_FAILURE, Outcome.FAILURE, Outcome.SUCCESS, Outcome.CRITICAL_SUCCESS


@dataclass(frozen=True)
class SavageWorlds:
    """A trait die and a wild d6, which both ace. The better one counts."""

    sides: int
    modifier: int = 0
    target: int = 4

    @property
    def spelling(self) -> str:
        return f"sw{self.sides}{self.modifier:+}t{self.target}"

    @property
    def in_words(self) -> str:
        return (
            f"Savage Worlds: the better of a d{self.sides} and a wild d6, both acing"
            f"{_plus(self.modifier, ',')}, needing {self.target}"
        )

    @property
    def dice(self) -> tuple[Dice, ...]:
        return tuple(Dice(1, n, (Explode((Condition("=", n),)),)) for n in (self.sides, 6))

    @property
    def best(self) -> Group:
        return Group(self.dice, (_BEST,))

    def raises(self, total: int) -> int:
        return (total - self.target) // 4

    def judge(self, best: int) -> Judgement:
        total = best + self.modifier
        if best == 1:  # so both dice showed 1
            return total, Outcome.CRITICAL_FAILURE
        if total < self.target:
            return total, Outcome.FAILURE
        return total, (Outcome.SUCCESS, Outcome.RAISE, Outcome.RAISES)[min(self.raises(total), 2)]

    def roll(self, draw: Draw) -> Result:
        best = self.best.roll(draw)
        return _result(self.judge(best.total), *best.pieces, *_signed(self.modifier))


@dataclass(frozen=True)
class Shadowrun:
    """Each 5 or 6 is a hit. If more than half of the dice are 1s, that is a glitch."""

    pool: int

    @property
    def spelling(self) -> str:
        return f"sr{self.pool}"

    @property
    def in_words(self) -> str:
        return f"Shadowrun: {self.pool}d6, with hits on 5 and 6 and a glitch if most are 1s"

    @property
    def dice(self) -> tuple[Dice, ...]:
        return (Dice(self.pool, 6, counting=Count(Condition(">=", 5))),)

    def judge(self, hits: int, ones: int) -> Judgement:
        if 2 * ones > self.pool:
            return hits, Outcome.GLITCH if hits else Outcome.CRITICAL_GLITCH
        return hits, Outcome.HITS if hits else Outcome.NO_HITS

    def roll(self, draw: Draw) -> Result:
        return _roll_pool(self, draw)


@dataclass(frozen=True)
class WorldOfDarkness:
    """Each 1 cancels a success. A 1 with no success rolled at all is a botch."""

    pool: int
    difficulty: int = 6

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

    def roll(self, draw: Draw) -> Result:
        return _roll_pool(self, draw)


@dataclass(frozen=True)
class Chronicles:
    """Each 8 or more is a success, and 10s roll again. An empty pool rolls one chance die."""

    pool: int
    again: int = 10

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
        if successes < 1:
            return 0, Outcome.DRAMATIC_FAILURE if successes else Outcome.FAILURE
        return successes, Outcome.EXCEPTIONAL_SUCCESS if successes >= 5 else Outcome.SUCCESS

    def roll(self, draw: Draw) -> Result:
        rolled = self.dice[0].roll(draw)
        return _result(self.judge(rolled.total), *rolled.pieces)


@dataclass(frozen=True)
class ForgedInTheDark:
    """The highest d6 counts, and two 6s are a critical. An empty pool takes the lower of two."""

    pool: int

    @property
    def spelling(self) -> str:
        return f"fitd{self.pool}"

    @property
    def in_words(self) -> str:
        dice = f"the highest of {self.pool}d6" if self.pool else "the lower of 2d6"
        return f"Forged in the Dark: {dice}"

    @property
    def dice(self) -> tuple[Dice, ...]:
        return (Dice(self.pool, 6, (_BEST,)) if self.pool else Dice(2, 6, (_WORST,)),)

    def judge(self, *faces: int) -> Judgement:
        face = max(faces) if self.pool else min(faces)
        if self.pool and faces.count(6) > 1:
            return face, Outcome.CRITICAL_SUCCESS
        if face == 6:
            return face, Outcome.FULL_SUCCESS
        return face, Outcome.PARTIAL_SUCCESS if face >= 4 else Outcome.BAD_OUTCOME

    def roll(self, draw: Draw) -> Result:
        rolled = self.dice[0].roll(draw)
        return _result(self.judge(*(die.face for die in rolled.dice)), *rolled.pieces)


@dataclass(frozen=True)
class Cthulhu:
    """Roll under a skill on percentile dice. Bonus and penalty dice are extra tens dice."""

    skill: int
    bonus: int = 0
    """Negative for penalty dice."""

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
        """Give the total and outcome, from the tens dice and then the units die.

        A d10's tenth face reads 0.
        """
        *tens, units = faces
        total = (min if self.bonus > 0 else max)(_percentile(ten, units) for ten in tens)
        if total == 1:
            return total, Outcome.CRITICAL_SUCCESS
        if total >= (96 if self.skill < 50 else 100):
            return total, Outcome.FUMBLE
        degrees = {5: Outcome.EXTREME_SUCCESS, 2: Outcome.HARD_SUCCESS, 1: Outcome.REGULAR_SUCCESS}
        reached = (outcome for part, outcome in degrees.items() if total <= self.skill // part)
        return total, next(reached, Outcome.FAILURE)

    def standing(self, outcome: Outcome) -> int:
        """Give a number that ranks an outcome in an opposed roll: by level, and then by skill.

        All failures are equal.
        """
        return (
            1_000 * (Outcome.FAILURE.value - outcome.value) + self.skill if outcome.succeeded else 0
        )

    def roll(self, draw: Draw) -> Result:
        tens, units = [draw(10) for _ in range(self.dice[0].count)], draw(10)
        total, outcome = self.judge(*tens, units)
        chosen = [_percentile(ten, units) for ten in tens].index(total)
        shown = tuple(_d10(ten, Marking.TENS, kept=at == chosen) for at, ten in enumerate(tens))
        return _result((total, outcome), shown, " + ", (_d10(units, Marking.UNITS),))


@dataclass(frozen=True)
class Apocalypse:
    """2d6 and a modifier: 10 or more is a strong hit, and 7 to 9 a weak one."""

    modifier: int = 0

    @property
    def spelling(self) -> str:
        return f"pbta{self.modifier:+}"

    @property
    def in_words(self) -> str:
        return f"Powered by the Apocalypse: 2d6{_plus(self.modifier)}"

    @property
    def dice(self) -> tuple[Dice, ...]:
        return (Dice(2, 6),)

    def judge(self, rolled: int) -> Judgement:
        total = rolled + self.modifier
        if total >= 10:
            return total, Outcome.STRONG_HIT
        return total, Outcome.WEAK_HIT if total >= 7 else Outcome.MISS

    def roll(self, draw: Draw) -> Result:
        rolled = self.dice[0].roll(draw)
        return _result(self.judge(rolled.total), *rolled.pieces, *_signed(self.modifier))


@dataclass(frozen=True)
class Pathfinder:
    """A d20 against a DC. Ten over or under is critical, and a natural 20 or 1 shifts one step."""

    modifier: int = 0
    target: int | None = None
    """None only while the roll is being read."""

    @property
    def spelling(self) -> str:
        return f"pf{self.modifier:+} dc{self.target}"

    @property
    def in_words(self) -> str:
        return f"Pathfinder: 1d20{_plus(self.modifier)}, against DC {self.target}"

    @property
    def dice(self) -> tuple[Dice, ...]:
        return (Dice(1, 20),)

    def judge(self, rolled: int) -> Judgement:
        total = rolled + self.modifier
        margin = total - (self.target or 0)
        degree = (margin > -10) + (margin >= 0) + (margin >= 10) + (rolled == 20) - (rolled == 1)
        return total, _DEGREES[min(max(degree, 0), 3)]

    def roll(self, draw: Draw) -> Result:
        rolled = self.dice[0].roll(draw)
        return _result(self.judge(rolled.total), *rolled.pieces, *_signed(self.modifier))


SuccessPool = Shadowrun | WorldOfDarkness | Chronicles
"""The systems whose total is a number of successes."""
System = SuccessPool | SavageWorlds | ForgedInTheDark | Cthulhu | Apocalypse | Pathfinder


def _roll_pool(system: Shadowrun | WorldOfDarkness, draw: Draw) -> Result:
    rolled = system.dice[0].roll(draw)
    dice = rolled.dice
    successes, ones = sum(die.success for die in dice), sum(die.face == 1 for die in dice)
    return _result(system.judge(successes, ones), *rolled.pieces)


def _d10(face: int, marking: Marking, *, kept: bool = True) -> Die:
    """Make a tens or units die of a percentile roll."""
    return Die(10, face, marking.on(face), kept, marking=marking)


def _percentile(tens: int, units: int) -> int:
    """Read a tens die and a units die as 1 to 100."""
    return Marking.TENS.on(tens) + Marking.UNITS.on(units) or 100


def _signed(modifier: int) -> list[str]:
    """Write a modifier as a piece of a result, such as ` + 2`. Zero gives none."""
    return [f" {'+' if modifier > 0 else '-'} {abs(modifier)}"] if modifier else []


def _result(judgement: Judgement, *pieces: Piece) -> Result:
    return Result(judgement[0], pieces, outcome=judgement[1])


def _plus(modifier: int, before: str = "") -> str:
    """Write a modifier in words, such as ` plus 2`. Zero gives nothing."""
    return f"{before} {'plus' if modifier > 0 else 'minus'} {abs(modifier)}" if modifier else ""
