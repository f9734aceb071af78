"""Making, viewing and changing character sheets."""
