"""What a test sees of one interaction with the Discord on loopback."""

import asyncio
import time
from dataclasses import dataclass, field

from tests.support.messages import buttons_in, text_in


@dataclass
class Exchange:
    """One interaction, and what the bot has answered."""

    server: int
    channel: int
    message: int | None
    sent: float = field(default_factory=time.perf_counter)
    seconds: float | None = None
    """Until its first response."""
    body: dict = field(default_factory=dict)
    """As sent, with each upload's bytes under "uploads" by its name."""
    done: asyncio.Event = field(default_factory=asyncio.Event)
    follow_up: "Exchange | None" = None

    @property
    def text(self):
        return self.body.get("content") or text_in(self.body.get("components", ()))

    @property
    def buttons(self):
        return buttons_in(self.body.get("components", ()))

    async def answer(self, seconds=20):
        async with asyncio.timeout(seconds):
            await self.done.wait()
        return self

    async def next_message(self, seconds=20):
        async with asyncio.timeout(seconds):
            while not self.follow_up:  # noqa: ASYNC110
                await asyncio.sleep(0.005)
        return self.follow_up
