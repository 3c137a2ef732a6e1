"""The text being read, and the refusals that point into it and say what to write instead.

A label needs no `#`, so words that look like an attempt at notation are refused. Otherwise
`1d20 advantge` would be rolled as a plain d20, and nobody would notice.
"""

import re
import unicodedata
from dataclasses import dataclass
from difflib import get_close_matches
from fractions import Fraction

from lark import Token

from bot.errors import Refusal

EXAMPLES = "Try d20, 3d6+2, 4d6dl1 or adv+5."
ONE_CHECK = "A roll may have one check on its total, at the end, as in (2d6+1)>=7."
STANDS_ALONE = "A game's roll stands alone, as in sw8+1, sr6 or coc65b1."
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


@dataclass(frozen=True)
class TypedRoll:
    text: str
    label_words_count: bool = True
    """Whether words in a label, such as `penalty` or `ventaja`, may change the roll."""

    def at(self, token: Token) -> str:
        """What was typed where a token stands. The parser may have seen stand-ins there."""
        return self.text[token.start_pos : token.end_pos]

    def respelled(self, start: int, end: int, new: str) -> str:
        """The text with one stretch replaced."""
        return f"{self.text[:start].rstrip()}{new}{self.text[end:]}".strip()

    def refusal(self, where: int | Token, advice: str) -> Refusal:
        """A refusal that marks a place in the text, and then says what to write."""
        place = where.start_pos or 0 if isinstance(where, Token) else where
        marked = f"“{self.text[:place]}▶{self.text[place:]}”"
        if place >= len(self.text):
            return Refusal(f"That roll ends too soon, after character {place}: {marked}. {advice}")
        return Refusal(f"I can't read that roll at character {place + 1}: {marked}. {advice}")


def without_tags(text: str) -> str:
    """The text with the inside of each tag blanked, so that no pattern takes it for notation."""
    return re.sub(r"\[[^\[\]]*\]", lambda tag: f"[{'_' * (len(tag[0]) - 2)}]", text)


def at_bad_syntax(source: TypedRoll, place: int) -> Refusal:
    return source.refusal(place, _advice(source, place))


def _advice(source: TypedRoll, place: int) -> str:
    """What to write instead of the text that the grammar stopped at."""
    before = source.text[:place].rstrip()
    rest = source.text[place:]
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
    if target := re.fullmatch(r"([0-9]+)\+", rest.strip()):
        return f"For {target[1]} or more, write {before}>={target[1]}."
    if re.search(r"[0-9)\]%]$", before) and re.match(r"(?i)[0-9]|d[0-9%f]", rest):
        added, apart = (source.respelled(place, place, sign) for sign in ("+", "; "))
        return f"Write {added} to add it, or {apart} to roll it separately. A label goes after #."
    if not before and (labelled := re.fullmatch(r"(?i)([^\d:;]+) (\d*d\d[^;:]*)", rest)):
        return f"A label in front needs a colon: {labelled[1]}: {labelled[2]}"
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
