"""Faults that need real HTTP, a real gateway or a real process. One bot lives through them all."""

import asyncio
import resource
import sqlite3
import time
from contextlib import closing

import psutil
import pytest
import pytest_asyncio

from bot.store import files, health
from tests.support.cards import figures_on
from tests.support.invariants import check_database, rolls_in
from tests.support.loopback import Loopback
from tests.support.messages import dice_in, text_in, walk
from tests.support.process import log_of, running, until

pytestmark = pytest.mark.asyncio(loop_scope="module")

ALICE = 101
CALLBACK = "/interactions/*/callback"


class Host:
    def __init__(self, discord, bot, folder):
        self.discord, self.bot, self.path = discord, bot, folder / "bot.db"

    async def slash(self, name, **options):
        (server,) = self.discord.servers
        return await (await self.discord.slash(server, server + 1, ALICE, name, **options)).answer()

    async def press(self, board):
        return await self.discord.press(board, ALICE, board.buttons["Roll"])

    async def roll(self, board):
        return await (await self.press(board)).answer()

    async def press_again(self, board):
        """Wait until the board shows a round. It may be catching up when the press comes."""
        pressed, messages = await self.press(board), self.discord.messages
        await until(lambda: pressed.seconds and len(dice_in(text_in(messages[board.message]))) == 2)

    def sql(self, statement):
        with closing(sqlite3.connect(self.path)) as db, db:
            return db.execute(statement).fetchall()

    @property
    def rolls(self):
        return rolls_in(self.path)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def host(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host")
    async with Loopback() as discord, running(discord, folder) as bot:
        yield Host(discord, bot, folder)
        assert bot.returncode is None
    assert " ERROR " not in log_of(folder)
    check_database(folder / "bot.db")


@pytest.mark.parametrize("status", [429, 500])
async def test_a_passing_refusal_is_retried_and_rolls_once(host, status):
    board, before = await host.slash("play"), host.rolls
    host.discord.fail("POST", CALLBACK, status)
    assert len(dice_in((await host.roll(board)).text)) == 2
    assert (host.discord.refused[-1], host.rolls) == (status, before + 2)


async def test_after_a_403_the_member_is_told_and_the_next_press_shows_the_same_roll(host):
    board, before = await host.slash("play"), host.rolls
    host.discord.fail("POST", CALLBACK, 403, code=50013)
    assert "Any roll is safe" in (await host.roll(board)).text
    await host.press_again(board)
    assert host.rolls == before + 2


async def test_the_roll_of_an_expired_interaction_is_shown_by_the_next_press(host):
    board, before = await host.slash("play"), host.rolls
    host.discord.fail("POST", CALLBACK, 404, code=10062)
    lost = await host.press(board)
    await until(lambda: not host.discord.faults)
    await host.press_again(board)
    assert (lost.text, host.rolls) == ("", before + 2)


async def test_play_carries_on_after_the_gateway_reconnects(host):
    board = await host.slash("play")
    await host.discord.ask_to_reconnect()
    assert len(dice_in((await host.roll(board)).text)) == 2
    assert host.discord.logins[-1] == "resume"


async def test_a_locked_database_is_explained_and_then_recovers(host):
    board = await host.roll(await host.slash("play"))
    before = host.rolls
    with closing(sqlite3.connect(host.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "busy, so nothing was changed" in (await host.roll(board)).text
        assert "Latest rolls" in (await host.slash("history")).text
    assert host.rolls == before
    await host.roll(board)
    assert host.rolls == before + 2


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
async def test_a_full_disk_is_explained_and_then_recovers(host):
    board = await host.roll(await host.slash("play"))
    before, usual = host.rolls, resource.prlimit(host.bot.pid, resource.RLIMIT_FSIZE)
    # Room for one more page of the log, so that a write fails halfway.
    room = host.path.with_name("bot.db-wal").stat().st_size + 5_000
    resource.prlimit(host.bot.pid, resource.RLIMIT_FSIZE, (room, usual[1]))
    try:
        assert "disk may be full" in (await host.roll(board)).text
        check_database(host.path)
        assert host.rolls == before
    finally:
        resource.prlimit(host.bot.pid, resource.RLIMIT_FSIZE, usual)
    await host.roll(board)
    assert host.rolls == before + 2


async def test_a_dead_chart_worker_is_replaced(host):
    first = await host.slash("craps odds")
    children = psutil.Process(host.bot.pid).children()
    (worker,) = (each for each in children if "spawn_main" in " ".join(each.cmdline()))
    worker.kill()
    assert 14.97 in figures_on(first.text)
    assert (await host.slash("craps odds")).text == first.text


async def test_a_backup_taken_during_play_holds_every_roll_shown(host, cli, monkeypatch, tmp_path):
    board = await host.roll(await host.slash("play"))
    before = host.rolls

    async def keep_playing(board):
        while not (tmp_path / "copy.db").exists():
            board = await host.roll(board)

    monkeypatch.setenv("DATABASE_PATH", str(host.path))
    await asyncio.gather(keep_playing(board), asyncio.to_thread(cli, "backup", "copy.db"))
    check_database(tmp_path / "copy.db")
    assert before <= rolls_in(tmp_path / "copy.db") <= host.rolls


async def test_a_press_during_a_slow_edit_is_shown_once_that_has_landed(host):
    hand = await host.slash("craps play")
    (menu,) = (part for part in walk(hand.body["components"]) if part["type"] == 3)
    first, second = (option["value"] for option in menu["options"][1:3])

    def chosen():
        parts = walk(host.discord.messages[hand.message])
        return [
            each["value"] for part in parts for each in part.get("options", ()) if each["default"]
        ]

    let_through = await host.discord.hold_next_answer(
        host.discord.press(hand, ALICE, menu["custom_id"], first)
    )
    later = await host.discord.press(hand, ALICE, menu["custom_id"], second)
    await until(lambda: later.seconds)
    let_through.set()
    await until(lambda: chosen() == [second])


@pytest.mark.parametrize(("command", "words"), [("play", "may cheat"), ("craps odds", "Smith")])
async def test_a_retry_that_finds_its_first_try_delivered_carries_on(host, command, words):
    host.discord.fail("POST", CALLBACK, 500, landed=True)
    shown = await host.slash(command)
    assert words in shown.text
    if command == "play":
        await until(
            lambda: host.sql("SELECT message FROM tables WHERE NOT closed") == [(shown.message,)]
        )


async def test_automod_is_named_and_is_no_bug(host):
    host.discord.fail("POST", CALLBACK, 400, code=200000)
    assert "Moderation here blocked" in (await host.slash("roll", dice="d20", label="rude")).text


async def test_a_board_is_edited_through_its_token_and_failing_that_through_the_channel(host):
    async def retired_with(channel_edits):
        old, before = await host.roll(await host.slash("play")), len(host.discord.channel_edits)
        if channel_edits:
            host.discord.fail("PATCH", "/webhooks/*", 404, code=10015)
        await host.slash("play")
        await until(lambda: "moved further down" in text_in(host.discord.messages[old.message]))
        return len(host.discord.channel_edits) - before

    await host.slash("play")
    assert [await retired_with(0), await retired_with(1)] == [0, 1]


async def test_a_press_that_is_too_old_to_answer_rolls_nothing(host, monkeypatch):
    board, before = await host.slash("play"), host.rolls
    with monkeypatch.context() as patch:
        patch.setattr(host.discord, "lag", 4)
        late = await host.press(board)
    await host.slash("history")
    assert (late.seconds, host.rolls) == (None, before)
    await host.roll(board)
    assert host.rolls == before + 2


async def test_a_resumed_connection_gives_games_fresh_time(host):
    await host.slash("play")
    host.sql("UPDATE tables SET deadline = 1 WHERE NOT closed")
    await host.discord.ask_to_reconnect()
    await until(
        lambda: host.sql("SELECT deadline FROM tables WHERE NOT closed")[0][0] > time.time() + 20
    )


async def test_the_log_shrinks_back_after_a_long_read(host):
    log = host.path.with_name("bot.db-wal")
    with files.snapshot(host.path) as reader:
        reader.execute("SELECT * FROM servers").fetchall()
        host.sql("CREATE TABLE ballast AS SELECT zeroblob(20000000) AS bytes")
    assert log.stat().st_size > 20_000_000
    for _ in range(3):
        await host.roll(await host.slash("play"))
    assert log.stat().st_size <= 8 * 2**20


async def test_health_is_good_only_while_the_bot_runs_and_restore_waits_for_it(
    host, cli, monkeypatch
):
    monkeypatch.setenv("DATABASE_PATH", str(host.path))
    await until(lambda: health.state_of(host.path) == health.WELL)
    assert "able to write" in cli("health")
    cli("backup", "copy.db")
    assert "Stop it, and then restore" in await asyncio.to_thread(cli.refusal, "restore", "copy.db")
    await host.roll(await host.slash("play"))


async def test_a_name_that_waits_out_a_global_rate_limit_blocks_no_later_request(host, monkeypatch):
    def leaders(member):
        host.sql(f"UPDATE standings SET player = {member} WHERE player")
        return host.slash("leaderboard", board="wins")

    await host.roll(await host.slash("play"))
    monkeypatch.setattr(host.discord, "retry_after", 1.2)
    host.discord.fail("GET", "/guilds/*/members/*", 429)
    assert "<@555>" in (await leaders(555)).text
    await asyncio.sleep(0.5)
    assert "user556" in (await leaders(556)).text
    await leaders(ALICE)


async def test_a_member_is_told_when_discord_hides_the_notice_of_their_hidden_roll(
    host, monkeypatch
):
    async def is_told():
        host.discord.follow_ups.clear()
        await host.slash("roll", dice="d20", hidden=True)
        await until(lambda: host.discord.follow_ups)
        await host.slash("history")
        return "Use External Apps" in host.discord.follow_ups[-1].text

    assert not await is_told()
    monkeypatch.setattr(host.discord, "forces_privacy", True)
    assert await is_told()


async def test_a_form_that_was_delivered_before_its_retry_is_no_fault(host):
    (server,) = host.discord.servers
    asked = await host.discord.slash(
        server, server + 1, ALICE, "checkdie", counts="1,200 1,100 1,300"
    )
    question = await asked.next_message()
    (menu,) = (part for part in walk(question.body["components"]) if part["type"] == 3)
    describe_it = menu["custom_id"], menu["options"][-1]["value"]
    sheet = await (await host.discord.press(question, ALICE, *describe_it)).answer()
    host.discord.follow_ups.clear()
    host.discord.fail("POST", CALLBACK, 500, landed=True)
    form = await host.discord.press(sheet, ALICE, sheet.buttons["Open the form"])
    assert (await form.answer()).body["title"]
    await asyncio.sleep(1.3)  # discord.py tries again after a second
    assert not host.discord.follow_ups
