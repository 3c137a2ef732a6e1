"""/history, /export and /leaderboard."""

import discord
from discord import app_commands, ui

from bot.client import ANYWHERE
from bot.services.records import Leaderboard, Records
from bot.store.game import HistoryEntry
from bot.store.standings import FEWEST_PLAYS, Leaders, Period, Standing
from bot.text import counted
from cogs.common.cards import CardPart, card, divider, menu
from cogs.common.exports import send_export
from cogs.common.game import NO_BREAK, ShownRanking, history_line
from cogs.common.markdown import lines, moment, player_name, small
from cogs.common.presses import Action, on_press
from cogs.common.replies import (
    DiceCog,
    Interaction,
    actor_of,
    answered,
    player_of,
    reply,
    update,
)
from cogs.daily.game import TODAY
from cogs.games import GAMES

_RANKINGS = {shown.ranking.key: shown for game in GAMES for shown in game.rankings}
_NAMES = {key: shown.name for key, shown in _RANKINGS.items()}
_PERIODS = {
    Period.THIS_MONTH.value: "This month",
    Period.LAST_MONTH.value: "Last month",
    Period.ALL_TIME.value: "All time",
}


class RecordsCog(DiceCog):
    @app_commands.command(extras=ANYWHERE)
    @app_commands.describe(player="Whose rolls: yours by default, or pick me for the house's")
    @answered
    async def history(self, interaction: Interaction, player: discord.User | None = None) -> None:
        """Show someone's latest rolls."""
        whose = player_of(interaction, player)
        entries = await self.bot.service(Records).history(actor_of(interaction), whose)
        title = f"### Latest rolls of {player_name(whose)}"
        await reply(
            interaction,
            card(lines(title, *map(_entry, entries)) if entries else f"{title}\nNone yet."),
            private=True,
        )

    @app_commands.command(extras=ANYWHERE)
    @answered
    async def export(self, interaction: Interaction) -> None:
        """Download the rolls that you made here as a CSV file."""
        await send_export(interaction, interaction.user.id)


def _entry(entry: HistoryEntry) -> str:
    """Write one line of /history, with how long ago it was."""
    return f"{history_line(entry)} · {moment(entry.at)}"


def _choices(names: dict[str, str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=name, value=value) for value, name in names.items()]


class LeaderboardCog(DiceCog):
    @app_commands.command()
    @app_commands.describe(
        board="Which standings: by default, the first that has any scores",
        period="By default, this month for the daily line-up and all time for the others",
    )
    @app_commands.choices(board=_choices(_NAMES), period=_choices(_PERIODS))
    @answered
    async def leaderboard(
        self, interaction: Interaction, board: str = "", period: str = ""
    ) -> None:
        """Show this server's standings."""
        await reply(interaction, await self._view(interaction, board, period))

    @on_press(Action.STANDINGS)
    async def open(self, interaction: Interaction, ranking: str) -> None:
        await reply(interaction, await self._view(interaction, ranking, ""), private=True)

    @on_press(Action.RANKING)
    async def switch_ranking(
        self, interaction: Interaction, asker: int, period: str, ranking: str
    ) -> None:
        await self.switch_period(interaction, asker, ranking, period)

    @on_press(Action.PERIOD)
    async def switch_period(
        self, interaction: Interaction, asker: int, ranking: str, period: str
    ) -> None:
        """Switch in place for whoever asked, and privately for anyone else."""
        view = await self._view(interaction, ranking, period)
        if interaction.user.id == asker:
            await update(interaction, view)
        else:
            await reply(interaction, view, private=True)

    async def _view(self, interaction: Interaction, ranking: str, period: str) -> ui.LayoutView:
        """Draw a leaderboard. An empty `ranking` or `period` means its default."""
        wanted = [_RANKINGS[ranking]] if ranking in _RANKINGS else _RANKINGS.values()
        actor = actor_of(interaction)
        chosen = Period(period) if period else None
        rankings = [shown.ranking for shown in wanted]
        found = await self.bot.service(Records).leaderboard(actor, rankings, chosen)
        return card(
            *_texts(found, actor.member),
            menu(Action.RANKING.id(actor.member, period), _NAMES, found.ranking.key),
            menu(Action.PERIOD.id(actor.member, found.ranking.key), _PERIODS, found.period),
        )


def _texts(found: Leaderboard, asker: int) -> list[CardPart | None]:
    """Write a leaderboard's title and its lists, marking the asker's place."""
    shown = _RANKINGS[found.ranking.key]
    parts: list[CardPart | None] = [f"### {shown.icon} {shown.name}", small(shown.about) or None]
    if found.today:
        today = _rows(TODAY, found.today, asker, {})
        parts += [lines(_heading(TODAY.name, found.today), *today), divider()]
    rows = _rows(shown, found.leaders, asker, found.streaks)
    if not found.leaders.top and found.period is Period.LAST_MONTH:
        rows = ["Nobody had a place."]
    return [*parts, lines(_heading(_PERIODS[found.period], found.leaders), *rows)]


def _heading(period: str, leaders: Leaders) -> str:
    players = f" · {counted(leaders.ranked, 'player')}" if leaders.ranked else ""
    return f"**{period}**{players}"


def _rows(shown: ShownRanking, leaders: Leaders, asker: int, streaks: dict[int, int]) -> list[str]:
    """List the leaders, and the asker wherever they stand."""

    def line(standing: Standing) -> str:
        text = shown.line(standing)
        if (streak := streaks.get(standing.player, 0)) > 1:
            text += f"{NO_BREAK}🔥{streak}"
        return f"{text}{NO_BREAK}👈" if standing.player == asker else text

    own = leaders.own
    rows = [line(each) for each in leaders.top] or [shown.when_empty]
    if own is None:
        return [*rows, small(f"{player_name(asker)} has no place here.")] if leaders.top else rows
    if own.place is None:
        needed = f"{FEWEST_PLAYS - own.plays} more"
        return [*rows, f"{player_name(asker)} has {shown.score(own)}: {needed} for a place."]
    return rows if own in leaders.top else [*rows, "⋮", line(own)]
