"""The tracker's Attack and Cast buttons, and the private panels that they open."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from attrs import evolve, frozen

from bot import limits
from bot.errors import Refusal
from bot.formats import names
from bot.play import acted, find_character, options
from bot.play.actions.kinds import Attack, Cast, Target
from bot.play.actions.performing import Report, perform
from bot.play.context import GameContext
from bot.play.fight import turns
from bot.play.targets import Candidate, targets
from bot.rules.combat import distance
from bot.rules.engine.sums import Who
from bot.rules.magic import infusions
from bot.rules.magic.interface import Aims, Casting, Price
from bot.rules.magic.kinds import magic_of
from bot.rules.model.character import Character
from bot.rules.model.ruleset import Ruleset

NOBODY = 0  # the target of a spell that has none
NO_FIGHT = 0  # of a Cast panel that was opened where there was none
MOB_SHOWN = 5  # attackers, each of whom takes a row
INFUSED = "✦ "  # marks an infused item among the weapons


class PanelId(NamedTuple):
    """Which panel a tap came from. Each character acts once from one, and only on that turn."""

    fight: int
    turn: int
    panel: int


def setting(name: str, modifier: int) -> str:
    """A weapon or spell with a modifier, as an id holds them: a tag, and any signed number."""
    return names.tag(name) + (f"{modifier:+d}" if modifier else "")


def _read_setting(text: str, among: Iterable[str], what: str) -> tuple[str, int]:
    signed = re.fullmatch(r"(.*)([+-][0-9]{1,3})", text)
    tag, modifier = (signed[1], int(signed[2])) if signed else (text, 0)
    return names.from_tag(tag, among, what), options.modifier(modifier)


@frozen
class AttackPanel:
    panel_id: PanelId
    attacker: Who
    weapon: str
    modifier: int
    weapons: tuple[str, ...]
    targets: tuple[Candidate, ...]
    page: int  # of the targets
    menu_page: int


@frozen
class MobAttacker:
    who: Who
    targets: tuple[Candidate, ...]
    carries: int | None  # the furthest that they can strike this turn, if they must close to
    moves: int | None  # made this turn, if they can make another


@frozen
class MobPanel:
    panel_id: PanelId
    attackers: tuple[MobAttacker, ...]  # those of the rest who are shown
    waiting: int  # how many are still to act
    acted: tuple[Who, ...]
    start: int  # the first attacker shown
    page: int


@frozen
class CastPanel:
    panel_id: PanelId
    caster: Who
    spells: tuple[str, ...]
    spell: str | None
    modifier: int
    untargeted: bool
    kindly: bool
    targets: tuple[Candidate, ...]
    page: int  # of the targets
    menu_page: int
    rules: Ruleset
    can_design: bool
    mana: int | None  # in their pool now, if spells cost any
    prices: tuple[Price, ...]  # of the spell, at one target and then at each further one


@frozen
class Acted:
    """An action that was made from a panel."""

    report: Report
    rest: MobPanel | None = None  # for those of a mob who are still to act


def new_id(game: GameContext, fight: int) -> PanelId:
    """The id of a panel that this interaction opens."""
    turn = turns.fight_on_button(game, fight).turn
    return PanelId(fight, turn.number, game.caller.interaction or 0)


async def own_character(game: GameContext, panel_id: PanelId, character: int) -> Character:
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
    sheet = await own_character(game, panel_id, character)
    weapons = await _weapons(game, sheet)
    chosen, modifier = _read_setting(weapon or setting(next(iter(weapons)), 0), weapons, "weapon")
    foes = await targets(game, sheet, {sheet.id})
    if not foes:
        raise Refusal("There is nobody on the tracker to attack. A GM can `/fight add` someone.")
    return AttackPanel(
        panel_id, Who.of(sheet), chosen, modifier, tuple(weapons), foes, page, menu_page
    )


async def _mob_attacker(game: GameContext, sheet: Character) -> MobAttacker:
    actor, foes = await game.actor(sheet), await targets(game, sheet, game.fight.acting)
    carries = distance.reach(actor, actor.wielded) + distance.move_left(actor)
    moves = distance.moves_made(actor) if distance.can_move(actor) else None
    ranged = game.rules.weapon(actor.wielded).range
    return MobAttacker(actor.who, foes, None if ranged else carries, moves)


async def _mob(game: GameContext, panel_id: PanelId, start: int = 0, page: int = 0) -> MobPanel:
    sheets = await game.ledger.several(Character, game.fight.acting)
    ids = await acted.this_turn(game, game.fight, sheets)
    done = tuple(Who.of(sheet) for sheet in sheets.values() if sheet.id in ids)
    actors = [await game.actor(sheet) for sheet in sheets.values() if sheet.id not in ids]
    waiting = [each.sheet for each in actors if not (each.out or each.barred("action"))]
    start = start if start < len(waiting) else 0
    shown = [await _mob_attacker(game, sheet) for sheet in waiting[start : start + MOB_SHOWN]]
    return MobPanel(panel_id, tuple(shown), len(waiting), done, start, page)


async def rest_of_mob(game: GameContext, panel_id: PanelId, sheet: Character) -> MobPanel | None:
    """The panel for those still to act, after one of a mob has."""
    if not game.is_gm or sheet.id not in game.fight.acting or len(game.fight.acting) < 2:
        return None
    rest = await _mob(game, panel_id)
    return rest if rest.attackers and rest.attackers[0].targets else None


async def mob_panel(
    game: GameContext, *, panel_id: PanelId, start: int = 0, page: int = 0
) -> MobPanel:
    game.require_gm("act for a mob")
    turns.fight_on_button(game, panel_id.fight, panel_id.turn)
    mob = await _mob(game, panel_id, start, page)
    if len(game.fight.acting) == len(game.fight.present) or not (mob.attackers or mob.acted):
        raise Refusal("There is nobody for this mob to attack, or none of them can.")
    return mob


async def open_attack(game: GameContext, fight: int) -> AttackPanel | MobPanel:
    panel_id = new_id(game, fight)
    if game.is_gm and len(game.fight.acting) > 1:
        return await mob_panel(game, panel_id=panel_id)
    attacker = await find_character.at_tracker(game)
    return await attack_panel(game, panel_id=panel_id, character=attacker.id)


async def once(game: GameContext, panel_id: PanelId, sheet: Character) -> str:
    """The journal's key for this character's one action from the panel. Refuses a second."""
    key = f"{panel_id.panel}:{sheet.id}"
    if await game.journal.taken(key):
        raise Refusal(
            "{name} has already acted from this panel. Use Change on the card, or the tracker"
            " for another action.",
            name=sheet.name,
        )
    return key


async def _picked(game: GameContext, ids: Sequence[int]) -> list[Character]:
    if len(ids) > limits.TARGETS:
        raise Refusal("Pick at most {limit} at once.", limit=limits.TARGETS)
    return [await find_character.by_id(game, each) for each in dict.fromkeys(ids) if each != NOBODY]


async def attack(
    game: GameContext, *, panel_id: PanelId, character: int, weapon: str, picked: tuple[int, ...]
) -> Acted:
    """An attack panel's target, or several. A mob's names no weapon, and each uses their own."""
    sheet = await own_character(game, panel_id, character)
    if not (foes := await _picked(game, picked)):
        raise Refusal("An attack needs a target. Pick one.")
    of_mob = not weapon and game.is_gm and sheet.id in game.fight.acting
    if of_mob and await acted.this_turn(game, game.fight, [sheet.id]):
        raise Refusal(
            "{name} has already acted this turn. Use Change on the card, or `/attack` with"
            " `character` for a second action.",
            name=sheet.name,
        )
    key, base = await once(game, panel_id, sheet), Attack(actor=sheet.id)
    if weapon:
        weapons = await _weapons(game, sheet)
        chosen, modifier = _read_setting(weapon, weapons, "weapon")
        base = evolve(weapons[chosen], modifier=modifier)
    action = evolve(base, targets=tuple(Target(foe.id) for foe in foes))
    report = await perform(game, action, [sheet, *foes], once=key)
    return Acted(report, await rest_of_mob(game, panel_id, sheet) if of_mob else None)


async def _caster(game: GameContext, panel_id: PanelId, character: int) -> Character:
    if panel_id.fight == NO_FIGHT:
        return await find_character.own(game, character)
    return await own_character(game, panel_id, character)


async def cast_panel(
    game: GameContext,
    *,
    panel_id: PanelId,
    character: int,
    spell: str = "",
    page: int = 0,
    menu_page: int = 0,
) -> CastPanel:
    sheet = await _caster(game, panel_id, character)
    actor, magic = await game.actor(sheet), magic_of(game.rules)
    spells, can_design, mana = (
        tuple(magic.castable(actor)),
        magic.can_design(actor),
        magic.mana(actor),
    )
    if not (spells or can_design):
        raise Refusal("{name} can cast nothing just now. `/magic list` says why.", name=sheet.name)
    chosen, modifier = _read_setting(spell, spells, "spell") if spell else (None, 0)
    aims = magic.aims(actor, chosen) if chosen else Aims(nobody=False, oneself=False)
    offered = await targets(game, sheet, () if aims.oneself else {sheet.id}, kindly=aims.oneself)
    counts = range(1, min(max(1, len(offered)), limits.TARGETS) + 1)
    prices = (magic.price(actor, Casting(spell=chosen, targets=n)) for n in counts if chosen)
    return CastPanel(
        panel_id=panel_id,
        caster=actor.who,
        spells=spells,
        spell=chosen,
        modifier=modifier,
        untargeted=aims.nobody,
        kindly=aims.oneself,
        targets=offered,
        page=page,
        menu_page=menu_page,
        rules=game.rules,
        can_design=can_design,
        mana=mana[0] if mana else None,
        prices=tuple(filter(None, prices)),
    )


async def cast_as(game: GameContext, *, character: int, spell: str) -> CastPanel:
    """The Cast button of a spellbook or of a new design, which needs no fight."""
    fight, outside = game.fight_or_none, PanelId(NO_FIGHT, 0, game.caller.interaction or 0)
    panel_id = new_id(game, fight.id) if fight else outside
    return await cast_panel(game, panel_id=panel_id, character=character, spell=spell)


async def open_cast(game: GameContext, fight: int) -> CastPanel:
    panel_id = new_id(game, fight)
    caster = await find_character.at_tracker(game)
    return await cast_panel(game, panel_id=panel_id, character=caster.id)


async def cast(
    game: GameContext, *, panel_id: PanelId, character: int, spell: str, picked: tuple[int, ...]
) -> Acted:
    """A cast panel's target, or several."""
    sheet = await _caster(game, panel_id, character)
    key, spells = (
        await once(game, panel_id, sheet),
        magic_of(game.rules).castable(await game.actor(sheet)),
    )
    (name, modifier), foes = _read_setting(spell, spells, "spell"), await _picked(game, picked)
    aimed = tuple(Target(foe.id) for foe in foes)
    action = Cast(actor=sheet.id, targets=aimed, spell=name, modifier=modifier)
    return Acted(await perform(game, action, [sheet, *foes], once=key))
