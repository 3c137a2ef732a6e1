"""Figures, drawn to PNG. matplotlib is imported on first use, so only workers ever load it."""
