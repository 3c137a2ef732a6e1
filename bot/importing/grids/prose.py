"""Splits free text, such as a note on a phone or a program's output, into rows of cells.

A line's date, name and other words go into cells before its values, so that the values of
different lines stand in the same columns whatever was written around them.
"""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise, takewhile
from typing import NamedTuple

from bot.errors import Refusal
from bot.importing import cells, limits
from bot.importing.cells import Kind, without_numbers
from bot.importing.grids.table import Grid, table_of
from bot.importing.reading import Note, Objection

_PIECE = re.compile(r"(?P<list>(?:[0-9]+\n){9,999})|[^\n]{1,5000}[^\s,;]{0,20}\n?|\n+")
"""A stretch of lone numbers, or a line, or a part of a very long one."""
_WORDED_VALUES = re.compile(r"[^\s0-9,;+-][ ,;]*[0-9]+[ ,;]*\n[0-9]|\n[0-9][0-9 ,;+-]*[^\s0-9,;+-]")
_BETWEEN = str.maketrans(dict.fromkeys(',、;\t"[](){}=→', " "))
_LETTER = re.compile(r"[^\W\d]")
_PAIR = re.compile(r"(?<![\w:.+-])'?([0-9]+)'?[^\W\d]{0,2} ?[:=x×] ?([0-9]+)(?![\w:]|\.[0-9])")
_LABEL = re.compile(
    r"([^:]{0,200}?(?:[^\W\d]|[0-9]-[0-9])[^:]{0,200}?)(?::| - (?=[0-9]+[ ,;]+[0-9]))(.*)"
)
_BRACKETED_REMARK = re.compile(r"\((?=[^()]{0,200}[^\W\d_]{2}|[0-9]*d[0-9])[^()]{1,200}\)")
_CLOSING_REMARK = re.compile(
    r"(?:\b[0-9]{1,4}[ ,;]{1,3}){3}(<?-{1,3} (?=.{0,99}[^\W\d]{2})\D{0,99}[0-9]+\D{0,99})$"
)
"""Words with a number, after a list and a dash or an arrow: `9 17 12 -- 3 crits`."""
_NATURAL = re.compile(r"\bnat(?:ural)?\.? (?=[0-9])", re.I)
"""The word in `nat 20`, which is part of the roll, and no name or remark."""
_CODE = re.compile(r"^\[[0-9]+,?\] (?=[0-9])|\b[^\W\d][\w.]{0,20}(?=\([\[{0-9])|<-|->")
"""What R and Python put around a list: `[1]`, `c(` and `<-`."""
_WORKING = re.compile(r"(?i)[0-9] ?[/÷] ?[0-9]+ ?= ?[0-9]|(\b(heads|tails)[ :=]+[0-9]+\W*){2}")
"""A line that remarks on the rolls in few words: `100 / 6 = 16.7`, or `Heads 54, tails 46`."""
_WORD = r"(?<![\w'’])[^\W\d][\w'’]{0,30}"
_LONG_LIST = rf"[-(\[ ]*(?:[0-9]+\b[ ,;]*){{{limits.LEAST_PATTERN}}}"
_LEAD_IN = re.compile(rf"({_WORD} (?:\S+ ){{0,12}}?\S*[^\W\d]{{2}}\W?) (?={_LONG_LIST})(.*)")
"""Words that lead up to a long list. A number among them, as in `20 times`, is not a roll."""
_LIST_AFTER_COLON = re.compile(
    rf"({_WORD}(?: {_WORD}){{0,2}})(?: #?[0-9]+| \(\w+\))?(?: ?[:=]| -) ?[(\[]?[0-9]+[ ,;]+[0-9]"
)
_LIST_AFTER_WORD = re.compile(rf"(?=\w\w)({_WORD}(?: {_WORD}){{0,12}}) {_LONG_LIST}")
_WORD_AFTER_VALUES = re.compile(r"[0-9][ ,;]+[0-9]+\W+[^\W\d]")
_ENTRY = re.compile(
    r"\b[0-9]+(?:(?: ?\+ ?[0-9]+){1,9} ?= ?|[.)] +)[0-9]+\b(?![.)])|\([0-9]+, ?[0-9]+\)"
)
"""A throw with its sum, `3+4=7`, a roll with its number, `2) 14`, or a pair, `(3, 4)`."""
_SLIP = re.compile(r"[0-9]+[^\W\d]{1,2}[0-9]*|[^\W\d]")
_DOUBTFUL_COMMA = re.compile(
    r"(?<![0-9,(\[])(?:[1-9][0-9]{0,2}(?:,[0-9]{3})+|[0-9]+,[0-9])(?![0-9,])"
)
"""A comma that may mark thousands or a decimal, and not part two numbers."""
_FACES = re.compile(rf"\w\W+(?:1-(?:{'|'.join(map(str, cells.USUAL_SIDES))})|0+-99?)\)?$")
"""The end of a title that gives a die's faces, such as `d10 (0-9)`."""
_FEWEST_ENTRIES = 4
"""How many throws or numbered rolls it takes for a line to be cut between them."""
_LEAST_RECURRENCE = 3
"""Sentences are a log, and not remarks, once this many share a form."""


class _Line(NamedTuple):
    text: str
    words: tuple[str, str, str] = ("", "", "")
    """Its date, its name and its remark."""
    values: tuple[str, ...] = ()
    is_sentence: bool = False
    """Whether it has so many words for its values that it may be a title or a remark."""
    flaws: tuple[tuple[Objection, tuple[str, ...]], ...] = ()
    """What the veto should know about how its values were found, with the text in question."""

    @property
    def forms(self) -> set[str]:
        """The patterns of words that this line may share with the other lines of a log."""
        words = without_numbers(" ".join(self.words[1:])).split() or [""]
        return {f"first {words[0]}", f"last {words[-1]}", f"{bool(self.words[1])} {len(words)}"}


def table_of_prose(text: str, head: list[str]) -> Grid:
    """Turn lines of free text into a table of their names and numbers.

    `head` is the first lines. They show whether sentences are the record, or only remarks on it.
    """
    lines = array("i")
    parsed = [_parsed(each) for line in head for each in unpacked(line)]
    flaws: list[Note] = []
    return replace(table_of(_rows(text, parsed, lines, flaws), lines), is_prose=True, flaws=flaws)


def unpacked(line: str) -> list[str]:
    """Cut a line that could have been several: `Red: 4 6 1 Blue: 2 2 5`, or `1) 4 2) 6 3) 1`."""
    starts = [each.start() for each in _ENTRY.finditer(line)]
    if len(starts) < _FEWEST_ENTRIES:
        lists = _LIST_AFTER_WORD if _LIST_AFTER_WORD.match(line.lstrip()) else _LIST_AFTER_COLON
        found = lists.finditer(line) if _WORD_AFTER_VALUES.search(line) else ()
        starts = [each.start() for each in found if not cells.NO_ROLL.fullmatch(each[1])]
    return [line[start:end] for start, end in pairwise([0, *starts[1:], len(line)])]


def _rows(
    text: str, head: list[_Line], lines: "array[int]", flaws: list[Note]
) -> Iterator[tuple[str, ...]]:
    """Give each row's cells, and add its line's number to `lines` and its flaws to `flaws`."""
    forms, headings = _log_in(head)
    marked = _marked_rolls_in(head, forms)
    names: set[str] = set()
    # Most long records are lone numbers, and cells for words beside them would only take room.
    is_bare = len(head) == limits.HEAD and not _WORDED_VALUES.search(
        text, len("\n".join(each.text for each in head[:9]))
    )
    is_bare &= not any(any(line.words) and (forms or not line.is_sentence) for line in head)
    number = 1
    line = _Line("")
    margin = () if is_bare else ("",) * 4
    for piece in _PIECE.finditer(text):
        if rolls := (piece["list"] or "").split():
            lines.extend(range(number, number + len(rolls)))
            yield from zip(*([""] * len(rolls) for _ in margin), rolls, strict=True)
            line = _parsed(rolls[-1])
        elif piece[0].strip():
            for said in unpacked(piece[0].strip("\n")):
                above, line = line, _parsed(said)
                is_logged = line.is_sentence and (forms & line.forms or _goes_on_from(above, line))
                if line.is_sentence and (not is_logged or without_numbers(line.text) in headings):
                    line = _Line(line.text)
                if not line.values and line.text in marked and len(above.values) == 1:
                    line = _Line(line.text, values=(line.text,))
                if line.flaws and len(flaws) < limits.HEAD:
                    flaws += (Note(why, len(bits), bits, (number,)) for why, bits in line.flaws)
                if len(line.values) > 1:
                    _note_name(line.words[1], names)
                row = (*("", *line.words)[: len(margin)], *line.values)
                for each in _pairs(line.text) or [row if line.values else (line.text,)]:
                    lines.append(number)
                    yield each
        number += piece[0].count("\n")


def _note_name(name: str, names: set[str]) -> None:
    names.add(name)
    if len(names) > limits.MAX_NAMED_LISTS:
        raise Refusal(
            f"Over {limits.MAX_NAMED_LISTS:,} lines there have a name of their own, which is the "
            "limit. If they are all one die, say where its rolls are with --cells."
        )


def _log_in(head: list[_Line]) -> tuple[set[str], set[str]]:
    """Find the patterns of sentence that hold most of the rolls, and those that are headings.

    A heading only counts up, as `Round 1`, `Round 2` and `Round 3` do.
    """
    numbers = defaultdict(list)
    for line in head:
        numbers[without_numbers(line.text)].append(cells.content_of(" ".join(line.values))[1])
    headings = {
        pattern
        for pattern, found in numbers.items()
        if found == [found[0] + step for step in range(max(len(found), _LEAST_RECURRENCE))]
    }
    told = [
        line for line in head if line.is_sentence and without_numbers(line.text) not in headings
    ]
    if 2 * sum(len(line.values) for line in told) <= sum(len(line.values) for line in head):
        told = []
    # In a log of pairs, `Ann 1-6` is one more throw, and no title that gives a die's faces.
    told += [line for line in head if line.words[1] and _is_a_pair(line)]
    uses = Counter(form for line in told for form in line.forms)
    return {form for form, times in uses.items() if times >= _LEAST_RECURRENCE}, headings


def _is_a_pair(line: _Line) -> bool:
    """Say whether a line holds one throw of two dice, written as in `3-4`."""
    return len(line.values) == 2 and not line.is_sentence and "-".join(line.values) in line.text


def _marked_rolls_in(head: list[_Line], forms: set[str]) -> set[str]:
    """Find the texts that come again and again in a list of rolls, as `crit 20` or `fumble` do.

    Taken for titles, they would drop one face and convict a fair die. They are titles if the list
    opens with one of them, as when `Red` and `Blue` take turns. `forms` are those of logged rolls.
    """
    uses = Counter(line.text for above, line in pairwise(head) if len(above.values) == 1)
    opening = takewhile(
        lambda line: not line.values or (line.is_sentence and not forms & line.forms), head
    )
    if any(uses[line.text] for line in opening):
        return set()
    repeated = (text for text, times in uses.items() if text and times > 1)
    return {text for text in repeated if not (text.endswith(":") or cells.MOMENT.search(text))}


def _goes_on_from(above: _Line, line: _Line) -> bool:
    """Say whether a line continues the list above it, as `20 crit!` does in a list of rolls."""
    _, name, remark = line.words
    if name:
        return bool(above.words[1] and above.values and ":" in line.text) and not remark
    return len(above.values) == len(line.values)


@lru_cache(maxsize=128)
def _pairs(text: str) -> list[tuple[str, ...]]:
    """Split a line such as `Red: 1:12 2:9` or `{6: 20}` into a row for each face and count."""
    pairs = list(_PAIR.finditer(text)) if re.search("[:=x×]", text) else []
    if not pairs or re.search("[0-9]", _PAIR.sub("", text[pairs[0].start() :])):
        return []
    name = _CODE.sub("", text[: pairs[0].start() + 1])[:-1].translate(_BETWEEN).strip(" :")
    if len(pairs) == 1 and pairs[0][0] != text:
        return []
    return [("", "", name, "", *pair.groups()) for pair in pairs]


@lru_cache(maxsize=128)
def _parsed(raw: str) -> _Line:
    """Split one line of free text into its words and its values."""
    if re.fullmatch(r"[0-9 ,;\t]*", raw):
        return _Line("", values=tuple(raw.translate(_BETWEEN).split()), flaws=_flaws(raw, [], []))
    text = _NATURAL.sub("nat", cells.tidy(raw))
    if re.match(r"(#|//)(?![0-9]+\W+[0-9]|N/A)", text):
        return _Line(text if _LETTER.search(text) else "")
    closing = _CLOSING_REMARK.search(text) if "- " in text else None
    body = cells.MOMENT.sub(" ", _CODE.sub(" ", text[: closing.start(1)] if closing else text))
    label = _LABEL.fullmatch(body) or _LEAD_IN.fullmatch(body)
    if label and 2 * sum(map(str.isdecimal, label[1].split())) > len(label[1].split()):
        label = None  # what stands before that colon is mostly values
    elif label and label[1].casefold() in cells.COIN_FACES and label[2].strip().isdecimal():
        label = None  # a face and its count
    name, body = (label[1].strip(" -*•>[]"), label[2]) if label else ("", body)
    lead, words, values, between = _split(_BRACKETED_REMARK.sub(" ", body))
    if closing:
        words.append(closing[1].lstrip("<- "))
    spoken = sum(bool(_LETTER.search(word)) for word in lead + words) + bool(name)
    if _WORKING.search(text) or (spoken and len(values) == 2 and _FACES.search(text)):
        spoken += len(values)
    remark = " ".join((lead if name else []) + words + _BRACKETED_REMARK.findall(body))
    texts = " ".join(cells.MOMENT.findall(text)), name or " ".join(lead), remark
    is_sentence = 0 < len(values) <= spoken
    last_slip = [each for each in values[-1:] if cells.content_of(each)[0] is Kind.WORD]
    flaws = _flaws(body, words + last_slip, [] if is_sentence else between) if values else ()
    return _Line(raw.strip(), texts, tuple(values), is_sentence, flaws)


def _flaws(
    text: str, words: list[str], between: list[str]
) -> tuple[tuple[Objection, tuple[str, ...]], ...]:
    """Find what makes a line doubtful as a list of rolls.

    `words` follow the line's first value, and those `between` also come before its last.
    """
    unread = [word for word in words if re.search("[0-9]", cells.without_notation(word))]
    found = {
        Objection.UNREAD: unread,
        Objection.INTERRUPTED: [w for w in between if w not in unread and _LETTER.search(w)],
        Objection.COMMA: _DOUBTFUL_COMMA.findall(text) if "," in text else [],
    }
    return tuple((why, tuple(bits[: limits.MOST_QUOTED])) for why, bits in found.items() if bits)


def _split(text: str) -> tuple[list[str], list[str], list[str], list[str]]:
    """Split a line into its leading words, its other words, its values, and words among them."""
    tokens = text.translate(_BETWEEN).replace(": ", " ").split()
    if all(map(str.isdecimal, tokens)) or {*tokens} <= {"0", *cells.FUDGE_FACES}:
        return [], [], tokens, []
    is_list = len(tokens) == 1 or sum(map(str.isdecimal, tokens)) > len(tokens) / 2 + 1
    lead: list[str] = []
    words: list[str] = []
    values: list[str] = []
    among = 0
    for token in tokens:
        before = len(values)
        kind = cells.content_of(token)[0]
        is_slip = bool(is_list and _SLIP.fullmatch(token) and (values or token[0].isdecimal()))
        is_slip |= len(tokens) == 1 and bool(cells.DOUBTFUL_ROLL.fullmatch(token))
        is_face = token.casefold() in cells.COIN_FACES | cells.FUDGE_FACES and token.isalpha()
        if kind is Kind.RUN:
            values += cells.rolls_in(token)
        elif (
            (kind >= Kind.NO_ROLL and token != "-")
            or is_face
            or (is_slip and not cells.notation_in(token))
        ):
            values.append(token)
        elif re.search(r"[\w|/]", token):
            (words if values else lead).append(token)
        if len(values) > before:
            among = len(words)
    return lead, words, values, words[:among]
