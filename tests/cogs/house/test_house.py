import math
import re

import pytest

from tests.support.cards import figures_on
from tests.support.world import ids_of, says_privately, text_of

SETTINGS = "SELECT win_percent, style, methods, first_round, max_streak, alphadice FROM servers"


async def house(world, command, **options):
    result = await world.run(world.admin, f"house {command}", **options)
    assert result.response.ephemeral
    return result


async def test_only_managers_are_offered_the_house_commands(world):
    offered = [
        {name for name in member.available_commands(world.channel) if name.startswith("house")}
        for member in (world.alice, world.admin)
    ]
    assert [len(names) for names in offered] == [0, 10]


async def test_set_changes_only_what_is_given(world):
    await house(world, "set", win_percent=60, methods=2, alphadice=False)
    await house(world, "set", style="classic", first_round=3, max_streak=4)
    assert world.sql(SETTINGS) == [(60, "classic", 2, 3, 4, 0)]
    assert says_privately(await house(world, "set"), "at least one setting")


async def test_off_plays_fair_until_a_win_percent_brings_its_style_back(world):
    await house(world, "set", style="ghost")
    for _ in range(2):
        text = text_of(await house(world, "off"))
        assert re.search(r"plays fair.*mystery table it still may.*style:ghost", text, re.S)
    await world.press(world.alice, await world.board(), "Roll ×10", times=3)
    assert world.one("SELECT count(*) FROM duel_rolls WHERE shown != fair") == 0
    await house(world, "set", win_percent=65)
    assert world.sql(SETTINGS)[0][:2] == (65, "ghost")


async def test_a_target_out_of_reach_is_accepted_with_what_would_reach_it(world):
    text = text_of(await house(world, "set", win_percent=90, style="classic"))
    assert {75.95, 90} <= set(figures_on(text))
    assert "`methods` 1" in text
    assert world.sql(SETTINGS)[0][:2] == (90, "classic")


async def test_show_gives_rates_by_table_size_and_who_changed_what(world):
    await house(world, "set", win_percent=60)
    await world.press(world.alice, await world.board(bots=3), "Roll ×10", times=2)
    won = world.one("SELECT sum(won) FROM duel_rolls WHERE player = 0")
    text = text_of(await house(world, "show"))
    (row,) = re.findall(r"Against 4 members.*", text)
    assert re.findall(r"[\d.]+%", row) == ["60%", "18%", f"{won / 20:.1%}"]
    assert "Magpie plays subtle" in row
    assert "Subtle wins its share" in text
    assert figures_on(re.search("Against one member.*", text)[0]) == [60, 47]
    assert "morning post is off" in text
    assert f"{world.admin.name} set `win_percent` to 60" in text


async def test_the_ledger_runs_across_tables_and_restarts_only_on_a_real_change(world):
    for _ in range(2):
        await world.press(world.alice, await world.board(command="roll"), "End")
    await house(world, "set", methods=3)
    assert world.one("SELECT rounds FROM ledgers") == 2
    await house(world, "set", win_percent=71)
    assert world.sql("SELECT * FROM ledgers") == []


async def test_reset_asks_first(world):
    await house(world, "set", win_percent=20, style="subtle")
    await world.press(world.admin, (await house(world, "reset")).response, "Cancel")
    late = (await house(world, "reset")).response
    await world.env.advance_time(301)
    assert says_privately(await world.press(world.admin, late, "The duel"), "expired")
    board = await world.board()
    forged = await world.press_id(world.alice, board, f"reset:{world.admin.id}:duel")
    assert says_privately(forged, "someone else")
    assert world.sql(SETTINGS)[0][0] == 20
    await world.press(world.admin, (await house(world, "reset")).response, "The duel")
    assert world.sql(SETTINGS) == [(0, "auto", 3, 1, 0, 1)]
    assert ids_of(await house(world, "reset")) == {}


@pytest.mark.parametrize(
    ("part", "after"),
    [
        ("The win rate", (0, "ghost", 2, 0.5, 1)),
        ("The duel", (0, "auto", 2, 0.5, 1)),
        ("Craps", (60, "ghost", 1, None, 2)),
        ("Everything", (0, "auto", 2, None, 2)),
    ],
)
async def test_reset_changes_only_the_chosen_part_and_says_what_starts_afresh(world, part, after):
    await house(world, "set", win_percent=60, style="ghost")
    await house(world, "craps", theta=0.5)
    question = (await house(world, "reset")).response
    (offer,) = (line for line in text_of(question).splitlines() if f"**{part}.**" in line)
    await world.press(world.admin, question, part)
    query = "SELECT win_percent, style, epoch, craps_theta, craps_epoch FROM servers"
    assert world.sql(query) == [after]
    assert ("house's audit" in offer, "craps audit" in offer) == (after[2] == 2, after[4] == 2)


@pytest.mark.parametrize(("style", "setting"), [("fair", "max_streak"), ("ghost", "methods")])
async def test_a_setting_that_has_no_effect_yet_says_so(world, style, setting):
    await house(world, "set", style=style)
    assert f"stored `{setting}` for later" in text_of(await house(world, "set", **{setting: 2}))


async def test_a_simulation_of_auto_says_that_it_shows_the_first_dealer(world):
    assert "This is Magpie" in text_of(await house(world, "simulate", rounds=10))


async def test_simulate_forecasts_without_changing_anything(world):
    await house(world, "set", style="ghost")
    before, result = world.dump(), await house(world, "simulate", win_percent=80)
    assert re.search(r"would win 80%.*it won (79\.[6-9]|80\.[0-3])", text_of(result), re.S)
    assert re.search(r"The audit catches it:\*\* after about \d+ rounds", text_of(result))
    assert "Counting faces catches it:** not in 2,000 rounds" in text_of(result)
    assert world.file(result, ".png").startswith(b"\x89PNG")
    assert world.dump() == before


@pytest.mark.parametrize(("percent", "seats"), [(60, 2), (85, 2), (30, 2), (70, 6)])
async def test_over_many_short_tables_the_house_ends_at_the_admins_figure(world, percent, seats):
    await house(world, "set", win_percent=percent)
    for _ in range(50):
        board = await world.board(bots=seats - 2)
        await world.press(world.alice, board, "Roll ×10")
        await world.press(world.alice, board, "End")
    ((rounds, rate),) = world.sql("SELECT count(*), avg(won) FROM duel_rolls WHERE player = 0")
    target = percent / 100
    assert rounds == 500
    assert rate == pytest.approx(target, abs=2.5 * math.sqrt(target * (1 - target) / rounds))


async def test_a_simulation_of_one_round_still_gives_the_true_rate(world):
    text = text_of(await house(world, "simulate", rounds=1))
    assert figures_on(text)[0] == 70
    assert "mostly luck" in text


async def test_a_simulations_settings_can_be_used_by_whoever_ran_it(world):
    await house(world, "set", style="ghost", alphadice=False)
    await house(world, "off")
    given = {"win_percent": 62, "methods": 2, "first_round": 3, "max_streak": 4}
    forecast = (await house(world, "simulate", rounds=10, **given)).response
    copied = await world.press_id(
        world.alice, await world.board(), ids_of(forecast)["Use these settings"]
    )
    assert says_privately(copied, "someone else")
    await world.press(world.admin, forecast, "Use these settings")
    assert world.sql(SETTINGS) == [(62, "ghost", 2, 3, 4, 0)]
    assert "aims to win 62%" in text_of(forecast)
    assert forecast.attachments == []


async def test_each_style_is_explained_where_it_is_picked(world):
    for name in ("set", "simulate"):
        style = world.env.bot.tree.get_command("house").get_command(name).get_parameter("style")
        values = [choice.value for choice in style.choices]
        assert values == ["auto", "classic", "subtle", "ghost", "bait", "fair"]
        for choice in style.choices:
            assert re.fullmatch(rf"{choice.value.title()}: [a-z ,]{{20,90}}", choice.name)


@pytest.mark.parametrize("command", ["reset", "erase"])
async def test_a_house_that_is_off_does_not_start_cheating_without_a_word(world, command):
    assert "is off now" not in text_of(await house(world, command))
    await house(world, "off")
    question = (await house(world, command)).response
    assert "is off now, and will start cheating again**, to win 70%" in text_of(question)
    assert ("Messages that I have posted stay" in text_of(question)) == (command == "erase")
    await world.press(world.admin, question, "The duel" if command == "reset" else "Yes, erase it")
    assert "to win 70%" in text_of(question)


async def test_only_a_fresh_yes_from_whoever_was_asked_erases_the_server(world):
    board, question = await world.board(), (await house(world, "erase")).response
    copied = await world.press_id(world.alice, board, ids_of(question)["Yes, erase it"])
    assert says_privately(copied, "someone else")
    await world.env.advance_time(301)
    assert says_privately(await world.press(world.admin, question, "Yes, erase it"), "expired")
    assert world.one("SELECT count(*) FROM tables") == 1


async def test_the_streak_limit_holds_from_one_press_to_the_next(world):
    await house(world, "set", win_percent=99, style="subtle", max_streak=2)
    await world.press(world.alice, await world.board(), "Roll", times=9)
    honest = world.sql("SELECT round FROM duel_rolls WHERE player = 0 AND shown = fair")
    sixes = world.sql("SELECT round FROM duel_rolls WHERE player = 0 AND fair = 35")
    assert set(honest) == {(3,), (6,), (9,), *sixes}


async def test_rolls_under_earlier_settings_are_not_counted_as_recent(world):
    def recent():
        query = "SELECT sum(recent) FROM tallies WHERE player = 0 AND die = 0 AND epoch = 1"
        return world.one(query)

    begun = (await world.alice.slash(world.guild.create_text_channel("other"), "play")).response
    await world.press(world.bob, begun, "Roll")
    board = await world.board()
    await world.press(world.alice, board, "Roll ×10", times=3)
    await house(world, "set", win_percent=71)
    await world.press(world.alice, board, "Roll ×10", times=3)
    assert recent() == 30
    await world.press(world.alice, begun, "Roll")  # the house rolls now, in a round begun before
    query = "SELECT sum(recent) FROM tallies WHERE player = 0 AND die = -1 AND epoch = 1"
    assert (recent(), world.one(query)) == (30, 30)


async def test_the_default_falls_as_the_table_fills_until_an_admin_sets_a_rate(world):
    async def rates():
        shown = text_of(await world.run(world.admin, "house show"))
        return [int(each) for each in re.findall(r":\*\* (\d+)%, where fair", shown)]

    assert await rates() == [70, 54, 45, 37, 33]
    assert "notice at tables of 2 members or more" in text_of(
        await world.run(world.admin, "house set", win_percent=70)
    )
    assert await rates() == [70] * 5
    await world.press(world.admin, await world.board(world.admin, "house reset"), "The win rate")
    assert await rates() == [70, 54, 45, 37, 33]


async def test_using_a_simulations_settings_keeps_what_was_changed_since(world):
    trial = await world.board(world.admin, "house simulate", style="ghost", rounds=10)
    await world.run(world.admin, "house set", win_percent=60)
    await world.press(world.admin, trial, "Use these settings")
    assert world.sql("SELECT win_percent, style FROM servers") == [(60, "ghost")]


async def test_house_craps_says_when_nothing_changed(world):
    said = [text_of(await world.run(world.admin, "house craps", theta=0.5)) for _ in range(2)]
    assert ["Nothing was changed" in each for each in said] == [False, True]
