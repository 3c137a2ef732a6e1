"""The look that all charts share: dark, sparse, and legible at a phone's width."""

import io
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

PAPER, INK, FAINT, GRID = "#232428", "#f2f3f5", "#b5bac1", "#3f4147"
BLUE, RED, GREEN, GOLD, PURPLE, TEAL = (
    "#7289ff",
    "#ff6b6b",
    "#3ecf8e",
    "#f5c542",
    "#c58bff",
    "#4dd4e8",
)
SERIES = (BLUE, RED, GREEN, GOLD, PURPLE, TEAL)
TEXT_SIZE = 13


def panels(*widths: float) -> list["Axes"]:
    """Axes side by side on a new figure, with these relative widths."""
    from matplotlib.figure import Figure
    from matplotlib.layout_engine import ConstrainedLayoutEngine

    figure = Figure(
        figsize=(6.6, 3.9),
        dpi=140,
        facecolor=PAPER,
        layout=ConstrainedLayoutEngine(h_pad=0.1, w_pad=0.1),
    )
    row: list[Axes] = list(figure.subplots(1, len(widths), width_ratios=widths, squeeze=False)[0])
    for axes in row:
        axes.set_facecolor(PAPER)
        axes.spines[:].set_visible(False)
        axes.tick_params(which="both", colors=FAINT, labelsize=TEXT_SIZE, length=0)
        axes.grid(axis="y", color=GRID)
        axes.set_axisbelow(True)
    return row


def label(axes: "Axes", title: str, x: str = "", y: str = "") -> None:
    axes.set_title(title, color=INK, fontsize=TEXT_SIZE + 1, loc="left", fontweight="bold")
    axes.set_xlabel(x, color=FAINT, fontsize=TEXT_SIZE)
    axes.set_ylabel(y, color=FAINT, fontsize=TEXT_SIZE)


def in_percent(axes: "Axes") -> None:
    axes.yaxis.set_major_formatter(lambda share, _: f"{round(100 * share, 1):g}%")


def in_log_counts(axes: "Axes") -> None:
    axes.set_xscale("log")
    axes.xaxis.set_major_formatter(lambda count, _: short_count(count))
    axes.xaxis.set_minor_formatter("")


def short_count(count: float) -> str:
    for size, letter in ((1e9, "B"), (1e6, "M"), (1e3, "k")):
        if count >= size:
            return f"{count / size:.4g}{letter}"
    return f"{count:g}"


def png(axes: "Axes", legend_columns: int = 3) -> bytes:
    """The whole figure, with a legend under it for whatever these axes have labelled."""
    figure: Figure | None = axes.get_figure(root=True)
    assert figure is not None
    figure.legend(
        *axes.get_legend_handles_labels(),
        loc="outside lower center",
        ncols=legend_columns,
        frameon=False,
        columnspacing=1,
        handlelength=1.3,
        handletextpad=0.5,
        labelcolor=FAINT,
        fontsize=TEXT_SIZE - 1,
    )
    figure.savefig(file := io.BytesIO(), format="png")
    return file.getvalue()
