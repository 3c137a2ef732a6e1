import re

import pytest

from bot.tabletop.notation import parse
from tests.support.world import ids_of, menu_of, says_privately, text_of


async def pages_of(member, shown):
    topics = menu_of(shown).values()
    return {topic: text_of(await member.select(shown, [topic])) for topic in topics}


async def test_every_command_is_on_some_page(world):
    text = "\n".join((await pages_of(world.alice, await world.board(command="help"))).values())
    commands = set(world.admin.available_commands(world.channel)) - {"help"}
    assert len(commands) > 25
    assert [name for name in commands if f"`/{name}" not in text] == []


async def test_every_example_of_notation_rolls(world):
    pages = await pages_of(world.alice, await world.board(command="help"))
    examples = re.findall("`(.*?)`", pages["notation"] + pages["more-notation"])
    assert len(examples) > 30
    assert all(parse(example).parts for example in examples)


@pytest.mark.parametrize(
    ("topic", "label", "button", "private"),
    [
        ("start", "Today's case", "Watch Fox", True),
        ("start", "Play the house", "Roll ×10", False),
        ("duel", "Mystery table", "Cheating", False),
        ("craps", "Take the dice", "Throw", False),
    ],
)
async def test_a_page_starts_its_game(world, topic, label, button, private):
    shown = await world.board(command="help")
    await world.alice.select(shown, [topic])
    game = (await world.press(world.alice, shown, label)).response
    assert game.ephemeral == private
    await world.press(world.alice, game, button)


async def test_outside_a_server_only_the_daily_case_is_offered(world):
    assert list(ids_of(await world.alice.user.slash("help"))) == ["Today's case"]
    shown = await world.board(command="help")
    with world.installed_only_by(world.alice):
        result = await world.press(world.alice, shown, "Play the house")
    assert says_privately(result, "played in servers")
