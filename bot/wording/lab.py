"""A made-up die in words."""

from bot.audit.lab import MOST_ROLLS, Experiment
from bot.text import listed
from bot.wording.numbers import percent, roughly


def made_up(experiment: Experiment) -> str:
    """Say that the rolls are simulated, and from what kind of die."""
    loads = [f"{face} on {percent(share)} of rolls" for face, share in experiment.loads.items()]
    kind = (
        f"d{experiment.sides} that shows {listed(loads)}" if loads else f"fair d{experiment.sides}"
    )
    return f"These rolls are simulated, from a made-up {kind}."


def how_soon(experiment: Experiment, rolls: int | None) -> str:
    """Say how soon an audit catches the simulated die or, if it is fair, how seldom."""
    if not experiment.loads:
        return "However long you audit such a die, it is called biased at most 1 time in 100."
    if rolls is None:
        return f"Such a die is usually not caught in {MOST_ROLLS:,} rolls."
    return f"Such a die is usually caught within about {roughly(rolls)} rolls."
