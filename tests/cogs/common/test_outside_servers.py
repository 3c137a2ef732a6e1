"""Direct messages, and servers where only a member has installed the app."""

import pytest

from tests.support.messages import rows_of
from tests.support.world import says_privately, text_of

DAY = 24 * 3600


async def test_only_what_needs_no_server_is_offered_in_direct_messages(world):
    offered = set(world.alice.user.available_commands())
    assert offered >= {
        "help",
        "privacy",
        "roll",
        "verify",
        "audit",
        "checkdie",
        "history",
        "export",
    }
    assert not {name.split()[0] for name in offered} & {"play", "house", "craps", "leaderboard"}


async def test_rolls_in_direct_messages_belong_to_the_user_and_to_no_server(world):
    alice = world.alice.user
    await alice.slash("roll", dice="7d12")
    assert "7d12" in text_of(await alice.slash("history"))
    assert "7 rolls" in text_of(await alice.slash("audit"))
    assert len(rows_of(world.file(await alice.slash("export"), ".csv"))) == 7
    assert "7d12" not in text_of(await world.run(world.alice, "history"))
    assert "7d12" not in text_of(await world.bob.user.slash("history"))


@pytest.mark.parametrize("command", ["history", "audit"])
async def test_outside_a_server_nobody_sees_anothers_rolls(world, command):
    await world.alice.user.slash("roll", dice="7d12")
    with world.installed_only_by(world.bob):
        result = await world.run(world.bob, command, player=world.alice)
    assert says_privately(result, "only show your own")


async def test_a_server_that_has_not_added_the_app_gets_no_data_and_no_duel(world):
    with world.installed_only_by(world.admin):
        await world.run(world.admin, "roll", dice="7d12")
        assert says_privately(await world.run(world.admin, "roll"), "played in servers")
        for command in ("play", "house export", "house erase"):
            assert says_privately(await world.run(world.admin, command), "only works in a server")
    assert world.sql("SELECT id FROM servers") == [(0,)]
    assert "7d12" in text_of(await world.admin.user.slash("history"))


async def test_the_sweep_spares_a_users_own_rolls_and_privacy_erases_them(world):
    alice = world.alice.user
    await alice.slash("roll", dice="7d12")
    await world.env.advance_time(40 * DAY)
    assert "7d12" in world.dump()
    message = (await alice.slash("privacy")).response
    for label in ("Erase my data", "Yes, erase it"):
        await alice.click(message, label=label)
    assert "7d12" not in world.dump()
    assert str(alice.id) not in world.dump()


async def test_anyone_may_roll_again_where_only_the_roller_has_installed_the_app(world):
    with world.installed_only_by(world.alice):
        roll = await world.board(world.alice, "roll", dice="7d12")
        assert not (await world.press(world.bob, roll, "Roll again")).response.ephemeral
    assert "7d12" in text_of(await world.bob.user.slash("history"))
    assert world.sql("SELECT id FROM servers") == [(0,)]
