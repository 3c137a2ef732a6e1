import pytest
from simcord.builders import ChannelHandle

from tests.support.world import ids_of, says_privately, text_of


async def channels(world, **options):
    result = await world.run(world.admin, "house channels", **options)
    assert result.response.ephemeral
    return text_of(result)


def thread_of(world, channel):
    thread = world.env.backend.create_thread(channel.id, "side game", world.alice.id)
    return ChannelHandle(world.env, world.guild, thread)


@pytest.mark.parametrize("command", ["play", "roll", "craps play", "insidejob"])
async def test_games_start_only_in_the_chosen_channels_and_their_threads(world, command):
    games = world.guild.create_text_channel("games")
    assert f"kept to {games.mention}." in await channels(world, add=games)
    before = world.dump()
    for elsewhere in (world.channel, thread_of(world, world.channel)):
        assert says_privately(await world.alice.slash(elsewhere, command), games.mention)
    assert world.dump() == before
    for allowed in (games, thread_of(world, games)):
        assert not (await world.alice.slash(allowed, command)).response.ephemeral


async def test_elsewhere_open_games_finish_and_tabletop_rolls_work(world):
    table, hand = await world.board(), await world.board(command="craps play")
    await channels(world, add=world.guild.create_text_channel("games"))
    await world.press(world.alice, table, "Roll")
    for board, label in ((table, "End"), (hand, "Finish the hand")):
        await world.press(world.alice, board, label)
        assert says_privately(await world.press(world.alice, board, "Play again"), "played in")
    assert not (await world.run(world.alice, "roll", dice="d20")).response.ephemeral


async def test_the_list_is_shown_and_shrinks_until_games_are_allowed_anywhere(world):
    one, two, three = (world.guild.create_text_channel(name) for name in "abc")
    assert "any channel" in await channels(world)
    for channel in (one, two, two, three):
        await channels(world, add=channel)
    assert "not on the list" in await channels(world, remove=world.channel)
    assert "on its own" in await channels(world, add=one, everywhere=True)
    assert f"kept to {two.mention} and {three.mention}." in await channels(world, remove=one)
    world.env.backend.delete_channel(two.id)
    await world.env.settle()
    assert f"kept to {three.mention}." in text_of(await world.run(world.admin, "house show"))
    assert "any channel" in await channels(world, everywhere=True)
    assert "Roll" in ids_of(await world.board())


async def test_the_list_belongs_to_one_server_and_is_erased_with_it(world):
    await channels(world, add=world.channel)
    _, channel, admin = world.new_server()
    assert "Roll" in ids_of(await admin.slash(channel, "play"))
    await world.press(world.admin, await world.board(world.admin, "house erase"), "Yes, erase it")
    assert world.sql("SELECT * FROM game_channels") == []


async def test_deleting_the_only_game_channel_opens_games_nowhere(world):
    await channels(world, add=(games := world.guild.create_text_channel("games")))
    world.env.backend.delete_channel(games.id)
    await world.env.settle()
    assert says_privately(await world.run(world.alice, "play"), "no channel left")
    assert "No game channel is left" in text_of(await world.run(world.admin, "house show"))
    await channels(world, add=world.channel)
    assert "Roll" in ids_of(await world.board())


async def test_every_kind_of_channel_with_a_chat_can_be_listed(world):
    command = world.env.bot.tree.get_command("house").get_command("channels")
    kinds = {kind.name for kind in command.get_parameter("add").channel_types}
    assert kinds == {"text", "news", "voice", "stage_voice", "forum", "media"}
