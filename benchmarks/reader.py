"""How the reader fares on generated layouts, and what the largest files cost it.

`python -m benchmarks.reader` runs every part. Name a function of this file to run just that.
"""

import csv
import io
import random
import resource
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import count
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.size import sized, wanted
from bot.errors import Refusal
from bot.importing.choosing import Question
from bot.importing.limits import MAX_MEGABYTES, MEGABYTE
from bot.importing.options import Options
from bot.importing.reader import read_record
from bot.importing.shooters import ThrowFile
from bot.importing.sources import Source
from tests.support.everyday import KEYS, marks, typed_marks
from tests.support.layouts import LAYOUTS, WORDS, Desk

SEEDS = range(1_000, sized(1_100, 1_001))
REPEATS = 3
_random = random.Random(0)


def layouts():
    """Each layout on seeds that the tests do not use, every other one with a loaded die."""
    found_as = Counter()
    for write in LAYOUTS.values():
        for seed in SEEDS:
            text, dice = write(Desk(seed, list(WORDS)[seed % len(WORDS)], seed % 2 or None))
            found = read_record(Source(file=text.encode()), Options())
            asked = isinstance(found, Question)
            readings = [each.reading for each in found.choices] if asked else [found]
            right = dice in ([sample.counts for sample in each.samples] for each in readings)
            found_as[
                (("misread", "right at once"), ("stuck", "right from a menu"))[asked][right]
            ] += 1
    print(dict(found_as))


def everyday():
    for key in KEYS:
        print(key.parent.name, dict(Counter(marks(key).values())))
    print("typed", dict(Counter(typed_marks().values())))


def growth():
    """The time for 5 MB over the time for a tenth as many rows."""
    for name, (header, piece) in ORDINARY.items():
        with TemporaryDirectory() as folder:
            _fill(path := Path(folder) / "file.csv", header, piece)
            large = path.read_bytes()
        small = large[: large.index(b"\n", len(large) // 10) + 1]
        times = [
            min(_timed(_read, data, name)[1] for _ in range(REPEATS)) for data in (large, small)
        ]
        print(f"{name}: {times[0] / times[1]:.1f}")


def d(sides):
    return _random.randint(1, sides)


def _day(row):
    return f"2025-{1 + row // 28_000 % 12:02}-{1 + row // 1_000 % 28:02}"


def _second(row):
    return f"{_day(row)} {row // 3600 % 24:02}:{row // 60 % 60:02}:{row % 60:02}"


def _exported(row):
    return f"{_second(row)},tabletop,{row},member {d(20)},1,20,{d(20)},yes,,no,,d20,\n"


_EXPORT = "time,game,roll,player,die,sides,face,kept,fair_face,private,set,expression,label\n"
_ROLL20 = (
    '<div class="message"><span class="by">Ann:</span>'
    '<div class="diceroll d20"><div class="didroll">{}</div></div></div>'
)
ORDINARY = {
    "a roll on each line": ("", lambda row: f"{d(20)}\n"),
    "dated rolls": ("Date,Roll\n", lambda row: f"{_day(row)},{d(20)}\n"),
    "numbered rolls of two dice": ("No,Red,White\n", lambda row: f"{row},{d(6)},{d(6)}\n"),
    "a log of 50 dice": ("Die,Player,Roll\n", lambda row: f"Die {d(50)},P{d(5)},{d(20)}\n"),
    "timed rolls": ("Time,Roll\n", lambda row: f"{_second(row)},{d(20)}\n"),
    "craps": ("Left,Right,Set\n", lambda row: f"{d(6)},{d(6)},3V\n"),
    "an export": (_EXPORT, _exported),
}
BY = {"a log of 50 dice": "Die"}
WORST = {
    "the same log, asked about": ORDINARY["a log of 50 dice"],
    "a new name on each line": ("", lambda row: f"Red{row}: {d(6)} {d(6)} {d(6)}\n"),
    "a new name on each row": ("Die,Roll\n", lambda row: f"Red{row},{d(6)}\n"),
    "a d6 on each line": ("", lambda row: f"{d(6)}\n"),
    "one line with spaces": ("", lambda row: f"{d(6)} "),
    "one line with commas": ("", lambda row: f"{d(6)},"),
    "one run of coins": ("", lambda row: "HT"[d(2) - 1]),
    "1,000 dice side by side": ("", lambda row: f"{d(6)}" + ",\n"[row % 1_000 == 999]),
    "100 dice with players": ("Die,Who,Roll\n", lambda row: f"x{d(100)},P{d(9)},{d(6)}\n"),
    "1,000 dice with players": ("Die,Who,Roll\n", lambda row: f"x{d(1000)},P{d(9)},{d(6)}\n"),
    "no two numbers alike": ("", lambda row: f"{row * 7919 % 1_000_003}\n"),
    "empty cells": ("Roll\n1\n2\n", lambda row: ","),
    "empty lines": ("Roll\n1\n2\n", lambda row: "\n"),
    "a bot's log": ("", lambda row: f"P{d(5)}: 3d6 ({d(6)}, {d(6)}, {d(6)}) + 2\n"),
    "a duel log": ("", lambda row: f"{d(6)}{d(6)}-{d(6)}{d(6)}\n"),
    "Roll20": ('<div id="textchat">', lambda row: _ROLL20.format(d(20))),
    "craps totals": ("", lambda row: f"{d(6) + d(6)}\n"),
}


def large_files():
    """Each file is read in a new process, whose peak memory includes Python and its libraries."""
    for name, (header, piece) in sized(ORDINARY | WORST, {"craps": ORDINARY["craps"]}).items():
        with (
            TemporaryDirectory() as folder,
            ProcessPoolExecutor(1, get_context("spawn")) as process,
        ):
            path = Path(folder) / "file.csv"
            _fill(path, header, piece)
            outcome, peak, ours, bare = process.submit(_measure, path, name).result()
        ratio = f", {ours / bare:.1f} times a bare pass" if name in ORDINARY else ""
        print(f"{name}: {peak:.0f} MiB, {ours:.2f} s{ratio}. {outcome}", flush=True)


def _fill(path, header, piece):
    with path.open("w") as file:
        room = sized(MAX_MEGABYTES * MEGABYTE, 20_000) - file.write(header)
        for text in map(piece, count()):
            if (room := room - len(text)) < 0:
                return
            file.write(text)


def _measure(path, name):
    """The outcome, the peak in MiB, and the least CPU time of the reader and of a bare pass."""
    data = path.read_bytes()
    outcome, first = _timed(_read, data, name)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    if name not in ORDINARY:
        return outcome, peak, first, None
    times = [(_timed(_read, data, name)[1], _timed(_bare, data)[1]) for _ in range(REPEATS)]
    return outcome, peak, *map(min, zip(*times, strict=True))


def _timed(work, *arguments):
    started = time.process_time()
    return work(*arguments), time.process_time() - started


def _read(data, name):
    try:
        if name.startswith("craps"):
            found = ThrowFile(data).read(Options())
        else:
            found = read_record(Source(file=data), Options(by=BY.get(name)))
    except Refusal as refusal:
        return f"Refused: {str(refusal)[:60]}"
    if isinstance(found, Question):
        return f"Asked, with {len(found.choices)} choices."
    if name.startswith("craps"):
        return f"Read {found.record.throws.total():,} throws."
    rolls = sum(sum(each.counts) for each in found.samples)
    return f"Read {rolls:,} rolls, dice: {len(found.dice):,}."


def _bare(data):
    return Counter(map(tuple, csv.reader(io.StringIO(data.decode()))))


if __name__ == "__main__":
    for part in wanted(large_files, growth, layouts, everyday):
        part()
