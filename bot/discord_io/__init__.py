"""The front desk: takes each interaction from Discord to play, and its card back."""
