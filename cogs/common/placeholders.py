"""Fills in a message's placeholders just before it is sent: members' names, and dice."""

import logging
import re
from itertools import product

from discord import ui
from discord.ext import commands

from bot.charts.dice import EVERY_DIE, die_picture, emoji_name
from bot.client import CheatDice
from bot.delivery import DELIVERY_ERRORS, describe
from bot.errors import Refusal
from bot.services.privacy import Erased
from cogs.common.markdown import (
    TEXT_ROOM,
    has_too_many_pieces,
    length,
    literal,
    unformatted,
)

log = logging.getLogger(__name__)

# Members' own text has its brackets escaped, so it can hold neither. The bracket comes before the
# look-behind, which lets the search skip to each one.
_MEMBER = re.compile(r"<(?<!\\<)@([0-9]{1,20})>")
_DIE = re.compile(r"<(?<!\\<)die:([a-z]+[1-6])>")


async def finished(bot: CheatDice, view: ui.LayoutView, server: int | None) -> ui.LayoutView:
    """Put in names and pictures of dice, and hold the message to what clients will show.

    Where there is no room, dice become keycaps or digits, and then the formatting goes.
    """
    displays = [item for item in view.walk_children() if isinstance(item, ui.TextDisplay)]
    texts = [display.content for display in displays]
    names = await bot.names.of(server, set(map(int, _MEMBER.findall("".join(texts)))))

    def name(found: re.Match[str]) -> str:
        return literal(names[int(found[1])]) if int(found[1]) in names else found[0]

    def picture(found: re.Match[str]) -> str:
        return bot.dice_emoji.get(found[1]) or _keycap(found)

    named = [_MEMBER.sub(name, text) for text in texts]
    for people, die in product((named, texts), (picture, _keycap, _digit)):
        finished = [_DIE.sub(die, text) for text in people]
        if die is _digit and has_too_many_pieces("\n".join(finished)):
            finished = list(map(unformatted, finished))
        whole = "\n".join(finished)
        if length("".join(finished)) <= TEXT_ROOM and not has_too_many_pieces(whole):
            break
    for display, text in zip(displays, finished, strict=True):
        display.content = text
    return view


class PlaceholdersCog(commands.Cog):
    def __init__(self, bot: CheatDice) -> None:
        self.bot = bot

    @commands.Cog.listener()
    async def on_erasure(self, erased: Erased) -> None:
        self.bot.names.forget(erased)

    @commands.Cog.listener("on_ready")
    async def upload_dice(self) -> None:
        """Give the application whichever dice it lacks. Until it has all, keycaps are used."""
        try:
            found = {each.name: each for each in await self.bot.fetch_application_emojis()}
            for colour, face in EVERY_DIE:
                if (name := emoji_name(colour, face)) not in found:
                    picture = await self.bot.workers.run(die_picture, colour, face)
                    found[name] = await self.bot.create_application_emoji(name=name, image=picture)
        except (*DELIVERY_ERRORS, Refusal) as error:
            log.warning("Dice will show as digits, as their emoji failed: %s", describe(error))
        else:
            self.bot.dice_emoji = {
                f"{colour}{face}": str(found[emoji_name(colour, face)])
                for colour, face in EVERY_DIE
            }


def _keycap(found: re.Match[str]) -> str:
    """Write a die's placeholder as a keycap emoji."""
    return f"{found[1][-1]}\ufe0f\u20e3"


def _digit(found: re.Match[str]) -> str:
    """Write a die's placeholder as a plain digit."""
    return found[1][-1]
