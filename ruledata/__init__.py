"""Every number, list and description of the game, as a folder of TOML for each ruleset."""
