"""Reads tabletop notation such as `2d20kh1+5` into an expression, and enforces its limits."""

from functools import cache
from itertools import accumulate

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken, v_args
from lark.exceptions import VisitError

from bot.dice.expression import (
    Brackets,
    Condition,
    Dice,
    Explode,
    Expression,
    Modifier,
    Negative,
    Number,
    Operation,
    Reroll,
    Select,
    Term,
)
from bot.errors import Refusal

MAX_LENGTH = 200
MAX_DEPTH = 10
MAX_DICE = 1_000
MAX_SIDES = 1_000
MAX_REPEATS = 20
MAX_TOTAL = 10**12

_EXAMPLES = "Try d20, 3d6+2, 4d6dl1 or adv+5."


def parse(text: str) -> Expression:
    if len(text) > MAX_LENGTH:
        raise Refusal(f"A roll may be at most {MAX_LENGTH} characters long.")
    text = " ".join(text.split())
    if not text:
        raise Refusal(f"There is nothing to roll. {_EXAMPLES}")
    if max(accumulate((letter == "(") - (letter == ")") for letter in text)) > MAX_DEPTH:
        raise Refusal(f"Brackets may be at most {MAX_DEPTH} deep.")
    try:
        return _Builder(text).transform(_grammar().parse(text))
    except UnexpectedInput as error:
        raise Refusal(f"{_pointer(text, error)} {_EXAMPLES}") from None
    except VisitError as error:
        raise error.orig_exc from None


@cache
def _grammar() -> Lark:
    return Lark.open("notation.lark", rel_to=__file__, parser="lalr")


def _pointer(text: str, error: UnexpectedInput) -> str:
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        return f"That roll ends too soon, after character {len(text)}: “{text}▶”."
    place = error.pos_in_stream or 0
    return f"I can't read that roll at character {place + 1}: “{text[:place]}▶{text[place:]}”."


@v_args(inline=True)
class _Builder(Transformer[Token, Expression]):
    """One method for each rule of notation.lark."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self._text = text
        self._dice = 0

    def start(self, repeats: Token | None, term: Term) -> Expression:
        times = int(repeats or 1)
        if not 1 <= times <= MAX_REPEATS:
            raise Refusal(f"A roll may be repeated 1 to {MAX_REPEATS} times.")
        if times * self._dice > MAX_DICE:
            raise Refusal(f"A roll may start with at most {MAX_DICE:,} dice.")
        if max(map(abs, term.bounds)) > MAX_TOTAL:
            raise Refusal(f"That total could pass {MAX_TOTAL:,}, which is the limit.")
        return Expression(self._text, times, term)

    def operation(self, left: Term, sign: Token, right: Term) -> Operation:
        if sign == "/":
            low, high = right.bounds
            if low <= 0 <= high:
                raise Refusal(f"That {'would' if low == high else 'could'} divide by zero.")
        return Operation(left, "-" if sign.type == "MINUS" else str(sign), right)

    def negative(self, _sign: Token, term: Term) -> Negative:
        return Negative(term)

    def positive(self, _sign: Token, term: Term) -> Term:
        return term

    def number(self, digits: Token) -> Number:
        return Number(int(digits))

    def brackets(self, term: Term) -> Brackets:
        return Brackets(term)

    def advantage(self) -> Dice:
        return self._counted(Dice(2, 20, (Select(keep=True, highest=True, count=1),)))

    def disadvantage(self) -> Dice:
        return self._counted(Dice(2, 20, (Select(keep=True, highest=False, count=1),)))

    def dice(
        self,
        count: Token | None,
        size: Token,
        modifiers: tuple[Modifier, ...],
        target: Condition | None,
    ) -> Dice:
        sides = {"PERCENT": 100, "FUDGE": 3}.get(size.type) or int(size)
        dice = Dice(int(count or 1), sides, modifiers, target, -1 if size.type == "FUDGE" else 1)
        if not 1 <= dice.sides <= MAX_SIDES:
            raise Refusal(f"A die has 1 to {MAX_SIDES:,} sides.")
        if dice.count == 0:
            raise Refusal("A group needs at least one die.")
        _check_modifiers(dice)
        return self._counted(dice)

    def modifiers(self, *modifiers: Modifier) -> tuple[Modifier, ...]:
        return modifiers

    def select(self, how: Token, count: Token | None) -> Select:
        letters = how.lower()
        return Select(keep=letters[0] == "k", highest=letters[-1] != "l", count=int(count or 1))

    def explode(self) -> Explode:
        return Explode()

    def reroll(self, comparison: Token | None, value: Token) -> Reroll:
        return Reroll(Condition(str(comparison or "="), int(value)))

    def target(self, comparison: Token, value: Token) -> Condition:
        return Condition(str(comparison), int(value))

    def _counted(self, dice: Dice) -> Dice:
        self._dice += dice.count
        return dice


def _check_modifiers(dice: Dice) -> None:
    kinds = [type(modifier) for modifier in dice.modifiers]
    if kinds.count(Explode) > 1 or kinds.count(Reroll) > 1:
        raise Refusal("A group may have one ! and one ro.")
    if Explode in kinds and dice.sides == 1:
        raise Refusal("A one-sided die would explode for ever.")
    left = dice.count
    for modifier in dice.modifiers:
        if isinstance(modifier, Select):
            kept = modifier.count if modifier.keep else left - modifier.count
            if not 1 <= kept <= left:
                verb = "keep" if modifier.keep else "drop"
                raise Refusal(f"I can't {verb} {modifier.count:,} of {left:,} dice.")
            left = kept
