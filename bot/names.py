"""Members' display names, which are held in memory and never stored."""

import asyncio
from collections.abc import Collection
from contextlib import suppress

import discord
from cachetools import LRUCache

from bot.delivery import DELIVERY_ERRORS
from bot.services.privacy import Erased

_MOST_NAMES = 20_000
_FETCH_SECONDS = 0.8
"""A reply waits no longer for names. Whoever is still unknown is shown as a mention."""


class Names:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._known = LRUCache[tuple[int | None, int], str](_MOST_NAMES)
        self._fetches: dict[tuple[int | None, int], asyncio.Task[None]] = {}

    def remember(self, server: int | None, user: discord.abc.User) -> None:
        self._known[server, user.id] = user.display_name

    def forget(self, erased: Erased) -> None:
        for key in [key for key in self._known if erased.covers(*key)]:
            del self._known[key]

    async def of(self, server: int | None, members: Collection[int]) -> dict[int, str]:
        """Give the names that are known, or that Discord tells us in time."""
        if unknown := [member for member in members if (server, member) not in self._known]:
            # Stop waiting, but never cancel: a request that is cancelled while it sleeps out a
            # global rate limit leaves discord.py's lock shut for every later one.
            fetches = [self._fetching(server, member) for member in unknown]
            await asyncio.wait(fetches, timeout=_FETCH_SECONDS)
        return {each: name for each in members if (name := self._known.get((server, each)))}

    def _fetching(self, server: int | None, member: int) -> asyncio.Task[None]:
        """Give the task that fetches a member's name, starting one if there is none."""
        if (key := (server, member)) not in self._fetches:
            self._fetches[key] = asyncio.create_task(self._fetch(server, member))
            self._fetches[key].add_done_callback(lambda _: self._fetches.pop(key))
        return self._fetches[key]

    async def _fetch(self, server: int | None, member: int) -> None:
        """Ask for their name on the server or, if they have left it, for their own."""
        guild = self._client.get_guild(server) if server else None
        with suppress(*DELIVERY_ERRORS):
            if guild:
                with suppress(discord.NotFound):
                    self.remember(server, await guild.fetch_member(member))
                    return
            self.remember(server, await self._client.fetch_user(member))
