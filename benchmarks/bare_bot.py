"""The yardstick for load: a discord.py bot that answers each press with a board, and no more."""

import os

import discord
from discord import ui

_LABELS = ("Roll", "Roll ×10", "Leave", "Audit the house", "End")

client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), max_messages=None)


def board():
    """The same components as a real board's, with text of the same length."""
    buttons = (ui.Button(label=label, custom_id=label) for label in _LABELS)
    top, score, seal = (ui.TextDisplay("x" * length) for length in (110, 40, 105))
    view = ui.LayoutView(timeout=None)
    view.add_item(ui.Container(top, ui.Separator(), score, ui.ActionRow(*buttons), seal))
    view.stop()
    return view


@client.event
async def on_interaction(interaction):
    if interaction.type is discord.InteractionType.component:
        await interaction.response.edit_message(view=board())
    else:
        await interaction.response.send_message(view=board())


if __name__ == "__main__":
    client.run(os.environ["DISCORD_TOKEN"])
