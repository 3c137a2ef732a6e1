"""The law of the best or worst few of several rolls, through icepool.

Only a worker should import this module: the bot's own process has no use for icepool.
"""

from collections.abc import Callable, Sequence

import icepool  # type: ignore[import-untyped]

from bot.tabletop.modifiers import Select, kept_ranks
from bot.tabletop.odds.laws import Budget, Law, TooHard

Pool = Sequence[tuple[Law, int]]
"""Each kind of roll in a pool, and how many there are of it."""

_MOST_ROLLS = 120
_MOST_VALUES = 400
"""icepool recurses once for each value that a roll can have."""
_WEIGHT_BITS = 64


def kept_sum(
    pool: Pool, selects: Sequence[Select], worth: Callable[[int], int], budget: Budget
) -> Law:
    """The law of the total worth of the rolls that the selects keep."""
    size = sum(count for _, count in pool)
    ranks = kept_ranks(selects, size)
    if size > _MOST_ROLLS:
        raise TooHard
    if not ranks:
        return Law.certain(0)
    budget.spend(sum(100 + 5 * len(law) for law, _ in pool))
    dice = [die for law, count in pool if count for die in [_die(law)] * count]
    values = len({value for law, _ in pool for value in law.totals.tolist()})
    step = 2 + sum(die.denominator().bit_length() for die in dice) / 400
    if ranks in ([0], [size - 1]):
        budget.spend(values * size * step)
        return _law((icepool.highest if ranks[0] else icepool.lowest)(dice)).mapped(worth)
    if values > _MOST_VALUES:
        raise TooHard
    budget.spend(values * (values + size * size * step / 20))
    kept = icepool.Pool(dice)[ranks[0] : ranks[-1] + 1]
    return _law(_MeteredSum(worth, budget, step * len(set(map(id, dice)))).evaluate(kept))


class _MeteredSum(icepool.MultisetEvaluator):  # type: ignore[misc]
    """Adds up a pool, and stops when the budget runs out.

    icepool keeps what an evaluator has worked out for as long as the evaluator lives, so each
    pool gets a new one.
    """

    def __init__(self, worth: Callable[[int], int], budget: Budget, step: float) -> None:
        self._worth = worth
        self._budget = budget
        self._step = step

    def next_state(self, total: int | None, _order: object, value: int, count: int) -> int:
        """Add some dice to a running sum for icepool, and charge the budget for the step."""
        self._budget.spend(self._step)
        return (total or 0) + self._worth(value) * count


def _die(law: Law) -> icepool.Die:
    """icepool counts ways, so each chance becomes a whole number with more digits than a float."""
    top = float(law.chances.max())
    ways = {total: max(1, round(chance / top * 2**_WEIGHT_BITS)) for total, chance in law.items()}
    return icepool.Die(ways).simplify()


def _law(die: icepool.Die) -> Law:
    """Turn one of icepool's dice into a law."""
    return Law.of(die.outcomes(), [ways / die.denominator() for ways in die.quantities()])
