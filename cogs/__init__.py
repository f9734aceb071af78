"""The slash commands. Each declares its options, makes one call to play and sends one card."""
