"""/privacy."""

from discord import ButtonStyle, app_commands

from bot.client import ANYWHERE, CheatDice
from bot.services.privacy import KEEP_DAYS, Privacy
from cogs.common.actions import Action
from cogs.common.cards import Accent, button, card, row
from cogs.common.markdown import lines
from cogs.common.presses import check_confirmation, confirmation, on_press
from cogs.common.replies import DiceCog, Interaction, answered, defer, now, reply, update
from cogs.games import GAMES

_OF_THE_GAMES = lines(*(f"- {game.stores}" for game in GAMES))
_STATEMENT = f"""\
### What I store
- Your Discord id, with your rolls, their times and channels, and your scores.
{_OF_THE_GAMES}
- Your dice records, and when an audit first called your dice biased.
- The ids of the servers, channels and messages where games are played.
- The last change to each house setting, and which admin made it.
- The counts behind an audit, for {KEEP_DAYS} days. Uploaded files are not kept.
- A keyed hash of each erased id, so that restoring a backup brings nobody back.

I store no names, and cannot read messages. Saved rolls and dice follow you; nothing else is \
shared between servers, or with anyone. A server that removes me is erased after {KEEP_DAYS} days. \
What you roll outside a server stays until you erase it.

`/export` gives you a copy. Report problems to whoever hosts me: see my profile."""

_QUESTION = """\
### Erase your data everywhere?
Everything that I store about you goes for good. Two things stay:
- Dice that you rolled in games with others, with no link to you. Their proofs need them.
- Messages that I have already posted. Ask a moderator to delete those."""


class PrivacyCog(DiceCog):
    def __init__(self, bot: CheatDice) -> None:
        super().__init__(bot)
        self.erasures = bot.service(Privacy)

    @app_commands.command(extras=ANYWHERE)
    @answered
    async def privacy(self, interaction: Interaction) -> None:
        """See what is stored about you, and erase it."""
        erase = button("Erase my data", Action.ASK_ERASE_ME.id(), ButtonStyle.danger)
        await reply(interaction, card(_STATEMENT, row(erase)), private=True)

    @on_press(Action.ASK_ERASE_ME)
    async def ask(self, interaction: Interaction) -> None:
        """Ask the member to confirm that their data should be erased."""
        view = confirmation(_QUESTION, "Yes, erase it", Action.ERASE_ME, interaction.user.id)
        await update(interaction, view)

    @on_press(Action.ERASE_ME)
    async def erase(self, interaction: Interaction, asked: int) -> None:
        check_confirmation(interaction, asked)
        await defer(interaction, in_place=True)
        self.bot.dispatch("erasure", await self.erasures.erase_member(interaction.user.id, now()))
        await reply(interaction, card("Your data has been erased.", accent=Accent.GOOD))
