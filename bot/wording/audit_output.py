"""One die's audit as the command line prints it. Programs read its JSON, so no key changes."""

from bot.audit import Audit, chi_square
from bot.audit.order import Change, Order, Untested, order_in
from bot.audit.size import mean_of, share_intervals
from bot.audit.verdict import audit_sample
from bot.dice.sample import Sample
from bot.wording.account import account_of
from bot.wording.audit import HEADLINES, outcome_labels
from bot.wording.order import order_text, pattern_of
from bot.wording.working import TextTable, Working

_TERMINAL_WIDTH = 80


def audit_text(
    sample: Sample,
    *,
    how_read: str | None = None,
    warning: str | None = None,
    working: bool = False,
) -> str:
    """Write a whole audit for the terminal: any warning, the headline, and the details."""
    account = account_of(sample)
    audit = account.audit
    size = "Rolls" if audit.doubles is None else "Dice", f"{audit.n:,}"
    figures = [size, *account.figures, *account.details]
    width = max(len(label) for label, _ in figures)
    lines = [
        warning,
        f"{sample.name}: {HEADLINES[audit.verdict]}",
        how_read,
        account.meaning,
        *account.oddities,
        *(f"  {label:<{width}}  {text}" for label, text in figures),
        None if working else account.could_hide,
    ]
    passages = Working.of(audit).passages() if working else []
    shown = (
        each.text(_TERMINAL_WIDTH) if isinstance(each, TextTable) else each for each in passages
    )
    return "\n\n".join(["\n".join(filter(None, lines)), *shown])


def audit_json(sample: Sample) -> dict[str, object]:
    """Every key that describes one die."""
    audit, order = audit_sample(sample), order_in(sample)
    mean = mean_of(audit)
    return {
        "name": sample.name,
        "n": audit.n,
        "sides": audit.sides,
        "chi_square": audit.chi_square,
        "df": audit.df,
        "p_value": audit.p_value,
        "simulations": audit.simulations,
        "log10_evidence": audit.log10_evidence,
        "verdict": audit.verdict,
        "counts": audit.counts,
        "expression": audit.law and audit.law.text,
        "outcomes": outcome_labels(audit),
        "mean": mean and mean.seen,
        "fair_mean": mean and mean.fair,
        "intervals": share_intervals(audit).tolist(),
        "too_even": chi_square.is_too_even(*audit.pools),
        "order": order and _order_json(audit, order),
    }


def pool_json(sample: Sample) -> dict[str, object]:
    """The main figures for several dice together."""
    audit = audit_sample(sample)
    keys = ("n", "counts", "verdict", "log10_evidence", "chi_square", "df", "p_value")
    return {key: getattr(audit, key) for key in keys}


def _order_json(audit: Audit, order: Order | Untested) -> dict[str, object]:
    tested = order if isinstance(order, Order) else None
    found = tested.oddest if tested and tested.is_flagged else None
    return {
        "pattern": pattern_of(order),
        "p_value": tested and tested.p_value,
        "changed_after": found.rolls_before if isinstance(found, Change) else None,
        "note": order_text(audit, order),
    }
