"""Inside Job's declaration for Discord: its actions, help, rankings, and what it stores."""

from bot.insidejob.tricks import ROUNDS
from bot.store.insidejob import JOBS
from bot.store.standings import FEWEST_PLAYS, RECENT_PLAYS
from cogs.common.game import Game, Page, ShownRanking, StartButton, average
from cogs.common.presses import AnyAction


class JobAction(AnyAction):
    START_JOB = "start-job"
    JOIN = "job-join"
    LEAVE = "job-leave"
    START = "job-start"
    CARD = "job-card"
    PLAN = "job-plan"
    READY = "job-ready"
    LOOK = "job-look"
    VOTE = "job-vote"
    AGAIN = "job-again"
    # These six are only on games of release 1.2.0, which are all over.
    ROLL = "job-roll"
    PLAY = "job-play"
    ASK_INSPECT = "job-ask-inspect"
    WHOSE_ROLL = "job-whose-roll"
    INSPECT = "job-inspect"
    ASK_VOTE = "job-ask-vote"
    PROOF = "job-proof"


RULES = f"""\
**One of you is the cheat.** Can the rest work out who?
1. Everyone gets {ROUNDS} rolls on a private card. The cheat must improve one or two of theirs.
2. All the dice are shown. Each of you may look at one roll, and learn if it was altered.
3. Talk it over, and vote. The cheat may lie, and gets away on a tie."""

_JOB = f"""\
### Inside Job
{RULES}

`/insidejob` opens a lobby. The cheat has two tricks: a **Nudge** takes one, and a **Load** both. \
Strong rolls are the likeliest to be altered, so agree on who looks at which."""

_PLAY = StartButton("Inside Job", JobAction.START_JOB)

GAME = Game(
    pitch="`/insidejob` makes one of your friends the cheat.",
    pages=[Page("insidejob", "Inside Job, for 3 to 10", _JOB, [_PLAY])],
    first_page_start=_PLAY,
    stores="Your roles, tricks, looks and votes in Inside Job.",
    rankings=[
        ShownRanking(
            ranking=JOBS,
            name="Inside Job",
            icon="😈",
            about=f"Average points of the last {RECENT_PLAYS} games",
            when_empty=f"Nobody has finished {FEWEST_PLAYS} games yet. Try /insidejob.",
            score=lambda standing: average(standing, "game"),
        )
    ],
)
