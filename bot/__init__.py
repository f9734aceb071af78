"""fudgebot: a Discord bot for playing Fudge."""
