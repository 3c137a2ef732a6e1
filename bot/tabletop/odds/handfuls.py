"""The exact law of one handful of dice, with its modifiers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, takewhile

from bot.tabletop.modifiers import Discard, Explode, Explosion, Limit, Modifier, Reroll, Select
from bot.tabletop.odds.laws import NEGLIGIBLE, Budget, Law, TooHard, add, repeated
from bot.tabletop.odds.pools import Pool, kept_sum
from bot.tabletop.terms import Dice


def law_of_dice(dice: Dice, budget: Budget) -> Law:
    """Without a keep or drop, the dice are independent, so their total is a convolution."""
    die = _OneDie(Law.uniform(dice.faces), budget)
    before = list(takewhile(lambda modifier: not isinstance(modifier, Select), dice.modifiers))
    rest = dice.modifiers[len(before) :]
    if not rest:
        return repeated(die.worth(die.fresh, before, dice), dice.count, budget)

    selects = [each for each in rest if isinstance(each, Select)]
    after = rest[len(selects) :]
    if any(isinstance(modifier, Select) for modifier in after):
        raise TooHard
    keeps_one = replace(dice, modifiers=(*before, *selects)).reach.most == 1
    branches = []
    for chance, pool in die.pools(dice.count, before):
        if keeps_one:
            kept = die.worth(kept_sum(pool, selects, int, budget), after, dice)
        else:
            kept = kept_sum(pool, selects, lambda value: _fixed(value, after, dice), budget)
        branches.append(kept.scaled(chance))
    return Law.either(branches)


def _fixed(value: int, modifiers: Sequence[Modifier], dice: Dice) -> int:
    """What a die adds to the total, after modifiers that roll nothing."""
    for modifier in modifiers:
        if isinstance(modifier, Limit):
            value = modifier.limited(value)
        elif not isinstance(modifier, Discard):
            raise TooHard
        elif modifier.when.holds(value):
            return 0
    return dice.counting.score(value) if dice.counting else value


@dataclass(frozen=True)
class _OneDie:
    fresh: Law
    budget: Budget

    def worth(self, values: Law, modifiers: Sequence[Modifier], dice: Dice) -> Law:
        """The law of what a die with these values adds to the total, with any dice it brings."""
        self.budget.spend(50 + len(values))
        if not modifiers:
            return values.mapped(dice.counting.score) if dice.counting else values
        first, *rest = modifiers
        if isinstance(first, Discard):
            dropped, kept = values.split(first.when.holds)
            return Law.either([self.worth(kept, rest, dice), dropped.mapped(lambda _: 0)])
        if isinstance(first, Explode) and first.kind is not Explosion.COMPOUNDING:
            exploding, plain = values.split(first.triggers)
            again, last = (self.worth(each, rest, dice) for each in self._extra_die(first))
            extras = self._chain(first, again, last)
            exploded = add(self.worth(exploding, rest, dice), extras, self.budget)
            return Law.either([self.worth(plain, rest, dice), exploded])
        return self.worth(self._changed(values, first), rest, dice)

    def pools(self, size: int, modifiers: Sequence[Modifier]) -> Iterator[tuple[float, Pool]]:
        """List the sets of dice that a keep or drop may have to choose from, with their chances."""
        match modifiers:
            case [Explode(kind=Explosion.REPEATING) as explode]:
                yield from self._exploded_pools(size, explode)
            case _:
                values = self.fresh
                for modifier in modifiers:
                    values = self._changed(values, modifier)
                yield 1.0, [(values, size)]

    def _exploded_pools(self, size: int, explode: Explode) -> Iterator[tuple[float, Pool]]:
        """List the sets of dice that explosions may leave, with their chances.

        Each chain ends in one plain die, so the number that explode is negative binomial.
        """
        exploding, plain = self.fresh.split(explode.triggers)
        again = exploding.mass
        chance = (1 - again) ** size
        if again**explode.depth > NEGLIGIBLE or chance < NEGLIGIBLE:
            raise TooHard
        for extras in count():
            yield chance, [(plain, size), (exploding, extras)]
            chance *= again * (size + extras) / (extras + 1)
            if chance < NEGLIGIBLE:
                return

    def _changed(self, values: Law, modifier: Modifier) -> Law:
        """Give a die's possible values after a modifier that adds and drops no dice."""
        self.budget.spend(50 + len(values) + len(self.fresh))
        if isinstance(modifier, Limit):
            return values.mapped(modifier.limited)
        if isinstance(modifier, Reroll):
            rerolled, kept = values.split(modifier.triggers)
            new = self.fresh if modifier.once else self.fresh.split(modifier.triggers)[1]
            return Law.either([kept, new.scaled(rerolled.mass / new.mass)])
        if isinstance(modifier, Explode) and modifier.kind is Explosion.COMPOUNDING:
            exploding, plain = values.split(modifier.triggers)
            extras = self._chain(modifier, *self._extra_die(modifier))
            return Law.either([plain, add(exploding, extras, self.budget)])
        raise TooHard

    def _extra_die(self, explode: Explode) -> list[Law]:
        """The values of an extra die that explodes in its turn, and of one that does not."""
        if explode.kind is Explosion.ONE_DIE:
            raise TooHard
        branches = self.fresh.split(explode.triggers)
        return [branch.mapped(lambda value: value - explode.penalty) for branch in branches]

    def _chain(self, explode: Explode, again: Law, last: Law) -> Law:
        """Give the law of what all the extra dice after one explosion add up to."""
        ended, going = [], Law.certain(0)
        for _ in range(explode.depth):
            ended.append(add(going, last, self.budget))
            going = add(going, again, self.budget)
            if going.mass < NEGLIGIBLE:
                break
        self.budget.spend(sum(map(len, ended)) / 4)
        return Law.either([*ended, going])
