"""How hard each day's case is, and what skill earns over guessing and a rule of thumb."""

from statistics import mean, median

from benchmarks.size import sized
from bot.daily.case import FULL_POINTS, MAX_LOOKS
from bot.daily.detective import investigate
from bot.daily.week import Weekday
from tests.support.detectives import blind, cases, in_turn, mean_score

CASES = sized(3_000, 3)


def compare(weekday):
    dealt = cases(weekday, CASES, seed=weekday.level)
    guessed, ideal = list(map(blind, dealt)), list(map(investigate, dealt))
    by_thumb = {n: [in_turn(case, n) for case in dealt] for n in range(4, MAX_LOOKS + 1, 4)}
    looks, right = median(len(case.looks) for case in ideal), mean(case.solved for case in ideal)
    print(f"{weekday}: the ideal detective takes {looks:g} looks, and is right {right:.1%}")
    thumb, best = max((mean_score(played, FULL_POINTS), n) for n, played in by_thumb.items())
    print(
        f"  blind {mean_score(guessed, FULL_POINTS):.1f}, in turn {thumb:.1f} "
        f"(best with {best} looks), ideal {mean_score(ideal, FULL_POINTS):.1f}"
    )


if __name__ == "__main__":
    for day in Weekday:
        compare(day)
