"""What this program writes: exports of rolls and of physical dice, and a duel's log."""

import io
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from bot.dice.pair import Pair
from bot.dice.sample import RollSequence, Sample, Unaudited, why_unaudited
from bot.errors import Refusal
from bot.importing.cells import Kind, content_of, number_in
from bot.importing.grids.table import Grid
from bot.importing.limits import MARGIN, MAX_COUNT, check_dice
from bot.importing.options import Holds, Options
from bot.importing.reading import Basis, Note, ReadDie, Reading, Remark
from bot.importing.rolled import Rolled, as_expected, rolled_as, rolled_if_known
from bot.tabletop.notation import MAX_SIDES
from bot.text import quoted

_MOST_REASONS = 12
"""For leaving dice out. An edited export could name any number of games."""
_EXPORT_COLUMNS = {"game", "roll", "player", "sides", "face"}
_DICE_COLUMNS = {"name", "dice", "face", "count"}
_DUEL_LINE = re.compile(r"[1-6]{2}(-[1-6]{2})+")


class LoggedDie(NamedTuple):
    line: int
    sides: int
    face: int
    game: str
    roll: str
    player: str
    die: str
    private: str
    set: str


def is_export(grid: Grid) -> bool:
    return _header_row(grid, _EXPORT_COLUMNS) is not None


def is_dice_export(grid: Grid) -> bool:
    return _header_row(grid, _DICE_COLUMNS) is not None


def _header_row(grid: Grid, columns: set[str]) -> int | None:
    """Find the row near the top that has all of these column names, or None."""
    head = grid.part(slice(MARGIN), slice(2 * MARGIN))
    rows = ({text.casefold() for text in head.texts(row)} for row in range(len(head.lines)))
    return next((row for row, texts in enumerate(rows) if texts >= columns), None)


def logged_dice(exports: list[Grid]) -> Iterator[LoggedDie]:
    """Give each player's dice in our own exports of the log."""
    number_of = cache(lambda text: content_of(text)[1])
    for grid in exports:
        header = _header_row(grid, _EXPORT_COLUMNS) or 0
        places = {text.casefold(): place for place, text in enumerate(grid.texts(header))}
        body = grid.part(slice(header + 1, None))
        texts = list(map(str.strip, grid.lexicon.texts))
        cells = (
            map(texts.__getitem__, body.codes[:, places[name]].tolist())
            if name in places
            else [""] * len(body.lines)
            for name in LoggedDie._fields[1:]
        )
        for line, sides, face, game, *rest in zip(body.lines.tolist(), *cells, strict=True):
            size, shown = number_of(sides), number_of(face)
            if 1 <= shown <= size <= MAX_SIDES:
                yield LoggedDie(line, int(size), int(shown), game.casefold(), *rest)
            elif (sides or face) and sides.casefold() != "sides":
                raise Refusal(
                    f"Line {line}: {quoted(face)} cannot be a face of a {quoted(f'd{sides}')}."
                )


def logged_pairs(dice: list[LoggedDie]) -> Iterator[tuple[LoggedDie, Pair]]:
    """Join the two rows of each roll, however the rows have been sorted."""
    rolls: dict[str, list[LoggedDie]] = defaultdict(list)
    for die in dice:
        rolls[die.roll].append(die)
    for name, both in rolls.items():
        if [die.sides for die in both] != [6, 6]:
            raise Refusal(f"Line {both[0].line}: roll {quoted(name)} should have two d6.")
        first, second = both if both[0].die <= both[1].die else both[::-1]
        yield first, Pair(first.face, second.face)


def read_export(exports: list[Grid]) -> Reading:
    """Each player's dice, grouped and left out just as /audit does."""
    faces: dict[tuple[str, int], Counter[int]] = defaultdict(Counter)
    duels = []
    left_out = Counter[tuple[Unaudited, str]]()
    for die in logged_dice(exports):
        private = die.private.casefold() == "yes"
        by_house = die.player.casefold() == "house"
        if reason := why_unaudited(die.game, die.sides, private=private, by_house=by_house):
            left_out[reason, die.game if reason is Unaudited.OTHER_GAME else ""] += 1
        elif die.game == "tabletop":
            faces[die.player, die.sides][die.face] += 1
        else:
            duels.append(die)
    pairs: dict[str, Counter[int]] = defaultdict(Counter)
    for die, pair in logged_pairs(duels):
        pairs[die.player][pair.code] += 1
    check_dice(len(pairs) + len(faces))
    samples = [
        Sample(f"{player} duel", tuple(counts[code] for code in range(36)), paired=True)
        for player, counts in pairs.items()
    ] + [
        Sample(f"{player} d{sides}", tuple(counts[face] for face in range(1, sides + 1)))
        for (player, sides), counts in faces.items()
    ]
    notes = [
        Note(remark, dice, (game,)) for (remark, game), dice in left_out.most_common(_MOST_REASONS)
    ]
    return Reading(list(map(ReadDie, samples)), [Note(Remark.EXPORT), *notes])


def read_dice_export(exports: list[Grid]) -> Reading:
    """Read `cheatdice-dice.csv`, which has a row for each face of each of a member's dice."""
    dice: dict[tuple[str, str], list[tuple[int, dict[str, str]]]] = defaultdict(list)
    for grid in exports:
        header = _header_row(grid, _DICE_COLUMNS) or 0
        columns = [text.casefold() for text in grid.texts(header)]
        for row in range(header + 1, len(grid.lines)):
            texts = (text.removeprefix("'") for text in grid.texts(row))
            cells = dict(zip(columns, texts, strict=True))
            if (cells["face"] or cells["count"]) and cells["face"].casefold() != "face":
                if not rolled_if_known(cells["dice"]):
                    raise Refusal(f"Line {grid.lines[row]} does not say what was rolled.")
                dice[cells["name"], cells["dice"]].append((int(grid.lines[row]), cells))
                check_dice(len(dice))
    read = [_exported_die(name, rolled_as(text), rows) for (name, text), rows in dice.items()]
    return Reading([die for die in read if any(die.sample.counts)], [Note(Remark.DICE_EXPORT)])


def _exported_die(name: str, rolled: Rolled, rows: list[tuple[int, dict[str, str]]]) -> ReadDie:
    """Read one die's counts from its rows in our own export of dice."""
    counts, shares = {}, {}
    for line, cells in rows:
        place = int(rolled.places(np.array([number_in(cells["face"])]))[0])
        kind, count = content_of(cells["count"])
        if place < 0 or place in counts or kind is not Kind.WHOLE or not 0 <= count <= MAX_COUNT:
            raise Refusal(f"Line {line} is not a face of {rolled.text} with its count.")
        counts[place] = int(count)
        shares[place] = cells.get("share", "").replace(",", ".")
    if len(counts) < len(rolled.values):
        raise Refusal(f"{quoted(name)} lacks a row for one of the faces of {rolled.text}.")
    sample = rolled.sample(name, [counts[place] for place in sorted(counts)])
    if any(shares.values()):
        expected = Options(expected=" ".join(shares[place] for place in sorted(shares)))
        sample = as_expected(sample, expected.shares)
    return ReadDie(sample, rolled, Basis.TOLD, Holds.COUNTS)


def is_duel_log(head: list[str]) -> bool:
    """Whether most lines that start with a digit are rounds."""
    lines = [line for line in map(_bare, head) if line[:1].isdecimal()]
    return 2 * sum(bool(_DUEL_LINE.fullmatch(line)) for line in lines) > len(lines)


def _bare(line: str) -> str:
    """Strip a line of the spaces, separators and quotes that a spreadsheet puts round it."""
    return line.strip(' \t\n,;"')


def read_duel_log(text: str) -> Reading:
    """Read a log of duel rounds, with a line such as `44-34` for each."""
    rounds, length = bytearray(), 0
    for number, line in enumerate(map(_bare, io.StringIO(text)), 1):
        if _DUEL_LINE.fullmatch(line) and len(line) == (length := length or len(line)):
            rounds += f"{line}-".encode()
        elif line[:1].isdecimal() and not re.search(r"[^\W\d]{3}", line):
            raise Refusal(f"Line {number}: {quoted(line)} is not a pair of d6 for each seat.")
    check_dice(seats := (length + 1) // 3)
    letters = np.frombuffer(rounds, np.uint8).reshape(-1, seats, 3) - ord("1")
    pairs = 6 * letters[..., 0] + letters[..., 1]
    names = ["left", "right"] if seats == 2 else [f"seat {seat + 1}" for seat in range(seats)]
    samples = [
        Sample(
            name,
            tuple(np.bincount(seat, minlength=36).tolist()),
            paired=True,
            sequence=RollSequence.of(seat),
        )
        for name, seat in zip(names, pairs.T, strict=True)
    ]
    return Reading(list(map(ReadDie, samples)), [Note(Remark.DUEL_LOG, len(pairs))])
