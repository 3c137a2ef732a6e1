"""The /house commands. All answer privately."""

import discord
from discord import app_commands
from discord.app_commands import Choice, Range, Transform
from discord.ext import commands

from bot.client import CheatDice
from bot.craps.control import Model
from bot.duel.house import MAX_CHALLENGES, MAX_WAIT, Style
from bot.duel.rules import MAX_SEATS, MIN_SEATS
from bot.services.house import MAX_SIMULATED_ROUNDS, House, ResetPart
from bot.services.mornings import Mornings
from bot.services.privacy import Privacy
from bot.wording.house import STYLES
from bot.workers.rations import SIMULATIONS
from cogs.common.cards import uploads
from cogs.common.exports import send_export
from cogs.common.presses import Action, check_confirmation, confirmation, on_press
from cogs.common.replies import (
    DiceCog,
    Interaction,
    actor_of,
    answered,
    defer,
    deferred,
    reply,
    update,
)
from cogs.common.settings import MODEL_CHOICES
from cogs.house import views
from cogs.house.channels import Chosen, GameChannel, PostChannel, check_may_post

STYLE_CHOICES = [
    Choice(name=f"{style.capitalize()}: {meaning}", value=style.value)
    for style, meaning in STYLES.items()
]

CHEATING = {
    "win_percent": "Rounds in 100 that the house should win. Fair dice win 47 against one member",
    "style": "How it cheats",
    "methods": "How many of classic's 3 ways to cheat it uses. With fewer, it keeps the strongest",
    "first_round": "It plays fair before this round of each table",
    "max_streak": "How many rounds in a row it may cheat. 0 is no limit",
}


class HouseCog(DiceCog):
    house = app_commands.Group(
        name="house",
        description="Run this server's house.",
        default_permissions=discord.Permissions(manage_guild=True),
    )

    def __init__(self, bot: CheatDice) -> None:
        super().__init__(bot)
        self.settings = bot.service(House)
        self.privacy = bot.service(Privacy)

    @house.command(name="set")
    @app_commands.describe(
        **CHEATING,
        alphadice="Whether a member named AlphaDice gets loaded dice",
        challenges="Wrong challenges that each member may make in a match. 0 turns matches off",
    )
    @app_commands.choices(style=STYLE_CHOICES)
    @answered
    async def change(
        self,
        interaction: Interaction,
        win_percent: Range[int, 1, 99] | None = None,
        style: str | None = None,
        methods: Range[int, 1, 3] | None = None,
        first_round: Range[int, 1, MAX_WAIT] | None = None,
        max_streak: Range[int, 0, MAX_WAIT] | None = None,
        alphadice: bool | None = None,
        challenges: Range[int, 0, MAX_CHALLENGES] | None = None,
    ) -> None:
        """Change how the house cheats. Only what you give is changed."""
        change = await self.settings.change(
            actor_of(interaction),
            win_percent=win_percent,
            style=style and Style(style),
            methods=methods,
            first_round=first_round,
            max_streak=max_streak,
            alphadice=alphadice,
            challenges=challenges,
        )
        await reply(interaction, views.settings_view(change), private=True)

    @house.command()
    @answered
    async def off(self, interaction: Interaction) -> None:
        """Stop the house cheating, except at mystery tables."""
        change = await self.settings.change(actor_of(interaction), style=Style.FAIR)
        await reply(interaction, views.settings_view(change), private=True)

    @house.command()
    @answered
    async def show(self, interaction: Interaction) -> None:
        """Show the settings, what the house has won, and who changed what."""
        overview = await self.settings.overview(actor_of(interaction).server)
        await reply(interaction, views.overview_view(overview), private=True)

    @house.command()
    @app_commands.describe(
        **CHEATING,
        players="Seats at the table, the house's included",
        rounds="How many rounds to try",
    )
    @app_commands.choices(style=STYLE_CHOICES)
    @answered
    async def simulate(
        self,
        interaction: Interaction,
        win_percent: Range[int, 1, 99] | None = None,
        style: str | None = None,
        methods: Range[int, 1, 3] | None = None,
        first_round: Range[int, 1, MAX_WAIT] | None = None,
        max_streak: Range[int, 0, MAX_WAIT] | None = None,
        players: Range[int, MIN_SEATS, MAX_SEATS] = MIN_SEATS,
        rounds: Range[int, 1, MAX_SIMULATED_ROUNDS] = 100_000,
    ) -> None:
        """Try settings before they go live. Those you leave out are the server's own."""
        async with deferred(interaction, SIMULATIONS, private=True) as actor:
            forecast = await self.settings.forecast(
                actor.server,
                players,
                rounds,
                win_percent=win_percent,
                style=style and Style(style),
                methods=methods,
                first_round=first_round,
                max_streak=max_streak,
            )
            view = views.forecast_view(
                forecast, actor.member, (win_percent, style, methods, first_round, max_streak)
            )
            await reply(interaction, view, uploads(forecast.chart))

    @house.command()
    @app_commands.describe(
        model="What a shooter with control can do to the dice",
        theta="Give everyone the same share of controlled throws: 0.5, or 50, is half. 1 is all",
        talents="True gives half of all members a secret amount of control, as by default",
    )
    @app_commands.choices(model=MODEL_CHOICES)
    @answered
    async def craps(
        self,
        interaction: Interaction,
        model: str | None = None,
        theta: float | None = None,
        talents: bool | None = None,
    ) -> None:
        """Choose who can control the dice at craps, and how well."""
        actor = actor_of(interaction)
        chosen = Model(model) if model else None
        change = await self.settings.change_craps(actor, chosen, theta, talents=talents)
        await reply(interaction, views.craps_view(change, theta), private=True)
        self.bot.dispatch("craps_settings", actor.server)

    @house.command()
    @app_commands.describe(
        add="Allow games in this channel and its threads. Channels not added then have none",
        remove="Take this channel off the list",
        everywhere="True clears the list, so that games are allowed in every channel",
    )
    @answered
    async def channels(
        self,
        interaction: Interaction,
        add: Transform[int, GameChannel] | None = None,
        remove: Transform[int, GameChannel] | None = None,
        everywhere: bool = False,
    ) -> None:
        """Keep games to chosen channels, or show which those are."""
        actor = actor_of(interaction)
        channels = await self.settings.change_channels(actor, add, remove, everywhere=everywhere)
        await reply(interaction, views.channels_view(channels), private=True)

    @house.command()
    @app_commands.describe(
        channel="Where to post yesterday's results and a button for today's case",
        hour="When to post, in UTC: 8 unless you say",
        off="True stops the posts",
    )
    @answered
    async def daily(
        self,
        interaction: Interaction,
        channel: Transform[Chosen, PostChannel] | None = None,
        hour: Range[int, 0, 23] | None = None,
        off: bool = False,
    ) -> None:
        """Post the daily line-up in a channel each morning, or show where it is posted."""
        actor = actor_of(interaction)
        if channel:
            check_may_post(interaction, channel)
        where = channel.id if channel else None
        schedule = await self.bot.service(Mornings).arrange(actor, where, hour, off=off)
        self.bot.dispatch("morning_settings", actor.server)
        await reply(interaction, views.morning_view(schedule, actor.now), private=True)

    @house.command()
    @answered
    async def export(self, interaction: Interaction) -> None:
        """Download this server's rolls as a CSV file. Private rolls are left out."""
        await send_export(interaction, None)

    @house.command()
    @answered
    async def reset(self, interaction: Interaction) -> None:
        """Return the win rate, the duel or craps to its defaults. It asks which."""
        actor = actor_of(interaction)
        view = views.reset_view(await self.settings.overview(actor.server), actor.member)
        await reply(interaction, view, private=True)

    @house.command()
    @answered
    async def erase(self, interaction: Interaction) -> None:
        """Erase everything stored for this server."""
        actor = actor_of(interaction)
        question = views.erase_question((await self.settings.overview(actor.server)).settings)
        view = confirmation(question, "Yes, erase it", Action.ERASE_SERVER, actor.member)
        await reply(interaction, view, private=True)

    @on_press(Action.USE_SETTINGS)
    async def use_settings(
        self,
        interaction: Interaction,
        asked: int,
        win_percent: str,
        style: str,
        methods: str,
        first_round: str,
        max_streak: str,
    ) -> None:
        """Apply only what the simulation was given, so that any change made since then stays."""
        check_confirmation(interaction, asked)
        numbers = {
            "win_percent": win_percent,
            "methods": methods,
            "first_round": first_round,
            "max_streak": max_streak,
        }
        given = {name: int(text) for name, text in numbers.items() if text}
        change = await self.settings.change(
            actor_of(interaction), style=Style(style) if style else None, **given
        )
        await update(interaction, views.settings_view(change))

    @on_press(Action.RESET)
    async def confirm_reset(self, interaction: Interaction, asked: int, part: ResetPart) -> None:
        """Reset the part of the settings that the admin chose."""
        check_confirmation(interaction, asked)
        actor = actor_of(interaction)
        draw = views.craps_view if part is ResetPart.CRAPS else views.settings_view
        await update(interaction, draw(await self.settings.reset(actor, part)))
        self.bot.dispatch("craps_settings", actor.server)

    @on_press(Action.ERASE_SERVER)
    async def confirm_erase(self, interaction: Interaction, asked: int) -> None:
        """Erase the server's data, once the admin has confirmed."""
        check_confirmation(interaction, asked)
        actor = actor_of(interaction)
        await defer(interaction, in_place=True)
        self.bot.dispatch("erasure", await self.privacy.erase_server(actor.server, actor.now))
        await reply(interaction, views.erased_view())

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.settings.forget_channel(channel.guild.id, channel.id)
