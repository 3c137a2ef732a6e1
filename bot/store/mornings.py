"""Each server's morning post: where and when it goes, and how the last one fared."""

from dataclasses import dataclass
from enum import StrEnum

from aiosqlite import Connection

from bot.daily.week import DAY_SECONDS, day_at

USUAL_HOUR = 8


class Trouble(StrEnum):
    FORBIDDEN = "forbidden"
    GONE = "gone"


@dataclass(frozen=True)
class Schedule:
    server: int
    channel: int | None = None
    """None while the posts are off."""
    hour: int = USUAL_HOUR
    """In UTC."""
    posted_day: int = 0
    trouble: Trouble | None = None
    """Why Discord refused the latest try."""

    def due(self, now: float) -> float:
        """When the next post should go out, which is in the past if today's has yet to.

        A post that is dated beyond tomorrow was made by a wrong clock, and holds up nothing.
        """
        today = day_at(now)
        day = self.posted_day + 1 if today <= self.posted_day <= today + 1 else today
        return day * DAY_SECONDS + self.hour * 3600


async def of_server(db: Connection, server: int) -> Schedule:
    return next(iter(await _where(db, "server = ?", server)), Schedule(server))


async def all_that_are_on(db: Connection) -> list[Schedule]:
    return await _where(db, "channel IS NOT NULL")


async def _where(db: Connection, condition: str, *values: int) -> list[Schedule]:
    """Load the schedules that meet an SQL condition."""
    rows = await db.execute_fetchall(f"SELECT * FROM morning_posts WHERE {condition}", values)
    return [
        Schedule(server, channel, hour, day, trouble and Trouble(trouble))
        for server, channel, hour, day, trouble in rows
    ]


async def save(db: Connection, schedule: Schedule) -> None:
    await db.execute(
        "REPLACE INTO morning_posts VALUES (?, ?, ?, ?, ?)",
        (schedule.server, schedule.channel, schedule.hour, schedule.posted_day, schedule.trouble),
    )


async def mark_posted(db: Connection, server: int, day: int) -> None:
    statement = "UPDATE morning_posts SET (posted_day, trouble) = (?, NULL) WHERE server = ?"
    await db.execute(statement, (day, server))


async def note_trouble(db: Connection, server: int, channel: int, trouble: Trouble) -> None:
    statement = "UPDATE morning_posts SET trouble = ? WHERE server = ? AND channel = ?"
    await db.execute(statement, (trouble, server, channel))


async def skip_those_due(db: Connection, now: float) -> None:
    """Count today's post as sent wherever its hour has passed, since it may well have been."""
    statement = "UPDATE morning_posts SET posted_day = ?1 WHERE ?1 * ?2 + hour * 3600 <= ?3"
    await db.execute(statement, (day_at(now), DAY_SECONDS, now))
