"""Writes a rule as notation that needs no saved roll, and reads back as the same roll."""

from dataclasses import replace

from bot.tabletop.expression import Check, Rule
from bot.tabletop.modifiers import (
    Condition,
    Count,
    Discard,
    Explosion,
    Limit,
    Modifier,
    Reroll,
    Select,
)
from bot.tabletop.systems.system import System
from bot.tabletop.terms import (
    DIVIDE_UP,
    Brackets,
    Dice,
    Group,
    Negative,
    Number,
    Operation,
    Tagged,
    Term,
    with_dice_changed,
)

_SUM, _PRODUCT, _SIGNED, _ATOM = range(4)
_EXPLOSIONS = {
    Explosion.REPEATING: "e",
    Explosion.ONCE: "xo",
    Explosion.ONE_DIE: "ra",
    Explosion.COMPOUNDING: "!!",
    Explosion.PENETRATING: "!p",
}


def written(rule: Rule) -> str:
    """Write a rule as notation."""
    if isinstance(rule, Check):
        if rule.comparison == "remainder":  # only a count can say "even"
            count = Count(Condition(rule.comparison, rule.target.bounds[0]))
            return _term(with_dice_changed(rule.term, lambda dice: replace(dice, counting=count)))
        last = rule.term
        while isinstance(last, Operation):
            last = last.right
        # Straight after dice, a comparison would count them.
        term = _term(rule.term) if isinstance(last, Number) else f"({_term(rule.term)})"
        return f"{term}{rule.comparison}{_term(rule.target)}"
    if isinstance(rule, System):
        return rule.spelling
    return _term(rule)


def _term(term: Term, tightest: int = _SUM) -> str:
    """Write a term, in brackets if it binds more loosely than its place needs."""
    match term:
        case Number():
            text, binding = str(term.value), _ATOM
        case Dice():
            text, binding = _dice(term), _ATOM
        case Brackets():
            text, binding = f"({_term(term.inner)})", _ATOM
        case Tagged():
            text = f"{_term(term.inner, _ATOM)}[{term.tag}]"
            binding = _ATOM
        case Group():
            entries = ",".join(map(_term, term.entries))
            selects = map(_modifier, term.selects)
            text = f"{{{entries}}}{''.join(selects)}{_counting(term.counting)}"
            binding = _ATOM
        case Negative():
            text, binding = f"-{_term(term.inner, _ATOM)}", _SIGNED
        case Operation(sign="+" | "-", right=Negative(inner=amount)):
            sign = "-" if term.sign == "+" else "+"
            return _term(Operation(term.left, sign, amount), tightest)
        case Operation():
            binding = _SUM if term.sign in "+-" else _PRODUCT
            right = _term(term.right, binding if term.sign == "+" else binding + 1)
            text = f"{_term(term.left, binding)}{term.sign[0].replace('×', '*')}{right}"
            text = f"ceil({text})" if term.sign == DIVIDE_UP else text
    return text if binding >= tightest else f"({text})"


def _dice(dice: Dice) -> str:
    modifiers = "".join(map(_modifier, dice.modifiers)) + _counting(dice.counting)
    return f"{dice.count}d{'F' if dice.fudge else dice.sides}{modifiers}"


def _modifier(modifier: Modifier) -> str:
    match modifier:
        case Select():
            return (
                f"{'k' if modifier.keep else 'd'}{'h' if modifier.highest else 'l'}{modifier.count}"
            )
        case Discard():
            return _when("p", modifier.when)
        case Limit():
            return f"{'min' if modifier.minimum else 'max'}{modifier.value}"
        case Reroll():
            return "".join(_when("ro" if modifier.once else "rr", each) for each in modifier.when)
    return "".join(_when(_EXPLOSIONS[modifier.kind], each) for each in modifier.when)


def _counting(counting: Count | None) -> str:
    failures = _when("df", counting.failure) if counting and counting.failure else ""
    return _when("cs", counting.success) + failures if counting else ""


def _when(name: str, condition: Condition) -> str:
    """Write a modifier's name and condition as notation, such as `ro<2`."""
    if condition.comparison == "remainder":
        return "odd" if condition.value else "even"
    return f"{name}{condition.comparison}{condition.value}"
