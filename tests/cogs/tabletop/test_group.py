import json
import re

import pytest

from tests.support.invariants import check_database
from tests.support.messages import rows_of
from tests.support.world import ids_of, says_privately, text_of


def listed(card):
    """Each line's total and name, from the top."""
    found = re.findall(r"\*\*(-?\d+)\*\* (.+?) [`·]", text_of(card))
    return [(int(total), name) for total, name in found]


def turn(card):
    return re.search(r"Round (\d+)\*\* · (.+)'s turn", text_of(card)).groups()


async def initiative(world, others="Goblin 1d20+2; Lair 20"):
    card = await world.board(world.admin, "group", dice="1d20+dex", label="Init", others=others)
    for member, dex in ((world.alice, "100"), (world.bob, "-100")):
        await world.run(member, "saved add", name="dex", dice=dex)
        await world.press(member, card, "Roll")
    return card


async def test_each_member_rolls_once_with_their_own_names_and_it_is_logged_as_any_roll(
    world, cli, tmp_path
):
    card = await initiative(world, "3x Wolf 1d20+2")
    before = listed(card)
    assert before == sorted(before, key=lambda line: -line[0])
    assert (before[0][1], before[-1][1]) == ("alice", "bob")
    assert {name for _, name in before[1:-1]} == {"Wolf 1", "Wolf 2", "Wolf 3"}
    (told,) = (await world.press(world.alice, card, "Roll")).followups
    assert "have rolled" in text_of(told)
    assert listed(card) == before

    assert f"**{before[0][0]}**" in text_of(await world.run(world.alice, "history"))
    assert "1 roll" in text_of(await world.run(world.alice, "audit"))
    rows = rows_of(world.file(await world.run(world.admin, "export"), ".csv"))
    assert [row["label"] for row in rows] == [f"Init: Wolf {n}" for n in (1, 2, 3)]
    (tmp_path / "proof.json").write_bytes(
        world.file(await world.run(world.admin, "verify"), "json")
    )
    assert cli.json("verify", "proof.json")["rolls"] == 3
    check_database(world.path)


@pytest.mark.parametrize("save", ["yes", "no"])
async def test_whoever_lacks_a_name_is_asked_for_it_and_may_save_it(world, save):
    card = await world.board(world.admin, "group", dice="1d20+dex")

    async def answer(value):
        asked = await world.press(world.alice, card, "Roll")
        return await world.alice.submit_modal(asked, {"dex": value, "save?": [save]})

    assert says_privately(await answer("+*"), "can't read")
    assert listed(card) == []
    await answer("+300")
    ((total, _),) = listed(card)
    assert 300 < total <= 320
    assert world.one("SELECT count(*) FROM saved_rolls") == (save == "yes")


async def test_next_moves_down_counts_rounds_and_is_for_the_poster_or_whoevers_turn_it_is(world):
    card = await initiative(world, "Lair 20")
    assert says_privately(await world.press(world.alice, card, "Next"), "whoever posted")
    stale, turns = ids_of(card)["Next"], []
    for member in (world.admin, world.alice, world.admin, world.bob):
        await world.press(member, card, "Next")
        await world.press_id(world.admin, card, stale)
        turns.append(turn(card))
        await world.restart()
    assert turns == [("1", "alice"), ("1", "Lair"), ("1", "bob"), ("2", "alice")]
    assert says_privately(await world.press(world.bob, card, "Next"), "whoever posted")


@pytest.mark.parametrize(("dice", "best_first"), [("d20 dc11", -1), ("d100<=50", 1)])
async def test_a_check_says_who_passed_and_how_many(world, dice, best_first):
    card = await world.board(command="group", dice=dice)
    for number in range(8):
        await world.press(world.join(f"m{number}"), card, "Roll")
    totals = [total for total, _ in listed(card)]
    passed = sum(total >= 11 if best_first < 0 else total <= 50 for total in totals)
    assert totals == sorted(totals, key=lambda total: best_first * total)
    assert text_of(card).count("Success") == passed
    assert f"{passed} of 8 passed" in text_of(card)
    assert "Next" not in ids_of(card)


async def test_an_erased_member_leaves_the_order_and_an_erased_poster_takes_the_card(world):
    card = await initiative(world, "Lair 20")
    await world.press(world.admin, card, "Next")
    await world.erase(world.alice)
    assert str(world.alice.id) not in world.dump()
    assert [name for _, name in listed(card)] == ["Lair", "bob"]
    await world.press(world.admin, card, "Next")
    assert turn(card) == ("1", "Lair")
    await world.restart()
    await world.erase(world.admin)
    assert "erased" in text_of(card)
    assert not re.search(f"Lair|{world.admin.id}", world.dump())


async def test_an_erasure_while_the_shard_is_away_reaches_the_card_on_its_return(world):
    card = await initiative(world)
    world.env.bot.shards_away.add(0)
    await world.erase(world.alice)
    assert "alice" in text_of(card)
    await world.env.bot.get_shard(0).disconnect()
    await world.reconnect()
    await world.env.advance_time(5)
    assert "alice" not in text_of(card)


async def test_a_name_may_be_a_whole_roll_and_a_check_counts_only_those_who_made_it(world):
    await world.run(world.alice, "saved add", name="stealth", dice="1d20+50")
    card = await world.board(world.bob, "group", dice="stealth adv dc15", others="Guard 1d20")
    await world.press(world.alice, card, "Roll")
    assert "1 of 1 passed" in text_of(card)


async def test_a_full_card_of_long_names_fits_and_takes_no_more(world):
    others = f"24x {'*_@' * 10} {'+'.join(['1d1000'] * 9)}"
    card = await world.board(command="group", dice="d20", label="*" * 100, others=others)
    roll = ids_of(card)["Roll"]
    await world.press(world.bob, card, "Roll")
    assert text_of(card).count("1d1000+1d1000+") == 24
    assert "bob" in text_of(card)
    assert says_privately(await world.press_id(world.alice, card, roll), "at most 25")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"dice": "2x d20"}, "one roll each"),
        ({"dice": "d20+*"}, "can't read"),
        ({"dice": "d20", "others": "Goblin +2"}, "a name and a roll"),
        ({"dice": "d20", "others": "Goblin 1d20+claws"}, "no saved roll called"),
        ({"dice": "d20", "others": "99x Rat d20"}, "at most 25"),
    ],
)
async def test_bad_input_is_refused_and_rolls_nothing(world, options, words):
    assert says_privately(await world.run(world.alice, "group", **options), words)
    assert world.sql("SELECT * FROM tabletop_rolls") == []


async def test_a_card_closes_after_a_quiet_week(world):
    card = await world.board(command="group", dice="d20")
    roll = ids_of(card)["Roll"]
    await world.restart(down_for=8 * 24 * 3600)
    await world.press_id(world.alice, card, roll)
    assert "closed" in text_of(card)
    assert listed(card) == []


async def test_a_recap_takes_the_die_rolled_most_and_low_is_lucky_in_call_of_cthulhu(world):
    for member in (world.alice, world.bob):
        await world.run(member, "roll", dice="6x coc65; 1d6")
    totals = dict(world.sql("SELECT player, totals FROM tabletop_rolls"))
    lower = min((world.alice, world.bob), key=lambda each: sum(json.loads(totals[each.id])[:6]))
    recap = text_of(await world.run(world.alice, "recap"))
    assert re.search(f"{lower.name} was luckiest.*6 d100s", recap, re.S)
    assert "1 d6," in text_of(await world.run(world.alice, "recap", die="d6"))
    assert "a d20" in text_of(await world.run(world.alice, "recap", die="20"))


async def test_a_sentence_is_shown_with_its_results_even_when_it_was_hidden(world):
    await world.run(world.alice, "saved add", name="axe", dice="1d1+3")
    typed = "I swing [[3x 1d1 dc1]] at @everyone for [[axe]]"
    (notice,) = (await world.run(world.alice, "roll", dice=typed, hidden=True)).followups
    await world.press(world.alice, notice, "Reveal")
    assert re.search(r"I swing \*\*1 · Success.*everyone for \*\*4\*\*", text_of(notice))
    assert "3 of 3 succeeded" in text_of(notice)


async def test_removing_a_saved_roll_names_those_that_need_it(world):
    for name, dice in (("str", "4"), ("hit", "1d20+str"), ("lift", "d20 # str")):
        await world.run(world.alice, "saved add", name=name, dice=dice)
    assert text_of(await world.run(world.alice, "saved remove", name="str")).endswith(": hit.")
    assert says_privately(await world.run(world.alice, "roll", dice="hit"), "needs “str”")
