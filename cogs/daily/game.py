"""The daily line-up's declaration for Discord: its actions, help, rankings, and what it stores."""

from bot.daily.case import FULL_POINTS, MAX_LOOKS
from bot.store import daily
from bot.store.standings import Standing
from bot.text import counted
from cogs.common.game import Game, Page, ShownRanking, StartButton
from cogs.common.presses import AnyAction


class DailyAction(AnyAction):
    TODAY = "daily"
    PRACTISE = "practise"
    LOOK = "look"
    ACCUSE = "accuse"
    SHARE = "share-case"
    CASE_PROOF = "case-proof"


_DAILY = f"""\
### The daily line-up
`/daily` shows four suspects, and exactly one has loaded dice. Watch anyone to see three throws. \
You have {MAX_LOOKS} looks, and one accusation.

If you are right, you score {FULL_POINTS} less the looks you used. If not, you score nothing and \
your streak ends. The cheat gets harder to spot from Monday to Sunday.
-# Add `practice` to play any day's cheat, unscored. It all works in a direct message too."""

_PLAY = StartButton("Today's case", DailyAction.TODAY, needs_a_server=False)


def _todays_result(standing: Standing) -> str:
    looks = counted(FULL_POINTS - standing.score, "look")
    return f"**{standing.score}** in {looks}" if standing.score else "**0**, wrong suspect"


TODAY = ShownRanking(
    ranking=daily.TODAY,
    name="Today",
    icon="🔍",
    when_empty="Nobody has finished today's case. Be the first, with /daily.",
    score=_todays_result,
)
GAME = Game(
    pitch="`/daily` is a two-minute puzzle: find the cheat among four suspects.",
    pages=[Page("daily", "The daily line-up", _DAILY, [_PLAY])],
    first_page_start=_PLAY,
    stores="Your daily cases and streak.",
    rankings=[
        ShownRanking(
            ranking=daily.DAILY,
            name="Daily line-up",
            icon="🔍",
            when_empty="Nobody has finished a case yet.",
            score=lambda each: f"**{each.score:,}** from {counted(each.plays, 'case')}",
        )
    ],
)
