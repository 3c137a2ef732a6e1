"""Shooting craps."""

from aiosqlite import Connection

from bot.craps.control import DiceSet, secret_talent
from bot.craps.hand import IDLE_SECONDS, Hand
from bot.errors import Refusal
from bot.services.service import Actor, BoardService, reads, writes
from bot.store import craps, servers
from bot.store.boards import Posted
from bot.store.servers import Server


class Craps(BoardService[Posted[Hand]]):
    boards = craps.BOARDS

    @writes
    async def take_the_dice(self, db: Connection, actor: Actor) -> Posted[Hand]:
        """Start a hand, or find the member's unfinished one."""
        return await self._hand_for(db, actor, None)

    @writes
    async def play_again(
        self, db: Connection, actor: Actor, hand_id: int
    ) -> tuple[Posted[Hand], bool]:
        """Like `take_the_dice`, and say whether that hand was theirs. If so, they keep its set."""
        old = await craps.load(db, hand_id)
        if old and old.server == actor.server and old.game.shooter == actor.member:
            return await self._hand_for(db, actor, old.game.chosen), True
        return await self._hand_for(db, actor, None), False

    @writes
    async def throw(
        self, db: Connection, actor: Actor, hand_id: int, thrown: int, *, finish: bool
    ) -> Posted[Hand]:
        """Throw, unless the press is stale: `thrown` is how many throws its board showed."""
        posted = await _own_hand(db, actor, hand_id)
        if thrown == len(posted.game.throws):
            async with craps.shooting(db, posted, actor.now) as hand:
                if finish:
                    hand.finish()
                else:
                    hand.throw()
        return posted

    @writes
    async def choose(
        self, db: Connection, actor: Actor, hand_id: int, chosen: DiceSet | None
    ) -> Posted[Hand]:
        """Change the dice set of the member's own hand. None means the best for each throw."""
        posted = await _own_hand(db, actor, hand_id)
        async with craps.shooting(db, posted, actor.now) as hand:
            hand.chosen = chosen
        return posted

    @reads
    async def open_hands(self, db: Connection, server: int) -> list[int]:
        return await self.boards.open_on(db, server)

    async def _hand_for(self, db: Connection, actor: Actor, chosen: DiceSet | None) -> Posted[Hand]:
        """Find the member's unfinished hand, or start one with this dice set."""
        hand = await craps.open_of(db, actor.server, actor.member)
        if hand is None:
            server = await servers.enrol(db, actor.server, self.new_seal)
            theta = await _theta_of(db, server, actor.member)
            deadline = actor.now + IDLE_SECONDS
            hand = await craps.create(
                db, server, actor.channel, actor.member, self.new_seal(), theta, deadline, chosen
            )
        return await _own_hand(db, actor, hand)


async def update_open_hands(db: Connection, server: Server) -> None:
    """Apply a server's new craps settings to its open hands, from their next throw."""
    for hand, shooter in await craps.outdated_on(db, server):
        await craps.bring_up_to_date(db, server, hand, await _theta_of(db, server, shooter))


async def _theta_of(db: Connection, server: Server, member: int) -> float:
    """Give a member's control: the server's setting for all, or else their secret talent."""
    if server.craps.theta is not None:
        return server.craps.theta
    return secret_talent(await servers.talent_seal(db, server.id), member)


async def _own_hand(db: Connection, actor: Actor, hand: int) -> Posted[Hand]:
    """Load an open hand, or refuse if it is over or is someone else's."""
    posted = await craps.BOARDS.find(db, actor.server, hand)
    if posted.game.closed:
        raise Refusal(craps.BOARDS.gone)
    if posted.game.shooter != actor.member:
        raise Refusal("Those are someone else's dice. Get your own with /craps play.")
    return posted
