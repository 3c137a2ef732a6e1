"""Writes rolls down in each layout that people use, under any words at all.

A layout takes a `Desk`, and gives the text of a record with the counts of each of its dice.
"""

import random
from itertools import count

from tests.support.reading import counted

WORDS = {
    "English": "Roll Total Average Face Count Name Date Red Blue Green Ann Bo Share Notes",
    "Finnish": "Heitto Yhteensä Keskiarvo Silmäluku Määrä Nimi Päivä Puna Sini Vihreä Aino Eero "
    "Osuus Huomiot",
    "Japanese": "回 合計 平均 出目 度数 名前 日付 赤 青 緑 さくら けん 割合 メモ",
    "nonsense": "Zib Quor Flam Wex Plin Drob Yult Snee Gorp Vash Mub Tolk Crin Blat",
    "misleading": "Total Roll Count Notes Date Average Face Sum Index Mean Roll Total Name Die",
}
LAYOUTS = {}


class Desk:
    """Seeded dice, and the words of one language. Die number `loaded` has a favourite face."""

    def __init__(self, seed, language="English", loaded=None, load=0.6):
        self._seed, self._loaded, self._load, self._dice = seed, loaded, load, count()
        self.random = random.Random(seed)
        words = WORDS[language].split()
        self.roll, self.total, self.mean, self.face, self.count, self.name, self.date = words[:7]
        self.colours, self.people, (self.share, self.notes) = words[7:10], words[10:12], words[12:]
        self.sides = self.random.choice([6, 6, 8, 12, 20])

    def rolls(self, n, sides=None):
        sides, die = sides or self.sides, next(self._dice)
        chance = random.Random(f"{self._seed} {die}")
        favourite = chance.randint(1, sides)
        fair = [(chance.randint(1, sides), chance.random()) for _ in range(n)]
        return [
            favourite if die == self._loaded and luck < self._load else face for face, luck in fair
        ]

    def tally(self, n):
        return counted(self.rolls(n), self.sides)

    def table(self, *rows):
        between = self.random.choice(",;\t")
        return "".join(between.join(map(str, row)) + "\n" for row in rows)

    def faces(self):
        return range(1, self.sides + 1)

    def pupils(self, number):
        return [self.people[0] + chr(ord("a") + place) for place in range(number)]


def layout(write):
    LAYOUTS[write.__name__] = write
    return write


def wrapped(rolls, width, between=" "):
    lines = (rolls[start : start + width] for start in range(0, len(rolls), width))
    return "".join(between.join(map(str, line)) + "\n" for line in lines)


@layout
def free_grid(desk):
    rolls, width = desk.rolls(187), desk.random.randint(5, 25)
    text = f"{desk.notes} 3 {desk.date}\n\n{wrapped(rolls, width, ', ')}\n{desk.total}: 187\n"
    return text, [counted(rolls, desk.sides)]


@layout
def numbered_and_dated(desk):
    rolls = desk.rolls(desk.random.choice([100, 150]))
    rows = ((at, f"2026-03-{1 + at // 40:02}", roll) for at, roll in enumerate(rolls, 1))
    footers = (desk.total, "", sum(rolls)), (desk.mean, "", f"{sum(rolls) / len(rolls):.2f}")
    return desk.table((desk.roll, desk.date, desk.face), *rows, *footers), [
        counted(rolls, desk.sides)
    ]


@layout
def named_columns_with_working(desk):
    dice = [desk.rolls(150) for _ in desk.colours]
    rows = ((at, *row, sum(row), max(row)) for at, row in enumerate(zip(*dice, strict=True), 1))
    text = desk.table((desk.roll, *desk.colours, desk.total, desk.notes), *rows)
    return text, [counted(rolls, desk.sides) for rolls in dice]


@layout
def named_lines(desk):
    dice = {name: desk.rolls(160) for name in desk.colours}
    text = "".join(f"{name}: {wrapped(rolls, 40)}" for name, rolls in dice.items())
    return text, [counted(rolls, desk.sides) for rolls in dice.values()]


@layout
def named_rows_with_totals(desk):
    dice = {name: desk.rolls(150) for name in desk.colours}
    rows = ((name, *rolls, sum(rolls)) for name, rolls in dice.items())
    text = desk.table((desk.name, *range(1, 151), desk.total), *rows)
    return text, [counted(rolls, desk.sides) for rolls in dice.values()]


@layout
def named_blocks(desk):
    dice = {name: desk.rolls(150) for name in desk.colours}
    blocks = (
        f"{name}\n{desk.roll},{desk.face}\n"
        + "".join(f"{at},{roll}\n" for at, roll in enumerate(rolls, 1))
        for name, rolls in dice.items()
    )
    return "\n".join(blocks), [counted(rolls, desk.sides) for rolls in dice.values()]


@layout
def long_table_by_size(desk):
    dice = {sides: desk.rolls(60, sides) for sides in (6, 20, 8)}
    rows = [
        (f"d{sides}", roll, f"+{bonus}", roll + bonus)
        for sides in dice
        for roll in dice[sides]
        for bonus in [desk.random.randint(1, 7)]
    ]
    text = desk.table((desk.name, desk.roll, desk.notes, desk.total), *rows)
    return text, [counted(rolls, sides) for sides, rolls in dice.items()]


@layout
def long_table_by_name(desk):
    dice = {name: desk.rolls(150) for name in desk.colours}
    rows = ((name, dice[name][at]) for at in range(150) for name in dice)
    return desk.table((desk.name, desk.roll), *rows), [
        counted(each, desk.sides) for each in dice.values()
    ]


@layout
def sentences(desk):
    rolls = desk.rolls(150)
    lines = (
        f"{desk.date} {1 + at // 30}\n" * (at % 30 == 0) + f"{desk.people[0]} {desk.roll} {roll}\n"
        for at, roll in enumerate(rolls)
    )
    return "".join(lines), [counted(rolls, desk.sides)]


@layout
def sorted_handfuls(desk):
    rolls = desk.rolls(200, 6)
    handfuls = (sorted(rolls[start : start + 5]) for start in range(0, 200, 5))
    return desk.table(*handfuls), [counted(rolls)]


@layout
def pairs_in_cells(desk):
    left, right = desk.rolls(80, 6), desk.rolls(80, 6)
    rows = ((at, f"{a}-{b}", a + b) for at, (a, b) in enumerate(zip(left, right, strict=True), 1))
    return desk.table((desk.roll, desk.face, desk.total), *rows), [counted(left), counted(right)]


@layout
def tally_with_working(desk):
    counts = desk.tally(240)
    rows = (
        (face, n, f"{n / 240:.1%}", 240 // desk.sides, sum(counts[:face]))
        for face, n in enumerate(counts, 1)
    )
    text = desk.table(
        (desk.face, desk.count, desk.share, desk.mean, desk.notes), *rows, (desk.total, 240)
    )
    return text, [counts]


@layout
def tallies_down(desk):
    dice = [desk.tally(200) for _ in desk.colours]
    rows = ((face, *row, sum(row)) for face, row in enumerate(zip(*dice, strict=True), 1))
    return desk.table(
        (desk.face, *desk.colours, desk.total), *rows, (desk.total, 200, 200, 200, 600)
    ), dice


@layout
def class_tallies_across(desk):
    dice = {name: desk.tally(60) for name in desk.pupils(desk.random.randint(3, 26))}
    header = desk.name, *(f"{desk.count} {face}?" for face in desk.faces()), desk.total
    everyone = desk.total, *map(sum, zip(*dice.values(), strict=True)), 60 * len(dice)
    return desk.table(header, *((name, *row, 60) for name, row in dice.items()), everyone), [
        *dice.values()
    ]


@layout
def long_tallies(desk):
    dice = {name: desk.tally(200) for name in desk.colours}
    rows = ((name, face, n) for name in dice for face, n in enumerate(dice[name], 1))
    return desk.table((desk.name, desk.face, desk.count), *rows), [*dice.values()]


@layout
def tally_sorted_by_count(desk):
    counts = desk.tally(400)
    rows = sorted(enumerate(counts, 1), key=lambda row: -row[1])
    return f"{desk.roll}\n" + "".join(f"{face:<4}{n:>5}\n" for face, n in rows), [counts]


@layout
def folded_tally(desk):
    counts, half = desk.tally(500), desk.sides // 2
    rows = ((at + 1, counts[at], "", half + at + 1, counts[half + at]) for at in range(half))
    return desk.table((desk.face, desk.count, "", desk.face, desk.count), *rows), [counts]


@layout
def rolls_beside_their_tally(desk):
    rolls = desk.rolls(150)
    counts = counted(rolls, desk.sides)
    rows = (
        (at + 1, roll, "", *((at + 1, counts[at]) if at < desk.sides else ()))
        for at, roll in enumerate(rolls)
    )
    return desk.table((desk.roll, desk.face, "", desk.face, desk.count), *rows), [counts]


@layout
def pair_counts(desk):
    pairs = list(zip(desk.rolls(300, 6), desk.rolls(300, 6), strict=True))
    rows = ((a, *(pairs.count((a, b)) for b in range(1, 7))) for a in range(1, 7))
    return desk.table(("", *range(1, 7)), *rows), [
        counted(each) for each in zip(*pairs, strict=True)
    ]
