"""What one cell holds, and what a heading says. The only words known are dice and their faces."""

import math
import re
import unicodedata
from collections.abc import Callable, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import pairwise

from bot.importing.limits import HEAD_WIDTH, LARGEST

HEADS, TAILS = LARGEST + 1, LARGEST + 2
COIN_FACES = {"h": HEADS, "head": HEADS, "heads": HEADS, "t": TAILS, "tail": TAILS, "tails": TAILS}
FUDGE_FACES = (
    dict.fromkeys(("+", "plus", "[+]"), 1)
    | dict.fromkeys(("-", "minus", "[-]"), -1)
    | dict.fromkeys(("blank", "_", "[ ]", "[]"), 0)
)
_SINGULAR = "one two three four five six seven eight nine ten eleven twelve"
_PLURAL = "ones twos threes fours fives sixes sevens eights nines tens elevens twelves"
_NAMED_FACES = (
    COIN_FACES
    | FUDGE_FACES
    | {word: face for words in (_SINGULAR, _PLURAL) for face, word in enumerate(words.split(), 1)}
)
Splitter = Callable[[str], list[str]]
"""Gives the rolls in one cell, or none if the cell should stay whole."""
USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)
TALLY_LENGTHS = (*USUAL_SIDES[:-1], 11)
"""How many counts a bare list has, for a usual die or for 2d6."""

_MONTH = (
    "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
MOMENT = re.compile(
    r"(?<![\w.:/-])(?:[0-9]{4}[-/.][01]?[0-9][-/.][0-3]?[0-9](?:T[0-9:.+Z-]+)?"
    r"|[0-3]?[0-9](?:[/.][0-3]?[0-9][/.](?:[0-9]{2}){1,2}|-[0-3]?[0-9]-[0-9]{4})"
    r"|[0-2]?[0-9]:[0-5][0-9](?::[0-9.]+)?(?: ?[ap]m\b)?"
    rf"|[0-3]?[0-9](?:st|nd|rd|th|\.)?[ -]{_MONTH}\b(?:[ -]20[0-9]{{2}})?"
    rf"|{_MONTH}\.? [0-3]?[0-9](?:st|nd|rd|th|,? 20[0-9]{{2}}|(?=:|$)))(?![0-9])",
    re.I,
)
"""A date or a time."""
NO_ROLL = re.compile(
    r"#(n/a|[a-z/0]+[!?])|n/?a|n\.a\.|nan|null|none|nil|unknown|missing|cocked|void|\?+|-", re.I
)
"""What people and programs write where they have no roll."""
_NUMBER = re.compile(r"[-+]?([0-9]+([.,][0-9]*)?|\.[0-9]+)(e[-+]?[0-9]{1,3})?", re.I)
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}([,' ][0-9]{3})+")
_DOTTED = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")
_EMOJI = "[\u2600-\u267f\u2686-\u27bf\u2b50\ufe0f\u200d\U0001f300-\U0001faff]"
"""With ticks and stars, but not the faces of a die."""
_ANNOTATED = re.compile(
    rf"{_EMOJI}*(?:nat(?:ural)?\.? ?)?([0-9]+) ?(?:!+|\*+|\([^0-9]*\))?{_EMOJI}*", re.I
)
"""A roll that someone marked: `Nat20`, `20!`, `1 (fumble)` or `1💀`."""
DOUBTFUL_ROLL = re.compile(r"[^\w\s]*[0-9]+[^\s0-9dD:][^\s0-9]*|[^\w\s]+[0-9]+")
"""A number with something else stuck to it, such as `1o`, `7?` or `~14`. It is no title."""
_PIPS = dict(zip("⚀⚁⚂⚃⚄⚅", "123456", strict=True))
_PERCENT = re.compile(r"[-+]?[0-9.,]+ ?%")
_RUN = re.compile(
    r"[(\[]?([0-9]{1,3}(?:(?: ?[-+&,;|] ?| +)[0-9]{1,3})+|[1-6](?:/[1-6])+)[)\]]?(?: ?= ?[0-9]+)?"
)
_SYMBOL_RUN = re.compile(r"[ht]{3,}|(?=.*\+)[-+0_]{3,}", re.I)
_STROKES = re.compile(r"[|Il/\\xX×✓✔卌正 ]+")
NOTATION = re.compile(
    r"(?<![^\W_])([0-9]{0,3})([dwk])([0-9]{1,4}|f|%)"
    r"((?:(?:k[hl]?|d[hl])[0-9]*|!|ro[<>=]*[0-9]+|[<>]?=[0-9]+|[<>][0-9]+"
    r"| ?\+ ?[0-9]*d[0-9]+|(?: ?\+ ?|-)[0-9]+)*)(?:['’]?s)?(?![^\W_]| = )",
    re.I,
)


class Kind(IntEnum):
    BLANK = 0
    WORD = 1
    MOMENT = 2
    NO_ROLL = 3
    WHOLE = 4
    """This and the kinds after it are values."""
    FRACTION = 5
    RUN = 6
    """Several rolls in one cell, such as `3-4`."""


def tidy(cell: str) -> str:
    """Give digits, dashes and spaces one spelling, and take off quotation marks."""
    text = " ".join(unicodedata.normalize("NFKC", cell).strip("\0\ufeff\u200b").split())
    return re.sub("[−–—]", "-", text).strip('"') or text[:1]  # a lone one is a ditto mark


def content_of(cell: str) -> tuple[Kind, float]:
    """Give the kind of a cell's text, and its number. That is NaN if it has none."""
    if cell.isdecimal():
        return Kind.WHOLE, float(cell)
    if MOMENT.match(cell):
        return Kind.MOMENT, math.nan
    text = tidy(_PIPS.get(cell.strip(), cell))
    bare = text.strip("[](){}*`':,; ")
    if _THOUSANDS.fullmatch(bare):
        return Kind.WHOLE, float(re.sub(r"\D", "", bare))
    if _RUN.fullmatch(text) and not re.fullmatch(r"0,[0-9]+|[0-9]+,(0|[0-9]{2,})", text):
        return Kind.RUN, math.nan
    if _NUMBER.fullmatch(bare):
        number = float(bare.replace(",", "."))
        # 12.000 is twelve thousand in much of the world, so it is never taken for 12.
        is_whole = number.is_integer() and not _DOTTED.fullmatch(bare)
        return (Kind.WHOLE, number) if is_whole else (Kind.FRACTION, math.nan)
    if annotated := _ANNOTATED.fullmatch(text):
        return Kind.WHOLE, float(annotated[1])
    if _PERCENT.fullmatch(text):
        return Kind.FRACTION, math.nan
    if _SYMBOL_RUN.fullmatch(text):
        return Kind.RUN, math.nan
    if NO_ROLL.fullmatch(text):
        return Kind.NO_ROLL, math.nan
    return Kind.WORD if text else Kind.BLANK, math.nan


def symbols_among(texts: Sequence[str]) -> dict[int, int]:
    """Find the texts that are faces of coins or Fudge dice, by their index.

    One kind of symbol alone is not enough: T may be an initial, and a dash a gap.
    """
    words = {place: tidy(text).casefold() for place, text in enumerate(texts)}
    kinds = (
        {at: faces[word] for at, word in words.items() if word in faces}
        for faces in (COIN_FACES, FUDGE_FACES)
    )
    return next((found for found in kinds if len({*found.values()} - {0}) == 2), {})


def rolls_in(cell: str) -> list[str]:
    """Split a cell that holds several rolls. In `3+4=7`, the 7 is left out."""
    if content_of(cell)[0] is not Kind.RUN:
        return []
    roll = "." if _SYMBOL_RUN.fullmatch(cell) else "[0-9]+"
    return re.findall(roll, tidy(cell).partition("=")[0])


def strokes_counted(cell: str) -> str:
    """Turn tally marks into the count that they show. Any other text stays as it is."""
    count = sum(5 if mark in "卌正" else mark != " " for mark in cell)
    return str(count) if _STROKES.fullmatch(cell) else cell


@lru_cache(maxsize=4096)
def number_in(heading: str) -> float:
    """The one number in a heading such as `6`, `Sixes` or `How many 6s?`, or else NaN."""
    text = tidy(heading[:HEAD_WIDTH]).casefold()
    if text in _NAMED_FACES:
        return _NAMED_FACES[text]
    kind, number = content_of(text)
    if kind is not Kind.WORD:
        return number
    numbers = re.findall(r"(?:^-)?[0-9]+", NOTATION.sub("", text) or text)
    return float(numbers[0]) if len(numbers) == 1 else math.nan


def without_numbers(text: str) -> str:
    """Strip a text of its numbers, so that `Roll 1` and `Roll 2` come out the same."""
    return re.sub("[0-9]+", "#", text.casefold())


def are_a_series(headings: Sequence[str]) -> bool:
    """Whether headings are blank, or differ only by a running number: `Roll 1`, `Roll 2`."""
    steps = {number_in(b) - number_in(a) for a, b in pairwise(headings) if a or b}
    return len(set(map(without_numbers, headings))) == 1 and steps <= {1}


@lru_cache(maxsize=4096)
def notation_in(text: str) -> str | None:
    """The one roll that a text names: `d20` for `Red W20`. None if it names none, or several."""
    found = {
        f"{'' if count == '1' else count}d{sides}{rest.replace(' ', '')}".replace("df", "dF")
        for count, letter, sides, rest in NOTATION.findall(text[:HEAD_WIDTH].casefold())
        if letter == "d" or sides in map(str, USUAL_SIDES)
        if sides != "f" or count or "dF" in text  # df is also degrees of freedom
    }
    return found.pop() if len(found) == 1 else None


def notations_in(names: Sequence[str]) -> list[str | None]:
    """Give the roll that each name mentions, or all None if they only number dice: D1, D2."""
    found = [notation_in(name) for name in names]
    return [None] * len(found) if {"d1", "d2"} <= set(found) else found


def without_notation(text: str) -> str:
    return NOTATION.sub("", text).strip()
