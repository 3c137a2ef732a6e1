"""The chance of each total and outcome that a tabletop roll can give."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from bot.errors import Refusal
from bot.tabletop.expression import Check, Expression, Part, counts_successes, dice_of
from bot.tabletop.odds.laws import Budget, Law, TooHard
from bot.tabletop.results import Outcome
from bot.tabletop.systems.cthulhu import Cthulhu
from bot.tabletop.systems.system import System

_EXACT_STEPS = 700_000
_SIMULATED_STEPS = 300_000


@dataclass(frozen=True)
class Odds:
    distribution: dict[int, float]
    """Each total and its chance, in ascending order of total."""
    exact: bool
    """False when the chances were estimated by simulation."""
    outcomes: dict[Outcome, float] = field(default_factory=dict)
    """Each outcome and its chance, best first. Empty for a roll that only has a total."""
    simulated: int = 0
    """How many rolls the estimate rests on."""

    @cached_property
    def law(self) -> Law:
        return Law.of(list(self.distribution), list(self.distribution.values()))

    @property
    def mean(self) -> float:
        return math.fsum(total * chance for total, chance in self.distribution.items())

    @property
    def sd(self) -> float:
        return math.sqrt(float((self.law.totals - self.mean) ** 2 @ self.law.chances))

    @property
    def success(self) -> float | None:
        """The chance of succeeding, or None for a roll that has no outcomes."""
        good = [chance for outcome, chance in self.outcomes.items() if outcome.succeeded]
        return min(1.0, float(f"{math.fsum(good):.12g}")) if self.outcomes else None

    def middle(self, share: float) -> tuple[int, int]:
        """The lowest and highest of the middle totals, with an equal tail cut from each end."""
        tail = (1 - share) / 2 + 1e-12
        low = np.searchsorted(np.cumsum(self.law.chances), tail)
        high = np.searchsorted(np.cumsum(self.law.chances[::-1]), tail)
        return int(self.law.totals[low]), int(self.law.totals[-1 - high])


@dataclass(frozen=True)
class Contest:
    """The chances that one roll beats another, that neither wins, and that it loses."""

    win: float
    tie: float
    lose: float


@dataclass(frozen=True)
class Forecast:
    """The odds of each part of an expression, followed by those of the roll that opposes it."""

    rolls: list[tuple[Part, Odds]]
    contest: Contest | None


def odds_of(expression: Expression) -> Odds:
    """Work out the odds of one repeat of a roll: exactly if that is quick, else by simulation.

    Raises a Refusal if the expression is several different rolls.

    >>> from bot.tabletop.notation import parse
    >>> round(odds_of(parse("1d20+5>=15")).success, 2)
    0.55
    """
    if len(expression.parts) > 1:
        raise Refusal("That is several rolls. Give just one, with no semicolon.")
    return _odds_of_each(expression.parts)[0]


def forecast(expression: Expression, versus: Expression | None = None) -> Forecast:
    """Work out the odds of every part, within the same budget as a single roll has."""
    check_contest(expression, versus)
    parts = expression.parts + (versus.parts if versus else ())
    odds = _odds_of_each(parts)
    contest = _contest(parts, odds) if versus else None
    return Forecast(list(zip(parts, odds, strict=True)), contest)


def check_contest(expression: Expression, versus: Expression | None) -> None:
    """Refuse two rolls that cannot be set against each other."""
    if versus and len(expression.parts + versus.parts) > 2:
        raise Refusal("--versus compares one roll with one other. Leave out the semicolons.")
    rules = [part.rule for part in expression.parts + versus.parts] if versus else []
    if any(isinstance(rule, System) and not rule.can_be_opposed for rule in rules):
        raise Refusal("That game has no opposed rolls. Ask for the odds of each roll on its own.")
    if any(isinstance(rule, Check) and rule.comparison not in (">", ">=") for rule in rules):
        raise Refusal(
            "Games that roll under differ on who wins an opposed roll. For Call of Cthulhu, write "
            "coc65. To compare totals, leave out the checks."
        )
    if len({(isinstance(rule, Cthulhu), counts_successes(rule)) for rule in rules}) > 1:
        raise Refusal("Those two rolls are scored differently, so neither can beat the other.")


def _contest(parts: Sequence[Part], odds: Sequence[Odds]) -> Contest:
    """Work out the chances to win, tie and lose against another roll."""
    first, second = (
        Law.of(
            [part.rule.opposed_rank(each) for each in chances.outcomes],
            [*chances.outcomes.values()],
        )
        if isinstance(part.rule, Cthulhu)
        else chances.law
        for part, chances in zip(parts, odds, strict=True)
    )
    return Contest(*first.against(second))


def _odds_of_each(parts: Sequence[Part]) -> list[Odds]:
    """Work out each part's odds exactly or, where that is too slow, by rolling."""
    from bot.tabletop.odds.exact import exact_odds  # which loads icepool

    found = []
    for seed, part in enumerate(parts):
        try:
            law, outcomes = exact_odds(part.rule, Budget(_EXACT_STEPS / len(parts)))
            whole = law.scaled(1 / law.mass)  # negligible tails were cut off
            found.append(Odds(dict(whole.items()), True, _best_first(outcomes)))
        except TooHard:
            found.append(_simulate(part, _SIMULATED_STEPS / len(parts), seed))
    return found


def _simulate(part: Part, steps: float, seed: int) -> Odds:
    """Really roll it, from a fixed seed so that the same question gets the same answer."""
    luck = _uniform_numbers(seed)
    passes = 1 + max((len(dice.modifiers) for dice in dice_of(part.rule)), default=0)
    totals: Counter[int] = Counter()
    outcomes: Counter[Outcome] = Counter()
    while steps > 0:
        result = part.rule.roll(lambda sides: 1 + int(next(luck) * sides))
        totals[result.total] += 1
        if result.outcome:
            outcomes[result.outcome] += 1
        steps -= sum(passes + 2 * die.exploded for die in result.dice)
        steps -= 3 * len(result.pieces) + len(part.formula)
    rolls = totals.total()
    return Odds(
        {total: totals[total] / rolls for total in sorted(totals)},
        False,
        _best_first({outcome: times / rolls for outcome, times in outcomes.items()}),
        rolls,
    )


def _uniform_numbers(seed: int) -> Iterator[float]:
    source = np.random.default_rng(seed)
    while True:
        yield from source.random(4_096).tolist()


def _best_first(outcomes: dict[Outcome, float]) -> dict[Outcome, float]:
    """Put the outcomes that can happen in order, from the best."""
    return {outcome: outcomes[outcome] for outcome in Outcome if outcomes.get(outcome)}
