"""One member cannot starve the rest."""

import re

import pytest

from bot.workers import queues
from bot.workers.child import Limits
from bot.workers.rations import CHARTS, EXPORTS, SIMULATIONS
from tests.support.world import says_privately, text_of


def refusals(results):
    return [bool(re.search(r"try again in \d+ s", text_of(result))) for result in results]


@pytest.mark.parametrize(
    ("command", "options", "work"),
    [
        ("audit", {}, CHARTS),
        ("export", {}, EXPORTS),
        ("house simulate", {"win_percent": 75, "rounds": 10}, SIMULATIONS),
    ],
)
async def test_a_cooldown_says_how_long_and_spares_everyone_else(world, command, options, work):
    _, elsewhere, other = world.new_server()
    results = [await world.run(world.admin, command, **options) for _ in range(work.burst + 1)]
    assert refusals(results) == [False] * work.burst + [True]
    assert says_privately(results[-1], f"try again in {work.seconds} s")
    served = [await other.slash(elsewhere, command, **options)]
    await world.env.advance_time(work.seconds)
    served.append(await world.run(world.admin, command, **options))
    assert refusals(served) == [False, False]


async def test_a_crowd_queues_and_nobody_holds_more_than_two_places(world):
    members = [world.alice] * 3 + [world.join(f"m{number}") for number in range(30)]
    results = await world.together(*(each.slash(world.channel, "export") for each in members))
    assert refusals(results) == [False, False, True] + [False] * 30


async def test_a_job_that_outgrows_the_small_queue_is_finished_in_the_long_one(world, monkeypatch):
    monkeypatch.setattr(queues, "SMALL", Limits(seconds=0.01))
    assert "fair" in text_of(await world.run(world.alice, "lab", seed=1)).lower()
