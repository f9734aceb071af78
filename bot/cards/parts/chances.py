"""A chance as a card writes it."""

from fractions import Fraction


def percent(chance: Fraction) -> str:
    """To one decimal place, with halves rounded up."""
    tenths = int(chance * 1000 + Fraction(1, 2))
    return f"{tenths // 10}.{tenths % 10}%"
