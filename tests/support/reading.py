"""Reads records as a member would: taking the verdict, or trying each answer to the question."""

from bot.importing.choosing import Question
from bot.importing.options import Options
from bot.importing.reader import read_record
from bot.importing.sources import Source

D6 = [3, 6, 1, 4, 4, 2, 5, 6, 1, 3, 2, 5, 6, 6, 4, 1, 3, 5, 2, 6, 4, 3, 1, 6, 5]
D6_COUNTS = (4, 3, 4, 4, 4, 6)


def found_in(record, **options):
    data = record.encode() if isinstance(record, str) else record
    return read_record(Source(file=data), Options(**options))


def read(record, **options):
    """The reading of a record that must need no question."""
    reading = found_in(record, **options)
    assert not isinstance(reading, Question)
    return reading


def answers(record, **options):
    """The reading that each answer gives, for a record that must get a question."""
    question = found_in(record, **options)
    assert isinstance(question, Question)
    return [choice.reading for choice in question.choices]


def counts_of(reading):
    return [sample.counts for sample in reading.samples]


def counted(rolls, highest=6, lowest=1):
    return tuple(list(rolls).count(face) for face in range(lowest, highest + 1))


def likeliest(found):
    """The reading that is taken, or else the first that is offered."""
    return found.choices[0].reading if isinstance(found, Question) else found


def likeliest_counts(text, **options):
    return counts_of(likeliest(found_in(text, **options)))
