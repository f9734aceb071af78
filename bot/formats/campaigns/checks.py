"""Checks that the records in a campaign's file are ones that play can rely on."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from bot import limits
from bot.errors import Refusal
from bot.formats.campaigns.archive import Archive
from bot.formats.house_rules.sheet_fit import misfits
from bot.formats.sheets import check_sheet
from bot.formats.sheets.checks import check_count, check_range
from bot.formats.strict import Mistake, describe
from bot.rules.combat.fights import Fight
from bot.rules.model.character import Character
from bot.rules.model.names import fold
from bot.rules.model.ruleset import Ruleset

_LONGEST_WAIT = 10  # rounds, before a newcomer first acts


def _check_named(names: Iterable[str], key: str) -> None:
    if not all(map(fold, names)):
        raise Mistake(key, "a blank name", "a name")


def distinct(names: Collection[str], key: str) -> None:
    """Refuses a blank name, and two that a command couldn't tell apart."""
    _check_named(names, key)
    seen = set()
    for name in names:
        if fold(name) in seen:
            raise Mistake(key, f"{describe(name)} twice", "each name once")
        seen.add(fold(name))


def _check_unique(ids: Iterable[int], key: str) -> None:
    for each, count in Counter(ids).items():
        if count > 1:
            raise Mistake(key, f"the id {each} twice", "each id once")


def _check_place(sheet: Character) -> None:
    """Checks where they stand and whom they hold. Moving can pass the furthest that a GM gives."""
    check_range("The position", sheet.position or 0, -limits.COUNT, limits.COUNT)
    if sheet.moved:
        check_range("The number of moves", sheet.moved.count, 0, limits.COUNT)
        check_range("The distance moved", sheet.moved.distance, 0, limits.COUNT)
    holders = [effect.held_by for effect in sheet.effects]
    for key, ids in (("grips", sheet.grips), ("effects", holders)):
        if sheet.id in ids:
            raise Mistake(key, "a hold on themselves", "the id of someone else")


def playable(sheet: Character, rules: Ruleset) -> Character:
    """Gives back the sheet, or refuses one that these rules can't play."""
    check_sheet(sheet, rules)
    _check_place(sheet)
    check_count("spells", limits.SPELLS, sheet.spells)
    distinct([gear.name for gear in sheet.weapons], "weapons")
    _check_named((*sheet.gifts, *sheet.faults), "gifts or faults")
    _check_named((effect.name for effect in sheet.effects), "effects")
    _check_named((each.item for each in sheet.infusions), "infusions")
    _check_named((each.item for each in sheet.charms), "charms")
    if lost := misfits(sheet, rules, rules):
        raise Refusal("Its rules have no place for {what}. Remove or correct that.", what=lost[:3])
    return sheet


def _check_fight(fight: Fight, key: str, sheets: Mapping[int, Character]) -> None:
    turn = fight.turn
    if turn.fight != fight.id:
        raise Mistake(f"{key}.turn.fight", str(turn.fight), f"the fight's id, {fight.id}")
    check_range(f"The round of {key}", turn.round, 1, limits.COUNT)
    check_range(f"The turn's number in {key}", turn.number, 0, limits.COUNT)
    check_range(f"The number of combatants in {key}", len(fight.present), 0, limits.COMBATANTS)
    check_range(f"The distance of {key}", fight.distance or 0, -limits.POSITION, limits.POSITION)
    check_range(f"The number sharing the turn in {key}", len(turn.sharing), 0, limits.COMBATANTS)
    _check_unique((each.id for each in fight.order), f"{key}.order")
    if turn.current is not None and fight.combatant(turn.current) is None:
        raise Mistake(f"{key}.turn.current", str(turn.current), "the id of someone in the fight")
    for each in fight.present:
        if each.id not in sheets or sheets[each.id].fight != fight.id:
            whose = f"the id of a character whose fight is {fight.id}"
            raise Mistake(f"{key}.order", str(each.id), whose)
        # Next goes round until someone can act. Undoing a Next can add a round to the wait.
        check_range(f"A first round in {key}", each.first_round, 1, turn.round + _LONGEST_WAIT)


def check_whole(archive: Archive) -> None:
    """Refuses records that clash, or that disagree about who is in which fight."""
    distinct([sheet.name for sheet in archive.characters], "characters")
    distinct([each.name for each in archive.prepared], "prepared")
    _check_unique((sheet.id for sheet in archive.characters), "characters")
    _check_unique((fight.id for fight in archive.fights), "fights")
    _check_unique((player.user for player in archive.seats), "seats")
    for each in archive.seats:
        check_range(f"The number of macros of user {each.user}", len(each.macros), 0, limits.MACROS)

    sheets = {sheet.id: sheet for sheet in archive.characters}
    for number, fight in enumerate(archive.fights, 1):
        _check_fight(fight, f"fights.{number}", sheets)
    fighting = {each.id for fight in archive.fights for each in fight.present}
    for number, sheet in enumerate(archive.characters, 1):
        if sheet.fight is not None and sheet.id not in fighting:
            listing = f"a fight whose order has {sheet.name}"
            raise Mistake(f"characters.{number}.fight", str(sheet.fight), listing)
