"""The look that all charts share: dark, sparse, and legible at a phone's width."""

import io
from functools import cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

PAPER = "#232428"
INK = "#f2f3f5"
FAINT = "#b5bac1"
GRID = "#3f4147"
BLUE = "#7289ff"
RED = "#ff6b6b"
GREEN = "#3ecf8e"
GOLD = "#f5c542"
PURPLE = "#c58bff"
TEAL = "#4dd4e8"
SERIES = (BLUE, RED, GREEN, GOLD, PURPLE, TEAL)
TEXT_SIZE = 13
"""In points. A phone shows the picture about 270 px wide, which makes this 11 px."""

_WIDTH, _HEIGHT, _DPI = 750, 560, 170
_MARGIN, _GAP = 20, 12
"""Pixels round the picture, and between its parts."""


def panels(*widths: float) -> list["Axes"]:
    """Axes side by side on a new figure, with these relative widths."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    figure = Figure(figsize=(_WIDTH / _DPI, _HEIGHT / _DPI), dpi=_DPI, facecolor=PAPER)
    FigureCanvasAgg(figure)
    row: list[Axes] = list(figure.subplots(1, len(widths), width_ratios=widths, squeeze=False)[0])
    for axes in row:
        axes.set_facecolor(PAPER)
        axes.spines[:].set_visible(False)
        axes.tick_params(
            which="both", colors=FAINT, labelsize=TEXT_SIZE, length=0, left=False, bottom=False
        )
        axes.locator_params(nbins=5)
        axes.grid(axis="y", color=GRID)
        axes.set_axisbelow(True)
    return row


def wiped_panels(*widths: float) -> list["Axes"]:
    """Like `panels`, but on a figure that is kept and wiped, which saves a third of a chart's time.

    Limits, ticks and labels stay from the last use, so the caller must set each one every time.
    """
    row = _kept_panels(*widths)
    for axes in row:
        for artist in (*axes.lines, *axes.collections, *axes.texts, *axes.figure.legends):
            artist.remove()
    return row


_kept_panels = cache(panels)


def label(axes: "Axes", title: str, x: str = "", y: str = "") -> None:
    """Set a panel's title and its axes' names. A title of over 32 letters is set smaller."""
    # Giving y spares matplotlib from measuring the whole chart to place the title.
    axes.set_title(
        title, color=INK, fontsize=TEXT_SIZE, fontweight="bold", x=0, y=1, ha="left", pad=9
    )
    for axis, text in ((axes.xaxis, x), (axes.yaxis, y)):
        if text:
            axis.set_label_text(text, color=FAINT, fontsize=TEXT_SIZE)
        else:
            axis.set_label_coords(0, 0)  # or it measures every tick to place an empty label


def bars(
    axes: "Axes", places: ArrayLike, heights: ArrayLike, colours: list[str], width: float = 0.72
) -> None:
    """Draw bars as one artist, which is far quicker than `Axes.bar`. Set the limits afterwards."""
    from matplotlib.collections import PolyCollection

    across = np.add.outer(places, np.array([-1, -1, 1, 1]) * width / 2)
    corners = np.dstack([across, np.multiply.outer(heights, [0, 1, 1, 0])])
    axes.add_collection(PolyCollection(list(corners), facecolors=colours, lw=0, zorder=2))


def in_percent(axes: "Axes") -> None:
    axes.yaxis.set_major_formatter(lambda share, _: f"{round(100 * share, 1):g}%")


def in_log_counts(axes: "Axes") -> None:
    """Put the horizontal axis on a logarithmic scale, with short counts as labels."""
    axes.set_xscale("log")
    axes.xaxis.set_major_formatter(lambda count, _: short_count(count))
    axes.xaxis.set_minor_formatter("")


def short_count(count: float) -> str:
    """Write a count briefly for an axis, as in `10k`."""
    for size, letter in ((1e9, "B"), (1e6, "M"), (1e3, "k")):
        if abs(count) >= size:
            return f"{count / size:.4g}{letter}"
    return f"{count:g}"


def png(axes: "Axes", legend_columns: int = 3) -> bytes:
    """The whole figure, with a legend under it for whatever these axes have labelled.

    The legend takes fewer columns if that many do not fit.
    """
    figure: Figure | None = axes.get_figure(root=True)
    assert figure is not None
    _fit_margins(figure, _add_legend(figure, axes, legend_columns))
    figure.savefig(file := io.BytesIO(), format="png", pil_kwargs={"compress_level": 1})
    return file.getvalue()


def _add_legend(figure: "Figure", axes: "Axes", most_columns: int) -> float:
    """Put the legend at the foot of the figure, and return how high it reaches."""
    handles, names = axes.get_legend_handles_labels()
    for columns in range(min(most_columns, len(names)), 0, -1):
        legend = figure.legend(
            handles,
            names,
            loc="lower center",
            ncols=columns,
            frameon=False,
            borderpad=0,
            columnspacing=0.9,
            labelspacing=0.25,
            handlelength=1.2,
            handletextpad=0.4,
            labelcolor=FAINT,
            fontsize=TEXT_SIZE - 1,
        )
        box = legend.get_window_extent()
        if box.width <= _WIDTH - _MARGIN or columns == 1:
            return float(box.y1)
        legend.remove()
    return 0


def _fit_margins(figure: "Figure", floor: float) -> None:
    """Leave room for the labels, measuring them once. A layout engine draws everything twice."""
    first, last = figure.axes[0], figure.axes[-1]
    figure.subplots_adjust(0.1, 0.2, 0.95, 0.9)  # so that a kept figure is measured like a new one
    across = last.xaxis.get_tightbbox()
    down = first.yaxis.get_tightbbox()
    frame = first.bbox
    left = _MARGIN + (frame.x0 - down.x0 if down else 0)
    right = _MARGIN + (max(0, across.x1 - last.bbox.x1) if across else 0)
    bottom = floor + _GAP + (frame.y0 - across.y0 if across else 0)
    top = _MARGIN + 1.5 * _GAP + TEXT_SIZE * _DPI / 72
    figure.subplots_adjust(
        left / _WIDTH, bottom / _HEIGHT, 1 - right / _WIDTH, 1 - top / _HEIGHT, wspace=0.08
    )
    for axes in figure.axes:
        _fit_title(axes, start=_MARGIN if axes is first else axes.bbox.x0)


def _fit_title(axes: "Axes", start: float) -> None:
    """Start a title at pixel `start`, and shrink it if it would run off the panel."""
    axes.title.set_x((start - axes.bbox.x0) / axes.bbox.width)
    if (width := axes.title.get_window_extent().width) > (room := axes.bbox.x1 - start):
        axes.title.set_fontsize(TEXT_SIZE * room / width)
