"""Text as Discord's Markdown.

Members and dice are written as placeholders, which `cogs.common.placeholders` fills in on sending.
"""

import re
from collections.abc import Iterable

import discord

from bot.charts.dice import Colour
from bot.dice.pair import Pair
from bot.duel.table import HOUSE

TEXT_ROOM = 4_000
"""How much text one message holds, as `length` counts it."""
MOST_PIECES = 150
"""Clients drop the rest of a text after about 200 formatted pieces. This leaves room for doubt."""
FINGERPRINT_DIGITS = 24
PHONE_COLUMNS = 25
"""How many letters of a code block fit across a phone."""

_FORMATTING = re.compile(
    r"[\\*_~|`<>#\[\]]|^-(?= )|:(?=[^\s:]+:|//)|(?<=\.[a-z]{2})/|(?<=\.[a-z]{3})/", re.I | re.M
)
"""Markdown's marks, the colon of `:skull:` or `https://`, and the slash of `discord.gg/invite`."""
_PIECE = re.compile(
    r"\\(?P<escaped>.)|~~(?P<struck>.*?)~~|\*\*(?P<bold>.*?)\*\*|```[^`]*```|`(?P<code>[^`]*)`"
    r"|(?P<digit>[0-9])\ufe0f\u20e3|<(?:t:|[@#:])[^<>]*>|^-?#+ "
    r"|(?P<emoji>[\u2300-\u23ff\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff](?<![✓✗])\ufe0f?)",
    re.M,
)
_PIECE_MARK = re.compile(r"[\\~*`<#\u20e3-\U0001faff]")
"""Every formatted piece has at least one of these, and they are much quicker to count."""
_WIDE_TWINS = {ord(mark): ord(mark) + 0xFEE0 for mark in "\\*_~|`<>#[]:/@"}


def formatted_pieces(text: str) -> int:
    """Count escapes, emoji, mentions, times and stretches of formatting, nested ones too."""
    inner = (found["struck"] or found["bold"] or "" for found in _PIECE.finditer(text))
    return sum(1 + (formatted_pieces(each) if each else 0) for each in inner)


def has_too_many_pieces(text: str) -> bool:
    """Whether a client might drop the end of this text."""
    return len(_PIECE_MARK.findall(text)) > MOST_PIECES and formatted_pieces(text) > MOST_PIECES


def unformatted(text: str) -> str:
    """The same words with no formatting but headings, times and mentions."""

    def plain(found: re.Match[str]) -> str:
        if marks := found["escaped"] or found["code"]:  # their wide twins are not Markdown
            return marks.translate(_WIDE_TWINS)
        if found["struck"]:
            return f"({unformatted(found['struck'])} dropped)"
        if found["bold"]:
            return unformatted(found["bold"])
        return found["digit"] or ("" if found["emoji"] else found[0])

    return _PIECE.sub(plain, text)


def lines(*texts: str | None) -> str:
    return "\n".join(filter(None, texts))


def small(*texts: str | None) -> str:
    return lines(*(f"-# {text}" for text in texts if text))


def labelled(figures: Iterable[tuple[str, str]]) -> str:
    return lines(*(f"**{label}:** {text}" for label, text in figures))


def literal(text: str) -> str:
    """Escape someone's own text, so that Discord formats, links and pings none of it."""
    return discord.utils.escape_mentions(_FORMATTING.sub(r"\\\g<0>", text))


def sentence(text: str) -> str:
    """Escape a message written for any interface, and spell `--an-option` as Discord has it."""
    return re.sub(
        r"(?<!\S)--([a-z][a-z-]*)", lambda m: f"`{m[1].replace('-', '_')}`", literal(text)
    )


def dice_faces(faces: Iterable[int], colour: Colour = Colour.PLAIN) -> str:
    """Write six-sided dice. They are sent as pictures with pips, or else as keycap digits."""
    return " ".join(f"<die:{colour}{face}>" for face in faces)


def altered_dice(fair: Pair, shown: Pair, colour: Colour = Colour.PLAIN) -> str:
    """Write a roll before and after it was altered, marking each die that changed."""
    marked = (
        dice_faces([face], colour if face == was else Colour.ALTERED)
        for face, was in zip(shown, fair, strict=True)
    )
    return f"{dice_faces(fair, colour)} → {' '.join(marked)}"


def player_name(player: int) -> str:
    """Write a player. A member is sent as their display name."""
    return "the house" if player == HOUSE else f"<@{player}>"


def seal_name(fingerprint: str) -> str:
    """Write enough of a seal's fingerprint to tell it from any other, on one line of a phone."""
    return f"Seal {fingerprint[:FINGERPRINT_DIGITS]}"


def moment(at: float) -> str:
    return f"<t:{int(at)}:R>"


def length(text: str) -> int:
    """Measure text in UTF-16 units, the stricter of the ways that Discord might count it."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
