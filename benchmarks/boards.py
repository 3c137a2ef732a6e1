"""How far a crowded board runs behind on a slow Discord, and whether morning posts arrive."""

import asyncio
from collections import Counter
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.size import sized
from tests.support import crowds
from tests.support.loopback import Loopback
from tests.support.process import running

SERVERS = sized(500, 12)


async def main() -> None:
    for game in sized((crowds.plot, crowds.duel), [crowds.duel]):
        for spread in sized((0, 3), [0]):
            with TemporaryDirectory() as folder:
                async with Loopback(slow=True) as discord, running(discord, Path(folder)):
                    crowd = await game(discord, spread)
            print(
                f"{game.__name__}, presses over {spread} s: behind by {median(crowd.lags):.2f} s,",
                f"at most {max(crowd.lags):.2f} s; {len(discord.frames[crowd.board.message])}",
                f"pictures for {len(crowd.lags)} presses; {len(discord.refused)} rate limits",
            )
    with TemporaryDirectory() as folder:
        early, posts = await crowds.morning_posts(Path(folder), SERVERS)
    print(f"Servers by how many posts they got: {dict(Counter(posts))}; {early} before the stop")


if __name__ == "__main__":
    asyncio.run(main())
