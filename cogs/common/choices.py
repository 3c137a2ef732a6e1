"""Choices that commands of more than one area offer."""

from discord import app_commands

from bot.craps.control import Model
from bot.wording.craps import MODEL_MEANINGS

MODEL_CHOICES = [
    app_commands.Choice(name=f"{model.label}: {MODEL_MEANINGS[model]}", value=model.value)
    for model in Model
]
