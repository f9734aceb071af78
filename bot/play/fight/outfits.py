"""Gives a foe the gear and the side that their line names, and says what they fight with."""

from collections.abc import Iterator

from attrs import evolve

from bot.errors import Refusal
from bot.formats import sheets
from bot.formats.rosters import Foe
from bot.formats.sheets import foe_gear
from bot.formats.sheets.gear import Kind
from bot.message import Message, say, sentences
from bot.rules.engine.actor import Actor
from bot.rules.model.character import Character
from bot.rules.model.gear import Gear
from bot.rules.model.names import fold
from bot.rules.model.ruleset import UNARMED, Ruleset


def _in_use(sheet: Character) -> list[tuple[Kind, Gear]]:
    held: list[tuple[Kind, Gear]] = [("weapon", gear) for gear in sheet.weapons]
    held += [("armour", sheet.armour)] if sheet.armour else []
    held += [("shield", sheet.shield)] if sheet.shield else []
    return held


def _label(gear: Gear) -> str:
    return gear.label + ("" if gear.value is None else f" ({gear.value:+d})")


def _place(kind: Kind, gear: Gear) -> tuple[Kind, str]:
    """A sheet has room for one armour, one shield, and one weapon of each name."""
    return kind, fold(gear.name) if kind == "weapon" else ""


def _read(rules: Ruleset, sheet: Character, foe: Foe) -> dict[tuple[Kind, str], Gear]:
    typed = [(each, foe_gear.ANY) for each in foe.carries]
    typed += [(each, foe_gear.WORN) for each in foe.wears]
    given: dict[tuple[Kind, str], Gear] = {}
    for text, kinds in typed:
        kind, gear = foe_gear.read(text, kinds, rules, _in_use(sheet))
        if (other := given.setdefault(_place(kind, gear), gear)) != gear:
            problem = "{name} can't use both {one} and {other}. Keep one."
            raise Refusal(problem, name=sheet.name, one=_label(other), other=_label(gear))
    return given


def outfitted(rules: Ruleset, sheet: Character, foe: Foe) -> Character:
    """The sheet with what the line says of it. The first weapon that is named is wielded.

    A new copy's gear gives way to what is named. A saved sheet's never does, so that is refused.
    """
    ally = sheet.ally if foe.ally is None else foe.ally
    sheet = evolve(sheet, ally=ally, minion=sheet.minion or foe.minion)
    if not (given := _read(rules, sheet, foe)):
        return sheet
    had = {_place(kind, gear): gear for kind, gear in _in_use(sheet)}
    for place, gear in given.items():
        if had.get(place, gear) != gear and sheet.id:
            raise Refusal(
                "{name} has {old}, which {new} would replace. Change their sheet with"
                " `/character add`, or bring in a copy by giving a count of 1.",
                name=sheet.name,
                old=_label(had[place]),
                new=_label(gear),
            )
    now, arms = had | given, Actor(sheet, rules).arms
    # Fists, or a hatchet to throw, can be wielded without being listed.
    weapons = (
        g for p, g in now.items() if p[0] == "weapon" and (p in had or g not in arms.values())
    )
    sheet = evolve(
        sheet,
        weapons=tuple(weapons),
        armour=now.get(("armour", "")),
        shield=now.get(("shield", "")),
        wielded=next((g.name for (kind, _), g in given.items() if kind == "weapon"), sheet.wielded),
    )
    sheets.check_sheet(sheet, rules)
    return sheet


def _gear(actor: Actor) -> Iterator[Message]:
    sheet, weapon = actor.sheet, actor.wielded
    others = [_label(gear) for gear in sheet.weapons if gear != weapon]
    told = "Unarmed" if weapon.name == UNARMED else "Fights with {weapon}"
    told += ", in {armour}" if sheet.armour else ""
    yield say(told + ".", weapon=_label(weapon), armour=_label(sheet.armour or weapon))
    if (weapon.name != UNARMED or others) and actor.unskilled_with(weapon):
        skill = actor.skill_with(weapon)
        told = "Has no {skill} skill, so rolls at {level:+d}."
        yield say(told, skill=skill, level=actor.level(skill))
    if sheet.shield:
        unused = "" if actor.shield else ", unused with both hands on a weapon"
        yield say("Carries {shield}" + unused + ".", shield=_label(sheet.shield))
    for figure, value, side in (("ODF", sheet.odf, "offence"), ("DDF", sheet.ddf, "defence")):
        if value is not None:
            yield say(f"{figure} {{value:+d}} is the whole {side} in damage.", value=value)
    if others:
        yield say("Also has {others}" + (" and more." if others[3:] else "."), others=others[:3])


def described(rules: Ruleset, sheet: Character, foe: Foe) -> Message:
    """What an NPC fights with and whose side they take, and which of it outlasts the fight."""
    told = list(_gear(Actor(sheet, rules)))
    if (foe.carries or foe.wears) and not sheet.extra:
        told.append(say("The gear stays on their sheet, beside what they had."))
    if sheet.status == "companion":
        told.append(say("The party's companion."))
    elif sheet.ally:
        lasting = "An ally, in later fights too, until `/fight add` with `ally:False`."
        told.append(say("An ally." if sheet.extra else lasting))
    elif foe.ally is False and not sheet.extra:
        told.append(say("A foe, in later fights too."))
    return sentences(*told)
