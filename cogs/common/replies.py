"""Reading an interaction, and answering it exactly once, whatever happens."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord
from discord import app_commands, ui
from discord.ext import commands

from bot.client import CheatDice
from bot.delivery import (
    ALREADY_ANSWERED,
    BLOCKED_BY_MODERATION,
    DELIVERY_ERRORS,
    UNKNOWN_INTERACTION,
    code_of,
    describe,
)
from bot.duel.table import HOUSE
from bot.errors import RESTARTING, Refusal
from bot.services.service import Actor
from bot.store.servers import NO_SERVER
from bot.workers.queues import asker
from bot.workers.rations import Work
from cogs.common.cards import Accent, card
from cogs.common.markdown import sentence
from cogs.common.placeholders import finished

log = logging.getLogger(__name__)

Interaction = discord.Interaction[CheatDice]

APOLOGY = "Sorry, something went wrong on my side. It has been logged for my host."

_MADE_PRIVATE = (
    "Only you can see that. Discord keeps my messages private where you lack the Use External Apps "
    "permission, so nobody else here was told."
)
_TOO_LATE_SECONDS = 2
_REQUEST_BYTES = 25 * 2**20
"""Discord's limit on a whole request, whatever it allows for one file."""
_ROOM_FOR_THE_REST = 2**20
_overload_warnings = app_commands.Cooldown(1, 60)

P = ParamSpec("P")
C = TypeVar("C")
R = TypeVar("R")


class DiceCog(commands.Cog):
    def __init__(self, bot: CheatDice) -> None:
        self.bot = bot


def now() -> float:
    return discord.utils.utcnow().timestamp()


def server_of(interaction: Interaction) -> int:
    """Give the server whose records this belongs to, or `NO_SERVER` if it is the user's alone."""
    server = interaction.guild_id or NO_SERVER
    # On a user's install, Discord names the installer, who may not be whoever pressed.
    has_bot = interaction.client.get_guild(server) and not interaction.is_user_integration()
    return server if has_bot or interaction.is_guild_integration() else NO_SERVER


def actor_of(interaction: Interaction) -> Actor:
    return Actor(server_of(interaction), interaction.channel_id or 0, interaction.user.id, now())


def player_of(interaction: Interaction, user: discord.abc.Snowflake | None) -> int:
    """Read a `player` option. By default it is whoever asks, and the bot stands for the house."""
    if user is None or user.id == interaction.user.id:
        return interaction.user.id
    if server_of(interaction) == NO_SERVER:
        raise Refusal("Outside a server that has added me, I only show your own rolls.")
    me = interaction.client.user
    return HOUSE if me and user.id == me.id else user.id


def upload_limit(interaction: Interaction) -> int:
    """Give the most bytes that one file of a reply may have."""
    return min(interaction.filesize_limit, _REQUEST_BYTES - _ROOM_FOR_THE_REST)


def answered(
    handler: Callable[Concatenate[C, Interaction, P], Coroutine[Any, Any, None]],
) -> Callable[Concatenate[C, Interaction, P], Coroutine[Any, Any, None]]:
    """Guard a command or press: a refusal is told, and a bug is logged and apologised for."""

    @wraps(handler)
    async def guarded(
        cog: C, interaction: Interaction, /, *args: P.args, **kwargs: P.kwargs
    ) -> None:
        if _is_hopeless(interaction):
            return
        try:
            _admit(interaction)
            await handler(cog, interaction, *args, **kwargs)
        except Exception as error:
            await explain(interaction, error)

    return guarded


def _is_hopeless(interaction: Interaction) -> bool:
    """Whether no answer could come within Discord's 3 s. Even a refusal would slow the rest."""
    bot = interaction.client
    arrived = asyncio.get_running_loop().time()  # unlike the time of day, this never jumps
    late = bot.lateness.of(interaction.created_at.timestamp(), arrived) > _TOO_LATE_SECONDS
    hopeless = late or bot.database.is_swamped
    if hopeless and not _overload_warnings.update_rate_limit(now()):
        log.warning("I am overloaded, and am dropping what I cannot answer in time.")
    return hopeless


def _admit(interaction: Interaction) -> None:
    """Take an interaction on, unless we are closing or it is a server's command from elsewhere."""
    bot = interaction.client
    command = interaction.command
    task = asyncio.current_task()
    assert task is not None
    if bot.closing:
        raise Refusal(RESTARTING)
    bot.finish_before_closing(task)
    asker.set(interaction.user.id)
    if command and server_of(interaction) == NO_SERVER and not command.extras.get("anywhere"):
        raise Refusal("That only works in a server that has added me.")
    bot.names.remember(interaction.guild_id, interaction.user)


async def explain(interaction: Interaction, error: Exception) -> None:
    """Privately tell the member why their action failed, and log it if that is a bug."""
    if isinstance(error, Refusal):
        text = sentence(str(error))
    elif code_of(error) in BLOCKED_BY_MODERATION:
        text = "Moderation here blocked my answer, perhaps for a name or label. Any roll is safe."
    elif _is_discords_fault(error):
        log.warning("Discord did not take an answer: %s", describe(error))
        if code_of(error) == UNKNOWN_INTERACTION:
            return
        text = "Discord did not take my answer. Any roll is safe: ask again, or see /history."
    else:
        log.error("An interaction failed.", exc_info=error)
        text = APOLOGY
    with suppress(*DELIVERY_ERRORS):
        if not _has_response(interaction):
            await interaction.response.send_message(text, ephemeral=True)
        elif interaction.extras.get("thinking"):
            await reply(interaction, card(text, accent=Accent.WARY))
        else:
            await interaction.followup.send(text, ephemeral=True)


def _is_discords_fault(error: Exception) -> bool:
    """Say whether Discord or the network failed. A 400 is our own bad message, and a bug."""
    return isinstance(error, DELIVERY_ERRORS) and getattr(error, "status", None) != 400


async def reply(
    interaction: Interaction,
    view: ui.LayoutView,
    files: Sequence[discord.File] = (),
    *,
    private: bool = False,
) -> None:
    """Send the answer. After `deferred`, that has already fixed where it goes and who sees it."""
    view = await finished(interaction.client, view, interaction.guild_id)
    if _has_response(interaction):
        await interaction.edit_original_response(view=view, attachments=files)
        interaction.extras["thinking"] = False
    else:
        await _respond(
            interaction,
            interaction.response.send_message(view=view, files=files, ephemeral=private),
        )


async def post(interaction: Interaction, view: ui.LayoutView) -> int:
    """Answer with a public message, and give its id."""
    view = await finished(interaction.client, view, interaction.guild_id)
    sent = await _respond(interaction, interaction.response.send_message(view=view))
    return (sent and sent.message_id) or (await interaction.original_response()).id


async def update(
    interaction: Interaction, view: ui.LayoutView, files: Sequence[discord.File] = ()
) -> None:
    """Answer a press by replacing the message that was pressed, along with its files."""
    view = await finished(interaction.client, view, interaction.guild_id)
    await _respond(interaction, interaction.response.edit_message(view=view, attachments=files))


async def follow_up(
    interaction: Interaction,
    view: ui.LayoutView,
    files: Sequence[discord.File] = (),
    *,
    private: bool = False,
) -> bool:
    """Send one more message, after the answer. Gives whether the channel can see it.

    If Discord makes a public one private, the member is told why.
    """
    view = await finished(interaction.client, view, interaction.guild_id)
    sent = await interaction.followup.send(view=view, files=files, ephemeral=private, wait=True)
    if sent.flags.ephemeral and not private:
        await interaction.followup.send(_MADE_PRIVATE, ephemeral=True)
    return not sent.flags.ephemeral


async def send_form(interaction: Interaction, form: ui.Modal) -> None:
    """Answer with a form to fill in."""
    form.stop()  # it is routed by custom id, so discord.py must not keep it and listen too
    await _respond(interaction, interaction.response.send_modal(form))


async def defer(interaction: Interaction, *, private: bool = False, in_place: bool = False) -> None:
    """Tell Discord that the answer will be a while. `in_place` keeps the pressed message for it."""
    await _respond(
        interaction, interaction.response.defer(ephemeral=private, thinking=not in_place)
    )
    interaction.extras["thinking"] = not in_place


async def _respond(interaction: Interaction, response: Awaitable[R]) -> R | None:
    """Make the first response. If a retry finds it already made, the first try was delivered."""
    try:
        return await response
    except discord.HTTPException as error:
        if error.code != ALREADY_ANSWERED:
            raise
        interaction.extras["delivered"] = True
        return None


def _has_response(interaction: Interaction) -> bool:
    return interaction.response.is_done() or "delivered" in interaction.extras


@asynccontextmanager
async def deferred(
    interaction: Interaction, work: Work, *, private: bool = False, in_place: bool = False
) -> AsyncIterator[Actor]:
    """Take a place in the queue for heavy work, and defer the answer."""
    actor = actor_of(interaction)
    with interaction.client.rations.place(actor.member, work, actor.now):
        await defer(interaction, private=private, in_place=in_place)
        yield actor


def switching(
    interaction: Interaction, owner: int, work: Work
) -> AbstractAsyncContextManager[Actor]:
    """Defer a menu's answer: in place for whoever asked, and privately for anyone else."""
    own = interaction.user.id == owner
    return deferred(interaction, work, private=not own, in_place=own)
