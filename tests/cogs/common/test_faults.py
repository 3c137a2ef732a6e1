"""Faults on Discord's side that need a clock to move. The rest are in tests/process."""

import time

from cogs.common.replies import APOLOGY
from tests.support.invariants import check_database
from tests.support.world import ids_of, says_privately, text_of


async def waiting_for_bob(world):
    board = await world.board()
    for member in (world.bob, world.alice, world.alice):
        await world.press(member, board, "Roll")
    assert f"Waiting for {world.bob.name}" in text_of(board)
    return board


def edits(world):
    return sum(request.method == "PATCH" for request in world.env.http_requests)


async def test_a_deleted_board_loses_no_round_and_comes_back_with_a_command(world):
    board = await waiting_for_bob(world)
    world.env.backend.delete_message(board.channel_id, board.id)
    await world.env.advance_time(46)
    assert world.one("SELECT count(*) FROM duel_rolls WHERE won IS NOT NULL") == 6
    assert "Round 2" in text_of(await world.board())


async def test_the_games_of_a_deleted_channel_finish_and_close(world):
    await waiting_for_bob(world)
    await world.press(world.bob, await world.board(world.bob, "craps play"), "Throw")
    world.env.backend.delete_channel(world.channel.id)
    await world.env.advance_time(3600)
    assert world.sql("SELECT closed FROM tables UNION ALL SELECT closed FROM hands") == [(1,), (1,)]
    check_database(world.path)


async def test_a_forbidden_edit_is_not_retried_and_a_press_still_leads_to_the_proof(world):
    board = await world.board(command="roll")
    await world.restart()
    world.env.inject_error("PATCH", "*", status=403, code=50001, times=1)
    before = edits(world)
    await world.env.advance_time(24 * 3600)
    assert edits(world) == before + 1
    assert "Roll" in ids_of(board)
    notice = await world.press(world.alice, board, "Roll")
    assert says_privately(notice, "has closed")
    assert world.file(await world.press(world.alice, notice.response, "Reveal"), ".json")


async def test_a_timer_that_cannot_write_tries_again(world, monkeypatch):
    board = await waiting_for_bob(world)
    with monkeypatch.context() as patch:
        patch.setattr("bot.store.database._LONGEST_WAIT", -1)
        await world.env.advance_time(46)
        assert "Waiting" in text_of(board)
    await world.env.advance_time(31)
    assert "Waiting" not in text_of(board)


async def test_a_bug_is_apologised_for_logged_and_rolled_back(world, monkeypatch, caplog):
    board = await world.board()
    before = world.dump()
    with monkeypatch.context() as patch:
        patch.setattr("bot.store.standings.score", lambda *_: 1 / 0)
        assert says_privately(await world.press(world.alice, board, "Roll"), APOLOGY)
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()
    assert world.dump() == before


async def test_nobody_times_out_while_discord_is_away_or_just_after(world):
    board = await waiting_for_bob(world)
    await world.env.bot.get_shard(0).disconnect()
    await world.env.advance_time(3600)
    await world.reconnect()
    await world.env.advance_time(40)
    assert "Waiting" in text_of(board)
    await world.env.advance_time(6)
    assert "Waiting" not in text_of(board)


async def test_a_file_never_passes_the_limit_on_a_whole_request(world, monkeypatch):
    monkeypatch.setattr("cogs.common.replies._REQUEST_BYTES", 2**20 + 150_000)
    for _ in range(4):
        await world.run(world.alice, "roll", dice="1000d1000")
    with world.file_size_limit(500 * 2**20):
        assert len(world.file(await world.run(world.alice, "export"), ".zip")) <= 150_000


async def test_commands_are_answered_when_the_hosts_clock_jumps(world, monkeypatch):
    await world.run(world.alice, "roll", dice="d20")
    usual = time.time
    monkeypatch.setattr("cogs.common.replies.now", lambda: usual() + 3600)
    assert "🎲" in text_of(await world.run(world.alice, "roll", dice="d20"))
