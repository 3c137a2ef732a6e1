"""Wires the bot together."""

from collections.abc import Callable

import discord
from discord.ext import commands

from bot.client import CheatDice
from bot.dice.seal import Seal
from bot.services.service import fresh_seal
from bot.services.warm_up import warm_up
from bot.settings import Settings, load_settings
from bot.store.database import Database
from bot.workers.processes import Worker
from bot.workers.queues import Workers
from cogs.audit.checkdie import CheckdieCog
from cogs.audit.cog import AuditCog
from cogs.audit.own_dice import OwnDiceCog
from cogs.common.placeholders import PlaceholdersCog
from cogs.common.presses import PressCog
from cogs.common.questions import QuestionCog
from cogs.games import GAME_COGS
from cogs.help.cog import HelpCog
from cogs.house.cog import HouseCog
from cogs.privacy.cog import PrivacyCog, SweepCog
from cogs.records.cog import LeaderboardCog, RecordsCog

_COGS = (
    *GAME_COGS,
    *(AuditCog, CheckdieCog, OwnDiceCog, QuestionCog),
    *(HouseCog, RecordsCog, LeaderboardCog, PrivacyCog, SweepCog, HelpCog),
)


def create_bot(
    settings: Settings | None = None,
    *,
    new_seal: Callable[[], Seal] = fresh_seal,
    workers: Workers | None = None,
) -> CheatDice:
    """Build the bot, without connecting it. It opens its database when it logs in.

    Args:
        settings: The host's settings. By default they come from the environment and `.env`.
        new_seal: Makes the secret that each game's dice are drawn from. Tests pass a seeded one.
        workers: The processes for charts, files and simulations. By default it has its own.

    Returns:
        A `discord.ext.commands.AutoShardedBot`. Await its `close()` when you are done with it.

    Raises:
        Refusal: A setting in the environment is not valid. The message names it.

    Example:
        Play a round on simcord's offline Discord::

            async with simcord.run(create_bot(), shard_count=1) as env:
                guild = env.create_guild()
                alice = guild.add_member(env.create_user("alice"))
                await alice.slash(guild.create_text_channel("dice"), "roll")
                await env.bot.close()
    """
    settings = settings or load_settings()
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    database = Database(settings.database_path)
    workers = workers or Workers(Worker(warm_up), Worker())
    return CheatDice(database, workers, new_seal, _cogs, settings.shard_count)


def _cogs(bot: CheatDice) -> list[commands.Cog]:
    cogs = [cog(bot) for cog in _COGS]
    return [PlaceholdersCog(bot), *cogs, PressCog(bot, cogs)]
