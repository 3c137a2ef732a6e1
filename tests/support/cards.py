"""The facts that a card states, so that a test of a fact does not depend on the wording."""

import re

from cogs.audit.views import LOOKS as VERDICT_LOOKS
from cogs.craps.views import LOOKS as SKILL_LOOKS
from tests.support.world import text_of

_NUMBER = r"[0-9][0-9,]*(?:\.[0-9]+)?"


def _text(shown):
    return shown if isinstance(shown, str) else text_of(shown)


def _heading_among(looks, shown):
    icon = re.search(r"^## (\S+)", _text(shown), re.M)[1]
    return next(kind for kind, (its_icon, _) in looks.items() if its_icon == icon)


def verdict_on(shown):
    """The verdict that an audit's card leads with."""
    return _heading_among(VERDICT_LOOKS, shown)


def skill_on(shown):
    """The verdict that a shooter's card leads with."""
    return _heading_among(SKILL_LOOKS, shown)


def figures_on(shown):
    """Every number on a card, in order."""
    return [float(each.replace(",", "")) for each in re.findall(_NUMBER, _text(shown))]


def number_of(noun, shown):
    """The first number that stands before a noun, or before its plural."""
    found = re.search(rf"({_NUMBER}) {noun}s?\b", _text(shown))
    return float(found[1].replace(",", ""))


def audited(shown):
    """How many dice, rolls or throws an audit is of."""
    text = _text(shown)
    if re.search("No (rolls|throws) yet", text):
        return 0
    counted = rf"({_NUMBER}) (?:die|dice|roll|total|throw)"
    found = re.search(f"· {counted}", text) or re.search(f"Read {counted}", text)
    return int(found[1].replace(",", ""))


def waiting_for(shown):
    """The names that a duel's board is waiting for."""
    return re.search(r"Waiting for ([^.\n]+)", _text(shown))[1]
