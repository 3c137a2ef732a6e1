"""The odds of a tabletop roll, and of an evening's d20s. Both are worked out in a worker."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from aiosqlite import Connection

from bot.charts.tabletop import odds_chart, recap_chart
from bot.errors import Refusal
from bot.services.service import Actor, Service, scans
from bot.store import tabletop
from bot.tabletop.expression import Expression
from bot.tabletop.luck import SIDES, Recap, recap_of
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


def _report(expression: Expression, versus: Expression | None) -> OddsReport:
    """Only words and a picture go back to the bot: a distribution can hold 200,000 totals."""
    found = forecast(expression, versus)
    return OddsReport(explain(found), odds_chart(found))


class Recaps(Service):
    @scans
    async def d20s(self, db: Connection, actor: Actor, hours: int) -> dict[int, Counter[int]]:
        """Count the faces of each player's d20s in this channel."""
        since = actor.now - 3600 * hours
        faces = await tabletop.faces_in_channel(db, actor.server, actor.channel, since, SIDES)
        if not faces:
            raise Refusal(
                f"Nobody has rolled a d20 openly in this channel in the last "
                f"{counted(hours, 'hour')}. Try /roll dice:d20, or more --hours than that."
            )
        return faces

    async def recap(
        self, faces: Mapping[int, Counter[int]], names: Mapping[int, str]
    ) -> tuple[Recap, bytes]:
        return await self.workers.run(_recap, faces, names)


def _recap(faces: Mapping[int, Counter[int]], names: Mapping[int, str]) -> tuple[Recap, bytes]:
    recap = recap_of(faces)
    return recap, recap_chart(recap, names)
