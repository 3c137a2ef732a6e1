"""Names that only stand for ordinary notation, such as `dndstats`. A reply shows that notation."""

import re

from lark import Token

SHORTHANDS = {
    r"dndstats": "6x 4d6k3",
    r"repeat ?\(([^;]+), ?(\d+)\)": r"\2x \1",
    r"(\d+)wh(\d)\+": r"\1d6t\2",
    r"dh (\d*d10)": r"\1!",
    r"age": "2d6+1d6[stunt]",
    r"d6s(\d+)": r"\1d6+1d6![wild]",
    r"(\d*d\d+)ms(\d+)": r"\1-\2",
    r"(\d+)yz": r"\1d6t6",
    r"snm(\d+)": r"\1d6!t4",
    r"sp(\d+)": r"\1d10!t8",
    r"dd([1-9])([1-9])": r"1d\1*10+1d\2",
    r"b(\d+)(!?)": r"\1d6\2t4",
    r"g(\d+)(!?)": r"\1d6\2t3",
    r"w(\d+)(!?)": r"\1d6\2t2",
}


class Shorthand(Exception):
    """The lexer has met a shorthand, which must be spelled out before the roll is read again."""

    def __init__(self, token: Token) -> None:
        self._token = token

    @classmethod
    def stop_at(cls, token: Token) -> Token:
        """Raise this exception for a shorthand's token. The lexer calls it."""
        raise cls(token)

    def spelled_out(self, text: str) -> str:
        """Give the text with this shorthand replaced by the notation that it stands for."""
        token = self._token
        before = text[: token.start_pos]
        name = text[token.start_pos : token.end_pos]
        found = ((re.fullmatch(pattern, name, re.I), new) for pattern, new in SHORTHANDS.items())
        notation = next(named.expand(new) for named, new in found if named)
        if before.rstrip().endswith(tuple("-−–*×/÷")):
            notation = f"({notation})"
        return before + notation + text[token.end_pos :]
