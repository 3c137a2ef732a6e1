"""The odds of a tabletop roll, and of an evening's dice. Both are worked out in a worker."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from bot.charts.tabletop import odds_chart, recap_chart
from bot.errors import Refusal
from bot.services.service import Actor, Service
from bot.store import files, tabletop
from bot.tabletop.expression import Expression
from bot.tabletop.luck import EveningsRolls, Recap, dice_by_size, recap_of
from bot.tabletop.odds import forecast
from bot.text import counted
from bot.wording.odds import Explanation, explain

MAX_HOURS = 72


@dataclass(frozen=True)
class OddsReport:
    explanation: Explanation
    chart: bytes


class TabletopOdds(Service):
    async def odds(self, expression: Expression, versus: Expression | None) -> OddsReport:
        return await self.workers.run(_report, expression, versus)

    async def rolled(
        self, actor: Actor, hours: int, sides: int | None
    ) -> tuple[EveningsRolls, list[int]]:
        """Count one size of die in this channel, by default the one rolled most.

        Also gives every size that was rolled, the commonest first.
        """
        return await self.workers.run(_rolled, self.database.path, actor, hours, sides)

    async def recap(
        self, rolled: EveningsRolls, players: Sequence[int], names: Mapping[int, str]
    ) -> tuple[Recap, bytes]:
        """Rank these players' luck, and draw it."""
        return await self.workers.run(_recap, rolled, players, names)


def _report(expression: Expression, versus: Expression | None) -> OddsReport:
    """Work out the odds, and give only words and a chart: the full odds can be very large."""
    found = forecast(expression, versus)
    return OddsReport(explain(found), odds_chart(found))


def _rolled(
    path: Path, actor: Actor, hours: int, sides: int | None
) -> tuple[EveningsRolls, list[int]]:
    """Count a channel's open dice, and give the wanted size and all the sizes rolled."""
    with files.snapshot(path) as db:
        since = actor.now - 3600 * hours
        found = dice_by_size(tabletop.open_rolls(db, actor.server, actor.channel, since))
    sizes = sorted(found.keys() - {1}, key=lambda size: (-found[size].dice, -size))
    if not sizes or (sides and sides not in sizes):
        raise Refusal(
            f"Nobody has rolled {f'a d{sides}' if sides else 'a die'} openly in this channel in "
            f"the last {counted(hours, 'hour')}. Try /roll dice:d{sides or 20}, or more --hours."
        )
    return found[sides or sizes[0]], sizes


def _recap(
    rolled: EveningsRolls, players: Sequence[int], names: Mapping[int, str]
) -> tuple[Recap, bytes]:
    """Rank these players' luck and draw it. It runs in a worker."""
    faces = {player: rolled.faces[player] for player in players}
    recap = recap_of(faces, rolled.sides, low_is_lucky=rolled.low_is_lucky)
    return recap, recap_chart(recap, names)
