"""/roll, its buttons, and the ration of dice that keeps anyone from filling the disk."""

from collections.abc import Awaitable, Callable, Iterable

import discord
from discord import app_commands

from bot.client import ANYWHERE, CheatDice
from bot.errors import Refusal
from bot.services.saved import SavedRolls
from bot.services.service import Actor
from bot.services.tabletop import MAX_LABEL, Tabletop, TabletopRoll, aside_if_long, replayed
from bot.services.tabletop_proofs import hidden_proof
from bot.tabletop.expression import Expression
from bot.tabletop.notation import parse, parse_logged
from bot.workers.rations import DICE
from cogs.common.cards import uploads
from cogs.common.presses import on_press
from cogs.common.replies import (
    DiceCog,
    Interaction,
    actor_of,
    answered,
    follow_up,
    now,
    reply,
    update,
)
from cogs.tabletop.game import TabletopAction
from cogs.tabletop.saved import Typed, suggest_rolls
from cogs.tabletop.views import hidden_view, revealed_view, roll_view

_CHEAPEST_ROLL = 5
"""A roll takes room in the log even if it has no dice."""


class TabletopCog(DiceCog):
    def __init__(self, bot: CheatDice) -> None:
        super().__init__(bot)
        self.tabletop = bot.service(Tabletop)
        self.saved = bot.service(SavedRolls)
        parse("d20")  # builds the grammar now, which would hold up the first roll

    @app_commands.command(extras=ANYWHERE)
    @app_commands.describe(
        dice="An honest roll such as 1d20+5 adv, or a saved name. Leave it out to duel the house",
        label="What the roll is for",
        private="Show the roll only to you",
        hidden="Tell the channel that you rolled, and let it see the result only on Reveal",
        to="Who else may see a hidden roll, such as the game master",
    )
    @app_commands.autocomplete(dice=suggest_rolls)
    @answered
    async def roll(
        self,
        interaction: Interaction,
        dice: Typed | None = None,
        label: app_commands.Range[str, 1, MAX_LABEL] | None = None,
        private: bool = False,
        hidden: bool = False,
        to: discord.User | None = None,
    ) -> None:
        """Roll against the house, or make an honest tabletop roll."""
        if dice is None:
            if label or private or hidden or to:
                raise Refusal("Those options are for tabletop rolls. Add --dice such as d20.")
            self.bot.dispatch("roll_without_dice", interaction)
            return
        if private and (hidden or to):
            raise Refusal("Choose one: --private tells nobody that you rolled, and --hidden does.")
        if to and to.bot:
            raise Refusal("A bot cannot peek at a roll. Choose a person for --to or leave it out.")
        expression = await self.saved.read(interaction.user.id, dice)
        if hidden or to:
            await self._roll_hidden(interaction, expression, label, to.id if to else None)
        else:
            await self._roll(interaction, expression, label, private=private)

    @on_press(TabletopAction.ROLL_AGAIN)
    async def roll_again(self, interaction: Interaction, run: int, number: int) -> None:
        """Make the same roll for whoever pressed, as openly or secretly as the first."""
        logged = await self.tabletop.find(actor_of(interaction), run, number)
        expression = parse_logged(logged.expression)
        if logged.hiding:
            recipient = logged.hiding.recipient if logged.player == interaction.user.id else None
            await self._roll_hidden(interaction, expression, logged.label, recipient)
        else:
            await self._roll(interaction, expression, logged.label, private=logged.private)

    @on_press(TabletopAction.PEEK)
    async def peek(self, interaction: Interaction, run: int) -> None:
        """Privately show a hidden roll to someone who may see it."""
        logged = await self.tabletop.find(actor_of(interaction), run, 1)
        roll = await _rationed(interaction, lambda _: replayed(logged))
        named = logged.player != interaction.user.id
        await reply(interaction, await roll_view(roll, named=named), private=True)

    @on_press(TabletopAction.REVEAL_HIDDEN)
    async def reveal(self, interaction: Interaction, run: int) -> None:
        """Show a hidden roll to everyone, with its proof."""
        roll = await _rationed(interaction, lambda actor: self.tabletop.reveal(actor, run))
        proof = await aside_if_long(roll.expression, lambda: hidden_proof(roll.logged))
        await update(interaction, await revealed_view(roll, proof), uploads(None, proof))

    async def _roll(
        self, interaction: Interaction, expression: Expression, label: str | None, *, private: bool
    ) -> None:
        roll = await _rationed(
            interaction, lambda actor: self.tabletop.roll(actor, expression, label, private=private)
        )
        is_named = interaction.type is discord.InteractionType.component and not private
        await reply(interaction, await roll_view(roll, named=is_named), private=private)

    async def _roll_hidden(
        self, interaction: Interaction, expression: Expression, label: str | None, to: int | None
    ) -> None:
        roll = await _rationed(
            interaction, lambda actor: self.tabletop.roll_hidden(actor, expression, label, to)
        )
        # A public reply would let the channel look up the command's options, so that comes second.
        await reply(interaction, await roll_view(roll), private=True)
        await follow_up(interaction, hidden_view(roll.logged))


async def _rationed(
    interaction: Interaction, roll: Callable[[Actor], Awaitable[TabletopRoll]]
) -> TabletopRoll:
    """Make a roll, if the member has dice left, and charge them for it."""
    check_dice_left(interaction)
    rolled = await roll(actor_of(interaction))
    charge_for(interaction, [rolled])
    return rolled


def check_dice_left(interaction: Interaction) -> None:
    """Refuse a member who has used up their dice for now."""
    interaction.client.rations.check(interaction.user.id, DICE, now())


def charge_for(interaction: Interaction, rolls: Iterable[TabletopRoll]) -> None:
    """Charge for dice once they are drawn, so that no refusal depends on them."""
    dice = sum(max(len(roll.logged.drawn), _CHEAPEST_ROLL) for roll in rolls)
    interaction.client.rations.charge(interaction.user.id, DICE, now(), max(dice, _CHEAPEST_ROLL))
