"""Dice and dice expressions: rolling them, and the exact chance of each total."""
