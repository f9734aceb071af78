"""`/cast` and `/magic`."""
