"""Tabletop notation: how other rollers' examples fare, and what odds and long proofs cost.

python -m benchmarks.tabletop
"""

import json
import resource
import sqlite3
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.size import sized
from bot.dice.proof import PartStart
from bot.dice.seal import Seal
from bot.services import tabletop_proofs
from bot.store.tabletop import Run
from bot.tabletop.notation import parse
from bot.tabletop.odds import forecast

EVERYDAY = (
    *("d20", "1d20+5 adv", "1d20+1d4>=15", "4d6d1", "8d6mi2", "20d6+40", "2d6ro<3+5", "3d6!", "d%"),
    *(
        "4dF+2",
        "10d10t8f1",
        "{1d8!,1d6!}kh1",
        "(1d6,1d8,1d10)kh2",
        "8d100k4",
        "10d6e6k8",
        "4d6!dl1",
    ),
    *("sw12", "sr20", "10wod6", "10cod8", "fitd4", "coc65b2", "pbta+2", "100d100"),
)
HARD = (
    *("1000d1000", "1000d1000!", "1000d1000kh500", "100d100kh50", "10d10!!k5", "d1000*d1000"),
    *("d1000*1000+d1000", "9d1000e>1", "{500d1000+500d999}k500", ";".join(["160d1000!dl1"] * 6)),
    "+".join(["25d1000!!"] * 20),
)


def peak_mib():
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def odds_cost(text):
    """CPU seconds, whether the odds were exact, and the process's peak memory so far."""
    forecast(parse("3d4k2"))  # loads icepool
    start = time.process_time()
    found = forecast(parse(text))
    return time.process_time() - start, all(odds.exact for _, odds in found.rolls), peak_mib()


def proof_cost(path, rolls):
    start, messages, began = PartStart(), 0, time.process_time()
    run = Run(1, Seal(bytes(32)), rolls)
    while start.number <= rolls:
        parts = tabletop_proofs._parts(path, run, start, tabletop_proofs._PART_BYTES)
        start, messages = PartStart(parts.last + 1, parts.checksum), messages + 1
    return messages, (time.process_time() - began) / messages, peak_mib()


def in_new_process(job, *arguments):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(job, *arguments).result()


def odds():
    seconds = {text: odds_cost(text)[0] for text in EVERYDAY}
    slowest = max(seconds, key=seconds.get)
    print(
        f"{len(seconds)} everyday rolls: median {1000 * median(seconds.values()):.1f} ms, ", end=""
    )
    print(f"slowest {1000 * seconds[slowest]:.0f} ms ({slowest})")
    for text in sized(HARD, HARD[:1]):
        cpu, exact, mib = in_new_process(odds_cost, text)
        print(f"{text[:30]:<30} {cpu:5.2f} s {mib:4.0f} MiB {'exact' if exact else 'simulated'}")


def long_proof():
    """A run of `20x 50d1000` such as 1.0.0 allowed. Writing a proof does not check its faces."""
    rolls = sized(5_500, 2)
    dice = json.dumps([[1000, face, 1] for face in range(1, 1001)], separators=(",", ":"))
    with TemporaryDirectory() as folder:
        path = Path(folder, "run.db")
        with closing(sqlite3.connect(path)) as db, db:
            db.execute("CREATE TABLE tabletop_rolls (run, number, dice, UNIQUE (run, number))")
            rows = ((number, dice) for number in range(1, rolls + 1))
            db.executemany("INSERT INTO tabletop_rolls VALUES (1, ?, ?)", rows)
        messages, cpu, mib = in_new_process(proof_cost, path, rolls)
    print(f"{rolls:,} rolls of 1,000 dice: {messages} messages, {cpu:.1f} s each, {mib:.0f} MiB")


def peers():
    from tests.support.peers import MANUALS, tally, verdicts

    for manual in sized(MANUALS, []):
        print(manual, dict(Counter(verdicts(manual).values())))
    print("All", dict(tally()))


if __name__ == "__main__":
    odds()
    long_proof()
    peers()
