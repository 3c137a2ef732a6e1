"""Counts, lists and quotations for any sentence, including the refusals that rules raise."""

from collections.abc import Iterable


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """Write a number with its noun: `1 roll`, `1,200 rolls`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[object], last: str = "and") -> str:
    """Join items as a sentence would: `a`, `a and b`, `a, b and c`."""
    *rest, final = map(str, items)
    return f"{', '.join(rest)} {last} {final}" if rest else final


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def quoted(text: str) -> str:
    """Someone's own words, cut down to fit inside a one-line message."""
    printable = "".join(letter if letter.isprintable() else " " for letter in text[:41])
    return f"“{shortened(printable, 40)}”"
