"""A whole campaign as one JSON file, for moving it between servers."""
