"""What the worker for small jobs does when it starts."""

from importlib import import_module

from bot.charts import canvas
from bot.importing.grids.text import decode

_SLOW_TO_LOAD = ("bot.services.checks", "bot.services.audits", "bot.tabletop.odds.exact")


def warm_up() -> None:
    """Load what jobs use, and draw a chart. That takes over a second: too long for a small job."""
    for module in _SLOW_TO_LOAD:
        import_module(module)
    decode(b"1")  # which loads the tables that tell encodings apart
    (axes,) = canvas.panels(1)
    canvas.png(axes)
