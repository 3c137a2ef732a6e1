import json
import re

import pytest

from tests.support.world import ids_of, says_privately, text_of


async def suggestions(world, member, typed):
    return [
        each["value"] for each in await member.autocomplete(world.channel, "roll", "dice", typed)
    ]


async def test_a_roll_shows_the_dice_that_it_logged(world):
    result = await world.run(world.alice, "roll", dice="2D12 kh1 + 5", label="Axe")
    (dice,) = map(json.loads, *world.sql("SELECT dice FROM tabletop_rolls"))
    low, high = sorted(face for _, face, _ in dice)
    assert f"## 🎲 {high + 5}\n" in text_of(result)
    assert f"~~{low}~~" in text_of(result)
    assert "· Axe" in text_of(result)
    assert not result.response.ephemeral
    assert world.sql("SELECT * FROM tables") == []


async def test_only_its_roller_ever_sees_a_private_roll(world):
    await world.run(world.alice, "roll", dice="d4")
    result = await world.run(world.alice, "roll", dice="d20", label="Stealth", private=True)
    assert result.response.ephemeral
    own = await world.run(world.alice, "history")
    assert says_privately(own, "Stealth (private)")
    assert "Stealth" not in text_of(await world.run(world.admin, "history", player=world.alice))
    assert b"Stealth" in world.file(await world.run(world.alice, "export"), ".csv")
    assert b"d20" not in world.file(await world.run(world.admin, "house export"), ".csv")
    offered = await world.bob.autocomplete(world.channel, "audit", "die", "", player=world.alice)
    assert [choice["value"] for choice in offered] == ["d4"]


@pytest.mark.parametrize(
    "label", ["@everyone", "<@123456789012345678>", "**bold** `code`", "[x](https://example.com)"]
)
async def test_a_label_stays_text(world, label):
    result = await world.run(world.alice, "roll", dice="d6", label=label)
    shown = text_of(result).splitlines()[1].partition(" · ")[2]
    assert shown != label
    assert re.sub(r"[\\\u200b]", "", shown) == label


@pytest.mark.parametrize("dice", ["3d0", "1/0", "2d1!", "2d6 +* 1", "1001d6", "d20`@everyone"])
async def test_a_bad_roll_is_refused_and_nothing_is_logged(world, dice):
    assert (await world.run(world.alice, "roll", dice=dice)).response.ephemeral
    assert world.sql("SELECT * FROM tabletop_rolls") == []


async def test_a_label_without_dice_does_not_roll_at_the_table(world):
    assert says_privately(await world.run(world.alice, "roll", private=True), "Add `dice`")
    assert world.sql("SELECT * FROM tables") == []


@pytest.mark.parametrize("dice", ["1000d1000", "20x 50d20dl25", "+".join(["25d20"] * 33)])
async def test_the_longest_rolls_fit_and_keep_their_totals(world, dice):
    text = text_of(await world.run(world.alice, "roll", dice=dice, label="*" * 100))
    totals = json.loads(world.one("SELECT totals FROM tabletop_rolls"))
    assert all(re.search(rf"\b{total}\b", text) for total in totals)


async def test_autocomplete_offers_the_members_own_recent_expressions(world):
    for dice in ("2d6+1", "adv+5", "2d6+1", "8d6"):
        await world.run(world.alice, "roll", dice=dice)
    assert await suggestions(world, world.alice, "") == ["8d6", "2d6+1", "adv+5"]
    assert await suggestions(world, world.alice, "2D6") == ["2D6", "2d6+1"]
    assert "8d6" not in await suggestions(world, world.bob, "")


async def test_verify_reveals_the_seal_that_was_shown_and_starts_another(world, cli, tmp_path):
    assert "no tabletop rolls" in text_of(await world.run(world.alice, "verify"))
    shown = [text_of(await world.run(world.alice, "roll", dice=dice)) for dice in ("3d6!", "adv")]
    reveal = await world.run(world.alice, "verify")
    (tmp_path / "proof.json").write_bytes(world.file(reveal, ".json"))
    checked = cli.json("verify", "proof.json")
    assert (checked["rolls"], checked["altered"]) == (2, [])
    assert all(checked["fingerprint"][:24] in text for text in shown)
    assert says_privately(reveal, checked["checksum"])
    promised = re.search(r"next rolls come from: Seal (\w+)", text_of(reveal))[1]
    assert promised != checked["fingerprint"][:24]
    assert promised in text_of(await world.run(world.alice, "roll", dice="d20"))


async def test_earlier_proofs_can_be_had_again_but_only_by_their_owner(world):
    reveals = []
    for _ in range(2):
        await world.run(world.alice, "roll", dice="d20")
        reveals.append(await world.run(world.alice, "verify"))
    earlier = await world.press(world.alice, reveals[1].response, "Earlier proof")
    assert world.file(earlier, ".json") == world.file(reveals[0], ".json")
    assert ids_of(earlier) == {}
    forged = await world.press_id(world.bob, await world.board(), "earlier-proof:99")
    assert "no tabletop rolls" in text_of(forged)
