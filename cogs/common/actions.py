"""What buttons, menus and forms do, and the custom ids that say so."""

from enum import StrEnum


class AnyAction(StrEnum):
    """The base of each list of actions. No two lists may share a value.

    Posted messages outlive releases, so a value is never given another meaning or arguments.
    An action that leads to a stored game or hidden roll stays for good. Any other may be removed,
    and its old buttons then say to run the command again.
    """

    def id(self, *arguments: int | str) -> str:
        """Write the custom id of a control that does this, with the arguments for its handler."""
        return ":".join(map(str, (self.value, *arguments)))


class Action(AnyAction):
    """The actions that belong to no one game."""

    # Any area
    CANCEL = "cancel"
    REREAD = "reread"
    ANSWER = "answer"
    SHOW_SHEET = "show-sheet"
    DESCRIBE = "describe"
    DESCRIBED = "described"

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
