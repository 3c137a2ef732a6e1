"""What admins do to the house."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial
from typing import Any

import numpy as np
from aiosqlite import Connection

from bot.audit.detection import Detection, detect
from bot.charts.duel import convergence_chart
from bot.craps.control import Control, Model
from bot.craps.hand import CrapsSettings
from bot.craps.odds import parse_theta
from bot.duel.house import Dealer, HouseSettings, Ledger, Plan, Style
from bot.duel.simulation import Simulation, checked_plan, simulate
from bot.duel.table import HOUSE, Terms
from bot.errors import Refusal
from bot.services.craps import update_open_hands
from bot.services.service import Actor, Service, reads, writes
from bot.store import matches, mornings, servers
from bot.store.matches import MatchCount
from bot.store.mornings import Schedule
from bot.store.servers import Server, SettingChange
from bot.wording.house import channels_text, setting_texts
from bot.workers.processes import LONG

MAX_SIMULATED_ROUNDS = 10_000_000
MAX_CHANNELS = 25


@dataclass(frozen=True)
class HouseState:
    settings: HouseSettings
    style_when_on: Style
    craps: CrapsSettings
    channels: list[int] | None
    ledgers: dict[int, Ledger]
    """The house's own, by table size."""
    matches: dict[Dealer, MatchCount]
    morning_post: Schedule
    changes: list[SettingChange]


@dataclass(frozen=True)
class HouseChange:
    before: HouseState
    after: HouseState


class ResetPart(StrEnum):
    RATE = "rate"
    DUEL = "duel"
    CRAPS = "craps"
    EVERYTHING = "everything"

    def applied_to(
        self, house: HouseSettings, craps: CrapsSettings
    ) -> tuple[HouseSettings, CrapsSettings]:
        """Give the settings with this part back at its defaults."""
        return {
            ResetPart.RATE: (replace(house, win_percent=None), craps),
            ResetPart.DUEL: (HouseSettings(), craps),
            ResetPart.CRAPS: (house, CrapsSettings()),
            ResetPart.EVERYTHING: (HouseSettings(), CrapsSettings()),
        }[self]


@dataclass(frozen=True)
class HouseForecast:
    simulation: Simulation
    detection: Detection
    chart: bytes


class House(Service):
    @reads
    async def overview(self, db: Connection, server: int) -> HouseState:
        return await _overview(db, await servers.load(db, server))

    @writes
    async def change(self, db: Connection, /, actor: Actor, **given: Any) -> HouseChange:
        """Change the settings that are given and not None."""
        if all(value is None for value in given.values()):
            raise Refusal("Give at least one setting to change. /house show lists them.")
        server = await servers.enrol(db, actor.server, self.new_seal)
        return await _apply(db, actor, server, _amended(server, given), server.craps)

    @writes
    async def change_craps(
        self,
        db: Connection,
        actor: Actor,
        model: Model | None,
        theta: float | None,
        *,
        talents: bool | None,
    ) -> HouseChange:
        """Change the server's craps settings, and give them before and after."""
        server = await servers.enrol(db, actor.server, self.new_seal)
        craps = replace(server.craps, model=model or server.craps.model)
        if theta is not None:
            if talents:
                raise Refusal("Give --theta for everyone, or --talents, but not both.")
            craps = replace(craps, theta=Control(craps.model, parse_theta(theta)).theta)
        elif talents:
            craps = replace(craps, theta=None)
        elif talents is False and craps.theta is None:
            raise Refusal("To end secret talents, give the --theta that everyone should have.")
        return await _apply(db, actor, server, server.terms.settings, craps)

    @writes
    async def reset(self, db: Connection, actor: Actor, part: ResetPart) -> HouseChange:
        """Put one part of the server's settings back to its defaults."""
        server = await servers.enrol(db, actor.server, self.new_seal)
        return await _apply(
            db, actor, server, *part.applied_to(server.terms.settings, server.craps)
        )

    @reads
    async def game_channels(self, db: Connection, server: int) -> list[int] | None:
        return await servers.game_channels(db, server)

    @writes
    async def change_channels(
        self, db: Connection, actor: Actor, add: int | None, remove: int | None, *, everywhere: bool
    ) -> list[int] | None:
        """Change which channels games are kept to, and list them. None means anywhere."""
        if everywhere and (add or remove):
            raise Refusal("Give --everywhere on its own, since it clears the list of channels.")
        before = await servers.game_channels(db, actor.server)
        if remove and remove not in (before or ()):
            raise Refusal(
                "That channel is not on the list, which holds the channels where games are "
                "allowed. To keep games out of it, --add the others."
            )
        after = None if everywhere else before
        if add or remove:
            after = sorted({*(before or ()), *filter(None, [add])} - {remove}) or None
        if after and len(after) > MAX_CHANNELS:
            raise Refusal(f"The list is full at {MAX_CHANNELS} channels. Remove one first.")
        if after != before:
            await servers.enrol(db, actor.server, self.new_seal)
            await servers.save_game_channels(db, actor.server, after)
            change = SettingChange(
                "channels", channels_text(len(after or ())), actor.member, actor.now
            )
            await servers.note_changes(db, actor.server, [change])
        return after

    @writes
    async def forget_channel(self, db: Connection, server: int, channel: int) -> None:
        """Take a deleted channel off the list, so that nobody is sent to it. The limit stays."""
        if channel in (channels := await servers.game_channels(db, server) or []):
            await servers.save_game_channels(db, server, sorted({*channels} - {channel}))

    async def forecast(self, server: int, seats: int, rounds: int, **given: Any) -> HouseForecast:
        """Simulate the server's settings as the given ones would change them."""
        settings = _amended(await self.database.read(lambda db: servers.load(db, server)), given)
        plan = checked_plan(settings, seats, rounds)
        seed = int.from_bytes(self.new_seal().secret)
        job = partial(_forecast, plan, rounds, seed)
        simulation, detection = await self.workers.run_within(LONG, job)
        chart = await self.workers.run(convergence_chart, simulation)
        return HouseForecast(simulation, detection, chart)


def _amended(server: Server, given: dict[str, Any]) -> HouseSettings:
    """Apply the settings that are not None. A win rate turns a house that is off back on."""
    settings = server.terms.settings
    given = {name: value for name, value in given.items() if value is not None}
    if settings.style is Style.FAIR and "win_percent" in given:
        given.setdefault("style", server.style_when_on)
    return replace(settings, **given)


async def _apply(
    db: Connection, actor: Actor, server: Server, house: HouseSettings, craps: CrapsSettings
) -> HouseChange:
    """Store new settings. Ledgers and audits start afresh only if theirs really change."""
    old_state = await _overview(db, server)
    old_house = server.terms.settings
    epoch = server.terms.epoch
    before = setting_texts(old_house, server.craps)
    if old_house.style is not Style.FAIR:
        server = replace(server, style_when_on=old_house.style)
    if not house.cheats_like(old_house):
        epoch += 1
        await servers.restart_ledgers(db, server.id)
        await matches.restart_counts(db, server.id)
    server = replace(server, terms=Terms(house, epoch))
    if craps != server.craps:
        server = replace(server, craps=craps, craps_epoch=server.craps_epoch + 1)
        await update_open_hands(db, server)
    await servers.save(db, server)
    changed = [item for item in setting_texts(house, craps).items() if item not in before.items()]
    await servers.note_changes(
        db, server.id, [SettingChange(*item, actor.member, actor.now) for item in changed]
    )
    return HouseChange(old_state, await _overview(db, server))


async def _overview(db: Connection, server: Server) -> HouseState:
    """Gather a server's settings, and what its house has won, for /house show."""
    by_size: dict[int, Ledger] = {}
    for key, ledger in (await servers.ledgers(db, server.id)).items():
        if key.player == HOUSE:
            by_size[key.seats] = by_size.get(key.seats, Ledger()).after(ledger.rounds, ledger.wins)
    return HouseState(
        server.terms.settings,
        server.style_when_on,
        server.craps,
        await servers.game_channels(db, server.id),
        by_size,
        await matches.counts(db, server.id),
        await mornings.of_server(db, server.id),
        await servers.changes(db, server.id),
    )


def _forecast(plan: Plan, rounds: int, seed: int) -> tuple[Simulation, Detection]:
    """Simulate a plan, and how soon an audit would catch it. It runs in a worker."""
    generator = np.random.default_rng(seed)
    return simulate(plan, rounds, generator), detect(plan, generator)
