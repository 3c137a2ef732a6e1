"""One game: its lobby, its private deal, and the looks and the vote at the table."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum

from bot.dice.pair import Pair
from bot.dice.seal import Seal
from bot.duel.rules import judge
from bot.errors import Refusal
from bot.insidejob.tricks import (
    HONEST,
    ROUNDS,
    Play,
    TrickPlan,
    cheat_among,
    fair_roll,
    plans_for,
    shown_roll,
)

FEWEST, MOST = 3, 10
LOBBY_SECONDS = 600
DEAL_SECONDS = 60
TABLE_SECONDS = 240
SHORTEST_DEAL_SECONDS = 20
"""The cheat has a choice to make, so a deal that could end at once would clear the quick."""
LAST_VOTES_SECONDS = 30
ESCAPE_POINTS = 2


class Void(StrEnum):
    """Why a game that was dealt came to nothing."""

    CHEAT_NOT_READY = "cheat-not-ready"
    TOO_FEW_READY = "too-few-ready"
    INTERRUPTED = "interrupted"
    """A restore or an upgrade found it open."""


@dataclass
class Player:
    seat: int
    member: int | None
    """None once they have been erased."""
    left: bool = False
    carried_over: bool = False
    """Someone else's Play again seated them, and they have not pressed anything since."""
    plan: TrickPlan | None = None
    """What they do with each round's dice. None until they are ready."""
    inspected: tuple[int, int] | None = None
    """A seat and a round."""
    vote: int | None = None


@dataclass
class Job:
    id: int
    seal: Seal
    players: list[Player]
    deadline: float
    dealt_at: float | None = None
    """None while it is a lobby."""
    at_the_table: bool = False
    """Whether the deal is over, and everyone's dice are on show."""
    closed: bool = False
    void: Void | None = None
    version: int = 0
    just_ended: bool = False
    """Whether it has closed since it was loaded. This is not stored."""

    @property
    def is_lobby(self) -> bool:
        return self.dealt_at is None

    @property
    def was_played(self) -> bool:
        """Whether it reached its reveal, and so has a proof."""
        return self.closed and self.at_the_table and not self.void

    @property
    def ready(self) -> list[Player]:
        """At the table, these are the suspects. Anyone who was not ready in time is out."""
        return [player for player in self.players if player.plan]

    @property
    def voters(self) -> list[Player]:
        """The suspects who have voted, or are still here to."""
        return [player for player in self.ready if player.vote or not player.left]

    @property
    def votes_cast(self) -> int:
        return sum(player.vote is not None for player in self.players)

    @property
    def cheat(self) -> Player:
        return self.seat(cheat_among(self.seal, len(self.players)))

    @property
    def accused(self) -> Player | None:
        """Whoever has the most votes. A tie accuses nobody."""
        votes = Counter(player.vote for player in self.players if player.vote).most_common(2)
        is_clear = votes and (len(votes) == 1 or votes[0][1] > votes[1][1])
        return self.seat(votes[0][0]) if is_clear else None

    @property
    def scores(self) -> dict[int, int]:
        """Give the points of a closed game by seat. It is empty if the game is unscored."""
        cheat = self.cheat if self.players else None
        if self.void is Void.CHEAT_NOT_READY and cheat and not cheat.carried_over:
            return {cheat.seat: 0}
        # A cheat scores nothing for outlasting an empty room.
        if not (cheat and self.was_played and any(p.vote for p in self.ready if p is not cheat)):
            return {}
        points = {player.seat: int(player.vote == cheat.seat) for player in self.ready}
        return points | {cheat.seat: 0 if self.accused is cheat else ESCAPE_POINTS}

    def seat(self, number: int) -> Player:
        return self.players[number - 1]

    def player(self, member: int) -> Player:
        """Find a member's seat, or refuse someone who is not in the game."""
        if found := next((each for each in self.players if each.member == member), None):
            return found
        raise Refusal("You are not in this game.")

    def fair(self, player: Player, round_number: int) -> Pair:
        return fair_roll(self.seal, round_number, player.seat)

    def play(self, player: Player, round_number: int) -> Play:
        return (player.plan or HONEST)[round_number - 1]

    def shown(self, player: Player, round_number: int) -> Pair:
        return shown_roll(self.seal, round_number, player.seat, self.play(player, round_number))

    def winner(self, round_number: int) -> int | None:
        return judge({each.seat: self.shown(each, round_number) for each in self.ready}).winner

    def plans(self, player: Player) -> list[TrickPlan]:
        """List what a player may do with their five rolls."""
        if player is not self.cheat:
            return [HONEST]
        return plans_for([self.fair(player, number) for number in range(1, ROUNDS + 1)])

    def join(self, member: int, *, carried_over: bool = False) -> None:
        """Seat a member in the lobby. `carried_over` means that someone else's press did it."""
        if not self.is_lobby:
            raise Refusal("This game has begun. Join the next one.")
        if all(each.member != member for each in self.players):
            if len(self.players) == MOST:
                raise Refusal(f"This game is full, with {MOST} members.")
            self.players.append(Player(len(self.players) + 1, member))
        self.player(member).carried_over = carried_over

    def leave(self, member: int) -> None:
        """Someone who is ready stays a suspect, but nothing waits for them."""
        self.player(member).left = True

    def deal(self, member: int, now: float) -> None:
        """Start the deal, if there are enough members."""
        self.look_at_card(member)
        if len(self.players) < FEWEST:
            raise Refusal(f"It takes {FEWEST} members. Ask some more to press Join.")
        if self.is_lobby:
            self.dealt_at, self.deadline = now, now + DEAL_SECONDS

    def look_at_card(self, member: int) -> None:
        self.player(member).carried_over = False

    def get_ready(self, member: int, plan: TrickPlan) -> None:
        """Fix what a member does with their dice. A second press changes nothing."""
        player = self.player(member)
        if player.plan is None and not self.is_lobby and not self.at_the_table:
            if plan not in self.plans(player):
                raise Refusal("Choose where to spend your tricks first.")
            player.plan, player.left = plan, False

    def inspect(self, member: int, seat: int, round_number: int) -> None:
        """Use a member's one look. A second shows the first again."""
        player = self._suspect(member)
        if player.inspected is None and round_number in range(1, ROUNDS + 1):
            player.inspected = self._another(player, seat), round_number

    def cast_vote(self, member: int, seat: int) -> None:
        player = self._suspect(member)
        if player.vote:
            raise Refusal("You have voted, and a vote is final.")
        player.vote = self._another(player, seat)

    def interrupt(self) -> None:
        """End the game where it stands. No play is made up, so it has no proof and no score."""
        self.closed, self.void = True, Void.INTERRUPTED

    def move_on(self, now: float) -> None:
        """Go as far as the clock and the presses so far allow. This follows every action."""
        for player in self.players:
            player.left |= player.member is None
        if self.dealt_at is None:
            self._tidy_lobby(now)
        elif not self.at_the_table:
            self._end_deal_if_due(self.dealt_at, now)
        if self.at_the_table:
            if 2 * self.votes_cast > len(self.voters):
                self.deadline = min(self.deadline, now + LAST_VOTES_SECONDS)
            self.closed = now >= self.deadline or self.votes_cast == len(self.voters)
        self.just_ended = self.closed

    def _tidy_lobby(self, now: float) -> None:
        """Drop whoever has left, renumber the seats, and close an empty or stale lobby."""
        self.players = [player for player in self.players if not player.left]
        for seat, player in enumerate(self.players, 1):
            player.seat = seat
        self.closed = not self.players or now >= self.deadline

    def _end_deal_if_due(self, dealt_at: float, now: float) -> None:
        """Once the deal's time is up, start the vote, or void the game if it cannot be played.

        When everyone is ready, the deal is cut short.
        """
        if all(player.plan or player.left for player in self.players):
            self.deadline = min(self.deadline, dealt_at + SHORTEST_DEAL_SECONDS)
        if now < self.deadline:
            return
        if not self.cheat.plan:
            self.closed, self.void = True, Void.CHEAT_NOT_READY
        elif len(self.ready) < FEWEST:
            self.closed, self.void = True, Void.TOO_FEW_READY
        else:
            self.at_the_table, self.deadline = True, now + TABLE_SECONDS

    def _suspect(self, member: int) -> Player:
        """Give a member's seat, or refuse unless they may now look and vote."""
        player = self.player(member)
        if not self.at_the_table:
            raise Refusal("Looks and votes come once the dice are on the table.")
        if not player.plan:
            raise Refusal("You were not ready in time, so you sit this game out.")
        return player

    def _another(self, player: Player, seat: int) -> int:
        """Give the seat back, or refuse unless it is another suspect's."""
        if seat == player.seat or all(each.seat != seat for each in self.ready):
            raise Refusal("Choose another of this game's suspects.")
        return seat
