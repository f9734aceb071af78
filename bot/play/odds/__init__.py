"""`/odds`: the exact chances of a roll, a contest, an attack or a spell."""
