import asyncio
import re
from unittest import mock

import pytest

from bot.services.restoring import restore
from bot.store import backups
from tests.support.cards import audited
from tests.support.messages import rows_of, text_in
from tests.support.plotting import Game
from tests.support.world import ids_of, open_world, says_privately, standings_of, text_of


def four_of(world):
    return [world.alice, world.bob, world.join("carol"), world.admin]


@pytest.fixture
async def game(world):
    return await Game.dealt_to(world, four_of(world))


def last_post(world):
    return text_in([part.to_dict() for part in world.channel.history()[-1].components])


async def test_a_whole_game_catches_the_cheat_and_is_proved_scored_and_exported(
    game, cli, tmp_path
):
    world, (first, second, _) = game.world, game.honest
    await game.go_to_the_table()
    assert "altered" in await game.look(first, game.cheat, game.loaded)
    assert "fair" in await game.look(second, game.cheat, game.loaded % 5 + 1)
    with pytest.raises(LookupError):
        await game.look(second, game.cheat, game.loaded)
    reveal = await game.catch_the_cheat()

    assert not reveal.ephemeral
    assert f"Caught! It was {game.cheat.name}" in text_of(reveal)
    saw = f"**+1** {first.name} saw that {game.cheat.name}'s round {game.loaded} was altered"
    assert saw in text_of(reveal)
    proof = await world.press(first, reveal, "Proof")
    (tmp_path / "proof.json").write_bytes(world.file(proof, ".json"))
    assert [each["round"] for each in cli.json("verify", "proof.json")["altered"]] == [game.loaded]
    scores = dict(world.sql("SELECT player, score FROM standings WHERE period = 0"))
    assert scores == {each.id: 0 if each is game.cheat else 100 for each in game.members}
    assert "Inside Job" in standings_of(await world.run(first, "leaderboard", board="insidejob"))
    assert "the cheat: the cheat was caught" in text_of(await world.run(game.cheat, "history"))
    assert len(rows_of(world.file(await world.run(world.admin, "house export"), ".csv"))) == 40
    assert audited(await world.run(game.cheat, "audit")) == 0

    lobby = (await world.press(first, reveal, "Play again")).response
    assert all(each.name in text_of(lobby) for each in game.members)


async def test_an_honest_member_presses_six_times_from_join_to_the_reveal(world):
    members = four_of(world)
    with (
        mock.patch.object(members[2], "click", wraps=members[2].click) as clicks,
        mock.patch.object(members[2], "select", wraps=members[2].select) as choices,
    ):
        game = await Game.dealt_to(world, members)
        await game.go_to_the_table()
        await game.look(members[2], members[0], 1)
        await game.catch_the_cheat()
    assert members[2] in game.honest
    assert clicks.call_count + choices.call_count == 6


async def test_nothing_public_before_the_reveal_depends_on_who_the_cheat_is(tmp_path):
    """The same presses are made in games with each of four cheats, and the channel is compared."""
    seen = {}
    for seed in range(30):
        async with open_world(tmp_path / f"{seed}.db", seed) as world:
            game = await Game.dealt_to(world, members := four_of(world))
            if game.cheat.name in seen:
                continue
            frames = seen[game.cheat.name] = []

            def watch(game=game, frames=frames):
                public = text_of(game.board) + str(ids_of(game.board))
                public = re.sub(r"`.*`|Who won each round.*|<t:\d+|[Ss]eal.*", "", public)
                frames.append((public, game.world.one("SELECT version FROM jobs")))

            for member in members:
                await game.get_ready([member])
                watch()
            await world.env.advance_time(21)
            await world.press(members[3], game.board, "Leave")
            for member in members[:2]:
                await game.open_card(member)
                watch()
                await game.look(member, members[2], 1)
                watch()
                assert frames[-1] == frames[-2], "even an edit would show that someone had looked"
                await game.vote(member, members[3])
                watch()
        if len(seen) == 4:
            break
    assert len(seen) == 4
    assert all(frames == seen["alice"] for frames in seen.values())


async def test_no_command_gives_an_open_game_away(game):
    world = game.world
    await game.go_to_the_table()
    assert "None yet" in text_of(await world.run(world.admin, "history", player=game.cheat))
    assert "no rolls to export" in text_of(await world.run(world.admin, "house export"))
    proof = await world.press_id(world.admin, game.board, "job-proof:1")
    assert says_privately(proof, "played to its end")
    assert game.secret.hex() not in world.everything_sent()


async def test_only_the_cheat_can_cheat_and_only_players_can_play(game):
    world, stranger = game.world, game.world.join("stranger")
    for member, custom_id, words in (
        (game.honest[0], "job-ready:1:20000", "tricks"),
        (game.cheat, "job-ready:1:00000", "tricks"),
        (stranger, "job-card:1", "not in this game"),
        (stranger, "job-join:1", "has begun"),
        (game.cheat, "job-vote:1:1", "on the table"),
    ):
        assert says_privately(await world.press_id(member, game.board, custom_id), words)


async def test_a_game_cannot_be_reached_from_another_server(game):
    _, channel, stranger = game.world.new_server()
    lobby = (await stranger.slash(channel, "insidejob")).response
    pressed = await game.world.press_id(stranger, lobby, "job-card:1")
    assert says_privately(pressed, "is gone")


async def test_a_late_member_is_out_and_whoever_leaves_is_answered_and_stays_a_suspect(game):
    world, (late, gone, last) = game.world, game.honest
    await game.go_to_the_table([game.cheat, gone, last])
    (answer,) = (await world.press(gone, game.board, "Leave")).followups
    assert "still a suspect" in text_of(answer)
    assert re.search(f"Out.*{late.name}.*Gone.*{gone.name}", text_of(game.board), re.S)
    await game.vote(last, gone)
    (reveal,) = (await game.vote(game.cheat, gone)).followups
    assert f"You accused {gone.name}, who was honest" in text_of(reveal)
    assert "out" in text_of(await world.run(late, "history"))


async def test_a_void_game_says_why_and_one_press_deals_again_to_those_who_were_ready(game):
    world = game.world
    await game.get_ready(game.honest)
    await world.env.advance_time(61)
    assert "the cheat was not ready" in text_of(game.board)
    assert "void" in last_post(world)
    assert "void" in text_of(await world.run(game.honest[0], "history"))
    assert world.sql("SELECT player, score FROM standings WHERE period = 0") == [(game.cheat.id, 0)]

    again = await world.press(game.honest[0], game.board, "Deal again")
    assert "**0 of 3** are ready" in text_of(again)
    assert len(set(world.sql("SELECT secret FROM jobs"))) == 2


async def test_a_game_with_no_honest_vote_says_that_it_is_unscored(game):
    await game.go_to_the_table()
    await game.world.env.advance_time(241)
    assert re.search(f"{game.cheat.name} got away.*not scored", last_post(game.world), re.S)
    assert "unscored" in text_of(await game.world.run(game.cheat, "history"))
    assert game.world.sql("SELECT * FROM standings") == []


async def test_a_restart_gives_the_table_its_own_four_minutes(game):
    await game.go_to_the_table()
    await game.world.restart(down_for=1_000)
    await game.world.env.advance_time(200)
    assert "Caught" in text_of(await game.catch_the_cheat())


async def test_a_forbidden_edit_is_tried_once_and_a_press_brings_the_board_up_to_date(game):
    world = game.world
    for member in game.members:
        await game.open_card(member)
    await world.restart()
    world.env.inject_error("PATCH", "/channels/*/messages/*", status=403, times=None)
    before = len(world.env.http_requests)
    for member in game.honest:
        await world.press(member, game.cards[member.id], "Ready")
    assert [each.method for each in world.env.http_requests[before:]].count("PATCH") == 1
    assert "**0 of 4**" in text_of(game.board)
    await game.open_card(game.cheat)
    assert "**3 of 4**" in text_of(game.board)


async def test_a_press_on_a_finished_game_shows_how_it_ended(game):
    await game.go_to_the_table()
    await game.catch_the_cheat()
    for custom_id in ("job-card:1", "job-leave:1", "job-join:1", "job-play:1:2:load"):
        pressed = await game.world.press_id(game.world.join("passer"), game.board, custom_id)
        assert "Caught" in text_of(pressed.followups[0])


async def test_a_restore_makes_an_open_game_void_and_makes_up_no_play(game, tmp_path):
    world = game.world
    await game.get_ready(game.honest)
    backups.back_up(world.path, tmp_path / "backup.db")
    await world.env.bot.close()
    await asyncio.to_thread(asyncio.run, restore(tmp_path / "backup.db", world.path))
    await world.restart()
    await world.press(game.cheat, game.board, "Open my card")
    assert "void" in text_of(game.board)
    assert says_privately(await world.press_id(game.cheat, game.board, "job-proof:1"), "proof")
    assert world.sql("SELECT * FROM standings") == []


async def test_a_lobby_holds_ten_and_closes_when_it_is_empty_or_idle(world):
    board = await world.board(command="insidejob")
    joined = [await world.press(world.join(f"m{n}"), board, "Join") for n in range(10)]
    assert says_privately(joined[-1], "full")
    await world.env.advance_time(601)
    assert "called off" in text_of(board)
    await world.press(world.alice, board := await world.board(command="insidejob"), "Leave")
    assert "called off" in text_of(board)
