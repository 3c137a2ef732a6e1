"""Game systems whose rolls have outcomes of their own. docs/tabletop.md gives each rule's source.

To add one, subclass `System` and list it here. The grammar, the odds and the replies follow.
"""

import re

from bot.tabletop.systems.cthulhu import Cthulhu
from bot.tabletop.systems.pools import Chronicles, ForgedInTheDark, Shadowrun, WorldOfDarkness
from bot.tabletop.systems.system import System
from bot.tabletop.systems.totals import Apocalypse, Pathfinder, SavageWorlds

SYSTEMS: tuple[type[System], ...] = (
    *(SavageWorlds, Shadowrun, WorldOfDarkness, Chronicles),
    *(ForgedInTheDark, Cthulhu, Apocalypse, Pathfinder),
)


def system_named(name: str) -> System:
    """Build the roll that a name stands for. It must match one of the systems' patterns.

    >>> system_named("4wod8")
    WorldOfDarkness(pool=4, difficulty=8)
    """
    matches = ((system, re.fullmatch(system.pattern, name, re.I)) for system in SYSTEMS)
    return next(system.read(*found.groups("")) for system, found in matches if found)
