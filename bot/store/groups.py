"""Cards on which a whole table rolls. History and exports have their rolls as tabletop ones."""

import json

from aiosqlite import Connection

from bot.store.boards import Boards, Posted
from bot.store.game import OF_MEMBER, OF_SERVER, StoredGame, deletion
from bot.store.queries import first_row, insert
from bot.tabletop.group import IDLE_SECONDS, Entry, GroupRoll
from bot.tabletop.results import Outcome


async def create(db: Connection, server: int, channel: int, card: GroupRoll) -> int:
    return await insert(
        db,
        "INSERT INTO group_rolls (server, channel, player, dice, label, deadline)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        (server, channel, card.poster, card.dice, card.label, card.deadline),
    )


async def load(db: Connection, card: int) -> Posted[GroupRoll] | None:
    row = await first_row(
        db,
        "SELECT server, channel, message, player, dice, label, deadline, marker, round, turns,"
        " closed, version FROM group_rolls WHERE id = ?",
        (card,),
    )
    if row is None:
        return None
    server, channel, message, poster, dice, label, deadline, marker, *progress = row
    rows = await db.execute_fetchall(
        "SELECT number, player, creature, formula, total, outcome, is_low_good"
        " FROM group_entries WHERE card = ?",
        (card,),
    )
    entries = [
        Entry(number, player, creature, formula, total, outcome and Outcome[outcome], bool(is_low))
        for number, player, creature, formula, total, outcome, is_low in rows
    ]
    place = tuple(json.loads(marker)) if marker else None
    game = GroupRoll(card, poster, dice, label, deadline, entries, place, *progress)
    return Posted(game, server, channel, message)


async def save(db: Connection, card: GroupRoll, now: float) -> None:
    """Store a card as it is after a press, which puts off its closing."""
    card.version = card.version + 1
    card.deadline = now + IDLE_SECONDS
    marker = card.marker and json.dumps(card.marker)
    await db.execute(
        "UPDATE group_rolls SET (deadline, marker, round, turns, closed, version)"
        " = (?, ?, ?, ?, ?, ?) WHERE id = ?",
        (card.deadline, marker, card.round, card.turns, card.closed, card.version, card.id),
    )


async def add_entry(db: Connection, server: int, card: int, entry: Entry) -> None:
    outcome = entry.outcome and entry.outcome.name
    whose = card, entry.number, server, entry.player, entry.creature
    await db.execute(
        "INSERT INTO group_entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (*whose, entry.formula, entry.total, outcome, entry.is_low_good),
    )


async def _keep_time(db: Connection, posted: Posted[GroupRoll], now: float) -> None:
    """Close the card if nobody has pressed it for too long."""
    if now >= posted.game.deadline:
        await _close(db, posted, now)


async def _close(db: Connection, posted: Posted[GroupRoll], now: float) -> None:
    posted.game.closed = True
    await save(db, posted.game, now)


BOARDS = Boards(
    table="group_rolls",
    has_member="(player = :id OR EXISTS"
    " (SELECT 1 FROM group_entries WHERE card = id AND player = :id))",
    whole_time="0",  # no outage is long beside a week
    gone="That card is gone. Post another with /group.",
    load=load,
    keep_time=_keep_time,
    interrupt=_close,
)
GAME = StoredGame(
    erase_member=[
        deletion("group_entries", OF_MEMBER, key="card, number"),
        deletion("group_rolls", OF_MEMBER),
    ],
    erase_server=[deletion("group_rolls", OF_SERVER)],
    boards=BOARDS,
)
