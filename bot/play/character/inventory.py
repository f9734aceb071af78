"""`/character equip` and `/character give`."""

from attrs import evolve

from bot.errors import Refusal
from bot.formats import names
from bot.formats.sheets.gear import read_gear, write_gear
from bot.message import say
from bot.play import find_character
from bot.play.character import edit_commands, edits
from bot.play.character.edits import GEAR
from bot.play.context import GameContext, Notice
from bot.rules.engine.actor import Actor
from bot.rules.engine.sums import Who
from bot.rules.magic import infusions
from bot.rules.model.character import Character
from bot.rules.model.gear import Gear
from bot.rules.model.ruleset import Ruleset

_GEAR_OR_ITEM = (*GEAR, "item")


def _gear(sheet: Character, kind: str, name: str) -> Gear:
    worn = {"armour": [sheet.armour], "shield": [sheet.shield]}.get(kind, list(sheet.weapons))
    return next(gear for gear in worn if gear and gear.name == name)


def _taken_out(
    sheet: Character, rules: Ruleset, item: str, kind: str | None
) -> tuple[Character, str, str]:
    """Moves a spare out of the items and into use. Gives the sheet, its kind and its name."""
    kind = kind or edits.listed_kind(rules, item)
    if kind not in GEAR:
        told = "{item} isn't in the lists. Say with `kind` if it is a weapon, armour or a shield."
        raise Refusal(told, item=item)
    gear = read_gear(item, kind, rules)
    sheet = edits.with_gear(edits.with_items(sheet, item, -1), kind, gear)
    return edits.relabelled(sheet, item, gear.name), kind, gear.name


async def equip(
    game: GameContext,
    *,
    item: str,
    kind: str | None = None,
    off: bool = False,
    character: str | None = None,
) -> Notice:
    sheet, rules = await find_character.acting(game, character), game.rules
    arms = {name: rules.weapons.get(name) for name in Actor(sheet, rules).arms}
    if not off and (weapon := names.exact(item, arms)):
        return await _wield(game, sheet, weapon)
    found, name = edits.held(sheet, rules, item, GEAR if off else _GEAR_OR_ITEM)
    if off:
        stowed = edits.with_spare(edits.without(sheet, found, name), _gear(sheet, found, name))
        return await edits.save_and_announce(game, stowed, "{who} puts {name} away.", name=name)
    if found == "item":
        sheet, found, name = _taken_out(sheet, rules, name, kind and names.find(kind, GEAR, "kind"))
    if found == "weapon":
        return await _wield(game, sheet, name)
    return await edits.save_and_announce(game, sheet, "{who} has {name} on.", name=name)


async def _wield(game: GameContext, sheet: Character, weapon: str) -> Notice:
    actor = Actor(evolve(sheet, wielded=weapon), game.rules)
    told = "{who} wields {name}."
    if sheet.shield and not actor.shield:
        told += " It takes both hands, so the shield doesn't count."
    return await edits.save_and_announce(game, actor.sheet, told, name=weapon)


def _received(
    taker: Character, giver: Character, kind: str, name: str, count: int
) -> tuple[Character, str]:
    """The taker's sheet, and the thing's name on it. Gear goes into use if there is room."""
    if kind in GEAR:
        gear, in_use = _gear(giver, kind, name), edits.holdings(taker)[kind]
        if not (names.exact(name, in_use) if kind == "weapon" else in_use):
            return edits.with_gear(taker, kind, gear), name
        name = write_gear(gear)
    return edits.with_items(taker, name, count), names.exact(name, list(taker.items)) or name


def _enchanted(taker: Character, giver: Character, name: str, theirs: str) -> Character:
    """The taker's sheet with the enchantment of the item given, and the design of its spell."""
    if (charm := next((each for each in giver.charms if each.item == name), None)) is None:
        return taker
    if any(each.item == theirs for each in taker.charms):
        raise Refusal(
            "{who} has an enchanted {name} already, and a sheet holds one of each name. Give it to"
            " someone else.",
            who=taker.name,
            name=theirs,
        )
    design = {spell: each for spell, each in giver.spells.items() if spell == charm.spell}
    charms = (*taker.charms, evolve(charm, item=theirs))
    return evolve(taker, charms=charms, spells={**design, **taker.spells})


async def give(
    game: GameContext, *, item: str, to: str, count: int | None = None, character: str | None = None
) -> Notice:
    """Hands over gear or items: infused ones first, and an enchantment with the last one."""
    giver = await find_character.acting(game, character)
    taker = await find_character.named(game, to)
    if giver.id == taker.id:
        raise Refusal("{name} has it already. Give it to someone else.", name=giver.name)
    infused = infusions.labelled(giver)
    typed, number = edit_commands.counted(item, count, [*edits.every_name(giver), *infused])
    first = infused.get(names.exact(typed, list(infused)) or "")
    kind, name = edits.held(giver, game.rules, first.item if first else typed, _GEAR_OR_ITEM)
    alike = (each for each in giver.infusions if each.item == name)
    handed = sorted(alike, key=lambda each: bool(first and each.spell != first.spell))[:number]
    kept = list(giver.infusions)
    for infusion in handed:
        kept.remove(infusion)

    taker, theirs = _received(taker, giver, kind, name, number)
    received = (evolve(infusion, item=theirs) for infusion in handed)
    left = evolve(edits.without(giver, kind, name, number), infusions=tuple(kept))
    if len((await edits.save(game, left, lasting=False)).charms) < len(giver.charms):
        taker = _enchanted(taker, giver, name, theirs)
    await edits.save(game, evolve(taker, infusions=(*taker.infusions, *received)))
    told = "{giver} gives {taker} {name}" + (" ×{n:,}" if number > 1 else "")
    told += ", infused with {spells}." if handed else "."
    spells = [infusion.spell for infusion in handed[:5]]
    message = say(
        told, giver=Who.of(giver), taker=Who.of(taker), name=name, n=number, spells=spells
    )
    secret = game.is_gm and not (giver.known and taker.known)
    return await game.announce("give", message, secret=secret)
