"""The log as a stream of single dice, for export."""

import json
from collections.abc import Iterator
from sqlite3 import Connection
from typing import NamedTuple

from bot.dice.pair import PAIRS
from bot.duel.table import Kind
from bot.store.hands import throw_from


class ExportedRoll(NamedTuple):
    at: float
    game: str
    roll: str
    player: str
    dice: list[tuple[int, int, bool, int | None]]
    """Each die's sides, face, whether it counted, and its fair face if that may be known."""
    private: bool = False
    expression: str = ""
    label: str = ""
    dice_set: str = ""


def rolls(db: Connection, server: int, member: int | None) -> Iterator[ExportedRoll]:
    """One member's rolls, or with None, all of the server's that are not private."""
    whose = "log.server = :server" + ("" if member is None else " AND log.player = :member")
    values = {"server": server, "member": member}
    for at, table, number, seat, kind, player, mystery, shown, fair in db.execute(
        "SELECT at, table_id, log.round, seat, kind, log.player, mystery, shown,"
        " CASE WHEN closed THEN fair END FROM duel_rolls AS log JOIN seats USING (table_id, seat)"
        f" JOIN tables ON id = table_id WHERE {whose} ORDER BY log.player, at",
        values,
    ):
        fair_faces = (None, None) if fair is None else PAIRS[fair]
        dice = [(6, face, True, was) for face, was in zip(PAIRS[shown], fair_faces, strict=True)]
        name = _member(player) if kind == Kind.MEMBER else kind
        game = "mystery" if mystery else "duel"
        yield ExportedRoll(at, game, f"table{table}-round{number}-seat{seat}", name, dice)
    for at, number, player, private, expression, label, faces in db.execute(
        "SELECT at, id, player, private, expression, label, dice FROM tabletop_rolls AS log"
        f" WHERE {whose} AND (NOT private OR :member) ORDER BY player, at",
        values,
    ):
        dice = [(sides, face, bool(kept), None) for sides, face, kept in json.loads(faces)]
        name = f"roll{number}"
        yield ExportedRoll(
            at, "tabletop", name, _member(player), dice, private, expression, label or ""
        )
    for at, hand, number, player, *columns in db.execute(
        "SELECT at, hand, number, player, point, dice_set, dice FROM hands AS log"
        f" JOIN throws ON hand = id WHERE {whose} ORDER BY player, epoch, id, number",
        values,
    ):
        throw = throw_from(*columns)
        dice = [(6, face, True, None) for face in throw.dice]
        name = f"hand{hand}-throw{number}"
        yield ExportedRoll(at, "craps", name, _member(player), dice, dice_set=str(throw.dice_set))


def _member(player: int | None) -> str:
    """A bare id has more digits than a spreadsheet keeps."""
    return "erased" if player is None else f"member {player}"
