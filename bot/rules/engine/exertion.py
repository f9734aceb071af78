"""Passing out: what an effort does to someone whose wounds have left them `fading`."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.rules.engine import health
from bot.rules.engine.actor import Actor
from bot.rules.engine.events import Remark
from bot.rules.engine.resolution import Resolution
from bot.rules.model.character import Character
from bot.rules.model.ruleset import Ruleset


def is_fading(sheet: Character, rules: Ruleset) -> bool:
    return "fading" in health.states(sheet, rules)


def exert(resolution: Resolution, before: Actor) -> None:
    """Knocks out someone who was fading `before` an effort and still is, as it may heal them."""
    now = resolution.actor(before.sheet.id)
    throughout = all(is_fading(each.sheet, resolution.rules) for each in (before, now))
    if throughout and not (before.out or now.sheet.exerted):
        resolution.change(now.sheet.id, exerted=True)
        resolution.tell(Remark(now.who, "passes_out"))


@contextmanager
def if_physical(resolution: Resolution, character: int) -> Iterator[None]:
    """Wraps an action, which is an effort if the character rolls a physical trait in it."""
    before = resolution.actor(character)
    yield
    rolled = (trait for whose, trait in resolution.rolled if whose == character)
    physical = any(resolution.rules.trait(trait).physical for trait in rolled)
    if physical and character not in resolution.unwitting:
        exert(resolution, before)
