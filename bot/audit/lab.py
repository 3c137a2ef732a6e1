"""Made-up dice, rolled by simulation, for seeing what an audit makes of a bias that is known."""

import math
import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bot.arrays import Floats
from bot.audit.evidence import log_evidence_of_faces
from bot.audit.verdict import BIASED_AT
from bot.dice.sample import Sample
from bot.errors import Refusal
from bot.tabletop.notation import MAX_SIDES
from bot.text import quoted

MOST_ROLLS = 10_000_000
MOST_SIZES = 4
_TRIAL_DICE = 101


@dataclass(frozen=True)
class Experiment:
    sides: int
    loads: dict[int, float]
    """The share of each loaded face. The other faces split the rest evenly."""
    sizes: list[int]

    @classmethod
    def read(cls, die: str, rolls: str, load: str | None) -> "Experiment":
        """Read what someone typed, such as `d20`, `100,1000` and `1:80%`."""
        size = re.fullmatch(r"(?i)1?d?([0-9]{1,4})", die.strip())
        if not size or not 2 <= (sides := int(size[1])) <= MAX_SIDES:
            raise Refusal(f"{quoted(die)} is not a die. Give a size from d2 to d{MAX_SIDES}.")
        texts = _sizes_in(rolls)
        sizes = [int(text) if re.fullmatch("[0-9]{1,9}", text) else 0 for text in texts]
        if not 1 <= len(sizes) <= MOST_SIZES or not all(1 <= n <= MOST_ROLLS for n in sizes):
            raise Refusal(
                f"--rolls takes 1 to {MOST_SIZES} numbers up to {MOST_ROLLS:,}, as in 100,1000."
            )
        return cls(sides, _loads(load, sides) if load else {}, sizes)

    @cached_property
    def chances(self) -> Floats:
        """Each face's chance: the loaded ones as given, and the rest alike."""
        rest = max(0, 1 - sum(self.loads.values())) / max(1, self.sides - len(self.loads))
        shares = np.array([self.loads.get(face, rest) for face in range(1, self.sides + 1)])
        return np.asarray(shares / shares.sum())

    def samples(self, generator: np.random.Generator) -> list[Sample]:
        """Roll the die afresh for each size."""
        counts = (generator.multinomial(size, self.chances).tolist() for size in self.sizes)
        return [Sample(f"Simulated d{self.sides}", tuple(each)) for each in counts]

    def rolls_to_catch(self, generator: np.random.Generator) -> int | None:
        """Simulate such dice, and give the rolls by which half are convicted. None if never."""
        counts, rolls = np.zeros((_TRIAL_DICE, self.sides)), 0
        caught = np.zeros(_TRIAL_DICE, bool)
        while self.loads and rolls < MOST_ROLLS:
            counts += generator.multinomial(step := 1 + rolls // 20, self.chances, _TRIAL_DICE)
            rolls += step
            caught |= log_evidence_of_faces(counts) >= math.log(BIASED_AT)
            if caught.mean() > 0.5:
                return rolls
        return None


def _sizes_in(rolls: str) -> list[str]:
    """Split a list of sizes at its commas, and ask where one could be for thousands instead.

    >>> _sizes_in("100,500,10,000"), _sizes_in("1,500 3,000")
    (['100', '500', '10000'], ['1500', '3000'])
    """
    if re.search(r"\d,? +\d", rolls):  # spaces part the sizes, so any other comma is for thousands
        return re.sub(r",(?=\d{3}(?!\d))", "", rolls).replace(",", " ").split()
    rolls = re.sub(r",(?=0\d\d(?!\d))", "", rolls)  # no size starts with 0
    if re.search(doubtful := r"(?<!\d)(\d\d?),(\d{3})(?!\d)", rolls):
        joined, apart = re.sub(doubtful, r"\1\2", rolls), rolls
        raise Refusal(
            f"A comma there could mean two things. Write --rolls as {joined.replace(',', ', ')} "
            f"or as {apart.replace(',', ', ')}."
        )
    return rolls.replace(",", " ").split()


def _loads(text: str, sides: int) -> dict[int, float]:
    """Read the option `load`, such as `1:80%`, into each loaded face's share."""
    loads = {}
    for entry in re.split("[,;]", text):
        found = re.fullmatch(r"\s*([0-9]{1,4})\s*[:=]\s*([0-9]*\.?[0-9]+)\s*(%?)\s*", entry)
        if not found or not 1 <= int(found[1]) <= sides:
            raise Refusal(f"--load takes a face from 1 to {sides} and its share, as in 1:80%.")
        share = float(found[2])
        loads[int(found[1])] = share / 100 if found[3] or share >= 1 else share
    total = sum(loads.values())
    if total > 1 + 1e-9 or (len(loads) == sides and total < 1 - 1e-9):
        raise Refusal(f"The shares in --load add up to {total:.0%}, where a die has 100%.")
    return loads
