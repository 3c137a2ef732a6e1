"""/help: its pages, and its buttons that start a game."""

from discord import ButtonStyle, app_commands, ui

from bot.client import ANYWHERE
from bot.store.servers import NO_SERVER
from cogs.common.cards import button, card, menu, row
from cogs.common.game import Page
from cogs.common.markdown import lines
from cogs.common.presses import Action, on_press
from cogs.common.replies import DiceCog, Interaction, answered, reply, server_of, update
from cogs.games import GAMES

_START = """\
## 🎲 Cheat Dice
The house may be cheating. Can you catch it?
1. `/play` a match against it, first to 7.
2. **Challenge** a roll that looks too good, and take its point.
3. **Audit the house** to learn which rolls it fakes.
4. Admins set how often it wins, with `/house set`.

There is more:"""
_CHECKDIE = "`/checkdie` tests a real die."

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

_FIRST = Page(
    "start",
    "Start here",
    lines(_START, *(f"- {game.pitch}" for game in GAMES), f"- {_CHECKDIE}"),
    [game.first_page_start for game in GAMES if game.first_page_start],
)
_PAGES = {
    page.key: page
    for page in (
        _FIRST,
        *(page for game in GAMES for page in game.pages),
        Page("catch", "Catching a cheat", _CATCH),
        Page("records", "Looking back", _RECORDS),
        Page("admins", "For admins", _ADMINS),
    )
}


class HelpCog(DiceCog):
    @app_commands.command(extras=ANYWHERE)
    @answered
    async def help(self, interaction: Interaction) -> None:
        """Explain the rules and the commands."""
        await reply(interaction, _page_view(_FIRST, server_of(interaction)), private=True)

    @on_press(Action.HELP_PAGE)
    async def turn_page(self, interaction: Interaction, key: str) -> None:
        """Show the page that was picked from the menu."""
        await update(interaction, _page_view(_PAGES.get(key, _FIRST), server_of(interaction)))


def _page_view(page: Page, server: int) -> ui.LayoutView:
    starts = [
        button(start.label, start.action.id(), ButtonStyle.primary)
        for start in page.starts
        if server != NO_SERVER or not start.needs_a_server
    ]
    names = {key: each.name for key, each in _PAGES.items()}
    return card(
        page.text, row(*starts) if starts else None, menu(Action.HELP_PAGE.id(), names, page.key)
    )
