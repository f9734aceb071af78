"""How the rules say no."""

from collections.abc import Sequence

from bot.message import Fact, Message


class Forbidden(Exception):
    """A rule stops an act. `rule` is a key that `bot.cards.refusals` words, using `facts`."""

    def __init__(self, rule: str, /, **facts: str | int | Sequence[str]) -> None:
        super().__init__(rule, facts)
        self.rule = rule
        self.facts = facts


class Overrulable(Forbidden):
    """A rule that a GM may set aside with `force`."""


class Refusal(Exception):
    """Stops a command and changes nothing. It names the cause and the way out."""

    def __init__(self, template: str, /, **facts: Fact) -> None:
        self.message = Message(template, facts)
        super().__init__(self.message.text())
