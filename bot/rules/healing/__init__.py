"""Clearing wounds: by rest, by a healer, by a spell or by the GM."""
