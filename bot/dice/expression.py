"""What a tabletop expression is made of, and how each part rolls.

Each part knows its range before any die is drawn. That lets every refusal come first: one that
depended on the dice would give them away, and would leave only the other outcomes in the log.
"""

import operator
from collections.abc import Callable
from dataclasses import dataclass, replace

Draw = Callable[[int], int]
"""Gives the next face of a die with this many sides."""

MAX_EXPLOSIONS = 100
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}
_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


@dataclass(frozen=True)
class Die:
    sides: int
    face: int
    """From 1 to `sides`, whatever is printed on it."""
    value: int
    kept: bool = True
    exploded: bool = False
    success: bool = False


Piece = str | tuple[Die, ...]


@dataclass(frozen=True)
class Result:
    total: int
    pieces: tuple[Piece, ...]
    """The expression's text, with each group of dice in the place where it was rolled."""

    @property
    def dice(self) -> list[Die]:
        """Every die in the order drawn, dropped and rerolled ones included."""
        return [die for piece in self.pieces if not isinstance(piece, str) for die in piece]


@dataclass(frozen=True)
class Condition:
    comparison: str
    value: int

    def holds(self, die: Die) -> bool:
        return bool(_COMPARISONS[self.comparison](die.value, self.value))


@dataclass(frozen=True)
class Select:
    keep: bool
    highest: bool
    count: int

    def apply(self, dice: list[Die], _another: Callable[[], Die]) -> None:
        live = [place for place, die in enumerate(dice) if die.kept]
        live.sort(key=lambda place: dice[place].value, reverse=self.highest)
        for place in live[self.count :] if self.keep else live[: self.count]:
            dice[place] = replace(dice[place], kept=False)


@dataclass(frozen=True)
class Explode:
    def apply(self, dice: list[Die], another: Callable[[], Die]) -> None:
        for start in range(len(dice)):
            place = start
            for _ in range(MAX_EXPLOSIONS):
                if not dice[place].kept or dice[place].face != dice[place].sides:
                    break
                dice[place] = replace(dice[place], exploded=True)
                place = len(dice)
                dice.append(another())


@dataclass(frozen=True)
class Reroll:
    when: Condition

    def apply(self, dice: list[Die], another: Callable[[], Die]) -> None:
        for place, die in enumerate(list(dice)):
            if die.kept and self.when.holds(die):
                dice[place] = replace(die, kept=False)
                dice.append(another())


Modifier = Select | Explode | Reroll


@dataclass(frozen=True)
class Dice:
    count: int
    sides: int
    modifiers: tuple[Modifier, ...] = ()
    target: Condition | None = None
    lowest: int = 1
    """What the lowest face is worth: −1 on a Fudge die."""

    @property
    def bounds(self) -> tuple[int, int]:
        most = self.count * (1 + MAX_EXPLOSIONS * (Explode() in self.modifiers))
        if self.target:
            return 0, most
        return min(self.lowest, self.lowest * most), (self.lowest + self.sides - 1) * most

    def roll(self, draw: Draw) -> Result:
        def another() -> Die:
            face = draw(self.sides)
            return Die(self.sides, face, self.lowest + face - 1)

        dice = [another() for _ in range(self.count)]
        for modifier in self.modifiers:
            modifier.apply(dice, another)
        if self.target is None:
            return Result(sum(die.value for die in dice if die.kept), (tuple(dice),))
        dice = [replace(die, success=die.kept and self.target.holds(die)) for die in dice]
        return Result(sum(die.success for die in dice), (tuple(dice),))


@dataclass(frozen=True)
class Number:
    value: int

    @property
    def bounds(self) -> tuple[int, int]:
        return self.value, self.value

    def roll(self, _draw: Draw) -> Result:
        return Result(self.value, (str(self.value),))


@dataclass(frozen=True)
class Brackets:
    inner: "Term"

    @property
    def bounds(self) -> tuple[int, int]:
        return self.inner.bounds

    def roll(self, draw: Draw) -> Result:
        inner = self.inner.roll(draw)
        return Result(inner.total, ("(", *inner.pieces, ")"))


@dataclass(frozen=True)
class Negative:
    inner: "Term"

    @property
    def bounds(self) -> tuple[int, int]:
        low, high = self.inner.bounds
        return -high, -low

    def roll(self, draw: Draw) -> Result:
        inner = self.inner.roll(draw)
        return Result(-inner.total, ("-", *inner.pieces))


@dataclass(frozen=True)
class Operation:
    left: "Term"
    sign: str
    right: "Term"

    @property
    def bounds(self) -> tuple[int, int]:
        """Each operation is monotone in each side, so its extremes lie at the corners."""
        rights = self.right.bounds
        corners = [_OPERATIONS[self.sign](a, b) for a in self.left.bounds for b in rights]
        return min(corners), max(corners)

    def roll(self, draw: Draw) -> Result:
        left, right = self.left.roll(draw), self.right.roll(draw)
        total = _OPERATIONS[self.sign](left.total, right.total)
        sign = "×" if self.sign == "*" else self.sign
        return Result(total, (*left.pieces, f" {sign} ", *right.pieces))


Term = Dice | Number | Brackets | Negative | Operation


@dataclass(frozen=True)
class Expression:
    text: str
    repeats: int
    term: Term

    def roll(self, draw: Draw) -> list[Result]:
        return [self.term.roll(draw) for _ in range(self.repeats)]
