"""What an audit of the bot's own dice remembers, and what it advises."""

import pytest

from tests.support.cards import audited
from tests.support.world import ids_of, text_of


async def house_audit(world, **options):
    return text_of(await world.run(world.alice, "audit", player=world.house, **options))


def drown_in_fair_rolls(world):
    """Add so many perfectly even rolls that the counts alone would convict nobody."""
    epoch = world.one("SELECT epoch FROM servers")
    for cell in range(36):
        world.sql(
            "INSERT INTO tallies VALUES (?, 0, 0, ?, 5000, 5000, ?) ON CONFLICT DO UPDATE"
            " SET total = total + 5000, recent = recent + 5000",
            *(world.guild.id, cell, epoch),
        )


@pytest.fixture
async def board(world):
    """A house that has cheated plainly for 30 rounds, as its first dealer."""
    await world.run(world.admin, "house set", win_percent=90)
    board = await world.board()
    await world.press(world.alice, board, "Roll ×10", times=3)
    return board


@pytest.mark.parametrize("audited", [True, False])
async def test_a_conviction_stands_and_the_card_says_when(world, board, audited):
    if audited:
        assert "Biased" in await house_audit(world)
    drown_in_fair_rolls(world)
    await world.restart()
    for period in ("since", "all"):
        text = await house_audit(world, period=period)
        assert ("Biased" in text, "after 30 rounds" in text) == (audited, audited)


async def test_a_recent_period_is_judged_on_its_counts(world, board):
    await house_audit(world)
    assert "Suspicious" in await house_audit(world, period="12h")


async def test_only_a_change_to_the_cheating_restarts_the_houses_audit(world, board):
    await house_audit(world)
    for change in ({"alphadice": False}, {"challenges": 3}):
        assert "afresh" not in text_of(await world.run(world.admin, "house set", **change))
        assert "Convicted" in await house_audit(world)
    assert world.one("SELECT sum(rounds) FROM ledgers") == 30
    assert "afresh" in text_of(await world.run(world.admin, "house set", first_round=2))
    assert audited(await house_audit(world)) == 0
    assert "Convicted" in await house_audit(world, period="all")


async def test_erasure_clears_a_conviction(world):
    alpha = world.join("AlphaDice")
    await world.press(alpha, await world.board(alpha), "Roll ×10", times=10)
    await world.run(world.bob, "audit", player=alpha)
    assert world.sql("SELECT DISTINCT player FROM convictions") == [(alpha.id,)]
    await world.erase(alpha)
    assert world.sql("SELECT * FROM convictions") == []


async def test_a_tables_audit_remembers_its_own_conviction(world, board):
    cards = [text_of(await world.press(world.bob, board, "Audit the house")) for _ in range(2)]
    assert ["Convicted" in text for text in cards] == [False, True]
    assert "Convicted" not in await house_audit(world)


async def test_the_audit_advises_on_the_dealer_in_play_from_that_dealers_dice(world, board):
    assert "Against Magpie, challenge doubles" in await house_audit(world)
    assert "Against Magpie" in text_of(await world.press(world.bob, board, "Audit the house"))
    world.sql("UPDATE tables SET match = json_set(match, '$.dealer', 2)")
    assert "challenge" not in await house_audit(world)
    assert "challenge" not in text_of(await world.run(world.alice, "audit"))


async def test_a_private_verdict_can_be_told_to_the_channel_once(world, board):
    card = (await world.press(world.bob, board, "Audit the house")).response
    button = ids_of(card)["Tell the channel"]
    await world.press(world.alice, board, "Roll ×10")
    (told,) = (await world.press(world.bob, card, "Tell the channel")).followups
    assert not told.ephemeral
    for fact in ("bob audited", "Biased", "60 dice", "Chi-square", "Against Magpie"):
        assert fact in text_of(told)
    assert "Tell the channel" not in ids_of(card)
    (again,) = (await world.press_id(world.bob, card, button)).followups
    assert again.ephemeral
    assert "already" in text_of(again)


async def test_a_verdict_that_discord_refused_can_be_told_again(world, board):
    card = (await world.press(world.bob, board, "Audit the house")).response
    world.env.inject_error("POST", "/webhooks/*", status=403, times=1)
    await world.press(world.bob, card, "Tell the channel")
    (told,) = (await world.press(world.bob, card, "Tell the channel")).followups
    assert not told.ephemeral
