"""The one exception that is not a bug."""


class Refusal(Exception):
    """A request that cannot be met. The message is one line of plain text for whoever asked.

    It names an option as `--sides`; replies in Discord respell that as the slash option.
    """
