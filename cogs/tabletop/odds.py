"""/odds and /recap: how likely a roll is, and how lucky an evening was."""

from discord import app_commands, ui

from bot.client import ANYWHERE
from bot.services.audits import parse_size
from bot.services.saved import SavedRolls
from bot.services.tabletop import Tabletop
from bot.services.tabletop_odds import MAX_HOURS, TabletopOdds
from bot.tabletop.expression import Expression
from bot.tabletop.luck import Recap
from bot.tabletop.notation import parse_logged
from bot.tabletop.odds import check_contest
from bot.text import counted, listed, shortened
from bot.wording.odds import Explanation, RollOdds
from bot.wording.tabletop import figures, percentile, perspective
from bot.workers.rations import CHARTS
from cogs.common.cards import card, chart, uploads
from cogs.common.markdown import labelled, lines, literal, player_name, small
from cogs.common.presses import on_press
from cogs.common.replies import DiceCog, Interaction, actor_of, answered, deferred, reply
from cogs.tabletop.game import TabletopAction
from cogs.tabletop.saved import Typed, suggest_rolls

_ROOM_FOR_READINGS = 800
_MOST_PLAYERS = 15
_MOST_OTHER_DICE = 5


class OddsCog(DiceCog):
    @app_commands.command(extras=ANYWHERE)
    @app_commands.describe(
        dice="A roll such as 1d20+5>=15, or a saved name",
        versus="Another roll, to be beaten",
        private="Only you see the answer, as for a secret DC",
    )
    @app_commands.autocomplete(dice=suggest_rolls, versus=suggest_rolls)
    @answered
    async def odds(
        self,
        interaction: Interaction,
        dice: Typed,
        versus: Typed | None = None,
        private: bool = False,
    ) -> None:
        """Work out the odds of a tabletop roll."""
        saved = self.bot.service(SavedRolls)
        member = interaction.user.id
        expression = await saved.read(member, dice)
        rival = None if versus is None else await saved.read(member, versus)
        check_contest(expression, rival)
        await self._send(interaction, expression, rival, private=private)

    @on_press(TabletopAction.ODDS)
    async def odds_of_roll(self, interaction: Interaction, run: int, number: int) -> None:
        logged = await self.bot.service(Tabletop).find(actor_of(interaction), run, number)
        await self._send(interaction, parse_logged(logged.expression), None, private=True)

    async def _send(
        self,
        interaction: Interaction,
        dice: Expression,
        versus: Expression | None,
        *,
        private: bool,
    ) -> None:
        """Reply with the odds of a roll, or of its beating `versus`."""
        async with deferred(interaction, CHARTS, private=private):
            report = await self.bot.service(TabletopOdds).odds(dice, versus)
            await reply(interaction, _odds_view(report.explanation), uploads(report.chart))


def _odds_view(explanation: Explanation) -> ui.LayoutView:
    title = f"### {literal(explanation.answer)}"
    rolls = explanation.rolls
    picture = chart(f"The chance of each total. {rolls[0].spread}")
    methods = small(*dict.fromkeys(roll.method for roll in rolls))
    if len(rolls) > 1:
        each = (
            lines(literal(f"{roll.summary}."), small(roll.spread, _reading(roll, len(rolls))))
            for roll in rolls
        )
        return card(lines(title, explanation.contest), picture, *each, methods)
    (roll,) = rolls
    return card(
        lines(title, roll.spread, small(_reading(roll, 1))),
        picture,
        labelled(roll.chances),
        methods,
    )


def _reading(roll: RollOdds, rolls: int) -> str | None:
    """Write how a roll was read, cut to its share of the card."""
    return roll.reading and literal(shortened(roll.reading, _ROOM_FOR_READINGS // rolls))


class RecapCog(DiceCog):
    @app_commands.command()
    @app_commands.describe(
        hours="How far back to look: 6 hours by default",
        die="Such as d20 or d100. By default, the die that was rolled most",
    )
    @answered
    async def recap(
        self,
        interaction: Interaction,
        hours: app_commands.Range[int, 1, MAX_HOURS] = 6,
        die: app_commands.Range[str, 1, 10] | None = None,
    ) -> None:
        """Show how lucky each player's dice were in this channel."""
        recaps = self.bot.service(TabletopOdds)
        sides = parse_size(die) if die else None
        async with deferred(interaction, CHARTS) as actor:
            rolled, sizes = await recaps.rolled(actor, hours, sides)
            faces = rolled.faces
            busiest = sorted(faces, key=lambda player: -faces[player].total())[:_MOST_PLAYERS]
            names = await self.bot.names.of(actor.server, busiest)
            recap, png = await recaps.recap(rolled, busiest, names)
            await reply(interaction, _recap_view(recap, hours, len(faces), sizes), uploads(png))


def _recap_view(recap: Recap, hours: int, rollers: int, sizes: list[int]) -> ui.LayoutView:
    best, worst = recap.players[0], recap.players[-1]
    if best is worst:
        title = f"{player_name(best.player)} beat {percentile(best)} of fair evenings"
    elif percentile(best) == percentile(worst):
        title = "Everyone was about as lucky as each other"
    else:
        title = (
            f"{player_name(best.player)} was luckiest, and {player_name(worst.player)} unluckiest"
        )
    players = (
        lines(
            f"**{place}. {player_name(luck.player)}** beat {percentile(luck)} of fair evenings",
            small(*figures(luck, recap.sides)),
        )
        for place, luck in enumerate(recap.players, 1)
    )
    shown, die = len(recap.players), f"d{recap.sides}"
    others = [f"d{size}" for size in sizes if size != recap.sides][:_MOST_OTHER_DICE]
    return card(
        lines(f"### {title}", perspective(recap)),
        chart("Each player's luck, from 0% to 100%, in the order of the list below."),
        lines(*players),
        small(
            f"Every {die} rolled openly here in the last {counted(hours, 'hour')}, dropped ones "
            f"too. Each share is for that many fair {die}s, and counts ties as half.",
            "Low counts as lucky, since most were rolls under." if recap.low_is_lucky else None,
            f"These are the {shown} of {rollers} who rolled most." if rollers > shown else None,
            f"For another die, give `die` as {listed(others, 'or')}." if others else None,
        ),
    )
