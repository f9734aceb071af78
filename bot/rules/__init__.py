"""The rules core: frozen values and pure functions, with no Discord, SQL, clock or sentences."""
