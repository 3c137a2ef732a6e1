"""Arranging the morning post, and keeping track of which have gone out."""

from dataclasses import dataclass, replace

from aiosqlite import Connection

from bot.daily.week import DAY_SECONDS, day_at
from bot.errors import Refusal
from bot.services.service import Actor, Service, reads, writes
from bot.store import daily, mornings, servers, standings
from bot.store.mornings import Schedule, Trouble
from bot.store.standings import Period, Standing

_POSTED_LEADERS = 5


@dataclass(frozen=True)
class MorningPost:
    server: int
    channel: int
    day: int
    yesterday: list[Standing]
    """The best of those who solved yesterday's case."""


class Mornings(Service):
    @writes
    async def arrange(
        self, db: Connection, actor: Actor, channel: int | None, hour: int | None, *, off: bool
    ) -> Schedule:
        """Change whichever is given. Naming a channel gives a post that failed another try."""
        if off and (channel or hour is not None):
            raise Refusal("Give --off on its own.")
        await servers.enrol(db, actor.server, self.new_seal)
        schedule = await mornings.of_server(db, actor.server)
        if channel or off:
            schedule = replace(schedule, channel=channel, trouble=None)
        if hour is not None:
            schedule = replace(schedule, hour=hour)
        await mornings.save(db, schedule)
        return schedule

    @reads
    async def schedules(self, db: Connection) -> list[Schedule]:
        return await mornings.all_that_are_on(db)

    @reads
    async def due_post(self, db: Connection, server: int, now: float) -> MorningPost | None:
        """Give what today's post says, if it is due."""
        schedule = await mornings.of_server(db, server)
        if schedule.channel is None or schedule.due(now) > now:
            return None
        leaders = await standings.leaders(
            db, server, daily.TODAY, Period.ALL_TIME, now - DAY_SECONDS, _POSTED_LEADERS, 0
        )
        solved = [each for each in leaders.top if each.score]
        return MorningPost(server, schedule.channel, day_at(now), solved)

    @writes
    async def note_outcome(
        self, db: Connection, post: MorningPost, trouble: Trouble | None
    ) -> None:
        """Record that a post went out or, with `trouble`, why it did not."""
        if trouble:
            await mornings.note_trouble(db, post.server, post.channel, trouble)
        else:
            await mornings.mark_posted(db, post.server, post.day)
