"""Simulated games of Inside Job, between a cheat who sees all five rolls and members who look."""

from collections import Counter
from itertools import product

from bot.dice.pair import PAIRS
from bot.duel.rules import strength
from bot.insidejob.job import SHORTEST_DEAL_SECONDS, Job, Player
from bot.insidejob.tricks import ROUNDS, Play, results_of


def _how_often_shown(play):
    """Against fair dice, for a trick on any roll that it can improve."""
    laws = [results_of(play, fair) for fair in PAIRS]
    laws = [law for law, fair in zip(laws, PAIRS, strict=True) if strength(law[0]) > strength(fair)]
    return {
        pair: 36 * sum(law.count(pair) / len(law) for law in laws) / len(laws) for pair in PAIRS
    }


_NUDGED, _LOADED = _how_often_shown(Play.NUDGE), _how_often_shown(Play.LOAD)
SUSPICION = {pair: 2 * _NUDGED[pair] + _LOADED[pair] for pair in PAIRS}


def _weakest(plans, rolls, play):
    """Choose the plan that spends this kind of trick on the weakest rolls."""

    def strengths(plan):
        spent = (fair for fair, each in zip(rolls, plan, strict=True) if each is not Play.SHOW)
        return sorted(map(strength, spent), reverse=True)

    return min([plan for plan in plans if play in plan] or plans, key=strengths)


CHEATS = {
    "picks at random": lambda plans, rolls, random: random.choice(plans),
    "nudges the weakest two": lambda plans, rolls, _: _weakest(plans, rolls, Play.NUDGE),
    "loads the weakest": lambda plans, rolls, _: _weakest(plans, rolls, Play.LOAD),
}


def dealt(seal, members):
    job = Job(1, seal, [Player(seat, seat) for seat in range(1, members + 1)], 0)
    job.deal(1, 0)
    return job


def at_the_table(job, plan=None):
    """Have everyone get ready, the cheat with `plan` or else with their first."""
    for player in job.players:
        job.get_ready(player.member, plan if plan and player is job.cheat else job.plans(player)[0])
    job.move_on(SHORTEST_DEAL_SECONDS)
    return job


def escapes(seal, members, cheat, random, *, skilled, disputes=False):
    """Play one game, and say whether the cheat got away.

    Members without skill look and vote at random. Skilled ones share out the rolls that are
    likeliest to be altered, and vote for whoever looks worst on the rolls that are not cleared.
    Whoever finds an altered roll says so and is believed, unless the cheat `disputes` it.
    """
    job = dealt(seal, members)
    fair = [job.fair(job.cheat, number) for number in range(1, ROUNDS + 1)]
    at_the_table(job, CHEATS[cheat](job.plans(job.cheat), fair, random))
    rolls = list(product(range(1, members + 1), range(1, ROUNDS + 1)))
    odds = {(seat, number): SUSPICION[job.shown(job.seat(seat), number)] for seat, number in rolls}
    honest, finder = [player for player in job.players if player is not job.cheat], None
    for player in honest:
        others = [roll for roll in rolls if roll[0] != player.seat]
        seat, number = roll = max(others, key=odds.get) if skilled else random.choice(others)
        if job.play(job.seat(seat), number) is not Play.SHOW:
            finder = player
            break
        odds[roll] = 0
    if finder and not disputes:
        return False
    suspects = [finder, job.cheat] if finder else job.players
    for player in honest:
        guilt = {
            other.seat: sum(odds[other.seat, n] for n in range(1, ROUNDS + 1))
            if skilled
            else random.random()
            for other in suspects
            if other is not player
        }
        job.cast_vote(player.member, max(guilt, key=guilt.get))
    votes = Counter(player.vote for player in honest)
    job.cast_vote(job.cheat.member, max(honest, key=lambda player: votes[player.seat]).seat)
    return job.accused is not job.cheat
