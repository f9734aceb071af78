"""Attacks, defences, damage, wounds and the order of a fight."""
