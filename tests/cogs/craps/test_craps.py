import re

import pytest

from bot.audit.shooters.verdict import Skill
from bot.craps.control import Model
from tests.support.cards import audited, figures_on, number_of, skill_on
from tests.support.world import says_privately, text_of


def thrown(world):
    return [(code // 6 + 1, code % 6 + 1) for (code,) in world.sql("SELECT dice FROM throws")]


async def play_hands(world, count, member=None):
    for _ in range(count):
        board = await world.board(member, "craps play")
        await world.press(member or world.alice, board, "Finish the hand")


@pytest.mark.parametrize("model", ["smith-scott", "wong-shackleford"])
async def test_the_audit_finds_control_and_starts_afresh_when_it_changes(world, model):
    await world.run(world.admin, "house craps", model=model, theta=1.0)
    await play_hands(world, 8)
    result = await world.run(world.bob, "craps audit", player=world.alice)
    assert (skill_on(result), audited(result)) == (Skill.BEATS_THE_GAME, len(thrown(world)))
    assert world.file(result, ".png").startswith(b"\x89PNG")
    await world.run(world.admin, "house craps", talents=True)
    assert audited(await world.run(world.alice, "craps audit")) == 0


async def test_a_new_shooter_is_told_how_much_is_needed_after_each_throw(world):
    board = await world.board(command="craps play")
    nothing = await world.run(world.alice, "craps audit")
    assert audited(nothing) == 0
    assert "`/craps play`" in text_of(nothing)
    assert not nothing.response.attachments
    for throws in (1, 2):
        await world.press(world.alice, board, "Throw")
        text = text_of(await world.run(world.alice, "craps audit"))
        assert (skill_on(text), audited(text)) == (Skill.TOO_FEW, throws)
        assert 200 <= number_of("more", text) < 300
        assert "Worth" not in text


async def test_the_card_is_plain_and_its_working_stays_with_it(world):
    await world.run(world.admin, "house craps", theta=1.0)
    await play_hands(world, 4)
    message, throws = (await world.run(world.alice, "craps audit")).response, len(thrown(world))
    assert number_of("in 100", message) == 100
    assert 32.5 in figures_on(message)
    assert not re.search(r"θ|axes|\bp\b|\^", text_of(message))
    await play_hands(world, 1)
    await world.restart()
    working = await world.press(world.bob, message, "Show working")
    assert says_privately(working, f"{throws} of {throws} on axis")
    assert "θ is the share of throws" in text_of(working)


async def test_a_file_of_practice_throws_faces_both_models(world):
    rows = "".join(f"{left},{right}\n" for left in range(2, 6) for right in range(2, 6)) * 5
    file = ("throws.csv", f"Left,Right\n{rows}".encode())
    result = await world.run(world.alice, "craps audit", file=file, set="hard ways")
    text = text_of(result)
    assert (skill_on(text), audited(text)) == (Skill.BEATS_THE_GAME, 80)
    assert "Smith–Scott model" in text
    assert "**Rolls per seven:** 4.00" in text
    working = text_of(await world.press(world.bob, result.response, "Show working"))
    assert re.search(r"### Smith–Scott: Enough.*### Wong–Shackleford: Too few", working, re.S)


async def test_odds_come_for_a_theta_or_a_gain(world):
    half = await world.run(world.alice, "craps odds", theta=0.5)
    assert "wins 14.97" in text_of(half)
    assert not re.search(r"θ|axes|variance", text_of(half))
    assert "+14.973% a bet" in text_of(await world.press(world.bob, half.response, "Show working"))
    even = await world.run(world.alice, "craps odds", model="wong-shackleford", gain=0.0)
    assert number_of("in 100", even) == 3.1
    assert world.file(even, ".png").startswith(b"\x89PNG")
    for gain in (5.0, 0.05):
        assert "wins 5.00 for" in text_of(await world.run(world.alice, "craps odds", gain=gain))


async def test_odds_default_to_this_servers_control_and_give_no_talent_away(world):
    alices, bobs = [text_of(await world.run(who, "craps odds")) for who in (world.alice, world.bob)]
    assert alices == bobs
    assert {25, 50, 75} <= set(figures_on(alices))
    await world.run(world.admin, "house craps", theta=0.25)
    assert "wins 6.64" in text_of(await world.run(world.alice, "craps odds"))
    await world.run(world.admin, "house craps", theta=0.0)
    assert "loses 1.41" in text_of(await world.run(world.alice, "craps odds"))


@pytest.mark.parametrize(
    ("command", "options", "words"),
    [
        ("craps odds", {"theta": 150}, "up to 100"),
        ("craps odds", {"gain": 0.9}, "to 32.50"),
        ("craps odds", {"theta": 0.5, "gain": 0.1}, "not both"),
        ("craps audit", {"set": "3V"}, "add a `file`"),
        ("craps audit", {"file": ("t.csv", b"Set,Left,Right\n9,3,4\n")}, "Line 2"),
        ("craps audit", {"file": ("t.csv", b"3,4\n3,5\n"), "set": "1-6-2-3"}, "opposite"),
        ("house craps", {"theta": -0.1}, "from 0 to 1"),
        ("house craps", {"theta": 0.5, "talents": True}, "not both"),
        ("house craps", {"talents": False}, "give the `theta`"),
    ],
)
async def test_bad_input_names_the_cause(world, command, options, words):
    assert words in text_of(await world.run(world.admin, command, **options))
    assert world.sql("SELECT * FROM changes") == []


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"theta": 50}, "theta as control of 50 in 100"),
        ({"theta": 1}, "theta as control of 100 in 100"),
        ({"gain": 1}, "gain as 1 won"),
        ({"gain": 0.25}, "gain as 25 won"),
    ],
)
async def test_the_odds_say_how_a_number_was_read(world, options, words):
    text = text_of(await world.run(world.alice, "craps odds", **options))
    assert words in text
    assert "all sevens on the come-out" in text


async def test_a_file_with_no_set_is_asked_for_it_and_counts_sevens_on_a_point(world):
    file = ("throws.csv", b"Left,Right\n" + b"3,4\n2,2\n1,5\n2,6\n6,1\n" * 9)
    text = text_of(await world.run(world.alice, "craps audit", file=file))
    assert re.search("First give `set`.* If this shooter controls 25 in 100", text)
    assert "**Rolls per seven, on a point:** 3.00" in text


async def test_theta_1_says_how_it_was_read_and_another_model_is_not_called_the_servers(world):
    assert "100 in 100 throws" in text_of(await world.run(world.admin, "house craps", theta=1.0))
    said = [
        "how everyone on this server"
        in text_of(await world.run(world.alice, "craps odds", model=m))
        for m in (model.value for model in Model)
    ]
    assert said == [model is Model.SMITH_SCOTT for model in Model]
