"""The exact chance of each total and outcome, from the same tree that rolls."""

from collections import Counter, defaultdict

from bot.tabletop.expression import Check, Rule
from bot.tabletop.modifiers import COMPARISONS, Condition
from bot.tabletop.odds.handfuls import law_of_dice
from bot.tabletop.odds.laws import Budget, Law, add, combine, repeated
from bot.tabletop.odds.pools import kept_sum
from bot.tabletop.results import Outcome
from bot.tabletop.systems.system import System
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
        judged = list(rule.chances(lambda term: _law(term, budget).items()))
        outcomes = defaultdict(float)
        for (_, outcome), chance in judged:
            outcomes[outcome] += chance
        return Law.of([total for (total, _), _ in judged], [p for _, p in judged]), outcomes
    return _law(rule, budget), {}


def _law(term: Term, budget: Budget) -> Law:
    """Work out the exact chance of each total of a term."""
    match term:
        case Number():
            return Law.certain(term.value)
        case Dice():
            return law_of_dice(term, budget)
        case Negative():
            return _negated(_law(term.inner, budget))
        case Operation():
            left = _law(term.left, budget)
            right = _law(term.right, budget)
            if term.sign in ("+", "-"):
                return add(left, right if term.sign == "+" else _negated(right), budget)
            return combine(left, OPERATIONS[term.sign], right, budget)
        case Group():
            return _law_of_group(term, budget)
    return _law(term.inner, budget)


def _negated(law: Law) -> Law:
    return Law(-law.totals[::-1], law.chances[::-1])


def _law_of_group(group: Group, budget: Budget) -> Law:
    """Work out the exact chance of each total of rolls in braces, such as `{d8, d6}kh1`."""
    worth = group.counting.score if group.counting else int
    pool = [(_law(entry, budget), count) for entry, count in Counter(group.entries).items()]
    if group.selects:
        return kept_sum(pool, group.selects, worth, budget)
    total = Law.certain(0)
    for law, count in pool:
        budget.spend(len(law))
        total = add(total, repeated(law.mapped(worth), count, budget), budget)
    return total
