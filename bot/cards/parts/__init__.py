"""Pieces of text that many cards share: dice, sums, stress tracks and gear."""
