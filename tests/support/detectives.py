"""Ways to play the daily line-up, and how each does."""

from itertools import cycle, islice

from bot.daily.case import Case, Suspect
from tests.support.experiments import seals


def cases(weekday, count, seed):
    new_seal = seals(seed)
    return [Case(new_seal(), weekday) for _ in range(count)]


def blind(case):
    return case.after_accusing(Suspect.FOX)


def in_turn(case, looks):
    """A person's rule of thumb: watch everyone in turn, and accuse the strongest."""
    for suspect in islice(cycle(Suspect), looks):
        case = case.after_look(suspect)
    return case.after_accusing(max(Suspect, key=lambda each: case.dossier(each).form.strength))


def mean_score(played, full):
    """With this many points for a right accusation before any look."""
    return sum(full - len(case.looks) for case in played if case.solved) / len(played)
