"""Correcting an action after it is made: Change, Fudge points and Undo."""
