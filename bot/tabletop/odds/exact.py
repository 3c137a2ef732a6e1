"""The exact chance of each total and outcome, from the same tree that rolls."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import product
from math import comb

from bot.tabletop.expression import Check, Rule
from bot.tabletop.modifiers import COMPARISONS, Condition
from bot.tabletop.odds.handfuls import law_of_dice
from bot.tabletop.odds.laws import Budget, Law, add, combine, repeated
from bot.tabletop.odds.pools import kept_sum, two_highest
from bot.tabletop.results import Outcome
from bot.tabletop.systems import (
    Cthulhu,
    ForgedInTheDark,
    Judgement,
    SavageWorlds,
    Shadowrun,
    System,
    WorldOfDarkness,
)
from bot.tabletop.terms import OPERATIONS, Dice, Group, Negative, Number, Operation, Term


def exact_odds(rule: Rule, budget: Budget) -> tuple[Law, dict[Outcome, float]]:
    """The law of the total, and the chance of each outcome. Raises TooHard past the budget."""
    if isinstance(rule, Check) and isinstance(rule.target, Number):
        law = _law(rule.term, budget)
        met, missed = law.split(Condition(rule.comparison, rule.target.value).holds)
        return law, {Outcome.SUCCESS: met.mass, Outcome.FAILURE: missed.mass}
    if isinstance(rule, Check):
        law = _law(rule.term, budget)
        orders = zip((1, 0, -1), law.against(_law(rule.target, budget)), strict=True)
        outcomes = {Outcome.SUCCESS: 0.0, Outcome.FAILURE: 0.0}
        for order, chance in orders:
            met = COMPARISONS[rule.comparison](order, 0)
            outcomes[Outcome.SUCCESS if met else Outcome.FAILURE] += chance
        return law, outcomes
    if isinstance(rule, System):
        judged = list(_judgements(rule, budget))
        outcomes = defaultdict(float)
        for (_, outcome), chance in judged:
            outcomes[outcome] += chance
        return Law.of([total for (total, _), _ in judged], [p for _, p in judged]), outcomes
    return _law(rule, budget), {}


def _law(term: Term, budget: Budget) -> Law:
    match term:
        case Number():
            return Law.certain(term.value)
        case Dice():
            return law_of_dice(term, budget)
        case Negative():
            return _negated(_law(term.inner, budget))
        case Operation():
            left, right = _law(term.left, budget), _law(term.right, budget)
            if term.sign in ("+", "-"):
                return add(left, right if term.sign == "+" else _negated(right), budget)
            return combine(left, OPERATIONS[term.sign], right, budget)
        case Group():
            return _law_of_group(term, budget)
    return _law(term.inner, budget)


def _negated(law: Law) -> Law:
    return Law(-law.totals[::-1], law.chances[::-1])


def _law_of_group(group: Group, budget: Budget) -> Law:
    worth = group.counting.score if group.counting else int
    pool = [(_law(entry, budget), count) for entry, count in Counter(group.entries).items()]
    if group.selects:
        return kept_sum(pool, group.selects, worth, budget)
    total = Law.certain(0)
    for law, count in pool:
        budget.spend(len(law))
        total = add(total, repeated(law.mapped(worth), count, budget), budget)
    return total


def _judgements(system: System, budget: Budget) -> Iterable[tuple[Judgement, float]]:
    """Everything that the system's `judge` can be given, judged, with its chance."""
    match system:
        case Shadowrun() | WorldOfDarkness():
            return ((system.judge(*counts), p) for counts, p in _successes_and_ones(system.dice[0]))
        case ForgedInTheDark():
            pairs = two_highest(6, system.dice[0].count)
            return ((system.judge(*faces), chance) for faces, chance in pairs)
        case Cthulhu():
            dice = sum(each.count for each in system.dice)
            return (
                (system.judge(*faces), 0.1**dice) for faces in product(range(1, 11), repeat=dice)
            )
    law = _law(system.best if isinstance(system, SavageWorlds) else system.dice[0], budget)
    return ((system.judge(total), chance) for total, chance in law.items())


def _successes_and_ones(dice: Dice) -> Iterable[tuple[tuple[int, int], float]]:
    """Give the chance of each number of successes and of 1s in a pool."""
    assert dice.counting
    good = sum(map(dice.counting.success.holds, dice.faces))
    for successes in range(dice.count + 1):
        for ones in range(dice.count - successes + 1):
            ways = comb(dice.count, successes) * comb(dice.count - successes, ones)
            ways *= good**successes * (dice.sides - good - 1) ** (dice.count - successes - ones)
            yield (successes, ones), ways / dice.sides**dice.count
