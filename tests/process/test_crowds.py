"""What a slow or failing Discord does to boards and posts. benchmarks/boards.py has the timings."""

import asyncio
import sqlite3
from contextlib import closing

from tests.support import crowds
from tests.support.loopback import Loopback
from tests.support.messages import text_in
from tests.support.process import log_of, running, until


async def test_a_crowded_board_takes_in_every_press_without_meeting_the_limit_on_edits(tmp_path):
    async with Loopback(slow=True) as discord, running(discord, tmp_path):
        crowd = await crowds.duel(discord, spread=0.5, rounds=2)
    assert (len(crowd.lags), discord.refused) == (22, [])
    assert " ERROR " not in log_of(tmp_path)


async def test_each_server_gets_one_morning_post_through_a_429_a_503_and_a_stop(tmp_path):
    early, posts = await crowds.morning_posts(tmp_path, 30)
    assert early < 30
    assert posts == [1] * 30


async def test_twenty_who_press_roll_together_some_twice_get_one_roll_each(tmp_path):
    async with Loopback(slow=True) as discord, running(discord, tmp_path):
        await (crowd := crowds.Crowd(discord, 20, spread=0)).open("group", dice="d20")
        members = [*crowd.members, *crowd.members[::3]]
        presses = await asyncio.gather(*map(crowd.press("group-roll:1"), members))
        await asyncio.gather(*(press.next_message() for press in presses))
        await until(lambda: text_in(discord.messages[crowd.board.message]).count("`d20`") == 21)
    with closing(sqlite3.connect(tmp_path / "bot.db")) as db:
        rollers = [member for (member,) in db.execute("SELECT player FROM tabletop_rolls")]
    assert sorted(rollers) == list(crowd.members)
