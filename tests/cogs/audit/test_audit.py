import re

import pytest
from scipy import stats

from bot.audit.verdict import Verdict
from tests.support.cards import audited, number_of, verdict_on
from tests.support.world import menu_of, says_privately, text_of


async def audit(world, member=None, **options):
    return text_of(await world.run(member or world.alice, "audit", **options))


async def test_an_audit_of_nobodys_rolls_says_how_to_make_some(world):
    assert re.search(r"`/play`.*`/roll`", await audit(world), re.S)
    assert "`/roll d20`" in await audit(world, die="d20")
    assert "`/play`" in await audit(world, player=world.house)
    unplayed = await world.press(world.bob, await world.board(), "Audit the house")
    assert "Press **Roll**" in text_of(unplayed)


async def test_a_few_rolls_say_how_many_more_are_needed(world):
    await world.press(world.alice, await world.board(), "Roll")
    text = await audit(world)
    assert (verdict_on(text), number_of("more round", text)) == (Verdict.TOO_FEW, 14)


async def test_the_working_belongs_to_its_card_after_more_rolls_and_a_restart(world):
    board = await world.board()
    await world.press(world.alice, board, "Roll ×10")
    message = (await world.run(world.bob, "audit", player=world.alice)).response
    await world.press(world.alice, board, "Roll ×10")
    await world.restart()
    assert re.search(r"Sum +20 ", text_of(await world.press(world.bob, message, "Show working")))
    old = await world.press_id(world.bob, message, f"audit-working:{world.alice.id}:all:0")
    assert says_privately(old, "run the command again")


async def test_a_cards_counts_are_erased_with_the_member_whose_rolls_they_are(world):
    await world.run(world.alice, "roll", dice="30d6")
    message = (await world.run(world.bob, "audit", player=world.alice)).response
    assert world.sql("SELECT player FROM checks") == [(world.alice.id,)]
    world.sql("DELETE FROM checks")
    assert "no longer have" in text_of(await world.press(world.bob, message, "Show working"))


async def test_the_figures_are_scipys_on_the_log(world):
    await world.press(world.alice, await world.board(), "Roll ×10", times=4)
    result = await world.run(world.bob, "audit", player=world.alice)
    codes = world.sql("SELECT shown FROM duel_rolls WHERE player = ?", world.alice.id)
    faces = [face for (code,) in codes for face in divmod(code, 6)]
    test = stats.chisquare([faces.count(face) for face in range(6)])
    won = world.one("SELECT sum(won) FROM duel_rolls WHERE player = ?", world.alice.id)
    assert f"{test.statistic:.2f}, df 5, p = {test.pvalue:.4g}" in text_of(result)
    assert f"**Wins:** {won} of 40 ({100 * won / 40:g}%; fair is 47.5%)" in text_of(result)
    assert world.file(result, ".png").startswith(b"\x89PNG")
    working = await world.press(world.bob, result.response, "Show working")
    assert working.response.ephemeral
    assert re.search(rf"Sum +80 +80 +{test.statistic:.2f}\n.*11\.07", text_of(working), re.S)


async def test_the_house_is_caught_and_turning_it_off_shows(world):
    board = await world.board()
    await world.press(world.alice, board, "Roll ×10", times=8)
    assert verdict_on(await audit(world, player=world.house)) is Verdict.BIASED
    await world.run(world.admin, "house off")
    await world.press(world.alice, board, "Roll ×10", times=2)
    since = await audit(world, player=world.house)
    assert "since the settings changed" in since
    assert audited(since) == 40
    assert verdict_on(since) is not Verdict.BIASED
    assert audited(await audit(world, player=world.house, period="all")) == 200


async def test_a_sliding_window_forgets_and_says_at_most_suspicious(world):
    await world.press(world.alice, await world.board(), "Roll ×10", times=8)
    assert verdict_on(await audit(world, player=world.house, period="12h")) is Verdict.SUSPICIOUS
    await world.env.advance_time(13 * 3600)
    assert audited(await audit(world, player=world.house, period="12h")) == 0
    assert audited(await audit(world, player=world.house, period="30d")) == 160


async def test_the_boards_audit_is_private_and_covers_this_table_alone(world):
    await world.press(world.alice, await world.board(command="roll"), "End")
    board = await world.board()
    await world.press(world.alice, board, "Roll ×10")
    result = await world.press(world.bob, board, "Audit the house")
    assert result.response.ephemeral
    assert audited(result) == 20
    assert "this table" in text_of(result)
    working = await world.press(world.bob, result.response, "Show working")
    assert re.search(r"Sum +20 ", text_of(working))


async def test_ghost_is_caught_on_pairs_and_explained(world):
    await world.run(world.admin, "house set", style="ghost")
    await world.press(world.alice, await world.board(), "Roll ×10", times=8)
    text = await audit(world, player=world.house)
    assert verdict_on(text) is Verdict.BIASED
    assert "doubles" in text


@pytest.mark.parametrize("period", ["all", "since", "12h", "30d"])
async def test_every_raw_face_counts_but_no_private_one(world, period):
    await world.run(world.alice, "roll", dice="10x 4d20kh1 + d6")
    await world.run(world.alice, "roll", dice="100d6", private=True)
    text = await audit(world, period=period)
    assert audited(text) == 40
    assert "· d20 ·" in text
    assert "Natural 20s" in text
    assert audited(await audit(world, die="D6", period=period)) == 10


async def test_the_menu_switches_dice_for_the_asker_and_privately_for_others(world):
    await world.run(world.alice, "roll", dice="30d20 + 5d6")
    message = (await world.run(world.alice, "audit")).response
    menu = menu_of(message)
    assert list(menu) == ["d20", "d6"]
    theirs = await world.bob.select(message, [menu["d6"]])
    assert says_privately(theirs, "· d6 ·")
    assert "· d20 ·" in text_of(message)
    await world.alice.select(message, [menu["d6"]])
    assert "· d6 ·" in text_of(message)


async def test_die_offers_what_the_player_has_rolled_and_refuses_nonsense(world):
    await world.run(world.bob, "roll", dice="3d20 + d8")
    offered = await world.alice.autocomplete(world.channel, "audit", "die", "", player=world.bob)
    assert [choice["value"] for choice in offered] == ["d20", "d8"]
    assert says_privately(await world.run(world.alice, "audit", die="d1"), "is not a die")


async def test_the_largest_die_fits_in_a_message(world):
    await world.run(world.alice, "roll", dice="1000d1000")
    result = await world.run(world.alice, "audit")
    assert "df 999" in text_of(result)
    working = text_of(await world.press(world.alice, result.response, "Show working"))
    assert "Rest" in working
    assert max(map(len, "".join(working.split("```")[1::2]).splitlines())) <= 25
