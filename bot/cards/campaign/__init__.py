"""Cards about a campaign as a whole, and `/rules` and `/help`."""
