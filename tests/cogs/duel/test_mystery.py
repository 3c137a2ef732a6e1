import itertools
import re

import pytest

from bot.dice.seal import Seal
from tests.support.cards import number_of
from tests.support.messages import rows_of
from tests.support.tables import rigged_seals
from tests.support.world import ids_of, open_world, says_privately, text_of


@pytest.fixture(params=[True, False], ids=["cheating", "honest"])
async def mystery(request, tmp_path, warm_worker):
    async with open_world(tmp_path / "bot.db", new_seal=rigged_seals(request.param)) as world:
        yield world, await world.board(mystery=True), request.param


async def test_calls_win_or_lose_their_stake_at_the_close(mystery):
    world, board, cheats = mystery
    await world.press(world.alice, board, "Roll", times=5)
    assert says_privately(await world.press(world.alice, board, "Cheating"), "21 points")
    await world.press(world.bob, board, "Roll")
    await world.press(world.alice, board, "Roll")
    await world.press(world.bob, board, "Honest")
    await world.press(world.bob, board, "Leave")
    assert "called" not in text_of(board)
    await world.press(world.alice, board, "End")
    assert ("was cheating!" if cheats else "was honest!") in text_of(board)
    sign = 1 if cheats else -1
    assert f"alice called Cheating after 5 rounds:\xa0**{21 * sign:+}**" in text_of(board)
    assert f"bob called Honest after 6 rounds:\xa0**{-20 * sign:+}**" in text_of(board)


async def test_a_call_is_final_and_only_for_those_seated(mystery):
    world, board, _ = mystery
    await world.press(world.alice, board, "Honest")
    before = world.dump()
    assert says_privately(await world.press(world.alice, board, "Cheating"), "final")
    assert says_privately(await world.press(world.bob, board, "Honest"), "Only members at")
    assert world.dump() == before


async def test_it_ends_after_25_rounds_with_a_reveal_that_verifies(mystery, cli, tmp_path):
    world, board, cheats = mystery
    await world.press(world.alice, board, "Roll ×10")
    await world.press(world.alice, board, "Cheating")
    await world.press(world.alice, board, "Roll ×10", times=2)
    assert world.sql("SELECT closed FROM tables") == [(1,)]
    assert number_of("round", board) == 25
    reveal = await world.press(world.bob, board, "Reveal")
    assert re.search(r"after 10 rounds.*\n.*made that call \d+% likely", text_of(reveal))
    assert world.file(reveal, ".png").startswith(b"\x89PNG")
    (tmp_path / "proof.json").write_bytes(world.file(reveal, ".json"))
    checked = cli.json("verify", "proof.json")
    assert checked["mystery"] == ("cheating" if cheats else "honest")
    assert bool(checked["altered"]) == cheats


async def test_nothing_gives_an_open_tables_secret_away(mystery):
    world, board, _ = mystery
    elsewhere = [("house show", {}), ("audit", {"player": world.house, "period": "30d"})]
    elsewhere += [("audit", {"player": world.house}), ("leaderboard", {"board": "detectives"})]

    async def admins_view():
        return [text_of(await world.run(world.admin, name, **given)) for name, given in elsewhere]

    before = await admins_view()
    await world.press(world.alice, board, "Roll ×10", times=2)
    await world.press(world.alice, board, "Honest")
    assert await admins_view() == before
    assert says_privately(await world.press_id(world.admin, board, "reveal:1"), "stays secret")
    assert list(ids_of(board).values()) == [
        *("call:1:0", "call:1:1", "roll:1:21", "roll10:1:21", "leave:1", "audit-table:1", "end:1")
    ]
    export = world.file(await world.run(world.admin, "house export"), ".csv")
    rows = rows_of(export)
    assert (len(rows), {row["fair_face"] for row in rows}) == (80, {""})
    assert world.one("SELECT secret FROM tables").hex() not in world.everything_sent()


async def test_the_same_dice_look_the_same_whichever_way_the_coin_fell(tmp_path, warm_worker):
    """A house that may cheat but has yet to is not told from an honest one by any reply."""

    class Flipped(Seal):
        def mystery_cheats(self):
            return not super().mystery_cheats()

    async def transcript(name, patch):
        with pytest.MonkeyPatch.context() as patching:
            patching.setattr("bot.store.duel.Seal", patch)
            async with open_world(tmp_path / name, seed=seed) as world:
                board = await world.board(mystery=True)
                await world.press(world.alice, board, "Roll")
                replies = [
                    await world.press(world.alice, board, "Audit the house"),
                    await world.press(world.alice, board, "Cheating"),
                    await world.run(world.admin, "history", player=world.house),
                ]
                said = [text_of(each) for each in (board, *replies)]
                altered = world.one("SELECT sum(shown != fair) FROM duel_rolls")
                return altered, [re.sub(r"<[@t].*?>", "", text) for text in said]

    for seed in itertools.count():
        one, other = await transcript(f"{seed}a", Seal), await transcript(f"{seed}b", Flipped)
        if not one[0] and not other[0]:
            break
    assert one == other


async def test_a_closed_table_reveals_each_altered_roll(world, cli, tmp_path):
    board = await world.board()
    await world.press(world.alice, board, "Roll ×10", times=2)
    await world.press(world.alice, board, "End")
    reveal = await world.press(world.bob, board, "Reveal")
    altered = [n for (n,) in world.sql("SELECT round FROM duel_rolls WHERE shown != fair")]
    assert says_privately(reveal, f"{len(altered)} rolls altered in 20 rounds")
    assert list(map(int, re.findall(r"→ .* round (\d+)", text_of(reveal)))) == altered
    (tmp_path / "proof.json").write_bytes(proof := world.file(reveal, ".json"))
    checked = cli.json("verify", "proof.json")
    assert [roll["round"] for roll in checked["altered"]] == altered
    assert checked["fingerprint"][:24] in text_of(board)
    assert checked["checksum"] in text_of(reveal)
    assert str(world.alice.id).encode() not in proof


async def test_a_table_that_never_played_can_still_be_revealed(mystery):
    world, board, _ = mystery
    await world.press(world.alice, board, "Honest")
    await world.press(world.alice, board, "End")
    assert "No roll was altered" in text_of(await world.press(world.bob, board, "Reveal"))
