"""The rankings. Triggers keep `score_counts` in step with them, and drop periods that are past."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import Enum, StrEnum, auto

from aiosqlite import Connection

from bot.daily.week import day_at
from bot.store.queries import first_column, for_each

TABLES = ("standings",)
"""Those that erasure must empty."""

RECENT_PLAYS = 20
"""Where a score is an average, it is of this many of the latest plays."""
FEWEST_PLAYS = 5
"""An average has a place from this many plays up."""

_ALL_TIME = 0


class Scoring(Enum):
    """How a member's plays make their score."""

    SUM = auto()
    BEST = auto()
    AVERAGE = auto()
    """Of their last `RECENT_PLAYS`, in hundredths of a point."""


@dataclass(frozen=True)
class Ranking:
    """One of the leaderboards. Each game declares its own."""

    key: str
    """It is stored, and is the value of /leaderboard's `board`, so it never changes."""
    scoring: Scoring
    lasts_a_day: bool = False
    """If so, it has no other period."""


class Period(StrEnum):
    THIS_MONTH = "this-month"
    LAST_MONTH = "last-month"
    ALL_TIME = "all-time"


@dataclass(frozen=True)
class Standing:
    place: int | None
    """None for an average of too few plays."""
    player: int
    score: int
    """For an average, in hundredths of a point."""
    plays: int


@dataclass(frozen=True)
class Leaders:
    top: list[Standing]
    own: Standing | None
    """The standing of whoever asked, if they have played."""
    ranked: int
    """How many members have a place."""


_SCORING = (
    "INSERT INTO standings VALUES (:server, :player, :ranking, :period, {first})"
    " ON CONFLICT (server, player, ranking, period) DO UPDATE SET plays = plays + 1, {later}"
)
_SUM = _SCORING.format(first=":points, 1, 1, NULL", later="score = score + :points")
_BEST = _SCORING.format(first=":points, 1, 1, NULL", later="score = max(score, :points)")
_AVERAGE = _SCORING.format(
    first="100 * :points, 1, 0, json_array(:points)",
    later=f"ranked = plays + 1 >= {FEWEST_PLAYS}, (recent, score) = ("
    " SELECT json_group_array(value), round(100 * avg(value))"
    " FROM json_each(json_insert(recent, '$[#]', :points))"
    f" WHERE key > json_array_length(recent) - {RECENT_PLAYS})",
)
_STATEMENTS = {Scoring.SUM: _SUM, Scoring.BEST: _BEST, Scoring.AVERAGE: _AVERAGE}

_OF_RANKING = "server = :server AND ranking = :ranking AND period = :period"
_MEMBERS = f"SELECT coalesce(sum(members), 0) FROM score_counts WHERE {_OF_RANKING}"
_STANDINGS = (
    f"SELECT CASE WHEN ranked THEN 1 + ({_MEMBERS} AND score > standings.score) END,"
    f" player, score, plays FROM standings WHERE {_OF_RANKING}"
)


async def score(
    db: Connection, server: int, ranking: Ranking, plays: Iterable[tuple[int, int]], now: float
) -> None:
    """Count one play for each (player, points), in every period that holds this moment."""
    periods = {_number(ranking, each, now) for each in (Period.ALL_TIME, Period.THIS_MONTH)}
    whose = {"server": server, "ranking": ranking.key}
    rows = (
        whose | {"player": player, "points": points, "period": period}
        for player, points in plays
        for period in periods
    )
    await for_each(db, _STATEMENTS[ranking.scoring], rows)


async def first_with_scores(
    db: Connection,
    server: int,
    rankings: Sequence[Ranking],
    period: Period | None,
    now: float,
    asker: int,
) -> Ranking:
    """Find the first ranking in which anyone has a place, or the asker is on their way to one."""
    if len(rankings) == 1:
        return rankings[0]
    scored = await first_column(
        db,
        "SELECT ranking FROM score_counts WHERE server = ?1 AND period = ?2 UNION"
        " SELECT ranking FROM standings WHERE server = ?1 AND period = ?2 AND player = ?3",
        (server, _number(rankings[0], period or Period.ALL_TIME, now), asker),
    )
    return next((ranking for ranking in rankings if ranking.key in scored), rankings[0])


async def leaders(
    db: Connection, server: int, ranking: Ranking, period: Period, now: float, top: int, asker: int
) -> Leaders:
    """Find the first `top` and the asker. Equal scores share a place, with fewer plays first."""
    values = {
        "server": server,
        "ranking": ranking.key,
        "period": _number(ranking, period, now),
        "top": top,
        "asker": asker,
    }
    first = await db.execute_fetchall(
        f"{_STANDINGS} AND ranked ORDER BY score DESC, plays, player LIMIT :top", values
    )
    rows = await db.execute_fetchall(f"{_STANDINGS} AND player = :asker", values)
    own = next((Standing(*row) for row in rows), None)
    # The asker's place has already counted everyone above them.
    above, highest = (own.place - 1, own.score) if own and own.place else (0, math.inf)
    ((rest,),) = await db.execute_fetchall(
        f"{_MEMBERS} AND score <= :score", values | {"score": highest}
    )
    return Leaders([Standing(*row) for row in first], own, above + rest)


def _number(ranking: Ranking, period: Period, now: float) -> int:
    """Number a period as the table does."""
    if ranking.lasts_a_day:
        return day_at(now)
    if period is Period.ALL_TIME:
        return _ALL_TIME
    date = datetime.fromtimestamp(now, UTC)
    month = 12 * (date.year - 1970) + date.month - 1
    return month - 1 if period is Period.LAST_MONTH else month
