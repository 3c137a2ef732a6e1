"""Seeded experiments on the real rules. The tests run them small, and the benchmarks in full."""

import itertools
import math
import random

import numpy as np

from bot.audit import chi_square
from bot.audit.evidence import log_evidence_of_faces, log_evidence_of_pairs
from bot.audit.verdict import BIASED_AT
from bot.craps.hand import Hand
from bot.dice.seal import Seal
from bot.duel.dealer import Dealer
from bot.duel.laws import FACES
from bot.duel.table import HOUSE_SEAT, Table, Terms, first_seats

MEMBER = 7


def seals(seed):
    """A repeatable stand-in for the system's source of secrets."""
    source = random.Random(seed)
    return lambda: Seal(source.randbytes(32))


def new_table(seal, bots=0, mystery=False):
    return Table(1, seal, mystery, first_seats(MEMBER, bots), deadline=600)


def live_rounds(settings, seats, seal):
    """Play one table with the real dealer, giving each round's rolls and whether the house won."""
    table, ledgers = new_table(seal, bots=seats - 2), {}
    while True:
        dealer = Dealer(table, Terms(settings, 0), ledgers, now=0)
        dealer.roll(MEMBER, alphadice=False)
        table.rolls.clear()
        yield dealer.rolled, dealer.settled[0].winner is table.seat(HOUSE_SEAT)


def live_win_rate(settings, seats, rounds, seed):
    played = itertools.islice(live_rounds(settings, seats, seals(seed)()), rounds)
    return sum(won for _, won in played) / rounds


def live_hands(control, count, seed):
    new_seal = seals(seed)
    for _ in range(count):
        hand = Hand(1, MEMBER, new_seal(), control, secret_talent=False, deadline=0)
        hand.finish()
        yield hand


def histories(law, players, rolls, generator):
    """Counts after every roll, for a few players at a time."""
    for start in range(0, players, 4):
        drawn = generator.choice(len(law), size=(min(4, players - start), rolls), p=law)
        yield np.eye(len(law))[drawn].cumsum(axis=1)


def false_alarms(die, players, rolls, seed):
    """Of fair players audited after every roll: the share ever called biased, and ever p < 0.05."""
    paired = die == "duel"
    outcomes = 36 if paired else die
    evidence = log_evidence_of_pairs if paired else log_evidence_of_faces
    biased = flagged = 0
    generator = np.random.default_rng(seed)
    for counts in histories(np.full(outcomes, 1 / outcomes), players, rolls, generator):
        biased += (evidence(counts) >= math.log(BIASED_AT)).any(axis=1).sum()
        faces = counts @ FACES if paired else counts
        trusted = faces.mean(axis=-1) >= chi_square.MIN_EXPECTED
        critical = chi_square.critical_value(faces.shape[-1] - 1)
        flagged += (trusted & (chi_square.statistic(faces) > critical)).any(axis=1).sum()
    return biased / players, flagged / players


def median_rolls_to_catch(law, players, rolls, seed):
    firsts = []
    for counts in histories(law, players, rolls, np.random.default_rng(seed)):
        biased = log_evidence_of_faces(counts) >= math.log(BIASED_AT)
        firsts.extend(np.where(biased.any(axis=1), biased.argmax(axis=1) + 1, np.inf))
    return float(np.median(firsts))


CURSED_D20 = np.array([0.15, *[0.85 / 19] * 19])
