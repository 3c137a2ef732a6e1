"""Every use that the demo makes of simcord's backend, which is no part of its public interface.

Its `Env` has no way to start the clock at the present, to name the bot, or to show an application's
emoji. The demo's extra pins simcord, so that these cannot move.
"""

import simcord
from simcord.backend.cdn import CDN_BASE

from bot.charts.dice import EVERY_DIE, die_picture, emoji_name


def set_up(world: simcord.Env, seconds_behind: float) -> dict[str, tuple[str, bytes]]:
    """Prepare a world that has not started, and give the pictures of its dice by URL."""
    world.backend.advance_clock(seconds_behind)
    pictures = {}
    for colour, face in EVERY_DIE:
        emoji = world.backend.create_application_emoji(emoji_name(colour, face))
        pictures[f"{CDN_BASE}/emojis/{emoji.id}.png"] = "die.png", die_picture(colour, face)
    return pictures


def name_the_bot(world: simcord.Env, name: str) -> None:
    world.backend.edit_bot_profile(name)
