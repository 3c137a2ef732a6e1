"""Takes a reading when nothing else is reasonable, and otherwise finds the choices to offer.

A reader is a function of the options. Wherever they leave something open, it hands its `Chooser`
the options that would settle it. Each choice is then found by reading again with those options,
so the same options on a command are sure to give that reading.
"""

import heapq
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import chain, count
from typing import Any, Generic, NoReturn, Protocol, TypeVar

from bot.errors import Refusal
from bot.importing.limits import FEWEST_ROLLS, MOST_CHOICES, MOST_READINGS_TRIED
from bot.importing.options import Options
from bot.importing.reading import Note

NOTHING_FOUND = "I found no rolls or counts there."

OptionChange = Mapping[str, Any]
"""New values for some of the options."""


class Doubt(Enum):
    HOLDS = auto()
    COLUMNS = auto()
    GROUPS = auto()
    ROLLED = auto()
    STRAYS = auto()


class AnyReading(Protocol):
    @property
    def figures(self) -> Hashable:
        """Equal for two readings that would be audited alike."""

    @property
    def most_rolls(self) -> int:
        """How many rolls its largest die has."""


R = TypeVar("R", bound=AnyReading)


@dataclass(frozen=True)
class Choice(Generic[R]):
    options: Options
    reading: R


@dataclass(frozen=True)
class Question(Generic[R]):
    doubt: Doubt | None
    """None if the record was read, and these are other ways to read it."""
    choices: list[Choice[R]]
    """The likeliest first."""
    why: Note | str | None = None
    """The veto's objection, or the message of a reader that could not go on."""


class Unreadable(Refusal):
    """No reading of a record was found. Describing its cells may still give one."""


class _Undecided(Exception):
    def __init__(self, doubt: Doubt, ways: list[Options], why: Note | None = None) -> None:
        self.doubt = doubt
        self.ways = ways
        self.why = why


@dataclass
class Chooser:
    """Follows one attempt at reading, and remembers the other ways that it could have gone."""

    options: Options
    ways: dict[Doubt, list[Options]] = field(default_factory=dict)

    def settle(self, doubt: Doubt, changes: Iterable[OptionChange], *, sure: bool) -> None:
        """Go on if the reader is `sure`. If not, end the attempt: these changes are the answers."""
        ways = [replace(self.options, **change) for change in changes]
        self.ways.setdefault(doubt, []).extend(ways)
        if not sure:
            raise _Undecided(doubt, ways)

    def reopen(self, doubt: Doubt, changes: Iterable[OptionChange], why: Note) -> NoReturn:
        """End an attempt that the veto objects to. The answers include those passed over before."""
        ways = [replace(self.options, **change) for change in changes]
        raise _Undecided(doubt, [*ways, *self.ways.get(doubt, ())], why)


Reader = Callable[[Chooser], R]


def read_or_ask(reader: Reader[R], options: Options) -> R | Question[R]:
    """Give the one reasonable reading, or a question.

    Raises:
        Unreadable: The record has no reading under these options.
    """
    chooser = Chooser(options)
    try:
        return reader(chooser)
    except Refusal as refusal:
        raise Unreadable(str(refusal)) from None
    except _Undecided as undecided:
        choices, refusals = choices_from(reader, undecided.ways)
        choices += _other_shapes(reader, chooser, choices)
        if not choices:
            raise Unreadable(refusals[0] if refusals else NOTHING_FOUND) from None
        # After the likeliest, those that leave no cell out come first.
        choices[1:] = sorted(choices[1:], key=lambda each: each.options.skip)
        return Question(undecided.doubt, choices, undecided.why)


def other_readings(reader: Reader[R], given: Options, taken: Options) -> Question[R]:
    """List the other ways to read a record, for **Read it differently**.

    `given` are the member's own options, and `taken` those that the record was last read with.
    """
    chooser = Chooser(taken)
    reading = reader(chooser)
    starts = [given, *chain.from_iterable(chooser.ways.values()), Options(sheet=given.sheet)]
    choices, _ = choices_from(reader, starts, known=[reading.figures])
    choices += _other_shapes(reader, chooser, [Choice(taken, reading), *choices])
    return Question(None, sorted(choices, key=lambda each: each.options.skip))


def _other_shapes(reader: Reader[R], chooser: Chooser, found: list[Choice[R]]) -> list[Choice[R]]:
    """Give a reading as rolls and one as counts, wherever the numbers allow one that is lacking."""
    added: list[Choice[R]] = []
    for way in chooser.ways.get(Doubt.HOLDS, ()):
        if all(each.options.holds is not way.holds for each in found):
            known = [each.reading.figures for each in found + added]
            added += choices_from(reader, [way], known, most=1, skip_known=False)[0]
    return added


def choices_from(
    reader: Reader[R],
    starts: Sequence[Options],
    known: Sequence[Hashable] = (),
    *,
    most: int = MOST_CHOICES,
    skip_known: bool = True,
) -> tuple[list[Choice[R]], list[str]]:
    """Follow each way until no doubt is left, those that need the fewest unlikely turns first.

    Readings whose figures are `known` are left out. Without `skip_known`, the first of them ends
    the search. Also gives the message of each way that was refused.
    """
    order = count()
    waiting = [(rank, next(order), way) for rank, way in enumerate(starts)]
    tried: set[Options] = set()
    seen = set(known)
    choices: list[Choice[R]] = []
    refusals = []
    while waiting and len(choices) < most and len(tried) < MOST_READINGS_TRIED:
        cost, _, options = heapq.heappop(waiting)
        if options in tried:
            continue
        tried.add(options)
        try:
            reading = reader(Chooser(options))
        except _Undecided as undecided:
            for rank, way in enumerate(undecided.ways):
                heapq.heappush(waiting, (cost + 2 * rank, next(order), way))
        except Refusal as refusal:
            refusals.append(str(refusal))
        else:
            if reading.figures in seen and not skip_known:
                break
            # Beside a choice with enough rolls to test, one with hardly any will do.
            are_slight = {each.reading.most_rolls < FEWEST_ROLLS for each in choices}
            is_idle = reading.most_rolls < FEWEST_ROLLS and are_slight == {True, False}
            if reading.figures not in seen and not is_idle:
                seen.add(reading.figures)
                choices.append(Choice(options, reading))
    return choices, refusals
