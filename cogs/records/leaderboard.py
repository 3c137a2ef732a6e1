"""/leaderboard."""

from discord import app_commands, ui

from bot.daily.case import FULL_POINTS
from bot.services.records import Leaderboard, Standings
from bot.store.standings import FEWEST_PLAYS, RECENT_PLAYS, Leaders, Period, Ranking, Standing
from bot.text import counted
from cogs.common.actions import Action
from cogs.common.cards import Part, card, menu, rule
from cogs.common.markdown import lines, player_name, small
from cogs.common.presses import on_press
from cogs.common.replies import DiceCog, Interaction, actor_of, answered, reply, update

_RANKINGS = {
    Ranking.MATCHES.value: "Against the house",
    Ranking.DAILY.value: "Daily line-up",
    Ranking.WINS.value: "Most rounds won",
    Ranking.JOBS.value: "Inside Job",
    Ranking.DETECTIVES.value: "Best detectives",
    Ranking.HANDS.value: "Longest craps hands",
}
_PERIODS = {
    Period.THIS_MONTH.value: "This month",
    Period.LAST_MONTH.value: "Last month",
    Period.ALL_TIME.value: "All time",
}
_ICONS = {
    Ranking.MATCHES: "🎩",
    Ranking.DAILY: "🔍",
    Ranking.WINS: "🏆",
    Ranking.DETECTIVES: "🕵️",
    Ranking.HANDS: "🎲",
    Ranking.JOBS: "😈",
}
_WHEN_EMPTY = {
    Ranking.MATCHES: f"Nobody has finished {FEWEST_PLAYS} matches alone yet. Try /play.",
    Ranking.TODAY: "Nobody has finished today's case. Be the first, with /daily.",
    Ranking.DAILY: "Nobody has finished a case yet.",
    Ranking.WINS: "Nobody has played a round yet. Try /play.",
    Ranking.DETECTIVES: f"Nobody has made {FEWEST_PLAYS} calls yet. Try /play mystery:true.",
    Ranking.JOBS: f"Nobody has finished {FEWEST_PLAYS} games yet. Try /insidejob.",
    Ranking.HANDS: "Nobody has finished a hand yet. Try /craps play.",
}
_GLUE = "\N{NO-BREAK SPACE}"
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def _choices(names: dict[str, str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=name, value=value) for value, name in names.items()]


class LeaderboardCog(DiceCog):
    @app_commands.command()
    @app_commands.describe(
        board="Which standings: by default, the first that has any scores",
        period="By default, this month for the daily line-up and all time for the others",
    )
    @app_commands.choices(board=_choices(_RANKINGS), period=_choices(_PERIODS))
    @answered
    async def leaderboard(
        self, interaction: Interaction, board: str = "", period: str = ""
    ) -> None:
        """Show this server's standings."""
        await reply(
            interaction, await self._view(interaction, Ranking(board) if board else None, period)
        )

    @on_press(Action.STANDINGS)
    async def open(self, interaction: Interaction, ranking: Ranking) -> None:
        await reply(interaction, await self._view(interaction, ranking, ""), private=True)

    @on_press(Action.RANKING)
    async def switch_ranking(
        self, interaction: Interaction, asker: int, period: str, ranking: Ranking
    ) -> None:
        await self.switch_period(interaction, asker, ranking, period)

    @on_press(Action.PERIOD)
    async def switch_period(
        self, interaction: Interaction, asker: int, ranking: Ranking, period: str
    ) -> None:
        """Switch in place for whoever asked, and privately for anyone else."""
        view = await self._view(interaction, ranking, period)
        if interaction.user.id == asker:
            await update(interaction, view)
        else:
            await reply(interaction, view, private=True)

    async def _view(
        self, interaction: Interaction, ranking: Ranking | None, period: str
    ) -> ui.LayoutView:
        """`period` stays empty until one is chosen, so that each ranking opens on its default."""
        actor, chosen = actor_of(interaction), Period(period) if period else None
        found = await self.bot.service(Standings).leaderboard(actor, ranking, chosen)
        return card(
            *_texts(found, actor.member),
            menu(Action.RANKING.id(actor.member, period), _RANKINGS, found.ranking),
            menu(Action.PERIOD.id(actor.member, found.ranking), _PERIODS, found.period),
        )


def _texts(found: Leaderboard, asker: int) -> list[Part]:
    ranking = found.ranking
    parts: list[Part] = [f"### {_ICONS[ranking]} {_RANKINGS[ranking]}"]
    if ranking is Ranking.DETECTIVES:
        parts.append(small(f"Average points of the last {RECENT_PLAYS} calls at mystery tables"))
    if ranking is Ranking.MATCHES:
        parts.append(
            small(
                f"Average score of the last {RECENT_PLAYS} matches alone against the house. "
                "Beating dealer 1, 2 or 3 scores 1, 2 or 3."
            )
        )
    if ranking is Ranking.JOBS:
        parts.append(small(f"Average points of the last {RECENT_PLAYS} games"))
    if found.today:
        today = _rows(Ranking.TODAY, found.today, asker, {})
        parts += [lines(_heading("Today", found.today), *today), rule()]
    rows = _rows(ranking, found.leaders, asker, found.streaks)
    if not found.leaders.top and found.period is Period.LAST_MONTH:
        rows = ["Nobody had a place."]
    return [*parts, lines(_heading(_PERIODS[found.period], found.leaders), *rows)]


def _heading(period: str, leaders: Leaders) -> str:
    return f"**{period}**" + f" · {counted(leaders.ranked, 'player')}" * bool(leaders.ranked)


def _rows(ranking: Ranking, leaders: Leaders, asker: int, streaks: dict[int, int]) -> list[str]:
    """List the leaders, and the asker wherever they stand."""

    def line(standing: Standing) -> str:
        streak = streaks.get(standing.player, 0)
        return (
            standing_line(ranking, standing)
            + f"{_GLUE}🔥{streak}" * (streak > 1)
            + f"{_GLUE}👈" * (standing.player == asker)
        )

    own, rows = leaders.own, [line(each) for each in leaders.top] or [_WHEN_EMPTY[ranking]]
    if own is None:
        return rows + [small(f"{player_name(asker)} has no place here.")] * bool(leaders.top)
    if own.place is None:
        needed = f"{FEWEST_PLAYS - own.plays} more"
        return [*rows, f"{player_name(asker)} has {_feat(ranking, own)}: {needed} for a place."]
    return rows if own in leaders.top else [*rows, "⋮", line(own)]


def standing_line(ranking: Ranking, standing: Standing) -> str:
    """A narrow screen breaks this between the name and the score, and nowhere else."""
    feat = _feat(ranking, standing).replace(" ", _GLUE)
    return f"{_place(standing)}{_GLUE}{player_name(standing.player)} {feat}"


def _place(standing: Standing) -> str:
    """A medal needs a score above zero."""
    medal = _MEDALS.get(standing.place or 0) if standing.score > 0 else None
    return medal or f"`{standing.place:,}`"


def _feat(ranking: Ranking, standing: Standing) -> str:
    score, plays = standing.score, standing.plays
    match ranking:
        case Ranking.MATCHES:
            recent = counted(min(plays, RECENT_PLAYS), "match", "matches")
            return f"**{score / 100:.2f}** over {recent}"
        case Ranking.WINS:
            return f"**{score:,}** of {plays:,} ({score / plays:.0%})"
        case Ranking.DETECTIVES:
            return f"**{score / 100:+.2f}** over {counted(min(plays, RECENT_PLAYS), 'call')}"
        case Ranking.HANDS:
            return f"**{counted(score, 'throw')}**, best of {counted(plays, 'hand')}"
        case Ranking.JOBS:
            return f"**{score / 100:.2f}** over {counted(min(plays, RECENT_PLAYS), 'game')}"
        case Ranking.DAILY:
            return f"**{score:,}** from {counted(plays, 'case')}"
        case Ranking.TODAY:
            looks = counted(FULL_POINTS - score, "look")
            return f"**{score}** in {looks}" if score else "**0**, wrong suspect"
