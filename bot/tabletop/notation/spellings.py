"""Turns other ways of typing a roll into plain notation: other languages, keyboards and orders."""

import re

from bot.errors import Refusal

ADVANTAGE_WORDS = "ventaja|vorteil|avantage|vantagem"
DISADVANTAGE_WORDS = "desventaja|nachteil|d[eé]savantage|desvantagem"
"""In Spanish, German, French and Portuguese."""

_DENIALS = "no|not|without|sin|ni|ohne|nicht|keine?[nr]?|sans|pas|aucun|sem|n[ãa]o"
_FOREIGN_WORD = re.compile(
    rf"""
    # These are passed over: the # of a repeat, a tag, a label in front or after a mark, a denial.
      (?:^|;)\ ?\d+\ ?\# | \[[^\[\]]*\] | ^\([^()]*\)\  | (?:[\#\\@]|:\ |//\ )[^;]*
    | \b(?:{_DENIALS})\b[^;]*
    # This is the word itself, with any "with" before it.
    | (?P<found>
        \b(?:(?:con|mit|avec|com)\ )? (?:(?P<adv>{ADVANTAGE_WORDS})|{DISADVANTAGE_WORDS})\b
    )
    """,
    re.IGNORECASE | re.VERBOSE,
)
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_OTHER_D = re.compile(
    r"(?i)((?:^|[-−–+*×/÷;,:(\[{]|^\d+[x# ]|\b(?:adv|dis)) ?)(\d*)([кдkt])(\d+|%)"
)
"""A term such as `2к6`. The letter is for "die" in Russian, Polish or Swedish."""
_LABEL_FIRST = re.compile(r"(?<![^;,]) ?([^\W\d_][^:;,#]*): ?([^:;,#]+)([;,]|$)")
"""A label, a colon, a roll, and whatever ends it."""
_ENDS_IN_NOTATION = re.compile(
    r"(?i)(?:^| )((?:with |con |mit |avec |com )?"
    rf"(?:(?:dis)?adv(?:antage)?|dis|{ADVANTAGE_WORDS}|{DISADVANTAGE_WORDS})|dc ?\d+)$"
)


def with_english_advantage(text: str, searched: str) -> str:
    """Write `ventaja` and the like as `adv` or `dis`. `searched` is the text, less saved names.

    >>> with_english_advantage(*["1W20+5 mit Vorteil # ohne Nachteil"] * 2)
    '1W20+5 adv # ohne Nachteil'
    """
    for word in reversed([each for each in _FOREIGN_WORD.finditer(searched) if each["found"]]):
        text = text[: word.start()] + ("adv" if word["adv"] else "dis") + text[word.end() :]
    return text


def plainly(text: str) -> str:
    """Respell a text that could not be read as it stands.

    >>> plainly("attack: １к20+5; damage: 2T6")
    '1d20+5 @attack; 2d6 @damage'
    """
    text = _OTHER_D.sub(_with_d, " ".join(text.translate(_FULL_WIDTH).split()))
    return _LABEL_FIRST.sub(_label_last, text)


def _with_d(term: re.Match[str]) -> str:
    """Write a matched term such as `2к6` with a d, or refuse if it could mean "keep"."""
    before, count, letter, sides = term.groups()
    if letter in "kK" and count and sides != "%" and int(sides) <= int(count) <= 10:
        raise Refusal(
            f"{count}k{sides} could mean two things. Write {count}d{sides} for those dice, or "
            f"{count}d10!!k{sides} to roll {count} and keep {sides}."
        )
    return f"{before}{count}d{sides}"


def _label_last(found: re.Match[str]) -> str:
    """Turn a matched `label: roll` into `roll @label`. Advantage or a DC moves to the roll."""
    label, roll, end = (each.strip() for each in found.groups())
    if re.search(r"(?i)\b\d*d\d", label):  # dice are no label
        return found[0]
    notation = _ENDS_IN_NOTATION.search(label)
    if notation and not re.search(rf"(?i)\b(?:{_DENIALS})\b", label):
        label = label[: notation.start()]
        roll = f"{roll} {notation[1]}"
    return roll + (f" @{label}" if label else "") + ("; " if end else "")
