"""What whoever hosts the bot relies on: its log, its upkeep, and commands for its data."""
