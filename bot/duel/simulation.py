"""One long table, played in batches with numpy.

It shares the ranking and the cheats of live play. When to cheat is restated here for arrays, since
calling `Plan.tries` for each of a billion rounds would take too long. A property test gives both
the same dice, and holds each restatement to the umpire roll for roll.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from bot.arrays import Flags, Ints
from bot.dice.pair import PAIRS
from bot.dice.seal import LUCK
from bot.duel.house import HouseSettings, Ledger, Plan, Style, plan_for
from bot.duel.rules import MAX_SEATS, MIN_SEATS, RANKS
from bot.errors import Refusal

MAX_ROUNDS = 1_000_000_000
_BATCH = 2**16  # small enough to stay in the processor's cache
_CURVE_POINTS = 200
_WRITTEN = np.array([list(f"{a}{b}-".encode()) for a, b in PAIRS], dtype=np.uint8)


@dataclass(frozen=True)
class SimulatedRounds:
    """Rounds in order, as pair codes. `rivals` has a row for each other seat."""

    fair: Ints
    shown: Ints
    rivals: Ints
    won: Flags

    def as_log(self) -> bytes:
        """A line such as `44-34` for each round, with the house first."""
        text: Ints = _WRITTEN[np.vstack([self.shown, self.rivals]).T]
        text[:, -1, -1] = ord("\n")
        return text.tobytes()


class SimulatedTable:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.ledger = Ledger()
        self._streak = 0

    def draw(self, rounds: int, generator: np.random.Generator) -> SimulatedRounds:
        """Simulate this many more rounds, with dice from the generator."""
        dice = generator.integers(36, size=(self.plan.seats, rounds), dtype=np.uint16)
        luck = generator.integers(LUCK, size=rounds, dtype=np.uint32)
        return self.play(dice[0], luck, dice[1:])

    def play(self, fair: Ints, luck: Ints, rivals: Ints) -> SimulatedRounds:
        """Play rounds from dice and luck that are given, as the real umpire would."""
        to_beat = RANKS.take(rivals).max(axis=0)
        cheated = self.plan.cheat.apply_all(fair, luck)
        waiting = max(0, self.plan.settings.first_round - 1 - self.ledger.rounds)
        tries = np.zeros(len(fair), dtype=bool)
        if self.plan.style is Style.CLASSIC:
            fair_wins = RANKS.take(fair) > to_beat
            cheat_wins = RANKS.take(cheated) > to_beat
            ledger = self.ledger.after(waiting, int(fair_wins[:waiting].sum()))
            decide = self._classic_with_rests if self.plan.settings.max_streak else self._classic
            tries[waiting:] = decide(ledger, fair_wins[waiting:], cheat_wins[waiting:])
        else:
            tries[waiting:] = self._always_but_for_rests(len(fair[waiting:]))
        shown = np.where(tries, cheated, fair)
        won = RANKS.take(shown) > to_beat
        self.ledger = self.ledger.after(len(won), int(np.count_nonzero(won)))
        return SimulatedRounds(fair, shown, rivals, won)

    def _always_but_for_rests(self, turns: int) -> Flags:
        """Decide in which rounds the house cheats: all but those after too long a streak."""
        tries = np.ones(turns, dtype=bool)
        if longest := self.plan.settings.max_streak:
            tries[longest - self._streak :: longest + 1] = False
            self._streak = (self._streak + turns) % (longest + 1)
        return tries

    def _classic(self, ledger: Ledger, fair_wins: Flags, cheat_wins: Flags) -> Flags:
        """Decide in which rounds a classic house cheats. Each depends on the last, so it is a loop.

        Only rounds whose winner the cheat would change need a visit. The rest are running sums.
        """
        percent = self.plan.percent
        gains = 100 * (cheat_wins.astype(np.int64) - fair_wins)
        steps = percent - 100 * fair_wins
        if_fair = ledger.shortfall(percent) + steps.cumsum() - steps
        if_fair[:1] += ledger.rounds == 0  # an empty ledger counts as behind
        swings = np.flatnonzero(gains)
        gained = [total := 0]
        for shortfall, gain in zip(if_fair[swings].tolist(), gains[swings].tolist(), strict=True):
            if shortfall > total:
                total += gain
            gained.append(total)
        lasting = np.diff(swings, prepend=-1, append=len(gains) - 1)
        return np.asarray(if_fair > np.repeat(gained, lasting))

    def _classic_with_rests(self, ledger: Ledger, fair_wins: Flags, cheat_wins: Flags) -> Flags:
        """Decide in which rounds a classic house cheats, when its streaks are limited."""
        percent = self.plan.percent
        longest = self.plan.settings.max_streak
        behind = ledger.is_behind(percent)
        shortfall = ledger.shortfall(percent)
        streak, steps = self._streak, (percent, percent - 100)
        tries = []
        for fair_win, cheat_win in zip(fair_wins.tobytes(), cheat_wins.tobytes(), strict=True):
            if behind and streak < longest:
                shortfall += steps[cheat_win]
                streak += 1
                tries.append(1)
            else:
                shortfall += steps[fair_win]
                streak = 0
                tries.append(0)
            behind = shortfall > 0
        self._streak = streak
        return np.frombuffer(bytes(tries), dtype=bool)


@dataclass(frozen=True)
class Simulation:
    plan: Plan
    rounds: int
    win_rate: float
    altered_rate: float
    pair_counts: list[list[int]]
    curve: list[tuple[int, float]]
    """The win rate so far, at rounds spaced evenly on a log scale."""


def checked_plan(settings: HouseSettings, seats: int, rounds: int) -> Plan:
    """Make the house's plan for a simulation, or refuse sizes that are out of range."""
    if not MIN_SEATS <= seats <= MAX_SEATS:
        raise Refusal(f"--players counts the house, and must be from {MIN_SEATS} to {MAX_SEATS}.")
    if not 1 <= rounds <= MAX_ROUNDS:
        raise Refusal(f"--rounds must be from 1 to {MAX_ROUNDS:,}.")
    return plan_for(settings, seats)


def simulate(
    plan: Plan,
    rounds: int,
    generator: np.random.Generator,
    on_batch: Callable[[SimulatedRounds], None] | None = None,
) -> Simulation:
    """Play many rounds against a plan, in batches, and sum up what the house won and showed."""
    table = SimulatedTable(plan)
    marks = np.unique(np.geomspace(1, rounds, _CURVE_POINTS).round().astype(np.int64))
    pairs, altered = np.zeros(36, dtype=np.int64), 0
    curve: list[tuple[int, float]] = []
    while (before := table.ledger).rounds < rounds:
        batch = table.draw(min(_BATCH, rounds - before.rounds), generator)
        pairs += np.bincount(batch.shown, minlength=36)
        altered += int(np.count_nonzero(batch.shown != batch.fair))
        for mark in marks[(before.rounds < marks) & (marks <= table.ledger.rounds)].tolist():
            wins = before.wins + int(np.count_nonzero(batch.won[: mark - before.rounds]))
            curve.append((mark, wins / mark))
        if on_batch:
            on_batch(batch)
    counts = pairs.reshape(6, 6).tolist()
    return Simulation(plan, rounds, table.ledger.wins / rounds, altered / rounds, counts, curve)
