"""What every action is resolved with: a character's modifiers, sums of terms, and events."""
