"""Members on a loopback Discord who play as fast as the bot answers, and remember what they saw.

Each has `step`, which takes one action, and `check`, which holds the database to what was shown.
"""

import itertools
import json
import re

from bot.daily.case import Suspect
from bot.dice.pair import PAIRS
from bot.insidejob.tricks import Play
from cogs.insidejob.cards import code_of
from tests.support.messages import dice_in, walk

_DICE_LINE = re.compile(r"^(\d)\ufe0f\u20e3 (\d)\ufe0f\u20e3  (\S+)", re.M)
_new_members = itertools.count(10_001)


class Player:
    def __init__(self, discord, server):
        self.discord, self.server, self.member = discord, server, next(_new_members)
        self.card = None
        self.seen = {}

    async def slash(self, name, /, **options):
        asked = self.discord.slash(self.server, self.server + 1, self.member, name, **options)
        return await (await asked).answer()

    async def press(self, label):
        pressed = await self.discord.press(self.card, self.member, self.card.buttons[label])
        self.card = await pressed.answer()

    def note(self, place, dice):
        assert self.seen.setdefault(place, dice) == dice, "a roll never changes"

    def check(self, db):
        assert self.seen.items() <= self.logged(db).items(), "what was shown is on disk"


class Duellists(Player):
    """Two members at one table, who press Roll in turn."""

    def __init__(self, discord, server):
        super().__init__(discord, server)
        other = next(_new_members)
        self.seats = {f"user{self.member}": 1, "**House**": 2, f"user{other}": 3}
        self.turns = itertools.cycle((other, self.member))

    async def step(self):
        self.card = self.card or await self.slash("play")
        self.member = next(self.turns)
        await self.press("Roll")
        number = int(re.search(r"Round (\d+)", self.card.text)[1])
        for first, second, name in _DICE_LINE.findall(self.card.text):
            self.note((number, self.seats[name]), (int(first), int(second)))

    def logged(self, db):
        rows = db.execute(
            "SELECT round, seat, shown FROM duel_rolls WHERE server = ?", [self.server]
        )
        return {(number, seat): PAIRS[shown] for number, seat, shown in rows}


class Roller(Player):
    """Makes tabletop rolls, each with a label of its own."""

    labels = itertools.count()

    async def step(self):
        card = await self.slash("roll", dice="3d1000", label=(label := f"roll {next(self.labels)}"))
        self.note(label, [int(re.search(r"🎲 ([\d,]+)", card.text)[1].replace(",", ""))])

    def logged(self, db):
        query = "SELECT label, totals FROM tabletop_rolls WHERE server = ? AND player = ?"
        rows = db.execute(query, (self.server, self.member)).fetchall()
        assert len(dict(rows)) == len(rows), "no roll is doubled"
        return {label: json.loads(totals) for label, totals in rows}


class Shooter(Player):
    async def step(self):
        if not self.card or "Throw" not in self.card.buttons:
            self.card = await self.slash("craps play")
        hand = int(self.card.buttons["Throw"].split(":")[1])
        await self.press("Throw")
        if "That hand is over" not in self.card.text:  # its seven-out was stored, but never shown
            number = int(re.search(r"(\d+)\sthrows?,", self.card.text)[1])
            self.note((hand, number), dice_in(self.card.text)[-1])

    def logged(self, db):
        rows = db.execute(
            "SELECT hand, number, dice FROM throws JOIN hands ON id = hand WHERE player = ?",
            [self.member],
        )
        return {(hand, number): PAIRS[dice] for hand, number, dice in rows}


class Detective(Player):
    """Plays today's case and then practice cases: ten looks at Fox, and an accusation."""

    async def step(self):
        if not self.card or "Watch Fox" not in self.card.buttons:
            self.card = await self.slash("daily", **{"practice": "sunday"} if self.seen else {})
        case, taken = map(int, self.card.buttons["Watch Fox"].split(":")[1:3])
        if taken < 10:
            await self.press("Watch Fox")
            self.note((case, taken + 1), dice_in(self.card.text))
        else:
            accusing = self.discord.press(self.card, self.member, f"accuse:{case}", Suspect.OWL)
            self.card = await (await accusing).answer()
            self.note(case, int(re.search(r"(\d+) points", self.card.text)[1]))

    def logged(self, db):
        mine = self.server, self.member
        cases = db.execute("SELECT id, points FROM cases WHERE server = ? AND player = ?", mine)
        looks = db.execute(
            "SELECT id, number, throws FROM looks JOIN cases ON id = case_id"
            " WHERE server = ? AND player = ?",
            mine,
        )
        return dict(cases) | {
            (case, number): [PAIRS[code] for code in json.loads(throws)]
            for case, number, throws in looks
        }


class Leaver(Player):
    """Makes a few rolls and erases them, again and again, each time as a new member."""

    ROLLS = 5

    def __init__(self, discord, server):
        super().__init__(discord, server)
        self.asked = set()

    async def step(self):
        self.member = next(_new_members)
        for _ in range(self.ROLLS):
            await self.slash("roll", dice="d20")
        self.card = await self.slash("privacy")
        await self.press("Erase my data")
        self.asked.add(self.member)
        await self.press("Yes, erase it")
        self.note(self.member, "erased" in self.card.text)

    def check(self, db):
        """An erasure is done, or not begun, or else is on record to be finished."""
        unfinished = {member for (member,) in db.execute("SELECT id FROM erasures")}
        left = dict(db.execute("SELECT player, count(*) FROM tabletop_rolls GROUP BY 1"))
        assert all(self.seen.values())
        assert not self.seen.keys() & {*left, *unfinished}
        assert {left.get(member, 0) for member in self.asked - unfinished} <= {0, self.ROLLS}


class Plotters(Player):
    """Three members who play Inside Job together, one game after another."""

    def __init__(self, discord, server):
        super().__init__(discord, server)
        self.members = [self.member, next(_new_members), next(_new_members)]

    async def step(self):
        """Have everyone get ready, or vote. Whoever did so before a kill is passed over."""
        for member in self.members:
            self.member = member
            board = await self.slash("insidejob")
        if "Start" in board.buttons:
            await (await self.discord.press(board, member, board.buttons["Start"])).next_message()
        _, job = next(iter(board.buttons.values())).split(":")
        for member in self.members:
            opened = await self.discord.press(board, member, f"job-card:{job}")
            if move := next_move(card := await opened.next_message()):
                await (await self.discord.press(card, member, *move)).answer()
                self.note((int(job), member, move[0].split(":")[0]), move[-1].split(":")[-1])

    def logged(self, db):
        found = {}
        for job, member, plays, vote in db.execute(
            "SELECT job, player, plays, vote FROM job_seats"
        ):
            found[job, member, "job-ready"] = code_of(map(Play, json.loads(plays)))
            found[job, member, "job-vote"] = str(vote)
        return found


def next_move(card):
    """Give the custom id, and any value, that gets a card's owner ready or casts their vote."""
    for part in walk(card.body["components"]):
        action, *arguments = part.get("custom_id", "").split(":")
        if action == "job-plan":
            return [f"job-ready:{arguments[0]}:{part['options'][0]['value']}"]
        if action == "job-ready":
            return [part["custom_id"]]
        if action == "job-vote":
            return [part["custom_id"], part["options"][0]["value"]]
    return None
