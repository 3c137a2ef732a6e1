"""The limits on what the reader takes on, and the thresholds that several of its modules share.

A threshold that tunes one function stands beside that function.
"""

import math

from bot.errors import Refusal

# How much is taken on.

MEGABYTE = 2**20
MAX_MEGABYTES = 5
MAX_UNPACKED_MEGABYTES = 20
"""A workbook or zip within the limit on size may still unpack to gigabytes."""
MAX_CELLS = 6_000_000
"""In the rectangle around a sheet's contents, all of which is held. 5 MB of coin flips fit."""
MAX_DICE = 1_000
"""Each die, and each block of a file, costs milliseconds however few rolls it has."""
MAX_NAMED_LISTS = 20_000
"""Lines of text that each start with a name of their own are slow to cut up."""
MAX_TOTALS = 5_000
"""An audit reports on every total that a roll can give."""
LARGEST = 10**9
"""No roll or total is further from 0."""
MAX_COUNT = 10**12
"""The statistics take no more rolls than this."""

TOO_MANY_DICE = f"That holds more than {MAX_DICE:,} different dice, which is the limit."

# How much is looked at, so that a long record takes no longer to understand than a short one.

HEAD = 200
"""How many rows or columns are looked at to find a pattern. It only bounds the work."""
LONG_HEAD = 40_000
"""The same, for tests that cost little for each row."""
HEAD_WIDTH = 2_000
"""The characters of a line that are searched for labels and words."""
MARGIN = 12
"""Working is looked for among this many rows or columns at each side of a table."""
FEW_COLUMNS = 6
"""Only among so few is every pair tried, as the source of another."""
MOST_REMEMBERED = 50_000
"""Texts whose codes are reused. Row numbers and times never repeat, and would fill the memory."""
MOST_READINGS_TRIED = 40
"""Bounds the search for a question's choices."""
MOST_CHOICES = 7
"""With "Describe it", a menu that can be read at a glance."""
MOST_QUOTED = 6
"""Cells or lines named in one sentence."""

# What counts as a pattern. Short vectors match by chance, so each test has a least length.

NEARLY_ALL = 0.9
"""The share of entries that must follow a pattern, since people slip in their arithmetic."""
MOST = 0.75
"""The share that makes a kind: of a die's faces in a tally, or of a column's cells."""
LEAST_NUMBERING = 4
"""How long a run of 1, 2, 3… must be to count as numbering. A d6 starts so once in 1,296 times."""
LEAST_PATTERN = 8
"""Entries for any other pattern. Two d6 agree eight times running once in 1.7 million."""

# What counts as a die.

FEWEST_FACES = 4
"""Of any usual die. A shorter tally is a coin's or a Fudge die's, or else no tally."""
LARGEST_FACE = 20
"""Of any usual die but the d100. A larger number is more likely a sum, a count or two digits."""
FEWEST_ROLLS = 10
"""Nobody tests a die on fewer, so fewer numbers beside a die's faces are their counts."""
LEAST_ROW = 20
"""A named row with fewer rolls is as likely one turn, or one pupil's share of a class's rolls."""
WIDEST_HANDFUL = 3
"""So few unnamed columns may each be a die. More are one die's rolls, wrapped into a grid."""
MOST_SLIPS = 0.05
"""The share of impossible values that may be slips. Any die is allowed `FEW_SLIPS`."""
FEW_SLIPS = 2
UNLIKELY = 1e-3
"""Chance is no explanation below this. A slip is taken to be this much rarer than a face."""
OVERWHELMING = -math.log(UNLIKELY)
"""In log odds: how far one roll must lead another, for the values alone to rule that one out."""


def check_size(size: int, megabytes: int = MAX_MEGABYTES) -> None:
    if size > megabytes * MEGABYTE:
        raise Refusal(f"That file is over {megabytes} MB, which is the limit.")


def check_cells(cells: int) -> None:
    if cells > MAX_CELLS:
        raise Refusal(
            f"That spreads over more than {MAX_CELLS:,} cells, which is the limit. Split it into "
            "smaller files or, if it should be small, delete any stray cell far from the rest."
        )


def check_dice(dice: int) -> None:
    if dice > MAX_DICE:
        raise Refusal(TOO_MANY_DICE)
