"""What the reader left out of a record, or assumed about it, in plain words."""

import re
from collections import defaultdict
from collections.abc import Sequence

from bot.dice.sample import Unaudited
from bot.importing.limits import MOST_QUOTED
from bot.importing.reading import Aside, Note, Objection, Remark
from bot.text import counted, listed, quoted

_MOST_NOTES = 12
_PLACE = re.compile(r"(line|column) [0-9]+")
_REASONS = {
    Aside.NUMBERING: "numbering",
    Aside.GROUPS: "numbering groups of rolls",
    Aside.SIZES: "sizes of dice",
    Aside.CONSTANT: "the same throughout",
    Aside.MODIFIERS: "modifiers",
    Aside.SUM: "totals or other summaries",
    Aside.WORKED_OUT: "worked out from other cells",
    Aside.EXPECTED: "what fair dice would give",
    Aside.FRACTIONS: "not whole numbers",
    Aside.REPEAT: "repeating the counts before",
    Aside.TALLY: "a tally of the other cells",
    Aside.TEXT: "text or dates",
    Aside.NOT_CHOSEN: "not chosen",
}


def left_out(notes: list[Note]) -> list[str]:
    """A sentence for the rows and columns that were not read, and one for each other note."""
    aside: dict[str, list[str]] = defaultdict(list)
    for note in notes:
        if isinstance(note.about, Aside):
            aside[_REASONS[note.about]].append(list_names(note.names, note.number))
    reasons = [f"{', '.join(places[:MOST_QUOTED])} ({why})" for why, places in aside.items()]
    told = (Remark.SORTED_ROWS, Remark.EXPORT, Remark.DUEL_LOG, Remark.EMPTY_SHEET, *Aside)
    rest = [note_text(note) for note in notes if note.about not in told]
    if len(rest) > _MOST_NOTES:
        rest[_MOST_NOTES:] = [f"There are {len(rest) - _MOST_NOTES:,} more notes like these."]
    sheets = [note_text(note) for note in notes if note.about is Remark.EMPTY_SHEET]
    return [*sheets, *([f"Left out {'; '.join(reasons)}."] if reasons else []), *rest]


def note_text(note: Note) -> str:
    """Put one note into a sentence. Rows and columns that were set aside are `left_out`'s."""
    assert not isinstance(note.about, Aside)
    if isinstance(note.about, Objection):
        return what_was_assumed(note)
    name = list_names(note.names[:1])
    if isinstance(note.about, Unaudited):
        why = {
            Unaudited.PRIVATE: "rolled privately",
            Unaudited.OTHER_GAME: f"of the game {name}",
            Unaudited.MYSTERY_HOUSE: "of a mystery house",
            Unaudited.ONE_SIDED: "with one side",
        }[note.about]
        return f"Left out, as /audit does: {counted(note.number, 'die', 'dice')} {why}."

    def skipped(noun: str, why: str) -> str:
        return f" Skipped {counted(note.number, noun)} {why}." if note.number else ""

    since = f", from line {note.lines[0]}" if note.lines else ""
    if note.about is Remark.STRAYS:
        return f"Left out, as you asked: {strays_in(note)}."
    return {
        Remark.TEXT: f"Skipped the text on {_lines(note)}{f' of {name}' if name else ''}.",
        Remark.BLANKS: f"Skipped {counted(note.number, 'blank')}{since}.",
        Remark.UNKNOWNS: f"Skipped {note.number:,} unknown{since}.",
        Remark.BLANK_COUNTS: f"Took {counted(note.number, 'blank or unknown count')} as 0.",
        Remark.NO_ROLLS: f"{name} has no rolls.",
        Remark.DIE_LEFT_OUT: f"Left out {name}, as you asked.",
        Remark.NO_EXACT_ODDS: f"Left out {name}: I have no exact odds to test it against.",
        Remark.SORTED_ROWS: "The rows are in order of size, so I pooled the columns as one kind of "
        "die. If each column is its own die, set --by to columns.",
        Remark.SHEET: f"Read only the sheet {name}.",
        Remark.BOT_LOG: "Read as a dice bot's log: each die in brackets, without any modifier."
        + skipped("line", "with no dice"),
        Remark.ROLL20: "Read as a Roll20 chat archive: every die shown, dropped ones too."
        + skipped("roll", "with hidden faces"),
        Remark.FOUNDRY: "Read as Foundry's messages: every die rolled, dropped ones too.",
        Remark.FOUNDRY_CHAT: "Read as Foundry's chat log, which shows a face only for a single die."
        + skipped("roll", "of several dice"),
        Remark.DICE_EXPORT: "Read as a Cheat Dice export of physical dice.",
        Remark.EMPTY_SHEET: f"I took no rolls from {list_names(note.names, note.number)}.",
        Remark.DUEL_LOG: f"Read as a duel of {counted(note.number, 'round')}, seat by seat.",
        Remark.EXPORT: "Read as a Cheat Dice export, with an audit for each player and die.",
        Remark.OWN_SETS: "The file names its own sets, so --set was not used.",
    }[note.about]


def what_was_assumed(note: Note) -> str:
    """Say what was assumed in going on despite one of the veto's objections."""
    if note.about is Objection.MISSING_FACES:
        return f"Took {faces_in(note)} as never rolled, since there is no count."
    if note.about is Objection.REPEAT:
        return f"{repeat_in(note)} Counted both, as you asked."
    return f"Passed over {list_names(note.names, note.number)}{on_line(note)}, as you asked."


def on_line(note: Note) -> str:
    """Say which line of a file something is on. For typed text, say nothing."""
    return f" on line {note.lines[0]}" if note.lines and note.lines[0] > 1 else ""


def faces_in(note: Note) -> str:
    """List the faces that a note is about."""
    return and_more(list(note.names), note.number)


def repeat_in(note: Note) -> str:
    """Say which stretch of rolls repeats an earlier one."""
    first, second = (f"{start:,} to {start + note.number - 1:,}" for start in note.lines)
    return f"Rolls {second} are the same as rolls {first}."


def strays_in(note: Note) -> str:
    """Quote the numbers that were left unread, each with its line."""
    cells = [f"{_cell(text)} (line {at})" for text, at in zip(note.names, note.lines, strict=True)]
    return and_more(cells, note.number)


def cells_in(note: Note) -> str:
    """Quote the first few cells that a note is about."""
    return and_more([_cell(text) for text in note.names[: MOST_QUOTED // 2]], note.number)


def list_names(names: Sequence[str], number: int = 0) -> str:
    """List columns or rows for a sentence. Headings are quoted, and `line 3` is not."""
    shown = [name if _PLACE.fullmatch(name) else quoted(name) for name in names[:MOST_QUOTED]]
    return and_more(shown, number or len(names))


def and_more(shown: list[str], number: int) -> str:
    """List the items that are shown, and say how many more of `number` there are."""
    more = [f"{number - len(shown):,} more"] if number > len(shown) else []
    return listed(shown + more) if shown else ""


def _lines(note: Note) -> str:
    """Name the lines that a note is about, such as `lines 3 and 7`."""
    noun = "lines" if note.number > 1 else "line"
    return f"{noun} {and_more(list(map(str, note.lines)), note.number)}"


def _cell(text: str) -> str:
    """Write one cell for a sentence: a number as it is, and other text in quotes."""
    return text if text.isdecimal() and len(text) < 10 else quoted(text) if text else "a blank"
