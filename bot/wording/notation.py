"""Says in a few words how a piece of tabletop notation was read."""

import re
from collections import Counter

from bot.tabletop.expression import Alternative, Check, Meaning, Part, Rule, dice_of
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
from bot.tabletop.notation.spellings import ADVANTAGE_WORDS, DISADVANTAGE_WORDS
from bot.tabletop.notation.writing import written
from bot.tabletop.systems.cthulhu import Cthulhu
from bot.tabletop.systems.system import System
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
)
from bot.text import counted, listed

_CONDITIONS = {
    "<": "less than {}",
    "<=": "{} or less",
    "=": "{}",
    ">=": "{} or more",
    ">": "more than {}",
}
_EXPLOSIONS = {
    Explosion.REPEATING: "exploding on {}",
    Explosion.ONCE: "exploding once on {}",
    Explosion.ONE_DIE: "adding one die if any shows {}",
    Explosion.COMPOUNDING: "compounding on {}",
    Explosion.PENETRATING: "penetrating on {}",
}
_MEANINGS = {
    Meaning.INCLUSIVE: "To include that number",
    Meaning.WHOLE_TOTAL: "To check the total",
    Meaning.EXPLODE_ON: "To explode on those faces",
    Meaning.EXPLODE_FROM: "To explode on that number or more",
    Meaning.EXPLODE_ONCE: "To explode only once",
    Meaning.EXPLODE: "To explode",
    Meaning.MULTIPLY: "To multiply",
    Meaning.ADVANTAGE: "For advantage",
    Meaning.DISADVANTAGE: "For disadvantage",
    Meaning.EACH_DIE: "To change each die",
    Meaning.KEEP_MATCHING: "To keep the dice that match",
    Meaning.DIGITS: "That is one die with every number up to its size. For a d6 for each digit",
    Meaning.REPEAT: "For that many separate rolls",
    Meaning.ROLL_UNDER: "To roll under",
    Meaning.COMPOUND: "To add each explosion to its die first",
    Meaning.ATTACKS: "For an attack with each bonus",
    Meaning.ONE_DIE: "That has no dice. To roll one",
}
_ELSEWHERE = {
    "crit|critical": "To roll the dice twice, write crit({})",
    "alien|yz": "To count 6s, write t6 after the dice",
    "cpr|wit": "To add a die on a 10, write 1d10xo. On a 1, roll the die to take off yourself",
    "hsk": "For the stun multiplier too, write {}; d3",
    "hsn|hsh": "I do not work out the Hero System's body damage or hits",
    "wng": "To count icons, write t4 after the dice, and add one for each 6",
    "ea|eadv|elven": "For the best of three, write 3d20kh1",
    "gwf": "To reroll 1s and 2s once, write ro<=2 after the dice",
    "bless|guidance|bane": "To add or take off its die, write +1d4 or -1d4",
    "savage|wild": "For a trait die and a wild die, write sw8",
}
"""Words that other dice rollers act on, and how to get what they mean here."""
_ADVANTAGE = re.compile(rf"\b((?:dis)?adv(?:antage)?|dis|{ADVANTAGE_WORDS}|{DISADVANTAGE_WORDS})\b")
_TARGET = re.compile(
    r"\b(?:(?P<low>under|below|less than|at most)|over|above|more than|at least|needs?|beats?)"
    r" (?P<number>\d+)\b"
)
"""A check that was put into words, as in `d100 under 45`."""


def reading(part: Part) -> str | None:
    """How a roll was read, and how to write what else it could mean. None for a plain sum.

    >>> from bot.tabletop.notation import parse
    >>> reading(parse("4d6d1").parts[0])
    '4d6, dropping the lowest'
    """
    advice = [*_idle_words(part), *map(_alternative, part.alternatives)]
    if _is_plain(part.rule) and part.repeats == 1 and not advice:
        return None
    words = _rule(part.rule)
    if part.repeats > 1:
        words = f"{part.repeats} rolls of {words}"
    return ". ".join([words, *advice])


def _idle_words(part: Part) -> list[str]:
    """Speak of each word in a label that its writer may have meant to change the roll."""
    words = part.unmarked.casefold()
    advice = {
        word: how.format(written(part.rule))
        for word in re.findall(r"(?:^|[+;]) *(\w+)", words)  # both, in `crit + bless`
        for known, how in _ELSEWHERE.items()
        if word in known.split("|")
    }
    advice |= dict.fromkeys(_ADVANTAGE.findall(words), "To use it, write adv or dis after the dice")
    if isinstance(part.rule, Cthulhu) or any(dice.sides == 100 for dice in dice_of(part.rule)):
        extra = re.findall(r"\b(bonus|penalty)\b", words)
        advice |= dict.fromkeys(extra, "To use it, write a roll such as coc65b1 or coc65p1")
    advice |= dict.fromkeys(re.findall(r"\b\d+d\d+", words), "To roll it, put it before the words")
    for found in _TARGET.finditer(words):
        sign = "<=" if found["low"] else ">="
        advice[found[0]] = f"To check it, end the roll with {sign}{found['number']}"
    advice |= dict.fromkeys(re.findall(r"\bhalved\b|\bhalf$", words), "To halve it, write /2")
    if part.idle_name:
        advice[part.idle_name] = "To add your saved roll, write + before it"
    return [f"“{word}” is only a label. {how}" for word, how in advice.items()]


def _alternative(alternative: Alternative) -> str:
    """Say how to write another meaning of a roll."""
    return f"{_MEANINGS[alternative.meaning]}, write {alternative.spelling}"


def _is_plain(rule: Rule) -> bool:
    if isinstance(rule, Check | System):
        return False
    return not any(map(_needs_words, walk(rule)))


def _needs_words(term: Term) -> bool:
    """Say whether a term is more than a plain sum, so that its reading should be given."""
    if isinstance(term, Dice):
        return bool(term.modifiers or term.counting or term.fudge)
    return isinstance(term, Group) or (isinstance(term, Operation) and term.sign not in "+-")


def _rule(rule: Rule) -> str:
    """Put a whole rule into words."""
    if isinstance(rule, Check):
        if rule.is_on_one_die and isinstance(rule.target, Number):
            needed = _condition(Condition(rule.comparison, rule.target.value))
            return f"{_term(rule.term)}, needing {needed}"
        needed = _CONDITIONS[rule.comparison].format(_term(rule.target, nested=True))
        return f"{_term(rule.term)}, needing a total of {needed}"
    return rule.in_words if isinstance(rule, System) else _term(rule)


def _term(term: Term, *, nested: bool = False) -> str:
    """A term in words. Inside arithmetic, its modifiers are bracketed to show what they cover."""
    match term:
        case Number():
            return str(term.value)
        case Tagged():
            return _term(term.inner, nested=nested)
        case Brackets():
            return f"({_term(term.inner)})" if nested else _term(term.inner)
        case Negative():
            return f"minus {_term(term.inner, nested=True)}"
        case Operation():
            left, right = (_term(side, nested=True) for side in (term.left, term.right))
            rounding = {DIVIDE: "down", DIVIDE_UP: "up"}.get(term.sign)
            if rounding:
                return f"{left} ÷ {right} rounded {rounding}"
            return f"{left} {term.sign.replace('-', '−')} {right}"
        case Dice():
            subject = _size(term)
            clauses = list(map(_modifier, term.modifiers))
            clauses += _counting(term.counting, "dice showing")
        case Group():
            subject = _entries(term)
            clauses = list(map(_modifier, term.selects))
            clauses += _counting(term.counting, "totals of")
    if nested and clauses:
        return f"{subject} ({', '.join(clauses)})"
    return ", ".join([subject, *clauses])


def _size(dice: Dice) -> str:
    """Name a handful of dice, such as `4d6` or `4 Fudge dice`."""
    if dice.fudge:
        return counted(dice.count, "Fudge die", "Fudge dice")
    return f"{dice.count}d{dice.sides}"


def _entries(group: Group) -> str:
    """List a group's rolls in words, counting those that are alike."""
    return listed(
        _term(entry, nested=True) if times == 1 else f"{times} rolls of {_term(entry, nested=True)}"
        for entry, times in Counter(group.entries).items()
    )


def _modifier(modifier: Modifier) -> str:
    """Put one modifier into words, such as `dropping the lowest`."""
    match modifier:
        case Select():
            end = "highest" if modifier.highest else "lowest"
            number = "" if modifier.count == 1 else f" {modifier.count}"
            return f"{'keeping' if modifier.keep else 'dropping'} the {end}{number}"
        case Discard():
            return f"dropping dice showing {_condition(modifier.when)}"
        case Limit():
            return f"each die at {'least' if modifier.minimum else 'most'} {modifier.value}"
    when = listed(map(_condition, modifier.when), "or")
    if isinstance(modifier, Reroll):
        return f"rerolling {'once' if modifier.once else 'every time'} on {when}"
    return _EXPLOSIONS[modifier.kind].format(when)


def _counting(counting: Count | None, what: str) -> list[str]:
    """Put a count of successes, and any failures, into words."""
    if not counting:
        return []
    less = [f"less one for each {_condition(counting.failure)}"] if counting.failure else []
    return [f"counting {what} {_condition(counting.success)}", *less]


def _condition(condition: Condition) -> str:
    """Put a condition into words, such as `5 or more`."""
    if condition.comparison == "remainder":
        return "an odd number" if condition.value else "an even number"
    return _CONDITIONS[condition.comparison].format(condition.value)
