import asyncio
from datetime import UTC, datetime
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.store import servers, standings
from bot.store.craps import HANDS
from bot.store.daily import DAILY
from bot.store.database import Database
from bot.store.duel_game import DETECTIVES, WINS
from bot.store.standings import Period
from tests.support.experiments import seals

SERVER = 1
MONTHS = [
    datetime(*month, 1, tzinfo=UTC).timestamp() for month in ((2026, 12), (2027, 1), (2027, 2))
]


async def standings_after(path, ranking, plays, now):
    """Every member's standing in each period, after these (month, member, points)."""

    async def score(db):
        await servers.enrol(db, SERVER, seals(0))
        for month, member, points in plays:
            await standings.score(db, SERVER, ranking, [(member, points)], MONTHS[month])
        return {
            period: await standings.leaders(db, SERVER, ranking, period, now, 10, 1)
            for period in Period
        }

    await (database := Database(path)).open()
    try:
        return await database.write(score)
    finally:
        await database.close()


def expected(ranking, plays):
    scores = {}
    for member in {member for _, member, _ in plays}:
        points = [points for _, who, points in plays if who == member]
        if ranking is not DETECTIVES:
            scores[member] = max(points) if ranking is HANDS else sum(points)
        elif len(points) >= 5:
            scores[member] = 100 * mean(points[-20:])
    return scores


@settings(max_examples=40)
@given(
    st.sampled_from([WINS, HANDS, DETECTIVES, DAILY]),
    st.lists(st.tuples(st.integers(0, 2), st.integers(1, 3), st.integers(-9, 9)), min_size=70)
    | st.lists(st.tuples(st.integers(0, 2), st.integers(1, 5), st.integers(0, 1))),
)
def test_scores_and_places_are_those_of_a_recount(tmp_path_factory, ranking, plays):
    plays.sort(key=lambda play: play[0])
    path = tmp_path_factory.mktemp("standings") / "bot.db"
    found = asyncio.run(standings_after(path, ranking, plays, MONTHS[2]))
    within = {Period.ALL_TIME: (0, 1, 2), Period.THIS_MONTH: (2,), Period.LAST_MONTH: (1,)}
    for period, leaders in found.items():
        top = leaders.top
        assert leaders.ranked == len(top)
        scores = expected(ranking, [play for play in plays if play[0] in within[period]])
        assert {each.player: each.score for each in top} == pytest.approx(scores, abs=0.5)
        assert [each.place for each in top] == sorted(
            1 + sum(other.score > each.score for other in top) for each in top
        )


async def test_last_month_in_january_is_december(tmp_path):
    found = await standings_after(tmp_path / "bot.db", WINS, [(0, 7, 1)], MONTHS[1])
    assert [found[period].ranked for period in Period] == [0, 1, 1]
