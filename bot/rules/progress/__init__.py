"""The budget for making a character, and spending XP afterwards."""
