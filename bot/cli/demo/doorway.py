"""Stands between the browser and simcord's page, to make up for what the page lacks.

- simcord fails a click that comes while its clock is being moved. Here such a click waits its turn.
- Pictures are fetched as they are, since simcord takes half a second to re-encode each die.
- `_MENDS` changes the page as it is served.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from importlib import resources

from aiohttp import ClientSession, ClientTimeout, web
from yarl import URL

_LARGEST_UPLOAD = 32 * 2**20
_SCRIPT = "page.js"
_PER_CONNECTION = {"connection", "content-length", "content-encoding", "transfer-encoding"}
_MENDS = {
    "/": ("</body>", f'<script src="/{_SCRIPT}"></script>'),
    # A closed menu would go on showing the last pick, and not what the bot has since drawn.
    "/selects.js": (
        "  const draft = draftValue(key);",
        "if (options.modalHandle == null && dropdown?.key !== key)"
        " options.onReconcileDraft?.(key, optionDefaults(entries));",
    ),
}
"""For a path, a text in its file and what to put before that. The demo's extra pins simcord."""


class Doorway:
    def __init__(self, page: str, turn: asyncio.Lock) -> None:
        self._page, self._turn = URL(page), turn

    @asynccontextmanager
    async def open(self, port: int | None) -> AsyncIterator[URL]:
        """Listen on loopback for the length of the block, and give the address to visit."""
        app = web.Application(client_max_size=_LARGEST_UPLOAD)
        app.router.add_get(f"/{_SCRIPT}", _script)
        app.router.add_route("*", "/{path:.*}", self._pass_on)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            async with ClientSession(timeout=ClientTimeout()) as self._session:
                await web.TCPSite(runner, "127.0.0.1", port or 0).start()
                self._port = runner.addresses[0][1]
                yield self._page.with_port(self._port)
        finally:
            await runner.cleanup()

    async def _pass_on(self, request: web.Request) -> web.Response:
        """Forward a request to simcord's page, and return its answer with our mends."""
        headers = {
            name: self._readdressed(value) if name.lower() in ("host", "origin") else value
            for name, value in request.headers.items()
            if name.lower() not in _PER_CONNECTION
        }
        url = self._page.with_path(request.path).with_query(request.query)
        if request.path.startswith("/api/assets/"):
            url = url.update_query(download=1)
        body = await request.read()
        async with (
            nullcontext() if request.method == "GET" else self._turn,
            self._session.request(request.method, url, headers=headers, data=body) as answer,
        ):
            content = await answer.read()
        if request.path in _MENDS:
            place, addition = (text.encode() for text in _MENDS[request.path])
            content = content.replace(place, addition + place)
        kept = {k: v for k, v in answer.headers.items() if k.lower() not in _PER_CONNECTION}
        return web.Response(body=content, status=answer.status, headers=kept)

    def _readdressed(self, address: str) -> str:
        """Change only the port, so that simcord still refuses other sites' hosts and origins."""
        site, _, port = address.rpartition(":")
        return f"{site}:{self._page.port}" if port == str(self._port) else address


async def _script(_request: web.Request) -> web.Response:
    text = (resources.files(__package__) / _SCRIPT).read_text("utf-8")
    return web.Response(text=text, content_type="text/javascript")
