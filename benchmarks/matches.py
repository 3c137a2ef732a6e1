"""Members' chances in matches against the house, exactly and through the real umpire."""

from itertools import islice

import numpy as np

from benchmarks.size import sized
from bot.audit.scouting import scout
from bot.duel.house import Dealer, HouseSettings, Style, plan_for
from bot.duel.simulation import SimulatedTable
from tests.support.matches import (
    Odds,
    Played,
    best_habits,
    doubles_only,
    every_loss,
    never,
    play_matches,
)

MATCHES, CROWDED_MATCHES, ROUNDS, SCOUTED = sized((10_000, 1_000, 1_000_000, 200), (2, 2, 200, 1))
HOUSES = [
    HouseSettings(style=Style.FAIR),
    *(HouseSettings(70, style) for style in (Style.CLASSIC, Style.GHOST, Style.BAIT)),
    *(HouseSettings(percent, Style.SUBTLE) for percent in (70, 60, 90)),
]


def share_won(settings, habit, matches, **table):
    results = play_matches(settings, dict.fromkeys(Dealer, habit), seed=0, **table)
    return np.mean([result.beat_dealer for result in islice(results, matches)])


def alone():
    print(
        f"A lone member's wins, exact and in {MATCHES:,} matches: never, every loss, doubles, best"
    )
    for settings in HOUSES:
        odds = Odds(plan_for(settings, 2))
        cells = [
            f"{odds.chance(habit):.1%}, {share_won(settings, habit, MATCHES):.1%}"
            for habit in (never, every_loss, doubles_only, odds.best)
        ]
        print(f"  {settings.style} {settings.win_percent}: {' | '.join(cells)}")


def in_company():
    print(f"Some member's wins over the default house, in {CROWDED_MATCHES:,} matches each")
    settings = HouseSettings()
    for seats in (2, 4, 6):
        for name in ("every loss", "doubles only", "mostly altered"):
            shares = []
            for dealer in Dealer:
                habit = {"every loss": every_loss, "doubles only": doubles_only}.get(name)
                habit = habit or mostly_altered(plan_for(settings, seats, dealer))
                table = {"members": seats - 1, "only": dealer}
                shares.append(share_won(settings, habit, CROWDED_MATCHES, **table))
            by_dealer = ", ".join(f"{share:.0%}" for share in shares)
            print(f"  {seats} seats, {name}: {by_dealer}; three straight {np.prod(shares):.1%}")


def mostly_altered(plan):
    """The habit of challenging whatever is altered more often than not."""
    altered = Odds(plan).altered
    return lambda shown, _score: altered[shown.code] > 0.5


def the_dice():
    print(f"The house over {ROUNDS:,} rounds of challenges and changing dealers")
    for settings in (HouseSettings(), HouseSettings(55), HouseSettings(style=Style.FAIR)):
        fair = settings.style is Style.FAIR
        habits = dict.fromkeys(Dealer, every_loss) if fair else best_habits(settings)
        dealers, played = [], Played()
        for result in play_matches(settings, habits, seed=1, played=played):
            dealers.append(result.dealer)
            if played.rounds >= ROUNDS:
                break
        rate = played.house_wins / played.rounds
        print(
            f"  {settings.style} {settings.percent_at(2)}: won {rate:.3%}"
            f", {played.caught:,} of {played.challenges:,} challenges caught it, "
            f"matches by dealer {np.bincount(dealers)[1:].tolist()}"
        )


def scouting():
    print(f"Median rounds until the audit says what to challenge, over {SCOUTED} dealers at 70%")
    generator = np.random.default_rng(0)
    for style in (Style.CLASSIC, Style.GHOST, Style.BAIT, Style.SUBTLE):
        firsts = []
        for _ in range(SCOUTED):
            shown = (
                SimulatedTable(plan_for(HouseSettings(70, style), 2)).draw(3_000, generator).shown
            )
            looks = range(10, len(shown), 10)
            advised = (n for n in looks if scout(np.bincount(shown[:n], minlength=36).tolist()))
            firsts.append(next(advised, np.inf))
        print(f"  {style}: {np.median(firsts):g}")


if __name__ == "__main__":
    alone()
    in_company()
    the_dice()
    scouting()
