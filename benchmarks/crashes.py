"""Fifty kills with SIGKILL in the middle of play. Any lost or doubled roll fails an assertion."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.crashes import kill_during_play


def main():
    with TemporaryDirectory() as folder:
        for name, count in asyncio.run(kill_during_play(Path(folder), kills=50, seed=0)).items():
            print(f"{name}: {count:,}")


if __name__ == "__main__":
    main()
