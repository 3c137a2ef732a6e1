"""What the services of games played on boards have in common."""

from sqlite3 import Connection
from typing import ClassVar

from bot.duel.table import TURN_SECONDS
from bot.services.service import Service, writes
from bot.store import boards
from bot.store.boards import Games


class BoardService(Service):
    games: ClassVar[Games]

    @writes
    def move_board(self, db: Connection, game: int, channel: int, message: int) -> None:
        boards.move(db, self.games, game, channel, message)

    @writes
    def resume(self, db: Connection, now: float) -> dict[int, float]:
        return boards.resume(db, self.games, now + TURN_SECONDS)
