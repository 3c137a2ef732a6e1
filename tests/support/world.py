"""The real bot on simcord, with a real database. Every use of simcord's private parts is here."""

import asyncio
import gc
import math
import re
import sqlite3
from contextlib import asynccontextmanager, closing, contextmanager
from functools import partial
from unittest import mock

import discord
import simcord
from simcord.actors import _component_interaction
from simcord.builders import UserHandle

from bot.app import create_bot
from bot.client import CheatDice
from bot.services.warm_up import warm_up
from bot.settings import Settings
from bot.workers.processes import Worker
from bot.workers.queues import Workers
from tests.support.experiments import seals
from tests.support.messages import buttons_in, text_in, walk


class SharedWorker(Worker):
    """Outlives each bot, since a new one takes a second or two to start."""

    def close(self):
        pass


SHARED_WORKER = SharedWorker(warm_up, math.inf)
_FORMATTED = re.compile(r"\\.|<[:@#t][^>]*>|\*\*.+?\*\*|`.+?`|\u20e3|[\U0001f300-\U0001faff]")


def text_of(shown):
    """All the text of a message, or of an interaction's response."""
    message = getattr(shown, "response", shown)
    return message.content or text_in(message.components)


def standings_of(shown):
    return text_of(shown).replace("\N{NO-BREAK SPACE}", " ")


def ids_of(shown):
    return buttons_in(getattr(shown, "response", shown).components)


def menu_of(message):
    (menu,) = (part for part in walk(message.components) if part["type"] == 3)
    return {option["label"]: option["value"] for option in menu["options"]}


def says_privately(result, words):
    return result.response.ephemeral and words in text_of(result)


class World:
    """One server with an admin, Alice and Bob, and its #dice channel."""

    def __init__(self, env, path, make_bot):
        self.env, self.path, self._make_bot = env, path, make_bot
        env._settle_internal = partial(_settle_quickly, env._settle_internal)
        self.guild, self.channel, self.admin = self.new_server()
        self.alice, self.bob = self.join("alice"), self.join("bob")
        self.house = UserHandle(env, env.backend.bot_user)

    def new_server(self, **options):
        guild = self.env.create_guild(**options)
        powers = discord.Permissions(manage_guild=True, manage_messages=True)
        role = guild.create_role("Admins", permissions=powers)
        admin = guild.add_member(self.env.create_user("admin"), roles=[role])
        return guild, guild.create_text_channel("dice"), admin

    def add_bot_back(self):
        self.env.backend._reserved_ids.remove(self.guild.id)
        self.env.create_guild(id=self.guild.id)

    def join(self, name, **options):
        return self.guild.add_member(self.env.create_user(name), **options)

    async def run(self, member, command, /, **options):
        result = await member.slash(self.channel, command, **options)
        assert result.acknowledged
        return result

    async def board(self, member=None, command="play", **options):
        return (await self.run(member or self.alice, command, **options)).response

    async def press(self, member, message, label, times=1):
        for _ in range(times):
            result = await member.click(message, label=label)
            assert result.acknowledged
        return result

    async def erase(self, member):
        message = (await self.run(member, "privacy")).response
        assert message.ephemeral
        await self.press(member, message, "Erase my data")
        await self.press(member, message, "Yes, erase it")
        assert "has been erased" in text_of(message)

    async def press_id(self, member, message, custom_id, *values):
        """A press, or with `values` a choice, by a client whose message is out of date."""
        stored = self.env.backend.get_message(message.channel_id, message.id)
        kind = {"component_type": 3, "values": list(values)} if values else {"component_type": 2}
        return await _component_interaction(member, stored, {"custom_id": custom_id, **kind})

    async def together(self, *actions):
        """Deliver several interactions before the bot has handled any."""
        settle = self.env._settle_internal
        self.env._settle_internal = _do_not_settle
        try:
            results = [await action for action in actions]
        finally:
            self.env._settle_internal = settle
        await self.env.settle()
        assert all(result.acknowledged for result in results)
        return results

    async def reconnect(self):
        with self.env.time_context():
            await self.env.bot.get_shard(0).connect()
            await asyncio.gather(*(t for t in asyncio.all_tasks() if "on_shard" in t.get_name()))

    async def restart(self, down_for=0, meanwhile=None):
        await self.env.bot.close()
        await self.env.advance_time(down_for)
        if meanwhile:
            gc.collect()  # as exiting would: cursors in simcord's garbage keep the file open
            meanwhile()
        await self.env.restart_bot(self._make_bot())

    def file_size_limit(self, size):
        return _interactions_with(lambda _: {"attachment_size_limit": size})

    @contextmanager
    def without_the_bot_user(self):
        """Hide every server from the bot, as if they had added only its commands."""

        async def no_guilds(*_, **__):
            return
            yield

        def owners(payload):
            return {"authorizing_integration_owners": {"0": payload.get("guild_id", "0")}}

        with (
            mock.patch.multiple(CheatDice, get_guild=lambda *_: None, fetch_guilds=no_guilds),
            _interactions_with(owners),
        ):
            yield

    @contextmanager
    def installed_only_by(self, member):
        owners = {"authorizing_integration_owners": {"1": str(member.id)}}
        with self.without_the_bot_user(), _interactions_with(lambda _: owners):
            yield

    def sql(self, query, *values):
        with closing(sqlite3.connect(self.path)) as db, db:
            return db.execute(query, values).fetchall()

    def one(self, query, *values):
        ((value,),) = self.sql(query, *values)
        return value

    def dump(self):
        with closing(sqlite3.connect(self.path)) as db:
            return "\n".join(db.iterdump())

    def file(self, shown, ending):
        attachments = getattr(shown, "response", shown).attachments
        (url,) = (each.url for each in attachments if each.filename.endswith(ending))
        return self.env.backend.cdn.get(url)

    def everything_sent(self):
        uploads = b"".join(self.env.backend.cdn._blobs.values()).decode("latin-1")
        return repr([request.json for request in self.env.http_requests]) + uploads


@asynccontextmanager
async def open_world(path, seed=0, shards=1, new_seal=None, worker=SHARED_WORKER, emoji=False):
    """Unless `emoji` is set, Discord refuses the pictures of dice, so that dice are keycaps."""
    settings = Settings.model_construct(database_path=path, shard_count=shards)
    make_bot = partial(
        create_bot, settings, new_seal=new_seal or seals(seed), workers=Workers(worker, worker)
    )
    # Not `simcord.run`: it must end in the task that it began in, and a fixture does not.
    env = simcord.Env(make_bot(), shard_count=shards, settle_timeout=14)
    if not emoji:
        env.inject_error("*", "/applications/*/emojis", status=403, times=None)
    await env.start()
    try:
        yield World(env, path, make_bot)
    finally:
        await env.bot.close()
        await env.shutdown()
    assert not env.errors
    for request in env.http_requests:
        if isinstance(request.json, dict):
            _check_limits(request.json.get("data", request.json))


def _interactions_with(fields_for):
    usual = simcord.interactions.base_payload

    def changed(*arguments, **options):
        record, payload = usual(*arguments, **options)
        return record, payload | fields_for(payload)

    return mock.patch.object(simcord.interactions, "base_payload", changed)


async def _settle_quickly(settle, **options):
    await settle(**options | {"idle": 0.001})


async def _do_not_settle(**_options):
    pass


def _check_limits(body):
    """What Discord would refuse, or ping, and simcord lets through."""
    parts = list(walk(body.get("components", ())))
    assert len(parts) <= 40
    assert all(1 <= len(part["components"]) <= 5 for part in parts if part["type"] == 1)
    assert all(len(each["label"]) <= 100 for part in parts for each in part.get("options", ()))
    assert sum(len(part.get("content", "").encode("utf-16-le")) // 2 for part in parts) <= 4_000
    assert len(_FORMATTED.findall(text_in(body.get("components", ())))) <= 200
    assert "<die:" not in repr(parts), "every view is finished before it is sent"
    assert len(body.get("content") or "") <= 2_000
    assert len(body.get("choices", ())) <= 25
    assert all(
        len(part.get("options", ())) <= 25 and len(part.get("custom_id", "")) <= 100
        for part in parts
    )
    assert all(item["description"] for part in parts for item in part.get("items", ()))
    referenced = set(re.findall(r"attachment://([^']+)", repr(parts)))
    assert referenced == {each["filename"] for each in body.get("attachments", ())}
    if (parts or body.get("content")) and "title" not in body:  # only a form has a title
        assert not parts or body["flags"] & discord.MessageFlags.components_v2.flag
        assert body["allowed_mentions"]["parse"] == []
