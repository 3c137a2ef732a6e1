"""Works out what was rolled: from an option, a name or a title, or else from the values alone.

How often the commonest value came up is ignored, so that a loaded face does not pass for a sum.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from bot.arrays import Floats
from bot.importing import limits
from bot.importing.cells import USUAL_SIDES
from bot.importing.limits import OVERWHELMING
from bot.importing.reading import Basis
from bot.importing.rolled import TENS, Rolled, die, rolled_as
from bot.tabletop.notation import MAX_SIDES

USUAL_ROLLS = (*(f"d{sides}" for sides in USUAL_SIDES), "2d6", "tens", "coin", "dF")
_RARER = ("3d6", "4d6dl1", "4d6", "5d6", "2d4", "2d8", "2d10", "2d12", "2d20", "4dF", "d2", "d3")
_CLEAR_LEAD = math.log(20)
"""In log odds: how far a usual die must lead every total to be taken unasked."""
_USUAL_HEAD_START = math.log(20)
"""In log odds: the head start of the usual dice and 2d6 over other rolls."""
_FEWEST_TO_LOOK_STUCK = 4
"""So many rolls that are all the same say nothing of a die's size."""
_LARGEST_POOL = 24
"""The most d6 whose successes a tally or a list is taken to count."""
_ADVANTAGE = ("2d20kh1", "2d20kl1")
"""A d20 that leans looks just like these, so they are offered but never assumed."""


class Fit(NamedTuple):
    """How well one roll suits some values."""

    rolled: Rolled
    score: float
    """The log of the chance of the values, and of someone making this roll."""
    slips: int
    is_possible: bool
    """Whether the values that it cannot give are few enough to be slips."""
    is_covered: bool
    """Whether the values reach over its faces, as far as so many rolls should."""


class Guess(NamedTuple):
    """What may have been rolled, the likeliest first."""

    rolls: list[Rolled]
    basis: Basis
    is_sure: bool


@dataclass(frozen=True, eq=False)
class ValueCounts:
    """The different values in some rolls, and how often each came up."""

    values: Floats
    counts: Floats
    is_tally: bool = False
    """Whether the values are faces that a tally lists, even those that never came up."""
    is_bare: bool = False
    """Whether they are only places in a list of counts, lowest face first."""

    @classmethod
    def of(cls, rolls: Floats) -> Self:
        values, counts = np.unique(rolls, return_counts=True)
        return cls(values[~np.isnan(values)], counts[~np.isnan(values)].astype(float))

    @classmethod
    def of_tallies(cls, faces: Floats, tallies: Floats, *, is_bare: bool) -> tuple[Self, Self]:
        """Add up some tallies of one die. Give its counts, and then its gaps.

        `tallies` has a row for each face and a column for each tally, with NaN for no count.
        The gaps give each face the number of rolls in the largest tally that has no count for it.
        """
        counts = cls(faces, np.nansum(tallies, axis=1), is_tally=True, is_bare=is_bare)
        sizes = np.where(np.isnan(tallies), np.nansum(tallies, axis=0), 0)
        return counts, replace(counts, counts=sizes.max(axis=1, initial=0))

    def joined(self, others: Sequence["ValueCounts"]) -> Self:
        """Add other values and their counts to these."""
        parts: list[ValueCounts] = [self, *others]
        listed = np.concatenate([each.values for each in parts])
        values, ids = np.unique(listed, return_inverse=True)
        counts = np.bincount(ids, np.concatenate([each.counts for each in parts]), len(values))
        return replace(self, values=values, counts=counts.astype(float))

    @property
    def n(self) -> int:
        return int(self.counts.sum())

    def places(self, rolled: Rolled) -> np.ndarray:
        """Give each value's index among the roll's possible results, or −1 if it is none."""
        if not self.is_bare:
            return rolled.places(self.values)
        return np.arange(len(self.values)) if self.lists(rolled) else np.full(len(self.values), -1)

    def lists(self, rolled: Rolled) -> bool:
        """Say whether a tally lists the faces of this roll, with at most a few left out.

        It may list lower ones that never came up, as when totals of 2d6 are tallied from 1 to 12.
        """
        if self.is_bare:
            return len(self.values) == len(rolled.values)
        is_own = rolled.places(self.values) >= 0
        is_complete = is_own.sum() >= max(2, limits.MOST * len(rolled.values))
        is_too_low = (self.values < rolled.values[0]) & (self.counts == 0)
        return bool(is_complete and (is_own | is_too_low).all())

    def fit(self, rolled: Rolled) -> Fit:
        """Score how well a roll, such as a d20, explains these values."""
        places = self.places(rolled)
        is_slip = places < 0
        if rolled.zero in self.values:  # beside tens that are written 10, a rare 0 is a slip
            is_slip |= (self.values == 0) & (self.counts <= limits.FEW_SLIPS)
        slips = int(self.counts[is_slip].sum())
        counts = self.counts * ~is_slip
        allowed = min(max(limits.FEW_SLIPS, limits.MOST_SLIPS * self.n), (self.n - 1) / 3)
        if slips > (0 if self.is_tally else max(0, allowed)) or not counts.any():
            return Fit(rolled, -math.inf, slips, is_possible=False, is_covered=False)
        shown = places[counts > 0]
        chances = rolled.chances[places]
        commonest = counts.argmax()
        counts[commonest] = 0
        score = counts @ np.log(chances / (1 - chances[commonest]))
        score += slips * math.log(limits.UNLIKELY / len(rolled.values))
        score -= 0 if rolled.text in USUAL_ROLLS else _USUAL_HEAD_START
        is_listed = self.is_tally and len(self.values) == len(rolled.values)
        reach = rolled.chances[shown.min() : shown.max() + 1].sum()
        is_wide = reach >= limits.NEARLY_ALL - 1e-9 or reach ** counts.sum() >= limits.UNLIKELY
        expected = (1 - (1 - rolled.chances) ** counts.sum()).sum()
        is_constant = len(shown) == 1 and self.n >= _FEWEST_TO_LOOK_STUCK
        is_varied = 2 * len(shown) >= expected and not is_constant
        if is_listed:
            score += 2 * OVERWHELMING
        return Fit(rolled, float(score), slips, True, bool(is_listed or (is_wide and is_varied)))

    @cached_property
    def candidates(self) -> list[Rolled]:
        """The common rolls whose range is near these values, and so are worth scoring."""
        if not 0 < len(self.values) <= MAX_SIDES:
            return []
        rolls = list(map(rolled_as, USUAL_ROLLS + _RARER + (() if self.is_tally else _ADVANTAGE)))
        low, high = map(int, np.clip([min(self.values), max(self.values)], -MAX_SIDES, MAX_SIDES))
        pool = len(self.values) - 1 if self.is_bare else (high if low == 0 else 0)
        if 2 < pool <= _LARGEST_POOL and (self.is_tally or self.counts[0] > limits.FEW_SLIPS):
            rolls += [rolled_as(f"{pool}d6>={least}") for least in (4, 5, 6)]
        if self.is_tally:
            return [each for each in rolls if self.lists(each)]
        if low > 1 and 20 < high <= low + 19 < 40:
            rolls += [die(20, bonus) for bonus in {high - 20, low - 1}]
        middle = self.values[np.searchsorted(self.counts.cumsum(), self.n / 2)]
        return [each for each in rolls if min(0, each.values[0]) <= middle <= each.values[-1]]

    @cached_property
    def fits(self) -> list[Fit]:
        """The rolls that could give these values, the likeliest first."""
        is_run = self.is_tally and 1 < len(self.values) == max(self.values) <= MAX_SIDES
        rolls = dict.fromkeys(self.candidates + ([die(len(self.values))] if is_run else []))
        possible = (fit for fit in map(self.fit, rolls) if fit.is_possible)
        return sorted(possible, key=lambda fit: -fit.score)

    @property
    def is_like_a_die(self) -> bool:
        """Whether some known roll explains these values, and they reach across its faces."""
        return bool(self.fits) and self.fits[0].is_covered

    @property
    def is_like_a_usual_die(self) -> bool:
        return self.is_like_a_die and self.fits[0].rolled.text in USUAL_ROLLS

    def is_plainly_not(self, rolled: Rolled) -> bool:
        """Whether these values are overwhelmingly likelier to come from another roll."""
        fit = self.fit(rolled)
        is_beaten = self.is_like_a_die and self.fits[0].score > fit.score + OVERWHELMING
        return is_beaten or not fit.is_possible

    @cached_property
    def guess(self) -> Guess:
        """What was rolled, going by the values alone.

        It is sure only if that roll explains them clearly better than any sum of dice.
        """
        basis = Basis.FACES if self.is_tally else Basis.VALUES
        if not self.fits:
            return Guess([], basis, is_sure=False)
        best, *others = self.fits
        close = [fit for fit in others if fit.score > best.score - OVERWHELMING]
        if best.rolled.law:
            is_clear = best.rolled.text in USUAL_ROLLS + _RARER and not close
            close += [fit for fit in others if not fit.rolled.law][:1]
        else:
            totals = (fit for fit in close if fit.rolled.law and self.n >= limits.FEWEST_ROLLS)
            is_clear = best.rolled.text in USUAL_ROLLS or self.is_tally
            is_clear &= all(fit.score < best.score - _CLEAR_LEAD for fit in totals)
        offered = [best] if best.is_covered or len(best.rolled.values) < USUAL_SIDES[-1] else []
        offered += [fit for fit in close if fit.is_covered or self.is_tally]
        return Guess([fit.rolled for fit in offered], basis, best.is_covered and is_clear)

    def identify(self, hints: dict[Basis, Rolled], among: "ValueCounts | None") -> Guess:
        """Say what one die is, from what is said of it and else from its values.

        Args:
            hints: What an option, the die's name and a title say, the weightiest first.
            among: The values of all the dice that are recorded alike, if it is not alone.
        """
        own = (among if among and self.is_tally else self).guess
        if told := hints.get(Basis.TOLD):
            return self._as_told(told, hints.get(Basis.NAME), own, is_alone=among is None)
        likeliest = own.rolls[0].text if own.rolls else ""
        for basis, rolled in hints.items():
            is_unlike = self.is_plainly_not(rolled)
            # A title is for all the dice, so it does not bind one that is plainly of another size.
            is_shared = basis is Basis.TITLE and (among is not None or self.is_tally)
            is_tens = (rolled.text, likeliest) == ("d100", "tens")  # both are sold as d%
            if (is_shared or is_tens) and is_unlike and own.is_sure:
                continue
            if (basis is Basis.NAME and self.is_bare) or self.fit(rolled).is_possible:
                others = [each for each in own.rolls if each is not rolled]
                if is_unlike and (rolled.law or likeliest in _ADVANTAGE):
                    return Guess([*others[:1], rolled, *others[1:]], basis, is_sure=False)
                return Guess([rolled, *others], basis, is_sure=True)
        if among and among.guess.is_sure and not self.is_plainly_not(among.guess.rolls[0]):
            return among.guess
        return own

    def _as_told(self, told: Rolled, named: Rolled | None, own: Guess, *, is_alone: bool) -> Guess:
        """Obey an option that is meant for every die, or ask if it does not suit this one."""
        others = [each for each in own.rolls if each is not told]
        if named and len(named.values) != len(told.values):
            return Guess([named, told], Basis.NAME, is_sure=False)
        is_tens = told.text == "d100" and TENS in own.rolls[:1]
        suits = self.lists(told) if self.is_tally else not self.is_plainly_not(told)
        if not suits and own.is_sure and (is_tens or not is_alone):
            return Guess([*others[:1], told], own.basis, is_sure=False)
        return Guess([told, *others], Basis.TOLD, is_sure=True)
