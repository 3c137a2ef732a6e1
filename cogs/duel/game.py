"""The duel's declaration for Discord: its actions, help, rankings, and what it stores."""

from bot.store.duel_game import DETECTIVES, MATCHES, WINS
from bot.store.standings import FEWEST_PLAYS, RECENT_PLAYS, Standing
from bot.text import counted
from cogs.common.game import Game, Page, ShownRanking, StartButton, average
from cogs.common.presses import AnyAction


class DuelAction(AnyAction):
    ROLL = "roll"
    ROLL_BURST = "roll10"
    CHALLENGE = "challenge"
    LEAVE = "leave"
    END = "end"
    CALL = "call"
    REVEAL_TABLE = "reveal"
    PLAY_AGAIN = "play-again"
    NEXT_PART = "table-part"
    MORE_ALTERED = "more-altered"
    MORE_CHALLENGES = "more-challenges"
    START_DUEL = "start-duel"
    START_MYSTERY = "start-mystery"


_DUEL = """\
### Playing the house
`/play` opens a table, and anyone can join by pressing **Roll**. Everyone rolls two dice. \
**A double beats any other roll**; then the higher total wins; then the higher die. The first to \
7 points wins the match.

The house may cheat, but never sees your dice. When it wins a round, you can **Challenge**. If it \
altered its dice, you take the point. If not, you have one challenge fewer.

Win a match to meet the next of its three dealers, and beat them all to break the house. They \
need not cheat alike. Once a dealer has rolled enough, **Audit the house** says what to challenge.

After **End**, press **Reveal** to see every roll that was altered.
-# A mystery table has no matches: a coin toss decides whether the house cheats, and you call it. \
Early calls score more."""

_PLAY = StartButton("Play the house", DuelAction.START_DUEL)
_MYSTERY = StartButton("Mystery table", DuelAction.START_MYSTERY)


def _calls(standing: Standing) -> str:
    """Write a member's average points over their latest mystery calls."""
    calls = counted(min(standing.plays, RECENT_PLAYS), "call")
    return f"**{standing.score / 100:+.2f}** over {calls}"


def _wins(standing: Standing) -> str:
    """Write a member's rounds won, of those played."""
    return f"**{standing.score:,}** of {standing.plays:,} ({standing.score / standing.plays:.0%})"


GAME = Game(
    pitch="`/play mystery:true` lets a secret coin decide if it cheats, and you call it.",
    pages=[Page("duel", "Playing the house", _DUEL, [_PLAY, _MYSTERY])],
    first_page_start=_PLAY,
    stores="Your seats, challenges and calls at duel tables.",
    rankings=[
        ShownRanking(
            ranking=MATCHES,
            name="Against the house",
            icon="🎩",
            about=f"Average score of the last {RECENT_PLAYS} matches alone against the house. "
            "Beating dealer 1, 2 or 3 scores 1, 2 or 3.",
            when_empty=f"Nobody has finished {FEWEST_PLAYS} matches alone yet. Try /play.",
            score=lambda standing: average(standing, "match", "matches"),
        ),
        ShownRanking(
            ranking=WINS,
            name="Most rounds won",
            icon="🏆",
            when_empty="Nobody has played a round yet. Try /play.",
            score=_wins,
        ),
        ShownRanking(
            ranking=DETECTIVES,
            name="Best detectives",
            icon="🕵️",
            about=f"Average points of the last {RECENT_PLAYS} calls at mystery tables",
            when_empty=f"Nobody has made {FEWEST_PLAYS} calls yet. Try /play mystery:true.",
            score=_calls,
        ),
    ],
)
