"""The one exception that is not a bug."""

RESTARTING = "I am restarting. Please try again in a minute."


class Refusal(Exception):
    """A request that cannot be met. The message is one line of plain text for whoever asked.

    It names an option as `--sides`; replies in Discord respell that as the slash option.
    """
