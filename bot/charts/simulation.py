"""A simulated house's win rate, settling as the rounds go by."""

from bot.charts import canvas
from bot.duel.house import Style
from bot.duel.rules import fair_share
from bot.duel.simulation import Simulation


def convergence_chart(simulation: Simulation) -> bytes:
    (axes,) = canvas.panels(1)
    plan = simulation.plan
    axes.plot(*zip(*simulation.curve, strict=True), color=canvas.BLUE, lw=2.5, label="Won so far")
    if plan.style is not Style.FAIR:
        axes.axhline(plan.settings.target, color=canvas.GOLD, ls="--", label="Target")
    axes.axhline(fair_share(plan.seats), color=canvas.GREEN, ls=":", lw=2, label="Fair share")
    axes.set_ylim(-0.02, 1.02)
    canvas.in_log_counts(axes)
    canvas.in_percent(axes)
    canvas.label(axes, f"House win rate: {plan.style}, {plan.seats} seats", "Rounds")
    return canvas.png(axes)
