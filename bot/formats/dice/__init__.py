"""Dice notation, as `/roll` reads it. `notation.parse` is the way in."""
