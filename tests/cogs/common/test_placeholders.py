import io
import re

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

from bot.charts.dice import EVERY_DIE, die_picture
from bot.dice.pair import PAIRS
from cogs.common.cards import card
from cogs.common.markdown import MOST_PIECES, dice_faces, formatted_pieces, literal, player_name
from cogs.common.placeholders import finished
from tests.support.messages import dice_in
from tests.support.world import open_world, text_of


@pytest.fixture
async def pictured(tmp_path, warm_worker):
    async with open_world(tmp_path / "bot.db", emoji=True) as world:
        yield world


def uploads(world):
    requests = world.env.http_requests
    return sum(each.method == "POST" and each.path.endswith("/emojis") for each in requests)


@pytest.mark.parametrize(("colour", "face"), EVERY_DIE)
def test_a_pictured_die_has_as_many_pips_as_its_face(colour, face):
    inside = np.array(Image.open(io.BytesIO(die_picture(colour, face))).convert("L"))[
        16:-16, 16:-16
    ]
    body = np.median(inside)
    assert (
        ndimage.label(ndimage.binary_erosion(np.abs(inside - body) > 80, iterations=4))[1] == face
    )


async def test_dice_are_uploaded_once_and_show_what_was_rolled(pictured):
    await pictured.restart()
    text = text_of(await pictured.run(pictured.alice, "roll"))
    shown = pictured.sql("SELECT shown FROM duel_rolls ORDER BY turn")
    numbers = ["one", "two", "three", "four", "five", "six"]
    faces = [numbers.index(word) + 1 for word in re.findall(r"<:(?:die|red)_(\w+):\d+>", text)]
    assert faces == [face for (code,) in shown for face in PAIRS[code]]
    assert uploads(pictured) == 18


async def test_a_message_with_no_room_for_pictures_gets_keycaps_and_then_mentions(pictured):
    member = pictured.join("_" * 30)

    async def sent(padding):
        view = card(f"{player_name(member.id)} {dice_faces((3, 4))}", "𝄞" * padding)
        await finished(pictured.env.bot, view, pictured.guild.id)
        assert view.content_length() + padding <= 4_000
        return view.children[0].children[0].content

    roomy, tight, full = [await sent(padding) for padding in (100, 1_950, 1_980)]
    assert "<:die_three:" in roomy
    assert dice_in(tight) == [(3, 4)]
    assert dice_in(full) == [(3, 4)]
    assert (tight.startswith("\\_"), full.startswith(member.mention)) == (True, True)


async def test_members_are_shown_by_escaped_nicknames_that_are_never_stored(world):
    member = world.join("plain", nick="**House** :skull:")
    board = await world.board(member, "roll")
    await world.restart()  # which forgets every name
    await world.press(world.bob, board, "Roll")
    assert r"\*\*House\*\* \:skull:" in text_of(board)
    assert "<@" not in text_of(board)
    assert "skull" not in world.dump()


async def test_a_member_whom_discord_will_not_name_is_shown_as_a_mention(world):
    await world.run(world.alice, "roll")
    await world.restart()
    world.env.inject_error("GET", "*", status=403, times=None)
    assert world.alice.mention in text_of(await world.run(world.bob, "history", player=world.alice))


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("https://example.com/x", r"https\://example.com\/x"),
        ("discord.gg/abc", r"discord.gg\/abc"),
        (":skull: :+1:", r"\:skull: \:+1:"),
        ("- a list", r"\- a list"),
        ("<die:house6> <@1>", r"\<die:house6\> \<@1\>"),
        ("Attack: 1/2 damage at 12:30", "Attack: 1/2 damage at 12:30"),
    ],
)
def test_literal_text_makes_no_link_emoji_or_list(typed, sent):
    assert literal(typed) == sent


async def test_a_history_full_of_dice_stays_within_what_clients_show(pictured):
    board = await pictured.board(bots=9)
    await pictured.press(pictured.alice, board, "Roll ×10", times=2)
    await pictured.env.advance_time(1)
    for _ in range(5):
        await pictured.run(pictured.alice, "roll", dice="12x 3d6", label="_*" * 20)
    shown = text_of(await pictured.run(pictured.alice, "history"))
    assert formatted_pieces(shown) <= MOST_PIECES
    assert shown.count("＿＊" * 5) >= 5, "the formatting went, and the words stayed"
