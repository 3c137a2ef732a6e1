"""Craps' declaration for Discord: its actions, help, rankings, and what it stores."""

from bot.store.craps import HANDS
from bot.store.standings import Standing
from bot.text import counted
from cogs.common.game import Game, Page, ShownRanking, StartButton
from cogs.common.presses import AnyAction


class CrapsAction(AnyAction):
    THROW = "throw"
    FINISH_HAND = "finish-hand"
    CHOOSE_SET = "choose-set"
    NEXT_HAND = "next-hand"
    SHOOTER_WORKING = "shooter-working"
    CRAPS_ODDS_WORKING = "craps-odds-working"
    START_CRAPS = "start-craps"


_CRAPS = """\
### Craps and dice control
Some shooters say that they can control the dice. Here, some really can.
- `/craps play` gives you the dice for one hand, and teaches the rules as you go.
- `/craps audit` tests whether a shooter has control, here or at a real table.
- `/craps odds` says what control is worth, and how to hold the dice.

-# There is no money in any of it."""

_PLAY = StartButton("Take the dice", CrapsAction.START_CRAPS)


def _longest(standing: Standing) -> str:
    return f"**{counted(standing.score, 'throw')}**, best of {counted(standing.plays, 'hand')}"


GAME = Game(
    pitch="`/craps play` gives you the dice at a table where some shooters can control them.",
    pages=[Page("craps", "Craps and dice control", _CRAPS, [_PLAY])],
    stores="Your craps hands and dice sets.",
    rankings=[
        ShownRanking(
            ranking=HANDS,
            name="Longest craps hands",
            icon="🎲",
            when_empty="Nobody has finished a hand yet. Try /craps play.",
            score=_longest,
        )
    ],
)
