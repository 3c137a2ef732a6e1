"""Audits of logged dice."""

import re
from collections import Counter
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from dataclasses import astuple, dataclass, replace
from enum import StrEnum

import numpy as np
from aiosqlite import Connection

from bot.audit import Audit, Verdict
from bot.audit.lab import Experiment
from bot.audit.scouting import scout
from bot.audit.verdict import Wins, audit_sample
from bot.charts.audit import audit_chart, sizes_chart
from bot.dice.sample import Conviction, Sample
from bot.duel.house import Dealer
from bot.duel.rules import fair_share
from bot.duel.table import HOUSE
from bot.errors import Refusal
from bot.services.service import Actor, Service, reads, scans, writes
from bot.store import checks, convictions, servers, tallies
from bot.store.duel import PostedTable
from bot.store.duel_game import BOARDS
from bot.store.samples import sample_from_json, sample_to_json
from bot.store.tallies import DUEL, ROUND_RESULTS, Counts
from bot.tabletop.notation import MAX_SIDES
from bot.text import quoted
from bot.wording.account import Account, account_of
from bot.wording.duel import scouting_report
from bot.wording.working import Working


class Timespan(StrEnum):
    ALL = "all"
    SINCE_CHANGE = "since"
    HALF_DAY = "12h"
    MONTH = "30d"


_WINDOWS = {Timespan.HALF_DAY: 12 * 3600, Timespan.MONTH: 30 * 24 * 3600}


@dataclass(frozen=True)
class History:
    player: int
    period: Timespan
    die: int
    dice: list[int]
    """Every die that the player has rolled in the period, the most rolled first."""
    sample: Sample
    wins: Wins | None
    spans: tuple[str, ...] = ()
    """The stored names of every history that has just these rolls. A conviction is of them all."""
    advice: str | None = None
    """For the house: which of the dealer's rolls are worth challenging, if the counts show it."""

    @property
    def is_empty(self) -> bool:
        return not any(self.sample.counts)


@dataclass(frozen=True)
class Report:
    account: Account
    chart: bytes | None

    @property
    def audit(self) -> Audit:
        return self.account.audit


@dataclass(frozen=True)
class KeptAudit:
    """What an audit's card was drawn from, stored for its buttons."""

    sample: Sample
    wins: Wins | None = None
    advice: str | None = None


LabResults = tuple[int | None, list[Account], bytes]


class Audits(Service):
    async def history(
        self, actor: Actor, player: int, die: int | None, period: Timespan | None
    ) -> History:
        """Count a player's rolls. By default: the die rolled most, and the period that suits."""
        period = period or (Timespan.SINCE_CHANGE if player == HOUSE else Timespan.ALL)
        read = self._logged if period in _WINDOWS else self._tallied
        history = await read(actor, player, die, period)
        if player == HOUSE and history.die == DUEL:
            return replace(history, advice=await self._advice_here(actor))
        return history

    @scans
    async def _logged(
        self, db: Connection, actor: Actor, player: int, die: int | None, period: Timespan
    ) -> History:
        """Count a player's dice over a recent period, from the log."""
        counts = await tallies.from_log(db, actor.server, player, actor.now - _WINDOWS[period])
        return _history(player, period, die, counts)

    @reads
    async def _tallied(
        self, db: Connection, actor: Actor, player: int, die: int | None, period: Timespan
    ) -> History:
        """Count a player's dice from the running tallies, with any conviction."""
        epoch = (await servers.load(db, actor.server)).terms.epoch
        counts = {
            convictions.ALL_TIME: await tallies.of_player(db, actor.server, player),
            convictions.epoch_span(epoch): await tallies.of_player(db, actor.server, player, epoch),
        }
        span = convictions.ALL_TIME if period is Timespan.ALL else convictions.epoch_span(epoch)
        history = _history(player, period, die, counts[span])
        rolls = counts[span].get(history.die)
        same = tuple(each for each in counts if counts[each].get(history.die) == rolls)
        return await _with_conviction(db, actor.server, replace(history, spans=same), span)

    @reads
    async def _advice_here(self, db: Connection, actor: Actor) -> str | None:
        """Advise on the dealer at this channel's table or, if none is open, on the first."""
        if table := await BOARDS.open_in(db, actor.server, actor.channel):
            return await _advice_at(db, await BOARDS.find(db, actor.server, table))
        terms = (await servers.load(db, actor.server)).terms
        if not terms.settings.challenges:
            return None
        return await _advice(db, actor.server, Dealer.FIRST, terms.epoch)

    @scans
    async def house_at(self, db: Connection, actor: Actor, table: int) -> History:
        """Count the house's rolls at one table."""
        posted = await BOARDS.find(db, actor.server, table)
        span = convictions.table_span(table)
        history = _history(HOUSE, Timespan.ALL, DUEL, await tallies.of_house_at(db, table))
        history = replace(history, spans=(span,), advice=await _advice_at(db, posted))
        return await _with_conviction(db, actor.server, history, span)

    @reads
    async def dice_rolled(self, db: Connection, server: int, player: int) -> list[int]:
        return await tallies.sizes_rolled(db, server, player)

    async def judge(self, actor: Actor, history: History) -> tuple[Report, int]:
        """Audit a history, and record a first conviction. Also give the id of the kept counts."""
        kept = await self.keep(
            actor, history.player, KeptAudit(history.sample, history.wins, history.advice)
        )
        report = await self.report(history.sample, history.wins)
        if report.audit.verdict is Verdict.BIASED and not history.sample.conviction:
            rolls = sum(history.sample.counts)
            evidence = report.audit.log10_evidence
            await self._convict(actor, history, kept, Conviction(actor.now, rolls, evidence))
        return report, kept

    @writes
    async def keep(self, db: Connection, actor: Actor, player: int, card: KeptAudit) -> int:
        """Store what a card is drawn from, for its buttons, and give its id."""
        await servers.enrol(db, actor.server, self.new_seal)
        counts = sample_to_json(card.sample)
        beside = {"wins": card.wins and astuple(card.wins), "advice": card.advice}
        return await checks.keep_working(db, actor.server, player, counts, actor.now, **beside)

    @writes
    async def _convict(
        self, db: Connection, actor: Actor, history: History, kept: int, new: Conviction
    ) -> None:
        """Record a conviction, unless the audit's `kept` counts have just been erased."""
        if await checks.load_working(db, actor.server, kept):  # or its player has just been erased
            await convictions.add(db, actor.server, history.player, history.die, history.spans, new)

    @reads
    async def kept(self, db: Connection, actor: Actor, kept: int) -> KeptAudit:
        """Load what an audit's card was drawn from."""
        if (stored := await checks.load_working(db, actor.server, kept)) is None:
            raise Refusal("I no longer have the counts behind that card. Run /audit again.")
        wins = await checks.load_working(db, actor.server, kept, "wins")
        advice = await checks.load_working(db, actor.server, kept, "advice")
        return KeptAudit(sample_from_json(stored), wins and Wins(*wins), advice)

    @asynccontextmanager
    async def telling(self, actor: Actor, kept: int) -> AsyncIterator[None]:
        """Let the block post a card in the channel, once. If it fails, another try is allowed."""

        def mark(*, told: bool) -> Awaitable[bool]:
            return self.database.write(
                lambda db: checks.mark_told(db, actor.server, kept, told=told)
            )

        if not await mark(told=True):
            raise Refusal("The channel has already been told that verdict.")
        try:
            yield
        except Exception:
            await mark(told=False)
            raise

    async def report(self, sample: Sample, wins: Wins | None = None) -> Report:
        return await self.workers.run(_report, sample, wins)

    async def run_lab(self, experiment: Experiment, seed: int | None) -> LabResults:
        """Give how soon such a die is caught, the account at each size, and the chart."""
        seed = int.from_bytes(self.new_seal().secret) if seed is None else seed
        return await self.workers.run(_lab, experiment, seed)

    async def working(self, sample: Sample) -> Working:
        return await self.workers.run(_working, sample)


def parse_die(text: str) -> int:
    """Read which die to audit: `duel`, or a size such as `d20`."""
    if text.strip().casefold() in ("duel", "duel dice"):
        return DUEL
    return parse_size(text, "duel, or a size")


def parse_size(text: str, wanted: str = "a size") -> int:
    """Read `d20`, `20`, `d%` or `dF` as a number of sides. A refusal asks for what is `wanted`."""
    name = text.strip().casefold()
    size = {"d%": "100", "df": "3"}.get(name, name.removeprefix("d"))
    if not re.fullmatch("[0-9]{1,4}", size) or not 2 <= int(size) <= MAX_SIDES:
        raise Refusal(f"{quoted(text)} is not a die. Give {wanted} from d2 to d{MAX_SIDES}.")
    return int(size)


def die_name(die: int) -> str:
    return "duel" if die == DUEL else f"d{die}"


def _history(player: int, period: Timespan, die: int | None, counts: Counts) -> History:
    """Build the history to audit: that of `die` or, by default, of the die rolled most."""
    rounds = counts.get(ROUND_RESULTS)
    dice = [each for each in counts if each >= DUEL]
    dice.sort(key=lambda each: -counts[each].total() * (2 if each == DUEL else 1))
    if die is None:
        die = next(iter(dice), DUEL)
    seen = counts.get(die, Counter())
    cells = tuple(seen[cell] for cell in range(36 if die == DUEL else die))
    sample = Sample(die_name(die), cells, paired=die == DUEL, sliding=period in _WINDOWS)
    return History(
        player, period, die, dice, sample, _wins(rounds) if die == DUEL and rounds else None
    )


async def _with_conviction(db: Connection, server: int, history: History, span: str) -> History:
    found = await convictions.find(db, server, history.player, history.die, span)
    return replace(history, sample=replace(history.sample, conviction=found))


async def _advice_at(db: Connection, posted: PostedTable) -> str | None:
    """Say what to challenge against this table's dealer, if anything is known."""
    match = posted.game.match
    return await _advice(db, posted.server, match.dealer, posted.terms.epoch) if match else None


async def _advice(db: Connection, server: int, dealer: Dealer, epoch: int) -> str | None:
    """Say what to challenge, from the dice that this dealer has shown under today's settings."""
    counts = await tallies.of_player(db, server, HOUSE, epoch)
    shown = counts.get(tallies.dealer_die(dealer), Counter())
    scouting = scout([shown[code] for code in range(36)])
    return scouting_report(dealer, scouting) if scouting else None


def _wins(cells: Counter[int]) -> Wins:
    """Add up rounds played, rounds won, and the wins that fair dice would give."""
    rounds = [(*divmod(cell, 2), count) for cell, count in cells.items()]
    return Wins(
        cells.total(),
        sum(won * count for _, won, count in rounds),
        sum(fair_share(seats) * count for seats, _, count in rounds),
    )


def _report(sample: Sample, wins: Wins | None) -> Report:
    """Audit a sample, and give the words and the chart. It runs in a worker."""
    account = account_of(sample, wins)
    return Report(account, audit_chart(account.audit, wins) if account.audit.n else None)


def _working(sample: Sample) -> Working:
    """Work out the arithmetic behind a sample's audit. It runs in a worker."""
    return Working.of(audit_sample(sample))


def _lab(experiment: Experiment, seed: int) -> LabResults:
    """Simulate and audit a made-up die at each size. It runs in a worker."""
    generator = np.random.default_rng(seed)
    accounts = list(map(account_of, experiment.samples(generator)))
    chart = sizes_chart([account.audit for account in accounts])
    return experiment.rolls_to_catch(generator), accounts, chart
