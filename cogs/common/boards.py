"""Keeps each game's posted board in step with the game, and its timer with its deadline."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import discord
from discord import ui
from discord.ext import commands

from bot.client import CheatDice
from bot.delivery import DELIVERY_ERRORS, describe
from bot.errors import Refusal
from bot.services.privacy import Erased
from bot.services.service import BoardService
from bot.store.boards import BoardGame, Posted, Shard
from bot.workers.rations import BOARD_EDITS, CHANNEL_EDITS
from cogs.common.cards import Accent, card
from cogs.common.markdown import small
from cogs.common.placeholders import finished
from cogs.common.replies import DiceCog, Interaction, defer, now, post, update

log = logging.getLogger(__name__)

_RETRY_SECONDS = 30
_NOT_SHOWN = -1


@dataclass
class Location:
    """Where a board is."""

    channel: int
    message: int
    interaction: Interaction | None = None
    """The latest whose response is this message. Its token needs no permission in the channel."""
    is_refused: bool = False
    """Discord has refused an edit through the channel. Asking again and again gets a bot banned."""

    @property
    def token(self) -> Interaction | None:
        return None if not self.interaction or self.interaction.is_expired() else self.interaction


async def edit(bot: CheatDice, place: Location, view: ui.LayoutView) -> None:
    """Try the interaction's token, and then the channel, once each."""
    if token := place.token:
        try:
            await token.edit_original_response(view=view)
            return
        except DELIVERY_ERRORS as error:
            log.debug("A board could not be edited through its token: %s", describe(error))
    if place.is_refused:
        return
    message = bot.get_partial_messageable(place.channel).get_partial_message(place.message)
    await asyncio.sleep(bot.rations.take_turn(CHANNEL_EDITS, now()))
    try:
        # Unlike other edits, this one does not fall back on the client's mention rules.
        await message.edit(view=view, allowed_mentions=bot.allowed_mentions)
    except discord.Forbidden:
        place.is_refused = True
        log.warning(
            "I may not edit a board in channel %s, so it stays as it is until someone presses "
            "it. I need View Channel there, and in a voice channel's chat also Connect.",
            place.channel,
        )
    except DELIVERY_ERRORS as error:
        place.is_refused = isinstance(error, discord.NotFound)
        log.info("A board could not be edited: %s", describe(error))


async def send_beside(
    bot: CheatDice, channel: int, token: Interaction | None, view: ui.LayoutView
) -> None:
    """Post a new message, through an interaction's token if there is one, or else the channel."""
    try:
        if token:
            await token.followup.send(view=view)
        else:
            await asyncio.sleep(bot.rations.take_turn(CHANNEL_EDITS, now()))
            await bot.get_partial_messageable(channel).send(view=view)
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
        """Set or move the time at which a game falls due."""
        self._due[game] = deadline
        if deadline < self._waking_at:
            self._client.dispatch("earlier_deadline")

    def clear(self, game: int) -> None:
        self._due.pop(game, None)

    async def _keep_time(self) -> None:
        """Sleep until the earliest deadline, report it, and go on for ever."""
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


G = TypeVar("G", bound=BoardGame)


@dataclass
class _Board(Generic[G]):
    game: G
    """Its latest state."""
    server: int
    place: Location | None
    shown: int = _NOT_SHOWN
    """The version of the game that was last sent to Discord."""
    is_busy: bool = False
    """An edit is in flight. Whoever made it will draw the board again if the game has moved on."""


class BoardCog(DiceCog, Generic[G]):
    """The base of a cog whose games are played on boards."""

    def __init__(
        self, bot: CheatDice, service: BoardService[Posted[G]], draw: Callable[[G], ui.LayoutView]
    ):
        super().__init__(bot)
        self._service, self._draw = service, draw
        self._boards: dict[int, _Board[G]] = {}
        self._out_of_date: dict[int, Location | None] = {}
        """The games to redraw since an erasure, and where each was: its row may have gone."""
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
        """Give a shard's games their whole time again: nobody could play while it was away."""
        shard = Shard(shard_id, self.bot.shard_count or 1)
        while not self.bot.is_closed():
            with suppress(Refusal):
                for game, deadline in (await self._service.resume(shard, now())).items():
                    self._deadlines.set(game, deadline)
                await self.refresh(list(self._out_of_date))
                return
            await asyncio.sleep(_RETRY_SECONDS)

    @commands.Cog.listener()
    async def on_erasure(self, erased: Erased) -> None:
        games = erased.games[self._service.boards]
        self._out_of_date |= {game: where and Location(*where) for game, where in games.items()}
        await self.refresh(games)

    async def refresh(self, games: Iterable[int]) -> None:
        """Redraw boards from what is stored. An early time-out does no more than that."""
        for game in games:
            if board := self._boards.get(game):
                board.shown = _NOT_SHOWN  # an erasure changes no version
            await self._on_deadline(game)

    async def post_board(self, interaction: Interaction, posted: Posted[G]) -> None:
        """Answer with a new board, and retire the old one."""
        board = self._track(posted)
        drawn = board.game
        message = await post(interaction, self._draw(drawn))
        await self._adopt(board, interaction, message)
        if board.place and board.place.message == message:
            board.shown = drawn.version
        self._catch_up(board)
        await self._announce(posted, interaction)

    async def update_board(self, interaction: Interaction, posted: Posted[G]) -> None:
        """Answer a press on a board by bringing it up to date, one edit at a time."""
        board = self._track(posted)
        message = interaction.message.id if interaction.message else 0
        try:
            if board.place and message < board.place.message:
                await update(interaction, _retired())
            else:
                await self._answer_in_turn(board, interaction)
                await self._adopt(board, interaction, message)
        finally:
            self._catch_up(board)
        await self._announce(posted, interaction)

    async def update_beside(self, interaction: Interaction, posted: Posted[G]) -> None:
        """Bring a board up to date after a press on some other message has been answered."""
        self._catch_up(self._track(posted))
        await self._announce(posted, interaction)

    async def _answer_in_turn(self, board: _Board[G], interaction: Interaction) -> None:
        """Answer with the board itself or, if an edit is in flight that could overtake it, wait."""
        if board.is_busy:
            await defer(interaction, in_place=True)
            return
        board.is_busy, board.shown, drawn = True, _NOT_SHOWN, board.game
        try:
            await update(interaction, self._draw(drawn))
            board.shown = drawn.version
        finally:
            board.is_busy = False

    async def _announce(self, posted: Posted[G], token: Interaction | None) -> None:
        """Post any news of a game as a message of its own."""
        if view := self.news(posted):
            view = await finished(self.bot, view, posted.server)
            await send_beside(self.bot, posted.channel, token, view)

    def _track(self, posted: Posted[G]) -> _Board[G]:
        """Note a game's latest state, and keep its timer in step."""
        game = posted.game
        place = Location(posted.channel, posted.message) if posted.message else None
        board = self._boards.setdefault(game.id, _Board(game, posted.server, place))
        if game.version >= board.game.version:
            board.game = game
        if board.game.closed:
            self._deadlines.clear(game.id)
        else:
            self._deadlines.set(game.id, board.game.deadline)
        return board

    async def _adopt(self, board: _Board[G], interaction: Interaction, message: int) -> None:
        """Make the newest message the board, whichever of two racing commands finished first."""
        interaction.message = None  # the board needs only its token, and the message is large
        here = Location(interaction.channel_id or 0, message, interaction)
        old = board.place
        if old and message == old.message:
            old.interaction = interaction
        elif old and message < old.message:
            await edit(self.bot, here, _retired())
        else:
            board.place = here
            try:
                await self._service.move_board(board.game.id, here.channel, message)
            except Refusal:
                log.warning("Board %s moved, but that could not be stored.", board.game.id)
            if old:
                await edit(self.bot, old, _retired())

    def _catch_up(self, board: _Board[G]) -> None:
        """Start an edit if a board is behind and has none in flight. Let go of a closed one."""
        if board.is_busy:
            return
        if board.place and board.shown != board.game.version:
            board.is_busy = True
            self._in_the_background(self._redraw(board))
        elif board.game.closed:
            self._boards.pop(board.game.id, None)

    async def _redraw(self, board: _Board[G]) -> None:
        """Make one edit, drawn only when its turn has come, and then see if another is needed."""
        try:
            assert board.place
            await asyncio.sleep(self.bot.rations.take_turn(BOARD_EDITS, now(), board.place.message))
            place, board.shown = board.place, board.game.version
            await edit(
                self.bot, place, await finished(self.bot, self._draw(board.game), board.server)
            )
            if board.place is not place:
                await edit(self.bot, place, _retired())
                board.shown = _NOT_SHOWN
        finally:
            board.is_busy = False
        self._catch_up(board)

    async def _on_deadline(self, game: int) -> None:
        """Time a game out, unless its shard is away. That gives it fresh time on its return."""
        try:
            if self.bot.shards_away and self.bot.is_away(await self._service.server_of(game)):
                return
            posted = await self._service.time_out(game, now())
            place = self._out_of_date.pop(game, None)
            if posted:
                self._catch_up(board := self._track(posted))
                token = board.place.token if board.place else None
                self._in_the_background(self._announce(posted, token))
                return
            self._deadlines.clear(game)
            gone = self._boards.pop(game, None)
            if place := (gone and gone.place) or place:
                erased = _retired("This game has been erased.")
                self._in_the_background(edit(self.bot, place, erased))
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
    """Draw the note that takes the place of a board which has moved or gone."""
    return card(small(why), accent=Accent.QUIET)
