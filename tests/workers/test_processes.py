import asyncio
import operator
import os
import re
import time
from functools import partial

import psutil
import pytest

from bot.errors import Refusal
from bot.workers.child import Limits, OverLimit
from bot.workers.processes import Worker
from tests.support.process import have_ended, until


async def test_a_job_that_keeps_killing_its_worker_is_refused_and_the_next_one_runs():
    worker = Worker()
    try:
        with pytest.raises(Refusal, match="crashed"):
            await worker.run(partial(os._exit, 1))
        assert await worker.run(partial(abs, -3)) == 3
    finally:
        worker.close()


async def test_an_idle_worker_exits_and_a_new_one_has_the_bots_own_priority():
    worker = Worker(idle_seconds=0.05)
    try:
        first = psutil.Process(await worker.run(os.getpid))
        await until(lambda: have_ended([first]))
        assert await worker.run(partial(os.nice, 0)) == os.nice(0)
    finally:
        worker.close()


def note_and(path, job, *arguments):
    with path.open("a") as file:
        file.write("tried ")
    job(*arguments)


@pytest.mark.parametrize(
    ("job", "limits", "words"),
    [
        ((re.match, "(a*)*b", "a" * 99), Limits(0.3), "takes over 0.3 s"),
        ((operator.mul, b"x", 2**30), Limits(30, 150), "takes over 150 MiB"),
        ((operator.mul, b"x", 2**50), Limits(30, 150), "takes over 150 MiB"),
        ((os.abort,), Limits(30, 150), "takes over 150 MiB"),
    ],
)
async def test_a_job_that_passes_a_limit_is_refused_by_name_and_not_tried_again(
    tmp_path, job, limits, words
):
    worker, tries = Worker(), tmp_path / "tries"
    try:
        await worker.run(partial(note_and, tmp_path / "warm", abs, 1))
        stuck = worker.run(partial(note_and, tries, *job), limits)
        refusal, next_job = await asyncio.gather(
            stuck, worker.run(partial(abs, -3)), return_exceptions=True
        )
    finally:
        worker.close()
    assert type(refusal) is OverLimit
    assert words in str(refusal)
    assert (tries.read_text(), next_job) == ("tried ", 3)


async def test_time_spent_off_the_processor_counts_against_no_limit():
    worker = Worker(warm_up=int)
    try:
        assert await worker.run(partial(time.sleep, 0.6), Limits(0.3)) is None
    finally:
        worker.close()


async def test_a_job_in_python_is_stopped_without_losing_its_process():
    worker = Worker()
    try:
        before = await worker.run(os.getpid)
        with pytest.raises(OverLimit):
            await worker.run(partial(exec, "while True: pass", {}), Limits(0.1))
        assert await worker.run(os.getpid) == before
    finally:
        worker.close()


@pytest.mark.parametrize(("mebibytes", "is_replaced"), [(5, False), (120, True)])
async def test_what_one_job_left_behind_never_takes_the_room_of_the_next(mebibytes, is_replaced):
    worker = Worker()
    try:
        before = await worker.run(os.getpid)
        await worker.run(partial(exec, f"import sys; sys.kept = b'1' * {mebibytes} * 2**20", {}))
        assert (await worker.run(os.getpid) != before) == is_replaced
    finally:
        worker.close()
