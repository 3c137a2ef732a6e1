"""Writes a rolled expression out, die by die."""

from bot.dice.expression import Die, Result


def written(result: Result, room: int) -> str:
    """The roll in Markdown, in at most `room` characters. Long groups give way first."""
    for most in (100, 30, 10, 3, 0):
        text = "".join(
            piece if isinstance(piece, str) else _group(piece, most) for piece in result.pieces
        )
        if len(text) <= room:
            return text
    return "…"


def _group(dice: tuple[Die, ...], most: int) -> str:
    shown = [_die(die) for die in dice[:most]]
    if len(dice) > most:
        shown.append(f"… {len(dice) - most:,} more")
    return f"[{', '.join(shown)}]"


def _die(die: Die) -> str:
    text = str(die.value) if die.value == die.face else "−0+"[die.face - 1]
    text += "!" * die.exploded + "✓" * die.success
    if not die.kept:
        return f"~~{text}~~"
    if die.sides == 20 and die.face in (1, 20):
        return f"**{text}** {'💀' if die.face == 1 else '✨'}"
    return text
