"""What a game declares for Discord, so that /help, /history, /leaderboard and /privacy cover it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import singledispatch

from bot.store.game import HistoryEntry
from bot.store.standings import RECENT_PLAYS, Ranking, Standing
from bot.text import counted
from cogs.common.markdown import player_name
from cogs.common.presses import AnyAction

NO_BREAK = "\N{NO-BREAK SPACE}"
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


@dataclass(frozen=True)
class StartButton:
    """A button of /help that starts a game."""

    label: str
    action: AnyAction
    needs_a_server: bool = True


@dataclass(frozen=True)
class Page:
    """A page of /help."""

    key: str
    """Its value in the menu."""
    name: str
    text: str
    starts: Sequence[StartButton] = ()


@dataclass(frozen=True, kw_only=True)
class ShownRanking:
    """A ranking, with the words that /leaderboard shows it in."""

    ranking: Ranking
    name: str
    icon: str
    when_empty: str
    score: Callable[[Standing], str]
    """Writes one member's score, as in `**12** from 3 cases`."""
    about: str | None = None

    def line(self, standing: Standing) -> str:
        """Write a member's place, name and score. A narrow screen breaks it only after the name."""
        medal = _MEDALS.get(standing.place or 0) if standing.score > 0 else None
        place = medal or f"`{standing.place:,}`"
        score = self.score(standing).replace(" ", NO_BREAK)
        return f"{place}{NO_BREAK}{player_name(standing.player)} {score}"


@dataclass(frozen=True, kw_only=True)
class Game:
    """A game's declaration for Discord. `cogs.games` lists them."""

    pitch: str
    """Its line on the first page of /help."""
    pages: Sequence[Page]
    stores: str
    """Its line of the privacy notice."""
    rankings: Sequence[ShownRanking] = ()
    first_page_start: StartButton | None = None


def average(standing: Standing, play: str, plays: str | None = None) -> str:
    """Write a score that is an average, as in `**1.25** over 8 games`."""
    recent = counted(min(standing.plays, RECENT_PLAYS), play, plays)
    return f"**{standing.score / 100:.2f}** over {recent}"


@singledispatch
def history_line(entry: HistoryEntry) -> str:
    """Write one entry. Each game's area registers a function for its own kind."""
    raise TypeError(f"No area draws a {type(entry).__name__}.")
