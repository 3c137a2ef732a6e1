import re

from bot.audit.verdict import Verdict
from tests.support.cards import audited, figures_on, number_of, verdict_on
from tests.support.messages import rows_of
from tests.support.world import ids_of, menu_of, says_privately, text_of

ROLLS = " ".join(map(str, [*range(1, 11), *range(10, 0, -1)]))


async def check(world, member=None, **options):
    return await world.run(member or world.alice, "checkdie", **options)


def recorded(world):
    """How many rolls the record of the only die holds."""
    return world.one("SELECT sum(value) FROM own_dice, json_each(sample, '$.counts')")


async def test_a_dies_record_grows_by_taps_and_batches_which_can_be_undone(world):
    pad = (await check(world, name="Old red", sides=20)).response
    assert pad.ephemeral
    assert "not only the bad ones" in text_of(pad)
    for face in ("20", "1", "7", "Undo"):
        await world.press(world.alice, pad, face)
    assert number_of("roll", pad) == recorded(world) == 2
    assert "Latest: 20 1" in text_of(pad)

    await world.restart()
    first = await check(world, name="old RED", rolls=ROLLS)
    assert number_of("roll", first) == 20
    assert audited(first) == recorded(world) == 22
    assert "df 19" in text_of(first), "rolls up to 10 are still of its d20"
    again = await check(world, name="Old red", rolls=ROLLS)
    assert ["added last time" in text_of(each) for each in (first, again)] == [False, True]
    undo = ids_of(again)["Undo"]
    assert says_privately(await world.press(world.bob, again.response, "Undo"), "someone else")
    undone = await world.press(world.alice, again.response, "Undo")
    assert recorded(world) == 22
    assert 22 in figures_on(undone)
    assert says_privately(await world.press_id(world.alice, again.response, undo), "already")

    shown = await check(world, name="Old red")
    assert audited(shown) == 22
    assert "20" in ids_of(shown.followups[0])


async def test_what_does_not_fit_a_die_adds_nothing(world):
    await check(world, name="Blue", counts="5 5 5 5 5 5")
    for options, words in (
        ({"name": "Blue", "rolls": "1 2 3", "sides": 8}, "recorded as a d6"),
        (
            {"name": "Pair", "rolls": "A: 1 2 2 4 5 6 3\nB: 6 5 4 3 2 2 1", "sides": 6},
            "for one die",
        ),
        ({"name": "Blue", "counts": "1 2 3 4 5 6 5 4 3 2 1", "dice": "2d6"}, "recorded as a d6"),
        ({"name": "Blue", "counts": f"{10**12 - 29} 0 0 0 0 0"}, "holds at most"),
        ({"name": "Unknown"}, "no die called"),
    ):
        shown = await check(world, **options)
        assert words in text_of((shown.followups or [shown])[0])
    assert (world.sql("SELECT rolled FROM own_dice"), recorded(world)) == ([("d6",)], 30)


async def test_a_few_rolls_of_a_die_are_never_taken_for_totals(world):
    await check(world, name="Blue", rolls="1 2", sides=6)
    before = world.dump()
    await check(world, name="Blue", rolls="7 8", dice="2d6")
    assert world.dump() == before


async def test_dice_follow_their_member_and_are_exported_forgotten_and_erased(world):
    for name in ("=Red", "Blue"):
        await check(world, name=name, counts="8 7 6 5")
    assert "0 of 50" in text_of(await world.run(world.bob, "mydice list"))
    offered = await world.alice.autocomplete(world.channel, "checkdie", "name", "bl")
    assert [each["value"] for each in offered] == ["bl", "Blue"]
    asked = (await world.alice.user.slash("mydice forget", name="blue")).response
    await world.alice.user.click(asked, label="Yes, forget it")
    rows = rows_of(world.file(await world.alice.user.slash("export"), "dice.csv"))
    assert [list(row.values()) for row in rows] == [
        ["'=Red", "d4", str(n), str(9 - n), ""] for n in range(1, 5)
    ]
    assert "Blue" not in world.dump()
    await world.erase(world.alice)
    assert "Red" not in world.dump()
    assert world.sql("SELECT * FROM die_batches") == []


async def test_a_member_keeps_fifty_dice_at_most(world):
    await check(world, name="First", sides=6)
    for number in range(49):
        world.sql(
            "INSERT INTO own_dice SELECT NULL, player, ?, rolled, sample FROM own_dice LIMIT 1",
            number,
        )
    assert "Make room" in text_of(await check(world, name="One more", sides=6))


async def test_the_lab_marks_its_dice_as_simulated_and_logs_none(world):
    before = world.dump()
    text = text_of(await world.run(world.alice, "lab", rolls="100,10,000", load="1:80%", seed=3))
    assert "Simulated dice" in text
    assert "10,000 rolls: Biased" in text
    assert world.dump() == before


async def test_a_size_that_was_guessed_wrong_is_corrected_and_no_roll_is_lost(world):
    await check(world, name="Blue", rolls="3 5 1 6 2 4 4 2", sides=6)
    asked = await check(world, name="Blue", rolls="8 7 1 2 3")
    assert re.search("d6.*`sides`", text_of(asked.followups[0]))
    corrected = text_of(await check(world, name="Blue", rolls="8 7 1 2 3", sides=8))
    assert audited(corrected) == recorded(world) == 13
    assert "df 7" in corrected
    await check(world, name="Blue", rolls="1 2", sides=6)
    assert (world.sql("SELECT rolled FROM own_dice"), recorded(world)) == ([("d8",)], 13)


async def listed(world):
    return text_of(await world.run(world.alice, "mydice list"))


async def test_a_new_die_takes_its_size_from_its_name(world):
    await check(world, name="Blue d20", rolls="3 11 7 12 1 9")
    assert "20" in ids_of(await check(world, name="Green d20"))
    assert "Blue d20: d20, 6 rolls" in await listed(world)


async def test_a_size_is_asked_while_the_rolls_are_too_few_and_two_answers_add_them_once(world):
    (question,) = (await check(world, name="Blue", rolls="1 4 2 3 3 1")).followups
    choices = menu_of(question)
    assert list(choices)[:3] == ["One d4", "One d6", "One d8"]
    answer = {"custom_id": question.components[0]["components"][1]["components"][0]["custom_id"]}
    for size in ("One d4", "One d6"):
        await world.press_id(world.alice, question, answer["custom_id"], choices[size])
    assert "Blue: d6, 6 rolls" in await listed(world)


async def test_sides_and_expected_change_a_die_that_exists(world):
    await check(world, name="Spinner", counts="200 100 50 50")
    assert verdict_on(await check(world, name="Spinner")) is Verdict.BIASED
    assert verdict_on(await check(world, name="Spinner", expected="4 2 1 1")) is Verdict.FAIR
    export = world.file(await world.run(world.alice, "export"), "dice.csv")
    assert verdict_on(await check(world, file=("dice.csv", export))) is Verdict.FAIR
    await check(world, name="Low", rolls="1 4 2", sides=4)
    assert "6" in ids_of((await check(world, name="Low", sides=6)).followups[0])


async def test_a_tap_that_went_unanswered_counts_once_when_it_is_repeated(world):
    pad = (await check(world, name="Blue", sides=6)).response
    world.env.inject_error("POST", "/interactions/*", status=404, code=10062, times=1)
    await world.alice.click(pad, label="3")
    await world.press(world.alice, pad, "3")
    assert number_of("roll", pad) == recorded(world) == 1
    await world.press(world.alice, pad, "3")
    await world.together(*(world.alice.click(pad, label=face) for face in "124"))
    assert number_of("roll", pad) == recorded(world) == 5


async def test_taps_do_not_push_a_batch_out_of_undos_reach(world):
    batch = (await check(world, name="Blue", rolls="6 6 6 5", sides=6)).response
    pad = (await check(world, name="Blue")).followups[0]
    await world.press(world.alice, pad, "2", times=22)
    await world.press(world.alice, batch, "Undo")
    assert recorded(world) == 22
