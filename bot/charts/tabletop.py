"""Tabletop charts: the chance of each total, and each player's luck over an evening."""

import math
import re
from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np

from bot.arrays import Floats
from bot.charts import canvas
from bot.tabletop.expression import Check, Part
from bot.tabletop.luck import Recap
from bot.tabletop.modifiers import COMPARISONS
from bot.tabletop.odds import Forecast, Odds
from bot.tabletop.systems.totals import Apocalypse, Pathfinder
from bot.tabletop.terms import Number
from bot.text import shortened
from bot.wording.numbers import round_step
from bot.wording.tabletop import percentile

_MOST_AT_EACH_END = 4


if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_BARS = 110
_MOST_SIMULATED_BARS = 40
_MOST_WITH_GAPS = 45
_SHOWN = 0.999


def odds_chart(forecast: Forecast) -> bytes:
    """Draw the chance of each total: bars for one roll, and outlines for several."""
    (axes,) = canvas.panels(1)
    ends = [end for _, odds in forecast.rolls for end in odds.middle(_SHOWN)]
    exact = all(odds.exact for _, odds in forecast.rolls)
    width = round_step((max(ends) - min(ends)) / (_MOST_BARS if exact else _MOST_SIMULATED_BARS))
    edges = np.arange(min(ends) // width * width, max(ends) + width + 1, width, dtype=float) - 0.5
    if len(forecast.rolls) == 1:
        _bars(axes, *forecast.rolls[0], edges)
    else:
        for (part, odds), colour in zip(forecast.rolls, canvas.SERIES, strict=False):
            heights = _binned(odds, edges)
            axes.stairs(heights, edges, color=colour, fill=True, alpha=0.25)
            axes.stairs(heights, edges, color=colour, lw=2.5, label=_name(part))
    step = round_step((edges[-1] - edges[0]) / min(10, 24 // (1 + len(_total(max(ends, key=abs))))))
    axes.set_xticks(range(math.ceil(edges[0] / step) * step, math.ceil(edges[-1]), step))
    axes.xaxis.set_major_formatter(lambda total, _: _total(total))
    canvas.in_percent(axes)
    title = "Chance of each total" if width == 1 else f"Chance of totals, in {_total(width)}s"
    canvas.label(axes, title if exact else f"{title}, simulated")
    return canvas.png(axes)


def _bars(axes: "Axes", part: Part, odds: Odds, edges: Floats) -> None:
    """Draw one roll's odds as bars, with a line at its mean."""
    middles = (edges[:-1] + edges[1:]) / 2
    width = (edges[1] - edges[0]) * (0.85 if len(middles) < _MOST_WITH_GAPS else 1)
    heights = _binned(odds, edges)
    if (succeeding := _succeeding(part, odds)) is None:
        axes.bar(middles, heights, width, color=canvas.BLUE, label=_name(part))
    else:
        good = np.histogram(odds.law.totals, edges, weights=odds.law.chances * succeeding)[0]
        axes.bar(middles, good, width, color=canvas.GREEN, label="Success")
        axes.bar(middles, heights - good, width, good, color=canvas.RED, label="Failure")
    axes.set_ylim(0, 1.08 * heights.max())
    axes.axvline(odds.mean, color=canvas.GOLD, ls="--", lw=2, label="Mean")


def _succeeding(part: Part, odds: Odds) -> Floats | None:
    """1 for each total that succeeds and 0 for the rest, if the total alone decides that."""
    rule, totals = part.rule, odds.law.totals
    if isinstance(rule, Check) and isinstance(rule.target, Number):
        return np.array(COMPARISONS[rule.comparison](totals, rule.target.value), dtype=float)
    if isinstance(rule, Apocalypse | Pathfinder):
        outcomes = (rule.judge(total - rule.modifier)[1] for total in totals.tolist())
        return np.array([outcome.succeeded for outcome in outcomes], dtype=float)
    return None


def _binned(odds: Odds, edges: Floats) -> Floats:
    """Add up the chances of the totals in each bin."""
    return np.histogram(odds.law.totals, edges, weights=odds.law.chances)[0]


def _name(part: Part) -> str:
    """The formula without its tags, which could hold letters that the font lacks."""
    return shortened(re.sub(r" *\[[^]]*\]", "", part.formula), 18)


def _total(total: float) -> str:
    """Write a total as an axis label."""
    return f"{total:,.0f}" if abs(total) < 1e4 else canvas.short_count(total)


def recap_chart(recap: Recap, names: Mapping[int, str]) -> bytes:
    """Draw each player's luck as a bar. Of a crowd, only the luckiest and unluckiest show."""
    (axes,) = canvas.panels(1)
    shown = list(enumerate(recap.players, 1))
    del shown[_MOST_AT_EACH_END:-_MOST_AT_EACH_END]
    rows = range(len(shown))
    for row, (_, luck) in enumerate(shown):
        points, lucky = 100 * luck.percentile, luck.percentile >= 0.5
        axes.barh(row, points - 50, 0.62, 50, color=canvas.GREEN if lucky else canvas.RED)
        axes.text(
            48 if lucky else 52,
            row,
            percentile(luck).replace("under ", "<").replace("over ", ">"),
            color=canvas.INK,
            fontsize=canvas.TEXT_SIZE,
            ha="right" if lucky else "left",
            va="center",
        )
    axes.axvline(50, color=canvas.GOLD, ls="--", lw=2, label="Even luck")
    labels = [_label(place, names.get(luck.player, "")) for place, luck in shown]
    axes.set_yticks(rows, labels, parse_math=False)
    axes.set(xlim=(0, 100), ylim=(len(rows) - 0.4, -0.6))
    axes.set_xticks(range(0, 101, 50), [f"{points}%" for points in range(0, 101, 50)])
    axes.grid(axis="y", visible=False)
    axes.grid(axis="x", color=canvas.GRID)
    canvas.label(axes, f"Luck with the d{recap.sides}", "Fair evenings beaten")
    return canvas.png(axes)


def _label(place: int, name: str) -> str:
    """The player's place in the list, and as much of their name as the font can draw."""
    from matplotlib.font_manager import FontProperties, findfont, get_font

    drawable = get_font(findfont(FontProperties())).get_charmap()
    letters = "".join(letter for letter in name if ord(letter) in drawable).strip()
    return f"{place}. {shortened(letters, 10)}" if letters else f"Player {place}"
