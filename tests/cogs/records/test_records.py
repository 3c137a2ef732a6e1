import io
import re
from zipfile import ZipFile

import pytest

from tests.support.messages import dice_in, rows_of
from tests.support.world import open_world, says_privately, standings_of, text_of


async def test_history_lists_the_latest_rolls_first(world):
    assert "None yet" in text_of(await world.run(world.alice, "history"))
    await world.press(world.alice, await world.board(), "Roll ×10", times=2)
    codes = world.sql("SELECT shown FROM duel_rolls WHERE player = 0 ORDER BY round DESC LIMIT 15")
    text = text_of(await world.run(world.bob, "history", player=world.house))
    assert dice_in(text) == [(code // 6 + 1, code % 6 + 1) for (code,) in codes]


async def test_the_leaderboard_ranks_members_by_rounds_won(world):
    await world.run(world.admin, "house off")
    for member, bursts in ((world.alice, 1), (world.bob, 5)):
        board = await world.board(member)
        await world.press(member, board, "Roll ×10", times=bursts)
        await world.press(member, board, "End")
    wins = dict(world.sql("SELECT player, sum(won) FROM duel_rolls GROUP BY 1"))
    assert standings_of(await world.run(world.alice, "leaderboard")).splitlines()[1:] == [
        "**All time** · 2 players",
        f"🥇 {world.bob.name} **{wins[world.bob.id]}** of 50 ({wins[world.bob.id] * 2}%)",
        f"🥈 {world.alice.name} **{wins[world.alice.id]}** of 10 ({wins[world.alice.id] * 10}%) 👈",
    ]


async def test_exports_audit_to_the_same_figures_as_audit(world, cli, tmp_path):
    for mystery in (False, True):
        board = await world.board(bots=1, mystery=mystery)
        await world.press(world.alice, board, "Roll ×10", times=2)
        await world.press(world.alice, board, "End")
    await world.run(world.alice, "roll", dice="60d20ro1dl5 + 20d6! + 4dF + d1", label='a,"b"')
    await world.run(world.alice, "roll", dice="9d20", private=True)
    await world.press(world.alice, await world.board(command="craps play"), "Finish the hand")
    alice = f"member {world.alice.id}"
    for asker, command, count in ((world.alice, "export", 4), (world.admin, "house export", 6)):
        (tmp_path / "rolls.csv").write_bytes(world.file(await world.run(asker, command), ".csv"))
        entries = {entry["name"]: entry for entry in cli.json("audit", "rolls.csv")}
        assert len(entries) == count
        for name, entry in entries.items():
            player, _, die = name.rpartition(" ")
            if whose := {alice: world.alice, "house": world.house}.get(player):
                text = text_of(await world.run(asker, "audit", player=whose, die=die))
                assert re.search(rf"· {entry['n']} (dice|rolls)", text)
                assert f"{entry['chi_square']:.2f}, df {entry['df']}" in text
                assert f"p = {entry['p_value']:.4g}" in text


@pytest.mark.parametrize("label", ["=1+1", "@SUM(A1)", "+1", "-2", "1/2", "007", "TRUE"])
async def test_a_spreadsheet_takes_no_label_for_a_formula_or_a_number(world, label):
    await world.run(world.alice, "roll", dice="-1+d6", label=label)
    (row,) = rows_of(world.file(await world.run(world.alice, "export"), ".csv"))
    assert (row["label"], row["expression"]) == (f"'{label}", "'-1+d6")


async def test_an_export_holds_only_the_members_own_dice(world):
    assert says_privately(await world.run(world.alice, "export"), "no rolls to export")
    await world.run(world.bob, "roll")
    await world.run(world.alice, "roll", dice="2d8", label='Zoë said "hi", twice')
    result = await world.run(world.alice, "export")
    rows = rows_of(world.file(result, ".csv"))
    assert result.response.ephemeral
    assert [(row["sides"], row["label"]) for row in rows] == [("8", 'Zoë said "hi", twice')] * 2
    assert re.fullmatch(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d", rows[0]["time"])


async def test_a_large_export_is_zipped_and_split_to_fit(world):
    for _ in range(40):
        await world.run(world.alice, "roll", dice="1000d1000")
    with world.file_size_limit(200_000):
        result = await world.run(world.alice, "export")
    parts = [world.file(message, ".zip") for message in (result.response, *result.followups)]
    assert len(parts) > 1
    assert max(map(len, parts)) <= 200_000
    archives = [ZipFile(io.BytesIO(part)) for part in parts]
    rows = [row for each in archives for row in rows_of(each.read(each.namelist()[0]))]
    assert len({(row["roll"], row["die"]) for row in rows}) == len(rows) == 40_000


async def test_saved_rolls_are_exported_as_text_and_only_to_their_owner(world):
    await world.run(world.alice, "saved add", name="Zoë’s axe", dice="-1+d12")
    await world.run(world.bob, "saved add", name="bow", dice="1d8")
    rows = rows_of(world.file(await world.run(world.alice, "export"), "saved.csv"))
    assert rows == [{"name": "Zoë’s axe", "expression": "'-1+d12"}]
    await world.run(world.alice, "roll", dice="d20")
    result = await world.run(world.alice, "export")
    assert len(rows_of(world.file(result, "rolls.csv"))) == 1
    assert rows_of(world.file(result.followups[0], "saved.csv")) == rows
    assert not (await world.run(world.admin, "house export")).followups


async def test_servers_on_two_shards_never_see_each_others_data(tmp_path, warm_worker):
    async with open_world(tmp_path / "bot.db", shards=2) as world:
        guild, channel, admin = world.new_server(shard_id=1 - (world.guild.id >> 22) % 2)
        alice = guild.add_member(world.alice.user)
        await world.run(world.admin, "house set", win_percent=95)
        await world.press(world.alice, await world.board(), "Roll ×10")
        await world.run(world.alice, "roll", dice="7d12")
        await world.run(world.alice, "checkdie", counts="5 5 5 5")
        await world.press(world.alice, await world.board(command="craps play"), "Throw")
        for member, command, words in (
            (alice, "history", "None yet"),
            (alice, "audit", "No rolls yet"),
            (alice, "leaderboard", "Nobody has"),
            (alice, "export", "no rolls"),
            (alice, "verify", "no tabletop rolls"),
            (admin, "house export", "no rolls"),
            (admin, "house show", "aims to win 70%"),
        ):
            assert words in text_of(await member.slash(channel, command))
        assert "7d12" not in repr(await alice.autocomplete(channel, "roll", "dice", ""))
        board, before = (await alice.slash(channel, "play")).response, world.dump()
        for custom_id in (
            *("roll:1:11", "roll10:1:11", "leave:1", "end:1", "call:1:1", "reveal:1"),
            *("audit-table:1", "check-working:1:0", "throw:1:1"),
        ):
            result = await world.press_id(alice, board, custom_id)
            assert re.search("is gone|no longer have|is over", text_of(result))
        assert world.dump() == before
