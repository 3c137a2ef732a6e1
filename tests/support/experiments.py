"""Seeded experiments on the real rules. The tests run them small, and the benchmarks in full."""

import itertools
import math
import random
from collections import Counter
from dataclasses import replace
from functools import partial

import numpy as np

from bot.audit import chi_square
from bot.audit.evidence import log_evidence_of_faces, log_evidence_of_pairs, log_evidence_of_totals
from bot.audit.verdict import BIASED_AT, audit_sample
from bot.craps.hand import Hand, Throw
from bot.craps.record import Record
from bot.dice.pair import PAIRS
from bot.dice.sample import FairTotals, Sample
from bot.dice.seal import Seal
from bot.duel.laws import FACES
from bot.duel.table import HOUSE_SEAT, Table, Terms, first_seats
from bot.duel.umpire import Umpire

MEMBER = 7


def seals(seed):
    """A repeatable stand-in for the system's source of secrets."""
    source = random.Random(seed)
    return lambda: Seal(source.randbytes(32))


def new_table(seal, bots=0, mystery=False):
    return Table(1, seal, mystery, first_seats(MEMBER, bots), deadline=600)


def live_rounds(settings, seats, seal):
    """Play one table with the real umpire, giving each round's rolls and whether the house won."""
    table, ledgers = new_table(seal, bots=seats - 2), {}
    settings = replace(settings, challenges=0)  # so that the first dealer stays
    while True:
        umpire = Umpire(table, Terms(settings, 0), ledgers, now=0)
        umpire.roll(MEMBER, alphadice=False)
        table.rolls.clear()
        yield umpire.rolled, umpire.settled[0].winner is table.seat(HOUSE_SEAT)


def live_win_rate(settings, seats, rounds, seed):
    played = itertools.islice(live_rounds(settings, seats, seals(seed)()), rounds)
    return sum(won for _, won in played) / rounds


def live_hands(control, count, seed):
    new_seal = seals(seed)
    for _ in range(count):
        hand = Hand(1, MEMBER, new_seal(), control, secret_talent=False, deadline=0)
        hand.finish()
        yield hand


def point_throws(counts, dice_set, **known):
    """A record of practice throws with one set, from how often each of the 36 pairs came up."""
    throws = {Throw(6, dice_set, pair): int(n) for pair, n in zip(PAIRS, counts, strict=True) if n}
    return Record(Counter(throws), practice=True, **known)


def histories(law, players, rolls, generator):
    """Counts after every roll, for a few players at a time."""
    for start in range(0, players, 4):
        drawn = generator.choice(len(law), size=(min(4, players - start), rolls), p=law)
        yield np.eye(len(law))[drawn].cumsum(axis=1)


def false_alarms(die, players, rolls, seed):
    """Of fair players audited after every roll: the share ever called biased, and ever p < 0.05.

    `die` is a number of sides, "duel" or a `Law`. The evidence is followed through every roll in
    bulk. At its peak, when a conviction would come if it ever does, the real audit is asked.
    """
    chances, evidence, sample_of = _kind_of(die)
    biased = flagged = 0
    for counts in histories(chances, players, rolls, np.random.default_rng(seed)):
        for history, peak in zip(counts, evidence(counts).argmax(axis=1), strict=True):
            sample = sample_of(tuple(history[peak].astype(int).tolist()))
            biased += audit_sample(sample, rough=True).verdict == "biased"
        cells, fair = (counts @ FACES, np.full(6, 1 / 6)) if die == "duel" else (counts, chances)
        trusted = cells.sum(axis=-1) * fair.min() >= 5
        critical = chi_square.critical_value(len(fair) - 1)
        flagged += (trusted & (chi_square.statistic(cells, fair) > critical)).any(axis=1).sum()
    return biased / players, flagged / players


def median_rolls_to_catch(die, chances, players, rolls, seed):
    """How many rolls with these true chances it takes until half the players are convicted."""
    _, evidence, _ = _kind_of(die)
    firsts = []
    for counts in histories(chances, players, rolls, np.random.default_rng(seed)):
        biased = evidence(counts) >= math.log(BIASED_AT)
        firsts.extend(np.where(biased.any(axis=1), biased.argmax(axis=1) + 1, np.inf))
    return float(np.median(firsts))


def _kind_of(die):
    """The fair chances, the evidence on many histories at once, and a sample from counts."""
    if isinstance(die, FairTotals):
        evidence = partial(log_evidence_of_totals, law=die)
        return np.array(die.chances), evidence, partial(Sample, die.text, law=die)
    if die == "duel":
        return np.full(36, 1 / 36), log_evidence_of_pairs, partial(Sample, die, paired=True)
    return np.full(die, 1 / die), log_evidence_of_faces, partial(Sample, f"d{die}")


def sticky_d6(repeats, rolls, generator):
    """Rolls from 0 to 5, each of which matches the one before with this chance."""
    steps = np.where(generator.random(rolls) < repeats, 0, generator.integers(1, 6, rolls))
    return steps.cumsum() % 6


def d20_that_turns(generator):
    """1,000 fair rolls from 0 to 19, and then 500 cursed ones."""
    return np.r_[generator.integers(20, size=1_000), generator.choice(20, 500, p=CURSED_D20)]


TWO_D6 = FairTotals.of("2d6", {total: 6 - abs(total - 7) for total in range(2, 13)})
TWO_HEAVY_SIXES = np.convolve([0.15] * 5 + [0.25], [0.15] * 5 + [0.25])
CURSED_D20 = np.array([0.15, *[0.85 / 19] * 19])
NO_20S = np.array([*[1 / 19] * 19, 0])


def share_convicted(chances, rolls, dice=4_000):
    """By one audit of each."""
    counts = np.random.default_rng(0).multinomial(rolls, chances, dice)
    return float((log_evidence_of_faces(counts) >= math.log(BIASED_AT)).mean())
