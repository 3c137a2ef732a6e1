"""`simulate` and `lab`, which roll a made-up house or die and audit it."""

import sys
import time
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from bot.cli.terminal import AsJson, ChartFile, Seed, print_figures, print_json, write_file, writing
from bot.text import counted

if TYPE_CHECKING:
    from numpy.random import Generator

    from bot.duel.house import Plan
    from bot.duel.simulation import SimulatedRounds, Simulation

_LONG_RUN = 10_000_000

StyleName = Literal["auto", "classic", "subtle", "ghost", "bait", "fair"]


def simulate(
    style: Annotated[StyleName, typer.Option(help="How the house cheats.")] = "auto",
    win_percent: Annotated[
        int | None,
        typer.Option(
            help="The share to win, 1 to 99. By default, 70 at two seats and less at more."
        ),
    ] = None,
    methods: Annotated[int, typer.Option(help="How many of classic's methods, 1 to 3.")] = 3,
    first_round: Annotated[int, typer.Option(help="It plays fair before this round.")] = 1,
    max_streak: Annotated[int, typer.Option(help="Cheats allowed in a row; 0 is no limit.")] = 0,
    players: Annotated[int, typer.Option(help="Seats, the house's included: 2 to 12.")] = 2,
    rounds: Annotated[int, typer.Option(help="Up to 1,000,000,000.")] = 100_000,
    seed: Seed = None,
    log: Annotated[Path | None, typer.Option(help="Write every round to this file.")] = None,
    chart: ChartFile = None,
    as_json: AsJson = False,
) -> None:
    """Say what the house will win, how much it will alter, and how soon it is caught."""
    import numpy as np

    from bot.audit.detection import detect
    from bot.charts.duel import convergence_chart
    from bot.duel.house import HouseSettings, Style
    from bot.duel.laws import divergence
    from bot.duel.simulation import checked_plan
    from bot.wording.house import catching, caveats, first_dealer_only, long_run, trial

    settings = HouseSettings(win_percent, Style(style), methods, first_round, max_streak)
    plan = checked_plan(settings, players, rounds)
    generator = np.random.default_rng(seed)
    started = time.perf_counter()
    result = _play(plan, rounds, generator, log)
    seconds = time.perf_counter() - started
    detection = detect(plan, generator)
    if chart:
        write_file(chart, convergence_chart(result))
    if as_json:
        print_json(
            {
                "style": plan.style,
                "rounds": rounds,
                "win_rate": result.win_rate,
                "expected_win_rate": plan.win_rate(rounds),
                "altered_rate": result.altered_rate,
                "pair_counts": result.pair_counts,
                "divergence": divergence(np.ravel(result.pair_counts) / rounds),
                "rounds_to_audit": detection.audit,
                "rounds_to_chi_square": detection.chi_square,
                "seconds": seconds,
            }
        )
        return
    print(f"{counted(rounds, 'round')} of {plan.style} at {players} seats, in {seconds:.2f} s")
    print_figures([("The house wins", f"{long_run(result)} in the long run"), *catching(detection)])
    remarks = [trial(result), first_dealer_only(plan), *caveats(settings, players)]
    print(*filter(None, remarks), sep="\n")


def _play(plan: "Plan", rounds: int, generator: "Generator", log: Path | None) -> "Simulation":
    """Run the simulation, with its progress on screen and any log in a file."""
    from bot.duel import simulation

    with ExitStack() as stack:
        file = stack.enter_context(writing(log)) if log else None
        if file:
            file.write(b"# One round on each line. The house has the first seat.\n")
        played = 0

        def on_batch(batch: "SimulatedRounds") -> None:
            nonlocal played
            before = 100 * played // rounds
            played = played + len(batch.won)
            if file:
                file.write(batch.as_log())
            if rounds >= _LONG_RUN and (percent := 100 * played // rounds) > before:
                print(
                    f"\rSimulating: {percent}%",
                    end="\n" if played == rounds else "",
                    file=sys.stderr,
                )

        return simulation.simulate(plan, rounds, generator, on_batch)


def lab(
    die: Annotated[str, typer.Argument(help="Such as d20.")],
    rolls: Annotated[str, typer.Option(help="How many, or several: 100,1000,10000.")] = "1000",
    load: Annotated[str | None, typer.Option(help="A face and its share: 1:80%.")] = None,
    seed: Seed = None,
    chart: ChartFile = None,
    as_json: AsJson = False,
) -> None:
    """Roll a made-up die, fair or loaded, and audit it."""
    import numpy as np

    from bot.audit.lab import Experiment
    from bot.audit.verdict import audit_sample
    from bot.charts.audit import sizes_chart
    from bot.wording.audit import how_soon, made_up
    from bot.wording.audit_output import audit_json, audit_text

    experiment = Experiment.read(die, rolls, load)
    generator = np.random.default_rng(seed)
    samples = experiment.samples(generator)
    caught = experiment.rolls_to_catch(generator)
    if chart:
        write_file(chart, sizes_chart([audit_sample(each, rough=True) for each in samples]))
    if as_json:
        read = {"dice": f"d{experiment.sides}", "notes": [made_up(experiment)]}
        unused = dict.fromkeys(("warning", "together", "luck"))
        print_json(
            [audit_json(each) | read | unused | {"rolls_to_catch": caught} for each in samples]
        )
        return
    print(
        f"{made_up(experiment)} {how_soon(experiment, caught)}",
        *map(audit_text, samples),
        sep="\n\n",
    )
