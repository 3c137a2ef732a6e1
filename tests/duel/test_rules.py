from collections import Counter
from itertools import product

import pytest

from bot.dice.pair import PAIRS, Pair
from bot.duel.rules import WonBy, fair_share, judge


def test_all_heads_up_pairs_give_615_wins_each_way_and_66_draws():
    winners = Counter(judge({1: a, 2: b}).winner for a, b in product(PAIRS, repeat=2))
    assert winners == {1: 615, 2: 615, None: 66}


def test_all_three_seat_rounds_give_each_seat_its_fair_share():
    winners = Counter(judge(dict(enumerate(rolls))).winner for rolls in product(PAIRS, repeat=3))
    assert winners[0] == winners[1] == winners[2] == pytest.approx(36**3 * fair_share(3))


@pytest.mark.parametrize(
    ("rolls", "winner", "won_by"),
    [
        ([(1, 1), (6, 5)], 0, WonBy.DOUBLE),
        ([(1, 1), (2, 2), (6, 5)], 1, WonBy.HIGHER_DOUBLE),
        ([(6, 1), (5, 3)], 1, WonBy.TOTAL),
        ([(6, 1), (4, 3)], 0, WonBy.HIGH_DIE),
        ([(6, 1), (1, 6)], None, WonBy.DRAW),
        ([(2, 2), (2, 2), (6, 5)], None, WonBy.DRAW),
        ([(3, 1), (1, 3), (6, 5), (3, 1)], 2, WonBy.TOTAL),
    ],
)
def test_the_best_roll_wins_unless_it_is_shared(rolls, winner, won_by):
    outcome = judge({seat: Pair(*roll) for seat, roll in enumerate(rolls)})
    assert (outcome.winner, outcome.won_by) == (winner, won_by)
