"""The ideal detective, who sets par and judges a member's accusation."""

import math
from dataclasses import dataclass
from enum import Enum, auto

from bot.daily.case import MAX_LOOKS, Case, Look, Suspect
from bot.daily.week import Weekday

SURE = 0.9
"""The ideal detective accuses a suspect who is this likely to be the culprit."""
SOUND = 0.75
"""An accusation this likely to be right is no gamble."""

Guilt = dict[Suspect, float]
"""Each suspect's chance of being the culprit."""

_NO_EVIDENCE: Guilt = dict.fromkeys(Suspect, 1 / len(Suspect))


class Grounds(Enum):
    """What an accusation rested on, whether or not it was right."""

    SOUND = auto()
    """The likeliest suspect, and either likely enough or with no look left to take."""
    HASTY = auto()
    """The likeliest suspect, but too soon."""
    CONTRARY = auto()
    """Another suspect was likelier."""
    BLIND = auto()
    """No look was taken."""


@dataclass(frozen=True)
class Review:
    """A closed case, as the ideal detective sees it."""

    grounds: Grounds
    guilt: Guilt
    """At the moment of the accusation."""
    par: Case
    """The same dice, as the ideal detective played them."""


def guilt_by_look(case: Case) -> list[Guilt]:
    """How guilty each suspect looked at the start, and after each look."""
    history = [_NO_EVIDENCE]
    for look in case.looks:
        history.append(_updated(history[-1], look, case.weekday))
    return history


def likeliest(guilt: Guilt) -> Suspect:
    """The guiltiest-looking suspect or, among equals, the first in the line-up."""
    return next(suspect for suspect in Suspect if _leads(suspect, guilt))


def investigate(case: Case, sure: float = SURE) -> Case:
    """Play a case from the start: watch the likeliest suspect until sure, and accuse them."""
    played, guilt = Case(case.seal, case.weekday), _NO_EVIDENCE
    while played.looks_left and max(guilt.values()) < sure:
        played = played.after_look(likeliest(guilt))
        guilt = _updated(guilt, played.looks[-1], case.weekday)
    return played.after_accusing(likeliest(guilt))


def review(case: Case) -> Review:
    """Judge a closed case's accusation by what had been seen, and not by how it came out."""
    assert case.accused
    guilt = guilt_by_look(case)[-1]
    if not case.looks:
        grounds = Grounds.BLIND
    elif not _leads(case.accused, guilt):
        grounds = Grounds.CONTRARY
    elif guilt[case.accused] >= SOUND or len(case.looks) == MAX_LOOKS:
        grounds = Grounds.SOUND
    else:
        grounds = Grounds.HASTY
    return Review(grounds, guilt, investigate(case))


def _updated(guilt: Guilt, look: Look, weekday: Weekday) -> Guilt:
    """Bayes' rule: a throw x multiplies its thrower's odds by 36·q(x), for the cheat's law q."""
    law = weekday.cheat.law
    ratio = math.prod(36 * float(law[throw.code]) for throw in look.throws)
    weights = guilt | {look.suspect: guilt[look.suspect] * ratio}
    total = sum(weights.values())
    return {suspect: weight / total for suspect, weight in weights.items()}


def _leads(suspect: Suspect, guilt: Guilt) -> bool:
    """Say whether no suspect looks guiltier than this one."""
    return math.isclose(guilt[suspect], max(guilt.values()))
