"""Sentences that keep what users typed apart from our own words, so a card can escape it."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

from attrs import frozen

from bot.rules.sums import Who

Fact: TypeAlias = "str | int | Who | Words | Sequence[Fact]"

SOMEONE = "Someone"


@frozen
class Words:
    """A `str.format` template of ours, which may hold Markdown, and the facts that fill it."""

    template: str
    facts: Mapping[str, Fact]

    def text(self, escape: Callable[[str], str] = str) -> str:
        def fill(fact: Fact) -> str | int:
            match fact:
                case int():
                    return fact
                case str():
                    return escape(fact)
                case Who():
                    return escape(fact.name)
                case Words():
                    return fact.text(escape)
            return ", ".join(str(fill(each)) for each in fact)

        return self.template.format_map({key: fill(fact) for key, fact in self.facts.items()})


def say(template: str, /, **facts: Fact) -> Words:
    """Never build the template from a user's text: pass that as a fact."""
    return Words(template, facts)


class Refusal(Exception):
    """Stops a command and changes nothing. It names the cause and the way out."""

    def __init__(self, template: str, /, **facts: Fact) -> None:
        self.words = Words(template, facts)
        super().__init__(self.words.text())
