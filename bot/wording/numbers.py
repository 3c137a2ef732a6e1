"""Estimates, shares, p-values and evidence as they read in a sentence."""

import math
from collections.abc import Iterable

SMALLEST_P = 1e-15
_MOST_DECIMALS = 12


def roughly(number: float) -> str:
    """An estimate, to two significant figures."""
    return f"{round(float(f'{number:.2g}')):,}"


def one_in(chance: float, *, exact: bool = False) -> str:
    """`about 1 time in 2,500` or, for an exact chance that is not tiny, `1 time in 234`."""
    if exact and chance > 1e-3:
        return f"1 time in {1 / chance:.0f}"
    if chance < 1e-6:
        return "less than 1 time in a million"
    return f"about 1 time in {roughly(1 / chance)}"


def told_apart(*numbers: float, decimals: int) -> list[str]:
    """The numbers to this many decimals, or as many more as it takes for unequal ones to differ."""
    distinct = len({round(number, _MOST_DECIMALS - 2) for number in numbers})
    for places in range(decimals, _MOST_DECIMALS):
        if len({round(number, places) for number in numbers}) >= distinct:
            break
    return [f"{number:z,.{places}f}" for number in numbers]


def percents(*shares: float) -> list[str]:
    """Write shares as percentages, with enough digits that unequal ones never read alike."""
    texts = told_apart(*(100 * share for share in shares), 0, 100, decimals=1)[:-2]
    return [f"{text.removesuffix('.0')}%" for text in texts]


def percent(chance: float) -> str:
    """Write a chance, such as `55%` or `58.33%`. It is never rounded to 0% or 100%."""
    if 0 < chance < 5e-5:
        return "under 0.01%"
    if 1e-13 < 1 - chance < 5e-5:
        return "over 99.99%"
    return f"{round(100 * chance, 2):g}%"


def round_step(least: float) -> int:
    """The smallest of 1, 2, 5, 10, 20, 50 and so on that is at least this."""
    steps = (digit * int(10**power) for power in range(15) for digit in (1, 2, 5))
    return next(step for step in steps if step >= least)


def decimals_for(share: float) -> int:
    """How many decimals a percentage needs to show a share this small to two figures."""
    return max(1, 1 - math.floor(math.log10(100 * max(share, 1e-7))))


def rounded_outwards(interval: Iterable[float], places: int) -> tuple[str, str]:
    """An interval of shares as percentages with this many decimals, widened and never narrowed."""
    (low, high), scale = interval, 10 ** (places + 2)
    ends = math.floor(low * scale), math.ceil(high * scale)
    least, most = (f"{100 * end / scale:.{places}f}" for end in ends)
    return least, most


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


def plain_evidence(log10: float) -> str:
    """An e-value for someone who would not read 10^8."""
    return "over a million" if log10 >= 6 else evidence_text(log10)
