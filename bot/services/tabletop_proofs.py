"""Revealing the seal on a member's run of tabletop rolls, with its proof."""

import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from aiosqlite import Connection

from bot.dice.proof import PartStart, tabletop_proof
from bot.services.attachments import Attachment, fitted
from bot.services.service import Actor, Service, reads, writes
from bot.store import files, servers, tabletop
from bot.store.tabletop import LoggedRoll, Run
from bot.tabletop.hidden import HiddenProof
from bot.tabletop.results import Drawn

_PART_BYTES = 2_500_000
"""More than a run holds when its seal is renewed, so only the longest of 1.0.0 come in parts."""
_PARTS_AT_ONCE = 8
"""Discord takes 10 files and 25 MiB in one message."""


@dataclass(frozen=True)
class ProofFiles:
    """The proof of a run's rolls from `first` to `last`."""

    files: list[Attachment]
    first: int
    last: int
    checksum: str
    in_parts: bool


@dataclass(frozen=True)
class RunReveal:
    run: Run
    proof: ProofFiles
    has_earlier: bool


class TabletopProofs(Service):
    @writes
    async def renew_seal(self, db: Connection, actor: Actor) -> str:
        """Reveal the member's seal if they have rolled on it. Gives the next one's fingerprint."""
        await servers.enrol(db, actor.server, self.new_seal)
        run = await tabletop.latest_run(db, actor.server, actor.member, revealed=False)
        if run and run.rolls:
            await tabletop.reveal(db, run.id)
            run = None
        run = run or await tabletop.start_run(db, actor.server, actor.member, self.new_seal())
        return run.seal.fingerprint

    async def reveal_run(
        self, actor: Actor, size_limit: int, before: int | None = None
    ) -> RunReveal | None:
        """Prove the member's latest revealed run, or the latest before another."""
        run = await self._revealed(actor, before)
        return await self._reveal(actor, run, PartStart(), size_limit) if run else None

    async def more_parts(
        self, actor: Actor, size_limit: int, run_id: int, start: PartStart
    ) -> RunReveal | None:
        """Carry on with a proof that comes in parts."""
        run = await self._revealed(actor, run_id + 1)
        if run is None or run.id != run_id or not 1 < start.number <= run.rolls:
            return None
        return await self._reveal(actor, run, start, size_limit)

    async def _reveal(self, actor: Actor, run: Run, start: PartStart, size_limit: int) -> RunReveal:
        """Write a run's proof, whole or in parts from `start`."""
        path = self.database.path
        part_bytes = min(_PART_BYTES, size_limit)
        if start.number == 1 and run.proof_bytes <= part_bytes:
            proof = await self.workers.run(_whole, path, run, size_limit)
        else:
            proof = await self.workers.run(_parts, path, run, start, part_bytes)
        return RunReveal(run, proof, await self._revealed(actor, run.id) is not None)

    @reads
    async def _revealed(self, db: Connection, actor: Actor, before: int | None) -> Run | None:
        """Find the member's latest revealed run, or the latest before another."""
        return await tabletop.latest_run(
            db, actor.server, actor.member, revealed=True, before=before
        )


def hidden_proof(roll: LoggedRoll) -> Attachment:
    assert roll.hiding
    proof = HiddenProof.of(roll.hiding.salt, roll.expression, roll.label)
    return Attachment(f"hidden-roll-{roll.run}-proof.json", proof.to_json())


def _whole(path: Path, run: Run, size_limit: int) -> ProofFiles:
    """Write a run's whole proof as one file."""
    with files.snapshot(path) as db:
        proof = tabletop_proof(run.seal, (dice for dice, _ in tabletop.dice_of(db, run.id, 1)))
    file = fitted(f"rolls-{run.id}-proof.json", proof.to_json(), size_limit)
    return ProofFiles([file], 1, run.rolls, proof.checksum, in_parts=False)


def _parts(path: Path, run: Run, start: PartStart, part_bytes: int) -> ProofFiles:
    """Write the next few parts. Only one part's dice are in memory at a time."""
    parts: list[Attachment] = []
    first = start.number
    with files.snapshot(path) as db:
        while start.number <= run.rolls and len(parts) < _PARTS_AT_ONCE:
            file, start = _part(db, run, start, part_bytes)
            parts.append(file)
    return ProofFiles(parts, first, start.number - 1, start.follows or "", in_parts=True)


def _part(
    db: sqlite3.Connection, run: Run, start: PartStart, part_bytes: int
) -> tuple[Attachment, PartStart]:
    """One part, and where the next one starts."""
    rolls = _filling(tabletop.dice_of(db, run.id, start.number), part_bytes)
    proof = tabletop_proof(run.seal, rolls, start)
    last = proof.rolls[-1].roll
    name = f"rolls-{run.id}-proof-{start.number}-{last}.json"
    return fitted(name, proof.to_json(), part_bytes), PartStart(last + 1, proof.checksum)


def _filling(rolls: Iterator[tuple[Drawn, int]], room: int) -> Iterator[Drawn]:
    """Take rolls for as long as they fit in `room` bytes, and at least one."""
    for taken, (dice, size) in enumerate(rolls):
        room -= size
        if room < 0 and taken:
            return
        yield dice
