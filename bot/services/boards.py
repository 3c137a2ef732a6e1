"""What the services of games played on boards have in common."""

from typing import ClassVar

from aiosqlite import Connection

from bot.services.service import Service, reads, writes
from bot.store.boards import Boards, Shard


class BoardService(Service):
    boards: ClassVar[Boards]

    @writes
    async def move_board(self, db: Connection, game: int, channel: int, message: int) -> None:
        await self.boards.move(db, game, channel, message)

    @writes
    async def resume(self, db: Connection, shard: Shard, now: float) -> dict[int, float]:
        return await self.boards.postpone(db, shard, now)

    @reads
    async def server_of(self, db: Connection, game: int) -> int | None:
        return await self.boards.server_of(db, game)
