"""Attacks, damage, effects, healing and machines."""
