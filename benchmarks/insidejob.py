"""How often the cheat gets away, by the size of the game and by how everyone plays."""

from random import Random

from benchmarks.size import sized
from tests.support.experiments import seals
from tests.support.jobs import CHEATS, escapes

GAMES = sized(2_000, 3)
AGAINST = {
    "no skill": {"skilled": False},
    "skill": {"skilled": True},
    "skill, disputing": {"skilled": True, "disputes": True},
}

if __name__ == "__main__":
    new_seal, random = seals(0), Random(0)
    for members in (3, 5, 8, 10):
        for cheat in CHEATS:
            shares = {
                name: sum(escapes(new_seal(), members, cheat, random, **how) for _ in range(GAMES))
                for name, how in AGAINST.items()
            }
            figures = (f"{name} {escaped / GAMES:.0%}" for name, escaped in shares.items())
            print(f"{members}, {cheat}: {', '.join(figures)}")
