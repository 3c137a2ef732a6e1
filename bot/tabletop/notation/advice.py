"""What to write instead of text that the grammar stops at, or of a label that looks like a slip.

A label needs no `#`, so words that look like an attempt at notation are refused. Otherwise
`1d20 advantge` would be rolled as a plain d20, and nobody would notice.
"""

import re
import unicodedata
from difflib import get_close_matches
from fractions import Fraction

from lark import Token

from bot.errors import Refusal
from bot.tabletop.notation.source import EXAMPLES, ONE_CHECK, TypedRoll, without_tags

_SHORT_WORDS = re.compile("a|i|an|as|at|by|hp|if|in|my|of|on|to|vs|xp")
_ARITHMETIC = "Put all the dice and numbers before the words, as in 1d20+5 Perception"
_SLIPS = {
    r"^(drop|keep|take|best|worst)\b|\b(lowest|highest)\b": "Write dl1 to drop the lowest or kh1 "
    "to keep the highest, as in 4d6dl1",
    r"\bre-?roll": "Write ro to reroll once or rr to keep rerolling, as in 2d6ro1",
    r"^explod(e|es|ing)\b": "Write ! to explode, as in 3d6!",
    r"\b(dc|ac|tn|vs|versus|against|target|difficulty)\W*\d|[<>=≥≤] *\d": "Write a check as "
    "1d20+5 dc15 or 1d20+5>=15",
    r"^(twice|doubled?|hal(f|ved?)|plus|minus|times|divided)\b": "Write + - * or / for arithmetic, "
    "and 2x in front to roll twice",
    r"^(bonus|penalty)( di(c?e))?\W*\d": "I know no such modifier",
    r"(^|[ \d])[-−–*×/÷] *\d|\+ *\d|\b(plus|minus|times|x) *\d": _ARITHMETIC,
    r"(?<!\ba )\b\d*d(\d+|%)|\b(and|add|plus|with|less|minus) a d\d|^a d\d": _ARITHMETIC,
    r"^[a-z]{1,4}\d": "I know no such modifier",
}


def at_bad_syntax(source: TypedRoll, place: int) -> Refusal:
    return source.refusal(place, _advice(source, place))


def _advice(source: TypedRoll, place: int) -> str:
    """What to write instead of the text that the grammar stopped at."""
    before, rest = source.text[:place].rstrip(), source.text[place:]
    if sum((each in "({") - (each in ")}") for each in without_tags(source.text)) > 0:
        return "Close each bracket."
    if (whole := re.search(r"[*×] *([0-9]+)$", before)) and (
        decimals := re.match(r"\.[0-9]+", rest)
    ):
        factor = Fraction(whole[1] + decimals[0])
        spelling = source.respelled(whole.start(1), place + decimals.end(), str(factor))
        return f"I work in whole numbers. Write {spelling}."
    if re.match(r"[<>=]", rest):
        return ONE_CHECK
    if times := re.match(r"(?i)x *([0-9]+)", rest):
        roll = before.rpartition(";")[2].strip()
        return f"To repeat, write {times[1]}x {roll}. To multiply, write ({roll})*{times[1]}."
    if re.search(r"[0-9)]$", before) and rest.startswith("("):
        return f"To multiply, write {source.respelled(place, place, '*')}. A label goes after #."
    if re.search(r"[0-9)\]%]$", before) and re.match(r"(?i)[0-9]|d[0-9%f]", rest):
        added, apart = (source.respelled(place, place, sign) for sign in ("+", "; "))
        return f"Write {added} to add it, or {apart} to roll it separately. A label goes after #."
    return EXAMPLES


def refuse_slip(source: TypedRoll, label: Token) -> None:
    """Refuse a label that looks like mistyped notation, and say what to write."""
    words = source.at(label).casefold().lstrip("(")
    if not (words[0].isalpha() or words[0] in "\"'“‘" or unicodedata.category(words[0]) == "So"):
        raise source.refusal(label, EXAMPLES)
    if advice := _ARITHMETIC if re.search("([+*×/]| -) ?\ue000", label) else _slip(words):
        start = label.start_pos or 0
        as_label = source.respelled(start, start, " # ")
        raise source.refusal(label, f"{advice}. If it is only a label, write {as_label}")


def _slip(label: str) -> str | None:
    """Advice for a label that looks like a mistyped piece of notation."""
    words = re.findall(r"[^\W\d_]+", label)
    for word in words:
        jumbled = set(word) in (set("adv"), set("dis")) and len(word) <= 4
        if jumbled or get_close_matches(word, ("advantage", "disadvantage", "disadv"), cutoff=0.8):
            return "For advantage or disadvantage, end the roll with adv or dis"
    if words and re.fullmatch(r"ad.|adva.?|advan(t|ta)|disa", words[0]):
        return "For advantage or disadvantage, end the roll with adv or dis"
    for pattern, advice in _SLIPS.items():
        if re.search(pattern, label):
            return advice
    if words and words[0].isascii() and len(words[0]) <= 2 and not _SHORT_WORDS.fullmatch(words[0]):
        return "I know no such modifier"
    return None
