"""Posting a card for a group roll, rolling on it, and taking turns."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice

from aiosqlite import Connection

from bot.services.saved import save
from bot.services.service import Actor, BoardService, writes
from bot.services.tabletop import TabletopRoll, one_line, roll_and_log
from bot.store import groups, saved, servers
from bot.store.boards import Posted
from bot.tabletop import group
from bot.tabletop.expression import Expression, rolls_under
from bot.tabletop.group import IDLE_SECONDS, MOST_ROLLS, Entry, GroupRoll
from bot.tabletop.saved import MissingName


@dataclass(frozen=True)
class Pressed:
    """What came of a command or a press."""

    posted: Posted[GroupRoll]
    rolls: list[TabletopRoll]
    lacking: list[str]
    """The names whose values the member must give before they can roll."""


class GroupRolls(BoardService[Posted[GroupRoll]]):
    boards = groups.BOARDS

    @writes
    async def post(
        self, db: Connection, actor: Actor, dice: str, label: str | None, others: str
    ) -> Pressed:
        """Start a card, with the rolls of the poster's creatures on it."""
        dice = " ".join(dice.split())
        names = await saved.of_player(db, actor.member)
        group.names_lacking(dice, {})  # refuses dice that nobody's names could make a roll
        creatures = list(islice(group.creatures_in(others, names), MOST_ROLLS + 1))
        card = GroupRoll(0, actor.member, dice, one_line(label), actor.now + IDLE_SECONDS)
        card.check_room(len(creatures))
        await servers.enrol(db, actor.server, self.new_seal)
        card.id = await groups.create(db, actor.server, actor.channel, card)
        rolls = [await self._add(db, actor, card, roll, name) for name, roll in creatures]
        await groups.save(db, card, actor.now)
        return Pressed(Posted(card, actor.server, actor.channel, None), rolls, [])

    @writes
    async def roll(
        self, db: Connection, actor: Actor, card: int, values: Mapping[str, str], *, keep: bool
    ) -> Pressed:
        """Roll for a member, once. `values` stand for names that they lack. `keep` saves them."""
        posted = await self.boards.find(db, actor.server, card)
        if posted.game.closed or posted.game.has_rolled(actor.member):
            return Pressed(posted, [], [])
        posted.game.check_room(1)
        names = {**await saved.of_player(db, actor.member), **values}
        try:
            expression = group.read_one(posted.game.dice, names)
        except MissingName:
            if values:  # a form cannot lead to another form
                raise
            return Pressed(posted, [], group.names_lacking(posted.game.dice, names))
        if keep:
            for name, text in values.items():
                await save(db, actor.member, name, text)
        roll = await self._add(db, actor, posted.game, expression)
        await groups.save(db, posted.game, actor.now)
        return Pressed(posted, [roll], [])

    @writes
    async def next_turn(
        self, db: Connection, actor: Actor, card: int, turns_seen: int
    ) -> Posted[GroupRoll]:
        posted = await self.boards.find(db, actor.server, card)
        if not posted.game.closed:
            posted.game.next_turn(actor.member, turns_seen)
            await groups.save(db, posted.game, actor.now)
        return posted

    async def _add(
        self,
        db: Connection,
        actor: Actor,
        card: GroupRoll,
        expression: Expression,
        creature: str | None = None,
    ) -> TabletopRoll:
        """Roll for the member, or for one of their creatures, and enter that in a group roll."""
        label = ": ".join(filter(None, (card.label, creature)))
        roll = await roll_and_log(db, actor, expression, label, self.new_seal)
        (part,), (result,) = expression.parts, roll.results
        card.version += 1  # which also numbers the roll, since an erasure never lowers it
        whose = card.version, actor.member, creature
        entry = Entry(*whose, part.formula, result.total, result.outcome, rolls_under(part.rule))
        card.entries.append(entry)
        await groups.add_entry(db, actor.server, card.id, entry)
        return roll
