"""Splits the counts that someone typed on one line into a grid."""

import math
import re
from collections import Counter
from dataclasses import replace

from bot.errors import Refusal
from bot.importing.cells import COIN_FACES, FUDGE_FACES, Kind, content_of, number_in
from bot.importing.grids.prose import unpacked
from bot.importing.grids.table import Grid, table_of
from bot.importing.grids.text import head_of, table_of_text
from bot.importing.limits import LEAST_NUMBERING
from bot.importing.reading import Note, Objection
from bot.text import quoted

_NO_NAME = "|".join([*filter(str.isalpha, COIN_FACES | FUDGE_FACES), "[lio]+"])
"""A face, or a number that was typed with letters."""
_TITLE = re.compile(
    rf"(?!(?:{_NO_NAME})\b)"
    r"(?:[^\W\d][^:=,]*[^\W\d] ?:|(?:(?:[^\W\d]+|[dwk][0-9]+)[ :=(\[{]+)+) *(?=[0-9])",
    re.I,
)
"""The words before the first number."""
_NOT_PLAIN = re.compile(r"^-|[0-9](?:,[0-9]{3}|\.[0-9]|%|[oOlI]\b|[0-9]{13})")
"""A number with more to it than a few digits, or a slip such as `1o`."""
_COIN = rf"(?P<face>{'|'.join(COIN_FACES)})"
_COIN_COUNTS = (
    re.compile(rf"\b{_COIN} ?(?P<count>[0-9]+)\b", re.I),
    re.compile(rf"\b(?P<count>[0-9]+) ?{_COIN}\b", re.I),
)
_COUNT = re.compile(r"[0-9]{1,3}(?:,[0-9]{3})+(?![\w:=]| [:=])|[^\s,;:=]+")
_ENTRY = re.compile(rf"(?:([^\s,;:=]+) ?[:=] ?)?({_COUNT.pattern})")


def table_of_counts(text: str) -> Grid:
    """Read counts as people type them: `12 9 11`, `1,200 1,100` or `1:12 2:9`."""
    line = text.strip()
    if not re.search("[ :=]", line) or "\n" in line or unpacked(text)[1:]:
        return table_of_text(text, head_of(text))
    title = lead[0] if (lead := _TITLE.match(line)) else ""
    rest = line.removeprefix(title)
    entries = _heads_and_tails(rest) or _in_pairs(rest) or _ENTRY.findall(rest)
    are_faced = sum(bool(face) for face, _ in entries) > 1
    faces = Counter(number_in(face) for face, _ in entries)
    for place, (face, count) in enumerate(entries, 1):
        if content_of(count)[0] is not Kind.WHOLE or (are_faced and math.isnan(number_in(face))):
            raise Refusal(f"Count {place}: {quoted(count)} is not a count, like 12 or 6:12.")
        if are_faced and faces[number_in(face)] > 1:
            raise Refusal(f"Face {quoted(face)} is there twice. Correct one of them.")
    name = [title.strip(" :=([{") or "".join(face for face, _ in entries[:1])]
    if not are_faced:
        return replace(table_of([[*name, *(count for _, count in entries)]]), flaws=_breaks(rest))
    return table_of([name, *entries] if title else entries)


def _breaks(counts: str) -> list[Note]:
    """Note a change of separator in a bare list, which may be where one die's counts end."""
    numbers = re.sub("(?<=[0-9]),(?=[0-9]{3}\\b)", "", counts)
    gaps = Counter(gap.strip() for gap in re.findall(r"(?<=[0-9])[^0-9]+(?=[0-9])", numbers))
    odd = tuple(gap or " " for gap, _ in gaps.most_common()[1:])
    return [Note(Objection.INTERRUPTED, len(odd), odd, (1,))] if odd else []


def _heads_and_tails(text: str) -> list[tuple[str, str]]:
    """Read a line of a coin's counts, such as `heads 12 tails 9` or `12 H 9 T`."""
    for spelling in _COIN_COUNTS:
        found = [(each["face"], each["count"]) for each in spelling.finditer(text)]
        if len(found) == len(re.findall("[0-9]+", text)) == 2:
            return found
    return []


def _in_pairs(text: str) -> list[tuple[str, str]]:
    """Read a line of faces and counts that one mark or word joins, as in `1 x5, 2 x7, 3 x4`.

    The faces are whichever side rises, and a long run from 1 needs no marks. A last number may be
    the total.
    """
    if _NOT_PLAIN.search(text):
        return []
    _, *parts = re.split("([0-9]+)", text)
    numbers, gaps = list(map(int, parts[::2])), parts[1:-1:2]
    sides, joins = [numbers[:-1:2], numbers[1::2]], {*gaps[::2]}
    if len(sides[1]) < LEAST_NUMBERING:
        return []
    is_marked = len(joins) == 1 and not joins & {*gaps[1::2]}
    for faces, counts in (sides, sides[::-1]):
        are_faces = faces == list(range(1, max(LEAST_NUMBERING + 1, len(faces)) + 1))
        are_faces |= is_marked and faces[0] <= 2 and faces == sorted({*faces})
        if are_faces and numbers[2 * len(faces) :] in ([], [sum(counts)]):
            return list(zip(map(str, faces), map(str, counts), strict=True))
    return []
