"""The SQL functions that migrations call, for what SQL cannot work out."""

import json

from aiosqlite import Connection

from bot.dice.seal import Seal
from bot.duel.mystery import Call
from bot.insidejob.job import Job, Player
from bot.insidejob.tricks import HONEST
from bot.store.samples import sample_from_json, sample_to_json
from bot.wording.many_dice import summaries_of


async def register(db: Connection) -> None:
    """Make these functions available to the migrations' SQL."""
    await db.create_function("call_points", 3, _call_points)
    await db.create_function("job_points", 3, _job_points)
    await db.create_function("summarised", 1, _summarised)


def _call_points(secret: bytes, said_cheating: int, rounds: int) -> int:
    """Score a call at a mystery table, from the table's secret."""
    return Call(bool(said_cheating), rounds).points(Seal(secret).mystery_cheats())


def _job_points(secret: bytes, seat: int, votes: str) -> int | None:
    """Score one seat of a finished game of Inside Job, from each seat's vote."""
    players = [
        Player(each, None, plan=HONEST, vote=vote) for each, vote in sorted(json.loads(votes))
    ]
    return Job(0, Seal(secret), players, 0, 0, at_the_table=True, closed=True).scores.get(seat)


def _summarised(reading: str) -> str:
    """Give a stored check its overview and, if it lacks them, the summaries of its dice."""
    stored = json.loads(reading)
    verdicts, overview = summaries_of(list(map(sample_from_json, stored["samples"])))
    entries = [{"verdict": verdict} for verdict in verdicts]
    lacking = {"entries": entries, "dice": len(stored.pop("verdicts", entries))}
    said = {
        "verdict": overview.verdict,
        "headline": overview.headline,
        "text": overview.text,
        "is_luck": overview.is_luck,
        "together": overview.together and sample_to_json(overview.together),
    }
    return json.dumps(lacking | stored | {"overview": said})
