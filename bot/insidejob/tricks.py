"""What a seal fixes about a game: who the cheat is, each fair roll, and what each trick shows.

Released proofs depend on these draws, so they must never change. docs/proofs.md specifies them.
"""

from enum import StrEnum
from itertools import combinations

from bot.dice.pair import PAIRS, Pair
from bot.dice.seal import Seal
from bot.duel.rules import strength

ROUNDS = 5
TRICKS = 2
"""How many the cheat must spend in a game."""


class Play(StrEnum):
    SHOW = "show"
    NUDGE = "nudge"
    LOAD = "load"

    @property
    def tricks(self) -> int:
        return list(Play).index(self)


TrickPlan = tuple[Play, ...]
"""A play for each round."""
HONEST: TrickPlan = (Play.SHOW,) * ROUNDS


def cheat_among(seal: Seal, seats: int) -> int:
    """Give the cheat's seat, counted from 1, as the seal fixes it."""
    return 1 + seal.below(seats, "insider")


def fair_roll(seal: Seal, round_number: int, seat: int) -> Pair:
    return Pair(*(1 + seal.below(6, "job", round_number, seat, die) for die in (1, 2)))


def shown_roll(seal: Seal, round_number: int, seat: int, play: Play) -> Pair:
    choices = results_of(play, fair_roll(seal, round_number, seat))
    return choices[seal.below(len(choices), "job-trick", round_number, seat)]


def results_of(play: Play, fair: Pair) -> list[Pair]:
    """List what a play may show, all equally likely. A Load is a double, and a Nudge never is.

    A trick gives a better roll. If there is none of its kind, it gives the best that differs.
    """
    if play is Play.SHOW:
        return [fair]
    kind = [
        p for p in PAIRS if p.is_double == (play is Play.LOAD) and strength(p) != strength(fair)
    ]
    better = [pair for pair in kind if strength(pair) > strength(fair)]
    return better or [pair for pair in kind if strength(pair) == max(map(strength, kind))]


def plans_for(rolls: list[Pair]) -> list[TrickPlan]:
    """List the ways to spend both tricks on these rolls, each of which makes its roll better.

    Only five 6-6s leave no such way, and then a Load gives 5-5.
    """

    def rounds_helped_by(play: Play) -> list[int]:
        return [
            n
            for n, fair in enumerate(rolls)
            if strength(results_of(play, fair)[0]) > strength(fair)
        ]

    loads = (dict.fromkeys([n], Play.LOAD) for n in rounds_helped_by(Play.LOAD) or [0])
    nudges = (
        dict.fromkeys(two, Play.NUDGE) for two in combinations(rounds_helped_by(Play.NUDGE), 2)
    )
    return [tuple(each.get(n, Play.SHOW) for n in range(ROUNDS)) for each in (*nudges, *loads)]
