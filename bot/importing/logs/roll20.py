"""Roll20's chat archive: its messages as the page shows them, or as its script holds them."""

import base64
import json
import re
from collections.abc import Iterator
from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode

from bot.errors import Refusal
from bot.importing.logs import FacesShown, Log, Message, log_of
from bot.importing.reading import Remark

_TERM = re.compile(r"(?<![a-z])d([0-9]+|f)(!!|!p)?", re.I)
_LABEL = re.compile(r"\[[^\[\]]*\]")
_HANDFUL = re.compile(r"\(((?:\+?<span[^<>]*basicdiceroll[^<>]*>[^<>]*</span>)+)\)")
_WITH_TOOLTIPS = ".inlinerollresult, .rt-formula__evaluated-string"
"""Inline rolls, and the rolls of the D&D 2024 sheet."""
_SCRIPT_DATA = re.compile(r"""var msgdata\s*=\s*["']([A-Za-z0-9+/=]+)""")


def archive(html: str) -> Log | None:
    """Find each die in a chat archive, or return None if this page has none.

    A page that was saved as "HTML only" shows no messages, but its script still holds them.
    """
    if shown := log_of(_shown_messages(html), Remark.ROLL20, "Who"):
        return shown
    if not (data := _SCRIPT_DATA.search(html)):
        return None
    try:
        return log_of(_held_messages(json.loads(base64.b64decode(data[1]))), Remark.ROLL20, "Who")
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise Refusal("That Roll20 archive is damaged. Save the page again.") from None


def _shown_messages(html: str) -> Iterator[Message]:
    """Give each roll in a saved page's chat: its message's number, its player and its dice."""
    who = ""
    for number, message in enumerate(LexborHTMLParser(html).css("#textchat div.message"), 1):
        if speaker := message.css_first("span.by"):  # missing while one speaker goes on
            who = speaker.text().strip().removesuffix(":")
        yield number, who, _shown(message)
        yield from ((number, who, _inline(roll)) for roll in message.css(_WITH_TOOLTIPS))


def _held_messages(pages: Any) -> Iterator[Message]:
    """Give the messages in a saved archive's data, which is a list of pages of them."""
    messages = (message for page in pages for message in page.values())
    for number, message in enumerate(messages, 1):
        who = str(message.get("who", ""))
        content = str(message.get("content", ""))
        rolls = [each["results"] for each in message.get("inlinerolls") or ()]
        if str(message.get("type")).endswith("rollresult"):
            rolls.append(json.loads(content))
        elif "rt-formula" in content:
            sheet = LexborHTMLParser(content).css(_WITH_TOOLTIPS)
            yield from ((number, who, _inline(roll)) for roll in sheet)
        yield from ((number, who, dice) for dice in _held_dice(rolls))


def _held_dice(part: Any) -> Iterator[FacesShown | None]:
    """Give the dice of each term. Terms of type R are dice, and others may hold more `rolls`."""
    if isinstance(part, list):
        for each in part:
            yield from _held_dice(each)
    elif part.get("type") != "R":
        yield from _held_dice(part.get("rolls", []))
    elif {"compounding", "penetrating"} & set(part.get("mods") or ()) or "table" in part:
        yield None
    else:
        size = "F" if part.get("fate") else part["sides"]
        yield [(f"d{size}", str(result["v"])) for result in part.get("results", ())]


def _shown(message: LexborNode) -> FacesShown | None:
    """Read the dice of a full roll. None if they compound or penetrate, which hides their faces."""
    formula = message.css_first("div.formula")
    if formula and any(changed for _, changed in _TERM.findall(formula.text())):
        return None
    return [
        (size[0], face.text().strip())
        for die in message.css("div.diceroll")
        if (size := re.search(r"\bd([0-9]+|F)\b", die.attributes.get("class") or ""))
        if (face := die.css_first(".didroll"))
    ]


def _inline(roll: LexborNode) -> FacesShown | None:
    """Read the dice of an inline roll from its tooltip."""
    tooltip = roll.attributes.get("title") or roll.attributes.get("original-title") or ""
    formula, _, result = tooltip.partition("Rolling ")[2].partition(" = ")
    terms = _TERM.findall(re.sub(r"\b0d[0-9]+", "", _LABEL.sub("", formula)))
    handfuls = _HANDFUL.findall(result)
    if len(terms) != len(handfuls) or any(changed for _, changed in terms):
        return None
    return [
        (f"d{sides}", face)
        for (sides, _), handful in zip(terms, handfuls, strict=True)
        for face in re.findall(r">([^<>]*)</span>", handful)
    ]
