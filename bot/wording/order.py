"""What the order of the rolls showed, in plain words."""

from enum import StrEnum

from bot.audit import Audit
from bot.audit.order import FEWEST_IN_ORDER, Change, Order, Repeats, Streak, Untested
from bot.wording.audit import outcome_name
from bot.wording.numbers import p_text, percents


class Pattern(StrEnum):
    """What was found, as JSON gives it."""

    NONE = "none"
    STREAKS = "streaks"
    ALTERNATION = "alternation"
    CHANGE = "change"
    SORTED = "sorted"
    UNTESTED = "untested"


def pattern_of(order: Order | Untested) -> Pattern:
    """Name the pattern that was found in the rolls' order."""
    if isinstance(order, Untested):
        return Pattern.SORTED if order is Untested.SORTED else Pattern.UNTESTED
    if not order.is_flagged:
        return Pattern.NONE
    match order.oddest:
        case Change():
            return Pattern.CHANGE
        case Repeats(seen=seen, expected=expected) if seen < expected:
            return Pattern.ALTERNATION
        case _:
            return Pattern.STREAKS


def order_text(audit: Audit, order: Order | Untested) -> str:
    """Say what the test of the rolls' order found."""
    match order:
        case Untested.TOO_FEW:
            return f"not tested, since that takes {FEWEST_IN_ORDER} rolls"
        case Untested.ALL_ALIKE:
            return "not tested, since every roll is the same"
        case Untested.SORTED:
            return "not tested, since the list has been sorted"
    if not order.is_flagged:
        return "no sign of streaks, alternation or a change partway"
    return (
        f"{_oddity(audit, order.oddest)} Shuffled rolls look this odd under 1 time in 100 "
        f"({p_text(order.p_value)}). The verdict above is on the counts alone."
    )


def _oddity(audit: Audit, oddest: Repeats | Streak | Change) -> str:
    """Describe the oddest thing about the rolls' order: repeats, a streak or a change."""
    match oddest:
        case Repeats(by_half, seen, expected):
            lead = "The rolls come in streaks" if seen > expected else "The rolls alternate"
            what = (
                "high followed high or low followed low"
                if by_half
                else "a roll matched the one before"
            )
            return f"{lead}: {what} {seen:,} times, where about {expected:,.0f} is normal."
        case Streak(outcome, length, start):
            return (
                f"There is a long streak: {_name(audit, outcome)} came up {length:,} times "
                f"running, from roll {start + 1:,}."
            )
        case Change(outcome, rolls_before, share_before, share_after):
            what = "high rolls" if outcome is None else _name(audit, outcome)
            before, after = percents(share_before, share_after)
            return (
                f"The die seems to have changed around roll {_about(rolls_before, audit.n):,}: "
                f"{what} came up {before} of the time before, and {after} after."
            )


def _name(audit: Audit, outcome: int) -> str:
    """Name an outcome for a sentence. For duel dice, it is a total."""
    return outcome_name(audit, outcome) if audit.doubles is None else f"a total of {outcome + 2}"


def _about(roll: int, n: int) -> int:
    """Rounded to a hundredth of the record at most, so as not to claim the exact roll."""
    return round(roll, min(0, 3 - len(str(n))))
