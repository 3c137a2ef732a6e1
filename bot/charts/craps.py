"""Craps charts: a shooter's likely control, gain against control, and power."""

import numpy as np

from bot.audit.chi_square import POWER
from bot.audit.shooters.power import Curve
from bot.audit.shooters.verdict import ShooterAudit
from bot.charts import canvas
from bot.craps.control import NAMED, Control, Model
from bot.craps.odds import POINTS, PassLine, Strategy, best_play, break_even, making_by_axes
from bot.wording.shooters import TEST_NAMES

_CONTROLLED = "Throws controlled, in 100"


def control_chart(audits: list[ShooterAudit]) -> bytes:
    """Draw how well each amount of control fits a shooter's throws, for each model."""
    (axes,) = canvas.panels(1)
    for place, audit in enumerate(each for each in audits if each.has_estimate):
        (thetas, curve), (low, _, high) = audit.curve, audit.thetas
        fit = np.exp(curve - curve.max())
        colour = (canvas.BLUE, canvas.PURPLE)[place]
        name = audit.model.label if len(audits) > 1 else None
        axes.plot(thetas, fit, color=colour, lw=2, label=name)
        axes.fill_between(thetas, fit, color=colour, alpha=0.2, lw=0)
        height = -0.07 * (1 + place)
        axes.plot([low, high], [height, height], color=colour, lw=5, solid_capstyle="butt")
    axes.plot([], [], color=canvas.FAINT, lw=5, label="Could be")
    axes.axvline(break_even(audits[0].model), color=canvas.GOLD, ls="--", label="Break-even")
    reach = min(1, max(0.1, *(1.5 * audit.thetas[2] for audit in audits)))
    axes.set(xlim=(-0.01 * reach, 1.01 * reach), yticks=[0], yticklabels=[""])
    axes.xaxis.set_major_formatter(_in_100)
    canvas.label(axes, "How much control is likely", _CONTROLLED)
    return canvas.png(axes, legend_columns=2)


def gain_chart(control: Control) -> bytes:
    """Draw what a shooter wins at each amount of control, and mark this one."""
    (axes,) = canvas.panels(1)
    model, thetas = control.model, np.linspace(0, 1, 51)
    axes.plot(thetas, PassLine(model, thetas).gain, color=canvas.INK, lw=3, label="Best sets")
    # Sets that this model cannot tell apart would hide each other.
    lines: dict[float, tuple[str, Strategy]] = {}
    for dice_set in (*NAMED.values(), best_play(model).come_out):
        always = Strategy.always(dice_set)
        lines.setdefault(
            round(float(PassLine(model, 1.0, always).gain), 9), (str(dice_set), always)
        )
    for (_, (name, always)), colour in zip(
        sorted(lines.items(), reverse=True), canvas.SERIES, strict=False
    ):
        axes.plot(thetas, PassLine(model, thetas, always).gain, color=colour, lw=1.5, label=name)
    axes.axhline(0, color=canvas.FAINT, lw=1)
    axes.plot(control.theta, PassLine(model, control.theta).gain, "o", color=canvas.INK, ms=9)
    axes.xaxis.set_major_formatter(_in_100)
    axes.yaxis.set_major_formatter(_in_100)
    canvas.label(axes, "Won for every 100 bet, by set", _CONTROLLED)
    return canvas.png(axes)


def points_chart(model: Model) -> bytes:
    """A panel for each pair of points: the chance to make it, on each pair of axes."""
    row, thetas = canvas.panels(1, 1, 1), np.linspace(0, 1, 21)
    for axes, point in zip(row, POINTS, strict=True):
        lines = making_by_axes(model, point, thetas).items()
        for place, ((pair, chances), colour) in enumerate(zip(lines, canvas.SERIES, strict=True)):
            # Dashes that interleave keep equal lines in sight.
            axes.plot(thetas, chances, color=colour, lw=2, ls=(place, (2, 1.5)), label=pair)
        axes.set(ylim=(0, 0.7), xlim=(-0.15, 1.25), xticks=[0, 1])
        axes.tick_params(labelleft=axes is row[0])
        axes.xaxis.set_major_formatter(_in_100)
        canvas.in_percent(axes)
        points = f"{point} or {14 - point}"
        canvas.label(axes, f"Make {points}" if axes is row[0] else points, "Control, %")
    return canvas.png(row[0])


def power_chart(control: Control, curves: list[Curve]) -> bytes:
    """Draw each test's power against the number of throws."""
    (axes,) = canvas.panels(1)
    for curve, colour in zip(curves, canvas.SERIES, strict=True):
        axes.plot(curve.throws, curve.power, color=colour, lw=2, label=TEST_NAMES[curve.test])
    axes.axhline(POWER, color=canvas.INK, ls="--", lw=1)
    axes.set_ylim(0, 1.02)
    canvas.in_log_counts(axes)
    canvas.in_percent(axes)
    canvas.label(axes, f"Power at θ = {control.theta:.3g}: {control.model.label}", "Throws")
    return canvas.png(axes)


def _in_100(share: float, _place: float) -> str:
    return f"{round(100 * share, 1):zg}"
