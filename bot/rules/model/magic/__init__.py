"""The data of each kind of magic: what a ruleset says of it, and what a sheet holds."""
