"""What buttons, menus and forms do, and the custom ids that say so."""

from enum import StrEnum, unique


@unique
class Action(StrEnum):
    """Posted messages outlive releases, so a value is never given another meaning or arguments.

    An action that leads to a stored game or hidden roll stays for good. Any other may be removed,
    and its old buttons then say to run the command again.
    """

    # Any area
    CANCEL = "cancel"
    REREAD = "reread"
    ANSWER = "answer"
    SHOW_SHEET = "show-sheet"
    DESCRIBE = "describe"
    DESCRIBED = "described"

    # Duel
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

    # Daily line-up
    TODAY = "daily"
    PRACTISE = "practise"
    LOOK = "look"
    ACCUSE = "accuse"
    SHARE = "share-case"
    CASE_PROOF = "case-proof"

    # Inside Job
    START_JOB = "start-job"
    JOB_JOIN = "job-join"
    JOB_LEAVE = "job-leave"
    JOB_START = "job-start"
    JOB_CARD = "job-card"
    JOB_PLAN = "job-plan"
    JOB_READY = "job-ready"
    JOB_LOOK = "job-look"
    JOB_VOTE = "job-vote"
    JOB_AGAIN = "job-again"
    # These six are only on games of release 1.2.0, which are all over.
    JOB_ROLL = "job-roll"
    JOB_PLAY = "job-play"
    JOB_ASK_INSPECT = "job-ask-inspect"
    JOB_WHOSE_ROLL = "job-whose-roll"
    JOB_INSPECT = "job-inspect"
    JOB_ASK_VOTE = "job-ask-vote"
    JOB_PROOF = "job-proof"

    # Tabletop
    ROLL_AGAIN = "roll-again"
    ODDS = "roll-odds"
    PEEK = "hidden-peek"
    REVEAL_HIDDEN = "hidden-reveal"
    EARLIER_PROOF = "earlier-proof"
    MORE_PARTS = "more-proof-parts"
    SAVED_PAGE = "saved-page"
    GROUP_ROLL = "group-roll"
    GROUP_NEXT = "group-next"

    # Craps
    THROW = "throw"
    FINISH_HAND = "finish-hand"
    CHOOSE_SET = "choose-set"
    NEXT_HAND = "next-hand"
    SHOOTER_WORKING = "shooter-working"
    CRAPS_ODDS_WORKING = "craps-odds-working"

    # Audits
    AUDIT_TABLE = "audit-table"
    AUDIT_DIE = "audit-die"
    TELL_CHANNEL = "tell-channel"
    KEPT_WORKING = "kept-working"
    CHECK_DIE = "check-die"
    CHECK_WORKING = "check-working"
    TAP_FACE = "tap"
    UNDO_TAP = "undo-tap"
    UNDO_BATCH = "undo-batch"
    DIE_VERDICT = "die-verdict"
    FORGET_DIE = "forget-die"

    # Settings and privacy
    RESET = "reset"
    ERASE_SERVER = "erase-server"
    USE_SETTINGS = "use-given"
    ASK_ERASE_ME = "ask-erase-me"
    ERASE_ME = "erase-me"

    # Leaderboard and help
    STANDINGS = "standings"
    RANKING = "ranking"
    PERIOD = "period"
    HELP_PAGE = "help"
    START_DUEL = "start-duel"
    START_MYSTERY = "start-mystery"
    START_CRAPS = "start-craps"

    def id(self, *arguments: int | str) -> str:
        return ":".join(map(str, (self.value, *arguments)))
