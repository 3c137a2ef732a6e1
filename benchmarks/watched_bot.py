"""`cheatdice`, timing each turn of its event loop. SIGUSR1 prints the longest since the last."""

import asyncio
import signal
import sys
import time

from bot.cli import main

longest = 0.0
run_callback = asyncio.Handle._run


def timed(handle):
    global longest
    started = time.perf_counter()
    run_callback(handle)
    longest = max(longest, time.perf_counter() - started)


def report(*_):
    global longest
    print(f"held {1000 * longest:.0f} ms", flush=True)
    longest = 0.0


if __name__ == "__main__":
    asyncio.Handle._run = timed
    signal.signal(signal.SIGUSR1, report)
    sys.exit(main())
