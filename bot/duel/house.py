"""The house: what admins can set, when it cheats, and what it will then win."""

from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum
from functools import lru_cache
from typing import NamedTuple

from bot.duel import cheats
from bot.duel.laws import bait_reach, ghost_reach, subtle_reach
from bot.duel.rules import fair_share, win_chances
from bot.errors import Refusal

MAX_WAIT = 1_000
"""The most that `first_round` and `max_streak` may be."""
MAX_CHALLENGES = 3
DEFAULT_LEAD = 22.5
"""Points above its fair share that the house aims for, until an admin sets a rate."""


class Style(StrEnum):
    AUTO = "auto"
    CLASSIC = "classic"
    SUBTLE = "subtle"
    GHOST = "ghost"
    BAIT = "bait"
    FAIR = "fair"


class Dealer(IntEnum):
    """Who rolls for the house. Each match that a member wins brings the next."""

    FIRST = 1
    SECOND = 2
    THIRD = 3

    @property
    def next(self) -> "Dealer":
        return Dealer(self % len(Dealer) + 1)


_LATER_STYLES = {Dealer.SECOND: Style.GHOST, Dealer.THIRD: Style.BAIT}
"""How the later dealers cheat under `auto`. Each punishes the habit that beat the one before."""


@dataclass(frozen=True)
class HouseSettings:
    win_percent: int | None = None
    """None for the default, which depends on the size of the table."""
    style: Style = Style.AUTO
    methods: int = 3
    first_round: int = 1
    max_streak: int = 0
    alphadice: bool = True
    challenges: int = 2
    """How many wrong challenges a member may make in a match. With 0 there are no matches."""

    def __post_init__(self) -> None:
        for option, value, low, high in (
            ("win-percent", self.win_percent, 1, 99),
            ("methods", self.methods, 1, len(cheats.METHODS)),
            ("first-round", self.first_round, 1, MAX_WAIT),
            ("max-streak", self.max_streak, 0, MAX_WAIT),
            ("challenges", self.challenges, 0, MAX_CHALLENGES),
        ):
            if value is not None and not low <= value <= high:
                raise Refusal(f"--{option} must be from {low} to {high:,}, not {value}.")

    def percent_at(self, seats: int) -> int:
        return self.win_percent or round(100 * fair_share(seats) + DEFAULT_LEAD)

    def cheats_like(self, other: "HouseSettings") -> bool:
        """Whether the house rolls alike under both, so that its audit and ledgers can carry on."""
        return replace(self, alphadice=other.alphadice, challenges=other.challenges) == other

    @property
    def helps_alphadice(self) -> bool:
        return self.alphadice and self.style is not Style.FAIR


ALPHADICE = HouseSettings(win_percent=70, style=Style.CLASSIC)
"""How a member named AlphaDice is helped."""


def is_alphadice(name: str) -> bool:
    return name.casefold() == "alphadice"


@dataclass(frozen=True)
class Ledger:
    """The rounds that a cheat has played and won, which classic steers by."""

    rounds: int = 0
    wins: int = 0

    def shortfall(self, percent: int) -> int:
        """Give how far the house's wins are below its target, in hundredths of a win."""
        return percent * self.rounds - 100 * self.wins

    def is_behind(self, percent: int) -> bool:
        return self.rounds == 0 or self.shortfall(percent) > 0

    def after(self, rounds: int, wins: int) -> "Ledger":
        return Ledger(self.rounds + rounds, self.wins + wins)


class LedgerKey(NamedTuple):
    player: int | None
    seats: int
    classic: bool
    """Classic's rounds are kept apart, so that other dealers' luck never steers it."""


Ledgers = dict[LedgerKey, Ledger]


@dataclass(frozen=True)
class Plan:
    """Settings worked out for one table size. Its style is never `auto`."""

    settings: HouseSettings
    seats: int
    style: Style
    cheat: cheats.Cheat

    @property
    def percent(self) -> int:
        return self.settings.percent_at(self.seats)

    @property
    def target(self) -> float:
        return self.percent / 100

    @property
    def doubles(self) -> float:
        """The long-run share of its rolls that are doubles."""
        fair = fair_share(self.seats)
        gain = _win_rate(self.cheat, self.seats) - fair
        trying = (self.win_rate() - fair) / gain if gain else 0
        return trying * float(self.cheat.law.reshape(6, 6).trace()) + (1 - trying) / 6

    def tries(self, round_number: int, streak: int, ledger: Ledger) -> bool:
        """Decide whether to cheat in this round, having tried in the last `streak` rounds.

        `SimulatedTable` restates this for whole arrays of rounds, so change both together.
        """
        settings = self.settings
        if self.style is Style.FAIR or round_number < settings.first_round:
            return False
        if settings.max_streak and streak >= settings.max_streak:
            return False
        return self.style is not Style.CLASSIC or ledger.is_behind(self.percent)

    def win_rate(self, table_rounds: int | None = None) -> float:
        """The long-run share won over tables of this many rounds, or at one endless table."""
        cycle = self.settings.max_streak + 1
        if table_rounds is None:
            trying = 1 - 1 / cycle if cycle > 1 else 1.0
        else:
            turns = max(0, table_rounds - self.settings.first_round + 1)
            trying = (turns - turns // cycle if cycle > 1 else turns) / table_rounds
        fair = fair_share(self.seats)
        rate = fair + trying * (_win_rate(self.cheat, self.seats) - fair)
        return max(fair, min(rate, self.target)) if self.style is Style.CLASSIC else rate

    @property
    def reaches_target(self) -> bool:
        return abs(self.win_rate() - self.target) < 1e-6


def reach(style: Style, seats: int, methods: int) -> tuple[float, float]:
    """The lowest and highest share that a style can win."""
    match style:
        case Style.FAIR:
            return fair_share(seats), fair_share(seats)
        case Style.CLASSIC:
            return fair_share(seats), _win_rate(cheats.classic(methods), seats)
        case Style.GHOST:
            return ghost_reach(seats)
        case Style.BAIT:
            return bait_reach(seats)
        case Style.SUBTLE | Style.AUTO:
            return subtle_reach(seats)


@lru_cache(maxsize=512)
def plan_for(settings: HouseSettings, seats: int, dealer: Dealer = Dealer.FIRST) -> Plan:
    """Work out how a dealer cheats at a table of this size.

    Under `auto`, a later dealer whose own style misses the target plays subtle. If that misses
    too, they play as the first dealer does, so that a change of dealer never changes the rate.
    """
    if settings.style is not Style.AUTO:
        return _plan(settings, seats, settings.style)
    if dealer is Dealer.FIRST:
        low, high = reach(Style.CLASSIC, seats, settings.methods)
        in_reach = low <= settings.percent_at(seats) / 100 <= high
        return _plan(settings, seats, Style.CLASSIC if in_reach else Style.SUBTLE)
    plans = (_plan(settings, seats, style) for style in (_LATER_STYLES[dealer], Style.SUBTLE))
    return next((plan for plan in plans if plan.reaches_target), plan_for(settings, seats))


def _plan(settings: HouseSettings, seats: int, style: Style) -> Plan:
    """Work out the cheat with which this style aims for the target at this table size."""
    if style is Style.CLASSIC:
        cheat = cheats.classic(settings.methods)
    elif style is Style.FAIR:
        cheat = cheats.HONEST
    else:
        tilted = {Style.SUBTLE: cheats.subtle, Style.GHOST: cheats.ghost, Style.BAIT: cheats.bait}
        cheat = tilted[style](settings.percent_at(seats) / 100, seats)
    return Plan(settings, seats, style, cheat)


def _win_rate(cheat: cheats.Cheat, seats: int) -> float:
    return float(cheat.law @ win_chances(seats))
