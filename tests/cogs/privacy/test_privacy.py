import re

import pytest

from bot.store import erasures, files
from tests.support.invariants import check_database
from tests.support.world import ids_of, says_privately, text_of

DAY = 24 * 3600


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(erasures, "BATCH", 7)


async def leave_traces(world, member, channel):
    """Put the member in every table of the database. Gives the board of a closed table."""
    await member.slash(channel, "house set", win_percent=60)
    await member.slash(channel, "roll", dice="3d20", label="Purple wyvern")
    await member.slash(channel, "checkdie", counts="5 5 5 5")
    await world.press(member, (await member.slash(channel, "craps play")).response, "Throw")
    board = (await member.slash(channel, "play", mystery=True)).response
    for label in ("Roll ×10", "Honest", "End"):
        await world.press(member, board, label)
    await member.slash(channel, "roll")
    return board


def servers(world):
    return {server for (server,) in world.sql("SELECT id FROM servers")}


async def test_erasing_a_member_removes_them_from_every_server_and_the_files(world, tmp_path):
    guild, channel, _ = world.new_server(owner=world.admin.user)
    await leave_traces(world, world.admin, world.channel)
    await leave_traces(world, guild.add_member(world.admin.user), channel)
    await world.erase(world.admin)
    assert str(world.admin.id) not in world.dump()
    on_disk = b"".join(file.read_bytes() for file in tmp_path.glob("bot.db*"))
    assert b"Purple wyvern" not in on_disk
    assert world.admin.id.to_bytes(8) not in on_disk
    check_database(world.path)


async def test_other_members_records_and_proofs_still_hold(world):
    closed = await leave_traces(world, world.admin, world.channel)
    board = await world.board(world.bob, "roll")
    await world.press(world.admin, board, "Roll")
    await world.press(world.bob, board, "Roll")

    async def others_view():
        reveal = await world.press(world.bob, closed, "Reveal")
        audit = await world.run(world.bob, "audit")
        return world.file(reveal, ".json"), text_of(audit).partition("**Wins")[0]

    before = await others_view()
    await world.erase(world.admin)
    assert await others_view() == before
    await world.press(world.bob, board, "Roll", times=2)
    assert world.admin.name not in text_of(board)
    assert "Round 5" in text_of(board)
    check_database(world.path)


async def test_open_boards_drop_an_erased_member_at_once(world):
    board, hand = await world.board(), await world.board(command="craps play")
    await world.press(world.bob, board, "Roll")
    assert f"Waiting for {world.alice.name}" in text_of(board)
    await world.erase(world.alice)
    assert world.alice.name not in text_of(board)
    assert (ids_of(board)["Roll"], ids_of(hand)) == ("roll:1:2", {})


async def test_what_a_reader_kept_in_the_log_goes_with_the_next_write(world, tmp_path):
    await world.run(world.alice, "roll", dice="d20", label="Purple wyvern")
    with files.snapshot(world.path) as db:
        db.execute("SELECT * FROM servers").fetchall()
        await world.erase(world.alice)
    await world.run(world.bob, "roll")
    assert not any(b"Purple wyvern" in file.read_bytes() for file in tmp_path.glob("bot.db*"))


async def test_nothing_is_erased_without_a_confirmation(world):
    await world.run(world.alice, "roll")
    before, message = world.dump(), (await world.run(world.alice, "privacy")).response
    await world.press(world.alice, message, "Erase my data")
    await world.press(world.alice, message, "Cancel")
    await world.press(world.admin, await world.board(world.admin, "house erase"), "Cancel")
    assert (world.dump(), ids_of(message)) == (before, {})


async def test_a_member_can_erase_themselves_from_a_direct_message(world):
    await world.run(world.alice, "roll", dice="d20")
    message = (await world.alice.user.slash("privacy")).response
    for label in ("Erase my data", "Yes, erase it"):
        await world.alice.user.click(message, label=label)
    assert str(world.alice.id) not in world.dump()


async def test_house_erase_removes_one_server_and_its_ids_are_never_reused(world):
    _, channel, other_admin = world.new_server()
    await leave_traces(world, other_admin, channel)

    def rows():
        return {
            row
            for row in world.dump().splitlines()
            if not re.search('_sequence|"host"|"listed_', row)
        }

    before = rows()
    await leave_traces(world, world.admin, world.channel)
    board = await world.board()
    await world.press(world.admin, await world.board(world.admin, "house erase"), "Yes, erase it")
    assert rows() == before
    assert "has been erased" in text_of(board)
    assert says_privately(await world.press_id(world.admin, board, "roll:4:2"), "is gone")
    assert ids_of(await world.board())["Roll"] == "roll:5:1"


async def test_an_erasure_that_was_cut_short_is_finished_after_a_restart(world):
    await leave_traces(world, world.admin, world.channel)
    await world.restart(
        meanwhile=lambda: world.sql("INSERT INTO erasures VALUES ('member', ?)", world.admin.id)
    )
    assert str(world.admin.id) not in world.dump()


@pytest.mark.parametrize("offline", [False, True])
async def test_a_server_that_removed_the_bot_is_erased_after_30_days(world, offline):
    guild, channel, admin = world.new_server()
    await admin.slash(channel, "roll")
    await world.run(world.alice, "roll")
    if offline:
        await world.restart(meanwhile=lambda: world.env.backend.remove_guild(guild.id))
    else:
        world.env.backend.remove_guild(guild.id)
    await world.env.advance_time(29.5 * DAY)
    assert servers(world) == {guild.id, world.guild.id}
    await world.env.advance_time(2 * DAY)
    assert servers(world) == {world.guild.id}


async def test_a_server_that_adds_the_bot_back_keeps_its_data(world):
    await world.run(world.alice, "roll")
    world.env.backend.remove_guild(world.guild.id)
    await world.env.advance_time(29 * DAY)
    world.add_bot_back()
    await world.env.advance_time(40 * DAY)
    assert servers(world) == {world.guild.id}


async def test_an_outage_never_counts_as_removal(world):
    await world.run(world.alice, "roll")
    world.env.backend.emit("GUILD_DELETE", {"id": str(world.guild.id), "unavailable": True})
    await world.env.advance_time(40 * DAY)
    assert world.sql("SELECT id, removed_at FROM servers") == [(world.guild.id, None)]


async def test_the_counts_of_checkdie_are_kept_for_30_days(world):
    message = (await world.run(world.alice, "checkdie", counts="5 5 5 5")).response
    await world.env.advance_time(32 * DAY)
    assert "no longer have" in text_of(await world.press(world.alice, message, "Show working"))


async def test_days_when_a_shard_is_away_do_not_count(world):
    guild, channel, admin = world.new_server()
    await admin.slash(channel, "roll")
    world.env.backend.remove_guild(guild.id)
    await world.env.settle()
    await world.env.bot.get_shard(0).disconnect()
    await world.env.advance_time(40 * DAY)
    assert guild.id in servers(world)
    await world.reconnect()
    await world.env.advance_time(29 * DAY)
    assert guild.id in servers(world)
    await world.env.advance_time(2 * DAY)
    assert guild.id not in servers(world)


async def test_a_removal_that_discord_py_missed_is_still_noticed(world):
    guild, channel, admin = world.new_server()
    await admin.slash(channel, "roll")
    del world.env.backend.guilds[guild.id]  # with no event, as while a shard identifies afresh
    await world.env.advance_time(32 * DAY)
    assert world.env.bot.get_guild(guild.id)
    assert guild.id not in servers(world)


async def test_a_server_with_only_the_commands_is_kept_for_as_long_as_it_plays(world):
    with world.without_the_bot_user():
        for _ in range(4):
            await world.run(world.alice, "roll", dice="d20")
            await world.restart()
            await world.env.advance_time(20 * DAY)
        assert world.one("SELECT count(*) FROM tabletop_rolls") == 4
        await world.env.advance_time(12 * DAY)
    assert servers(world) == set()


async def test_days_when_the_bot_is_down_do_not_count(world):
    with world.without_the_bot_user():
        await world.run(world.alice, "roll", dice="d20")
        await world.restart()
        await world.env.advance_time(20 * DAY)
        await world.restart(down_for=31 * DAY)
        await world.env.advance_time(9 * DAY)
        assert servers(world) == {world.guild.id}
        await world.env.advance_time(2 * DAY)
    assert servers(world) == set()


async def test_alphadice_can_be_erased_mid_round_and_the_table_plays_on(world):
    helped, board = world.join("AlphaDice"), await world.board(world.alice, "roll")
    await world.press(helped, board, "Roll")
    await world.erase(helped)
    await world.press(world.alice, board, "Roll", times=2)
    assert "Round 3" in text_of(board)
    await world.erase(world.alice)
    assert [each for each in (helped, world.alice) if str(each.id) in world.dump()] == []
    check_database(world.path)
