"""Looking back: history, exports and rankings."""

import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from aiosqlite import Connection

from bot.daily.week import day_at
from bot.errors import Refusal
from bot.services.attachments import Rows, csv_parts
from bot.services.service import Actor, Service, reads
from bot.store import daily, files, own_dice, saved, standings
from bot.store.game import ExportedRoll, HistoryEntry, HistoryRequest
from bot.store.games import GAMES
from bot.store.own_dice import OwnDie
from bot.store.standings import Leaders, Period, Ranking
from bot.wording.audit import outcome_labels
from bot.workers.processes import LONG

HISTORY_LENGTH = 15
EXPORT_COLUMNS = (
    *("time", "game", "roll", "player", "die", "sides", "face", "kept", "fair_face"),
    *("private", "set", "expression", "label"),
)
_NOT_LEFT_AS_TEXT = re.compile(r"[=+\-@']|[0-9.,:/%$€£() +\-eE]+$|(?i:true|false)$")
"""What a spreadsheet would take for a formula, a number, a date or a truth value."""
LEADERS = 10
LEADERS_TODAY = 5


@dataclass(frozen=True)
class Export:
    rolls: list[Path]
    """In parts, if one file would be too large."""
    saved: list[Path]
    """A member's named rolls."""
    dice: list[Path]
    """The records of a member's physical dice."""


@dataclass(frozen=True)
class Leaderboard:
    ranking: Ranking
    period: Period
    leaders: Leaders
    today: Leaders | None = None
    """Beside the daily ranking: today's results."""
    streaks: dict[int, int] = field(default_factory=dict)
    """Beside the daily ranking: each listed member's present streak."""


class Records(Service):
    @reads
    async def history(self, db: Connection, actor: Actor, player: int) -> list[HistoryEntry]:
        """List a player's latest rolls in every game, newest first."""
        request = HistoryRequest(actor.server, player, HISTORY_LENGTH, own=player == actor.member)
        entries = [entry for game in GAMES for entry in await game.history(db, request)]
        return sorted(entries, key=lambda entry: -entry.at)[:HISTORY_LENGTH]

    @asynccontextmanager
    async def export(
        self, server: int, member: int | None, size_limit: int
    ) -> AsyncIterator[Export]:
        """Write the log of one member, or of the whole server, to files that last for the block."""
        try:
            folder = TemporaryDirectory(prefix="cheatdice-")
        except OSError:
            raise _no_room() from None
        with folder:
            path, to = self.database.path, Path(folder.name)
            job = partial(_export, path, server, member, to, size_limit)
            export = await self.workers.run_within(LONG, job)
            if not (export.rolls or export.saved or export.dice):
                raise Refusal("There are no rolls to export yet.")
            yield export

    @reads
    async def leaderboard(
        self, db: Connection, actor: Actor, rankings: Sequence[Ranking], period: Period | None
    ) -> Leaderboard:
        """Find the leaders of the first of these rankings that has scores.

        By default, the daily ranking is this month's, and the others are of all time.
        """
        ranking = await standings.first_with_scores(
            db, actor.server, rankings, period, actor.now, actor.member
        )
        period = period or (Period.THIS_MONTH if ranking is daily.DAILY else Period.ALL_TIME)

        async def leaders_of(ranking: Ranking, top: int) -> Leaders:
            server, asker = actor.server, actor.member
            return await standings.leaders(db, server, ranking, period, actor.now, top, asker)

        leaders = await leaders_of(ranking, LEADERS)
        if ranking is not daily.DAILY or period is Period.LAST_MONTH:
            return Leaderboard(ranking, period, leaders)
        listed = [actor.member, *(standing.player for standing in leaders.top)]
        streaks = await daily.streaks(db, actor.server, listed, day_at(actor.now))
        today = await leaders_of(daily.TODAY, LEADERS_TODAY)
        return Leaderboard(ranking, period, leaders, today, streaks)


def _export(path: Path, server: int, member: int | None, folder: Path, size_limit: int) -> Export:
    """Write a member's rolls, saved rolls and own dice as CSV. With no member, a server's rolls."""
    try:
        with files.snapshot(path) as db:
            rolls = (
                roll for game in GAMES for roll in game.export(db, server, member) if roll.dice
            )
            named = saved.exported(db, member) if member else []
            rows = ([(_as_text(name), _as_text(expression))] for name, expression in named)
            dice = map(_die_rows, own_dice.exported(db, member) if member else [])
            return Export(
                csv_parts(
                    folder / "cheatdice-rolls", EXPORT_COLUMNS, map(_rows, rolls), size_limit
                ),
                csv_parts(folder / "cheatdice-saved", ("name", "expression"), rows, size_limit),
                csv_parts(
                    folder / "cheatdice-dice",
                    ("name", "dice", "face", "count", "share"),
                    dice,
                    size_limit,
                ),
            )
    except OSError:
        raise _no_room() from None


def _no_room() -> Refusal:
    """Make the refusal for an export that could not be written."""
    return Refusal("I could not write the export. My host's disk may be full.")


def _rows(roll: ExportedRoll) -> Rows:
    """Write one roll as rows of the export, one for each die."""
    time = datetime.fromtimestamp(roll.at, UTC).strftime("%Y-%m-%d %H:%M:%S")
    texts = [_as_text(text) for text in (roll.dice_set, roll.expression, roll.label)]
    start = (time, roll.game, roll.roll, roll.player)
    private = _yes_or_no(roll.private)
    return [
        (*start, die, sides, face, _yes_or_no(kept), fair, private, *texts)
        for die, (sides, face, kept, fair) in enumerate(roll.dice, 1)
    ]


def _die_rows(die: OwnDie) -> Rows:
    """Write a physical die's record as rows of the export, one for each face."""
    sample = die.sample
    shares = [f"{share:.9f}" for share in sample.shares or ()] or [""] * len(sample.counts)
    faces = zip(outcome_labels(sample), sample.counts, shares, strict=True)
    return [(_as_text(sample.name), _as_text(die.rolled), *each) for each in faces]


def _as_text(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would take for something else."""
    return f"'{text}" if _NOT_LEFT_AS_TEXT.match(text) else text


def _yes_or_no(flag: bool) -> str:
    return "yes" if flag else "no"
