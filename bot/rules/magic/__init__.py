"""Casting: one interface, `MagicSystem`, and a module for each kind of magic."""
