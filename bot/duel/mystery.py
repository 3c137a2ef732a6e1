"""Mystery tables: the seal decides whether the house cheats, and members call it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from bot.dice.pair import Pair
from bot.duel import cheats
from bot.duel.rules import fair_share

MAX_ROUNDS = 25
EXTRA_WINS = 0.20


@dataclass(frozen=True)
class Call:
    cheating: bool
    rounds_shown: int

    @property
    def stake(self) -> int:
        return stake_after(self.rounds_shown)

    def points(self, house_cheated: bool) -> int:
        return self.stake if self.cheating == house_cheated else -self.stake


def stake_after(rounds_shown: int) -> int:
    """Give the points that a call wins or loses. Each round that was seen first costs one."""
    return MAX_ROUNDS + 1 - rounds_shown


def mystery_cheat(seats: int) -> cheats.Cheat:
    return cheats.subtle(fair_share(seats) + EXTRA_WINS, seats)


def suspicion(house_rolls: Iterable[tuple[Pair, int]]) -> list[float]:
    """Give the chance that the house cheats, as an ideal caller sees it after each roll.

    Bayes' rule from even odds: each roll x multiplies them by 36·q(x).
    """
    log_odds, chances = 0.0, [0.5]
    for roll, seats in house_rolls:
        log_odds += math.log(36 * mystery_cheat(seats).law[roll.code])
        chances.append(1 / (1 + math.exp(-log_odds)))
    return chances
