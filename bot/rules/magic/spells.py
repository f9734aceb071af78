"""The three kinds of magic, behind one set of questions."""

from collections.abc import Mapping
from typing import NamedTuple

from attrs import frozen

from bot.errors import Forbidden, Rule
from bot.rules.combat import attacks
from bot.rules.engine.actor import Actor
from bot.rules.engine.resolution import Resolution
from bot.rules.engine.sums import Term
from bot.rules.magic import domains, mana, prepared_spells
from bot.rules.magic.prepared_spells import PreparedSpell
from bot.rules.model.character import Effect
from bot.rules.model.magic.domains import DomainMagic
from bot.rules.model.magic.mana import ManaMagic
from bot.rules.model.magic.saves import SaveMagic, Spell
from bot.rules.model.ruleset import Ruleset
from bot.rules.model.tracks import NO_DETAILS, WoundDetails


@frozen(kw_only=True)
class Casting:
    """One cast of a spell, as it was asked for."""

    spell: str
    modifier: int = 0
    recipient: int | None = None
    damage_type: str = ""
    lethality: str = ""
    details: WoundDetails = NO_DETAILS
    made_up: Spell | None = None


def system(rules: Ruleset) -> DomainMagic | ManaMagic | SaveMagic:
    if rules.magic is None:
        raise Forbidden(Rule.NO_SPELLS, ruleset=rules.name)
    return rules.magic


def known(actor: Actor) -> Mapping[str, object]:
    """Every spell that the character could name, whether or not they can cast it."""
    magic = system(actor.rules)
    return mana.known(actor, magic) if isinstance(magic, ManaMagic) else magic.spells


def castable(actor: Actor) -> list[str]:
    """The spells to offer. Where magic is only skill, those whose skills are on the sheet."""
    sheet = actor.sheet
    match magic := actor.rules.magic:
        case DomainMagic():
            return domains.castable(actor)
        case ManaMagic():
            return [
                name
                for name, design in mana.known(actor, magic).items()
                if name in sheet.spells
                or {design.college, design.realm} <= sheet.skills.keys()
                or any(charm.spell == name for charm in sheet.charms)
            ]
        case SaveMagic():
            return list(magic.spells) if is_caster(actor) else []
    return []


def is_caster(actor: Actor) -> bool:
    """Where the rules have no magic of their own, anyone may try."""
    if isinstance(actor.rules.magic, DomainMagic):
        return domains.has_magic(actor)
    trained = any(actor.rules.trait(skill).magical for skill in actor.sheet.skills)
    return trained or actor.rules.magic is None or actor.sheet.level is not None


def dispel_traits(actor: Actor) -> list[str]:
    """The traits that a caster rolls to lift a magical wound."""
    match magic := actor.rules.magic:
        case DomainMagic():
            return [actor.casting]
        case ManaMagic():
            return [actor.best(magic.colleges)]
        case SaveMagic():
            return list(magic.rolls)
    return [actor.best(actor.rules.healing.thaumaturgy)]


def _with_saves(actor: Actor, magic: SaveMagic, casting: Casting) -> PreparedSpell:
    name = casting.spell
    spell, source = casting.made_up or magic.spells[name], None
    if spell.damage is not None:
        source = prepared_spells.damage_source(
            actor, name, magic.profile, spell.damage, spell.wound_type, casting.details
        )
    lasts = spell.lasts or spell.modifier
    return PreparedSpell(
        name=name,
        roll=actor.pending_roll(
            magic.rolls, "attack", Term("modifier", casting.modifier), casting=True
        ),
        difficulty=spell.difficulty,
        save=spell.save,
        source=source,
        heals=spell.heals,
        effect=Effect(name, spell.modifier, spell.applies_to, until="fight") if lasts else None,
        rounds=spell.rounds,
    )


def prepare(actor: Actor, casting: Casting) -> PreparedSpell | None:
    """The spell as a roll against a difficulty. Magic by domains is opposed, and has none."""
    match magic := system(actor.rules):
        case ManaMagic():
            return mana.prepare(actor, magic, casting.spell, casting.modifier, casting.details)
        case SaveMagic():
            return _with_saves(actor, magic, casting)
    return None


class Aims(NamedTuple):
    nobody: bool  # it is worth casting with no target
    oneself: bool


def aims(actor: Actor, spell: str) -> Aims:
    """Whom a spell can be cast at, besides someone else."""
    if made := prepare(actor, Casting(spell=spell)):
        helps = made.effect or made.heals is not None
        return Aims(nobody=made.hostile or not helps, oneself=not made.hostile)
    magic = domains.system(actor.rules)
    entry = magic.spells[spell]
    return Aims(nobody=not magic.foci[entry.focus].ethereal, oneself=entry.does != "harm")


def cast(resolution: Resolution, caster: int, casting: Casting, targets: Mapping[int, str]) -> None:
    actor, magic = resolution.actor(caster), resolution.rules.magic
    if (made := prepare(actor, casting)) is None:
        source = domains.spell_source(
            actor, casting.spell, casting.damage_type, casting.lethality, casting.details
        )
        domains.cast(
            resolution,
            caster,
            source,
            targets,
            modifier=casting.modifier,
            recipient=casting.recipient,
        )
    elif casting.recipient is not None:
        raise Forbidden(Rule.NO_RECIPIENT, spell=casting.spell)
    elif casting.damage_type or casting.lethality:
        raise Forbidden(Rule.FIXED_DAMAGE, spell=casting.spell)
    elif isinstance(magic, ManaMagic):
        mana.cast(resolution, caster, magic, made, targets)
    else:
        with attacks.taking_action(resolution, caster):
            prepared_spells.cast_prepared(resolution, caster, made, targets)
