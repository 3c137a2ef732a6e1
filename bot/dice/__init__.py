"""Dice themselves: the sealed random source, its proofs, and tabletop notation."""
