"""A game of Inside Job on simcord, played as members would play it."""

from bot.dice.seal import Seal
from bot.insidejob.tricks import cheat_among
from tests.support.messages import walk
from tests.support.world import text_of


def menus_of(card):
    """Map each menu's custom id to its options' values, by their labels."""
    return {
        part["custom_id"]: {option["label"]: option["value"] for option in part["options"]}
        for part in walk(card.components)
        if part["type"] == 3
    }


class Game:
    def __init__(self, world, members, board):
        self.world, self.members, self.board, self.cards = world, members, board, {}
        self.secret = world.one("SELECT secret FROM jobs ORDER BY id DESC LIMIT 1")
        self.cheat = members[cheat_among(Seal(self.secret), len(members)) - 1]
        self.honest = [each for each in members if each is not self.cheat]

    @classmethod
    async def dealt_to(cls, world, members):
        board = await world.board(members[0], "insidejob")
        for member in members[1:]:
            await world.press(member, board, "Join")
        await world.press(members[1], board, "Start")
        return cls(world, members, board)

    async def open_card(self, member):
        (card,) = (await self.world.press(member, self.board, "Open my card")).followups
        assert card.ephemeral
        assert ("You are the cheat" in text_of(card)) == (member is self.cheat)
        self.cards[member.id] = card
        return card

    async def choose(self, member, words):
        """Pick the first option of the member's card that starts with `words`."""
        card = self.cards[member.id]
        for custom_id, options in menus_of(card).items():
            for label, value in options.items():
                if label.startswith(words):
                    await member.select(card, [value], custom_id=custom_id)
                    return label
        raise LookupError(words)

    async def get_ready(self, members):
        """The cheat loads a roll."""
        for member in members:
            card = await self.open_card(member)
            if member is self.cheat:
                self.loaded = int((await self.choose(member, "Load")).split()[2])
            await self.world.press(member, card, "Ready")

    async def go_to_the_table(self, members=None):
        await self.get_ready(members or self.members)
        await self.world.env.advance_time(61 if members else 21)
        for member in members or self.members:
            await self.world.press(member, self.cards[member.id], "Go to the table")

    async def look(self, member, other, number):
        await self.choose(member, f"{other.name}, round {number}")
        return text_of(self.cards[member.id])

    async def vote(self, member, accused):
        card = self.cards[member.id]
        ((custom_id, options),) = (each for each in menus_of(card).items() if "vote" in each[0])
        return await member.select(card, [options[accused.name]], custom_id=custom_id)

    async def catch_the_cheat(self):
        """Have everyone vote, and give the reveal."""
        for member in self.members:
            last = await self.vote(member, self.honest[0] if member is self.cheat else self.cheat)
        (reveal,) = last.followups
        return reveal
