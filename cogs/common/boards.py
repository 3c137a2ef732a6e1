"""Keeps each game's posted board in step with the game, and its timer with its deadline."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

import discord
from discord import ui
from discord.ext import commands

from bot.client import CheatDice
from bot.delivery import DELIVERY_ERRORS, describe
from bot.errors import Refusal
from bot.services.privacy import Erased
from bot.store.boards import Boards, Posted, Shard
from bot.workers.rations import CHANNEL_EDITS
from cogs.common.cards import Accent, card
from cogs.common.markdown import small
from cogs.common.placeholders import finished
from cogs.common.replies import DiceCog, Interaction, now, post, update

log = logging.getLogger(__name__)

_RETRY_SECONDS = 30


@dataclass(frozen=True)
class Place:
    """Where a board is."""

    channel: int
    message: int
    interaction: Interaction | None = None
    """The latest whose response is this message. Its token needs no permission in the channel."""


async def edit(bot: CheatDice, place: Place, view: ui.LayoutView) -> None:
    """Try the interaction's token, and then the channel, once each.

    Retrying a forbidden edit gets a bot banned, and the next press redraws the board anyway.
    """
    if place.interaction and not place.interaction.is_expired():
        try:
            await place.interaction.edit_original_response(view=view)
            return
        except DELIVERY_ERRORS as error:
            log.debug("A board could not be edited through its token: %s", describe(error))
    message = bot.get_partial_messageable(place.channel).get_partial_message(place.message)
    await asyncio.sleep(bot.rations.take_turn(CHANNEL_EDITS, now()))
    try:
        # Unlike other edits, this one does not fall back on the client's mention rules.
        await message.edit(view=view, allowed_mentions=bot.allowed_mentions)
    except discord.Forbidden:
        log.warning(
            "I may not edit a board in channel %s, so it stays as it is until someone presses "
            "it. I need View Channel there, and in a voice channel's chat also Connect.",
            place.channel,
        )
    except DELIVERY_ERRORS as error:
        log.info("A board could not be edited: %s", describe(error))


async def send_beside(bot: CheatDice, place: Place, view: ui.LayoutView) -> None:
    """Post a new message in a board's channel: through its token if it can, as `edit` does."""
    try:
        if place.interaction and not place.interaction.is_expired():
            await place.interaction.followup.send(view=view)
        else:
            await asyncio.sleep(bot.rations.take_turn(CHANNEL_EDITS, now()))
            await bot.get_partial_messageable(place.channel).send(view=view)
    except DELIVERY_ERRORS as error:
        log.info("News of a game could not be posted: %s", describe(error))


class Deadlines:
    """One task sleeps until the earliest deadline.

    Games that fall due together take turns, so that members' presses get in between them.
    """

    def __init__(self, client: discord.Client, on_deadline: Callable[[int], Awaitable[None]]):
        self._client, self._on_deadline = client, on_deadline
        self._due: dict[int, float] = {}
        self._waking_at = math.inf

    def start(self) -> None:
        self._task = asyncio.create_task(self._keep_time())

    def stop(self) -> None:
        self._task.cancel()

    def set(self, game: int, deadline: float) -> None:
        self._due[game] = deadline
        if deadline < self._waking_at:
            self._client.dispatch("earlier_deadline")

    def clear(self, game: int) -> None:
        self._due.pop(game, None)

    async def _keep_time(self) -> None:
        while True:
            game = min(self._due, key=self._due.__getitem__, default=None)
            if game is not None and self._due[game] <= now():
                self.clear(game)
                await self._on_deadline(game)
                continue
            self._waking_at = math.inf if game is None else self._due[game]
            seconds = None if game is None else self._waking_at - now()
            with suppress(TimeoutError):
                await self._client.wait_for("earlier_deadline", timeout=seconds)


class BoardGame(Protocol):
    id: int
    version: int
    closed: bool
    deadline: float


G = TypeVar("G", bound=BoardGame)


class Keeper(Protocol[G]):
    """The service that stores games of one kind."""

    @property
    def boards(self) -> Boards: ...
    def resume(self, shard: Shard, now: float, /) -> Awaitable[dict[int, float]]: ...
    def server_of(self, game: int, /) -> Awaitable[int | None]: ...
    def time_out(self, game: int, now: float, /) -> Awaitable[Posted[G] | None]: ...
    def move_board(self, game: int, channel: int, message: int, /) -> Awaitable[None]: ...


@dataclass
class _Board(Generic[G]):
    game: G
    server: int
    place: Place | None


class BoardCog(DiceCog, Generic[G]):
    """The base of a cog whose games are played on boards."""

    def __init__(self, bot: CheatDice, keeper: Keeper[G], draw: Callable[[G], ui.LayoutView]):
        super().__init__(bot)
        self._keeper, self._draw = keeper, draw
        self._boards: dict[int, _Board[G]] = {}
        self._deadlines = Deadlines(bot, self._on_deadline)
        self._edits: set[asyncio.Task[None]] = set()

    def news(self, posted: Posted[G]) -> ui.LayoutView | None:
        """Draw a message of its own for what has just happened in a game, if it deserves one."""
        return None

    async def cog_load(self) -> None:
        self._deadlines.start()

    async def cog_unload(self) -> None:
        self._deadlines.stop()
        for task in self._edits:
            task.cancel()

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_resumed")
    async def grant_fresh_time(self, shard_id: int) -> None:
        """Give a shard's games a whole turn, since nobody could play while it was away."""
        shard = Shard(shard_id, self.bot.shard_count or 1)
        while not self.bot.is_closed():
            with suppress(Refusal):
                for game, deadline in (await self._keeper.resume(shard, now())).items():
                    self._deadlines.set(game, deadline)
                return
            await asyncio.sleep(_RETRY_SECONDS)

    @commands.Cog.listener()
    async def on_erasure(self, erased: Erased) -> None:
        await self.refresh(erased.games[self._keeper.boards])

    async def refresh(self, games: Iterable[int]) -> None:
        """Redraw boards from what is stored. An early time-out does no more than that."""
        for game in games:
            await self._on_deadline(game)

    async def post_board(self, interaction: Interaction, posted: Posted[G]) -> None:
        """Answer with a new board, and retire the old one."""
        board = self._track(posted)
        drawn = board.game
        await self._shown(board, drawn, interaction, await post(interaction, self._draw(drawn)))
        await self._announce(board, posted)

    async def update_board(self, interaction: Interaction, posted: Posted[G]) -> None:
        """Answer a press by editing the board that was pressed."""
        board = self._track(posted)
        drawn, message = board.game, interaction.message.id if interaction.message else 0
        if board.place and message < board.place.message:
            try:
                await update(interaction, _retired())
            finally:
                await self._redraw(board)
            return
        await update(interaction, self._draw(drawn))
        await self._shown(board, drawn, interaction, message)
        await self._announce(board, posted)

    def redraw_soon(self, posted: Posted[G]) -> None:
        """Edit a board that has no press to answer."""
        board = self._track(posted)
        self._in_the_background(self._redraw(board))
        self._in_the_background(self._announce(board, posted))

    async def _announce(self, board: _Board[G], posted: Posted[G]) -> None:
        if board.place and (view := self.news(posted)):
            await send_beside(self.bot, board.place, await finished(self.bot, view, board.server))

    def _track(self, posted: Posted[G]) -> _Board[G]:
        """Note a game's latest state, and keep its timer in step."""
        game = posted.game
        place = Place(posted.channel, posted.message) if posted.message else None
        board = self._boards.setdefault(game.id, _Board(game, posted.server, place))
        if game.version >= board.game.version:
            board.game = game
        if board.game.closed:
            self._forget(game.id)
        else:
            self._deadlines.set(game.id, board.game.deadline)
        return board

    def _forget(self, game: int) -> _Board[G] | None:
        self._deadlines.clear(game)
        return self._boards.pop(game, None)

    async def _shown(
        self, board: _Board[G], drawn: G, interaction: Interaction, message: int
    ) -> None:
        """Make the newest message the board, whichever of two racing commands finished first."""
        interaction.message = None  # the board needs only its token, and the message is large
        here, old = Place(interaction.channel_id or 0, message, interaction), board.place
        if old and message < old.message:
            await edit(self.bot, here, _retired())
            return
        board.place = here
        # Edits can overtake each other, so whoever finishes last must leave the latest showing.
        if board.game.version != drawn.version:
            await self._redraw(board)
        if old is None or message > old.message:
            try:
                await self._keeper.move_board(drawn.id, here.channel, message)
            except Refusal:
                log.warning("Board %s moved, but that could not be stored.", drawn.id)
            if old:
                await edit(self.bot, old, _retired())

    async def _redraw(self, board: _Board[G]) -> None:
        """Edit the board until it shows the game's latest version, in its latest place."""
        while place := board.place:
            drawn = board.game
            view = await finished(self.bot, self._draw(drawn), board.server)
            await edit(self.bot, place, view)
            if board.place and board.place.message != place.message:
                await edit(self.bot, place, _retired())
            elif board.game.version == drawn.version:
                return

    async def _on_deadline(self, game: int) -> None:
        """Time a game out, unless its shard is away. That gives it fresh time on its return."""
        try:
            if self.bot.shards_away and self.bot.is_away(await self._keeper.server_of(game)):
                return
            if posted := await self._keeper.time_out(game, now()):
                self.redraw_soon(posted)
            elif (board := self._forget(game)) and board.place:
                erased = _retired("This game has been erased.")
                self._in_the_background(edit(self.bot, board.place, erased))
        except Exception as error:
            if not isinstance(error, Refusal):
                log.exception("The timer of board %s failed.", game)
            self._deadlines.set(game, now() + _RETRY_SECONDS)

    def _in_the_background(self, editing: Coroutine[Any, Any, None]) -> None:
        """Start an edit without waiting for Discord, which would hold up the other deadlines."""
        self._edits.add(task := asyncio.create_task(editing))
        task.add_done_callback(self._edits.discard)
        self.bot.finish_before_closing(task)


def _retired(why: str = "This board has moved further down.") -> ui.LayoutView:
    return card(small(why), accent=Accent.QUIET)
