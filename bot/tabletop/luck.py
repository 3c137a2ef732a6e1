"""How lucky each player was with one size of die."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from statistics import NormalDist

import numpy as np

from bot.tabletop.expression import Expression, rolls_under
from bot.tabletop.notation import parse_logged
from bot.tabletop.odds.laws import Budget, Law, repeated
from bot.tabletop.results import Drawn
from bot.tabletop.systems.cthulhu import Cthulhu

_MOST_TOTALS = 150_000


@dataclass
class EveningsRolls:
    """An evening's rolls of one size of die."""

    sides: int
    faces: dict[int, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    """By player."""
    dice: int = 0
    wanted_low: int = 0
    """How many of the dice were in rolls that succeed by being low."""

    @property
    def low_is_lucky(self) -> bool:
        return 2 * self.wanted_low > self.dice


@dataclass(frozen=True)
class PlayerLuck:
    player: int
    dice: int
    average: float
    highest: int
    """How often the highest face came up."""
    ones: int
    percentile: float
    """The chance that as many fair dice do worse, plus half of the chance of a tie."""


@dataclass(frozen=True)
class Recap:
    sides: int
    low_is_lucky: bool
    players: list[PlayerLuck]
    """Luckiest first."""
    chance_of_worst: float
    """The chance that fair dice treat at least one of these players as badly as the unluckiest."""


def dice_by_size(rolls: Iterable[tuple[int, str, Drawn]]) -> dict[int, EveningsRolls]:
    """Count the dice of logged rolls, each given by its player, its expression and its dice."""
    found: dict[int, EveningsRolls] = {}
    read = cache(parse_logged)
    for player, text, drawn in rolls:
        for sides, face, is_wanted_low in _as_players_see_them(read(text), drawn):
            rolled = found.get(sides) or found.setdefault(sides, EveningsRolls(sides))
            rolled.faces[player][face] += 1
            rolled.dice += 1
            rolled.wanted_low += is_wanted_low
    return found


def _as_players_see_them(expression: Expression, drawn: Drawn) -> Iterator[tuple[int, int, bool]]:
    """Give each die's sides and face, and whether low was good.

    A Call of Cthulhu roll is logged as d10s, and counts as the d100 of its first tens die.
    """
    if not any(rolls_under(part.rule) for part in expression.parts):
        yield from ((sides, face, False) for sides, face in drawn)
        return
    faces = (face for _, face in drawn)
    results = expression.roll(lambda _sides: next(faces))
    for part, result in zip(expression.each_roll, results, strict=True):
        if isinstance(part.rule, Cthulhu):
            yield 100, result.dice[0].shows + result.dice[-1].shows or 100, True
        else:
            yield from ((die.sides, die.face, rolls_under(part.rule)) for die in result.dice)


def recap_of(
    faces: Mapping[int, Mapping[int, int]], sides: int, *, low_is_lucky: bool = False
) -> Recap:
    """Place each player's dice, given as a count of each face, in the exact law of their sum.

    Ties count half, so that an average of 10.5 on a d20 is always the 50th percentile.
    """
    players, laws = [], []
    for player, counts in faces.items():
        dice = sum(counts.values())
        total = sum(face * times for face, times in counts.items())
        laws.append(law := _law_of_sum(dice, sides))
        if law:
            beaten, equal, _ = Law.certain(total).against(law)
            below = beaten + equal / 2
        else:
            spread = math.sqrt(dice * (sides**2 - 1) / 12)
            below = NormalDist(dice * (sides + 1) / 2, spread).cdf(total)
        ends = counts.get(sides, 0), counts.get(1, 0)
        percentile = 1 - below if low_is_lucky else below
        players.append(PlayerLuck(player, dice, total / dice, *ends, percentile))
    players.sort(key=lambda luck: (-luck.percentile, luck.player))
    spared = math.prod(1 - _chance_as_low(law, players[-1].percentile) for law in laws)
    return Recap(sides, low_is_lucky, players, 1 - spared)


def _law_of_sum(dice: int, sides: int) -> Law | None:
    """Give the exact law, or None for so many dice that the normal one is within 0.0002 of it."""
    if dice * sides > _MOST_TOTALS:
        return None
    return repeated(Law.uniform(range(1, sides + 1)), dice, Budget(math.inf))


def _chance_as_low(law: Law | None, percentile: float) -> float:
    """Give the chance that fair dice with this law land at that percentile or under it."""
    if law is None:
        return percentile
    places = np.cumsum(law.chances) - law.chances / 2
    return float(law.chances[places <= percentile * (1 + 1e-9) + 1e-15].sum())
