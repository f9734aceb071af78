"""The tracker, its Attack and Cast panels, and the form for a prepared fight."""
