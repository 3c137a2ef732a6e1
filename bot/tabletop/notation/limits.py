"""What a roll may ask for. Every limit is checked before any die is drawn."""

from collections.abc import Sequence
from itertools import product

from bot.errors import Refusal
from bot.tabletop.expression import Part, dice_of, terms_of
from bot.tabletop.modifiers import Explode, Reroll
from bot.tabletop.terms import OPERATIONS, Dice, Negative, Operation, Term, unwrapped

MAX_LENGTH = 200
MAX_DEPTH = 10
MAX_DICE = 1_000
MAX_EXPECTED_DICE = 10_000
MAX_SIDES = 1_000
MAX_PARTS = 6
MAX_REPEATS = 20
MAX_TOTAL = 10**12
TOO_LONG = f"Written out, that roll is over {MAX_LENGTH} characters long."
TOO_MANY_DICE = f"A roll may start with at most {MAX_DICE:,} dice."

_MOST_TOTALS_TRIED = 2_000


def check_size(parts: Sequence[Part]) -> None:
    """Refuse a roll with too many repeats or dice, or too large a total."""
    if min(part.repeats for part in parts) < 1 or sum(p.repeats for p in parts) > MAX_REPEATS:
        raise Refusal(f"A roll may be repeated 1 to {MAX_REPEATS} times in all.")
    handfuls = [(part.repeats, dice) for part in parts for dice in dice_of(part.rule)]
    if sum(repeats * dice.count for repeats, dice in handfuls) > MAX_DICE:
        raise Refusal(TOO_MANY_DICE)
    if expected_dice(parts) > MAX_EXPECTED_DICE:
        raise Refusal(
            f"With its rerolls and explosions, that could take over {MAX_EXPECTED_DICE:,} dice."
        )
    terms = (term for part in parts for term in terms_of(part.rule))
    if any(abs(bound) > MAX_TOTAL for term in terms for bound in term.bounds):
        raise Refusal(f"That total could pass {MAX_TOTAL:,}, which is the limit.")


def check_divisor(term: Term) -> None:
    """Refuse a divisor that could be zero."""
    low, high = term.bounds
    if low <= 0 <= high and 0 in (_possible_totals(term) or {0}):
        raise Refusal(f"That {'would' if low == high else 'could'} divide by zero.")


def expected_dice(parts: Sequence[Part]) -> float:
    """Give an upper bound on the average number of dice that a whole roll draws."""
    return sum(part.repeats * _expected_dice(dice) for part in parts for dice in dice_of(part.rule))


def _expected_dice(dice: Dice) -> float:
    """An upper bound on the mean number drawn: it supposes that every first roll triggers."""
    drawn = float(dice.count)
    for modifier in dice.modifiers:
        if isinstance(modifier, Reroll | Explode):
            once = modifier.once if isinstance(modifier, Reroll) else modifier.depth == 1
            drawn *= 2 if once else 1 + dice.sides / len(modifier.spared(dice.faces))
    return drawn


def _possible_totals(term: Term) -> set[int] | None:
    """A set that holds every total the term can give, or None if there are too many to try."""
    term = unwrapped(term)
    if isinstance(term, Negative):
        inner = _possible_totals(term.inner)
        return inner and {-total for total in inner}
    if isinstance(term, Operation):
        left = _possible_totals(term.left)
        right = _possible_totals(term.right)
        if not left or not right or len(left) * len(right) > _MOST_TOTALS_TRIED:
            return None
        return {
            OPERATIONS[term.sign](a, b) for a, b in product(left, right) if b or not term.divides
        }
    low, high = term.bounds
    return set(range(low, high + 1)) if high - low < _MOST_TOTALS_TRIED else None
