"""Turns a formula's parse tree into a rule."""

from dataclasses import dataclass, replace

from lark import Token, Transformer, v_args

from bot.errors import Refusal
from bot.tabletop.expression import Check, Part, Rule, dice_of
from bot.tabletop.modifiers import Select
from bot.tabletop.notation.advice import ONE_CHECK, STANDS_ALONE, TypedRoll
from bot.tabletop.notation.limits import MAX_DICE, MAX_SIDES, TOO_MANY_DICE, check_divisor
from bot.tabletop.notation.suffixes import MeansTheTotal, Suffix, modified_dice, modified_group
from bot.tabletop.saved import SavedNames
from bot.tabletop.systems import system_named
from bot.tabletop.systems.cthulhu import Cthulhu
from bot.tabletop.systems.system import System
from bot.tabletop.systems.totals import Pathfinder, SavageWorlds, TotalSystem
from bot.tabletop.terms import (
    DIVIDE,
    DIVIDE_UP,
    Brackets,
    Dice,
    Group,
    Negative,
    Number,
    Operation,
    Tagged,
    Term,
    walk,
    with_dice_changed,
)
from bot.text import quoted

_SIGNS = {"PLUS": "+", "MINUS": "-", "TIMES": "×", "OVER": DIVIDE}
_ADDING = {"PLUS": 1, "MINUS": -1}


@dataclass(frozen=True)
class Called:
    """A saved roll, where its name stands."""

    name: Token
    parts: tuple[Part, ...]


Built = Rule | Called


@v_args(inline=True)
class Builder(Transformer[Token, Built]):
    """One method for each rule of grammar.lark from `check` down. It serves one part."""

    def __init__(self, source: TypedRoll, names: SavedNames) -> None:
        super().__init__(visit_tokens=False)
        self._source, self._names = source, names
        self.called: list[Called] = []
        self.expanded = False
        """Whether the rule must be written out, since what was typed does not show its dice."""

    def rule(self, built: Built) -> Rule:
        """Give the rule of what was built. A saved roll gives its own, if it has just one."""
        if not isinstance(built, Called):
            return built
        if len(built.parts) > 1:
            raise Refusal(
                f"{quoted(self._source.at(built.name))} is several rolls, so I can't tell which to "
                "change. Save each under its own name."
            )
        return built.parts[0].rule

    def _term(self, built: Built, near: Token | int = 0) -> Term:
        """Give what was built as a plain term, or refuse a check or a game's roll."""
        if isinstance(rule := self.rule(built), Check | System):
            raise self._source.refusal(near, ONE_CHECK if isinstance(rule, Check) else STANDS_ALONE)
        return rule

    def _constant(self, built: Built, near: Token, advice: str = STANDS_ALONE) -> int:
        """Give the value of a term that has no dice, or refuse with this advice."""
        term = self._term(built, near)
        if any(isinstance(each, Dice) for each in walk(term)) or abs(term.bounds[0]) > 9_999:
            raise self._source.refusal(near, advice)
        return term.bounds[0]

    def whole(self, built: Built) -> Built:
        return built

    def check(self, left: Built, word: Token, target: Built) -> Rule:
        """Build a comparison with a target, as in `1d20+5 dc15`."""
        typed, rule = self._source.at(word).lower(), self.rule(left)
        comparison = typed.replace("==", "=") if typed[0] in "<>=" else ">="
        if isinstance(rule, SavageWorlds | Pathfinder) and comparison == ">=":
            return replace(rule, target=self._constant(target, word))
        if typed == "t" and sum(dice.count for dice in dice_of(rule)) != 1:
            raise self._source.refusal(word, "Put t straight after dice, as in 6d6t5, or write >=.")
        return Check(self._term(rule, word), comparison, self._term(target, word))

    def operation(self, left: Built, sign: Token, right: Built) -> Built:
        """Build `left sign right`. On a saved check or a game's roll, it changes the total."""
        rule = self.rule(left)
        if isinstance(rule, TotalSystem) and sign.type in _ADDING:
            change = _ADDING[sign.type] * self._constant(right, sign)
            return replace(rule, modifier=rule.modifier + change)
        if isinstance(left, Called) and isinstance(rule, Check):
            changed = replace(rule, term=self._term(self.operation(rule.term, sign, right)))
            return replace(left, parts=(replace(left.parts[0], rule=changed),))
        if sign.type == "OVER":
            check_divisor(self._term(right, sign))
        return Operation(self._term(rule, sign), _SIGNS[sign.type], self._term(right, sign))

    def saved(self, name: Token, suffixes: list[Suffix]) -> Built:
        """Look up a saved roll, and apply any modifiers written after its name."""
        called = Called(name, self._names.parts_of(self._source.at(name)))
        self.called.append(called)
        self.expanded = True
        if not suffixes:
            return called
        if isinstance(dice := self.rule(called), Dice):
            return modified_dice(dice, suffixes)
        if suffixes[0].may_be_check or suffixes[0].name == "t":
            raise MeansTheTotal(suffixes[0])
        raise suffixes[0].refusal("That can only follow dice, and this saved roll has more in it.")

    def game(self, name: Token) -> System:
        return system_named(name)

    def cthulhu(self, word: Token, skill: Built) -> System:
        """Build a Call of Cthulhu roll whose skill is in brackets, as in `coc(san)`."""
        self.expanded = True
        advice = "A skill is a number, or the name of a saved one, as in coc(san)."
        return Cthulhu.read(str(self._constant(skill, word, advice)))

    def crit(self, word: Token, term: Built) -> Term:
        """Roll each handful of dice twice, and everything else once."""

        def twice(dice: Dice) -> Term:
            if dice.modifiers:  # two lots of 2d6kh1 are not 4d6kh1
                return Brackets(Operation(dice, "+", dice))
            return replace(dice, count=2 * dice.count)

        self.expanded = True
        return with_dice_changed(self._term(term, word), twice)

    def negative(self, sign: Token, term: Built) -> Negative:
        return Negative(self._term(term, sign))

    def positive(self, sign: Token, term: Built) -> Term:
        return self._term(term, sign)

    def tag(self, built: Built, tag: Token) -> Built:
        """Put a term under its `[tag]`. Advantage and loose words are handled elsewhere."""
        name = self._source.at(tag)[1:-1].strip() if tag.type == "TAG" else ""
        return Tagged(self._term(built, tag), name) if name else built

    def number(self, digits: Token) -> Number:
        return Number(int(digits))

    def brackets(self, built: Built) -> Rule:
        rule = self.rule(built)
        return rule if isinstance(rule, Check | System) else Brackets(rule)

    def rounded(self, way: Token, built: Built) -> Brackets:
        """Build `floor(a/b)` or `ceil(a/b)`."""
        term = self._term(built, way)
        divisions = [each for each in walk(term) if isinstance(each, Operation) and each.divides]
        if divisions != [term]:
            advice = f"{way} takes a single division, as in {way}((2d6+1)/2)."
            raise self._source.refusal(way, advice)
        return Brackets(replace(divisions[0], sign=DIVIDE if way.lower() == "floor" else DIVIDE_UP))

    def extreme(self, word: Token, *entries: Built) -> Group:
        """Build `max(...)` or `min(...)`, as a group that keeps one roll."""
        best = Select(keep=True, highest=word.lower() == "max", count=1)
        return Group(tuple(self._term(each, word) for each in entries), (best,))

    def so_many_dice(self, count: Built, d: Token, size: Token, suffixes: list[Suffix]) -> Term:
        """Build dice whose number is in brackets, as in `(2+1)d6`."""
        advice = "The number of dice must be known beforehand, and cannot be negative."
        if (known := self._constant(count, d, advice)) < 0:
            raise self._source.refusal(d, advice)
        return self.dice(known, d, size, suffixes)

    def advantage(self, word: Token) -> Dice:
        return Dice(2, 20, (Select(keep=True, highest=word[0] in "aA", count=1),))

    def dice(
        self, count: Token | int | None, _d: Token, size: Token, suffixes: list[Suffix]
    ) -> Term:
        """Build a handful of dice, such as `4d6`, with its modifiers."""
        sides = {"PERCENT": 100, "FUDGE": 3}.get(size.type) or int(size)
        if not 1 <= sides <= MAX_SIDES:
            raise self._source.refusal(size, f"A die has 1 to {MAX_SIDES:,} sides.")
        dice = Dice(1 if count is None else int(count), sides, fudge=size.type == "FUDGE")
        if dice.count > MAX_DICE:
            raise Refusal(TOO_MANY_DICE)
        last = suffixes[-1] if suffixes else None
        # No d6 can explode on 10, so 2d6x10 can only be a product.
        if last and last.name == "x" and not last.comparison and (last.number or 0) > sides:
            dice = modified_dice(dice, suffixes[:-1])
            return Brackets(Operation(dice, "×", Number(last.number or 0)))
        return modified_dice(dice, suffixes)

    def modifiers(self, *tokens: Token) -> list[Suffix]:
        return [Suffix(self._source, token) for token in tokens if token.type != "ADV"]

    selects = modifiers

    def group(self, *children: Built | list[Suffix]) -> Group:
        """Build several rolls that are kept, dropped or counted together."""
        entries = tuple(self._term(child) for child in children if not isinstance(child, list))
        suffixes = children[-1]
        assert isinstance(suffixes, list)
        return modified_group(Group(entries), suffixes)

    def braces(self, built: Built, *rest: Built | list[Suffix]) -> Term:
        """Around a single roll, the modifiers after braces apply to each of its dice."""
        first, suffixes = self._term(built), rest[-1]
        assert isinstance(suffixes, list)
        for suffix in suffixes:
            suffix.as_roll20_reads_it()
        if len(rest) > 1:
            return self.group(first, *rest)
        if not suffixes:
            return Brackets(first)
        if isinstance(first, Dice):
            return modified_dice(first, suffixes)
        singles: list[Dice] = []
        for term in walk(first):
            if isinstance(term, Dice) and not term.modifiers and not term.counting and term.count:
                singles += [replace(term, count=1)] * term.count
            elif not (isinstance(term, Operation) and term.sign == "+"):
                raise suffixes[0].refusal(
                    "Braces around one roll may hold only dice, as in {4d6+3d8}k4. "
                    "To check a total, use round brackets, as in (3d20+5)>=21."
                )
        return modified_group(Group(tuple(singles)), suffixes)
