"""Picks the kind of magic that a ruleset uses."""

from collections.abc import Mapping
from typing import assert_never

from bot.errors import Forbidden, Rule
from bot.rules.engine.actor import Actor
from bot.rules.magic.domains import DomainSystem
from bot.rules.magic.interface import Casting, DifficultySystem, MagicSystem, SpellEntry
from bot.rules.magic.mana import ManaSystem
from bot.rules.magic.prepared_spells import PreparedSpell
from bot.rules.magic.saves import SaveSystem
from bot.rules.model.magic.domains import DomainMagic
from bot.rules.model.magic.mana import ManaMagic
from bot.rules.model.magic.saves import SaveMagic
from bot.rules.model.ruleset import Ruleset


class NoMagic(DifficultySystem):
    """The rules have no spells, and anyone may try to lift a magical wound."""

    def known(self, actor: Actor) -> Mapping[str, SpellEntry]:
        raise Forbidden(Rule.NO_SPELLS, ruleset=self.rules.name)

    def prepare(self, actor: Actor, casting: Casting, target: Actor | None = None) -> PreparedSpell:
        raise Forbidden(Rule.NO_SPELLS, ruleset=self.rules.name)

    def castable(self, actor: Actor) -> list[str]:
        return []

    def is_caster(self, actor: Actor) -> bool:
        return True

    def dispel_traits(self, actor: Actor) -> list[str]:
        return [actor.best(self.rules.healing.thaumaturgy)]


def magic_of(rules: Ruleset) -> MagicSystem:
    match data := rules.magic:
        case DomainMagic():
            return DomainSystem(rules, data)
        case ManaMagic():
            return ManaSystem(rules, data)
        case SaveMagic():
            return SaveSystem(rules, data)
        case None:
            return NoMagic(rules)
    assert_never(data)
