"""The order in which jobs are served, with workers whose jobs end when the test says."""

import asyncio

from bot.workers.child import OverLimit
from bot.workers.queues import Workers, asker


class Desk:
    """Stands in for a worker. A job gives its name and how many seconds it takes."""

    def __init__(self):
        self.seconds_worked, self.served, self.may_finish = 0, [], asyncio.Event()

    async def run(self, job, limits):
        name, seconds = job()
        self.served.append(name)
        await self.may_finish.wait()
        self.seconds_worked += min(seconds, limits.seconds)
        if seconds > limits.seconds:
            raise OverLimit("too long")
        return name


def sent(workers, member, name, seconds):
    async def ask():
        asker.set(member)
        return await workers.run(lambda: (name, seconds))

    return asyncio.create_task(ask())


async def test_a_small_job_does_not_wait_for_a_long_one():
    workers = Workers(small := Desk(), long := Desk())
    small.may_finish.set()
    heavy = sent(workers, 1, "heavy", 20)
    assert await sent(workers, 2, "light", 0.2) == "light"
    assert (small.served, long.served, heavy.done()) == (["heavy", "light"], ["heavy"], False)
    long.may_finish.set()
    assert await heavy == "heavy"


async def test_whoever_has_used_least_goes_next_and_a_cancelled_job_holds_up_nobody():
    workers = Workers(small := Desk(), Desk())
    jobs = [
        sent(workers, member, name, seconds)
        for member, name, seconds in [
            *((1, f"greedy {n}", 0.9) for n in (1, 2)),
            (3, "gone", 0.1),
            *((2, f"modest {n}", 0.1) for n in (1, 2)),
        ]
    ]
    await asyncio.sleep(0)
    jobs.pop(2).cancel()
    small.may_finish.set()
    await asyncio.gather(*jobs)
    assert small.served == ["greedy 1", "modest 1", "modest 2", "greedy 2"]


async def test_a_member_with_a_long_job_takes_less_of_the_small_workers_time():
    workers = Workers(small := Desk(), long := Desk())
    small.may_finish.set()
    jobs = [sent(workers, 1, number, 20) for number in range(3)]
    assert await sent(workers, 1, "chart", 0.1) == "chart"
    assert small.seconds_worked == 1 + 0.25 + 0.25 + 0.1
    long.may_finish.set()
    assert await asyncio.gather(*jobs) == [0, 1, 2]
