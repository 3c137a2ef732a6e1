"""Matches at duel tables: the one in progress, the log of challenges, and how many members won."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from aiosqlite import Connection

from bot.dice.pair import PAIRS
from bot.duel.house import Dealer
from bot.duel.match import Challenge, Match, MatchResult, Unranked
from bot.duel.table import HOUSE_SEAT
from bot.store.queries import for_each


class MatchCount(NamedTuple):
    played: int
    won_by_members: int


def to_json(match: Match) -> str:
    """Write a match for its table's row. This is a stored format: add to it, and rename nothing."""
    made, result = match.last_challenge, match.last_result
    return json.dumps(
        {
            "dealer": match.dealer,
            "allowance": match.allowance,
            "rounds": match.rounds,
            "points": list(match.points.items()),
            "wrong": list(match.wrong_challenges.items()),
            "challengers": sorted(match.challengers),
            "unranked": match.unranked,
            "helped": match.helped,
            "challenge": made and [made.round, made.seat, made.fair.code, made.shown.code],
            "result": result and _result_row(result),
        }
    )


def from_json(text: str) -> Match:
    stored = json.loads(text)
    made, result = stored["challenge"], stored["result"]
    return Match(
        dealer=Dealer(stored["dealer"]),
        allowance=stored["allowance"],
        rounds=stored["rounds"],
        points=Counter(dict(stored["points"])),
        wrong_challenges=Counter(dict(stored["wrong"])),
        challengers=set(stored["challengers"]),
        unranked=stored["unranked"] and Unranked(stored["unranked"]),
        helped=stored["helped"],
        last_challenge=made and _challenge(*made),
        last_result=result and MatchResult(Dealer(result[0]), *result[1:]),
    )


def _result_row(result: MatchResult) -> list[Any]:
    """Write a match's result as a list, for its stored JSON."""
    return [
        *(result.dealer, result.last_round, result.winner, result.runner_up_points),
        *(result.beat_dealer, result.helped, result.score, result.scored_seat),
    ]


def _challenge(round_number: int, seat: int, fair: int, shown: int) -> Challenge:
    """Build a challenge from its row."""
    return Challenge(round_number, seat, PAIRS[fair], PAIRS[shown])


async def log_challenges(db: Connection, table: int, challenges: Iterable[Challenge]) -> None:
    rows = ((table, each.round, each.seat) for each in challenges)
    await for_each(db, "INSERT INTO challenges VALUES (?, ?, ?)", rows)


def challenges_at(db: sqlite3.Connection, table: int) -> list[Challenge]:
    """List every challenge that was made at a table, earliest first."""
    rows = db.execute(
        "SELECT round, challenges.seat, fair, shown FROM challenges"
        " JOIN duel_rolls AS house USING (table_id, round)"
        " WHERE table_id = ? AND house.seat = ? ORDER BY round",
        (table, HOUSE_SEAT),
    )
    return [_challenge(*row) for row in rows]


async def count(db: Connection, server: int, results: Iterable[MatchResult]) -> None:
    """Add finished matches to the server's counts, leaving out those that say nothing of skill."""
    await for_each(
        db,
        "INSERT INTO match_counts VALUES (?1, ?2, 1, ?3) ON CONFLICT (server, dealer)"
        " DO UPDATE SET played = played + 1, won_by_members = won_by_members + ?3",
        (
            (server, int(each.dealer), each.beat_dealer)
            for each in results
            if each.winner and not each.helped
        ),
    )


async def counts(db: Connection, server: int) -> dict[Dealer, MatchCount]:
    """Load how many matches each dealer has played on a server, and how many members won."""
    query = "SELECT dealer, played, won_by_members FROM match_counts WHERE server = ?"
    rows = await db.execute_fetchall(query, (server,))
    return {Dealer(dealer): MatchCount(played, won) for dealer, played, won in rows}


async def restart_counts(db: Connection, server: int) -> None:
    await db.execute("DELETE FROM match_counts WHERE server = ?", (server,))
