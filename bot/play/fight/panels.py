"""The tracker's Attack and Cast buttons, and the private panels that they open."""

from typing import NamedTuple

from attrs import evolve, frozen

from bot.errors import Refusal
from bot.formats import names
from bot.play import acted, find_character
from bot.play.actions.kinds import Attack, Cast, Target
from bot.play.actions.performing import Report, perform
from bot.play.context import GameContext
from bot.play.fight import tracker, turns
from bot.play.targets import Candidate, targets
from bot.rules.engine.sums import Who
from bot.rules.magic import infusions
from bot.rules.magic.interface import Aims
from bot.rules.magic.kinds import magic_of
from bot.rules.model.character import Character

NOBODY = 0  # the target of a spell that has none
INFUSED = "✦ "  # marks an infused item among the weapons


class PanelId(NamedTuple):
    """Which panel a tap came from. Each character acts once from one, and only on that turn."""

    fight: int
    turn: int
    panel: int


@frozen
class AttackPanel:
    panel_id: PanelId
    attacker: Who
    weapon: str
    weapons: tuple[str, ...]
    targets: tuple[Candidate, ...]
    page: int  # of the targets
    menu_page: int


@frozen
class MobPanel:
    panel_id: PanelId
    attackers: tuple[Who, ...]  # those who are still to act
    acted: tuple[Who, ...]
    targets: tuple[Candidate, ...]
    start: int  # the first attacker shown
    page: int


@frozen
class CastPanel:
    panel_id: PanelId
    caster: Who
    spells: tuple[str, ...]
    spell: str | None
    untargeted: bool
    kindly: bool
    targets: tuple[Candidate, ...]
    page: int  # of the targets
    menu_page: int


@frozen
class Acted:
    """An action that was made from a panel."""

    report: Report
    rest: MobPanel | None = None  # for those of a mob who are still to act


def _panel_id(game: GameContext, fight: int) -> PanelId:
    turn = turns.fight_on_button(game, fight).turn
    return PanelId(fight, turn.number, game.caller.interaction or 0)


async def _own_character(game: GameContext, panel_id: PanelId, character: int) -> Character:
    turns.fight_on_button(game, panel_id.fight, panel_id.turn)
    return await find_character.own(game, character)


async def _weapons(game: GameContext, sheet: Character) -> dict[str, Attack]:
    """The panel's choices, by label: each weapon, and each infused item that one can deliver."""
    actor = await game.actor(sheet)
    wielded = actor.wielded.name
    choices = {name: Attack(actor=sheet.id, weapon=name) for name in (wielded, *actor.arms)}
    for each in sheet.infusions:
        if (carrier := infusions.carrier(actor, each)) is not None:
            label = carrier or f"{wielded} with {each.item}"
            infused = evolve(choices[carrier or wielded], item=each.item, holding=each.spell)
            choices[f"{INFUSED}{label}: {each.spell}"] = infused
    return choices


async def attack_panel(
    game: GameContext,
    *,
    panel_id: PanelId,
    character: int,
    weapon: str = "",
    page: int = 0,
    menu_page: int = 0,
) -> AttackPanel:
    sheet = await _own_character(game, panel_id, character)
    weapons = await _weapons(game, sheet)
    chosen = names.from_tag(weapon, weapons, "weapon") if weapon else next(iter(weapons))
    foes = await targets(game, {sheet.id}, npcs_first=not sheet.npc)
    if not foes:
        raise Refusal("There is nobody on the tracker to attack. A GM can `/fight add` someone.")
    return AttackPanel(panel_id, Who.of(sheet), chosen, tuple(weapons), foes, page, menu_page)


async def _mob(game: GameContext, panel_id: PanelId) -> MobPanel:
    sheets = await game.ledger.several(Character, game.fight.acting)
    ids = await acted.this_turn(game, game.fight, sheets)
    done = tuple(Who.of(sheet) for sheet in sheets.values() if sheet.id in ids)
    able = (sheet for sheet in sheets.values() if not tracker.unable(sheet, game.rules))
    waiting = tuple(Who.of(sheet) for sheet in able if sheet.id not in ids)
    foes = await targets(game, sheets.keys(), npcs_first=False)
    return MobPanel(panel_id, waiting, done, foes, start=0, page=0)


async def mob_panel(
    game: GameContext, *, panel_id: PanelId, start: int = 0, page: int = 0
) -> MobPanel:
    game.require_gm("act for a mob")
    turns.fight_on_button(game, panel_id.fight, panel_id.turn)
    mob = await _mob(game, panel_id)
    if not mob.targets or not (mob.attackers or mob.acted):
        raise Refusal("There is nobody for this mob to attack, or none of them can.")
    return evolve(mob, start=start, page=page)


async def open_attack(game: GameContext, fight: int) -> AttackPanel | MobPanel:
    panel_id = _panel_id(game, fight)
    if game.is_gm and len(game.fight.acting) > 1:
        return await mob_panel(game, panel_id=panel_id)
    attacker = await find_character.at_tracker(game)
    return await attack_panel(game, panel_id=panel_id, character=attacker.id)


async def _once(game: GameContext, panel_id: PanelId, sheet: Character) -> str:
    """The journal's key for this character's one action from the panel. Refuses a second."""
    once = f"{panel_id.panel}:{sheet.id}"
    if await game.journal.taken(once):
        raise Refusal(
            "{name} has already acted from this panel. Use Change on the card, or the tracker"
            " for another action.",
            name=sheet.name,
        )
    return once


async def attack(
    game: GameContext, *, panel_id: PanelId, character: int, weapon: str, target: int
) -> Acted:
    """A target's button on an attack panel. A mob's names no weapon, and each uses their own."""
    sheet = await _own_character(game, panel_id, character)
    foe = await find_character.by_id(game, target)
    of_mob = not weapon and game.is_gm and sheet.id in game.fight.acting
    if of_mob and await acted.this_turn(game, game.fight, [sheet.id]):
        raise Refusal(
            "{name} has already acted this turn. Use Change on the card, or `/attack` with"
            " `character` for a second action.",
            name=sheet.name,
        )
    once, weapons = await _once(game, panel_id, sheet), await _weapons(game, sheet)
    base = weapons[names.from_tag(weapon, weapons, "weapon")] if weapon else Attack(actor=sheet.id)
    report = await perform(game, evolve(base, targets=(Target(foe.id),)), [sheet, foe], once=once)
    rest = await _mob(game, panel_id) if of_mob else None
    return Acted(report, rest if rest and rest.attackers and rest.targets else None)


async def cast_panel(
    game: GameContext,
    *,
    panel_id: PanelId,
    character: int,
    spell: str = "",
    page: int = 0,
    menu_page: int = 0,
) -> CastPanel:
    sheet = await _own_character(game, panel_id, character)
    actor, magic = await game.actor(sheet), magic_of(game.rules)
    if not (spells := tuple(magic.castable(actor))):
        raise Refusal("{name} can cast nothing just now. `/magic list` says why.", name=sheet.name)
    chosen = names.from_tag(spell, spells, "spell") if spell else None
    aims = magic.aims(actor, chosen) if chosen else Aims(nobody=False, oneself=False)
    if aims.oneself:  # a kindly spell, so the caster's own side comes first
        offered = await targets(game, (), npcs_first=sheet.npc)
    else:
        offered = await targets(game, {sheet.id}, npcs_first=not sheet.npc)
    return CastPanel(
        panel_id, Who.of(sheet), spells, chosen, aims.nobody, aims.oneself, offered, page, menu_page
    )


async def open_cast(game: GameContext, fight: int) -> CastPanel:
    panel_id = _panel_id(game, fight)
    caster = await find_character.at_tracker(game)
    return await cast_panel(game, panel_id=panel_id, character=caster.id)


async def cast(
    game: GameContext, *, panel_id: PanelId, character: int, spell: str, target: int
) -> Acted:
    """A target's button on a cast panel."""
    sheet = await _own_character(game, panel_id, character)
    once = await _once(game, panel_id, sheet)
    name = names.from_tag(spell, magic_of(game.rules).castable(await game.actor(sheet)), "spell")
    foes = [] if target == NOBODY else [await find_character.by_id(game, target)]
    action = Cast(actor=sheet.id, targets=tuple(Target(f.id) for f in foes), spell=name)
    return Acted(await perform(game, action, [sheet, *foes], once=once))
