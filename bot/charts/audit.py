"""How often each face or total came up, against the band that fair dice stay in."""

from typing import TYPE_CHECKING

import numpy as np

from bot.arrays import Floats, Ints
from bot.audit import Audit
from bot.audit.chi_square import fair_band
from bot.audit.verdict import Wins
from bot.charts import canvas
from bot.text import shortened
from bot.wording.audit import outcome_labels, outcome_noun
from bot.wording.numbers import round_step

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_BARS = 100
_LETTERS_ACROSS = 28
_TOO_SMALL_TO_SEE = 0.06


def audit_chart(audit: Audit, wins: Wins | None = None, name: str = "") -> bytes:
    """Draw how often each outcome came up, with `name` underneath if one is given.

    Duel dice get a second panel, with their shares of doubles and of wins.
    """
    if audit.doubles is None:
        (outcomes,) = canvas.wiped_panels(1)
    else:
        outcomes, side = canvas.wiped_panels(1.15, 1)
        rates = {"Doubles": (2 * audit.doubles / audit.n, 1 / 6)}
        if wins:
            rates["Wins"] = wins.won / wins.rounds, wins.expected / wins.rounds
        _rates(side, rates)
    _outcomes(outcomes, audit, name)
    return canvas.png(outcomes)


def sizes_chart(audits: list[Audit]) -> bytes:
    """One made-up die at several sizes, side by side on one scale of shares."""
    row = canvas.panels(*[1] * len(audits))
    top = 0.0
    for axes, audit in zip(row, audits, strict=True):
        places = np.arange(audit.sides)
        shares = np.array(audit.counts) / audit.n
        low, high = (edge[0] / audit.n for edge in fair_band(audit.n, audit.chances))
        colours = np.where((shares < low) | (shares > high), canvas.RED, canvas.BLUE).tolist()
        canvas.bars(axes, places, shares, colours)
        axes.axhspan(low, high, color=canvas.GREEN, alpha=0.22, lw=0, label="Fair range")
        axes.axhline(1 / audit.sides, color=canvas.INK, ls="--", lw=1.2, label="Expected")
        axes.set_xlim(-0.12 * audit.sides - 0.5, 1.12 * audit.sides - 0.5)
        axes.set_xticks([0, audit.sides - 1], ["1", str(audit.sides)])
        axes.tick_params(labelleft=axes is row[0])
        canvas.in_percent(axes)
        canvas.label(
            axes, "Simulated" if axes is row[0] else "", f"{canvas.short_count(audit.n)} rolls"
        )
        top = max(top, high, shares.max())
    for axes in row:
        axes.set_ylim(0, 1.08 * top)
    return canvas.png(row[0])


def _outcomes(axes: "Axes", audit: Audit, name: str) -> None:
    """Draw how often each face or total came up, against what fair dice give."""
    places = _worth_showing(audit)
    expected = audit.n * audit.chances
    heights = np.array([audit.counts, expected, *fair_band(audit.n, audit.chances)])
    # In a long record, whole counts all look alike. Then only their differences from fair show.
    zoomed = np.abs(heights - expected).max() < _TOO_SMALL_TO_SEE * expected.max()
    counts, fair, low, high = heights = (heights - zoomed * expected)[:, places]
    colours = np.where((counts < low) | (counts > high), canvas.RED, canvas.BLUE).tolist()
    if len(places) <= _MOST_BARS:
        canvas.bars(axes, places, counts, colours)
    else:
        axes.scatter(places, counts, c=colours, s=7, lw=0, zorder=2)
    edges = np.repeat(places, 2) + np.tile([-0.5, 0.5], len(places))
    band = edges, np.repeat(low, 2), np.repeat(high, 2)
    axes.fill_between(*band, color=canvas.GREEN, alpha=0.22, lw=0, label="Fair range")
    axes.plot(edges, np.repeat(fair, 2), color=canvas.INK, ls="--", lw=1.2, label="Expected")
    bottom, top = 1.1 * min(0, heights.min()), heights.max()
    most_off = audit.most_off - 1
    mark = max(0, audit.counts[most_off] - zoomed * expected[most_off]) + 0.06 * (top - bottom)
    axes.plot(most_off, mark, "v", color=canvas.GOLD, ms=8, zorder=4, label="Most off")
    margin = 0.02 * len(places)
    axes.set_xlim(edges[0] - margin, edges[-1] + margin)
    axes.set_ylim(bottom, top + 0.14 * (top - bottom))
    axes.locator_params(axis="y", nbins=4, integer=True)
    axes.yaxis.set_major_formatter(lambda count, _: canvas.short_count(count))
    axes.set_xticks(*_ticks(places, outcome_labels(audit)))
    canvas.label(axes, _title(audit, zoomed), shortened(name, 40).replace("$", r"\$"))


def _title(audit: Audit, zoomed: bool) -> str:
    if audit.doubles is not None:
        return "Faces, above fair" if zoomed else "Faces rolled"
    return "Times more than expected" if zoomed else f"Times each {outcome_noun(audit)} came up"


def _worth_showing(audit: Audit) -> Ints:
    """Pick the outcomes to draw: every face, or the totals less the unseen tails."""
    if not audit.law or audit.sides <= 20:
        return np.arange(audit.sides)
    chances: Floats = audit.chances
    shown = np.flatnonzero((np.array(audit.counts) > 0) | (chances > 0.01 * chances.max()))
    return np.arange(shown[0], shown[-1] + 1)


def _ticks(places: Ints, labels: list[str]) -> tuple[list[int], list[str]]:
    """Pick the axis labels: all if they fit, or else about five, at round numbers."""
    chosen = places.tolist()
    if sum(len(labels[place]) + 1 for place in chosen) > _LETTERS_ACROSS:
        step = round_step(len(chosen) / 6)
        numbers = [place for place in chosen[:step] if labels[place].lstrip("-").isdecimal()]
        first = next((place for place in numbers if int(labels[place]) % step == 0), chosen[0])
        chosen = list(range(first, chosen[-1] + 1, step))
    return chosen, [labels[place] for place in chosen]


def _rates(axes: "Axes", rates: dict[str, tuple[float, float]]) -> None:
    """Draw each rate, such as that of doubles, as a bar beside its fair value."""
    places = np.arange(len(rates))
    seen, fair = np.transpose(list(rates.values()))
    canvas.bars(axes, places, seen, [canvas.BLUE], width=0.55)
    axes.hlines(fair, places - 0.4, places + 0.4, color=canvas.INK, ls="--", lw=1.2)
    for place, share, expected in zip(places.tolist(), seen, fair, strict=True):
        on_the_line = share < expected < share + 0.14
        height = (expected if on_the_line else share) + 0.03
        axes.text(place, height, f"{share:.0%}", ha="center", c=canvas.INK, size=canvas.TEXT_SIZE)
    axes.set_xticks(places, list(rates))
    axes.set(ylim=(0, 1.15), xlim=(-0.6, len(rates) - 0.5), yticks=[])
    canvas.label(axes, "Of all rounds")
