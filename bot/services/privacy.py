"""Erasing members and servers, on request and once the bot has been removed."""

import asyncio
from collections.abc import Collection
from dataclasses import dataclass

from aiosqlite import Connection

from bot.daily.week import day_at
from bot.errors import Refusal
from bot.services.service import Service, writes
from bot.store import checks, daily, duel, erasure_list, erasures, servers
from bot.store.duel_game import BOARDS, umpiring
from bot.store.erasure_list import Entries
from bot.store.erasures import Erasure, OpenGames, Scope

KEEP_DAYS = 30
SWEEP_HOURS = 6


@dataclass(frozen=True)
class Erased:
    """What the `erasure` event tells: whose data has gone, and which games were open with it."""

    whose: Erasure
    games: OpenGames

    def covers(self, server: int | None, member: int) -> bool:
        """Whether what is held about this member on this server must go."""
        return self.whose.id == (server if self.whose.scope is Scope.SERVER else member)


class Privacy(Service):
    async def erase_member(self, member: int, now: float) -> Erased:
        return await self._erase(Erasure(Scope.MEMBER, member), now)

    async def erase_server(self, server: int, now: float) -> Erased:
        return await self._erase(Erasure(Scope.SERVER, server), now)

    @writes
    async def note_removal(self, db: Connection, server: int, at: float | None) -> None:
        """Record when the bot was removed from a server or, with None, that it is back."""
        await servers.mark_removed(db, [server], at)

    async def keep_a_list(self) -> None:
        """Bring the database and the file of erasures up to date with each other, at the start."""
        path = erasure_list.path_for(self.database.path)
        found = await asyncio.to_thread(erasure_list.read_file, path)
        entries, key = (found.entries(), found.key) if found else (Entries(), None)
        await self.database.write(lambda db: erasure_list.take_in(db, entries, key))
        await self._complete_the_file()

    async def _complete_the_file(self) -> None:
        key, entries = await self.database.read(erasure_list.stored)
        path = erasure_list.path_for(self.database.path)
        await asyncio.to_thread(erasure_list.complete_file, path, key, entries)

    async def sweep(self, present: Collection[int], now: float) -> None:
        """Erase what is overdue. `present` is every server that has the bot, reachable or not."""
        await self._begin_overdue(present, now)
        await self.finish_erasures(now)

    async def finish_erasures(self, now: float) -> None:
        for erasure in await self.database.read(erasures.unfinished):
            await self._erase(erasure, now)

    @writes
    async def _begin_overdue(self, db: Connection, present: Collection[int], now: float) -> None:
        """Note which servers have gone, begin erasing those long gone, and drop old checks."""
        cutoff = now - KEEP_DAYS * 24 * 3600
        await servers.discount_downtime(db, now, SWEEP_HOURS * 3600)
        await servers.mark_removed(db, present, None)
        await servers.mark_removed(db, await servers.others_than(db, present), now)
        await checks.forget_before(db, cutoff)
        await daily.forget_spent_before(db, day_at(now))
        for server in await servers.removed_before(db, cutoff):
            await self._begin(db, Erasure(Scope.SERVER, server))

    async def _begin(self, db: Connection, erasure: Erasure) -> None:
        """List an erasure within the write that begins it, so that no backup falls in between."""
        if await erasures.begin(db, erasure):
            await erasure_list.add(db, *erasure)

    async def _erase(self, erasure: Erasure, now: float) -> Erased:
        """Erase it all, and list the games that were open, whose boards are now out of date."""
        games = await self.database.read(lambda db: erasures.open_games(db, erasure))
        await self.database.write(lambda db: self._begin(db, erasure))
        try:
            await self._complete_the_file()
            while not await self._step(erasure, now):
                pass
        except Refusal:
            raise Refusal(
                "The erasure has begun, but my records are busy or my disk is full. I will finish "
                "it within a day, or now if you ask again."
            ) from None
        await self.database.scrub()
        return Erased(erasure, games)

    @writes
    async def _step(self, db: Connection, erasure: Erasure, now: float) -> bool:
        """Close or leave open games before each batch: one may have begun since the last."""
        if erasure.scope is Scope.SERVER:
            await erasures.close_games(db, erasure.id)
        else:
            await _leave(db, erasure.id, now)
            await daily.note_spent(db, erasure.id, day_at(now))
        return await erasures.step(db, erasure)


async def _leave(db: Connection, member: int, now: float) -> None:
    """Take a member who is being erased out of every open duel table."""
    for table in await BOARDS.open_with(db, member):
        posted = await duel.load(db, table)
        if posted and any(seat.player == member for seat in posted.game.members):
            async with umpiring(db, posted, now) as umpire:
                umpire.leave(member)
