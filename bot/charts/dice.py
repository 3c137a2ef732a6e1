"""Pictures of six-sided dice, for Discord to show as emoji."""

import io
from enum import StrEnum


class Colour(StrEnum):
    PLAIN = "plain"
    HOUSE = "house"
    ALTERED = "altered"


EVERY_DIE = [(colour, face) for colour in Colour for face in range(1, 7)]

_NUMBERS = ("one", "two", "three", "four", "five", "six")
_NAMES = {Colour.PLAIN: "die_{}", Colour.HOUSE: "red_{}", Colour.ALTERED: "altered_to_{}"}

_BODY_RIM_AND_PIPS = {
    Colour.PLAIN: ("#ffffff", "#949ba4", "#1e1f22"),
    Colour.HOUSE: ("#d92d3a", "#8f1620", "#ffffff"),
    Colour.ALTERED: ("#ffd23f", "#d92d3a", "#1e1f22"),
}
_PIP_PAIRS = ((1, -1), (1, 1), (1, 0))
"""Pips come in pairs across the centre. These are one of each, in the order that faces add them."""
_SIZE = 512
_EMOJI_SIZE = 128


def emoji_name(colour: Colour, face: int) -> str:
    """Name a die's emoji in words, such as `die_six`, since a screen reader says that name."""
    return _NAMES[colour].format(_NUMBERS[face - 1])


def die_picture(colour: Colour, face: int) -> bytes:
    """Draw one face as a PNG. An altered die has a thick rim, so colour is not its only mark."""
    from PIL import Image, ImageDraw

    body, rim, ink = _BODY_RIM_AND_PIPS[colour]
    picture = Image.new("RGBA", (_SIZE, _SIZE))
    pen = ImageDraw.Draw(picture)
    width = 48 if colour is Colour.ALTERED else 14
    pen.rounded_rectangle((4, 4, _SIZE - 4, _SIZE - 4), 100, body, rim, width)
    pips = [(side * x, side * y) for x, y in _PIP_PAIRS[: face // 2] for side in (1, -1)]
    for x, y in [*pips, (0, 0)] if face % 2 else pips:
        pen.circle((_SIZE / 2 + 118 * x, _SIZE / 2 + 126 * y), 72 if face == 1 else 52, ink)
    picture.reduce(_SIZE // _EMOJI_SIZE).save(file := io.BytesIO(), "PNG")
    return file.getvalue()
