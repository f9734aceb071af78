"""The card that reports an action, such as a roll, an attack, a spell or a rest."""
