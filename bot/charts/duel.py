"""Duel charts: a mystery table as it unfolded, and a simulated house's win rate."""

from itertools import groupby

from bot.charts import canvas
from bot.duel.house import Style
from bot.duel.mystery import Call
from bot.duel.rules import fair_share
from bot.duel.simulation import Simulation


def case_chart(suspicion: list[float], altered_rounds: list[int], calls: list[Call]) -> bytes:
    """Draw how suspicious a mystery table looked each round, with a pin for each call."""
    (axes,) = canvas.panels(1)
    rounds = range(len(suspicion))
    axes.plot(rounds, suspicion, color=canvas.INK, lw=2.5, label="Chance of cheating")
    for side, colour in ((1, canvas.RED), (-1, canvas.GREEN)):
        beyond = [side * (chance - 0.5) >= 0 for chance in suspicion]
        axes.fill_between(
            rounds, suspicion, 0.5, beyond, interpolate=True, color=colour, alpha=0.3, lw=0
        )
    if altered_rounds:
        heights = [suspicion[number] for number in altered_rounds]
        axes.plot(
            altered_rounds,
            heights,
            "X",
            color=canvas.RED,
            ms=13,
            mec=canvas.PAPER,
            label="Altered roll",
        )
    by_round = groupby(enumerate(calls, 1), key=lambda numbered: numbered[1].rounds_shown)
    for pin, (shown, together) in enumerate(by_round):
        first, *rest = (number for number, _ in together)
        height = suspicion[shown]
        lift = (30, 56)[pin % 2] * (-1 if height > 0.5 else 1)  # so that neighbours do not touch
        axes.annotate(
            f"{first}–{rest[-1]}" if rest else str(first),
            (shown, height),
            (0, lift),
            textcoords="offset points",
            ha="center",
            va="center",
            size=canvas.TEXT_SIZE,
            weight="bold",
            bbox={"boxstyle": "round", "color": canvas.GOLD},
            arrowprops={"arrowstyle": "-", "color": canvas.GOLD},
        )
    axes.set(ylim=(-0.05, 1.05), yticks=[0, 0.25, 0.5, 0.75, 1])
    axes.locator_params(axis="x", integer=True)
    canvas.in_percent(axes)
    canvas.label(axes, "How guilty the house looked", "Rounds shown")
    return canvas.png(axes)


def convergence_chart(simulation: Simulation) -> bytes:
    """Draw the house's running win rate as it settles on its target."""
    (axes,) = canvas.panels(1)
    plan = simulation.plan
    axes.plot(*zip(*simulation.curve, strict=True), color=canvas.BLUE, lw=2.5, label="Won so far")
    if plan.style is not Style.FAIR:
        axes.axhline(plan.target, color=canvas.GOLD, ls="--", label="Target")
    axes.axhline(fair_share(plan.seats), color=canvas.GREEN, ls=":", lw=2, label="Fair share")
    axes.set_ylim(-0.02, 1.02)
    canvas.in_log_counts(axes)
    canvas.in_percent(axes)
    canvas.label(axes, f"House win rate: {plan.style}, {plan.seats} seats", "Rounds")
    return canvas.png(axes)
