"""The SQL functions that migrations call, for what SQL cannot work out."""

import json
from dataclasses import asdict

from aiosqlite import Connection

from bot.dice.seal import Seal
from bot.duel.mystery import Call
from bot.insidejob.job import Job, Player
from bot.insidejob.tricks import HONEST
from bot.store.checks import sample_from
from bot.wording.many_dice import summaries_of


async def register(db: Connection) -> None:
    await db.create_function("call_points", 3, _call_points)
    await db.create_function("job_points", 3, _job_points)
    await db.create_function("summarised", 1, _summarised)


def _call_points(secret: bytes, said_cheating: int, rounds: int) -> int:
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
    entries, overview = summaries_of(list(map(sample_from, stored["samples"])))
    lacking = {"entries": list(map(asdict, entries)), "dice": len(stored.pop("verdicts", entries))}
    return json.dumps(lacking | stored | {"overview": asdict(overview)})
