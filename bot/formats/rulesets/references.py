"""Checks that a ruleset's parts fit together: above all, that each name in it names something."""

import re
from itertools import pairwise

from bot.formats.rulesets.bounds import check_bounds, check_distinct
from bot.formats.rulesets.magic_references import check_magic
from bot.formats.rulesets.turn_references import check_turns
from bot.formats.strict import Mistake, among, describe, rising
from bot.rules.engine.checks import UNAWARE
from bot.rules.model.attack_profiles import MARKS, AttackProfile
from bot.rules.model.gifts import GiftOrFault, Pain, RollBonus, SkillCost
from bot.rules.model.names import fold
from bot.rules.model.progress import PointBuy, Slots
from bot.rules.model.ruleset import UNARMED, Ruleset
from bot.rules.model.tracks import StressTrack


def _check_traits(rules: Ruleset) -> None:
    lists = {"attributes": rules.attributes, "skills": rules.skills}
    check_distinct(("ladder.words", rules.ladder.words), *lists.items())
    leaders = [name for name, trait in rules.attributes.items() if not trait.follows]
    for key, traits in lists.items():
        for name, trait in traits.items():
            if name.startswith("@"):
                raise Mistake(f"{key}.{name}", describe(name), "a name that doesn't begin with @")
            among(f"{key}.{name}.follows", trait.follows, leaders, "an attribute that follows none")
            if isinstance(buy := rules.creation, PointBuy):
                among(f"{key}.{name}.cost", [trait.cost], buy.skill_costs, "a skill cost")
    among("initiative", [rules.initiative], rules.traits, "a trait")
    among("armour_skill", rules.armour_skill, rules.traits, "a trait")
    if rules.movement:
        among("movement.trait", [rules.movement.trait], rules.traits, "a trait")


def _check_track(key: str, track: StressTrack) -> None:
    names, least = list(track.levels), 0
    for rank, (name, level) in enumerate(track.levels.items()):
        here = f"{key}.levels.{name}"
        if name == "all":
            raise Mistake(here, describe(name), "another name, since that one means every level")
        if level.least < least:
            expected = f"{least} or more, since levels go mildest first"
            raise Mistake(f"{here}.least", str(level.least), expected)
        least = level.least
        among(f"{here}.overflows_to", level.overflows_to, names[rank:], "this level or a worse one")


def _check_tracks(rules: Ruleset) -> None:
    for name, track in rules.tracks.items():
        _check_track(f"tracks.{name}", track)
    for name, lethality in rules.lethalities.items():
        key, others = f"lethalities.{name}", [t for t in rules.tracks if t != lethality.track]
        among(f"{key}.track", [lethality.track], rules.tracks, "a track")
        among(f"{key}.also", lethality.also, others, "another track")
        if name in rules.tracks:  # `/damage track:` takes either, so they must agree
            among(f"{key}.track", [lethality.track], [name], "the track of the same name")
    damage_types = dict.fromkeys(rules.damage_types)
    check_distinct(("lethalities", rules.lethalities), ("damage_types", damage_types))


def _check_gear(rules: Ruleset) -> None:
    traits, held = rules.traits, {**rules.weapons, **rules.shields}
    listed = {f"weapons.{name}": each for name, each in rules.weapons.items()}
    check_distinct(("unarmed", {UNARMED: rules.unarmed}), ("weapons", rules.weapons))
    for key, weapon in {"unarmed": rules.unarmed, "own_weapon": rules.own_weapon, **listed}.items():
        among(f"{key}.skill", weapon.skill, traits, "a trait")
        among(f"{key}.damage_type", weapon.damage_type, rules.damage_types, "a damage type")
        among(f"{key}.wound_type", weapon.wound_type, rules.healing.wound_types, "a wound type")
        among(f"{key}.lethality", weapon.lethality, rules.lethalities, "a lethality")
        among(f"{key}.comes_with", weapon.comes_with, held, "a weapon or a shield")
    for name, armour in rules.armours.items():
        among(f"armours.{name}.against", armour.against, rules.damage_types, "a damage type")


def _check_gift_or_fault(key: str, entry: GiftOrFault, rules: Ruleset) -> None:
    for number, effect in enumerate(entry.effects, 1):
        here = f"{key}.effects.{number}"
        match effect:
            case RollBonus():
                among(f"{here}.traits", effect.traits, rules.traits, "a trait")
            case Pain():
                bodily = (track for track in rules.tracks.values() if track.kind == "body")
                levels = dict.fromkeys(level for track in bodily for level in track.levels)
                among(f"{here}.penalties", effect.penalties, levels, "a level of a body track")
                among(f"{here}.in_fight", effect.in_fight, levels, "a level of a body track")
            case SkillCost() if isinstance(buy := rules.creation, PointBuy):
                among(f"{here}.cost", [effect.cost], buy.skill_costs, "a skill cost")


def _check_profile(name: str, profile: AttackProfile, rules: Ruleset) -> None:
    key, traits, what = f"attacks.{name}", rules.traits, "a trait or a mark"
    armed = name == "weapon"
    if armed and not profile.rolls:
        raise Mistake(f"{key}.rolls", "nothing", what)
    rolled = {*traits, *(["@weapon"] if armed else ["@casting", "@focus"])}
    among(f"{key}.rolls", profile.rolls, sorted(rolled), what)
    among(f"{key}.offence", profile.offence, [*traits, *MARKS], what)
    among(f"{key}.defence", profile.defence, [*traits, *MARKS], what)
    among(f"{key}.muscle", profile.muscle, profile.offence, "a term of its offence")
    among(f"{key}.lethality", profile.lethality, rules.lethalities, "a lethality")
    for way, defence in profile.defences.items():
        if fold(way) == UNAWARE:
            raise Mistake(f"{key}.defences.{way}", describe(way), "a name that isn't taken")
        among(f"{key}.defences.{way}.rolls", defence.rolls, [*traits, "@weapon"], what)
    if profile.graze:
        rising(f"{key}.graze.steps", (least for least, _ in profile.graze.steps))


def _check_progress(rules: Ruleset) -> None:
    xp, creation = rules.advancement, rules.creation
    for key, costs in (("skills", xp.skills), ("attributes", xp.attributes)):
        for level in costs:
            if not re.fullmatch("else|0|-?[1-9][0-9]?", level):
                expected = 'a level, such as "-1" or "2", or else'
                raise Mistake(f"advancement.{key}.{level}", describe(level), expected)
    if isinstance(creation, Slots):
        for before, after in pairwise(creation.skills):
            if after > before:
                raise Mistake("creation.skills", f"{after} after {before}", "the best slot first")
    else:
        usual = rules.trait("").cost  # of a skill outside the list
        if usual not in creation.skill_costs:
            raise Mistake(f"creation.skill_costs.{usual}", "nothing", "a whole number")


def _check_recovery(rules: Ruleset) -> None:
    recovery, tracks = rules.recovery, rules.tracks
    for key, cleared in (("recovery.daily", recovery.daily), ("recovery.short", recovery.short)):
        among(key, cleared, tracks, "a track")
        for track, levels in cleared.items():
            among(f"{key}.{track}", levels, [*tracks[track].levels, "all"], "a level of that track")
    among("recovery.weekly", recovery.weekly, tracks, "a track")
    among("recovery.treats", recovery.treats, tracks, "a track")
    among("recovery.skills", recovery.skills, rules.traits, "a trait")
    every_level = dict.fromkeys(level for track in tracks.values() for level in track.levels)
    among("recovery.floor", recovery.floor, every_level, "a wound level")
    rising("recovery.results", recovery.results)
    for key, needed in (("skills", recovery.skills), ("results", recovery.results)):
        if recovery.treats and not needed:
            expected = "one or more, since a healer treats a track"
            raise Mistake(f"recovery.{key}", "nothing", expected)


def _check_healing(rules: Ruleset) -> None:
    healing, traits = rules.healing, rules.traits
    among("healing.constitution", [healing.constitution], traits, "a trait")
    among("healing.willpower", [healing.willpower], traits, "a trait")
    among("healing.therapy", healing.therapy, traits, "a trait")
    rising("healing.difficulties", (least for least, _ in healing.difficulties))
    if healing.on and not rules.recovery.skills:
        raise Mistake("recovery.skills", "nothing", "one or more, for treating a wound")
    damage_types = dict.fromkeys(rules.damage_types)
    check_distinct(("damage_types", damage_types), ("healing.wound_types", healing.wound_types))
    for name, kind in healing.wound_types.items():
        key = f"healing.wound_types.{name}"
        among(f"{key}.infection", kind.infection, healing.wound_types, "a wound type")
        if kind.letter and not (kind.letter.isalnum() and len(kind.letter) <= 2):
            raise Mistake(f"{key}.letter", describe(kind.letter), "one or two letters")


def check_ruleset(rules: Ruleset, sound: Ruleset | None = None) -> None:
    """Raises the first `Mistake` that could make play fail, hang or overflow a card.

    It is quicker when given a `sound` ruleset that is much like this one.
    """
    check_bounds(rules, sound=sound)
    _check_progress(rules)
    _check_traits(rules)
    _check_tracks(rules)
    _check_gear(rules)
    if "weapon" not in rules.attacks:
        raise Mistake("attacks.weapon", "nothing", "the profile that every weapon follows")
    for name, profile in rules.attacks.items():
        _check_profile(name, profile, rules)
    for key, entries in (("gifts", rules.gifts), ("faults", rules.faults)):
        for name, entry in entries.items():
            _check_gift_or_fault(f"{key}.{name}", entry, rules)
    _check_recovery(rules)
    _check_healing(rules)
    check_turns(rules)
    check_magic(rules)
