"""/help: its pages, and its buttons that start a game."""

from enum import StrEnum
from typing import NamedTuple

from discord import ButtonStyle, app_commands, ui

from bot.client import ANYWHERE
from bot.daily.case import FULL_POINTS, MAX_LOOKS
from bot.store.servers import NO_SERVER
from cogs.common.actions import Action
from cogs.common.cards import Item, button, card, menu, row
from cogs.common.presses import on_press
from cogs.common.replies import DiceCog, Interaction, answered, reply, server_of, update
from cogs.insidejob.board import RULES


class Topic(StrEnum):
    START = "start"
    DAILY = "daily"
    DUEL = "duel"
    CATCH = "catch"
    JOB = "insidejob"
    TABLETOP = "tabletop"
    NOTATION = "notation"
    MORE_NOTATION = "more-notation"
    CRAPS = "craps"
    RECORDS = "records"
    ADMINS = "admins"


class Page(NamedTuple):
    name: str
    """As the menu lists it."""
    text: str


_START = """\
## 🎲 Cheat Dice
The house may be cheating. Can you catch it?
1. `/play` a match against it, first to 7.
2. **Challenge** a roll that looks too good, and take its point.
3. **Audit the house** to learn which rolls it fakes.
4. Admins set how often it wins, with `/house set`.

There is more:
- `/daily` is a two-minute puzzle: find the cheat among four suspects.
- `/insidejob` makes one of your friends the cheat.
- `/craps play` gives you the dice at a table where some shooters can control them.
- `/roll dice:1d20+5` is an honest roll for your own game.
- `/checkdie` tests a real die."""

_DAILY = f"""\
### The daily line-up
`/daily` shows four suspects, and exactly one has loaded dice. Watch anyone to see three throws. \
You have {MAX_LOOKS} looks, and one accusation.

If you are right, you score {FULL_POINTS} less the looks you used. If not, you score nothing and \
your streak ends. The cheat gets harder to spot from Monday to Sunday.
-# Add `practice` to play any day's cheat, unscored. It all works in a direct message too."""

_DUEL = """\
### Playing the house
`/play` opens a table, and anyone can join by pressing **Roll**. Everyone rolls two dice. \
**A double beats any other roll**; then the higher total wins; then the higher die. The first to \
7 points wins the match.

The house may cheat, but never sees your dice. When it wins a round, you can **Challenge**. If it \
altered its dice, you take the point. If not, you have one challenge fewer.

Win a match to meet the next of its three dealers, and beat them all to break the house. They \
need not cheat alike. Once a dealer has rolled enough, **Audit the house** says what to challenge.

After **End**, press **Reveal** to see every roll that was altered.
-# A mystery table has no matches: a coin toss decides whether the house cheats, and you call it. \
Early calls score more."""

_CATCH = """\
### Catching a cheat
- `/audit` tests anyone's dice. Pick me as the player to test the house.
- `/checkdie` tests a real die, from rolls that you paste or a spreadsheet.
- `/checkdie` with a `name` keeps a die's record from night to night. `/mydice list` shows \
yours, and `/mydice forget` drops one.
- `/lab` rolls a made-up die, fair or loaded, and audits it.
- `/verify` proves that your tabletop rolls were not altered.

**Biased** is as good as proof: it happens to at most 1 fair die in 100, however often you look. \
**Suspicious** happens to fair dice too, so roll some more.
-# A seal is a secret that fixes the dice before they are rolled. A proof gives it away, so that \
anyone can check them."""

_JOB = f"""\
### Inside Job
{RULES}

`/insidejob` opens a lobby. The cheat has two tricks: a **Nudge** takes one, and a **Load** both. \
Strong rolls are the likeliest to be altered, so agree on who looks at which."""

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

_CRAPS = """\
### Craps and dice control
Some shooters say that they can control the dice. Here, some really can.
- `/craps play` gives you the dice for one hand, and teaches the rules as you go.
- `/craps audit` tests whether a shooter has control, here or at a real table.
- `/craps odds` says what control is worth, and how to hold the dice.

-# There is no money in any of it."""

_RECORDS = """\
### Looking back
- `/leaderboard` ranks this server, by month or for all time.
- `/history` lists someone's latest rolls.
- `/export` gives you your rolls as a spreadsheet.
- `/privacy` says what I store about you, and erases it."""

_ADMINS = """\
### For admins
- `/house set` picks how often the house wins, how it cheats, and how many challenges members \
get. `/house simulate` tries it first.
- `/house off` makes it play fair, except at mystery tables.
- `/house show` gives the settings, and what the house has won.
- `/house craps` picks who can control the dice.
- `/house channels` keeps games to chosen channels.
- `/house daily` posts each morning's line-up in a channel.
- `/house export` gives the server's rolls, `/house reset` restores the defaults, and \
`/house erase` erases everything.

-# These need the Manage Server permission."""

PAGES = {
    Topic.START: Page("Start here", _START),
    Topic.DUEL: Page("Playing the house", _DUEL),
    Topic.CATCH: Page("Catching a cheat", _CATCH),
    Topic.DAILY: Page("The daily line-up", _DAILY),
    Topic.JOB: Page("Inside Job, for 3 to 10", _JOB),
    Topic.TABLETOP: Page("Rolls for your own game", _TABLETOP),
    Topic.NOTATION: Page("Dice notation", _NOTATION),
    Topic.MORE_NOTATION: Page("Dice pools and game systems", _MORE_NOTATION),
    Topic.CRAPS: Page("Craps and dice control", _CRAPS),
    Topic.RECORDS: Page("Looking back", _RECORDS),
    Topic.ADMINS: Page("For admins", _ADMINS),
}


class HelpCog(DiceCog):
    @app_commands.command(extras=ANYWHERE)
    @answered
    async def help(self, interaction: Interaction) -> None:
        """Explain the rules and the commands."""
        await reply(interaction, _page_view(Topic.START, server_of(interaction)), private=True)

    @on_press(Action.HELP_PAGE)
    async def turn_page(self, interaction: Interaction, topic: Topic) -> None:
        await update(interaction, _page_view(topic, server_of(interaction)))


def _page_view(topic: Topic, server: int) -> ui.LayoutView:
    names = {each.value: page.name for each, page in PAGES.items()}
    games = _games(topic, server)
    return card(
        PAGES[topic].text, row(*games) if games else None, menu(Action.HELP_PAGE.id(), names, topic)
    )


def _games(topic: Topic, server: int) -> list[Item]:
    """Offer the games that a page is about, where they can be played."""
    offered: list[tuple[str, Action]] = []
    if server != NO_SERVER and topic in (Topic.START, Topic.DUEL):
        offered.append(("Play the house", Action.START_DUEL))
    if topic in (Topic.START, Topic.DAILY):
        offered.append(("Today's case", Action.TODAY))
    if server != NO_SERVER:
        if topic is Topic.DUEL:
            offered.append(("Mystery table", Action.START_MYSTERY))
        if topic in (Topic.START, Topic.JOB):
            offered.append(("Inside Job", Action.START_JOB))
        if topic is Topic.CRAPS:
            offered.append(("Take the dice", Action.START_CRAPS))
    return [button(label, action.id(), ButtonStyle.primary) for label, action in offered]
