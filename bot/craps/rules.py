"""The pass line, without stakes."""

from enum import Enum, auto

COME_OUT = 0
"""Stands in for the point while there is none."""


class Event(Enum):
    NATURAL = auto()
    CRAPS = auto()
    POINT_SET = auto()
    POINT_MADE = auto()
    SEVEN_OUT = auto()
    NOTHING = auto()

    @property
    def wins(self) -> bool:
        return self in (Event.NATURAL, Event.POINT_MADE)

    @property
    def loses(self) -> bool:
        return self in (Event.CRAPS, Event.SEVEN_OUT)


def event_of(point: int, total: int) -> Event:
    """Say what a total does to the pass-line bet, given the point."""
    if point == COME_OUT:
        if total in (7, 11):
            return Event.NATURAL
        return Event.CRAPS if total in (2, 3, 12) else Event.POINT_SET
    if total == point:
        return Event.POINT_MADE
    return Event.SEVEN_OUT if total == 7 else Event.NOTHING


def point_after(point: int, total: int) -> int:
    return {Event.POINT_SET: total, Event.NOTHING: point}.get(event_of(point, total), COME_OUT)
