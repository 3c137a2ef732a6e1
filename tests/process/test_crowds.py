"""What a slow or failing Discord does to boards and posts. benchmarks/boards.py has the timings."""

from tests.support import crowds
from tests.support.loopback import Loopback
from tests.support.process import log_of, running


async def test_a_crowded_board_takes_in_every_press_without_meeting_the_limit_on_edits(tmp_path):
    async with Loopback(slow=True) as discord, running(discord, tmp_path):
        crowd = await crowds.duel(discord, spread=0.5, rounds=2)
    assert (len(crowd.lags), discord.refused) == (22, [])
    assert " ERROR " not in log_of(tmp_path)


async def test_each_server_gets_one_morning_post_through_a_429_a_503_and_a_stop(tmp_path):
    early, posts = await crowds.morning_posts(tmp_path, 30)
    assert early < 30
    assert posts == [1] * 30
