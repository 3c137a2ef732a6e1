import json
import re

import pytest

from bot.dice.pair import PAIRS
from tests.support.invariants import check_database
from tests.support.messages import dice_in
from tests.support.tables import challenge_label, two_members
from tests.support.world import ids_of, says_privately, standings_of, text_of

SCORES = "SELECT recent FROM standings WHERE ranking = 'matches' AND period = 0"


@pytest.fixture
async def sure_cheat(world):
    """The house always shows 6-6, so nearly every challenge catches it."""
    await world.run(world.admin, "house set", win_percent=99)


async def until_the_house_wins(world, board, members):
    while not challenge_label(board):
        for member in members:
            await world.press(member, board, "Roll")
    return challenge_label(board)


async def win_a_match(world, board):
    """Alice challenges just the altered rolls. Gives her last press."""
    before = world.sql("SELECT sum(won_by_members) FROM match_counts")
    while world.sql("SELECT sum(won_by_members) FROM match_counts") == before:
        pressed = await world.press(world.alice, board, "Roll")
        altered = "SELECT shown != fair FROM duel_rolls WHERE seat = 2 ORDER BY at DESC, round DESC"
        if (label := challenge_label(board)) and world.sql(altered)[0][0]:
            pressed = await world.press(world.alice, board, label)
    return pressed


async def test_a_new_board_teaches_the_game(world):
    text = standings_of(await world.board())
    for fact in ("Magpie", "dealer 1 of 3", "First to 7", "Challenges left: 2", "take the point"):
        assert fact in text


async def test_a_catch_shows_the_real_dice_and_moves_only_the_match_point(world, sure_cheat):
    board = await world.board()
    label = await until_the_house_wins(world, board, [world.alice])
    untouched = ("duel_rolls", "tallies", "ledgers", "standings", "seats")
    before = [world.sql(f"SELECT * FROM {name}") for name in untouched]
    await world.press(world.alice, board, label)
    text, fair = standings_of(board), world.one("SELECT fair FROM duel_rolls WHERE seat = 2")
    assert dice_in(text.split("Caught!")[1]) == [PAIRS[fair]]
    assert "First to 7: alice 1 · **House** 0" in text
    assert "Rounds won: **House** 1 · alice 0" in text
    assert [world.sql(f"SELECT * FROM {name}") for name in untouched] == before


async def test_a_wrong_challenge_is_used_up_and_that_survives_a_restart(world):
    await world.run(world.admin, "house off")
    board = await world.board()
    label = await until_the_house_wins(world, board, [world.alice])
    await world.restart()
    await world.press(world.alice, board, label)
    assert "Honest" in text_of(board)
    await world.restart()
    assert "Challenges left: 1" in text_of(await world.board())


async def test_of_two_challenges_at_once_one_counts(world, sure_cheat):
    board, members = await two_members(world), (world.alice, world.bob)
    custom_id = ids_of(board)[await until_the_house_wins(world, board, members)]
    first, second = await world.together(*(world.press_id(m, board, custom_id) for m in members))
    assert says_privately(second, "You lose nothing")
    assert world.sql("SELECT seat FROM challenges") == [(1,)]
    assert not first.response.ephemeral


async def test_beating_three_dealers_breaks_the_house_for_the_channel_to_see(world, sure_cheat):
    board = await world.board()
    for dealer in ("Moth", "Heron"):
        assert not (await win_a_match(world, board)).followups
        assert f"**{dealer}** deals" in text_of(board)
    (news,) = (await win_a_match(world, board)).followups
    assert "alice broke the house" in text_of(news)
    assert not news.ephemeral
    assert "**Magpie** deals" in text_of(board)
    assert json.loads(world.one(SCORES)) == [1, 2, 3]
    assert "won 3 of 3 matches" in text_of(await world.run(world.admin, "house show"))
    check_database(world.path)


async def test_the_ranking_averages_matches_and_comes_first(world, sure_cheat):
    board = await world.board()
    for _ in range(4):
        await win_a_match(world, board)
    assert "1.75** over 4 matches: 1 more" in standings_of(
        await world.run(world.alice, "leaderboard")
    )
    await world.press(world.alice, board, "Roll")
    await world.press(world.alice, board, "Leave")
    shown = await world.run(world.bob, "leaderboard")
    assert "🥇 alice **1.40** over 5 matches" in standings_of(shown)
    await world.erase(world.alice)
    assert world.sql(SCORES) == []


async def test_the_board_says_when_a_match_is_unranked(world):
    board = await world.board(command="roll")
    assert "Ranked" in text_of(board)
    await world.press(world.bob, board, "Roll")
    assert "Unranked" in text_of(board)


async def test_a_lone_members_board_keeps_its_height_and_its_buttons_their_places(world):
    board, shapes = await world.board(), set()
    for _ in range(60):
        await world.press(world.alice, board, challenge_label(board) or "Roll")
        (container,) = board.components
        rows = [part["components"] for part in container["components"] if part["type"] == 1]
        labels = tuple(each["label"].split(" round")[0] for row in rows for each in row)
        shapes.add((len(text_of(board).splitlines()), labels))
    assert len(shapes) == 1


async def test_the_reveal_lists_each_challenge_and_the_proof_bears_it_out(world):
    board = await world.board()
    while world.one("SELECT count(*) FROM challenges") < 15:
        await world.press(world.alice, board, challenge_label(board) or "Roll")
    await world.press(world.alice, board, "End")
    reveal = (await world.press(world.alice, board, "Reveal")).response
    text = text_of(reveal) + text_of(await world.press(world.alice, reveal, "3 more challenges"))
    listed = re.findall(r"Round (\d+), alice: (caught)?", text)
    rounds = json.loads(world.file(reveal, ".json"))["rounds"]
    assert len(listed) == 15
    assert {bool(caught) for _, caught in listed} == {True, False}
    for number, caught in listed:
        assert any(roll["altered"] for roll in rounds[int(number) - 1]["rolls"]) == bool(caught)


async def test_with_no_challenges_the_duel_has_no_matches(world):
    await world.run(world.admin, "house set", challenges=0)
    board = await world.board(command="roll")
    assert list(ids_of(board)) == ["Roll", "Roll ×10", "Leave", "Audit the house", "End"]
    assert re.search("wins round 1 with .*Score:", text_of(board), re.S)
    assert "Magpie" not in text_of(board)


async def test_whoever_calls_last_at_a_mystery_table_may_end_it(world):
    board = await two_members(world, mystery=True)
    await world.press(world.alice, board, "Honest")
    assert "press **End**" in text_of(await world.press(world.bob, board, "Cheating"))
    await world.press(world.bob, board, "End")
    assert world.one("SELECT closed FROM tables")
