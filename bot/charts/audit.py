"""Observed faces against the band that fair dice stay in."""

from typing import TYPE_CHECKING

import numpy as np

from bot.audit import Audit
from bot.audit.chi_square import fair_band
from bot.charts import canvas

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_BARS = 100


def audit_chart(audit: Audit, win_rates: tuple[float, float] | None = None) -> bytes:
    """For duel dice, `win_rates` is the share of rounds won and the share that fair dice win."""
    if audit.doubles is None:
        (faces,) = canvas.panels(1)
    else:
        faces, side = canvas.panels(2, 1)
        rates = {"Doubles": (2 * audit.doubles / audit.n, 1 / 6)}
        _rates(side, rates | ({"Wins": win_rates} if win_rates else {}))
    _faces(faces, audit)
    return canvas.png(faces)


def _faces(axes: "Axes", audit: Audit) -> None:
    faces, counts = np.arange(1, audit.sides + 1), np.array(audit.counts)
    low, high = fair_band(audit.n, audit.sides)
    colours = np.where((counts < low) | (counts > high), canvas.RED, canvas.BLUE).tolist()
    if audit.sides <= _MOST_BARS:
        axes.bar(faces, counts, color=colours, width=0.72, zorder=2)
    else:
        axes.scatter(faces, counts, c=colours, s=8, zorder=2)
    axes.axhspan(low, high, color=canvas.GREEN, alpha=0.2, lw=0, label="Fair band (95%)")
    axes.axhline(audit.expected, color=canvas.INK, ls="--", lw=1.5, zorder=3, label="Expected")
    top = max(high, counts.max()) * 1.12
    mark = counts[audit.most_off - 1] + 0.04 * top
    axes.plot(audit.most_off, mark, "v", color=canvas.GOLD, ms=10, zorder=4, label="Most off")
    axes.set_ylim(0, top)
    axes.locator_params(integer=True)
    axes.yaxis.set_major_formatter(lambda count, _: canvas.short_count(count))
    if audit.sides <= 20:
        axes.set_xticks(faces)
    canvas.label(axes, "Times each face came up")


def _rates(axes: "Axes", rates: dict[str, tuple[float, float]]) -> None:
    places = np.arange(len(rates))
    seen, fair = np.transpose(list(rates.values()))
    bars = axes.bar(places, seen, color=canvas.BLUE, width=0.55)
    axes.hlines(fair, places - 0.4, places + 0.4, color=canvas.INK, ls="--", lw=1.5)
    for bar, share, expected in zip(bars, seen, fair, strict=True):
        on_the_line = share < expected < share + 0.11
        place = (bar.get_center()[0], (expected if on_the_line else share) + 0.025)
        axes.annotate(f"{share:.0%}", place, ha="center", color=canvas.INK, size=canvas.TEXT_SIZE)
    axes.set_xticks(places, list(rates))
    axes.set(ylim=(0, 1.12), xlim=(-0.6, len(rates) - 0.4), yticks=[])
    canvas.label(axes, "Share of rounds")
