"""What boards, reveals and /history show of a table."""

import re

from bot.charts.dice import EVERY_DIE, emoji_name
from bot.dice.seal import Seal
from bot.duel.house import HouseSettings
from bot.duel.table import Terms
from bot.duel.umpire import Umpire
from cogs.duel.rounds import score
from tests.support.cards import figures_on, number_of
from tests.support.experiments import MEMBER, new_table, seals
from tests.support.messages import dice_in, walk
from tests.support.tables import logged, rigged_seals, two_members
from tests.support.world import ids_of, open_world, text_of


def strength(dice):
    return dice[0] == dice[1], sum(dice), max(dice)


def pictures(text):
    faces = {emoji_name(*each): each for each in EVERY_DIE}
    return [faces[name] for name in re.findall(r"<:(\w+):\d+>", text)]


async def test_roll_times_ten_shows_the_dice_that_decided_each_round(world):
    await world.run(world.admin, "house off")
    board, results = await world.board(bots=9), []
    for first in (1, 11, 21):
        await world.press(world.alice, board, "Roll ×10")
        shown = [line for line in text_of(board).splitlines() if "  v  " in line]
        for number, line in zip(range(first, first + 10), shown, strict=True):
            own, rival = dice_in(line)
            others = logged(world, number)
            others.remove(own)
            assert strength(rival) == max(map(strength, others))
            best = max(strength(own), strength(rival))
            sharing = [*map(strength, others), strength(own)].count(best)
            results.append(result := line.split("  ")[-1])
            assert result.startswith("draw") == (sharing > 1)
            assert (result in ("alice", "draw")) == (strength(own) == best)
    assert any(re.fullmatch(r"draw: .+ and .+", result) for result in results)


def test_the_score_adds_up_however_many_have_come_and_gone():
    table = new_table(seals(0)(), bots=1)
    for visitor in range(100, 180):
        for member in (visitor, MEMBER):
            umpire = Umpire(table, Terms(HouseSettings(1), 0), {}, 0)
            umpire.roll(member, alphadice=False)
        umpire.leave(visitor)
        items = score(table).split(": ")[1].split("\xa0· ")
        assert all(" " not in item for item in items), "a line may break only between scores"
        figures = [re.search(r"^\d+|\d+$", item)[0] for item in items]
        assert sum(map(int, figures)) == table.round - 1
    assert "everyone\xa0else" in score(table)


async def test_the_houses_dice_and_altered_dice_have_their_own_colours(tmp_path, warm_worker):
    async with open_world(tmp_path / "bot.db", emoji=True) as world:
        board = await world.board(command="roll")
        assert [colour for colour, _ in pictures(text_of(board))] == ["plain"] * 2 + ["house"] * 2
        for label in ("Roll ×10", "End"):
            await world.press(world.alice, board, label)
        expected = []
        for codes in world.sql("SELECT fair, shown FROM duel_rolls WHERE shown != fair"):
            fair, shown = ((code // 6 + 1, code % 6 + 1) for code in codes)
            expected += [("house", face) for face in fair]
            expected += [
                ("house" if was == face else "altered", face)
                for was, face in zip(fair, shown, strict=True)
            ]
        assert expected
        assert pictures(text_of(await world.press(world.bob, board, "Reveal"))) == expected
        history = text_of(await world.run(world.bob, "history", player=world.house))
        assert {colour for colour, _ in pictures(history)} == {"house"}


async def test_the_fullest_board_and_reveal_keep_to_what_clients_format(tmp_path, warm_worker):
    def pieces(shown):
        marks = r"<[:t].+?>|\*\*.+?\*\*|`.+?`|^-?#+ |\d\ufe0f\u20e3|[\u2300-\U0001ffff]"
        return len(re.findall(marks, text_of(shown), re.M))

    async with open_world(tmp_path / "bot.db", new_seal=rigged_seals(True), emoji=True) as world:
        board, members = await world.board(mystery=True), [world.join(f"m{n}") for n in range(10)]
        await world.press(world.alice, board, "Roll ×10", times=2)
        for member in (*members, world.alice, members[0], world.alice, *members):
            await world.press(member, board, "Roll")
        assert len(pictures(text_of(board))) > 40
        counts = [pieces(board)]
        for member in (world.alice, *members):
            await world.press(member, board, "Cheating")
        await world.press(world.alice, board, "End")
        world.sql("UPDATE duel_rolls SET fair = (shown + 7) % 36 WHERE seat = 2")
        reveal = await world.press(world.alice, board, "Reveal")
        assert any(label.endswith("more") for label in ids_of(reveal))
        assert max(*counts, pieces(board), pieces(reveal)) < 180


async def test_history_marks_tables_draws_mysteries_and_rolls_made_for_you(world):
    await world.run(world.admin, "house off")
    board = await world.board(bots=10)
    await world.press(world.alice, board, "Roll ×10")
    await world.press(world.alice, board, "End")
    board = await two_members(world, mystery=True)
    await world.press(world.bob, board, "Roll")
    assert ", round 2, in play" in text_of(await world.run(world.bob, "history"))
    await world.env.advance_time(46)
    latest, second, *ordinary = text_of(await world.run(world.alice, "history")).splitlines()[1:13]
    assert re.search(r"mystery table 2, round 2.*auto-rolled", latest)
    assert "auto-rolled" not in second
    marks = []
    for number, line in zip(range(10, 0, -1), ordinary, strict=True):
        query = "SELECT seat FROM duel_rolls WHERE table_id = 1 AND round = ? AND won"
        winners = world.sql(query, number)
        marks.append(mark := ", draw" if not winners else " 🏆" * (winners == [(1,)]))
        assert f"  table 1, round {number}{mark} ·" in line
    assert ", draw" in marks


def play_on_to(world, rounds):
    """Log fair rounds up to this one, as if they had been played. Only a proof reads them."""
    seal = Seal(world.one("SELECT secret FROM tables"))
    codes = [[seal.duel_dice(n, seat).code for seat in (1, 2)] for n in range(1, rounds + 1)]
    world.sql(
        "INSERT INTO duel_rolls (table_id, round, seat, server, at, turn, seats, fair, shown,"
        " audited, won) SELECT 1, r.key + 1, s.key + 1, 0, 0, s.key, 2, s.value, s.value, 0, 0"
        " FROM json_each(?) AS r, json_each(r.value) AS s",
        str(codes),
    )
    world.sql("UPDATE tables SET round = ?", rounds + 1)


async def test_a_table_closes_while_its_proof_still_fits_one_file(world):
    board = await world.board()
    play_on_to(world, 4_985)
    await world.press_id(world.alice, board, "roll10:1:4986")
    assert 5_000 in figures_on(board), "it says when it will close"
    await world.press(world.alice, board, "Roll ×10")
    assert world.sql("SELECT closed FROM tables") == [(1,)]
    assert number_of("round", board) == 5_000
    reveal = await world.press(world.alice, board, "Reveal")
    assert b'"kind":"table"' in world.file(reveal, "-proof.json")
    assert ids_of(reveal) == {}


async def test_a_longer_table_from_an_earlier_release_is_proved_in_parts(world, cli, tmp_path):
    board = await world.board()
    play_on_to(world, 5_002)
    await world.press_id(world.alice, board, "roll:1:5003")
    assert world.sql("SELECT closed FROM tables") == [(1,)]
    assert number_of("round", board) == 5_003
    first = await world.press(world.bob, board, "Reveal")
    second = await world.press(world.bob, first.response, "Next part")
    checked = []
    for part, span in ((first, "1 to 5,000"), (second, "5,001 to 5,003")):
        (tmp_path / "part.json").write_bytes(world.file(part, ".json"))
        checked.append(cli.json("verify", "part.json"))
        assert re.search(rf"{span} of 5,003.*{checked[-1]['checksum']}", text_of(part), re.S)
    assert [each["rolls"] for each in checked] == [10_000, 6]
    assert f"must have checksum {checked[0]['checksum']}" in cli("verify", "part.json")
    assert ids_of(second) == {}


async def test_buttons_keep_their_places_and_a_leaver_keeps_their_score(world):
    def labels():
        return [p["label"].split(" round")[0] for p in walk(board.components) if "label" in p]

    board = await world.board()
    alone = labels()
    await world.press(world.bob, board, "Roll")
    assert labels() == alone
    assert "Roll ×10" not in ids_of(board)
    await world.press(world.bob, board, "Leave")
    assert re.search(r"Rounds won:.*bob\s0", text_of(board))


async def test_a_reveal_leads_to_every_altered_roll(world):
    board = await world.board()
    await world.press(world.alice, board, "Roll ×10", times=6)
    await world.press(world.alice, board, "End")
    page, listed = (await world.press(world.alice, board, "Reveal")).response, 0
    while True:
        listed += text_of(page).count("→")
        if not (more := [label for label in ids_of(page) if label.endswith("more")]):
            break
        page = (await world.press(world.alice, page, more[0])).response
    assert listed == world.one("SELECT count(*) FROM duel_rolls WHERE shown != fair") > 15
