"""The rules of the game, with no I/O, clock or randomness of their own: callers bring the dice.

An action changes its `Resolution` as it plays out. Sheets, rulesets and events are frozen.
"""
