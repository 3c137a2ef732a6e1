"""Playing the daily line-up."""

from dataclasses import replace

from aiosqlite import Connection

from bot.charts.daily import guilt_chart
from bot.daily.case import Case, Suspect
from bot.daily.week import DAY_SECONDS, Weekday, day_at, weekday_of
from bot.errors import Refusal
from bot.services.service import Actor, Service, reads, writes
from bot.store import daily, servers, standings
from bot.store.daily import FiledCase


class Daily(Service):
    @writes
    async def today(self, db: Connection, actor: Actor) -> FiledCase:
        """Find or open the member's case for today. One that they left unfinished comes first.

        So cases close in the order of their days, and each knows the streak before it.
        """
        day = day_at(actor.now)
        latest = await daily.latest_scored(db, actor.server, actor.member, day)
        streak = 0
        if latest:
            assert latest.day is not None
            if latest.day == day or not latest.case.closed:
                return latest
            streak = latest.streak if latest.day == day - 1 else 0
        case = await self._new_case(db, actor, weekday_of(day))
        if await daily.is_spent(db, actor.server, actor.member, day):
            raise Refusal("You have had today's case. /daily with --practice gives more, unscored.")
        return await daily.create(db, actor.server, actor.member, case, day, streak)

    @writes
    async def practise(self, db: Connection, actor: Actor, weekday: Weekday) -> FiledCase:
        case = await self._new_case(db, actor, weekday)
        return await daily.create(db, actor.server, actor.member, case)

    @writes
    async def look(
        self, db: Connection, actor: Actor, case_id: int, taken: int, suspect: Suspect
    ) -> FiledCase:
        """Watch a suspect. `taken` is how many looks the card showed: a stale press spends none."""
        filed = await _own_case(db, actor, case_id)
        if taken == len(filed.case.looks) and filed.case.looks_left:
            filed = replace(filed, case=filed.case.after_look(suspect))
            await daily.log_look(db, filed, actor.now)
        return filed

    @writes
    async def accuse(
        self, db: Connection, actor: Actor, case_id: int, suspect: Suspect
    ) -> FiledCase:
        """Close a case, and score it for the day on which it was begun."""
        filed = await _own_case(db, actor, case_id)
        if filed.case.closed:
            return filed
        filed = replace(filed, case=filed.case.after_accusing(suspect))
        await daily.close(db, filed, actor.now)
        if filed.day is not None and actor.server != servers.NO_SERVER:
            result = [(actor.member, filed.case.points)]
            for ranking in (daily.DAILY, daily.TODAY):
                await standings.score(db, actor.server, ranking, result, filed.day * DAY_SECONDS)
        return filed

    @reads
    async def closed_case(self, db: Connection, actor: Actor, case_id: int) -> FiledCase:
        return await _closed_case(db, actor, case_id)

    @writes
    async def share(self, db: Connection, actor: Actor, case_id: int) -> FiledCase:
        """Mark a finished case as shared, which may be done once, and give it."""
        filed = await _closed_case(db, actor, case_id)
        if not await daily.mark_shared(db, case_id):
            raise Refusal("You have shared that case already.")
        return filed

    async def chart(self, case: Case) -> bytes:
        return await self.workers.run(guilt_chart, case)

    async def _new_case(self, db: Connection, actor: Actor, weekday: Weekday) -> Case:
        await servers.enrol(db, actor.server, self.new_seal)
        return Case(self.new_seal(), weekday)


async def _own_case(db: Connection, actor: Actor, case_id: int) -> FiledCase:
    """Load one of the member's cases, or refuse."""
    if filed := await daily.load(db, actor.server, actor.member, case_id):
        return filed
    raise Refusal("That case is gone, or is someone else's. Open your own with /daily.")


async def _closed_case(db: Connection, actor: Actor, case_id: int) -> FiledCase:
    """Load one of the member's cases, or refuse until they have accused someone."""
    filed = await _own_case(db, actor, case_id)
    if not filed.case.closed:
        raise Refusal("A case stays sealed until you accuse someone.")
    return filed
