"""Simulation beside numpy drawing the same dice, its memory, and how long craps odds take."""

import resource
import subprocess
import time
from timeit import timeit

import numpy as np

from benchmarks.size import sized
from bot.craps.control import Control, Model
from bot.duel.house import HouseSettings, Style, plan_for
from bot.duel.simulation import simulate
from bot.wording import craps as wording
from tests.support.process import CHEATDICE

ROUNDS, REPEATS = sized((1_000_000, 15), (1_000, 2))
CASES = {style.value: HouseSettings(70, style) for style in Style} | {
    "classic, max streak 3": HouseSettings(70, Style.CLASSIC, max_streak=3)
}


def memory():
    """First, since a child's peak counts the memory of the parent that it was forked from."""
    for style in (Style.SUBTLE, Style.CLASSIC):
        command = [CHEATDICE, "simulate", "--style", style, "--rounds", sized("100000000", "1000")]
        subprocess.run(command, check=True, capture_output=True)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
    print(f"cheatdice simulate, 100 million rounds: at most {peak:.0f} MiB")


def simulation():
    generator = np.random.default_rng(0)
    for name, settings in CASES.items():
        plan = plan_for(settings, 2)
        timings = [
            (
                timeit(lambda plan=plan: simulate(plan, ROUNDS, generator), number=1),
                timeit(lambda: generator.integers(1, 7, 4 * ROUNDS), number=1),
            )
            for _ in range(REPEATS)
        ]
        ours, bare = 1000 * np.median(timings, axis=0)
        print(f"{name}: {ours:.0f} ms against {bare:.1f} ms, a ratio of {ours / bare:.1f}")


def odds():
    for model in Model:
        seconds = []
        for theta in np.linspace(0.1, 0.9, REPEATS):
            started = time.perf_counter()
            wording.odds_figures(Control(model, theta))
            seconds.append(1000 * (time.perf_counter() - started))
        print(
            f"{model} odds: {seconds[0]:.1f} ms with the search, then {np.median(seconds):.1f} ms"
        )


if __name__ == "__main__":
    memory()
    simulation()
    odds()
