"""The parts that a total is made of, and how each one rolls.

Each term knows its bounds before any die is drawn. That lets every refusal come first: one that
depended on the dice would give them away, and would leave only the other outcomes in the log.
"""

import operator
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from bot.tabletop.modifiers import Count, Modifier, Reach, Select, kept_ranks
from bot.tabletop.results import Die, Draw, GroupEntry, Marking, Piece, Result, Tag

DIVIDE, DIVIDE_UP = "/", "/↑"
OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "×": operator.mul,
    DIVIDE: operator.floordiv,
    DIVIDE_UP: lambda left, right: -(-left // right),
}
"""Each works on whole numbers, and on numpy arrays of them."""


@dataclass(frozen=True)
class Dice:
    count: int
    sides: int
    modifiers: tuple[Modifier, ...] = ()
    counting: Count | None = None
    fudge: bool = False

    @property
    def faces(self) -> range:
        """What each face is worth."""
        return range(-1, 2) if self.fudge else range(1, self.sides + 1)

    @cached_property
    def reach(self) -> Reach:
        """How many dice may count, and what one may be worth, after all the modifiers."""
        reach = Reach(self.count, self.count, self.faces[0], self.faces[-1])
        for modifier in self.modifiers:
            reach = modifier.reach(reach, self.faces)
        return reach

    @property
    def bounds(self) -> tuple[int, int]:
        """The lowest and highest total that it can give."""
        reach = self.reach
        if self.counting:
            return self.counting.bounds(reach.most)
        corners = [
            n * value for n in (reach.fewest, reach.most) for value in (reach.low, reach.high)
        ]
        return min(corners), max(corners)

    def roll(self, draw: Draw) -> Result:
        faces = self.faces
        marking = Marking.FUDGE if self.fudge else Marking.NUMBERS

        def another() -> Die:
            face = draw(self.sides)
            return Die(self.sides, face, faces[face - 1], marking=marking)

        dice = [another() for _ in range(self.count)]
        for modifier in self.modifiers:
            modifier.apply(dice, another)
        if not (counting := self.counting):
            return Result(sum(die.value for die in dice if die.kept), (tuple(dice),))
        dice = [
            replace(
                die, success=counting.success.holds(die.value), failure=counting.fails(die.value)
            )
            if die.kept
            else die
            for die in dice
        ]
        return Result(sum(die.success - die.failure for die in dice), (tuple(dice),))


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
        return Result(inner.total, ("(", *inner.pieces, ")"), inner.subtotals)


@dataclass(frozen=True)
class Tagged:
    """A term with a tag, which takes whatever part of it has no tag of its own."""

    inner: "Term"
    tag: str

    @property
    def bounds(self) -> tuple[int, int]:
        return self.inner.bounds

    def roll(self, draw: Draw) -> Result:
        inner = self.inner.roll(draw)
        untagged = inner.total - sum(inner.subtotals.values())
        subtotals = _added(inner.subtotals, {self.tag: untagged})
        return Result(inner.total, (*inner.pieces, Tag(self.tag)), subtotals)


@dataclass(frozen=True)
class Negative:
    inner: "Term"

    @property
    def bounds(self) -> tuple[int, int]:
        low, high = self.inner.bounds
        return -high, -low

    def roll(self, draw: Draw) -> Result:
        inner = self.inner.roll(draw)
        return Result(-inner.total, ("-", *inner.pieces), _scaled(inner.subtotals, -1))


@dataclass(frozen=True)
class Operation:
    left: "Term"
    sign: str
    right: "Term"

    @property
    def divides(self) -> bool:
        return self.sign in (DIVIDE, DIVIDE_UP)

    @property
    def bounds(self) -> tuple[int, int]:
        """The lowest and highest total that it can give.

        They come from the extremes of the two sides, or from a divisor that is closest to zero.
        """
        low, high = self.right.bounds
        rights = {low, high}
        if self.divides:
            rights = {each for each in (low, -1, 1, high) if each and low <= each <= high}
        corners = [OPERATIONS[self.sign](a, b) for a in self.left.bounds for b in rights]
        return min(corners), max(corners)

    def roll(self, draw: Draw) -> Result:
        left, right = self.left.roll(draw), self.right.roll(draw)
        total = OPERATIONS[self.sign](left.total, right.total)
        if self.sign == DIVIDE_UP:
            pieces = (*left.pieces, " / ", *right.pieces, " rounded up")
        else:
            pieces = (*left.pieces, f" {self.sign} ", *right.pieces)
        return Result(total, pieces, self._subtotals(left, right, total))

    def _subtotals(self, left: Result, right: Result, total: int) -> Mapping[str, int]:
        """Work out each tag's share of this operation's total."""
        if self.sign in ("+", "-"):
            return _added(left.subtotals, _scaled(right.subtotals, -1 if self.sign == "-" else 1))
        if self.divides:  # rounded shares would not add up, so only a tag on the whole survives
            whole = list(left.subtotals.values()) == [left.total]
            return dict.fromkeys(left.subtotals, total) if whole else {}
        return _scaled(left.subtotals, right.total) or _scaled(right.subtotals, left.total)


@dataclass(frozen=True)
class Group:
    """Several rolls whose totals are kept, dropped or counted as if each were one die."""

    entries: tuple["Term", ...]
    selects: tuple[Select, ...] = ()
    counting: Count | None = None

    @property
    def bounds(self) -> tuple[int, int]:
        ranks = kept_ranks(self.selects, len(self.entries))
        if self.counting:
            return self.counting.bounds(len(ranks))
        lows, highs = map(sorted, zip(*(entry.bounds for entry in self.entries), strict=True))
        return sum(lows[rank] for rank in ranks), sum(highs[rank] for rank in ranks)

    def roll(self, draw: Draw) -> Result:
        results = [entry.roll(draw) for entry in self.entries]
        kept = set(range(len(results)))
        for select in self.selects:
            order = sorted(sorted(kept), key=lambda at: results[at].total, reverse=select.highest)
            kept = set(select.split(order)[0])
        total = 0
        subtotals: dict[str, int] = {}
        pieces: list[Piece] = []
        for place, result in enumerate(results):
            entry = self._entry(result, kept=place in kept)
            pieces += [", " if place else "{", entry]
            if self.counting:
                total += entry.success - entry.failure
            elif entry.kept:
                total += result.total
                subtotals = _added(subtotals, result.subtotals)
        return Result(total, (*pieces, "}"), subtotals)

    def _entry(self, result: Result, *, kept: bool) -> GroupEntry:
        """Mark one roll of the group as kept or dropped, and as a success or failure."""
        if not kept:
            return GroupEntry(tuple(map(_dropped, result.pieces)), False, False, False)
        success = bool(self.counting and self.counting.success.holds(result.total))
        failure = bool(self.counting and self.counting.fails(result.total))
        return GroupEntry(result.pieces, True, success, failure)


Term = Dice | Number | Brackets | Tagged | Negative | Operation | Group


def walk(term: Term) -> Iterator[Term]:
    """A term and every term inside it, from left to right."""
    yield term
    match term:
        case Brackets() | Tagged() | Negative():
            yield from walk(term.inner)
        case Operation():
            yield from walk(term.left)
            yield from walk(term.right)
        case Group():
            for entry in term.entries:
                yield from walk(entry)


def with_dice_changed(term: Term, change: Callable[[Dice], Term]) -> Term:
    """A term with `change` made to each of its handfuls of dice, from left to right."""
    match term:
        case Dice():
            return change(term)
        case Brackets() | Tagged() | Negative():
            return replace(term, inner=with_dice_changed(term.inner, change))
        case Operation():
            left, right = (with_dice_changed(side, change) for side in (term.left, term.right))
            return Operation(left, term.sign, right)
        case Group():
            return replace(term, entries=tuple(with_dice_changed(e, change) for e in term.entries))
    return term


def unwrapped(term: Term) -> Term:
    """A term without the brackets and tags around it."""
    return unwrapped(term.inner) if isinstance(term, Brackets | Tagged) else term


def _dropped(piece: Piece) -> Piece:
    """Mark every die in a piece of a result as dropped."""
    if isinstance(piece, GroupEntry):
        return replace(piece, pieces=tuple(map(_dropped, piece.pieces)))
    if isinstance(piece, tuple):
        return tuple(replace(die, kept=False) for die in piece)
    return piece


def _added(first: Mapping[str, int], second: Mapping[str, int]) -> dict[str, int]:
    """Add two sets of subtotals, tag by tag."""
    return {tag: first.get(tag, 0) + second.get(tag, 0) for tag in {**first, **second}}


def _scaled(subtotals: Mapping[str, int], factor: int) -> dict[str, int]:
    """Multiply each subtotal by a factor."""
    return {tag: share * factor for tag, share in subtotals.items()}
