"""The slash commands and the routes' handlers. Each names its options, a use case and a card."""
