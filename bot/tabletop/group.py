"""A group roll: everyone at a table rolls once on one card, and may then take turns."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

from bot.errors import Refusal
from bot.tabletop.expression import Expression, dice_of
from bot.tabletop.notation import parse, parser
from bot.tabletop.notation.limits import expected_dice
from bot.tabletop.results import Outcome
from bot.tabletop.saved import MissingName
from bot.text import quoted

MOST_ROLLS = 25
MOST_NAMES = 4
"""How many values a member can be asked for. A form has five fields."""
LONGEST_NAME = 32
IDLE_SECONDS = 7 * 24 * 3600
"""A card closes when nobody has pressed it for this long."""
_STAND_INS = ("7", "1d20")
"""What a missing name is taken for, to check the rest: a number or, failing that, a d20."""
_MOST_DICE = 100
_MOST_WORDS = 4
"""In a creature's name."""

SortKey = tuple[int, ...]
"""Sorts a card's rolls: the best has the lowest."""


@dataclass(frozen=True)
class Entry:
    """One roll on the card."""

    number: int
    """Rolls are numbered as they are made."""
    player: int
    creature: str | None
    """The name of whatever the card's poster rolled for. None for a member's own roll."""
    formula: str
    total: int
    outcome: Outcome | None
    is_low_good: bool

    @property
    def place(self) -> SortKey:
        """The key that sorts it: the better outcome, then the better total, then the earlier."""
        outcome = self.outcome.value if self.outcome else len(Outcome) + 1
        return outcome, self.total if self.is_low_good else -self.total, self.number


@dataclass
class GroupRoll:
    id: int
    poster: int
    dice: str
    """As typed, since each member's own saved names go into it."""
    label: str | None
    deadline: float
    entries: list[Entry] = field(default_factory=list)
    marker: SortKey | None = None
    """The place whose turn it is, which outlasts that roll's erasure. None before the first."""
    round: int = 0
    turns: int = 0
    """How many times the marker has moved."""
    closed: bool = False
    version: int = 0

    @property
    def order(self) -> list[Entry]:
        return sorted(self.entries, key=lambda entry: entry.place)

    @property
    def is_a_check(self) -> bool:
        """Whether the members' rolls pass or fail. Until there is one, the creatures' decide."""
        rolls = [entry for entry in self.entries if not entry.creature] or self.entries
        return bool(rolls) and all(entry.outcome for entry in rolls)

    @property
    def whose_turn(self) -> Entry | None:
        return next((each for each in self.order if each.place == self.marker), None)

    def has_rolled(self, member: int) -> bool:
        return any(each.player == member and not each.creature for each in self.entries)

    def check_room(self, rolls: int) -> None:
        if len(self.entries) + rolls > MOST_ROLLS:
            raise Refusal(f"A card holds at most {MOST_ROLLS} rolls.")

    def next_turn(self, member: int, turns_seen: int) -> None:
        """Move the marker down. A press on a card that was out of date does nothing."""
        if turns_seen != self.turns or not self.entries:
            return
        if member != self.poster and not (self.whose_turn and self.whose_turn.player == member):
            raise Refusal("Next is for whoever posted this card, and whoever's turn it is.")
        later = [each for each in self.order if self.marker and each.place > self.marker]
        if not later:
            self.round += 1
        self.marker = (later or self.order)[0].place
        self.turns = self.turns + 1


def read_one(text: str, saved: Mapping[str, str]) -> Expression:
    """Read a roll that gives one result, as each line of a card does."""
    return _as_one(parse(text, saved))


def _as_one(expression: Expression) -> Expression:
    """Give an expression back, or refuse it if it has several results or too many dice."""
    if len(expression.each_roll) > 1 or expected_dice(expression.parts) > _MOST_DICE:
        raise Refusal(f"A group makes one roll each, of at most {_MOST_DICE} dice.")
    return expression


def names_lacking(text: str, saved: Mapping[str, str]) -> list[str]:
    """List the names that a roll needs and that are not saved. Refuse it if it is wrong anyway.

    >>> names_lacking("1d20+dex+alert", {"dex": "3"})
    ['alert']
    """
    lacking: list[str] = []
    stand_ins = list(_STAND_INS)
    while True:
        try:
            read_one(text, {**saved, **dict.fromkeys(lacking, stand_ins[0])})
        except MissingName as missing:
            if len(lacking) == MOST_NAMES or len(missing.name) > LONGEST_NAME:
                raise
            lacking.append(missing.name)
        except Refusal:
            del stand_ins[0]
            if not (lacking and stand_ins):
                raise
        else:
            return lacking


def creatures_in(text: str, saved: Mapping[str, str]) -> Iterator[tuple[str, Expression]]:
    """Give the name and the roll of each creature in a game master's list.

    >>> [name for name, _ in creatures_in("Goblin 2 1d20+2; 2x Wolf d20", {})]
    ['Goblin 2', 'Wolf 1', 'Wolf 2']
    """
    read = parser(saved)
    for listed in filter(None, (" ".join(each.split()) for each in text.split(";"))):
        several = re.match(r"(?i)([1-9]\d?) ?[x×]? ", listed)
        name, expression = _creature(listed[several.end() :] if several else listed, read)
        count = int(several[1]) if several else 1
        for number in range(1, count + 1):
            yield f"{name} {number}" if count > 1 else name, expression


def _creature(text: str, read: Callable[[str], Expression]) -> tuple[str, Expression]:
    """Split a creature's name from its roll, at the first space after which a roll can be read."""
    for gap in islice(re.finditer(":? |:", text[: LONGEST_NAME + 2]), _MOST_WORDS):
        name, roll = text[: gap.start()], text[gap.end() :]
        if re.match(r"\d+ ", roll):  # as in "Goblin 2 d20"
            continue
        with suppress(Refusal):
            expression = _as_one(read(roll))
            # A number alone is a fixed count, such as a lair's 20. "+2" has lost its die.
            if name and (roll.isdecimal() or dice_of(expression.parts[0].rule)):
                return name, expression
        if re.match(r"(?i)\d*d\d", roll):  # the roll has begun, so its own refusal is the right one
            _as_one(read(roll))
    raise Refusal(
        f"I can't read {quoted(text)}. Give each creature a name and a roll, as in "
        f"Goblin 1d20+2; 3x Wolf 1d20+2. A name has at most {_MOST_WORDS} words."
    )
