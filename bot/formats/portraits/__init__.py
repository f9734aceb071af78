"""A character's portrait: making one from an upload, and checking one from a campaign's file."""
