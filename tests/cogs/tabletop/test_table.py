"""What happens around a roll: its buttons, odds, names and recap."""

import json
import re
from dataclasses import replace

import pytest

from bot.workers.rations import DICE
from tests.support.cards import figures_on
from tests.support.world import ids_of, says_privately, text_of


async def test_a_check_leads_with_its_outcome_and_says_how_it_was_read(world):
    shown = text_of(await world.run(world.alice, "roll", dice="2d1+5>=7 Perception")).splitlines()
    assert shown[:4] == [
        "## 🎲 7 · Success",
        "`2d1+5>=7` · Perception",
        "[1, 1] + 5",
        "-# 2d1 + 5, needing a total of 7 or more",
    ]


async def test_the_buttons_on_a_roll_survive_a_restart(world):
    first = (await world.run(world.alice, "roll", dice="1d20+5>=15", label="Climb")).response
    await world.restart()
    again = await world.press(world.bob, first, "Roll again")
    assert "`1d20+5>=15` · Climb" in text_of(again)
    assert "Rolled by bob" in text_of(again)
    assert world.sql("SELECT player FROM tabletop_rolls") == [(world.alice.id,), (world.bob.id,)]
    odds = await world.press(world.bob, first, "Odds")
    assert says_privately(odds, "succeeds 55%")
    assert world.file(odds, ".png").startswith(b"\x89PNG")


async def test_a_private_roll_is_repeated_privately_and_only_by_its_roller(world):
    first = (await world.run(world.alice, "roll", dice="d20", private=True)).response
    assert (await world.press(world.alice, first, "Roll again")).response.ephemeral
    other = (await world.run(world.bob, "roll", dice="d4")).response
    for stray in ids_of(first).values():
        assert says_privately(await world.press_id(world.bob, other, stray), "hidden from you")


async def test_odds_compare_two_rolls_and_refuse_bad_ones_privately(world):
    await world.run(world.alice, "saved add", name="dagger", dice="d4")
    odds = await world.run(world.alice, "odds", dice="d6", versus="dagger")
    assert re.match("### .*d6 beats d4.* 58.33%", text_of(odds))
    assert not odds.response.ephemeral
    assert says_privately(await world.run(world.alice, "odds", dice="2d6r1"), "2d6ro1")
    several = await world.run(world.alice, "odds", dice="d6;d8", versus="d4")
    assert says_privately(several, "one roll with one other")


async def test_a_saved_roll_follows_its_owner_and_nobody_else(world):
    await world.run(world.alice, "saved add", name="Longsword", dice="1d8")
    replaced = await world.run(world.alice, "saved add", name="longsword", dice="1d1+3")
    assert says_privately(replaced, "It was `1d8`")
    rolled = await world.alice.user.slash("roll", dice="LONGSWORD+2")
    assert text_of(rolled).startswith("## 🎲 6\n`1d1+3+2` · longsword\n")
    assert "`1d1+3`" in text_of(await world.alice.user.slash("saved list"))
    offered = await world.alice.autocomplete(world.channel, "roll", "dice", "lo")
    assert (offered[1]["name"], offered[1]["value"]) == ("longsword · 1d1+3", "longsword")
    assert says_privately(await world.run(world.bob, "roll", dice="longsword"), "can't read")
    await world.run(world.alice, "saved remove", name="LongSword")
    assert "no saved rolls" in text_of(await world.run(world.alice, "saved list"))


@pytest.mark.parametrize("dice", ["1d1+3", "1d1+3 # " + "long label " * 9])
async def test_a_caption_works_in_place_of_its_value(world, dice):
    await world.run(world.alice, "saved add", name="longsword", dice=dice)
    caption = (await world.alice.autocomplete(world.channel, "roll", "dice", "lo"))[1]["name"]
    assert text_of(await world.run(world.alice, "roll", dice=caption)).startswith("## 🎲 4")
    assert not (
        await world.run(world.alice, "odds", dice=caption, versus=caption)
    ).response.ephemeral
    await world.run(world.alice, "saved remove", name=caption)
    assert world.sql("SELECT * FROM saved_rolls") == []


async def test_a_saved_roll_follows_the_names_in_it_and_a_logged_one_does_not(world):
    async def save(name, dice):
        return await world.run(world.alice, "saved add", name=name, dice=dice)

    await save("str", "4")
    await save("axe", "1d1+str")
    first = await world.board(command="roll", dice="crit(axe)")
    await save("str", "5")
    assert text_of(await world.run(world.alice, "roll", dice="axe")).startswith("## 🎲 6")
    assert text_of(await world.press(world.bob, first, "Roll again")).startswith("## 🎲 6\n`2d1+4`")
    assert says_privately(await save("str", "axe-1"), "circle: str → axe → str")
    for name in ("d20", "adv", "sw8", "d20 attack", "2nd", "a;b", " "):
        assert says_privately(await save(name, "d6"), "longsword")
    assert world.one("SELECT count(*) FROM saved_rolls") == 2


async def test_a_game_master_can_ask_about_a_secret_dc(world):
    answer = await world.run(world.alice, "odds", dice="d20 dc15", private=True)
    assert says_privately(answer, "succeeds 30%")
    assert 10.5 in figures_on(answer)


async def test_a_hundred_saved_rolls_can_all_be_listed_and_no_more_added(world):
    rows = ", ".join(
        f"({world.alice.id}, 'n{n}', 'n{n}', 'd6 # {'🔥' * 90}')" for n in range(100, 200)
    )
    world.sql(f"INSERT INTO saved_rolls VALUES {rows}")
    more = await world.run(world.alice, "saved add", name="more", dice="d4")
    assert says_privately(more, "You have 100 saved rolls")
    assert "Saved" in text_of(await world.run(world.alice, "saved add", name="N100", dice="d4"))
    page = (await world.run(world.alice, "saved list")).response
    listed = text_of(page).count("`d")
    while "Next" in ids_of(page):
        await world.press(world.alice, page, "Next")
        listed += text_of(page).count("`d")
    assert listed == 100
    assert len(await world.alice.autocomplete(world.channel, "saved remove", "name", "")) == 25


async def test_a_recap_counts_only_the_open_d20s_of_this_channel_and_evening(world):
    elsewhere = world.guild.create_text_channel("elsewhere")
    await world.run(world.admin, "roll", dice="d20")
    world.sql("UPDATE tabletop_rolls SET at = at - 7 * 3600")
    await world.admin.slash(elsewhere, "roll", dice="d20")
    await world.run(world.admin, "roll", dice="d20", private=True)
    await world.run(world.admin, "roll", dice="d6")
    assert "Nobody has rolled" in text_of(await world.run(world.bob, "recap", die="d20"))
    for member, dice in (
        (world.alice, [[20, 20, 1], [20, 1, 0], [6, 6, 1]]),
        (world.bob, [[20, 2, 1]]),
    ):
        await world.run(member, "roll", dice="d20")
        world.sql(
            "UPDATE tabletop_rolls SET dice = ? WHERE player = ?", json.dumps(dice), member.id
        )
    recap = text_of(await world.run(world.bob, "recap"))
    assert "**1. alice** beat 50%" in recap
    assert "2 d20s, average 10.5\n-# 1 natural 20 and 1 natural 1" in recap
    assert "**2. bob** beat 8%" in recap  # 1 face below, and half of the tie
    assert "Someone is always unluckiest" in recap
    assert "admin" not in recap


@pytest.fixture
def few_dice(monkeypatch):
    monkeypatch.setattr("cogs.tabletop.cog.DICE", replace(DICE, burst=1_500))


async def test_peeking_is_rationed_like_rolling(world, few_dice):
    (notice,) = (await world.run(world.alice, "roll", dice="1000d6", hidden=True)).followups
    assert "🎲" in text_of(await world.press(world.alice, notice, "Peek"))
    assert says_privately(await world.press(world.alice, notice, "Peek"), "a lot of dice")


async def test_dice_are_rationed_for_each_member_before_they_are_drawn(world, few_dice):
    for _ in range(2):
        await world.run(world.alice, "roll", dice="1000d6")
    assert says_privately(await world.run(world.alice, "roll", dice="d6"), "a lot of dice")
    assert world.one("SELECT count(*) FROM tabletop_rolls") == 2
    assert "🎲" in text_of(await world.run(world.bob, "roll", dice="d6"))
    await world.env.advance_time(101)
    assert "🎲" in text_of(await world.run(world.alice, "roll", dice="d6"))


@pytest.mark.parametrize(
    "dice", ["20x 12d20kh1", "{500d6+500d4}k1", "20x d6[" + "🔥*" * 45 + "]+d4[b]", "20x 9d20>1"]
)
async def test_a_busy_roll_stays_within_what_clients_will_format(world, dice):
    text = text_of(await world.run(world.alice, "roll", dice=dice, label="_" * 100))
    pieces = (text.count("~~") + text.count("**")) // 2 + sum(map(text.count, "\\✨💀"))
    assert pieces <= 160
    assert all(
        str(total) in text for total in json.loads(world.one("SELECT totals FROM tabletop_rolls"))
    )
