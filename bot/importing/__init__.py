"""Reads people's records of dice, and asks when a record could mean several things.

`sources` and `grids` turn bytes into tables. `layouts` finds where a table's rolls or counts could
lie, once `arithmetic` has explained its working. `shapes` and `columns` settle which they are,
`splitting` and `grouping` whose, and `sizes` and `dice` what was rolled. `reader` takes those steps
in turn, `veto` checks the result, and `choosing` turns any doubt on the way into one question.

Where that gives no right reading, `described` reads just the cells that it is told to, and `runs`
suggests such cells for a typed line.
"""
