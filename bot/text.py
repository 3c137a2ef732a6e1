"""Numbers and names as they read in a sentence, in Discord and on the command line alike."""

import math
from collections.abc import Iterable

SMALLEST_P = 1e-15


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """`1 roll`, `1,200 rolls`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[object], last: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    *rest, final = map(str, items)
    return f"{', '.join(rest)} {last} {final}" if rest else final


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def quoted(text: str) -> str:
    """Someone's own words, cut down to fit inside a one-line message."""
    printable = "".join(letter if letter.isprintable() else " " for letter in text[:41])
    return f"“{shortened(printable, 40)}”"


def roughly(number: float) -> str:
    """An estimate, to two significant figures."""
    return f"{round(float(f'{number:.2g}')):,}"


def p_text(p: float) -> str:
    """`p = 0.4441`. No p-value is zero, so one too small to trust is given as a bound."""
    return f"p < {SMALLEST_P:g}" if p < SMALLEST_P else f"p = {p:.4g}"


def evidence_text(log10: float) -> str:
    """An e-value, given its logarithm: the value itself may not fit in a float."""
    if log10 >= 6:
        return f"10^{math.floor(log10):,}"
    if log10 < -2:
        return "under 0.01"
    # Rounded down, so that the figure never shows a threshold that the verdict has not reached.
    value = 10**log10 * (1 + 1e-12)
    return f"{math.floor(value):,}" if value >= 10 else f"{math.floor(value * 100) / 100:g}"
