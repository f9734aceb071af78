"""Magic by saves: a spell is rolled against its difficulty, and a target may roll to resist."""

from collections.abc import Mapping

from attrs import evolve, frozen

from bot.errors import Forbidden, Rule
from bot.rules.combat.blows import with_wound_type
from bot.rules.engine import effects
from bot.rules.engine.actor import Actor
from bot.rules.engine.sums import Term
from bot.rules.magic.interface import Casting, DifficultySystem
from bot.rules.magic.prepared_spells import PreparedSpell, aimed_kinds, damage_source
from bot.rules.model.effects import Effect
from bot.rules.model.magic.saves import SaveMagic, Spell
from bot.rules.model.ruleset import Ruleset


def require(rules: Ruleset) -> SaveMagic:
    """The ruleset's magic by saves, for what only this kind can do."""
    if not isinstance(rules.magic, SaveMagic):
        raise Forbidden(Rule.NO_MADE_UP_SPELLS)
    return rules.magic


@frozen
class SaveSystem(DifficultySystem):
    data: SaveMagic

    def known(self, actor: Actor) -> Mapping[str, Spell]:
        return self.data.spells

    def castable(self, actor: Actor) -> list[str]:
        return list(self.data.spells) if self.is_caster(actor) else []

    def dispel_traits(self, actor: Actor) -> list[str]:
        return list(self.data.rolls)

    def prepare(self, actor: Actor, casting: Casting, target: Actor | None = None) -> PreparedSpell:
        rules, name, modifier = self.rules, casting.spell, Term("modifier", casting.modifier)
        spell, source = casting.made_up or self.data.spells[name], None
        if spell.damage is not None:
            source = damage_source(rules, name, self.data.profile, spell.damage, spell.wound_type)
            source = with_wound_type(source, rules, casting.details)
        hostile = source is not None or bool(spell.save)
        kinds = aimed_kinds(casting.aimed, hostile=hostile, touch=spell.touch)
        return PreparedSpell(
            name=name,
            roll=actor.pending_roll(self.data.rolls, "attack", modifier, casting=True, also=kinds),
            difficulty=spell.difficulty,
            save=spell.save,
            source=source,
            heals=spell.heals,
            effect=self._effect(name, spell),
            touch=spell.touch,
            rounds=spell.rounds,
        )

    def _effect(self, name: str, spell: Spell) -> Effect | None:
        if not (spell.lasts or spell.modifier or spell.condition):
            return None
        effect = effects.of_spell(name, spell.condition, self.rules)
        return evolve(effect, modifier=spell.modifier, applies_to=spell.applies_to)
