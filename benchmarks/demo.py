"""A thousand random actions in the demo, in Chromium, while busy loops fill every core.

uv run --extra demo --group screenshots python -m benchmarks.demo [idle]

With `idle`, there are no busy loops.
"""

import os
import random
import subprocess
import sys
from collections import Counter
from contextlib import ExitStack

from playwright.sync_api import TimeoutError as TimedOut

from benchmarks.size import sized
from docs.screenshots import visit

VISITS = sized(20, 1)
ACTIONS = sized(50, 5)
COMMANDS = ("play", "roll", "craps play", "daily", "history", "leaderboard", "help")


def act(visitor, chance):
    page, luck = visitor.page, chance.random()
    buttons = page.get_by_role("article").last.locator("button.component-button:enabled")
    if not page.get_by_role("textbox", name="Message", exact=True).count():
        # A time-out redrew the page just as a command was sent, so the page kept it as a draft.
        visitor.click(page.get_by_role("button", name="Send", exact=True))
    elif luck < 0.05:
        viewer = page.get_by_label("Viewing as")
        others = viewer.locator("option:not(:checked)").all_inner_texts()
        visitor.become(chance.choice(others))
    elif luck < 0.2 or not buttons.count():
        visitor.command(chance.choice(COMMANDS))
    else:
        visitor.click(buttons.nth(chance.randrange(buttons.count())))


def main():
    """A click can be lost as the page redraws. If the next is too, the page is stuck."""
    chance, outcomes = random.Random(0), Counter()

    def note(response):
        if response.url.endswith("/api/action"):
            outcomes[response.status, response.json().get("settlement")] += 1

    with ExitStack() as stack:
        for _ in range(0 if "idle" in sys.argv else sized(os.cpu_count(), 0)):
            busy = stack.enter_context(subprocess.Popen([sys.executable, "-c", "while True: pass"]))
            stack.callback(busy.kill)
        for visits in range(1, VISITS + 1):
            with visit(width=420, pause=50) as visitor:
                visitor.page.on("response", note)
                for _ in range(ACTIONS):
                    try:
                        act(visitor, chance)
                    except TimedOut:
                        outcomes["lost"] += 1
                        act(visitor, chance)
            print(f"{visits * ACTIONS:,} actions. Requests: {dict(outcomes)}")


if __name__ == "__main__":
    main()
