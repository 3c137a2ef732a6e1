"""A whole tabletop expression: one or more parts, each a total, a check or a game system's roll."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto

from bot.tabletop.modifiers import COMPARISONS
from bot.tabletop.results import Draw, Outcome, Result
from bot.tabletop.systems.system import System
from bot.tabletop.terms import Dice, Group, Term, unwrapped, walk


@dataclass(frozen=True)
class Check:
    """A total that succeeds or fails against a target, as in `1d20+5>=15`."""

    term: Term
    comparison: str
    target: Term

    @property
    def is_on_one_die(self) -> bool:
        dice = unwrapped(self.term)
        return isinstance(dice, Dice) and dice.reach.most == 1

    def roll(self, draw: Draw) -> Result:
        rolled, target = self.term.roll(draw), self.target.roll(draw)
        met = COMPARISONS[self.comparison](rolled.total, target.total)
        against = (" against ", *target.pieces) if target.dice else ()
        outcome = Outcome.SUCCESS if met else Outcome.FAILURE
        return replace(rolled, pieces=(*rolled.pieces, *against), outcome=outcome)


Rule = Term | Check | System


class Meaning(Enum):
    """What another dice roller would have made of the same text."""

    INCLUSIVE = auto()
    WHOLE_TOTAL = auto()
    EXPLODE_ON = auto()
    EXPLODE_FROM = auto()
    EXPLODE_ONCE = auto()
    EXPLODE = auto()
    MULTIPLY = auto()
    ADVANTAGE = auto()
    DISADVANTAGE = auto()
    EACH_DIE = auto()
    KEEP_MATCHING = auto()
    DIGITS = auto()
    REPEAT = auto()
    ROLL_UNDER = auto()
    COMPOUND = auto()
    ONE_DIE = auto()
    ATTACKS = auto()


@dataclass(frozen=True)
class Alternative:
    meaning: Meaning
    spelling: str
    """How to ask for that meaning here."""


@dataclass(frozen=True)
class Part:
    """What stands between two semicolons."""

    formula: str
    """As typed, without the label."""
    repeats: int
    rule: Rule
    label: str | None = None
    alternatives: tuple[Alternative, ...] = ()
    unmarked: str = field(default="", compare=False)
    """The words of the label that have no `#` before them, and so may be meant as notation."""
    idle_name: str | None = field(default=None, compare=False)
    """A saved roll whose name is among those words."""
    has_own_label: bool = field(default=True, compare=False)
    """False if the label only repeats the names that were typed, as in `1d20+dex`."""


@dataclass(frozen=True)
class Expression:
    text: str
    parts: tuple[Part, ...]
    sentence: tuple[str | int, ...] = ()
    """For rolls within a sentence: its words and, where each `[[ ]]` stood, how many results."""

    @property
    def each_roll(self) -> list[Part]:
        """The part that each result of `roll` comes from."""
        return [part for part in self.parts for _ in range(part.repeats)]

    def roll(self, draw: Draw) -> list[Result]:
        """Roll every repeat of every part, in order, taking each face from `draw`."""
        return [part.rule.roll(draw) for part in self.each_roll]


def terms_of(rule: Rule) -> tuple[Term, ...]:
    """The outermost terms that a rule rolls."""
    if isinstance(rule, Check):
        return rule.term, rule.target
    return rule.dice if isinstance(rule, System) else (rule,)


def dice_of(rule: Rule) -> list[Dice]:
    """Every handful of dice that a rule rolls."""
    return [each for term in terms_of(rule) for each in walk(term) if isinstance(each, Dice)]


def rolls_under(rule: Rule) -> bool:
    """Whether a low total is the good one."""
    if isinstance(rule, System):
        return rule.rolls_under
    return isinstance(rule, Check) and rule.comparison[0] == "<"


def counts_successes(rule: Rule) -> bool:
    """Say whether a rule's total is a number of successes, and not a sum."""
    if isinstance(rule, Check | System):
        return isinstance(rule, System) and rule.counts_successes
    term = unwrapped(rule)
    return isinstance(term, Dice | Group) and term.counting is not None
