"""The morning post: yesterday's results, and a button for today's case."""

import asyncio
import logging
from contextlib import suppress

import discord
from discord import ButtonStyle, ui
from discord.ext import commands

from bot.client import CheatDice
from bot.daily.week import case_number, weekday_of
from bot.delivery import DELIVERY_ERRORS, describe
from bot.errors import Refusal
from bot.services.mornings import MorningPost, Mornings
from bot.store.mornings import Trouble
from bot.wording.daily import CHEATS
from bot.workers.rations import CHANNEL_EDITS
from cogs.common.cards import Accent, button, card, row
from cogs.common.markdown import lines
from cogs.common.placeholders import finished
from cogs.common.replies import DiceCog, now
from cogs.daily.game import TODAY, DailyAction

log = logging.getLogger(__name__)

_RETRY_SECONDS = 20
"""After Discord fails. It is short, since a nonce stops a double post for only a few minutes."""
_REFUSED_RETRY_SECONDS = 3600
_LONGEST_SLEEP = 3600
"""So that a clock which has been put right is noticed."""


class MorningCog(DiceCog):
    """A post counts as sent only once Discord has taken it, and its nonce makes a retry safe."""

    def __init__(self, bot: CheatDice) -> None:
        super().__init__(bot)
        self.mornings = bot.service(Mornings)
        self._sending: dict[int, asyncio.Task[None]] = {}
        self._retry_at: dict[int, float] = {}
        """By server, on the event loop's clock."""
        self._has_news = False

    async def cog_load(self) -> None:
        self._task = asyncio.create_task(self._keep_posting())

    async def cog_unload(self) -> None:
        self._task.cancel()

    @commands.Cog.listener()
    async def on_morning_settings(self, server: int) -> None:
        self._retry_at.pop(server, None)
        self._wake()

    def _wake(self) -> None:
        """Have the posting loop look at the schedules again now."""
        self._has_news = True
        self.bot.dispatch("morning_news")

    async def _keep_posting(self) -> None:
        """Start each post as it falls due, and sleep in between, until the bot closes."""
        await self.bot.wait_until_ready()
        while not self.bot.closing:
            self._has_news = False
            try:
                seconds = await self._start_those_due()
            except Exception as error:
                if not isinstance(error, Refusal):
                    log.exception("The morning posts could not be looked up.")
                seconds = _RETRY_SECONDS
            if not self._has_news:
                with suppress(TimeoutError):
                    await self.bot.wait_for("morning_news", timeout=seconds)

    async def _start_those_due(self) -> float | None:
        """Start each due post in a task of its own, so that none waits for another's channel.

        Returns the seconds until the next is due, or None if none is waiting.
        """
        clock, next_at = asyncio.get_running_loop().time, []
        for schedule in await self.mornings.schedules():
            server = schedule.server
            wait = max(schedule.due(now()) - now(), self._retry_at.get(server, 0) - clock())
            if wait > 0:
                next_at.append(clock() + wait)
            elif server not in self._sending:
                await asyncio.sleep(self.bot.rations.take_turn(CHANNEL_EDITS, now()))
                if self.bot.closing:
                    break
                self._sending[server] = asyncio.create_task(self._post(server))
                self.bot.finish_before_closing(self._sending[server])
        return min(_LONGEST_SLEEP, max(0, min(next_at) - clock())) if next_at else None

    async def _post(self, server: int) -> None:
        """Send one server's post, record how that went, and set when to try again."""
        retry_in: float = _RETRY_SECONDS
        try:
            if post := await self.mornings.due_post(server, now()):
                trouble = await self._send(post)
                await self.mornings.note_outcome(post, trouble)
                retry_in = _REFUSED_RETRY_SECONDS if trouble else 0
        except (*DELIVERY_ERRORS, Refusal) as error:
            log.info("A morning post will be tried again: %s", describe(error))
        except Exception:
            log.exception("A morning post failed.")
            retry_in = _REFUSED_RETRY_SECONDS
        self._retry_at[server] = asyncio.get_running_loop().time() + retry_in
        del self._sending[server]
        self._wake()

    async def _send(self, post: MorningPost) -> Trouble | None:
        """Post it, or say why Discord will not have it. A passing failure is raised."""
        view = await finished(self.bot, _view(post), post.server)
        channel = self.bot.get_partial_messageable(post.channel)
        try:
            await channel.send(view=view, nonce=f"{post.server:x}-{post.day}")
        except discord.HTTPException as error:
            if error.status >= 500 or error.status == 429:
                raise
            log.warning("Channel %s refused its morning post: %s", post.channel, describe(error))
            return Trouble.GONE if isinstance(error, discord.NotFound) else Trouble.FORBIDDEN
        return None


def _view(post: MorningPost) -> ui.LayoutView:
    weekday = weekday_of(post.day)
    results = [TODAY.line(each) for each in post.yesterday]
    return card(
        lines(
            f"### 🔍 Line-up #{case_number(post.day)} · {weekday.title()}",
            f"One of four suspects has loaded dice. Today's cheat is called **{CHEATS[weekday]}**.",
        ),
        lines("**Yesterday**", *results) if results else None,
        row(button("Play today's case", DailyAction.TODAY.id(), ButtonStyle.primary)),
        accent=Accent.MYSTERY,
    )
