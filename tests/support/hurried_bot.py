"""`cheatdice`, but it grants no fresh time after a restart, so that tests need not wait it out."""

import sys

from bot.cli import main
from bot.store.boards import Boards

postpone = Boards.postpone

if __name__ == "__main__":
    Boards.postpone = lambda boards, db, shard, _now: postpone(boards, db, shard, 0)
    sys.exit(main())
