"""Back up, play on, and restore."""

import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.errors import Refusal
from bot.services.privacy import Privacy
from bot.store import backups, erasure_list
from tests.support.invariants import check_database
from tests.support.world import text_of

LOGS = ("duel_rolls", "throws", "tabletop_rolls")


@pytest.fixture
def backup(world, tmp_path):
    def take():
        backups.back_up(world.path, tmp_path / "backup.db")

    return take


@pytest.fixture
def restore(world, cli, monkeypatch):
    monkeypatch.setenv("DATABASE_PATH", str(world.path))

    async def stop_restore_and_start():
        said = []
        with ThreadPoolExecutor() as thread:  # the command has an event loop of its own
            await world.restart(
                meanwhile=lambda: said.append(thread.submit(cli, "restore", "backup.db").result())
            )
        return said[0]

    return stop_restore_and_start


async def test_no_seal_gives_its_dice_again_and_what_was_backed_up_still_verifies(
    world, backup, restore, cli, tmp_path
):
    async def play_on():
        for command, label in (("play", "Roll ×10"), ("craps play", "Throw")):
            await world.press(world.alice, await world.board(command=command), label)
        await world.run(world.alice, "roll", dice="20d20")
        await world.run(world.alice, "daily")

    def open_seals():
        return set(
            world.sql(
                "SELECT secret FROM tables WHERE NOT closed UNION SELECT secret FROM hands"
                " WHERE NOT closed UNION SELECT secret FROM runs WHERE NOT revealed"
                " UNION SELECT secret FROM cases WHERE closed_at IS NULL"
            )
        )

    board = await world.board(mystery=True)
    await play_on()
    backup()
    logs, seals = [world.sql(f"SELECT * FROM {log}") for log in LOGS], open_seals()
    assert len(seals) == 4
    await play_on()

    assert "Closed 3 open games" in await restore()
    assert open_seals() == set()
    for log, rows in zip(LOGS, logs, strict=True):
        assert world.sql(f"SELECT * FROM {log}")[: len(rows)] == rows
    for proof in (
        await world.press_id(world.alice, board, "reveal:1"),
        await world.run(world.alice, "verify"),
    ):
        (tmp_path / "proof.json").write_bytes(world.file(proof, ".json"))
        assert cli.json("verify", "proof.json")["valid"]
    await play_on()
    assert (len(open_seals()), open_seals() & seals) == (4, set())
    check_database(world.path)


async def test_a_round_that_was_half_played_is_finished(world, backup, restore):
    board = await world.board(command="roll")
    await world.press(world.bob, board, "Roll")
    backup()
    await restore()
    assert world.sql("SELECT count(*), max(round) FROM duel_rolls") == [(5, 2)]
    check_database(world.path)


async def test_no_old_button_reaches_a_new_roll_even_after_two_restores(world, backup, restore):
    backup()
    notices = []
    for _ in range(3):
        notices += (await world.run(world.alice, "roll", dice="d20", hidden=True)).followups
        for old in notices[:-1]:
            assert (await world.press(world.alice, old, "Reveal")).response.ephemeral
        assert world.sql("SELECT revealed FROM runs") == [(0,)]
        await restore()


async def test_nobody_who_was_erased_returns_even_if_the_database_is_lost(world, backup, restore):
    guild, channel, admin = world.new_server()
    await admin.slash(channel, "roll")
    for member in (world.alice, world.bob):
        await world.run(member, "roll")
    await world.erase(world.bob)
    await world.run(world.bob, "roll", dice="d20", label="Back again")
    backup()
    await world.erase(world.alice)
    await world.press(admin, (await admin.slash(channel, "house erase")).response, "Yes, erase it")
    listed = erasure_list.path_for(world.path).read_text()
    await world.env.bot.close()
    world.path.write_text("damaged" * 99)

    assert "repeated 2 erasures" in await restore()
    for erased in (world.alice, guild, admin):
        assert str(erased.id) not in world.dump() + listed
    assert "Back again" in text_of(await world.run(world.bob, "history"))
    check_database(world.path)


async def test_an_old_list_that_is_put_back_hides_no_erasure(world, backup, restore):
    await world.run(world.alice, "roll", dice="d20")
    backup()
    copy = (listed := erasure_list.path_for(world.path)).read_text()
    await world.erase(world.alice)
    whole = listed.read_text()
    listed.write_text(copy)
    assert "may be back" not in await restore()
    assert str(world.alice.id) not in world.dump()
    assert listed.read_text() == whole


async def test_an_erasure_that_was_refused_is_not_carried_out_by_a_restore(world, backup, restore):
    await world.run(world.alice, "roll", dice="d20")
    backup()
    world.sql("CREATE TRIGGER full BEFORE UPDATE ON host BEGIN SELECT zeroblob(2000000000000); END")
    with pytest.raises((Refusal, sqlite3.Error)):
        await world.env.bot.service(Privacy).erase_member(world.alice.id, 0)
    assert "repeated 0 erasures" in await restore()
    assert str(world.alice.id) in world.dump()


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
async def test_root_leaves_the_files_to_their_owner(world, backup, restore):
    backup()
    os.chown(world.path, 4321, 4321)
    await restore()
    assert {file.stat().st_uid for file in (world.path, erasure_list.path_for(world.path))} == {
        4321
    }


async def test_a_hosts_commands_find_the_database_of_the_systemd_service(world, cli, tmp_path):
    backups.back_up(world.path, tmp_path / "service" / "cheatdice.db")
    assert "Copied" in cli("backup", "copy.db")
