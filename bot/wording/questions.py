"""The questions that the reader asks about a record, and what it shows for **Describe it**."""

from dataclasses import dataclass
from typing import TypeVar

from bot.importing.choosing import Doubt, Question
from bot.importing.grids.sheets import SheetPreview
from bot.importing.options import Options
from bot.importing.reading import Note, Objection, Reading, Remark
from bot.importing.shooters import ShooterReading
from bot.text import counted, quoted, shortened
from bot.wording.reading import label_of
from bot.wording.reading_notes import faces_in, list_names, on_line, repeat_in, strays_in

DESCRIBE_IT = "Describe it"
DICE_TEMPLATE = "Die,Roll\nRed d20,17\nRed d20,4\nWhite d6,6"
THROWS_TEMPLATE = "Left,Right\n3,5\n2,4"
COPY_THIS = "If it is no table, copy it into this layout, with a row for each roll:"
R = TypeVar("R", bound=Reading | ShooterReading)
_WIDEST_CELL = 12
_QUESTIONS = {
    None: "How should I read it?",
    Doubt.HOLDS: "Those numbers can be read in more than one way. Which is it?",
    Doubt.COLUMNS: "Not all of those numbers look like the same dice. Which should I test?",
    Doubt.GROUPS: "Is that one die, or several?",
    Doubt.ROLLED: "What was rolled?",
}
_OBJECTIONS = {
    Objection.UNREAD: "I cannot read {names}{where}. Which numbers should I use?",
    Objection.INTERRUPTED: "The list{where} is broken by {names}. Which numbers belong in it?",
    Objection.DOUBTFUL_COLUMN: "{names} may hold rolls, or something else such as sizes or "
    "corrections. Which should I test?",
    Objection.COMMA: "A comma in {names}{where} may part two numbers, or be part of one. "
    "Which is it?",
    Objection.SIZE: "Nothing says what was rolled, and {rolls} like these do not settle it. "
    "What was it?",
    Objection.MIXED_SIZES: "Those look like dice of different sizes, but nothing says so. "
    "What was rolled?",
    Objection.ENDS_IN_TOTAL: "The last number, {number:,}, is the sum of the others. "
    "Which numbers are the counts?",
    Objection.MISSING_FACES: "There is no count for {faces}. If that is a slip, add it and try "
    "again. If it never came up, go on:",
    Objection.RISING_COUNTS: "Those counts only rise, as running totals do. Are they counts?",
    Objection.SAME_COUNTS: "Those numbers are all the same. Are they rolls, or counts?",
    Objection.ODD_TALLY: "{names} may be worked out from the other counts, and not be a die. "
    "Which should I test?",
    Objection.EQUAL_SUMS: "Nearly every row or column has the same sum, as counts do. Which is it?",
    Objection.REPEAT: "That is too long for chance, so they may have been entered twice. If so, "
    "take one out and try again. If not, go on:",
}


@dataclass(frozen=True)
class Menu:
    """A question, and the options that each answer stands for, by its label."""

    question: str
    choices: dict[str, Options]


def menu_of(question: Question[R]) -> Menu:
    """Word a question about a record, with a label for each of its choices."""
    choices: dict[str, Options] = {}
    for choice in question.choices:
        label = label_of(choice.reading)
        choices[label + (" (another way)" if label in choices else "")] = choice.options
    strays = [
        note
        for each in question.choices[:1]
        for note in each.reading.notes
        if note.about is Remark.STRAYS
    ]
    if isinstance(question.why, str):
        return Menu(f"{question.why} Did you mean one of these?", choices)
    if question.why:
        return Menu(_objection(question.why), choices)
    if question.doubt is not Doubt.STRAYS:
        return Menu(_QUESTIONS[question.doubt], choices)
    it = "it" if strays and strays[0].number == 1 else "them"
    found = f"I cannot read {strays_in(strays[0])}." if strays else "I cannot read every cell."
    return Menu(f"{found} Go on without {it}?", choices)


def _objection(note: Note) -> str:
    """Say what the veto found, and ask about it."""
    assert isinstance(note.about, Objection)
    if note.about is Objection.BLANK_COUNT:
        die, face = note.names
        return (
            f"The count for {face} is blank or unknown in the tally of {quoted(die)}. If that is a "
            "slip, fill it in and try again. If every such count is 0, go on:"
        )
    question = _OBJECTIONS[note.about].format(
        names=list_names(note.names, note.number),
        faces=faces_in(note),
        where=on_line(note),
        number=note.number,
        rolls=counted(note.number, "roll"),
    )
    return f"{repeat_in(note)} {question}" if note.about is Objection.REPEAT else question


def draw_preview(preview: SheetPreview, width: int) -> str:
    """Draw a sheet's first and last cells under their letters, for a fixed-width font."""
    margin = len(str(max(preview.rows, default=0)))
    room = max(2, min(_WIDEST_CELL, (width - margin) // max(1, len(preview.letters)) - 1))

    def line(number: object, texts: list[str]) -> str:
        cells = (f"{_cut(text, room):<{room}}" for text in texts)
        return " ".join([f"{number:>{margin}}", *cells]).rstrip()

    lines, above = [line("", preview.letters)], None
    for number, texts in preview.rows.items():
        if above and number > above + 2:
            lines += ["…"]
        lines.append(line(above := number, texts))
    return "\n".join(lines)


def _cut(text: str, room: int) -> str:
    """Fit a cell into a code block. A word is known by its start, but a cut number must say so."""
    start = shortened(text, room) if text[:1].isdecimal() else text[:room]
    return "".join(letter if letter.isprintable() and letter != "`" else " " for letter in start)
