"""Matches played through the real umpire, and their exact odds worked out without it."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from bot.dice.pair import PAIRS
from bot.duel.house import Dealer, plan_for
from bot.duel.match import Match
from bot.duel.table import HOUSE_SEAT, Terms
from bot.duel.umpire import Umpire
from tests.support.experiments import MEMBER, new_table, seals

_KEYS = [(a == b, a + b, max(a, b)) for a, b in PAIRS]
_BEATS = np.array([sum(key > other for other in _KEYS) for key in _KEYS]) / 36
_LOSES = np.array([sum(key < other for other in _KEYS) for key in _KEYS]) / 36


def never(_shown, _score):
    return False


def every_loss(_shown, _score):
    return True


def doubles_only(shown, _score):
    return shown.is_double


class Odds:
    """A lone member's exact chances. Classic's ledger is taken as a constant share of tries."""

    def __init__(self, plan):
        fair, law = np.full(36, 1 / 36), plan.cheat.law
        wins = _BEATS ** (plan.seats - 1)
        gain = (law - fair) @ wins
        tries = (plan.win_rate() - fair @ wins) / gain if gain else 0
        kept = plan.cheat.changes.diagonal() / 36
        self.shown = tries * law + (1 - tries) * fair
        self.altered = tries * (law - kept) / np.maximum(self.shown, 1e-300)
        self.chance = cache(self._chance)

    def _chance(self, habit=None, score=(0, 0, 2)):
        """Of winning from (member's points, house's, challenges left). No habit is best play."""
        mine, theirs, left = score
        if 7 in (mine, theirs):
            return float(mine == 7)
        total = self.shown @ _LOSES * self.chance(habit, (mine + 1, theirs, left))
        for pair in PAIRS:
            accept, challenge = self._choices(habit, pair, score)
            if habit is None:
                value = max(accept, challenge)
            else:
                value = challenge if habit(pair, score) else accept
            total += self.shown[pair.code] * _BEATS[pair.code] * value
        return total / (self.shown @ (_BEATS + _LOSES))

    def _choices(self, habit, shown, score):
        mine, theirs, left = score
        accept = self.chance(habit, (mine, theirs + 1, left))
        if not left:
            return accept, accept
        right = self.chance(habit, (mine + 1, theirs, left))
        wrong = self.chance(habit, (mine, theirs + 1, left - 1))
        altered = self.altered[shown.code]
        return accept, altered * right + (1 - altered) * wrong

    def best(self, shown, score):
        """The habit of someone who knows the dealer's table and the score."""
        accept, challenge = self._choices(None, shown, score)
        return challenge > accept


@dataclass
class Played:
    rounds: int = 0
    house_wins: int = 0
    challenges: int = 0
    caught: int = 0


def play_matches(settings, habits, seed, *, members=1, only=None, played=None):
    """Give each result at an endless table. `habits` has the members' habit for each dealer.

    Members take turns to be quickest to the button. With `only`, that dealer never leaves.
    """
    table, ledgers, played = new_table(seals(seed)()), {}, played or Played()
    table.match = Match(only or Dealer.FIRST, settings.challenges)
    everyone = range(MEMBER, MEMBER + members)

    def umpire():
        return Umpire(table, Terms(settings, 0), ledgers, now=0)

    while True:
        number = table.round
        for member in reversed(everyone):
            (rolling := umpire()).roll(member, alphadice=False, round_number=number)
            played.rounds += len(rolling.settled)
            played.house_wins += sum(e.winner is table.seat(HOUSE_SEAT) for e in rolling.settled)
        match, shown, seats = table.match, table.rolls[number][HOUSE_SEAT], table.challengers
        first = number % max(1, len(seats))
        for seat in seats[first:] + seats[:first]:
            before = match.points[seat.number], match.points[HOUSE_SEAT] - 1
            if habits[match.dealer](shown, (*before, match.challenges_left(seat.number))):
                (asked := umpire()).challenge(seat.player, round_number=number)
                played.challenges += 1
                played.caught += asked.challenges[0].caught
                break
        table.rolls.pop(number - 1, None)
        table.match.dealer = only or table.match.dealer
        yield from table.just_finished
        table.just_finished.clear()


def best_habits(settings):
    return {dealer: Odds(plan_for(settings, 2, dealer)).best for dealer in Dealer}
