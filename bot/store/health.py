"""How `cheatdice health` learns how a running bot is: from a small file that the bot rewrites."""

import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from bot.store.backups import take_lock
from bot.store.files import beside, lock_file

PULSE_SECONDS = 10
WELL = "Connected to Discord, and able to write."


def report(database: Path, state: str) -> None:
    """Record the bot's state. If the disk refuses, the last report soon grows too old."""
    with suppress(OSError):
        beside(database, ".health.new").write_text(state, "utf-8")
        beside(database, ".health.new").replace(beside(database, ".health"))


def state_of(database: Path) -> str:
    """Give `WELL`, or else a sentence on what is wrong."""
    pulse = beside(database, ".health")
    try:
        state = pulse.read_text("utf-8")
        age = time.time() - pulse.stat().st_mtime
        with closing(sqlite3.connect(lock_file(database))) as lock:
            running = not take_lock(lock)
    except PermissionError:
        return f"I may not read {pulse}. Run this as root, or as the bot's own user."
    except (OSError, sqlite3.Error):
        running = False
    if not running:
        return f"Cheat Dice is not running on {database}."
    return state if age < 3 * PULSE_SECONDS else f"The bot has not reported for {age:.0f} s."
