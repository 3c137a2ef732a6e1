"""Audits of craps shooters, and what control is worth."""

from dataclasses import dataclass

from aiosqlite import Connection

from bot.audit.shooters.verdict import ShooterAudit, audit_both_models, audit_shooter
from bot.charts.craps import control_chart, gain_chart
from bot.craps.control import Control, Model
from bot.craps.hand import CrapsSettings
from bot.craps.odds import Wanted
from bot.craps.record import Record
from bot.errors import Refusal
from bot.services.service import Actor, Service, reads, scans, writes
from bot.store import checks, craps, servers
from bot.wording import shooters
from bot.wording.craps import odds_figures, odds_meaning

Figures = list[tuple[str, str]]


@dataclass(frozen=True)
class ShooterReport:
    audits: list[ShooterAudit]
    """One for each model tested, the one with the most to say first."""
    notes: list[str]
    """How a file was read."""
    chart: bytes | None
    working: int
    """The id of the stored working."""


@dataclass(frozen=True)
class ShooterWorking:
    models: list[tuple[str, Figures]]
    """Each model's title and figures."""
    key: list[str]


@dataclass(frozen=True)
class CrapsOdds:
    control: Control
    meaning: str
    chart: bytes


class Shooters(Service):
    @reads
    async def settings(self, db: Connection, server: int) -> CrapsSettings:
        return (await servers.load(db, server)).craps

    async def audit_member(self, actor: Actor, member: int) -> ShooterReport | None:
        """Audit what they have thrown under the present settings. None if that is nothing."""
        record, model = await self._record(actor.server, member)
        if not record.throws:
            return None
        audits, chart = await self.workers.run(_audit, record, model)
        return ShooterReport(audits, [], chart, await self._keep(actor, member, audits))

    async def audit_throws(self, actor: Actor, record: Record, notes: list[str]) -> ShooterReport:
        """Audit throws from a real table, under both models."""
        audits, chart = await self.workers.run(_audit, record, None)
        return ShooterReport(audits, notes, chart, await self._keep(actor, actor.member, audits))

    @reads
    async def kept_working(self, db: Connection, actor: Actor, kept: int) -> ShooterWorking:
        if (stored := await checks.load_working(db, actor.server, kept)) is None:
            raise Refusal("I no longer have the figures behind that card. Run /craps audit again.")
        return ShooterWorking(stored["models"], stored["key"])

    async def odds(self, wanted: Wanted) -> CrapsOdds:
        return await self.workers.run(_odds, wanted)

    async def odds_working(self, control: Control) -> Figures:
        return await self.workers.run(odds_figures, control)

    @scans
    async def _record(self, db: Connection, server_id: int, member: int) -> tuple[Record, Model]:
        """Load a member's throws under the present settings, and the server's model."""
        server = await servers.load(db, server_id)
        return await craps.record(db, server, member), server.craps.model

    @writes
    async def _keep(
        self, db: Connection, actor: Actor, player: int, audits: list[ShooterAudit]
    ) -> int:
        """Store the figures behind a shooter's card, and give their id."""
        models = [(shooters.title(audit), shooters.working(audit)) for audit in audits]
        working = {"models": models, "key": shooters.key(audits[0])}
        await servers.enrol(db, actor.server, self.new_seal)
        return await checks.keep_working(db, actor.server, player, working, actor.now)


def _audit(record: Record, model: Model | None) -> tuple[list[ShooterAudit], bytes | None]:
    """Audit a shooter under one model, or both for None, and draw the chart."""
    audits = [audit_shooter(record, model)] if model else audit_both_models(record)
    return audits, control_chart(audits) if any(each.has_estimate for each in audits) else None


def _odds(wanted: Wanted) -> CrapsOdds:
    """Work out what some control is worth, with words and a chart."""
    control = wanted.control()
    return CrapsOdds(control, odds_meaning(control), gain_chart(control))
