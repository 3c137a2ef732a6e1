"""Foundry's chat: the text of its Export Chat Log button, and its old `messages.db`."""

import io
import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from bot.errors import Refusal
from bot.importing.logs import FacesShown, Log, Message, log_of
from bot.importing.reading import Remark

_LEVELDB_TABLE_END = bytes.fromhex("57fb808b247547db")
_ENTRY = re.compile(r"\[[0-9]{1,2}/[0-9]{1,2}/[0-9]{4}, [0-9:]+\s[AP]M\] ?(.*)")
_ROLL = re.compile(r"(.+) = (.+) = -?[0-9.]+")
_ONE_DIE = re.compile(r"1?(d[0-9]+)")
_FLAVOUR = re.compile(r"\[[^\[\]]*\]")
_INNERMOST_GROUP = re.compile(r"\([^(){}]*\)|\{[^(){}]*\}")
_DEEPEST_GROUP = 8


def is_leveldb(data: bytes) -> bool:
    """Whether this is a file of the store that has held Foundry's messages since version 11."""
    return data.endswith(_LEVELDB_TABLE_END) or (b"!messages!" in data and b"\0" in data)


def chat_log(text: str, head: list[str]) -> Log | None:
    """Find each die in an exported chat log, or return None if this is not one.

    An entry is `[date] Speaker`, its content, and a line for each roll: `1d20 + 5 = 12 + 5 = 17`.
    """
    if not head or not _ENTRY.match(head[0]) or not any(map(_is_divider, head)):
        return None

    def messages() -> Iterator[Message]:
        who = ""
        for number, line in enumerate(map(str.strip, io.StringIO(text)), 1):
            if entry := _ENTRY.match(line):
                who = entry[1]
            elif line.count(" = ") == 2 and (roll := _ROLL.fullmatch(line)):
                yield from ((number, who, dice) for dice in _dice_of_terms(roll[1], roll[2]))

    if log := log_of(messages(), Remark.FOUNDRY_CHAT, "Who"):
        return log
    raise Refusal("That Foundry chat log has no roll of a single die, and only those show a face.")


def _is_divider(line: str) -> bool:
    return line.startswith("-" * 20)


def _dice_of_terms(formula: str, result: str) -> Iterator[FacesShown | None]:
    """Read the faces from a roll's result, such as `14 + 3`.

    That has one number for each term, so only a term of one plain die shows a face.
    """
    formula = _FLAVOUR.sub("", formula)
    for _ in range(_DEEPEST_GROUP):  # a group is one term, whose dice are not shown
        formula = _INNERMOST_GROUP.sub(lambda group: "0d0" if "d" in group[0] else "0", formula)
    terms, values = formula.split(), result.split()
    for place, term in enumerate(terms):
        if len(terms) == len(values) and (die := _ONE_DIE.fullmatch(term)):
            yield [(die[1], values[place])]
        elif re.search("d[0-9fF%]", term):
            yield None


def users_among(files: Mapping[str, object]) -> dict[str, str]:
    """Give each user's name by their id, if a zip of a world's folder has its `users.db`."""
    names = {}
    for name, data in files.items():
        if name.rpartition("/")[2] == "users" and isinstance(data, bytes):
            with suppress(ValueError, TypeError, KeyError, RecursionError):
                for user in map(json.loads, data.splitlines()):
                    names[str(user["_id"])] = str(user["name"])
    return names


def messages(text: str, users: dict[str, str]) -> Log | None:
    """Find each die in `messages.db`, in order of time, or return None if this JSON has none."""
    found, aliases = {}, defaultdict[str, set[str]](set)
    for number, line in enumerate(io.StringIO(text), 1):
        try:
            message = json.loads(line) if line.strip() else {}
            dice = list(_dice_in([message.get("rolls") or message.get("roll")]))
            user = str(message.get("user") or message.get("author") or "")
            if alias := str((message.get("speaker") or {}).get("alias") or ""):
                aliases[user].add(alias)
            if dice:  # a message that is edited is written again, under the same id
                found[message["_id"]] = (
                    float(message.get("timestamp", 0)),
                    number,
                    user,
                    alias,
                    dice,
                )
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            if found:
                raise Refusal(f"Line {number} is not a whole Foundry message.") from None
            return None
    # Whoever spoke as nobody goes by their user's name, their only character's, or a number.
    names = {user: min(each) for user, each in aliases.items() if len(each) == 1} | users
    rolls = sorted(found.values())
    unnamed: dict[str, str] = {}
    for _, _, user, alias, _ in rolls:
        if not alias and user not in names:
            names[user] = unnamed[user] = f"unnamed player {len(unnamed) + 1}"
    spoken = ((line, alias or names[user], dice) for _, line, user, alias, dice in rolls)
    return log_of(spoken, Remark.FOUNDRY, "Who")


def _dice_in(part: Any) -> Iterator[tuple[str, str]]:
    """Find every die in a roll's JSON, however deep in pools, brackets or further JSON."""
    if isinstance(part, list):
        for each in part:
            is_json = isinstance(each, str) and each.startswith("{")
            yield from _dice_in(json.loads(each) if is_json else each)
    elif isinstance(part, dict) and isinstance(part.get("faces"), int):
        kind = part.get("class")
        for result in part["results"]:
            size = "F" if kind == "FateDie" else part["faces"]
            yield f"d{size}", str(result["result"] + (kind == "Coin"))
    elif isinstance(part, dict):
        yield from _dice_in([part.get(key) for key in ("terms", "rolls", "roll")])
