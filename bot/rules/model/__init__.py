"""The frozen values that the rules work on: a ruleset, a character and their parts."""
