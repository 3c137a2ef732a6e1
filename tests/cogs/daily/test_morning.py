import asyncio
import re
from unittest import mock

import discord
import pytest

from bot.services.restoring import restore
from bot.store import backups
from tests.support.world import says_privately, text_of

HOUR = 3600


def posts(world):
    shown = (str([part.to_dict() for part in each.components]) for each in world.channel.history())
    return [each for each in shown if "Line-up #" in each and "Play today" in each]


async def arrange(world, **options):
    return text_of(await world.run(world.admin, "house daily", **options))


async def wait_until(world, hour):
    await world.env.advance_time((hour * HOUR + 60 - world.env.now().timestamp()) % (24 * HOUR))


async def test_it_posts_once_a_day_and_only_when_asked(world):
    await wait_until(world, 1)
    assert "are off" in await arrange(world)
    promised = re.search(r"<t:(\d+):f>", await arrange(world, channel=world.channel, hour=3))[1]
    assert 0 < int(promised) - world.env.now().timestamp() < 2 * HOUR
    assert int(promised) % (24 * HOUR) == 3 * HOUR
    assert posts(world) == []
    await wait_until(world, 3)
    assert len(posts(world)) == 1

    await world.restart()
    await arrange(world, off=True)
    await arrange(world, channel=world.channel, hour=5)
    await wait_until(world, 4)
    await wait_until(world, 3)
    assert len(posts(world)) == 1
    await wait_until(world, 5)
    assert len(posts(world)) == 2


async def test_yesterdays_results_list_only_those_who_scored(world):
    await wait_until(world, 1)
    for member in (world.alice, world.bob):
        case = await world.board(member, "daily")
        await member.select(case, ["fox"])
    world.sql("UPDATE standings SET score = 70 * (player = ?)", world.alice.id)
    await wait_until(world, 0)
    await arrange(world, channel=world.channel, hour=0)
    (post,) = posts(world)
    assert re.search("Yesterday.*alice", post)
    assert "bob" not in post


async def test_an_hour_with_no_channel_is_said_to_post_nothing(world):
    assert re.search("are off.*06:00", await arrange(world, hour=6))


@pytest.mark.parametrize("lacking", ["view_channel", "send_messages"])
async def test_a_channel_that_it_cannot_post_in_is_refused_with_the_permission(world, lacking):
    denied = {world.house: discord.PermissionOverwrite(**{lacking: False})}
    shut = world.guild.create_text_channel("shut", overwrites=denied)
    refusal = await world.run(world.admin, "house daily", channel=shut)
    assert says_privately(refusal, lacking.replace("_", " ").title())
    assert "are off" in await arrange(world)


async def test_admins_are_told_why_posts_stopped_and_mending_it_brings_that_days_post(world):
    await wait_until(world, 1)
    world.env.inject_error("POST", "/channels/*/messages", status=403, times=1)
    await arrange(world, channel=world.channel, hour=0)
    assert posts(world) == []
    assert "has stopped" in text_of(await world.run(world.admin, "house show"))
    assert "has stopped" not in await arrange(world, channel=world.channel)
    assert len(posts(world)) == 1


async def test_a_post_by_a_clock_that_was_a_year_fast_holds_up_nothing(world):
    await wait_until(world, 1)
    await arrange(world, channel=world.channel, hour=0)
    world.sql("UPDATE morning_posts SET posted_day = posted_day + 365")
    await wait_until(world, 0)
    assert len(posts(world)) >= 2


async def test_a_restore_in_the_morning_keeps_that_evenings_post(world, tmp_path):
    await wait_until(world, 9)
    await arrange(world, channel=world.channel, hour=20)
    backups.back_up(world.path, tmp_path / "backup.db")
    await world.env.bot.close()
    with mock.patch("bot.services.restoring.time", time=world.env.now().timestamp):
        await asyncio.to_thread(asyncio.run, restore(tmp_path / "backup.db", world.path))
    await world.restart()
    await wait_until(world, 20)
    assert len(posts(world)) == 1
