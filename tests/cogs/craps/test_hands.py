import re

from bot.store import craps, opening, servers
from tests.support.messages import dice_in
from tests.support.world import ids_of, menu_of, says_privately, standings_of, text_of


def thrown(world):
    return [(code // 6 + 1, code % 6 + 1) for (code,) in world.sql("SELECT dice FROM throws")]


async def play_hands(world, count, member=None):
    for _ in range(count):
        board = await world.board(member, "craps play")
        await world.press(member or world.alice, board, "Finish the hand")


async def test_a_hand_is_thrown_to_its_seven_out_and_joins_the_records(world):
    board = await world.board(command="craps play")
    assert "secretly have some control" in text_of(board)
    await world.press(world.alice, board, "Throw")
    assert dice_in(text_of(board)) == thrown(world)
    assert world.sql("SELECT * FROM standings") == [], "a hand counts once it is over"
    await world.press(world.alice, board, "Finish the hand")
    throws = thrown(world)
    assert (sum(throws[-1]), list(ids_of(board))) == (7, ["Play again"])
    assert "seven out" in text_of(board)
    standings = standings_of(await world.run(world.bob, "leaderboard", board="hands"))
    assert f"{world.alice.name} **{len(throws)} throws**" in standings
    assert dice_in(text_of(await world.run(world.alice, "history"))) == throws[::-1][:15]
    export = world.file(await world.run(world.alice, "export"), ".csv")
    assert export.count(b",craps,") == 2 * len(throws)
    assert world.one("SELECT secret FROM hands").hex() not in world.everything_sent()


async def test_the_chosen_set_is_used_and_logged(world):
    await world.run(world.admin, "house craps", theta=1.0)
    board = await world.board(command="craps play")
    (three_v,) = (value for label, value in menu_of(board).items() if "Set: 3V" in label)
    await world.alice.select(board, [three_v])
    await world.press(world.alice, board, "Finish the hand")
    assert world.sql("SELECT DISTINCT dice_set FROM throws") == [("3531",)]
    assert all(left not in (1, 6) and right not in (2, 5) for left, right in thrown(world))


async def test_only_the_shooter_throws_and_only_once_a_press(world):
    board = await world.board(command="craps play")
    throw = ids_of(board)["Throw"]
    assert says_privately(await world.press(world.bob, board, "Throw"), "someone else's")
    await world.together(*(world.press_id(world.alice, board, throw) for _ in range(3)))
    assert len(thrown(world)) == 1
    await world.press(world.alice, board, "Finish the hand")
    assert says_privately(await world.press_id(world.alice, board, throw), "hand is over")


async def test_a_hand_survives_a_restart_and_finishes_if_abandoned(world):
    first = await world.board(command="craps play")
    await world.press(world.alice, first, "Throw")
    await world.restart()
    board = await world.board(command="craps play")
    assert (dice_in(text_of(board)), ids_of(first)) == (thrown(world), {})
    await world.env.advance_time(601)
    assert "seven out" in text_of(board)


async def test_a_members_talent_is_fixed_and_never_shown(world):
    for member in [world.join(f"shooter{number}") for number in range(12)]:
        await play_hands(world, 2, member)
    talents = world.sql("SELECT min(theta), max(theta) FROM hands GROUP BY player")
    assert all(low == high for low, high in talents)
    assert {0} < {low for low, _ in talents} <= {0, 0.25, 0.5, 0.75}
    assert "% dice control" not in world.everything_sent()


async def test_the_board_says_what_each_throw_did_and_what_comes_next(world):
    meanings, board = set(), await world.board(command="craps play")
    assert re.search(r"until you seven out.*A set is how you hold", text_of(board), re.S)
    point = None
    while len(meanings) < 6:
        await world.press(world.alice, board, "Throw")
        total = sum(thrown(world)[-1])
        if point is None and total in (7, 11, 2, 3, 12):
            meaning = "wins at once ✅" if total in (7, 11) else "loses at once ❌"
        elif point is None:
            meaning, point = "is now the point", total
        elif total in (point, 7):
            meaning, point = "the point wins ✅" if total == point else "seven out ❌", None
        else:
            meaning = "changes nothing"
        meanings.add(meaning)
        assert [line for line in text_of(board).splitlines() if dice_in(line)][-1].endswith(meaning)
        if "seven out" in meaning:
            await world.press(world.alice, board, "Play again")
        assert (f"Throw {point} again" if point else "7 or 11 wins") in text_of(board)


async def test_play_again_keeps_the_shooters_board_and_set_and_gives_others_their_own(world):
    board = await world.board(command="craps play")
    await world.alice.select(board, ["3531"])
    await world.press(world.alice, board, "Finish the hand")
    again = ids_of(board)["Play again"]
    bobs = (await world.press(world.bob, board, "Play again")).response
    assert "hand over" in text_of(board)
    await world.together(*(world.press_id(world.alice, board, again) for _ in range(2)))
    assert world.sql("SELECT player, chosen, message FROM hands WHERE NOT closed ORDER BY id") == [
        (world.bob.id, None, bobs.id),
        (world.alice.id, "3531", board.id),
    ]
    assert ids_of(board)["Throw"] == "throw:3:0"


async def test_an_open_hand_follows_a_change_of_control_into_the_new_audit(world):
    await world.run(world.admin, "house craps", theta=0.0)
    board = await world.board(command="craps play")
    await world.alice.select(board, ["2323"])
    await world.press(world.alice, board, "Throw")
    assert "no dice control" in text_of(board)
    await world.run(world.admin, "house craps", theta=1.0)
    assert "100% dice control" in text_of(board)
    await world.press(world.alice, board, "Finish the hand")
    later = thrown(world)[1:]
    assert not {face for dice in later for face in dice} & {1, 6}
    async with opening.reader(world.path) as db:
        record = await craps.record(db, await servers.load(db, world.guild.id), world.alice.id)
    assert sorted(throw.dice for throw in record.throws.elements()) == sorted(later)
    assert not record.lengths


async def test_a_hand_that_times_out_says_so_and_history_marks_the_bots_throws(world):
    board, untouched = [await world.board(who, "craps play") for who in (world.alice, world.bob)]
    await world.env.advance_time(300)
    await world.press(world.alice, board, "Throw")
    await world.env.advance_time(400)
    assert "before the first throw" in text_of(untouched)
    assert len(thrown(world)) == 1
    await world.env.advance_time(201)
    assert f"I finished the hand with {len(thrown(world)) - 1} throw" in text_of(board)
    history = text_of(await world.run(world.alice, "history")).splitlines()
    marks = ["auto-rolled" in line for line in history if dice_in(line)]
    assert marks == ([True] * (len(thrown(world)) - 1) + [False])[:15]
    world.sql("DELETE FROM throws WHERE number > 2")
    assert text_of(await world.run(world.alice, "history")).count("auto-rolled") == 1


async def test_play_again_leaves_a_finished_board_alone_while_another_hand_is_open(world):
    first = await world.board(command="craps play")
    await world.press(world.alice, first, "Finish the hand")
    await world.board(command="craps play")
    assert "Throw" in ids_of(await world.press(world.alice, first, "Play again"))
    assert "hand over" in text_of(first)
