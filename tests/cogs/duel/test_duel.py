import re

import pytest

from bot.audit.verdict import Verdict
from bot.dice.seal import Seal
from tests.support.cards import verdict_on
from tests.support.messages import dice_in
from tests.support.tables import logged, two_members
from tests.support.world import ids_of, says_privately, text_of


def rolls(world):
    return world.one("SELECT count(*) FROM duel_rolls")


async def test_a_new_board_warns_of_cheating_and_shows_its_fingerprint(world):
    board = await world.board()
    assert list(ids_of(board)) == ["Roll", "Roll ×10", "Leave", "Audit the house", "End"]
    fingerprint = Seal(world.one("SELECT secret FROM tables")).fingerprint
    assert re.search(f"The house may cheat.*\n-# Seal {fingerprint[:24]}", text_of(board))
    assert not board.ephemeral


async def test_roll_opens_a_table_and_shows_what_it_logged(world):
    board = await world.board(command="roll")
    assert dice_in(text_of(board)) == logged(world, 1)
    assert re.search(r"wins: (a|higher) ", text_of(board))


async def test_commands_post_the_board_anew_and_retire_the_old_one(world):
    first = await world.board(command="roll")
    second = await world.board(command="roll")
    third = await world.board(world.bob)
    assert [ids_of(first), ids_of(second)] == [{}, {}]
    assert "moved further down" in text_of(first)
    assert "Round 2" in text_of(third)
    assert world.one("SELECT message FROM tables") == third.id


async def test_an_open_table_blocks_the_options_of_play(world):
    await world.board()
    assert says_privately(await world.run(world.bob, "play", bots=2), "already open")
    assert world.one("SELECT count(*) FROM seats") == 2


async def test_bots_roll_honestly_and_the_start_rotates(world):
    board, starters = await world.board(bots=2), []
    for _ in range(5):
        await world.press(world.alice, board, "Roll")
        starters.append(text_of(board).splitlines()[3].split("  ")[1].removesuffix(" 🏆"))
    assert starters == [world.alice.name, "**House**", "Bot\xa0A", "Bot\xa0B", world.alice.name]
    assert world.sql("SELECT DISTINCT seat FROM duel_rolls WHERE shown != fair") == [(2,)]


async def test_roll_times_ten_plays_ten_rounds_for_a_lone_member(world):
    board = await world.board()
    await world.press(world.alice, board, "Roll ×10")
    assert "Rounds 1–10" in text_of(board)
    assert (rolls(world), len(dice_in(text_of(board)))) == (20, 20)
    burst = ids_of(board)["Roll ×10"]
    assert says_privately(await world.press(world.bob, board, "Roll ×10"), "alone")
    await world.press(world.bob, board, "Roll")
    assert "Roll ×10" not in ids_of(board)
    assert says_privately(await world.press_id(world.alice, board, burst), "alone")


async def test_a_newcomer_in_mid_round_plays_from_the_next(world):
    board, carol = await two_members(world), world.join("carol")
    await world.press(world.alice, board, "Roll")
    await world.press(carol, board, "Roll")
    assert f"Waiting for {world.bob.name}" in text_of(board)
    assert f"In from the next round: {carol.name}" in text_of(board)
    for member in (world.bob, world.bob, world.alice):
        await world.press(member, board, "Roll")
    assert [len(logged(world, number)) for number in (2, 3)] == [3, 4]


async def test_a_second_or_stale_press_rolls_nothing_and_shows_the_board(world):
    board = await two_members(world)
    await world.press(world.alice, board, "Roll")
    before, shown = world.dump(), text_of(board)
    await world.press(world.alice, board, "Roll")
    await world.press_id(world.bob, board, "roll:1:1")
    assert (world.dump(), text_of(board)) == (before, shown)


async def test_simultaneous_presses_roll_once_each(world):
    board = await two_members(world)
    roll = ids_of(board)["Roll"]
    await world.together(
        *(world.press_id(member, board, roll) for member in (world.alice, world.bob) * 3)
    )
    assert rolls(world) == 6
    assert dice_in(text_of(board)) == logged(world, 2)
    assert ids_of(board)["Roll"] == "roll:1:3"


async def test_simultaneous_commands_leave_one_table_and_one_board(world):
    members = (world.alice, world.bob, world.admin)
    results = await world.together(*(member.slash(world.channel, "play") for member in members))
    assert world.one("SELECT count(*) FROM tables") == 1
    live = [result.response.id for result in results if ids_of(result)]
    assert live == [world.one("SELECT message FROM tables")]


async def test_a_member_who_times_out_is_rolled_for_and_loses_their_seat(world):
    board = await two_members(world)
    await world.press(world.alice, board, "Roll")
    await world.env.advance_time(44)
    assert "Waiting for" in text_of(board)
    await world.env.advance_time(2)
    assert dice_in(text_of(board)) == logged(world, 2)
    assert world.sql("SELECT player FROM seats WHERE NOT present") == [(world.bob.id,)]
    assert "Roll ×10" in ids_of(board)


async def test_an_idle_table_closes_after_ten_minutes(world):
    board = await world.board(command="roll")
    await world.env.advance_time(599)
    assert "Roll" in ids_of(board)
    await world.env.advance_time(2)
    assert list(ids_of(board)) == ["Reveal", "Audit the house", "Play again"]


@pytest.mark.parametrize("label", ["Leave", "End"])
async def test_nobody_can_walk_away_from_a_begun_round(world, label):
    board = await two_members(world)
    await world.press(world.bob, board, "Roll")
    await world.press(world.alice, board, label)
    assert len(logged(world, 2)) == 3
    assert ("Table closed" in text_of(board)) == (label == "End")


async def test_the_table_closes_when_its_last_member_leaves(world):
    board = await world.board(bots=1)
    await world.press(world.alice, board, "Leave")
    assert world.sql("SELECT closed FROM tables") == [(1,)]
    assert "Roll" not in ids_of(board)
    assert ids_of(await world.board())["Roll"] == "roll:2:1"


async def test_a_press_by_someone_not_entitled_changes_nothing(world):
    board = await two_members(world)
    before = world.dump()
    assert says_privately(await world.press(world.bob, board, "End"), "at the table longest")
    assert says_privately(await world.press(world.admin, board, "Leave"), "not at this table")
    assert says_privately(await world.press_id(world.bob, board, "call:1:1"), "mystery tables")
    assert world.dump() == before
    await world.press(world.admin, board, "End")
    await world.env.advance_time(21)  # for the last challenge
    assert "Table closed" in text_of(board)


async def test_a_full_table_turns_a_newcomer_away(world):
    board = await world.board(bots=10)
    before = world.dump()
    assert says_privately(await world.press(world.bob, board, "Roll"), "full")
    assert says_privately(await world.run(world.bob, "roll"), "full")
    assert world.dump() == before


@pytest.mark.parametrize("label", ["Roll", "Roll ×10", "Leave", "End"])
async def test_a_press_on_a_closed_table_changes_nothing(world, label):
    board = await world.board(command="roll")
    stale = ids_of(board)[label]
    await world.press(world.alice, board, "End")
    before = world.dump()
    assert says_privately(await world.press_id(world.alice, board, stale), "has closed")
    assert world.dump() == before


@pytest.mark.parametrize("custom_id", ["dance:1", "roll:1", "roll:one:1", "roll:1:1:1"])
async def test_an_unknown_button_is_answered(world, custom_id):
    result = await world.press_id(world.alice, await world.board(), custom_id)
    assert says_privately(result, "run the command again")


async def test_a_round_survives_a_restart(world):
    board = await two_members(world)
    await world.press(world.alice, board, "Roll")
    shown = logged(world, 2)
    await world.restart(down_for=3_600)
    await world.press(world.bob, board, "Roll")
    assert set(shown) <= set(dice_in(text_of(board)))
    assert dice_in(text_of(board)) == logged(world, 2)


async def test_a_restart_grants_a_fresh_45_seconds(world):
    board = await two_members(world)
    await world.press(world.alice, board, "Roll")
    await world.restart(down_for=3_600)
    await world.env.advance_time(40)
    assert "Waiting for" in text_of(board)
    await world.env.advance_time(6)
    assert dice_in(text_of(board)) == logged(world, 2)
    assert rolls(world) == 6


async def test_each_channel_has_its_own_table(world):
    await world.board()
    other = await world.bob.slash(world.guild.create_text_channel("other"), "roll")
    assert ids_of(other)["Roll"] == "roll:2:2"


async def test_alphadice_is_helped_kept_off_the_leaderboard_and_caught(world):
    alpha = world.join("dave", nick="aLpHaDiCe")
    await world.press(alpha, await world.board(alpha), "Roll ×10", times=10)
    assert world.sql("SELECT DISTINCT player FROM duel_rolls WHERE shown != fair") == [(alpha.id,)]
    assert world.sql("SELECT * FROM standings") == []
    assert verdict_on(await world.run(world.bob, "audit", player=alpha)) is Verdict.BIASED
