"""The text being read, and the refusals that point into it."""

import re
from dataclasses import dataclass

from lark import Token

from bot.errors import Refusal

EXAMPLES = "Try d20, 3d6+2, 4d6dl1 or adv+5."
ONE_CHECK = "A roll may have one check on its total, at the end, as in (2d6+1)>=7."
STANDS_ALONE = "A game's roll stands alone, as in sw8+1, sr6 or coc65b1."


@dataclass(frozen=True)
class TypedRoll:
    text: str
    label_words_count: bool = True
    """Whether words in a label, such as `penalty` or `ventaja`, may change the roll."""

    def at(self, token: Token) -> str:
        """What was typed where a token stands. The parser may have seen stand-ins there."""
        return self.text[token.start_pos : token.end_pos]

    def respelled(self, start: int, end: int, new: str) -> str:
        """The text with one stretch replaced."""
        return f"{self.text[:start].rstrip()}{new}{self.text[end:]}".strip()

    def refusal(self, where: int | Token, advice: str) -> Refusal:
        """A refusal that marks a place in the text, and then says what to write."""
        place = where.start_pos or 0 if isinstance(where, Token) else where
        marked = f"“{self.text[:place]}▶{self.text[place:]}”"
        if place >= len(self.text):
            return Refusal(f"That roll ends too soon, after character {place}: {marked}. {advice}")
        return Refusal(f"I can't read that roll at character {place + 1}: {marked}. {advice}")


def without_tags(text: str) -> str:
    """The text with the inside of each tag blanked, so that no pattern takes it for notation."""
    return re.sub(r"\[[^\[\]]*\]", lambda tag: f"[{'_' * (len(tag[0]) - 2)}]", text)
