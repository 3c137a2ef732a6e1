"""A mystery table's case as it unfolded: the clues, the cheats and the calls."""

from collections import Counter

from bot.charts import canvas
from bot.duel.mystery import Call


def case_chart(
    suspicion: list[float], altered_rounds: list[int], calls: list[Call], *, cheated: bool
) -> bytes:
    """Calls are numbered from 1 in the order given, and pinned where they were made."""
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
    stacked = Counter[int]()
    for number, call in enumerate(calls, 1):
        height = suspicion[call.rounds_shown]
        stacked[call.rounds_shown] += 1
        lift = 30 * stacked[call.rounds_shown] * (-1 if height > 0.5 else 1)
        colour = canvas.GOLD if call.cheating == cheated else canvas.FAINT
        axes.annotate(
            str(number),
            (call.rounds_shown, height),
            (0, lift),
            textcoords="offset points",
            ha="center",
            va="center",
            size=canvas.TEXT_SIZE,
            weight="bold",
            bbox={"boxstyle": "circle", "color": colour},
            arrowprops={"arrowstyle": "-", "color": colour},
        )
    axes.set(ylim=(-0.05, 1.05), yticks=[0, 0.25, 0.5, 0.75, 1])
    axes.locator_params(axis="x", integer=True)
    canvas.in_percent(axes)
    canvas.label(axes, "How guilty the house looked", "Rounds shown")
    return canvas.png(axes)
