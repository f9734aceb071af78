"""Stops an undo or a revision from giving an effect that something since would have ended."""

from collections.abc import Mapping

from attrs import evolve

from bot.play.context import GameContext
from bot.rules.combat import distance
from bot.rules.model.character import Character
from bot.store.journal import Entry


async def _broke_hold(
    game: GameContext, since: int, holder: Character, held: Character
) -> Entry | None:
    """The later entry that has left the holder unable to hold them, if one has."""
    causes = []
    if (await game.actor(holder)).helpless:
        causes.append((holder.id, ["wounds", "effects", "exerted", "status"]))
    if holder.fight != held.fight:
        causes.append((holder.id, ["fight"]))
    if distance.beyond_melee(game.rules, holder, held):
        causes += [(holder.id, ["position"]), (held.id, ["position"])]
    for character, parts in causes:
        last = await game.journal.last_to_change("character", character, parts)
        if last and (last.revises or last.id) > since:
            return last
    return None


async def ended_by(
    game: GameContext, since: int, now: Mapping[int, Character], wanted: Mapping[int, Character]
) -> Entry | None:
    """An entry after `since` that would have ended an effect which the `wanted` sheets gain."""
    for key in wanted.keys() & now.keys():
        for effect in {*wanted[key].effects} - {*now[key].effects}:
            if effect.until == "fight" and (
                endings := await game.journal.rests_and_exits(since + 1, [key])
            ):
                return await game.journal.get(endings[0][0])
            if "fight" in effect.ends_on and wanted[key].fight is not None:
                entered = await game.journal.last_to_change("character", key, ["fight"])
                if entered and entered.id > since:
                    return entered
            if not (effect.holder and (holder := await game.ledger.get(Character, effect.holder))):
                continue
            holder = evolve(holder, position=wanted.get(holder.id, holder).position)
            if later := await _broke_hold(game, since, holder, wanted[key]):
                return later
    return None
