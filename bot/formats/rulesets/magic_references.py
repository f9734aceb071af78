"""Checks that each name in a ruleset's magic is a trait, track or the like that it has."""

from typing import assert_never

from bot.formats.strict import among
from bot.rules.model.effects import KINDS
from bot.rules.model.magic.domains import DomainMagic
from bot.rules.model.magic.mana import ManaMagic
from bot.rules.model.magic.saves import SaveMagic
from bot.rules.model.ruleset import Ruleset


def _check_domains(magic: DomainMagic, rules: Ruleset) -> None:
    among("magic.control", [magic.control], rules.traits, "a trait")
    among("magic.strain_track", [magic.strain_track], rules.tracks, "a track")
    among("magic.heals", magic.heals, rules.tracks, "a track")
    for way, attributes in magic.casting.items():
        among(f"magic.casting.{way}", attributes, rules.attributes, "an attribute")
    for domain, foci in magic.domains.items():
        among(f"magic.domains.{domain}", foci, magic.foci, "a focus")
    for name, focus in magic.foci.items():
        among(f"magic.foci.{name}.skill", focus.skill, rules.traits, "a trait")
    skilled = [name for name, focus in magic.foci.items() if focus.skill]
    profiles = [name for name in rules.attacks if name != "weapon" and rules.attacks[name].rolls]
    for name, spell in magic.spells.items():
        key = f"magic.spells.{name}"
        among(f"{key}.focus", [spell.focus], skilled, "a focus that has a skill")
        among(f"{key}.profile", [spell.profile], profiles, "a spell's attack profile")
        among(f"{key}.damage_type", spell.damage_type, rules.damage_types, "a damage type")


def _check_mana(magic: ManaMagic, rules: Ruleset) -> None:
    among("magic.profile", [magic.profile], rules.attacks, "an attack profile")
    among("magic.pool_trait", [magic.pool_trait], rules.traits, "a trait")
    among("magic.colleges", magic.colleges, rules.skills, "a skill")
    among("magic.realms", magic.realms, rules.skills, "a skill")
    among("magic.effects", magic.effects, rules.ladder.words, "a ladder word")
    among("magic.modifiers", magic.modifiers, magic.effects, "an effect")
    among("magic.kinds", magic.kinds, magic.colleges, "a College")
    among("magic.touch", magic.touch, magic.ranges, "a range")
    affected = dict.fromkeys((*KINDS, *rules.traits))
    for name, spell in magic.spells.items():
        key = f"magic.spells.{name}"
        among(f"{key}.college", [spell.college], magic.colleges, "a College")
        among(f"{key}.realm", [spell.realm], magic.realms, "a Realm")
        among(f"{key}.effect", [spell.effect], magic.effects, "an effect")
        among(f"{key}.duration", spell.duration, magic.durations, "a duration")
        among(f"{key}.casting_time", spell.casting_time, magic.casting_times, "a casting time")
        among(f"{key}.range", spell.range, magic.ranges, "a range")
        among(f"{key}.modifies", spell.modifies, affected, "a trait or a kind of roll")
        among(f"{key}.condition", spell.condition, rules.conditions, "a condition")


def _check_saves(magic: SaveMagic, rules: Ruleset) -> None:
    among("magic.profile", [magic.profile], rules.attacks, "an attack profile")
    among("magic.rolls", magic.rolls, rules.traits, "a trait")
    among("magic.saves", magic.saves, rules.traits, "a trait")
    affected = dict.fromkeys((*KINDS, *rules.traits))
    for name, spell in magic.spells.items():
        key = f"magic.spells.{name}"
        among(f"{key}.save", spell.save, magic.saves, "a save")
        among(f"{key}.applies_to", spell.applies_to, affected, "a trait or a kind of roll")
        among(f"{key}.condition", spell.condition, rules.conditions, "a condition")


def check_magic(rules: Ruleset) -> None:
    match magic := rules.magic:
        case None:
            return
        case DomainMagic():
            _check_domains(magic, rules)
        case ManaMagic():
            _check_mana(magic, rules)
        case SaveMagic():
            _check_saves(magic, rules)
        case _:
            assert_never(magic)
    types = rules.healing.wound_types
    for name, spell in magic.spells.items():
        among(f"magic.spells.{name}.wound_type", spell.wound_type, types, "a wound type")
