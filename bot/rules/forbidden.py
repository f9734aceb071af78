"""How the rules say no."""

from collections.abc import Sequence


class Forbidden(Exception):
    """A rule stops an act. `rule` is a key that `bot.cards.refusals` words, using `facts`."""

    def __init__(self, rule: str, /, **facts: str | int | Sequence[str]) -> None:
        super().__init__(rule, facts)
        self.rule = rule
        self.facts = facts


class Overrulable(Forbidden):
    """A rule that a GM may set aside with `force`."""
