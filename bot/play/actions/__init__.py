"""An action is whatever rolls dice or deals a wound. Here are its kinds, and how one is made."""
