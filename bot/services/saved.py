"""Keeping named rolls, and reading what a member typed in the light of them."""

import re
from typing import NamedTuple

from aiosqlite import Connection

from bot.errors import Refusal
from bot.services.service import Service, reads, writes
from bot.store import saved
from bot.tabletop.expression import Expression
from bot.tabletop.notation import can_roll, parse
from bot.tabletop.saved import name_key, those_that_need
from bot.text import quoted

MAX_SAVED = 100
MAX_NAME = 32


class Saving(NamedTuple):
    name: str
    text: str
    expression: Expression
    replaced: str | None


class SavedRolls(Service):
    async def read(self, member: int, text: str) -> Expression:
        """Read notation in which the member's saved names may stand for their rolls."""
        could_hold_a_name = re.search(r"[^\W\d_]", re.sub(r"(?<=\d)[dD](?=\d)", "", text))
        return parse(text, await self.all(member) if could_hold_a_name else None)

    @reads
    async def all(self, db: Connection, member: int) -> dict[str, str]:
        return await saved.of_player(db, member)

    @writes
    async def add(self, db: Connection, member: int, name: str, text: str) -> Saving:
        return await save(db, member, name, text)

    @writes
    async def remove(self, db: Connection, member: int, name: str) -> tuple[str, list[str]]:
        """Forget a saved roll. Give its expression, and the names of those that need it."""
        rolls = await saved.of_player(db, member)
        if (expression := _find(rolls, name)) is None:
            raise Refusal(f"You have no saved roll called {quoted(name)}. See /saved list.")
        await saved.remove(db, member, name)
        return expression, those_that_need(name, rolls)


async def save(db: Connection, member: int, name: str, text: str) -> Saving:
    """Save a roll as it was typed, so that it follows any saved rolls that it names."""
    name = _allowed(name)
    text = " ".join(text.split())
    rolls = await saved.of_player(db, member)
    replaced = _find(rolls, name)
    if replaced is None and len(rolls) >= MAX_SAVED:
        raise Refusal(f"You have {MAX_SAVED} saved rolls. Make room with /saved remove.")
    expression = parse(name, rolls | {name: text})
    await saved.keep(db, member, name, text)
    return Saving(name, text, expression, replaced)


def _find(rolls: dict[str, str], name: str) -> str | None:
    """Give the expression that is saved under a name, in any spelling, or None."""
    return next((text for each, text in rolls.items() if name_key(each) == name_key(name)), None)


def _allowed(text: str) -> str:
    """Tidy a name for saving. Refuse one that is itself a roll, and so could never be used."""
    name = " ".join(text.split())
    if len(name) > MAX_NAME or not re.fullmatch(r"[^\W\d_][\w '’-]*", name):
        raise Refusal(
            f"A name starts with a letter, and has up to {MAX_NAME} letters, digits, spaces, "
            "hyphens and apostrophes, as in longsword."
        )
    if can_roll(name):
        raise Refusal(f"{quoted(name)} is already a roll. Choose a name such as longsword.")
    return name
