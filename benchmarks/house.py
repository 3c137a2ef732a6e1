"""What the house wins over a million rounds, in live play and in simulation."""

import numpy as np
from scipy import stats

from benchmarks.size import sized
from bot.duel.house import HouseSettings, Style, plan_for
from bot.duel.laws import FACES, divergence
from bot.duel.simulation import simulate
from tests.support.experiments import live_win_rate, seals

ROUNDS = sized(1_000_000, 500)
LIVE = [
    (HouseSettings(70, Style.CLASSIC, 3), 2),
    (HouseSettings(90, Style.CLASSIC, 1), 2),
    (HouseSettings(50, Style.CLASSIC, 3), 4),
]
SIMULATED = [
    *((Style.SUBTLE, percent, 2) for percent in (30, 70, 80, 90, 95)),
    *((Style.SUBTLE, 70, seats) for seats in (4, 8)),
    *((Style.GHOST, percent, 2) for percent in (70, 85)),
]


def main():
    print("The real umpire and sealed dice")
    for seed, (settings, seats) in enumerate(LIVE):
        rate = live_win_rate(settings, seats, ROUNDS, seed)
        print(f"  {settings.win_percent}%, {settings.methods} methods, {seats} seats: {rate:.5f}")
    print("Simulation")
    for seed, (style, percent, seats) in enumerate(SIMULATED):
        plan = plan_for(HouseSettings(percent, style), seats)
        result = simulate(plan, ROUNDS, np.random.default_rng(seed))
        faces = np.ravel(result.pair_counts) @ FACES / (2 * ROUNDS)
        print(
            f"  {style} {percent}%, {seats} seats: {result.win_rate:.4f}, "
            f"altered {result.altered_rate:.3f}, worst face off by {abs(faces - 1 / 6).max():.4f}, "
            f"divergence {divergence(plan.cheat.law):.4f}"
        )
    seal = seals(0)()
    dice = np.array(
        [seal.duel_dice(number, 1) for number in range(1, sized(1_500_001, 500))]
    ).ravel()
    test = stats.chisquare(np.bincount(dice)[1:])
    print(
        f"{len(dice):,} sealed dice: from {dice.min()} to {dice.max()}, "
        f"chi-square {test.statistic:.2f}, p {test.pvalue:.3f}"
    )


if __name__ == "__main__":
    main()
