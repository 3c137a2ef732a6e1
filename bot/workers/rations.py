"""Keeps the bot from taking on too much: each member's ration, and what has come too late."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from cachetools import LRUCache

from bot.errors import Refusal

LARGE_FILE_BYTES = 250_000
_PLACES_EACH = 2
_RETRY_SECONDS = 5
_MOST_REMEMBERED = 20_000
_SPAN_SECONDS = 10


@dataclass(frozen=True)
class Work:
    name: str
    burst: int
    """How much a member may ask for at once."""
    seconds: float
    """After a burst, they get one more this often."""
    places: int = 200
    """How many requests may be waiting, from everyone."""


CHARTS = Work("charts", burst=12, seconds=5)
FILES = Work("files", burst=12, seconds=10, places=100)
LARGE_FILES = Work("large files", burst=12, seconds=10, places=4)
"""Few may wait, since each is held in memory meanwhile."""
SIMULATIONS = Work("simulations", burst=5, seconds=15)
EXPORTS = Work("exports", burst=4, seconds=60)
DICE = Work("dice", burst=50_000, seconds=0.2)
"""Tabletop dice that are drawn or shown again, so that nobody can fill the disk."""
CHANNEL_EDITS = Work("edits", burst=1, seconds=1 / 20)
"""The bot's own, as when a thousand tables time out. Discord allows it 50 requests a second."""
BOARD_EDITS = Work("edits of one board", burst=2, seconds=0.5)
"""Discord is reported to allow five in 2 s. Past that, an edit would wait with a stale picture."""


class Rations:
    """Limits how much a member may ask for of each kind of work, and how much of it may wait.

    discord.py's `Cooldown` cannot charge by the die, and would need a bucket for each member.
    """

    def __init__(self) -> None:
        self._waiting: list[tuple[Work, int]] = []
        self._rested_at = LRUCache[tuple[Work, int], float](_MOST_REMEMBERED)

    def check(self, member: int, work: Work, now: float) -> None:
        """Refuse a member who has none of this work left."""
        wait = self._rested_at.get((work, member), now) - now - (work.burst - 1) * work.seconds
        if wait > 0:
            raise Refusal(
                f"That is a lot of {work.name}. Please try again in {math.ceil(wait):,} s."
            )

    def charge(self, member: int, work: Work, now: float, amount: int = 1) -> None:
        """Count an amount of work against a member's ration."""
        rested_at = max(now, self._rested_at.get((work, member), now))
        self._rested_at[work, member] = rested_at + amount * work.seconds

    def take_turn(self, work: Work, now: float, line: int = 0) -> float:
        """Queue for work that is the bot's own, in one of its lines. Give the seconds to wait."""
        self.charge(line, work, now)
        return max(0, self._rested_at[work, line] - work.burst * work.seconds - now)

    @contextmanager
    def place(self, member: int, work: Work, now: float) -> Iterator[None]:
        """Hold a place for the length of the block, or refuse at once."""
        self.check(member, work, now)
        waiting = [who for kind, who in self._waiting if kind is work]
        if len(waiting) >= work.places or waiting.count(member) >= _PLACES_EACH:
            raise Refusal(
                f"I am busy with other {work.name}. Please try again in {_RETRY_SECONDS} s."
            )
        self.charge(member, work, now)
        self._waiting.append((work, member))
        try:
            yield
        finally:
            self._waiting.remove((work, member))


class Lateness:
    """Measures each interaction's age against the youngest of those that came lately.

    That takes out the clock's error, along with the time that every interaction spends on its way.
    """

    def __init__(self) -> None:
        self._youngest = self._youngest_before = math.inf
        self._span_began = -math.inf

    def of(self, created: float, now: float) -> float:
        """Give the seconds by which an interaction has taken longer than usual to reach us."""
        if abs(now - self._span_began) > _SPAN_SECONDS:
            self._span_began = now
            self._youngest_before = self._youngest
            self._youngest = math.inf
        age = now - created
        self._youngest = min(self._youngest, age)
        return age - min(self._youngest, self._youngest_before)
