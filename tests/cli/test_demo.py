import asyncio
import os
import subprocess
from urllib.error import HTTPError
from urllib.parse import urljoin
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from aiohttp import ClientSession, web
from aiohttp.test_utils import TestServer

from bot.cli.demo.doorway import Doorway
from tests.support.process import CHEATDICE


def test_the_demo_serves_its_page_with_no_token_and_leaves_no_database(tmp_path):
    settings = {"PATH": os.environ["PATH"], "TMPDIR": str(tmp_path), "DATABASE_PATH": "real.db"}
    command = [CHEATDICE, "demo", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=settings, cwd=tmp_path) as demo:
        try:
            url = demo.stdout.readline().decode().split()[-1]
            assert url.startswith(("http://127.0.0.1:", "http://localhost:"))
            with build_opener(ProxyHandler({})).open(url) as served:
                assert b'<script src="/page.js">' in served.read()
            with build_opener(ProxyHandler({})).open(urljoin(url, "/selects.js")) as served:
                assert b"optionDefaults(entries));  const draft" in served.read()
            with pytest.raises(HTTPError, match="403"):
                build_opener(ProxyHandler({})).open(Request(url, headers={"Host": "other.example"}))
            assert len(list(tmp_path.glob("*/demo.db"))) == 1
        finally:
            demo.terminate()
    assert (demo.returncode, list(tmp_path.iterdir())) == (0, [])


async def test_a_click_waits_while_the_clock_is_moved():
    clicks, clock = [], asyncio.Lock()

    async def click(request):
        clicks.append((clock.locked(), await request.text()))
        return web.Response(text="done")

    (page := web.Application()).router.add_post("/api/action", click)
    async with (
        TestServer(page) as server,
        Doorway(str(server.make_url("/")), clock).open(None) as url,
        ClientSession() as browser,
    ):
        async with clock:
            clicking = asyncio.ensure_future(browser.post(url / "api/action", data="Roll"))
            await asyncio.sleep(0.1)
            assert clicks == []
        assert await (await clicking).text() == "done"
    assert clicks == [(True, "Roll")]


async def test_pictures_are_fetched_as_they_are():
    async def picture(request):
        return web.json_response(dict(request.query))

    (page := web.Application()).router.add_get("/api/assets/die", picture)
    async with (
        TestServer(page) as server,
        Doorway(str(server.make_url("/")), asyncio.Lock()).open(None) as url,
        ClientSession() as browser,
    ):
        assert await (await browser.get(url / "api/assets/die")).json() == {"download": "1"}
