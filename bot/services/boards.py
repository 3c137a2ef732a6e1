"""What the services of all games that are played on boards have in common."""

from typing import Generic

from aiosqlite import Connection

from bot.services.service import Service, reads, writes
from bot.store.boards import Boards, P, Shard


class BoardService(Service, Generic[P]):
    boards: Boards[P]

    @writes
    async def move_board(self, db: Connection, game: int, channel: int, message: int) -> None:
        """Note which message now shows a game."""
        await self.boards.move(db, game, channel, message)

    @writes
    async def resume(self, db: Connection, shard: Shard, now: float) -> dict[int, float]:
        """Give each of a shard's open games its whole time from now, and list their deadlines."""
        return await self.boards.postpone(db, shard, now)

    @writes
    async def time_out(self, db: Connection, game: int, now: float) -> P | None:
        """Bring a game up to date with the clock, and give it. None if it has been erased."""
        return await self.boards.time_out(db, game, now)

    @reads
    async def server_of(self, db: Connection, game: int) -> int | None:
        return await self.boards.server_of(db, game)
