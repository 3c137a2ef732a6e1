"""/house, the admin commands."""
