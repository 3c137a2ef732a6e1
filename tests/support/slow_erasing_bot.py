"""`cheatdice`, changed so that kills can land anywhere.

It erases two rows at a time, and a deal of Inside Job ends as soon as everyone is ready.
"""

import sys

from bot.cli import main
from bot.insidejob import job
from bot.store import erasures

if __name__ == "__main__":
    erasures.BATCH = 2
    job.SHORTEST_DEAL_SECONDS = 0
    sys.exit(main())
