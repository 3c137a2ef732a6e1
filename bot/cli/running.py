"""Runs the bot until it is told to stop: its log, its signals and its pulse."""

import asyncio
import ctypes
import gc
import logging
import os
import platform
import signal
import sys
from contextlib import suppress

import aiohttp
import discord

from bot.app import create_bot
from bot.client import CheatDice
from bot.errors import Refusal
from bot.settings import Settings
from bot.store import health
from bot.store.opening import prove_writable

_TOKEN_CURE = "Copy a token from the Bot page of Discord's Developer Portal into .env."
_AUTHENTICATION_FAILED = 4004
_SERVERS_A_SHARD = 2_500
_SPARE_LOGINS = 100
_M_MMAP_THRESHOLD, _LARGE_BLOCK_BYTES = -3, 2**19
_YOUNG_OBJECTS = 10_000
"""Enough between collections that a press's objects are gone before they are promoted."""


def run(settings: Settings) -> None:
    token = settings.discord_token.get_secret_value().strip() if settings.discord_token else ""
    if not token:
        raise Refusal(f"DISCORD_TOKEN is not set. {_TOKEN_CURE}")
    if not (token.isascii() and token.isprintable()):
        raise Refusal(f"DISCORD_TOKEN has characters that no token has. {_TOKEN_CURE}")
    _start_logging(settings.log_level, token)
    # The libraries' objects never die, and walking them stalls play at each full collection.
    gc.freeze()
    gc.set_threshold(_YOUNG_OBJECTS)
    _give_large_blocks_back()
    try:
        with asyncio.Runner(loop_factory=_new_loop) as runner:
            runner.run(_serve(create_bot(settings), token))
    except KeyboardInterrupt:
        return  # how Ctrl-C ends on Windows, once the bot has closed
    except (discord.LoginFailure, discord.ConnectionClosed) as error:
        if isinstance(error, discord.ConnectionClosed) and error.code != _AUTHENTICATION_FAILED:
            raise Refusal(
                f"Discord closed the connection ({error.code}). Check SHARD_COUNT."
            ) from None
        raise Refusal(f"Discord rejected DISCORD_TOKEN. {_TOKEN_CURE}") from None
    except aiohttp.ClientConnectorCertificateError as error:
        raise Refusal(
            f"I cannot trust Discord's certificate: {error.certificate_error}. Check this "
            "machine's clock and its CA certificates, and any proxy that it uses."
        ) from None
    except (aiohttp.ClientError, TimeoutError, discord.DiscordServerError, discord.GatewayNotFound):
        raise Refusal(
            "I cannot reach Discord. Check the network and discordstatus.com, and start me again."
        ) from None
    except discord.HTTPException as error:
        raise Refusal(
            f"Discord refused to let me start: {error}. Check the application in the Developer "
            "Portal, and start me again."
        ) from None


def _give_large_blocks_back() -> None:
    """Stop glibc from keeping the memory of every upload and array that it has freed."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, _LARGE_BLOCK_BYTES)
        os.environ.setdefault("MALLOC_MMAP_THRESHOLD_", str(_LARGE_BLOCK_BYTES))  # for the workers


def _new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()


async def _serve(bot: CheatDice, token: str) -> None:
    """Run the bot until it fails or a signal says to stop, and then close it."""
    async with bot:
        running = asyncio.create_task(_start(bot, token))
        stopping = asyncio.Event()
        with suppress(NotImplementedError):  # on Windows, Ctrl-C cancels this task instead
            for number in (signal.SIGTERM, signal.SIGINT):
                asyncio.get_running_loop().add_signal_handler(number, stopping.set)
        running.add_done_callback(lambda _: stopping.set())
        try:
            await stopping.wait()
            if running.done():
                running.result()
        finally:
            await bot.close()
            running.cancel()


async def _start(bot: CheatDice, token: str) -> None:
    await bot.login(token)
    await _check_before_connecting(bot)
    pulse = asyncio.create_task(_report_health(bot))
    try:
        await bot.connect()
    finally:
        pulse.cancel()


async def _check_before_connecting(bot: CheatDice) -> None:
    """Stop short of the gateway if connecting must fail, or would use the day's last logins.

    Discord resets the token of a bot that runs out, as one that restarts in a loop soon would.
    """
    servers = bot.application.approximate_guild_count if bot.application else 0
    if bot.shard_count and servers > bot.shard_count * _SERVERS_A_SHARD:
        raise Refusal(f"SHARD_COUNT is too low for {servers:,} servers. Leave it unset.")
    with suppress(KeyError):  # Discord did not say
        logins = await bot.fetch_session_start_limits()
        if logins.remaining < (bot.shard_count or 1) + _SPARE_LOGINS:
            raise Refusal(
                f"Discord allows only {logins.remaining} more logins today, so I will not connect "
                f"for {logins.reset_after / 3_600_000:.1f} hours. Each shard takes one: check "
                "SHARD_COUNT, and look for the fault that kept restarting me."
            )


async def _report_health(bot: CheatDice) -> None:
    """Report on every pulse, and whenever the connection comes or goes."""
    while True:
        connected = _is_connected(bot)
        state = "The bot is not connected to Discord."
        if connected:
            try:
                await bot.database.write(prove_writable)
                state = health.WELL
            except Refusal:
                state = "The bot cannot write its database. Its log says why."
        await asyncio.to_thread(health.report, bot.database.path, state)
        for _ in range(2 * health.PULSE_SECONDS):
            await asyncio.sleep(0.5)
            if _is_connected(bot) != connected:
                break


def _is_connected(bot: CheatDice) -> bool:
    return bot.is_ready() and not bot.shards_away


def _start_logging(level: str, token: str) -> None:
    class Redacting(logging.Formatter):
        def format(self, record: logging.LogRecord) -> str:
            return super().format(record).replace(token, "[token]")

    handler = logging.StreamHandler(sys.stdout)
    handler.setFormatter(Redacting("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.basicConfig(level=level, handlers=[handler])
    # At DEBUG, these print whole interactions and queries: tokens, seals and private rolls.
    for library in ("discord", "aiosqlite"):
        logging.getLogger(library).setLevel(max(logging.INFO, logging.getLogger().level))
