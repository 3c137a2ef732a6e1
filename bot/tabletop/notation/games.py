"""Reads the short names that games give to their rolls, such as `sw8` and `dndstats`."""

import re
from collections.abc import Callable

from lark import Token

from bot.errors import Refusal
from bot.tabletop.systems import (
    Apocalypse,
    Chronicles,
    Cthulhu,
    ForgedInTheDark,
    Pathfinder,
    SavageWorlds,
    Shadowrun,
    System,
    WorldOfDarkness,
)

MAX_POOL = 100

_EXTRA_DICE = r"(?: *(?:(\d) *)?(bonus|penalty|b|p)(?: *(\d))?(?: di(?:c?e))?)?"
_EXTRA_DICE_IN_WORDS = r"\(?(?:with )?(?:a |(\d|one|two) )?(bonus|penalty)(?: ?(\d))?(?: dic?e)?\)?"


def _within(digits: str, low: int, high: int, what: str) -> int:
    """Read a number, or refuse it if it is out of range, calling it `what`."""
    if not low <= int(digits) <= high:
        raise Refusal(f"{what} is from {low} to {high}.")
    return int(digits)


def _pool(digits: str, fewest: int) -> int:
    """Read the size of a game's pool of dice, or refuse it."""
    return _within(digits, fewest, MAX_POOL, "The number of dice in that game's pool")


def _savage_worlds(sides: str) -> SavageWorlds:
    if int(sides) not in (4, 6, 8, 10, 12):
        raise Refusal("A Savage Worlds trait die has 4, 6, 8, 10 or 12 sides, as in sw8 or sw12+1.")
    return SavageWorlds(int(sides))


def cthulhu(skill: str, before: str = "", kind: str = "", after: str = "") -> Cthulhu:
    return Cthulhu(_within(skill, 1, 999, "A Call of Cthulhu skill"), _bonus(before, kind, after))


def _bonus(before: str, kind: str, after: str) -> int:
    """Count the bonus dice in `2 bonus` or `b2`. Penalty dice count as less than none."""
    extra = _within(before + after or "1", 1, 2, "The number of bonus or penalty dice")
    return {"b": extra, "p": -extra, "": 0}[kind[:1].lower()]


def with_extra_dice(roll: Cthulhu, label: str) -> tuple[Cthulhu, range]:
    """Apply any bonus or penalty dice that start or end a label, and say which part of it is left.

    >>> with_extra_dice(Cthulhu(65), "Spot Hidden with a penalty die")
    (Cthulhu(skill=65, bonus=-1), range(0, 11))
    """
    # At the start, a bare word may belong to the next one, as in "bonus round".
    if found := re.match(rf"(?i){_EXTRA_DICE_IN_WORDS}(?:$|, ?|(?<=die|ice) |(?<=[\d)]) )", label):
        left = range(found.end(), len(label))
    elif found := re.search(rf"(?i)[ ,]+{_EXTRA_DICE_IN_WORDS}$", label):
        left = range(found.start())
    # If the roll has such dice already, the label may only be saying so.
    if not found or roll.bonus or re.search(r"(?i)\b(no|not|without)\b", label):
        return roll, range(len(label))
    before, kind, after = found.groups("")
    count = {"one": "1", "two": "2"}.get(before.lower(), before)
    return Cthulhu(roll.skill, _bonus(count, kind, after)), left


_SYSTEMS: dict[str, Callable[..., System]] = {
    r"sw ?(\d+)": _savage_worlds,
    r"sr ?(\d+)": lambda pool: Shadowrun(_pool(pool, 1)),
    r"(\d+) ?wod ?(\d+)?": lambda pool, difficulty: WorldOfDarkness(
        _pool(pool, 1), _within(difficulty or "6", 2, 10, "A World of Darkness difficulty")
    ),
    r"(\d+) ?cod(\d+)?": lambda pool, again: Chronicles(
        _pool(pool, 0), _within(again or "10", 8, 10, "The number that rolls again")
    ),
    r"fitd ?(\d+)": lambda pool: ForgedInTheDark(_pool(pool, 0)),
    rf"coc ?(\d+){_EXTRA_DICE}": cthulhu,
    "pbta": Apocalypse,
    "pf": Pathfinder,
}

_SHORTHANDS = {
    r"dndstats": "6x 4d6k3",
    r"repeat ?\(([^;]+), ?(\d+)\)": r"\2x \1",
    r"(\d+)wh(\d)\+": r"\1d6t\2",
    r"dh (\d*d10)": r"\1!",
    r"age": "2d6+1d6[stunt]",
    r"d6s(\d+)": r"\1d6+1d6![wild]",
    r"(\d*d\d+)ms(\d+)": r"\1-\2",
    r"(\d+)yz": r"\1d6t6",
    r"snm(\d+)": r"\1d6!t4",
    r"sp(\d+)": r"\1d10!t8",
    r"dd([1-9])([1-9])": r"1d\1*10+1d\2",
    r"b(\d+)(!?)": r"\1d6\2t4",
    r"g(\d+)(!?)": r"\1d6\2t3",
    r"w(\d+)(!?)": r"\1d6\2t2",
}
"""Names that only stand for ordinary notation. A reply shows that notation."""


TERMINALS = rf"""
GAME.5: /(?a:{"|".join(_SYSTEMS)})(?=t[n\d ]|dc|[^a-z\d])/i
SHORTHAND.6: /(?<![^-−–+*×\/÷ ;x#])(?a:{"|".join(_SHORTHANDS)})(?=[ ;])/i
"""


def system_named(name: str) -> System:
    """Build the system that a GAME token names. The grammar adds any modifier and target."""
    found = ((re.fullmatch(pattern, name, re.I), make) for pattern, make in _SYSTEMS.items())
    return next(make(*named.groups("")) for named, make in found if named)


class Shorthand(Exception):
    """The lexer has met a shorthand, which must be spelled out before the roll is read again."""

    def __init__(self, token: Token) -> None:
        self._token = token

    @classmethod
    def stop_at(cls, token: Token) -> Token:
        """Raise this exception for a shorthand's token. The lexer calls it."""
        raise cls(token)

    def spelled_out(self, text: str) -> str:
        """Give the text with this shorthand replaced by the notation that it stands for."""
        token = self._token
        before, name = text[: token.start_pos], text[token.start_pos : token.end_pos]
        found = ((re.fullmatch(pattern, name, re.I), new) for pattern, new in _SHORTHANDS.items())
        notation = next(named.expand(new) for named, new in found if named)
        if before.rstrip().endswith(tuple("-−–*×/÷")):
            notation = f"({notation})"
        return before + notation + text[token.end_pos :]
