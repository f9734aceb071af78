"""Running the bot as a process: its settings, log and upkeep, and the `fudgebot` subcommands."""
