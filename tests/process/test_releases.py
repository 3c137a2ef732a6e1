"""What each release stored must open whole today. Never edit or re-record those folders."""

import json
import re
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from bot.dice.seal import Seal
from bot.duel.mystery import Call
from bot.store import checks, opening
from tests.support.cards import waiting_for
from tests.support.invariants import check_database
from tests.support.loopback import Loopback
from tests.support.messages import rows_of
from tests.support.process import log_of, running
from tests.support.releases import ALICE, BOB, Visit, upload_of

RELEASES = sorted(Path(__file__).parents[1].glob("releases/*/"))
RETIRED = ("table-working", "audit-working", "use-settings", "reset-house", "tap-face")
"""Buttons that now say to run the command again."""


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


def test_its_proofs_verify_and_its_export_audits(release, cli):
    assert cli.json("verify", release / "table.json")["rolls"] == 60
    assert cli.json("verify", release / "tabletop.json")["rolls"] == 1
    for proof in release.glob("*.json"):
        assert cli.json("verify", proof)["checksum"] == json.loads(proof.read_bytes())["checksum"]
    dice = {entry["name"]: entry["n"] for entry in cli.json("audit", release / "rolls.csv")}
    assert (dice[f"member {ALICE} d20"], dice[f"member {ALICE} d6"]) == (24, 48)


async def test_its_database_opens_whole_and_its_buttons_work(release, tmp_path):
    shutil.copy(release / "bot.db", tmp_path)  # which is also how a backup is restored
    with closing(sqlite3.connect(tmp_path / "bot.db")) as db, db:
        db.execute("UPDATE checks SET at = ?", (time.time(),))  # or they would have expired
    async with Loopback() as discord, running(discord, tmp_path):
        visit = Visit(discord)
        old = rows_of((release / "rolls.csv").read_bytes())
        new = rows_of(upload_of(shown := await visit.slash(ALICE, "house export")))
        assert [{column: row[column] for column in old[0]} for row in new] == old
        proof = json.loads(upload_of(await visit.press(ALICE, shown, "reveal:1")))
        assert proof["checksum"] == json.loads((release / "table.json").read_bytes())["checksum"]
        assert "aims to win 75%" in (await visit.slash(ALICE, "house show")).text
        assert waiting_for((await visit.slash(ALICE, "play", channel=3)).text) == "user102"
        assert "Waiting" not in (await visit.slash(BOB, "roll", channel=3)).text
        check_database(tmp_path / "bot.db")
        for line in (release / "controls.jsonl").read_text().splitlines():
            member, *control = json.loads(line)
            answer = (await visit.press(member, shown, *control)).text
            is_retired = control[0].startswith(RETIRED)
            assert bool(re.search("is gone|no longer", answer)) == is_retired, line
    assert " ERROR " not in log_of(tmp_path)


async def test_the_first_formats_calls_and_checks_are_migrated_whole(tmp_path):
    """One member calls at 25 tables, and is scored by the last 20."""
    shutil.copy(RELEASES[0] / "bot.db", path := tmp_path / "bot.db")
    calls = [(Seal(bytes([n]) * 32), Call(n % 3 == 0, n % 7)) for n in range(25)]
    dice = {"Red": [90, 20, 30], "White": [5, 5, 5]}
    samples = [{"name": n, "counts": c, "paired": False, "sliding": False} for n, c in dice.items()]
    with closing(sqlite3.connect(path)) as db, db:
        ((server, check),) = db.execute("SELECT server, id FROM checks")
        db.execute(
            "UPDATE checks SET reading = ?", [json.dumps({"samples": samples, "notes": ["A"]})]
        )
        for table, (seal, call) in enumerate(calls, 100):
            db.execute(
                "INSERT INTO tables (id, server, channel, secret, mystery, deadline, closed)"
                " VALUES (?, ?, 1, ?, 1, 0, 1)",
                (table, server, seal.secret),
            )
            db.execute(
                "INSERT INTO seats VALUES (?, 2, 'member', 7, 1, 0, 0, NULL, ?, ?)",
                (table, call.cheating, call.rounds_shown),
            )
    async with opening.writer(path) as db:
        checked = await checks.load(db, server, check)
        query = "SELECT score, plays, ranked, recent FROM standings WHERE player = 7"
        ((*standing, recent),) = await db.execute_fetchall(query)
    points = [call.points(seal.mystery_cheats()) for seal, call in calls[5:]]
    assert (standing, json.loads(recent)) == ([5 * sum(points), 25, 1], points)
    assert ([each.verdict for each in checked.dice], checked.notes) == (
        ["biased", "fair"],
        ["A"],
    )
