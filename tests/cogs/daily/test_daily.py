import json
import re

import pytest

from bot.daily.case import Suspect, culprit_of
from bot.daily.week import DAY_SECONDS
from bot.dice.seal import Seal
from tests.support.cards import audited, number_of
from tests.support.messages import dice_in, rows_of
from tests.support.world import ids_of, says_privately, standings_of, text_of


def latest_seal(world):
    return Seal(world.one("SELECT secret FROM cases ORDER BY id DESC LIMIT 1"))


async def accuse(world, member, card, *, rightly=True):
    culprit = culprit_of(latest_seal(world))
    suspect = culprit if rightly else next(each for each in Suspect if each is not culprit)
    await member.select(card, [suspect.value])


async def play(world, member, looks=0, *, rightly=True, **options):
    card = await world.board(member, "daily", **options)
    for _ in range(looks):
        await world.press(member, card, "Watch Owl")
    await accuse(world, member, card, rightly=rightly)
    return card


async def wait_until(world, seconds_after_midnight):
    now = world.env.now().timestamp()
    await world.restart(down_for=(seconds_after_midnight - now - 1) % DAY_SECONDS + 1)


async def test_a_case_is_played_in_private_then_shared_and_proved(world, cli, tmp_path):
    card = await world.board(command="daily")
    assert card.ephemeral
    await world.press(world.alice, card, "Watch Cat", times=2)
    seen = dice_in(text_of(card))
    assert (number_of("look", card), number_of("point", card)) == (18, 38)
    await accuse(world, world.alice, card)
    assert (number_of("look", card), number_of("point", card)) == (2, 38)
    assert re.search("Caught!.*\n.*🔥 1", text_of(card))
    assert card.attachments
    shared = (await world.press(world.alice, card, "Share")).response
    assert not shared.ephemeral
    assert "🐱🐱 👉" in text_of(shared)
    data = world.file(await world.press(world.alice, card, "Proof"), ".json")
    assert [tuple(each["shown"]) for each in json.loads(data)["looks"][1]["throws"]] == seen
    (tmp_path / "case.json").write_bytes(data)
    assert cli.json("verify", "case.json")["culprit"] == culprit_of(latest_seal(world))
    own = await world.press(world.bob, shared, "Play today's case")
    assert "**20 looks** left" in text_of(own)
    assert world.one("SELECT count(DISTINCT secret) FROM cases") == 2


async def test_a_stale_doubled_or_borrowed_press_spends_no_look(world):
    card = await world.board(command="daily")
    fox, owl = ids_of(card)["Watch Fox"], ids_of(card)["Watch Owl"]
    await world.together(*(world.press_id(world.alice, card, each) for each in (fox, fox, owl)))
    await world.press_id(world.alice, card, owl)
    board = await world.board(world.bob)
    borrowed = await world.press_id(world.bob, board, ids_of(card)["Watch Cat"])
    assert says_privately(borrowed, "someone else's")
    assert world.one("SELECT count(*) FROM looks") == 1
    assert "**19 looks** left" in text_of(card)


async def test_a_second_accusation_changes_nothing(world):
    first, second = [await world.board(command="daily") for _ in range(2)]
    await accuse(world, world.alice, first, rightly=False)
    before = world.dump()
    await accuse(world, world.alice, second)
    assert "got away" in text_of(second)
    assert world.dump() == before


async def test_a_case_resumes_after_a_restart_and_then_shows_its_verdict(world):
    card = await world.board(command="daily")
    await world.press(world.alice, card, "Watch Toad")
    await world.restart()
    assert text_of(await world.board(command="daily")) == text_of(card)
    await accuse(world, world.alice, card)
    assert re.search("(?s)39 points.*Next case <t:", text_of(await world.board(command="daily")))
    assert world.one("SELECT count(*) FROM cases") == 1


async def test_a_streak_needs_a_right_accusation_every_day(world):
    streaks = []
    for rightly in (True, True, False, True, None, True, True):
        await wait_until(world, 60)
        if rightly is not None:
            found = re.search(r"🔥 (\d)", text_of(await play(world, world.alice, rightly=rightly)))
            streaks.append(int(found[1]) if found else 0)
    assert streaks == [1, 2, 0, 1, 1, 2]


async def test_a_case_begun_before_midnight_scores_for_its_own_day(world):
    await wait_until(world, DAY_SECONDS - 30)
    await world.board(command="daily")
    await wait_until(world, 30)
    card = await world.board(command="daily")
    assert "You left this case open" in text_of(card)
    await accuse(world, world.alice, card)
    standings = standings_of(
        await world.run(world.alice, "leaderboard", board="daily", period="all-time")
    )
    assert re.search(r"(?s)Nobody has finished today's.*\*\*40\*\* from 1 case", standings)
    assert "🔥1" in text_of(await world.press(world.alice, card, "Today's case"))


async def test_practice_is_unscored_and_leaves_todays_case(world):
    card = await play(world, world.alice, 1, practice="sunday")
    assert re.search("(?s)Practice · Sunday.*unscored", text_of(card))
    assert world.sql("SELECT * FROM standings") == []
    assert "Line-up #" in text_of(await world.press(world.alice, card, "Today's case"))


async def test_a_direct_message_has_a_case_of_its_own_and_no_standings(world):
    await play(world, world.alice)
    card = (await world.alice.user.slash("daily")).response
    await accuse(world, world.alice.user, card)
    assert "Caught!" in text_of(card)
    assert "Standings" not in ids_of(card)
    assert world.one("SELECT max(plays) FROM standings") == 1


async def test_nothing_gives_the_culprit_away_before_the_accusation(world):
    card = await world.board(command="daily", practice="monday")
    for suspect in Suspect:
        await world.press(world.alice, card, f"Watch {suspect.title()}")
    for custom_id in ("case-proof:1", "share-case:1"):
        assert says_privately(await world.press_id(world.alice, card, custom_id), "sealed")
    rows = rows_of(world.file(await world.run(world.alice, "export"), ".csv"))
    assert len(rows) == 24
    assert {(row["fair_face"], row["label"]) for row in rows} == {("", "monday")}
    assert "None yet" in text_of(await world.run(world.alice, "history"))
    assert latest_seal(world).secret.hex() not in world.everything_sent()


async def test_suspects_dice_enter_no_audit(world, cli, tmp_path):
    await play(world, world.alice, 5)
    for player in (world.alice, world.house):
        assert audited(await world.run(world.alice, "audit", player=player)) == 0
    assert "no rolls" in text_of(await world.run(world.admin, "house export"))
    (tmp_path / "rolls.csv").write_bytes(world.file(await world.run(world.alice, "export"), ".csv"))
    assert "no dice to audit" in cli.refusal("audit", "rolls.csv")


@pytest.mark.parametrize("command", ["privacy", "house erase"])
async def test_erasure_takes_cases_looks_and_standings(world, command):
    await play(world, world.admin, 2)
    card = await world.board(world.admin, "daily", practice="friday")
    asked = await world.board(world.admin, command)
    for _ in range(1 + (command == "privacy")):
        await world.press(world.admin, asked, next(iter(ids_of(asked))))
    for table in ("cases", "looks", "standings", "score_counts"):
        assert world.sql(f"SELECT * FROM {table}") == []
    assert says_privately(await world.press(world.admin, card, "Watch Fox"), "is gone")


async def test_the_standings_show_today_the_month_and_streaks(world):
    await wait_until(world, 60)
    await play(world, world.alice, 3)
    await play(world, world.bob, rightly=False)
    await wait_until(world, 60)
    card = await play(world, world.alice, 1)
    await play(world, world.bob, 2)
    assert standings_of(await world.press(world.alice, card, "Standings")).splitlines()[1:] == [
        "**Today** · 2 players",
        "🥇 alice **39** in 1 look 👈",
        "🥈 bob **38** in 2 looks",
        "**This month** · 2 players",
        "🥇 alice **76** from 2 cases 🔥2 👈",
        "🥈 bob **38** from 2 cases",
    ]


async def test_a_case_is_shared_once_and_erasure_gives_no_second_one_that_day(world):
    case = await world.board(command="daily")
    await world.alice.select(case, ["fox"])
    assert "Seal " in text_of(case)
    assert not (await world.press(world.alice, case, "Share")).response.ephemeral
    assert says_privately(await world.press(world.alice, case, "Share"), "already")
    await world.erase(world.alice)
    assert says_privately(await world.run(world.alice, "daily"), "had today's case")
    assert "Watch Fox" in ids_of(await world.run(world.bob, "daily"))
    await world.env.advance_time(31 * 3600)
    assert world.sql("SELECT * FROM spent_cases") == []
    assert "Watch Fox" in ids_of(await world.run(world.alice, "daily"))


async def test_every_throw_stays_on_the_card_and_a_lapsed_streak_does_not(world):
    case = await world.board(command="daily")
    world.sql("UPDATE cases SET streak = 4")
    await world.press(world.alice, case, "Watch Fox", times=3)
    assert re.search(r"🔥4(?s:.*)All of Fox's throws:( \d\d){9}\n", text_of(case))
    await world.env.advance_time(49 * 3600)
    assert "🔥" not in text_of(await world.run(world.alice, "daily"))


async def test_a_case_played_by_a_clock_that_was_a_year_fast_holds_up_nothing(world):
    await play(world, world.alice)
    world.sql("UPDATE cases SET day = day + 365, streak = 5")
    await play(world, world.alice)
    assert world.one("SELECT count(*) FROM cases WHERE accused IS NOT NULL") == 2
    assert "🔥6" not in text_of(await world.run(world.alice, "leaderboard", board="daily"))
