"""Records what this release stores, for every later release to open.

Usage: python -m tests.support.releases tests/releases/VERSION
"""

import asyncio
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import bot.app  # noqa: F401 (it defines every list of actions)
from bot.insidejob.job import SHORTEST_DEAL_SECONDS
from bot.store import backups
from cogs.common.presses import AnyAction
from tests.support.loopback import Loopback
from tests.support.messages import walk
from tests.support.players import next_move
from tests.support.process import running, until

ALICE, BOB = 101, 102

_NOT_RECORDED = {
    *("more-altered", "more-challenges", "tell-channel"),  # depend on the dice
    *("table-part", "more-proof-parts"),  # need 1.0.0's data
    *("reread", "answer", "show-sheet", "describe", "described"),  # last only until a restart
    *("job-roll", "job-play", "job-ask-inspect", "job-whose-roll", "job-inspect", "job-ask-vote"),
}
_PRESSED_LAST = ("job-again", "forget-die", "reset", "erase-server", "ask-erase-me", "erase-me")


class Visit:
    """Members in one loopback server. It notes every button and menu that they are shown."""

    def __init__(self, discord):
        self.discord, (self.server,) = discord, discord.servers
        self.controls = {}

    async def slash(self, member, name, /, channel=1, **options):
        asked = self.discord.slash(self.server, self.server + channel, member, name, **options)
        return await self._answer(member, asked)

    async def press(self, member, shown, custom_id, *values):
        """`custom_id` may also be a button's label."""
        custom_id = shown.buttons.get(custom_id, custom_id)
        return await self._answer(member, self.discord.press(shown, member, custom_id, *values))

    async def _answer(self, member, asked):
        self.note(member, exchange := await (await asked).answer())
        return exchange

    def note(self, member, exchange):
        for part in walk(exchange.body.get("components", ())):
            if "custom_id" in part:
                values = [option["value"] for option in part.get("options", ())[-1:]]
                self.controls[part["custom_id"].split(":")[0]] = member, part["custom_id"], *values


def upload_of(exchange):
    (data,) = (data for name, data in exchange.body["uploads"].items() if name != "chart.png")
    return data


async def _play_other_games(visit):
    """Bob's, and gives the messages that hold their proofs."""
    for number in range(30):
        await visit.slash(BOB, "saved add", name=f"axe {number}", dice="+".join(["1d12"] * 35))
    await visit.slash(BOB, "saved list")
    await visit.slash(BOB, "roll", dice="1d12+5>=15 Stealth", hidden=True)
    await until(lambda: visit.discord.follow_ups)
    visit.note(BOB, notice := visit.discord.follow_ups.pop())
    hidden = await visit.press(BOB, notice, "Reveal")
    case = await visit.slash(BOB, "daily")
    for label in ("Watch Fox", "Watch Owl", "Watch Owl"):
        case = await visit.press(BOB, case, label)
    proof = await visit.press(BOB, await visit.press(BOB, case, "accuse:1", "owl"), "Proof")
    await visit.press(BOB, await visit.slash(BOB, "daily", practice="monday"), "Watch Cat")
    for command in ("leaderboard", "craps audit", "craps odds"):
        await visit.slash(BOB, command)
    await visit.slash(BOB, "house simulate", methods=2)
    shown = await visit.slash(BOB, "help")
    for topic in ("duel", "craps"):
        await visit.press(BOB, shown, "help", topic)
    await _keep_a_die(visit)
    return {"hidden.json": hidden, "case.json": proof, "job.json": await _play_inside_job(visit)}


async def _keep_a_die(visit):
    await visit.press(BOB, await visit.slash(BOB, "checkdie", name="Old red", sides=20), "20")
    await visit.slash(BOB, "checkdie", name="Old red", rolls="3 14 15 9 2 6")
    await visit.slash(BOB, "mydice forget", name="Old red")
    card = await visit.slash(BOB, "group", dice="1d20+2", label="Initiative", others="2x Rat d20")
    await visit.press(BOB, await visit.press(BOB, card, "Roll"), "Next")


async def _play_inside_job(visit):
    """Play one game to its end, and leave another in its deal."""
    members, discord = (ALICE, BOB, 103), visit.discord

    async def move(member, board):
        opened = await discord.press(board, member, "job-card:1")
        visit.note(member, card := await opened.next_message())
        return await visit.press(member, card, *next_move(card))

    for channel in (5, 4):
        for member in members:
            board = await visit.slash(member, "insidejob", channel=channel)
        await visit.press(ALICE, board, "Start")
        if channel == 5:
            for member in members:
                await move(member, board)
            await asyncio.sleep(SHORTEST_DEAL_SECONDS + 1)
            for member in members:
                last = await move(member, board)
            visit.note(BOB, reveal := await last.next_message())
    return await visit.press(BOB, reveal, "Proof")


async def _play(visit, folder):
    await visit.slash(ALICE, "house set", win_percent=75, max_streak=3)
    await visit.slash(ALICE, "house craps", theta=0.5)
    for label in ("Attack", "Zoë’s “save”"):
        await visit.slash(ALICE, "roll", dice="6x 4d6dl1 + 2d20kh1", label=label)
        tabletop = await visit.slash(ALICE, "verify")
    await visit.slash(BOB, "roll", dice="3d8!", private=True)
    board = await visit.slash(ALICE, "play", bots=1, mystery=True)
    await visit.press(ALICE, board, "Cheating")
    for label in ("Roll ×10", "Roll ×10", "End"):
        board = await visit.press(ALICE, board, label)
    table = await visit.press(ALICE, board, "Reveal")
    await visit.press(BOB, await visit.slash(BOB, "craps play"), "Finish the hand")
    await visit.slash(BOB, "craps play")
    proofs = await _play_other_games(visit)
    await visit.slash(BOB, "play", channel=2, mystery=True)
    # This table is left in mid-round, waiting for Bob.
    board = await visit.press(ALICE, await visit.slash(ALICE, "play", channel=3), "Roll ×10")
    for member in (BOB, ALICE, ALICE):
        board = await visit.press(member, board, "Roll")
    await visit.press(ALICE, board, "Audit the house")
    await visit.slash(ALICE, "checkdie", rolls="Red: 1 2 3 4 5 6 1\nBlue: 6 6 5 4 3 2 1")
    for command in ("audit", "house reset", "house erase"):
        await visit.slash(ALICE, command)
    await visit.press(ALICE, await visit.slash(ALICE, "privacy"), "Erase my data")
    export = await visit.slash(ALICE, "house export")
    files = {"table.json": table, "tabletop.json": tabletop, "rolls.csv": export} | proofs
    for name, exchange in files.items():
        (folder / name).write_bytes(upload_of(exchange))


async def record(folder):
    folder.mkdir(parents=True)
    with TemporaryDirectory() as home:
        async with Loopback() as discord, running(discord, Path(home)):
            await _play(visit := Visit(discord), folder)
        backups.back_up(Path(home, "bot.db"), folder / "bot.db")
    actions = {action for kind in AnyAction.__subclasses__() for action in kind} - _NOT_RECORDED
    assert actions <= set(visit.controls), actions - set(visit.controls)
    actions = [*sorted(actions.difference(_PRESSED_LAST)), *_PRESSED_LAST]
    lines = (json.dumps(visit.controls[action]) for action in actions)
    (folder / "controls.jsonl").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    asyncio.run(record(Path(sys.argv[1])))
