"""An audit's arithmetic, shown for anyone who wants to check it."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np

from bot.arrays import Floats, Ints
from bot.audit import Audit, chi_square
from bot.audit.size import share_intervals
from bot.audit.verdict import BIASED_AT, SUSPICIOUS_AT
from bot.text import counted
from bot.wording.audit import outcome_labels, outcome_noun, power_text
from bot.wording.numbers import decimals_for, evidence_text, rounded_outwards

MOST_ROWS = 100


@dataclass(frozen=True)
class TextTable:
    rows: list[tuple[str, ...]]
    """The headings first."""

    def text(self, width: int) -> str:
        """Lay the table out for a fixed-width font. Columns that do not fit go below."""
        first, *others = zip(*self.rows, strict=True)
        blocks = [[first]]
        for column in others:
            needed = sum(max(map(len, each)) + 1 for each in (*blocks[-1], column)) - 1
            if needed > width and len(blocks[-1]) > 1:
                blocks.append([first])
            blocks[-1].append(column)
        return "\n\n".join(map(_aligned, blocks))


@dataclass(frozen=True)
class Working:
    audit: Audit
    intervals: Floats
    power: str

    @classmethod
    def of(cls, audit: Audit) -> Self:
        """Do the slow sums, which are work for a worker."""
        return cls(audit, share_intervals(audit), power_text(audit) if audit.n else "")

    def passages(self, terms: int = MOST_ROWS, shares: int = MOST_ROWS) -> list[str | TextTable]:
        """Sentences and tables in turn. A table too long for its limit keeps the rows most off."""
        audit, noun = self.audit, outcome_noun(self.audit)
        if not audit.n:
            return ["There are no rolls to work from."]
        pooled = (
            " Rare totals are pooled with their neighbours." if audit.df + 1 < audit.sides else ""
        )
        furthest = f" Here are the {shares} furthest from fair." if audit.sides > shares else ""
        return [
            f"Chi-square compares how often each {noun} was seen with how often fair dice would "
            f"give it. Each row adds (seen − fair)² ÷ fair.{pooled}",
            _terms(audit, terms),
            f"{_critical(audit)}\n\n{self.power}",
            f"Next is each {noun}'s share in percent, and the range that it would settle in over "
            f"the long run. 19 times in 20, all ranges are right{_any_look(audit)}.{furthest}",
            _shares(audit, self.intervals, shares),
            _evidence(audit),
        ]


def _terms(audit: Audit, most: int) -> TextTable:
    """Make the table of chi-square's terms, with at most `most` rows."""
    seen, fair = audit.pools
    terms = chi_square.terms(seen, fair)
    labels = outcome_labels(audit)
    names = [
        labels[start] if end - start == 1 else f"{labels[start]}…{labels[end - 1]}"
        for start, end in pairwise([*audit.pool_starts, audit.sides])
    ]

    def row(name: str, places: Ints | list[int]) -> tuple[str, ...]:
        expected = audit.n * fair[places].sum()
        due = f"{expected:.{2 if expected < 1 else 1 if expected < 1_000 else 0}f}"
        return name, str(seen[places].sum()), due, f"{terms[places].sum():.2f}"

    listed, rest = _largest(terms, most)
    return TextTable(
        [
            (outcome_noun(audit).title(), "Seen", "Fair", "Adds"),
            *(row(names[place], [place]) for place in listed),
            *([row("Rest", rest)] if len(rest) else []),
            ("Sum", str(audit.n), str(audit.n), f"{audit.chi_square:.2f}"),
        ]
    )


def _shares(audit: Audit, intervals: Floats, most: int) -> TextTable:
    """Make the table of each outcome's share and its interval, with at most `most` rows."""
    labels, fair = outcome_labels(audit), audit.chances
    listed, _ = _largest(chi_square.terms(np.array(audit.counts), fair), most)
    rows: list[tuple[str, ...]] = [(outcome_noun(audit).title(), "Share", "From", "To")]
    places = decimals_for(np.diff(intervals).max())
    for place in listed:
        share = f"{100 * audit.counts[place] / audit.n:.{places}f}"
        rows.append((labels[place], share, *rounded_outwards(intervals[place], places)))
    return TextTable(rows)


def _largest(terms: Floats, most: int) -> tuple[Ints, Ints]:
    """The places of the largest terms, in their own order, and those of the rest."""
    ranked = np.argsort(-terms, kind="stable")
    return np.sort(ranked[:most]), ranked[most:]


def _critical(audit: Audit) -> str:
    """Say how chi-square compares with its critical value."""
    critical = chi_square.critical_value(audit.df)
    side = "over" if audit.chi_square > critical else "under"
    text = (
        f"With {counted(audit.df, 'degree')} of freedom (df), fair dice sum to more than "
        f"{critical:.2f} only 1 time in 20. This sum is {side} that critical value. "
        "p is how often fair dice reach this sum."
    )
    if audit.simulations:
        text += " With under 5 expected in a row the value is only a guide, so p is simulated."
    return text


def _any_look(audit: Audit) -> str:
    """Give the words "however often you look", unless old rolls drop out of this history."""
    return "" if audit.sliding else ", however often you look"


def _evidence(audit: Audit) -> str:
    """Explain the evidence of bias, and the level at which it convicts."""
    amount = evidence_text(audit.log10_evidence)
    if audit.doubles is not None:
        amount += f" on the pairs, and {evidence_text(audit.log10_face_evidence)} on the faces"
    rule = (
        "Old rolls drop out of this period, so it never says more than Suspicious."
        if audit.sliding
        else f"{SUSPICIOUS_AT} is suspicious and {BIASED_AT} convicts. Chi-square alone never "
        "convicts, since it holds for only one look."
    )
    if audit.conviction:
        then = evidence_text(audit.conviction.log10_evidence)
        rule += f" An earlier audit found {then}, and its conviction stands."
    return (
        f"The evidence is {amount}. It is an e-value: how many times likelier these rolls are "
        f"with biased dice than with fair ones. {rule}"
    )


def _aligned(columns: list[tuple[str, ...]]) -> str:
    """Lay columns of text side by side, each aligned to the right."""
    widths = [max(map(len, column)) for column in columns]
    return "\n".join(" ".join(map(str.rjust, row, widths)) for row in zip(*columns, strict=True))
