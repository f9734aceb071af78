"""`/character use`, `delete`, `status` and `assign`: who plays a character, if anyone."""

from typing import get_args

from attrs import evolve

from bot.errors import Refusal
from bot.formats import names
from bot.message import say, sentences
from bot.play import find_character
from bot.play.character import own_numbers
from bot.play.context import GameContext, Member, Notice
from bot.play.fight import lifecycle
from bot.play.fight.tracker import Tracker
from bot.rules.combat.fights import after_fight
from bot.rules.engine.sums import Who
from bot.rules.model.character import Character, Status
from bot.store.records import PlayerSettings

STATES: tuple[Status, ...] = get_args(Status)


async def use(game: GameContext, character: str) -> Notice:
    sheet = await find_character.acting(game, character)
    if sheet.status == "companion" and not sheet.npc:
        raise Refusal(
            "{name} is a companion, and so is the default only on their own turn. Name them with"
            " `character`, or make them `playing` with `/character status`.",
            name=sheet.name,
        )
    game.save(evolve(game.player, active=sheet.id, chosen=sheet.id if sheet.npc else None))
    message = say("{user} now plays {who}.", user=game.caller.name, who=Who.of(sheet))
    named = sheet.npc and not sheet.hidden
    advice = "What you roll as them in public shows their name." if named else ""
    return await game.announce("use", message, advice=advice, secret=sheet.npc, quiet=True)


async def out_of_fight(game: GameContext, sheet: Character) -> Character:
    """Takes a character out of any fight that they are in, and gives their sheet after it."""
    if fight := await game.fight_of(sheet):
        await lifecycle.withdraw(game, fight, sheet)
    return await find_character.by_id(game, sheet.id)


async def delete(game: GameContext, character: str) -> Tracker | Notice:
    sheet, before = await find_character.acting(game, character), game.fight_or_none
    game.ledger.delete(await out_of_fight(game, sheet))
    message, advice = say("Deleted {who}.", who=Who.of(sheet)), "`/undo` brings the sheet back."
    notice = await game.announce("leave", message, advice=advice, secret=sheet.npc, quiet=True)
    return await lifecycle.passed_on(game, before, notice)


async def _shadows_another(game: GameContext, sheet: Character) -> bool:
    """Whether their player's commands default to them, though another of theirs is playing."""
    if sheet.owner is None:
        return False
    active = await find_character.played_by(game, sheet.owner)
    spare = any(each.status == "playing" for each in await game.ledger.owned(sheet.owner))
    return spare and active is not None and active.id == sheet.id


async def status(
    game: GameContext, *, state: str, character: str | None = None
) -> Tracker | Notice:
    """Sets a character's state. One who is away, retired or dead leaves their fight."""
    sheet, found = await find_character.acting(game, character), names.find(state, STATES, "state")
    chosen = next(each for each in STATES if each == found)
    secret, before = not sheet.known, game.fight_or_none
    ended = None
    if not evolve(sheet, status=chosen).in_play and sheet.fight is not None:
        await lifecycle.check_can_leave(game, sheet)
        ended = await lifecycle.effects_ended(game, sheet, after_fight(sheet))
        sheet = await out_of_fight(game, sheet)
    game.save(evolve(sheet, status=chosen))
    state = "a companion" if chosen == "companion" else chosen
    message = sentences(say("{who} is {state}.", who=Who.of(sheet), state=state), ended)
    advice = ""
    if chosen == "companion":
        advice = (
            "They fight and rest with the party, and take no award or check. Off their own turn,"
            " name them with `character`."
        )
    elif chosen != "playing" and await _shadows_another(game, sheet):
        advice = "They are still their player's active character. `/character use` picks another."
    notice = await game.announce("leave", message, advice=advice, secret=secret)
    return await lifecycle.passed_on(game, before, notice)


async def assign(game: GameContext, *, player: Member, character: str | None = None) -> Notice:
    game.require_gm("hand a character to a player")
    if player.bot:
        raise Refusal("A bot can't play. Pick a member of the table.")
    was = await find_character.acting(game, character)
    sheet = evolve(was, owner=player.id, hidden=False, extra=False, minion=False, ally=False)
    sheet = sheet if sheet.status == "companion" else evolve(sheet, status="playing")
    settings = await game.ledger.get(PlayerSettings, player.id) or PlayerSettings(player.id)
    if game.player.active == sheet.id and player.id != game.caller.user:
        game.save(evolve(game.player, active=None))  # or the GM's own rolls would be theirs
    game.save(sheet, evolve(settings, active=sheet.id) if sheet.status == "playing" else settings)
    game.note_name(player)
    message = say("{player} now plays {who}.", player=player.display_name, who=Who.of(sheet))
    notice = await game.announce("assign", message)
    changed = own_numbers.explained(game.rules, was, sheet)
    return evolve(notice, message=sentences(notice.message, *changed))
