"""What was rolled: a die, a coin or an expression, with the values that it can show."""

import re
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from bot.arrays import Floats, Ints
from bot.dice.sample import COIN, FUDGE, Faces, FairTotals, RollSequence, Sample
from bot.errors import Refusal
from bot.importing.cells import HEADS, TAILS
from bot.importing.limits import LARGEST, MAX_TOTALS
from bot.tabletop.notation import MAX_SIDES, parse
from bot.tabletop.odds import odds_of
from bot.text import quoted

_PLAIN = re.compile(r"1?[dwk]([0-9]{1,4})([-+][0-9]{1,6})?")


@dataclass(frozen=True, eq=False)
class Rolled:
    text: str
    """As the `dice` option would give it."""
    values: tuple[int, ...]
    """Lowest first."""
    law: FairTotals | None = None
    """Set if the values are not equally likely."""
    faces: Faces | None = None
    zero: int | None = None
    """The value that a 0 stands for: a d10 prints its 10 as 0, and a tens die its 100 as 00."""

    @cached_property
    def chances(self) -> Floats:
        size = len(self.values)
        return np.array(self.law.chances) if self.law else np.full(size, 1 / size)

    @property
    def names(self) -> tuple[str, ...]:
        """What each value is called: `3`, or `heads`."""
        return self.faces.names if self.faces else tuple(map(str, self.values))

    def sample(self, name: str, counts: list[int], order: RollSequence | None = None) -> Sample:
        return Sample(name, tuple(counts), law=self.law, faces=self.faces, sequence=order)

    def places(self, rolls: Floats) -> Ints:
        """Give each value's index among this roll's possible results, or −1 if it is none."""
        values = np.array(self.values, float)
        if self.zero:
            rolls = np.where(rolls == 0, self.zero, rolls)
        places = np.searchsorted(values[:-1], rolls).astype(np.int16)
        places[values[places] != rolls] = -1
        return places


_TENS = tuple(range(10, 101, 10))
TENS = Rolled("tens", _TENS, faces=Faces.numbered(_TENS), zero=100)
A_COIN = Rolled("coin", (HEADS, TAILS), faces=COIN)
FUDGE_DIE = Rolled("dF", (-1, 0, 1), faces=FUDGE)
_BY_NAME = {"tens": TENS, "d00": TENS, "coin": A_COIN} | dict.fromkeys(("df", "1df"), FUDGE_DIE)


@lru_cache(maxsize=256)
def die(sides: int, shift: int = 0) -> Rolled:
    """Describe one die with this many sides, and `shift` added to each roll."""
    if not 2 <= sides <= MAX_SIDES:
        raise Refusal(f"A die has 2 to {MAX_SIDES:,} faces, and I found {sides:,}.")
    values = tuple(range(1 + shift, sides + 1 + shift))
    if shift:
        return Rolled(f"d{sides}{shift:+}", values, faces=Faces.numbered(values))
    return Rolled(f"d{sides}", values, zero=sides if sides in (10, 100) else None)


@lru_cache(maxsize=256)
def rolled_as(text: str) -> Rolled:
    """Read `d20`, `2d6`, `4d6dl1`, `coin` or `tens`. Refuses a roll whose odds are not exact."""
    plain = "".join(text.casefold().split()).replace("d%", "d100")
    if plain in _BY_NAME:
        return _BY_NAME[plain]
    if match := _PLAIN.fullmatch(plain):
        return die(int(match[1]), int(match[2] or 0))
    expression = parse(text)
    odds = odds_of(expression)
    if not odds.exact or len(odds.distribution) > MAX_TOTALS:
        raise Refusal(
            f"I cannot work out exact odds for {quoted(text)}, and a test against estimated odds "
            "would not be fair. Record each die on its own."
        )
    if len(odds.distribution) < 2 or max(map(abs, odds.distribution)) > LARGEST:
        raise Refusal(f"{quoted(text)} has no totals that I can test. Give a roll such as 2d6.")
    law = FairTotals.of(expression.text.replace("df", "dF"), odds.distribution)
    return Rolled(law.text, law.totals, law)


def rolled_if_known(text: str | None) -> Rolled | None:
    """Like `rolled_as`, for a name or a title, which may hold anything."""
    try:
        return rolled_as(text) if text else None
    except Refusal:
        return None


def as_expected(sample: Sample, shares: tuple[float, ...] | None) -> Sample:
    """Give a die's faces these fair shares, as a spinner has. None leaves it as it is."""
    if shares and (sample.law or sample.paired or len(shares) != len(sample.counts)):
        raise Refusal(f"--expected has {len(shares)} shares, and must have one for each face.")
    return replace(sample, shares=shares or sample.shares)
