"""Counts tabletop dice against a member's ration, so that nobody can fill the disk."""

from collections.abc import Iterable

from bot.services.tabletop import TabletopRoll
from bot.workers.rations import DICE
from cogs.common.replies import Interaction, now

_CHEAPEST_ROLL = 5
"""A roll takes room in the log even if it has no dice."""


def check_dice_left(interaction: Interaction) -> None:
    """Refuse a member who has used up their dice for now."""
    interaction.client.rations.check(interaction.user.id, DICE, now())


def charge_for(interaction: Interaction, rolls: Iterable[TabletopRoll]) -> None:
    """Charge for dice once they are drawn, so that no refusal depends on them."""
    dice = sum(max(len(roll.logged.drawn), _CHEAPEST_ROLL) for roll in rolls)
    interaction.client.rations.charge(interaction.user.id, DICE, now(), max(dice, _CHEAPEST_ROLL))
