"""Honest tabletop rolls: open, private and hidden."""

import asyncio
import itertools
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from aiosqlite import Connection

from bot.dice.sample import why_unaudited
from bot.dice.seal import Seal
from bot.errors import Refusal
from bot.services.service import Actor, Service, reads, writes
from bot.store import servers, tabletop, tallies
from bot.store.tabletop import Hiding, LoggedRoll, Run
from bot.store.tallies import Cell
from bot.tabletop.expression import Expression
from bot.tabletop.hidden import hidden_seal
from bot.tabletop.notation import parse_logged
from bot.tabletop.notation.limits import expected_dice
from bot.tabletop.results import Result

MAX_LABEL = 100
PROOF_BYTES = 2_000_000
"""A seal is renewed once its proof is this large: about 25,000 ordinary rolls."""
_LONG_ROLL = 300
"""About this many dice take 5 ms to draw and write out."""

R = TypeVar("R")


@dataclass(frozen=True)
class TabletopRoll:
    logged: LoggedRoll
    expression: Expression
    results: list[Result]
    next_fingerprint: str | None = None
    """That of the member's new seal, if this roll filled their old one."""


class Tabletop(Service):
    async def roll(
        self, actor: Actor, expression: Expression, label: str | None, *, private: bool
    ) -> TabletopRoll:
        """Make an honest roll from the member's seal, and log it."""
        label = one_line(label)
        if not _is_long(expression):
            return await self.database.write(
                lambda db: roll_and_log(
                    db, actor, expression, label, self.new_seal, private=private
                )
            )
        # A long roll is drawn outside the write, since every other write would wait for it.
        while True:  # again only if another roll of theirs took that place meanwhile
            run = await self.database.write(lambda db: _open_run(db, actor, self.new_seal))
            drawn = await asyncio.to_thread(_draw, run, actor, expression, label, private=private)
            if roll := await self._log_if_next(actor, drawn):
                return roll

    @writes
    async def _log_if_next(
        self, db: Connection, actor: Actor, roll: TabletopRoll
    ) -> TabletopRoll | None:
        """Log a roll that is already drawn. None if it is no longer the next in its run."""
        run = await _open_run(db, actor, self.new_seal)
        if (roll.logged.run, roll.logged.number) != (run.id, run.rolls + 1):
            return None
        return await _keep(db, actor, run, roll, self.new_seal)

    async def roll_hidden(
        self, actor: Actor, expression: Expression, label: str | None, recipient: int | None
    ) -> TabletopRoll:
        """Roll on a seal of its own. It is never audited: its roller chooses whether to show it."""
        label = one_line(label)
        hiding = Hiding(self.new_seal().secret, None if recipient == actor.member else recipient)
        run = Run(0, hidden_seal(hiding.salt, expression.text, label))
        draw = partial(_draw, run, actor, expression, label, private=True, hiding=hiding)
        return await self._log_hidden(actor, await aside_if_long(expression, draw))

    @writes
    async def _log_hidden(self, db: Connection, actor: Actor, roll: TabletopRoll) -> TabletopRoll:
        await servers.enrol(db, actor.server, self.new_seal)
        logged = roll.logged
        run = await tabletop.start_run(db, actor.server, actor.member, logged.seal, logged.hiding)
        logged = replace(logged, run=run.id)
        await tabletop.log(db, logged, roll.results, actor.channel, actor.now)
        return replace(roll, logged=logged)

    @reads
    async def find(self, db: Connection, actor: Actor, run: int, number: int) -> LoggedRoll:
        """Load a roll that this member may see."""
        return await _visible(db, actor, run, number)

    async def reveal(self, actor: Actor, run: int) -> TabletopRoll:
        """Let everyone see a hidden roll. Whoever may see it may do that."""
        return await replayed(await self._reveal(actor, run))

    @writes
    async def _reveal(self, db: Connection, actor: Actor, run: int) -> LoggedRoll:
        """Mark a hidden roll as revealed, and give it."""
        logged = await _visible(db, actor, run, 1)
        if logged.hiding is None:
            raise Refusal("That roll is not hidden.")
        await tabletop.reveal(db, run)
        return replace(logged, hiding=replace(logged.hiding, revealed=True))

    @reads
    async def recent_expressions(self, db: Connection, actor: Actor) -> list[str]:
        return await tabletop.recent_expressions(db, actor.server, actor.member)


async def roll_and_log(
    db: Connection,
    actor: Actor,
    expression: Expression,
    label: str | None,
    new_seal: Callable[[], Seal],
    *,
    private: bool = False,
) -> TabletopRoll:
    """Make and log a short roll, within a write of the caller's."""
    run = await _open_run(db, actor, new_seal)
    roll = _draw(run, actor, expression, one_line(label), private=private)
    return await _keep(db, actor, run, roll, new_seal)


async def _open_run(db: Connection, actor: Actor, new_seal: Callable[[], Seal]) -> Run:
    if run := await tabletop.latest_run(db, actor.server, actor.member, revealed=False):
        return run
    await servers.enrol(db, actor.server, new_seal)
    return await tabletop.start_run(db, actor.server, actor.member, new_seal())


async def _keep(
    db: Connection, actor: Actor, run: Run, roll: TabletopRoll, new_seal: Callable[[], Seal]
) -> TabletopRoll:
    """Log a roll, count its dice for audits, and renew its seal if that is now full."""
    epoch = (await servers.enrol(db, actor.server, new_seal)).terms.epoch
    size = await tabletop.log(db, roll.logged, roll.results, actor.channel, actor.now)
    cells = (
        Cell(actor.member, sides, face - 1, epoch)
        for sides, face in roll.logged.drawn
        if not why_unaudited("tabletop", sides, private=roll.logged.private)
    )
    await tallies.add(db, actor.server, Counter(cells))
    if run.proof_bytes + size < PROOF_BYTES:
        return roll
    await tabletop.reveal(db, run.id)
    run = await tabletop.start_run(db, actor.server, actor.member, new_seal())
    return replace(roll, next_fingerprint=run.seal.fingerprint)


def one_line(label: str | None) -> str | None:
    return " ".join((label or "").split()) or None


def _draw(
    run: Run,
    actor: Actor,
    expression: Expression,
    label: str | None,
    *,
    private: bool,
    hiding: Hiding | None = None,
) -> TabletopRoll:
    """Make the run's next roll from its seal, without storing it.

    A `private` roll is for the member alone. With `hiding`, the channel is told that a roll was
    made.
    """
    number, dice = run.rolls + 1, itertools.count(1)
    results = expression.roll(lambda sides: run.seal.tabletop_die(number, next(dice), sides))
    drawn = [(die.sides, die.face) for result in results for die in result.dice]
    logged = LoggedRoll(
        run.id, number, run.seal, actor.member, expression.text, label, private, hiding, drawn
    )
    return TabletopRoll(logged, expression, results)


async def _visible(db: Connection, actor: Actor, run: int, number: int) -> LoggedRoll:
    """Load a logged roll, or refuse if it is gone or this member may not see it."""
    logged = await tabletop.load(db, actor.server, run, number)
    if logged is None:
        raise Refusal("That roll has been erased from my records.")
    hiding = logged.hiding
    shared = hiding is not None and (hiding.revealed or hiding.recipient == actor.member)
    if logged.private and logged.player != actor.member and not shared:
        raise Refusal("That roll is hidden from you until it is revealed.")
    return logged


async def replayed(logged: LoggedRoll) -> TabletopRoll:
    """Work a logged roll's results out again from its dice."""
    expression = parse_logged(logged.expression)
    faces = (face for _, face in logged.drawn)
    results = await aside_if_long(expression, lambda: expression.roll(lambda _sides: next(faces)))
    return TabletopRoll(logged, expression, results)


async def aside_if_long(expression: Expression, work: Callable[[], R]) -> R:
    """Do work that grows with a roll's dice, in a thread if it would hold up the event loop."""
    return await asyncio.to_thread(work) if _is_long(expression) else work()


def _is_long(expression: Expression) -> bool:
    return expected_dice(expression.parts) > _LONG_ROLL
