"""Craps with dice control, after Ethier (2025). docs/craps.md gives the mathematics."""
