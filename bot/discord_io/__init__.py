"""Talks to Discord: takes each interaction to its use case, and sends the card back."""
