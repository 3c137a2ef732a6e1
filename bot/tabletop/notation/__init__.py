"""Reads tabletop notation such as `2d20kh1+5` into an expression. docs/tabletop.md lists it."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from importlib import resources
from itertools import accumulate, islice

from lark import Lark, Token, Tree, UnexpectedInput

from bot.errors import Refusal
from bot.tabletop.expression import Expression, Part, dice_of
from bot.tabletop.notation import advice, spellings
from bot.tabletop.notation.advice import EXAMPLES, TypedRoll
from bot.tabletop.notation.alternatives import alternatives
from bot.tabletop.notation.limits import (
    MAX_DEPTH,
    MAX_LENGTH,
    MAX_PARTS,
    MAX_SIDES,
    TOO_LONG,
    check_size,
)
from bot.tabletop.notation.parts import parts_from
from bot.tabletop.notation.shorthands import SHORTHANDS, Shorthand
from bot.tabletop.notation.suffixes import MeansTheTotal
from bot.tabletop.saved import SavedNames
from bot.tabletop.systems import SYSTEMS

__all__ = ["MAX_LENGTH", "MAX_SIDES", "can_roll", "parse", "parse_logged", "parser"]

_MOST_ALTERNATIVES = 2
_JOINER = "\u200d"
"""The one invisible character that is kept: emoji in a label are made with it."""
_CHECK = "\ue001"
_IN_A_SENTENCE = re.compile(r"\[\[((?:[^\[\]]|\[[^\[\]]*\])+)\]\]")
"""A roll in double brackets, which may have tags in single ones."""


def parse(text: str, saved: Mapping[str, str] | None = None) -> Expression:
    """Read what someone typed, in which the names of their `saved` rolls may stand as terms.

    The expression's own text needs no saved roll, so it means the same whenever it is read again.
    Raises a Refusal, which points at the place and suggests a spelling, for anything that cannot
    be rolled or could mean two things. An expression that is returned always rolls.

    >>> [result.total for result in parse("2x 2d6+1 # damage").roll(lambda sides: sides)]
    [13, 13]
    >>> parse("1d20+dex dc15", {"dex": "3"}).text
    '1d20+3>=15 # 1d20+dex dc15'
    """
    return parser(saved or {})(text)


def parser(saved: Mapping[str, str]) -> Callable[[str], Expression]:
    """Give a `parse` for several texts of one command, which share one budget for saved rolls."""
    names = SavedNames(saved, lambda *each: _read_typed(*each).parts)
    return lambda text: _with_alternatives(_read_typed(text, names))


def parse_logged(text: str) -> Expression:
    """Read the text of an expression that has been rolled, as it was read then.

    No word in its label counts. Where one did count, the text was logged with that written out.
    """
    return _with_alternatives(_read_with_brackets(text, _no_names(), parse_logged))


def can_roll(text: str) -> bool:
    return _notation_alone(text) is not None


def _no_names() -> SavedNames:
    """Give the saved names of someone who has none."""
    return SavedNames({}, lambda *_: ())


def _notation_alone(text: str) -> Expression | None:
    """Read a text with no saved names and no other spellings, or give None."""
    with suppress(Refusal):
        return _read(_cleaned(text, label_words_count=False), _no_names())
    return None


def _read_typed(text: str, names: SavedNames) -> Expression:
    """Read the text as it stands or, only if that fails, in its other spellings."""
    if "[[" in text:
        return _read_with_brackets(text, names, lambda roll: _read_typed(roll, names))
    source = _cleaned(text)
    try:
        return _read_with_or_without_words(source, names)
    except Refusal:
        if (plain := spellings.plainly(source.text)) == source.text:
            raise
    return _read_with_or_without_words(_cleaned(plain), names)


def _read_with_or_without_words(source: TypedRoll, names: SavedNames) -> Expression:
    """Let a word such as `ventaja` count if it can. After `2d6` it cannot, and is only a label."""
    try:
        return _read(source, names)
    except Refusal:
        if spellings.with_english_advantage(source.text, source.text) != source.text:
            with suppress(Refusal):
                return _read(replace(source, label_words_count=False), names)
        raise


def _read_with_brackets(
    text: str, names: SavedNames, read_roll: Callable[[str], Expression]
) -> Expression:
    """Read a roll such as `[[1d20]]+5` or, failing that, a sentence with rolls in `[[ ]]`."""
    source = _cleaned(text, label_words_count=False)
    try:
        return _read(source, names)
    except Refusal:
        first, *rest = _IN_A_SENTENCE.split(source.text)
        if not rest:
            raise
    text = first
    parts: list[Part] = []
    sentence = list[str | int]([first])
    for roll, words in zip(map(read_roll, rest[::2]), rest[1::2], strict=True):
        text += f"[[{roll.text}]]{words}"
        parts += roll.parts
        sentence += [len(roll.each_roll), words]
        _check_parts(parts)
    # With its rolls written out, it must still be a sentence when it is read from the log.
    return _notation_alone(_within_limits(text).text) or Expression(text, (*parts,), (*sentence,))


def _read(source: TypedRoll, names: SavedNames) -> Expression:
    """Parse typed text into an expression, spelling out its shorthands and saved names."""
    seen = _with_names_marked(source.text, names)
    if source.label_words_count:
        source = _within_limits(spellings.with_english_advantage(source.text, seen))
        seen = spellings.with_english_advantage(seen, seen)
    while True:
        try:
            spelled = list(islice(_parts(source, seen, names), MAX_PARTS + 1))
            break
        except MeansTheTotal as found:  # which only the dice before it could tell
            seen = seen[: found.place] + _CHECK + seen[found.place + 1 :]
        except Shorthand as found:
            source = replace(source, text=_within_limits(found.spelled_out(source.text)).text)
            seen = found.spelled_out(seen)
    _check_parts(parts := tuple(part for part, _ in spelled))
    if all(is_as_typed for _, is_as_typed in spelled):
        return Expression(source.text, parts)
    whole = _read(_within_limits("; ".join(map(_labelled, parts))), _no_names())
    as_written = (
        replace(old, formula=new.formula, rule=new.rule, label=new.label, alternatives=())
        for new, old in zip(whole.parts, parts, strict=True)
    )
    return Expression(whole.text, tuple(as_written))


def _with_names_marked(text: str, names: SavedNames) -> str:
    """Mark the saved names in a text, unless it already rolls dice without them.

    `2 axe` reads without them too, but only as the number 2 with a label.
    """
    seen = names.marked(text)
    alone = _notation_alone(text) if seen != text else None
    return text if alone and any(dice_of(part.rule) for part in alone.parts) else seen


def _check_parts(parts: Sequence[Part]) -> None:
    if not parts:
        raise Refusal(f"There is nothing to roll. {EXAMPLES}")
    if len(parts) > MAX_PARTS:
        raise Refusal(f"One command may hold at most {MAX_PARTS} rolls.")
    check_size(parts)


def _labelled(part: Part) -> str:
    """Write a part as notation, with its label after a `#`."""
    formula = f"({part.formula})" if part.formula.isdecimal() else part.formula  # `4 #` repeats
    return f"{formula} # {part.label}" if part.label else formula


def _parts(source: TypedRoll, seen: str, names: SavedNames) -> Iterator[tuple[Part, bool]]:
    """Parse a text into its parts, each with whether it stands as it was typed."""
    try:
        tree = _grammar().parse(f"{seen};")
    except UnexpectedInput as error:
        place = min(error.pos_in_stream or 0, len(seen))
        raise names.explain(source.text, place, advice.at_bad_syntax(source, place)) from None
    start = 0
    for child in tree.children:
        end = child.children[-1] if isinstance(child, Tree) else child
        assert isinstance(end, Token)
        if end == "," and re.match(r"(?i)\d+(?![\dd])", seen[end.end_pos :]):
            raise source.refusal(end, "Write a whole number with no comma, as in d1000.")
        if isinstance(child, Tree):
            yield from parts_from(child, source, start, names)
        start = end.end_pos or 0


@cache
def _grammar() -> Lark:
    """Build the parser, once, from grammar.lark and the names of games and shorthands."""
    grammar = (resources.files(__package__) / "grammar.lark").read_text("utf-8")
    grammar = grammar.replace("@GAMES@", "|".join(system.pattern for system in SYSTEMS))
    grammar = grammar.replace("@SHORTHANDS@", "|".join(SHORTHANDS))
    return Lark(grammar, parser="lalr", lexer_callbacks={"SHORTHAND": Shorthand.stop_at})


def _cleaned(text: str, *, label_words_count: bool = True) -> TypedRoll:
    """Tidy the spaces and invisible characters of what was typed, or refuse its length."""
    if len(text) > MAX_LENGTH:
        raise Refusal(f"A roll may be at most {MAX_LENGTH} characters long.")
    if not text.isprintable():
        text = "".join(c for c in text if c.isprintable() or c.isspace() or c == _JOINER)
    text = " ".join(text.split()).replace("≥", ">=").replace("≤", "<=")
    return replace(_within_limits(text), label_words_count=label_words_count)


def _within_limits(text: str) -> TypedRoll:
    """Wrap a text for reading, or refuse it if it is too long or too deeply bracketed."""
    if len(text) > MAX_LENGTH:
        raise Refusal(TOO_LONG)
    if max(accumulate(1 if c in "({" else -1 for c in text if c in "(){}"), default=0) > MAX_DEPTH:
        raise Refusal(f"Brackets may be at most {MAX_DEPTH} deep.")
    return TypedRoll(text)


def _with_alternatives(expression: Expression) -> Expression:
    """Give each part the other meanings that it could have had, if they can be rolled."""
    parts = []
    for part in expression.parts:
        rollable = (each for each in alternatives(part) if can_roll(each.spelling))
        parts.append(replace(part, alternatives=tuple(islice(rollable, _MOST_ALTERNATIVES))))
    return replace(expression, parts=tuple(parts))
