"""A match at a duel table: its score, its latest challenge, and how it ended.

A match is kept beside the dice and never changes them. `bot.duel.scorer` has its rules.
"""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum

from bot.dice.pair import Pair
from bot.duel.house import Dealer

POINTS_TO_WIN = 7


class Unranked(StrEnum):
    """Why a match earns no score on the leaderboard."""

    COMPANY = "company"
    """Another member or a computer seat took part, which changes a member's chances."""
    BURST = "burst"
    """Roll ×10 began it, so its first rounds could not be challenged."""
    CUT_SHORT = "cut-short"
    """Something other than its member ended it."""


@dataclass(frozen=True)
class Challenge:
    """A member's claim that the house's roll was altered, with the seal's answer."""

    round: int
    seat: int
    fair: Pair
    shown: Pair

    @property
    def caught(self) -> bool:
        return self.fair != self.shown


@dataclass(frozen=True)
class MatchResult:
    dealer: Dealer
    last_round: int
    winner: int | None
    """The seat that reached `POINTS_TO_WIN`, or None if the table closed first."""
    runner_up_points: int
    beat_dealer: bool
    """A member won without AlphaDice's help, which brings the next dealer."""
    helped: bool
    """AlphaDice had loaded dice in one of its rounds."""
    score: int | None
    """What it earns on the leaderboard, if it was ranked."""
    scored_seat: int | None

    @property
    def broke_the_house(self) -> bool:
        return self.beat_dealer and self.dealer is Dealer.THIRD


@dataclass
class Match:
    """The match in progress. Between matches, it is the next one, with no rounds played."""

    dealer: Dealer
    allowance: int
    """How many wrong challenges each member may make."""
    rounds: int = 0
    points: Counter[int] = field(default_factory=Counter)
    """By seat number, for every seat that has taken part."""
    wrong_challenges: Counter[int] = field(default_factory=Counter)
    challengers: set[int] = field(default_factory=set)
    """The seats that may still challenge the last finished round."""
    unranked: Unranked | None = None
    helped: bool = False
    last_challenge: Challenge | None = None
    """The table's latest, which may have been made in the match before."""
    last_result: MatchResult | None = None

    def challenges_left(self, seat: int) -> int:
        return max(0, self.allowance - self.wrong_challenges[seat])
