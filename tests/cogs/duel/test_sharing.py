"""Several members at one table. tests/duel/test_turns.py has the finer points of the rules."""

from tests.support.cards import waiting_for
from tests.support.invariants import check_database
from tests.support.messages import dice_in
from tests.support.tables import logged, rounds_of, two_members
from tests.support.world import ids_of, says_privately, text_of


async def test_rolling_and_leaving_over_and_over_plays_none_of_anothers_rounds(world):
    board = await world.board(mystery=True)
    for _ in range(5):
        for label in ("Roll", "Leave"):
            await world.press(world.bob, board, label)
    await world.env.advance_time(300)
    assert (rounds_of(world, world.alice), rounds_of(world, world.bob)) == ([], [1])
    assert says_privately(await world.press(world.alice, board, "Honest"), "26 points")


async def test_a_crowd_is_told_and_rolled_in_after_a_short_wait(world):
    board, crowd = await world.board(command="roll"), [world.join(f"m{n}") for n in range(9)]
    assert not (await world.press(world.bob, board, "Roll")).followups
    presses = [await world.press(member, board, "Roll") for member in crowd[1:]]
    presses.append(await world.run(crowd[0], "roll"))
    for pressed in presses:
        (told,) = pressed.followups
        assert told.ephemeral
        assert "I will roll your dice as soon as it ends" in text_of(told)
    await world.env.advance_time(21)
    assert [rounds_of(world, member) for member in crowd] == [[3]] * 9
    assert rounds_of(world, world.bob) == [2]
    text = text_of(presses[-1])
    assert waiting_for(text) == "bob"
    assert set(dice_in(text.replace("\xa0", " "))) == {*logged(world, 2), *logged(world, 3)}
    check_database(world.path)


async def test_a_timeout_says_so_and_a_roll_just_after_it_reseats_the_member(world):
    board = await two_members(world)
    await world.press(world.alice, board, "Roll")
    late = ids_of(board)["Roll"]
    await world.env.advance_time(46)
    await world.restart()
    await world.press(world.alice, board, "Roll")
    assert "bob ran out of time" in text_of(board)
    await world.press_id(world.bob, board, late)
    assert "ran out of time" not in text_of(board)
    assert rounds_of(world, world.bob) == [1, 2]
    await world.press(world.alice, board, "Roll")
    assert waiting_for(board) == "bob"


async def test_an_opener_who_left_and_came_back_cannot_end_the_table(world):
    board = await two_members(world)
    await world.press(world.alice, board, "Leave")
    assert says_privately(await world.press(world.alice, board, "End"), "longest")
    await world.press(world.alice, board, "Roll")
    assert says_privately(await world.press(world.alice, board, "End"), "longest")
    await world.press(world.bob, board, "End")
    assert "Table closed" in text_of(board)


async def test_end_passes_on_when_the_opener_erases_themselves(world):
    board = await two_members(world)
    privacy = (await world.run(world.alice, "privacy")).response
    for label in ("Erase my data", "Yes, erase it"):
        await world.press(world.alice, privacy, label)
    await world.press(world.bob, board, "End")
    assert "Table closed" in text_of(board)


async def test_end_calls_for_last_calls_and_the_last_one_closes_the_table(world):
    board = await two_members(world, mystery=True)
    roll = ids_of(board)["Roll"]
    for label in ("Honest", "End"):
        await world.press(world.alice, board, label)
    assert "Last calls!" in text_of(board)
    assert "Roll" not in ids_of(board)
    assert says_privately(await world.press_id(world.alice, board, roll), "about to close")
    await world.press(world.bob, board, "Cheating")
    assert "bob called Cheating after 1 round" in text_of(board)


async def test_a_stale_roll_times_ten_rolls_nothing(world):
    board = await world.board()
    burst = ids_of(board)["Roll ×10"]
    await world.together(*(world.press_id(world.alice, board, burst) for _ in range(2)))
    assert rounds_of(world, world.alice) == list(range(1, 11))


async def test_play_again_reopens_in_place_with_the_same_options(world):
    board = await world.board(bots=2, mystery=True)
    await world.press(world.alice, board, "End")
    again = ids_of(board)["Play again"]
    for member in (world.bob, world.alice):
        await world.press_id(member, board, again)
    assert world.sql("SELECT id, mystery, message FROM tables WHERE NOT closed") == [
        (2, 1, board.id)
    ]
    seats = world.sql("SELECT kind, player FROM seats WHERE table_id = 2")
    assert seats == [("member", world.bob.id), ("house", 0), ("bot", None), ("bot", None)]
    assert ids_of(board)["Roll"] == "roll:2:1"


async def test_tables_that_play_again_replaced_can_still_be_revealed(world):
    board = await world.board(command="roll")
    for label in ("End", "Play again", "End", "Play again"):
        await world.press(world.alice, board, label)
    second = await world.press(world.bob, board, "Reveal the last table")
    first = await world.press(world.bob, second.response, "Reveal the table before")
    assert world.file(second, "table-2-proof.json") != world.file(first, "table-1-proof.json")
    assert ids_of(first) == {}


async def test_play_again_leaves_another_open_table_alone(world):
    old = await world.board()
    await world.press(world.alice, old, "End")
    await world.board(world.bob)
    assert says_privately(await world.press(world.alice, old, "Play again"), "already open")
    assert "Reveal" in ids_of(old)
