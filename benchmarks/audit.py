"""The audit's false alarms on fair dice, and how soon it catches unfair ones."""

import numpy as np

from benchmarks.size import sized
from bot.audit.detection import detect
from bot.audit.order import order_of
from bot.duel.house import HouseSettings, Style, plan_for
from tests.support.experiments import (
    CURSED_D20,
    NO_20S,
    TWO_D6,
    TWO_HEAVY_SIXES,
    d20_that_turns,
    false_alarms,
    median_rolls_to_catch,
    share_convicted,
    sticky_d6,
)

PLAYERS, ROLLS, TABLES = sized((10_000, 1_000, 4_000), (5, 200, 10))


def alarms():
    print(f"{PLAYERS:,} fair players, audited after each of {ROLLS:,} rolls")
    for seed, (name, die) in enumerate({"d6": 6, "d20": 20, "duel": "duel", "2d6": TWO_D6}.items()):
        biased, flagged = false_alarms(die, PLAYERS, ROLLS, seed)
        print(f"  {name}: ever biased {biased:.2%}, ever chi-square p < 0.05 {flagged:.1%}")


def detection():
    print(f"Rounds to catch the house heads-up, over {TABLES:,} tables")
    for style in (Style.CLASSIC, Style.SUBTLE, Style.GHOST, Style.BAIT):
        for percent in (70, 60):
            plan = plan_for(HouseSettings(percent, style), 2)
            caught = detect(plan, np.random.default_rng(percent), TABLES)
            print(f"  {style} {percent}%: audit {caught.audit}, chi-square {caught.chi_square}")
    rolls = median_rolls_to_catch(TWO_D6, TWO_HEAVY_SIXES, TABLES, 400, seed=0)
    print(f"Median totals to catch 2d6 that each show 6 on 25% of rolls: {rolls:g}")


def cursed_dice():
    lean = np.exp(0.2 * np.linspace(-1, 1, 20))
    for name, chances in {
        "1s at 15%": CURSED_D20,
        "1s at 10%": np.array([0.1, *[0.9 / 19] * 19]),
        "no 20s": NO_20S,
        "20s at 2.5%": np.array([*[0.975 / 19] * 19, 0.025]),
        "a lean of 0.2": lean / lean.sum(),
    }.items():
        median = median_rolls_to_catch(20, chances, sized(1_000, 3), 2_000, seed=0)
        once = (f"{share_convicted(chances, rolls):.0%} at {rolls}" for rolls in (100, 300))
        print(f"A d20 with {name}: a median of {median:.0f} rolls. One audit convicts", *once)


def order():
    generator = np.random.default_rng(0)
    print(f"Orders flagged at 1%, of {TABLES:,}")
    for name, rolls_of in {
        "a fair d6, 300 rolls": lambda: generator.integers(6, size=300),
        "a cursed d20 in random order, 1,500": lambda: generator.choice(20, 1_500, p=CURSED_D20),
        "a d6 that repeats 30% of the time, 300": lambda: sticky_d6(0.3, 300, generator),
        "a d6 that repeats 5% of the time, 300": lambda: sticky_d6(0.05, 300, generator),
        "a d20 that turns cursed after 1,000 of 1,500": lambda: d20_that_turns(generator),
    }.items():
        print(f"  {name}: {np.mean([order_of(rolls_of()).is_flagged for _ in range(TABLES)]):.1%}")


if __name__ == "__main__":
    alarms()
    detection()
    cursed_dice()
    order()
