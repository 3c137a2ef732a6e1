import json

import pytest

from tests.support.invariants import check_database
from tests.support.world import ids_of, says_privately, text_of


async def hide(world, dice="1d20+700", **options):
    result = await world.run(world.alice, "roll", dice=dice, label="Ambush", hidden=True, **options)
    (notice,) = result.followups
    assert (result.response.ephemeral, notice.ephemeral) == (True, False)
    return result.response, notice


async def test_only_the_roller_and_the_chosen_member_see_a_hidden_roll(world):
    own, notice = await hide(world, to=world.bob)
    (total,) = json.loads(world.one("SELECT totals FROM tabletop_rolls"))
    assert f"🎲 {total}\n" in text_of(own)
    assert "alice made a hidden roll" in text_of(notice)
    assert not any(word in text_of(notice) for word in ("Ambush", "1d20", f" {total}\n"))
    await world.restart()
    assert says_privately(await world.press(world.bob, notice, "Peek"), f"🎲 {total}\n")
    for custom_id in (*ids_of(notice).values(), *ids_of(own).values()):
        refused = await world.press_id(world.admin, notice, custom_id)
        assert says_privately(refused, "hidden from you")
    assert "Ambush" not in text_of(notice)


async def test_reveal_shows_everyone_that_roll_and_proves_no_other(world, cli, tmp_path):
    open_roll = text_of(await world.run(world.alice, "roll", dice="d20"))
    (own, notice), (_, other) = await hide(world), await hide(world)
    promised = text_of(notice)
    await world.press(world.alice, notice, "Reveal")
    assert text_of(notice).splitlines()[:3] == text_of(own).splitlines()[:3]
    (tmp_path / "proof.json").write_bytes(world.file(notice, ".json"))
    checked = cli.json("verify", "proof.json")
    assert checked["rolls"] == 1
    assert checked["fingerprint"][:24] in promised
    assert checked["fingerprint"][:24] not in open_roll + text_of(other)
    assert "Proof of 1 roll" in text_of(await world.run(world.alice, "verify"))
    assert says_privately(await world.press(world.bob, other, "Peek"), "hidden from you")


async def test_a_hidden_roll_is_never_counted_even_once_revealed(world):
    _, notice = await hide(world, to=world.bob)
    await world.press(world.bob, notice, "Reveal")
    again = await world.press(world.alice, notice, "Roll again")
    assert "hidden roll" in text_of(again.followups[0])
    assert world.sql("SELECT * FROM tallies") == []
    assert "Nobody has rolled" in text_of(await world.run(world.bob, "recap"))
    assert "no rolls to export" in text_of(await world.run(world.admin, "house export"))
    assert "Ambush" not in text_of(await world.run(world.bob, "history", player=world.alice))
    assert "Ambush (hidden)" in text_of(await world.run(world.alice, "history"))
    assert b"Ambush" in world.file(await world.run(world.alice, "export"), ".csv")
    check_database(world.path)


async def test_options_that_contradict_each_other_roll_nothing(world):
    for options in ({"dice": "d20", "private": True}, {"dice": "d20", "to": world.house}, {}):
        assert (await world.run(world.alice, "roll", hidden=True, **options)).response.ephemeral
    assert world.sql("SELECT * FROM runs") == []


@pytest.mark.parametrize("who", ["alice", "bob"])
async def test_erasure_leaves_no_trace_of_a_roller_or_a_recipient(world, who):
    member = getattr(world, who)
    await world.run(member, "saved add", name="dagger", dice="d4")
    _, notice = await hide(world, to=world.bob)
    question = (await world.run(member, "privacy")).response
    for label in ("Erase my data", "Yes, erase it"):
        await world.press(member, question, label)
    assert str(member.id) not in world.dump()
    assert "dagger" not in world.dump()
    assert (await world.press(member, notice, "Reveal")).response.ephemeral
    check_database(world.path)
