"""The tabletop roller's declaration for Discord: its actions, help and what it stores."""

from cogs.common.game import Game, Page
from cogs.common.presses import AnyAction


class TabletopAction(AnyAction):
    ROLL_AGAIN = "roll-again"
    ODDS = "roll-odds"
    PEEK = "hidden-peek"
    REVEAL_HIDDEN = "hidden-reveal"
    EARLIER_PROOF = "earlier-proof"
    MORE_PARTS = "more-proof-parts"
    SAVED_PAGE = "saved-page"
    GROUP_ROLL = "group-roll"
    GROUP_NEXT = "group-next"


_TABLETOP = """\
### Rolls for your own game
- `/roll dice:1d20+5 adv` is always honest. With `hidden`, only you and whoever you name in `to` \
see it, until you press **Reveal**.
- `/odds dice:2d6>=7` gives the chances. Add `versus` to pit it against another roll.
- `/saved add` names a roll, so that `/roll dice:longsword+smite` works. See them with \
`/saved list`, and forget one with `/saved remove`.
- `/group dice:1d20+dex` has everyone roll on one card, for initiative or a group check.
- `/recap` shows whose dice were luckiest in this channel tonight."""

_NOTATION = """\
### Dice notation
A roll always says how I read it.

`3d6+2` add up
`2d6*2` multiply
`2d6/2` divide, rounding down
`d%` 1 to 100
`4dF` Fudge dice

`1d20+5 adv` advantage
`1d20 dis` disadvantage
`1d20+5 dc15` does it succeed?
`crit(1d8+3)` the dice twice
`4d6d1` drop the lowest
`4d6k3` keep the highest 3
`2d20kl1` keep the lowest

`1d20 Stealth` add a label
`I hit for [[2d6]]` in a sentence
`d8[cold]+d6[fire]` subtotals
`6x 4d6d1` repeat
`1d20+5; 2d6+3` several rolls"""

_MORE_NOTATION = """\
### Dice pools
`8d10>=7` count 7s and up
`4d10t8f1` 8s and up, less 1s
`(3d6)>=5` check the total
`{1d8,1d6}kh1` best of a group
`2d6ro1` reroll 1s once
`2d6rr1` reroll until no 1s
`8d6min2` no die below 2
`3d6!` a 6 brings another die
`3d6e>=5` so does a 5
`3d6!!` compound, `3d6!p` penetrate
### Game systems
`sw8` Savage Worlds
`sr6` Shadowrun
`4wod8` World of Darkness
`4cod` Chronicles of Darkness
`fitd2` Forged in the Dark
`pbta+2` Apocalypse World
`coc65` Call of Cthulhu
`coc65b1`, `coc65p1` bonus, penalty
`pf+11 dc24` Pathfinder
### Shorthands
dndstats, 3wh4+, dh 4d10, age, d6s4, 3d6ms10, 4yz, snm5, sp4, dd34, b4, g4 and w4. The reply shows \
what each stands for."""

GAME = Game(
    pitch="`/roll dice:1d20+5` is an honest roll for your own game.",
    pages=[
        Page("tabletop", "Rolls for your own game", _TABLETOP),
        Page("notation", "Dice notation", _NOTATION),
        Page("more-notation", "Dice pools and game systems", _MORE_NOTATION),
    ],
    stores="Your labels, saved rolls and group rolls, and whom each hidden roll was shown to.",
)
