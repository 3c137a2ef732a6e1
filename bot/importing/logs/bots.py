"""A dice bot's log, with each roll's faces in brackets: `Ann: 3d6 (1, 4, 2) + 5`."""

import io
import re
from functools import lru_cache

from bot.importing.logs import FacesShown, Log, log_of
from bot.importing.options import POOL
from bot.importing.reading import Remark

_ROLL = re.compile(
    r"(?<![^\W_])(?P<count>[0-9]{0,4})d(?P<sides>[0-9]{1,4}|f|%)(?P<rules>[a-z!<>=][\w!<>=]{0,20})?"
    r"(?P<bonus>(?: ?[-+] ?[0-9]{1,4})*)[ :=*`]{0,5}[(\[]"
    r"(?P<faces>(?:(?![a-z]{2})[^()\[\]]){1,5000})[)\]](?P<added> ?[-+])?",
    re.I,
)
_NOT_A_NAME = re.compile(
    r"\S*[0-9][-:/.][0-9]\S*|\b[0-9]+\b|\b(rolls?|rolled|[ap]m)\b|[^\w ]", re.I
)


def bot_log(text: str, head: list[str]) -> Log | None:
    """Read a dice bot's chat log, or give None unless many of its lines show a roll."""
    rolls = sum(
        any(
            roll["count"] or not re.match(r"\s*[,;:\t]", line[roll.end() :])
            for roll in _ROLL.finditer(line)
        )
        for line in head
    )
    if rolls <= sum(not re.search(r"[^\W\d]", line) for line in head) or 5 * rolls < len(head):
        return None
    messages = ((at, *_said(line)) for at, line in enumerate(io.StringIO(text), 1) if line.strip())
    return log_of(messages, Remark.BOT_LOG, POOL)


def _said(line: str) -> tuple[str, FacesShown | None]:
    """Read one line of a bot's log: who rolled, and their dice. None if it has no roll."""
    if not (rolls := list(_ROLL.finditer(line))):
        return "", None
    who = " ".join(_NOT_A_NAME.sub(" ", line[: rolls[0].start()][-100:]).split())
    return who, [die for roll in rolls for die in _bracketed(*roll.groups(""))]


@lru_cache(maxsize=4096)
def _bracketed(
    count: str, sides: str, rules: str, bonus: str, faces: str, added: str
) -> FacesShown:
    """Read the dice in a line such as `3d6 (1, 4, 5)`.

    If the brackets hold only a total, that is given as one roll of the whole expression.
    """
    changed = re.sub(r" ?-> ?[0-9]+|[*~_!`]", "", faces)  # `3 -> 10` was a 3
    shown = re.split(r"[,; ]+" if sides in "fF" else r"[,;+ ]+", changed.strip())
    if len(shown) == 1 and (int(count or 1) > 1 or (bonus and not added)):
        return ((f"{count}d{sides}{rules}{bonus}", shown[0]),)
    return tuple((f"d{sides}", face) for face in shown)
