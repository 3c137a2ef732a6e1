"""Reads the modifiers written after dice or a group, such as `ro1`, `kh3` and `>=5`."""

import re
from dataclasses import replace

from lark import Token

from bot.errors import Refusal
from bot.tabletop.modifiers import (
    Condition,
    Count,
    Discard,
    Explode,
    Explosion,
    Limit,
    Modifier,
    Reach,
    Reroll,
    Select,
    Triggered,
)
from bot.tabletop.notation.advice import TypedRoll
from bot.tabletop.terms import Dice, Group

_PIECES = re.compile(r"([-a-z!]*)([<>=]*)([0-9]*)")
_SAME_AS = {">>": ">=", "<<": "<=", "==": "=", "h": "kh", "l": "kl", "-h": "dh", "-l": "dl"}
_SELECT_IN_WORDS = re.compile(r"([kd])\w+ (?:the )?([hl])\w+")
_BARE_NUMBER_MEANS = {"t": ">=", "ie": ">=", "tl": "<=", "ir": "<="}
_EXPLOSIONS = {
    **dict.fromkeys(("!", "e", "ie", "x"), Explosion.REPEATING),
    "!!": Explosion.COMPOUNDING,
    "!p": Explosion.PENETRATING,
    "xo": Explosion.ONCE,
    "ra": Explosion.ONE_DIE,
}
_SUCCESSES = ("", "t", "tl", "cs", "cf", "even", "odd")
_FAILURES = ("f", "df")


class MeansTheTotal(Exception):
    """A comparison after some dice cannot be a count of them, so it is a check on the total."""

    def __init__(self, suffix: "Suffix") -> None:
        self.place = suffix.start


class Suffix:
    """One modifier as it was typed: a name, a comparison and a number, each of them optional."""

    def __init__(self, source: TypedRoll, token: Token) -> None:
        pieces = _PIECES.fullmatch(_SELECT_IN_WORDS.sub(r"\1\2", token.casefold()).replace(" ", ""))
        if not pieces:  # a letter such as "ı", which only matches when case is ignored
            raise source.refusal(token, "Write it in plain letters.")
        self.source = source
        self.kind = token.type.removesuffix("_IN_WORDS")
        self.start = token.start_pos or 0
        self.end = token.end_pos or 0
        self.name, self.comparison = (_SAME_AS.get(each, each) for each in pieces.group(1, 2))
        self.number = int(pieces[3]) if pieces[3] else None
        self.may_be_check = self.kind == "TARGET" and pieces[2] not in (">>", "<<")
        self.spaced = " " in source.text[self.start - 1 : self.end]

    def as_roll20_reads_it(self) -> None:
        """Make `>` and `<` include their number, for a spelling that only Roll20 has."""
        if self.name in ("", "f", "!!", "!p") and self.comparison in ("<", ">"):
            self.comparison += "="

    def refusal(self, advice: str) -> Refusal:
        return self.source.refusal(self.start, advice)

    def spelled(self, new: str) -> str:
        """The whole roll, with this modifier written another way."""
        return self.source.respelled(self.start, self.end, new)

    def ambiguous(self, meanings: dict[str, str]) -> Refusal:
        """Make the refusal that offers a spelling for each of these meanings."""
        offers = ", or ".join(f"{self.spelled(new)} to {what}" for new, what in meanings.items())
        return self.refusal(f"Dice rollers differ on what that means. Write {offers}.")

    def condition(self) -> Condition:
        """Give the condition that this modifier sets, or refuse if it lacks its number."""
        if self.name in ("even", "odd"):
            return Condition("remainder", int(self.name == "odd"))
        if self.number is None:
            raise self.refusal(f"It needs a number, as in {self.spelled(self.name + '1')}.")
        return Condition(self.comparison or _BARE_NUMBER_MEANS.get(self.name, "="), self.number)


def modified_dice(dice: Dice, suffixes: list[Suffix]) -> Dice:
    """The dice with these modifiers, from left to right. Counting comes last wherever it stands."""
    counts = [suffix for suffix in suffixes if suffix.name in _SUCCESSES + _FAILURES]
    for suffix in suffixes:
        if suffix not in counts:
            dice = _with(dice, _modifier(suffix, dice), suffix)
    return replace(dice, counting=_counting(counts, dice.counting, dice.reach))


def modified_group(group: Group, suffixes: list[Suffix]) -> Group:
    """Apply the modifiers after a group of rolls: keeping, dropping and counting."""
    counts = [suffix for suffix in suffixes if suffix.name in _SUCCESSES + _FAILURES]
    left = len(group.entries)
    for suffix in suffixes:
        if suffix.kind == "SELECT":
            select = _select(suffix, left, "rolls")
            group = replace(group, selects=(*group.selects, select))
            left = select.left_of(left)
        elif suffix not in counts:
            raise suffix.refusal("Put that on the dice inside the braces, as in {1d8!,1d6!}kh1.")
    lows, highs = zip(*(entry.bounds for entry in group.entries), strict=True)
    return replace(
        group, counting=_counting(counts, None, Reach(left, left, min(lows), max(highs)))
    )


def _modifier(suffix: Suffix, dice: Dice) -> Modifier:
    """Build the modifier that a suffix stands for on these dice."""
    if suffix.kind == "SELECT":
        left = dice.count
        for earlier in dice.modifiers:
            left = earlier.left_of(left) if isinstance(earlier, Select) else left
        return _select(suffix, left, "dice")
    if suffix.kind == "LIMIT":
        return Limit(minimum=suffix.name.startswith("mi"), value=suffix.number or 0)
    if suffix.name in _EXPLOSIONS:
        return _explode(suffix, dice.faces[-1])
    if suffix.name == "p":
        return Discard(suffix.condition())
    if suffix.name == "r":
        when = f"{suffix.comparison}{1 if suffix.number is None else suffix.number}"
        meanings = {f"ro{when}": "reroll once", f"rr{when}": "keep rerolling"}
        if not suffix.comparison and (suffix.number or 1) > 1:
            meanings[f"ro<={when}"] = f"reroll {when} or less once"
        raise suffix.ambiguous(meanings)
    return Reroll((suffix.condition(),), once=suffix.name == "ro")


def _select(suffix: Suffix, left: int, noun: str) -> Select:
    """Build a keep or a drop, or refuse one that takes more than are `left`."""
    keep = suffix.name[0] == "k"
    highest = suffix.name[-1] in "kh"
    select = Select(keep, highest, 1 if suffix.number is None else suffix.number)
    if select.count > left or not select.left_of(left):
        advice = f"I can't {'keep' if keep else 'drop'} {select.count:,} of {left:,} {noun}."
        if suffix.name == "d" and select.count > 1:
            advice += f" To add a die, write {suffix.spelled(f'+d{select.count}')}."
        raise suffix.refusal(advice)
    return select


def _explode(suffix: Suffix, top: int) -> Explode:
    """Build an explosion for dice whose highest face is `top`, or refuse an unclear one."""
    number = suffix.number
    if suffix.name == "x" and not suffix.comparison:
        if number is None and suffix.spaced:
            raise suffix.ambiguous({"!": "explode", "*2": "multiply"})
        if number is not None and (number != top or suffix.spaced):
            raise suffix.ambiguous(
                {f"*{number}": "multiply", f"e={number}": f"explode on {number}"}
            )
    if suffix.name == "e" and not suffix.comparison and number is not None and 1 < number < top:
        raise suffix.ambiguous(
            {f"e={number}": f"explode on {number}", f"e>={number}": f"explode on {number} or more"}
        )
    if suffix.name in ("!!", "!p"):
        suffix.as_roll20_reads_it()
        if suffix.comparison == ">=" and (number or 0) > top:
            count = f"{suffix.name}t{number}"
            check = f"{suffix.name}+0>={number}"
            raise suffix.ambiguous({count: "count dice", check: "check the total"})
    when = Condition("=", top) if number is None else suffix.condition()
    return Explode((when,), _EXPLOSIONS[suffix.name])


def _with(dice: Dice, new: Modifier, suffix: Suffix) -> Dice:
    """Add a modifier. Two of a kind side by side become one, so `rr1rr2` leaves no 1 and no 2."""
    earlier = list(dice.modifiers)
    if isinstance(new, Triggered):
        last = earlier[-1] if earlier else None
        if isinstance(last, Triggered) and replace(last, when=new.when) == new:
            new = replace(new, when=(*last.when, *new.when))
            earlier.pop()
        _check_order(earlier, new, suffix)
        _check_trigger(dice, new, suffix)
    return replace(dice, modifiers=(*earlier, new))


def _check_order(earlier: list[Modifier], new: Modifier, suffix: Suffix) -> None:
    """Refuse a reroll or an explosion that cannot come after the modifiers before it."""
    for modifier in earlier:
        if isinstance(modifier, Reroll) and isinstance(new, Reroll):
            raise suffix.refusal("Put rerolls of one kind side by side, as in 8d6rr1rr2.")
        if isinstance(modifier, Limit):
            raise suffix.refusal("Put min and max after rerolls and explosions, as in 4d6ro1min2.")
        changes_values = Explosion.COMPOUNDING, Explosion.PENETRATING
        if isinstance(modifier, Explode) and modifier.kind in changes_values:
            raise suffix.refusal(
                "Put rerolls and other explosions before !! or !p, as in 4d6ro1!!."
            )


def _check_trigger(dice: Dice, modifier: Reroll | Explode, suffix: Suffix) -> None:
    """Refuse a reroll or an explosion that would never happen, or never stop."""
    if isinstance(modifier, Reroll) and modifier.once:
        return
    repeats = isinstance(modifier, Reroll) or modifier.depth > 1
    if repeats and not modifier.spared(dice.faces):
        verb = "be rerolled" if isinstance(modifier, Reroll) else "explode"
        raise suffix.refusal(f"Every face would {verb}, for ever. Leave out at least one.")
    if not modifier.when[-1].met_by(dice.faces):
        raise suffix.refusal(
            f"No face meets that: they go from {dice.faces[0]} to {dice.faces[-1]}."
        )


def _counting(suffixes: list[Suffix], counting: Count | None, reach: Reach) -> Count | None:
    """Build the count of successes and failures that these suffixes ask for."""
    for suffix in (each for each in suffixes if each.name in _SUCCESSES):
        condition = suffix.condition()
        pointless = not condition.can_hold(reach) or condition.must_hold(reach)
        if suffix.may_be_check and (counting or pointless):
            raise MeansTheTotal(suffix)
        if counting:
            raise suffix.refusal("Dice may count one kind of success. For failures, write f1.")
        if not condition.can_hold(reach):
            raise suffix.refusal("No die can meet that. Write a check on the total as (2d6)>=7.")
        counting = Count(condition)
    for suffix in (each for each in suffixes if each.name in _FAILURES):
        if not counting or counting.failure:
            raise suffix.refusal("Failures come off successes, once, as in 4d10t8f1.")
        if suffix.name == "f" and not suffix.comparison and (n := suffix.number or 0) > 1:
            raise suffix.ambiguous({f"f={n}": f"fail on {n}", f"f<={n}": f"fail on {n} or less"})
        counting = replace(counting, failure=suffix.condition())
    return counting
