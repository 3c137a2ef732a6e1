"""/craps."""
