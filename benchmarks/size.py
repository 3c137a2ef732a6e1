"""The command line of every benchmark: `--tiny`, and the names of the parts to run.

CI runs each at its tiny size, which measures nothing but shows that it still runs.
"""

import sys

_IS_TINY = "--tiny" in sys.argv


def sized(full, tiny):
    return tiny if _IS_TINY else full


def wanted(*parts):
    """Those that the command line names, or all if it names none."""
    return [part for part in parts if part.__name__ in sys.argv] or parts
