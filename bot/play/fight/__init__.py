"""`/fight`: who is in a fight, whose turn it is, the tracker and its panels."""
