"""The duel: its ranking, the house and its cheats, the table, and simulation."""
