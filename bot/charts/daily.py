"""A closed case as it unfolded: how guilty each suspect looked after each look."""

from bot.charts import canvas
from bot.daily.case import Case, Suspect
from bot.daily.detective import guilt_by_look

_COLOURS = {
    Suspect.FOX: "#ff8c42",
    Suspect.OWL: canvas.PURPLE,
    Suspect.CAT: canvas.TEAL,
    Suspect.TOAD: canvas.GREEN,
}
_NAME_HEIGHT = 0.11
"""The room that a name takes, as a share of the scale."""


def guilt_chart(case: Case) -> bytes:
    """Draw a line for each suspect, named at its end, with a dot wherever they were watched."""
    (axes,) = canvas.panels(1)
    history = guilt_by_look(case)
    end = len(case.looks)
    culprit = case.culprit
    order = sorted(Suspect, key=history[-1].__getitem__)
    for suspect, height in zip(order, _apart([history[-1][each] for each in order]), strict=True):
        colour, guilty = _COLOURS[suspect], suspect is culprit
        watched = [number for number, look in enumerate(case.looks, 1) if look.suspect is suspect]
        axes.plot(
            [guilt[suspect] for guilt in history],
            color=colour,
            lw=3.5 if guilty else 1.6,
            marker="o",
            ms=7,
            markevery=watched,
            zorder=3 + guilty,
        )
        axes.text(
            end * 1.04,
            height,
            suspect.title(),
            color=colour,
            size=canvas.TEXT_SIZE,
            weight="bold" if guilty else "normal",
            va="center",
        )
    axes.plot([], "o", color=canvas.FAINT, label="Watched")
    axes.plot([], color=_COLOURS[culprit], lw=3.5, label="The cheat")
    ticks = range(0, end + 1, 1 if end <= 8 else 2 if end <= 14 else 5)
    axes.set(xlim=(0, end * 1.2), ylim=(-0.06, 1.06), xticks=ticks, yticks=[0, 0.25, 0.5, 0.75, 1])
    canvas.in_percent(axes)
    canvas.label(axes, "How guilty each one looked", "Looks")
    return canvas.png(axes)


def _apart(heights: list[float]) -> list[float]:
    """Raise ascending heights just enough that the names written there do not overlap."""
    spread = heights[:1]
    for height in heights[1:]:
        spread.append(max(height, spread[-1] + _NAME_HEIGHT))
    return spread
