"""Stops an undo, a redo or a revision from leaving a hold that its holder couldn't keep."""

from bot.errors import Refusal
from bot.message import say
from bot.play import holds
from bot.play.context import GameContext
from bot.play.visibility import redact
from bot.rules.combat import distance
from bot.rules.engine.sums import Who
from bot.rules.model.character import Character
from bot.rules.model.effects import Effect

_BEARING = ("effects", "wounds", "exerted", "status", "position", "fight")  # on a hold


async def _fault(game: GameContext, hold: Effect, bearer: int) -> str | None:
    """What is wrong with a hold's holder: blank if nothing is, and None if it isn't in force."""
    held = await game.ledger.get(Character, bearer)
    holder = await game.ledger.get(Character, hold.holder) if hold.holder else None
    if not (held and holder and hold in (await game.actor(held)).effects):
        return None
    if (await game.actor(holder)).helpless:
        return "can't act"
    if holder.fight != held.fight:
        return "isn't in the same fight"
    return "is too far away" if distance.beyond_melee(game.rules, holder, held) else ""


async def _changed_since(game: GameContext, since: int, *ends: int) -> bool:
    lasts = [await game.journal.last_to_change("character", end, _BEARING) for end in ends]
    return any(last and last.id > since for last in lasts)


async def refuse_breaking(game: GameContext, since: int | None = None) -> None:
    """Refuses if the sheets that are about to be written break a hold, and yet leave it on.

    A GM may have forced a hold that was never sound. So one that is broken already stays, and
    so does any that putting back the entry `since` merely returns to how it was.
    """
    saved = game.ledger.saved(Character)
    for held in (*saved, *await holds.held_by(game, saved)):
        for hold in held.effects:
            if not (hold.holder and (fault := await _fault(game, hold, held.id))):
                continue
            stored = await game.for_campaign(game.campaign.id)
            if await _fault(stored, hold, held.id) != "":
                continue
            if since is None or await _changed_since(game, since, held.id, hold.holder):
                told = say(
                    "That would leave {who} {hold} by someone who {fault}. End the hold first:"
                    " its holder can let go, or a GM can `/effect remove` it.",
                    who=Who.of(held),
                    hold=hold.name,
                    fault=fault,
                )
                raise Refusal("{why}", why=told if game.is_gm else redact(told))
