"""A small Discord on loopback, for running the whole process over real HTTP and websockets.

It checks little and forgets quickly, so that it stays faster than the bot under load.
"""

import asyncio
import itertools
import json
import time
from collections import defaultdict, deque
from contextlib import suppress
from fnmatch import fnmatch

from aiohttp import WSMsgType, web

from bot.charts.dice import EVERY_DIE, emoji_name
from tests.support import payloads
from tests.support.exchange import Exchange
from tests.support.messages import text_in

TOKEN = "loopback.token.that-must-never-be-logged"
BOT = {"id": "999", "username": "Cheat Dice", "discriminator": "0", "avatar": None, "bot": True}
_REPLY, _DEFER, _UPDATE, _FORM = 4, 5, 7, 9
_EDITS, _EDIT_SECONDS = 5, 2
_PRIVATE = 64
_OPTION_TYPES = {str: 3, int: 4, bool: 5, float: 10, bytes: 11}


class Loopback:
    def __init__(self, servers=1, shards=1, emoji=False, slow=False):
        """Unless `emoji` is set it has no pictures of dice, and takes none.

        A `slow` one takes 0.2 s over each request, and allows five edits of a message in 2 s.
        """
        self.emoji, self.is_slow = emoji, slow
        self.frames = defaultdict(list)
        """Of a slow one: when each public message was drawn, and with what text."""
        self.posts = {}
        """What was sent straight to a channel, by the channel and its nonce."""
        self._edited = defaultdict(list)
        self.servers = [(1000 + number) << 22 for number in range(servers)]
        self.shards = shards
        self.messages = {}
        self.follow_ups = deque(maxlen=10)
        self.commands = []
        self.faults = []
        self.retry_after = 0.2
        """How long a 429 lasts. One of over a second is global."""
        self.delay = 0.2 if slow else 0
        self.refused = []
        self.logins = []
        self.logins_left = 1_000
        self.application = {}
        """Fields to add to the application, as its owner would in the portal."""
        self.channel_edits = []
        """When each came."""
        self.lag = 0
        """How long ago the interactions that are sent were created."""
        self.forces_privacy = False
        """Makes follow-ups private, as for a member who may not use external apps."""
        self._gates = []
        self.connected = asyncio.Event()
        self._sockets = {}
        self._exchanges = {}
        self._uploads = {}
        self._counter = itertools.count(1)

    async def __aenter__(self):
        app = web.Application(middlewares=[self._inject], client_max_size=2**25)
        app.add_routes(
            [
                web.get("/gateway", self._gateway),
                web.get("/upload/{name}", self._download),
                web.get("/api/users/@me", self._me),
                web.get("/api/users/@me/guilds", self._guilds),
                web.get("/api/users/{member}", self._user),
                web.get("/api/guilds/{server}/members/{member}", self._member),
                web.get("/api/oauth2/applications/@me", self._application),
                web.get("/api/gateway/bot", self._gateway_url),
                web.get("/api/applications/{app}/emojis", self._emoji),
                web.put("/api/applications/{app}/commands", self._sync),
                web.post("/api/interactions/{id}/{token}/callback", self._callback),
                web.post("/api/webhooks/{app}/{token}", self._follow_up),
                web.patch("/api/webhooks/{app}/{token}/messages/@original", self._edit_original),
                web.get("/api/webhooks/{app}/{token}/messages/@original", self._original),
                web.patch("/api/channels/{channel}/messages/{message}", self._edit),
                web.post("/api/channels/{channel}/messages", self._post),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def fail(self, method, path, status, code=0, times=1, landed=False):
        """Refuse the next such requests. One that `landed` takes effect all the same."""
        self.faults += [(method, f"/api{path}", status, code, landed)] * times

    async def hold_next_answer(self, asking):
        """Keep the bot's next request from taking effect until the event that this gives is set."""
        self._gates.append((reached := asyncio.Event(), opened := asyncio.Event()))
        await asking
        await reached.wait()
        return opened

    async def slash(self, server, channel, member, name, /, **options):
        root, *nested = name.split()
        given = [
            {"name": key, "type": _OPTION_TYPES[type(value)], "value": value}
            for key, value in options.items()
        ]
        resolved = {}
        for option in given:
            if isinstance(option["value"], bytes):
                data, option["value"] = option["value"], "1"
                self._uploads[name := str(hash(data))] = data
                url = f"http://127.0.0.1:{self.port}/upload/{name}"
                file = {"id": "1", "filename": "dice.csv", "url": url, "proxy_url": url}
                resolved = {"attachments": {"1": file | {"size": len(data)}}}
        for sub in nested:
            given = [{"name": sub, "type": 1, "options": given}]
        data = {"id": "1", "name": root, "type": 1, "options": given, "resolved": resolved}
        return await self._interact(Exchange(server, channel, None), member, 2, {"data": data})

    async def press(self, board, member, custom_id, *values):
        """Press a button, or pick from a menu, on the message that an earlier exchange left."""
        kind = {"component_type": 3, "values": values} if values else {"component_type": 2}
        extra = {
            "data": {"custom_id": custom_id} | kind,
            "message": self._payload(board.channel, board.message)
            | {"flags": board.body.get("flags", 1 << 15)},
        }
        return await self._interact(
            Exchange(board.server, board.channel, board.message), member, 3, extra
        )

    async def ask_to_reconnect(self):
        self.connected.clear()
        for socket in list(self._sockets.values()):
            await socket.send_json({"op": 7, "d": None})
        async with asyncio.timeout(20):
            await self.connected.wait()

    async def _interact(self, exchange, member, kind, extra):
        number = self._snowflake()
        self._exchanges[f"token-{number}"] = exchange
        if len(self._exchanges) > 40_000:
            self._exchanges = dict(itertools.islice(self._exchanges.items(), 10_000, None))
        payload = {
            "id": str(number),
            "application_id": BOT["id"],
            "type": kind,
            "token": f"token-{number}",
            "version": 1,
            "guild_id": str(exchange.server),
            "channel": payloads.channel(exchange.channel),
            "member": payloads.member(member) | {"permissions": "32"},
            "authorizing_integration_owners": {"0": str(exchange.server)},
            "attachment_size_limit": 10 * 2**20,
        }
        with suppress(ConnectionError, KeyError):  # the bot may have just been killed
            await self._dispatch(
                self._shard_of(exchange.server), "INTERACTION_CREATE", payload | extra
            )
        return exchange

    def _shard_of(self, server):
        return (server >> 22) % self.shards

    def _snowflake(self):
        return (
            int((time.time() - self.lag) * 1000 - 1420070400000) << 22 | next(self._counter) % 2**22
        )

    async def _dispatch(self, shard, event, data):
        await self._sockets[shard].send_json(
            {"op": 0, "t": event, "s": next(self._counter), "d": data}
        )

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45_000}})
        async for frame in socket:
            message = json.loads(frame.data) if frame.type is WSMsgType.TEXT else {"op": None}
            if message["op"] == 1:
                await socket.send_json({"op": 11})
            elif message["op"] in (2, 6):
                await self._welcome(socket, message["d"], resuming=message["op"] == 6)
        self._sockets = {shard: each for shard, each in self._sockets.items() if each is not socket}
        self.connected.clear()
        return socket

    async def _welcome(self, socket, login, resuming):
        shard = int(login["session_id"]) if resuming else login["shard"][0]
        self._sockets[shard] = socket
        self.logins.append("resume" if resuming else "identify")
        if resuming:
            await self._dispatch(shard, "RESUMED", {})
        else:
            servers = [server for server in self.servers if self._shard_of(server) == shard]
            ready = {
                "user": BOT,
                "guilds": [{"id": str(server), "unavailable": True} for server in servers],
                "session_id": str(shard),
                "shard": login["shard"],
                "resume_gateway_url": self._url,
            }
            await self._dispatch(shard, "READY", ready)
            for server in servers:
                await self._dispatch(shard, "GUILD_CREATE", payloads.guild(server))
        if len(self._sockets) == self.shards:
            self.connected.set()

    @property
    def _url(self):
        return f"ws://127.0.0.1:{self.port}/gateway"

    @web.middleware
    async def _inject(self, request, handler):
        if self.delay:
            await asyncio.sleep(self.delay)
        if self._gates:
            reached, opened = self._gates.pop()
            reached.set()
            await opened.wait()
        for fault in self.faults:
            method, path, status, code, landed = fault
            if request.method == method and fnmatch(request.path, path):
                self.faults.remove(fault)
                self.refused.append(status)
                if landed:
                    await handler(request)
                limit = {"retry_after": self.retry_after, "global": self.retry_after > 1}
                return _json({"message": "injected", "code": code} | limit, status)
        return await handler(request)

    async def _download(self, request):
        return web.Response(body=self._uploads[request.match_info["name"]])

    async def _me(self, request):
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        return _json(BOT)

    async def _user(self, request):
        return _json(payloads.user(request.match_info["member"]))

    async def _member(self, request):
        return _json(payloads.member(request.match_info["member"]))

    async def _application(self, _request):
        about = {"name": "Cheat Dice", "description": "", "icon": None, "verify_key": ""}
        return _json(
            {"id": BOT["id"], "owner": BOT, "bot_public": True, "bot_require_code_grant": False}
            | about
            | self.application
        )

    async def _gateway_url(self, _request):
        limit = {"total": 1_000, "reset_after": 7_200_000, "max_concurrency": 1}
        limit["remaining"] = self.logins_left
        return _json({"url": self._url, "shards": self.shards, "session_start_limit": limit})

    async def _guilds(self, request):
        after = int(request.query.get("after", 0))
        return _json(
            [{"id": str(each), "name": "Server"} for each in self.servers if each > after][:200]
        )

    async def _emoji(self, _request):
        if not self.emoji:
            return _json({"message": "Missing Access", "code": 50001}, 403)
        names = (emoji_name(colour, face) for colour, face in EVERY_DIE)
        return _json({"items": [{"id": str(self._snowflake()), "name": name} for name in names]})

    async def _sync(self, request):
        self.commands = await request.json()
        return _json([])

    async def _callback(self, request):
        exchange, body = self._exchanges[request.match_info["token"]], await _body(request)
        if exchange.seconds is not None:
            return _json(
                {"message": "Interaction has already been acknowledged.", "code": 40060}, 400
            )
        exchange.seconds = time.perf_counter() - exchange.sent
        kind, data = body["type"], body.get("data") or {}
        if kind in (_REPLY, _DEFER):
            exchange.message = self._snowflake()
        answer = {
            "interaction": {
                "id": request.match_info["id"],
                "response_message_id": str(exchange.message),
            }
        }
        if kind == _FORM:
            exchange.body = data
            exchange.done.set()
        if kind in (_REPLY, _UPDATE):
            self._show(exchange, data | {"uploads": body.get("uploads", {})})
            answer["resource"] = {
                "type": kind,
                "message": self._payload(exchange.channel, exchange.message),
            }
        return _json(answer)

    async def _follow_up(self, request):
        exchange = self._exchanges[request.match_info["token"]]
        sent = Exchange(exchange.server, exchange.channel, self._snowflake())
        sent.body = exchange.body = await _body(request)
        exchange.follow_up = sent
        self.follow_ups.append(sent)
        exchange.done.set()
        flags = sent.body.get("flags", 0) | _PRIVATE * self.forces_privacy
        return _json(self._payload(sent.channel, sent.message) | {"flags": flags})

    async def _edit_original(self, request):
        if (exchange := self._exchanges.get(request.match_info["token"])) is None:
            return _json({"message": "Unknown Webhook", "code": 10015}, 404)
        if refusal := self._too_many_edits(exchange.message):
            return refusal
        self._show(exchange, await _body(request))
        return _json(self._payload(exchange.channel, exchange.message))

    async def _original(self, request):
        exchange = self._exchanges[request.match_info["token"]]
        return _json(self._payload(exchange.channel, exchange.message))

    async def _edit(self, request):
        message = int(request.match_info["message"])
        self.channel_edits.append(time.perf_counter())
        if refusal := self._too_many_edits(message):
            return refusal
        self._draw(message, (await _body(request))["components"])
        return _json(self._payload(request.match_info["channel"], message))

    async def _post(self, request):
        channel, body = int(request.match_info["channel"]), await _body(request)
        message = self._snowflake()
        key = channel, body["nonce"] if body.get("enforce_nonce") else message
        self._draw(self.posts.setdefault(key, message), body["components"])
        return _json(self._payload(channel, self.posts[key]))

    def _too_many_edits(self, message):
        if not self.is_slow:
            return None
        now, edited = time.perf_counter(), self._edited[message]
        if len(edited) >= _EDITS and (wait := edited[-_EDITS] + _EDIT_SECONDS - now) > 0:
            self.refused.append(429)
            return _json({"message": "rate limited", "retry_after": wait, "global": False}, 429)
        edited.append(now)
        return None

    def _draw(self, message, components):
        self.messages[message] = components
        if self.is_slow:
            self.frames[message].append((time.perf_counter(), text_in(components)))

    def _show(self, exchange, body):
        if not body.get("flags", 0) & _PRIVATE:
            self._draw(exchange.message, body.get("components", []))
        if not exchange.done.is_set():
            exchange.body = body
            exchange.done.set()

    def _payload(self, channel, message):
        components = self.messages.get(message, [])
        return {
            "id": str(message),
            "channel_id": str(channel),
            "author": BOT,
            "type": 0,
            "content": "",
            "timestamp": payloads.EPOCH,
            "edited_timestamp": None,
            "flags": 1 << 15,
            "components": components,
        }


async def _body(request):
    if request.content_type == "application/json":
        return await request.json()
    form = dict(await request.post())
    body = json.loads(form.pop("payload_json"))
    return body | {"uploads": {part.filename: part.file.read() for part in form.values()}}


def _json(value, status=200):
    # discord.py wants exactly this content type, and takes a 429 without Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "loopback"}
    return web.Response(body=json.dumps(value).encode(), status=status, headers=headers)
