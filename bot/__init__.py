"""Cheat Dice: a Discord dice bot whose house may cheat."""
