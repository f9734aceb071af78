"""The characters that a menu offers as targets."""

from collections.abc import Collection

from attrs import frozen

from bot.play.context import GameContext
from bot.rules.engine import health
from bot.rules.engine.sums import Who
from bot.rules.model.character import Character


@frozen
class Candidate:
    who: Who
    out: bool
    likely: bool  # on the other side, or for a helpful spell on one's own


async def targets(
    game: GameContext, leaving_out: Collection[int], *, npcs_first: bool
) -> tuple[Candidate, ...]:
    """The combatants in this channel's fight, or else everyone whom the caller may know of.

    Those who aren't out come first, and among them the likely side.
    """
    if game.fight_or_none:
        ids = [each.id for each in game.fight_or_none.present]
    else:
        ids = [each.id for each in await game.ledger.listing(known=not game.is_gm)]
    sheets = await game.ledger.several(Character, (each for each in ids if each not in leaving_out))
    found = [
        Candidate(Who.of(sheet), health.is_out(sheet, game.rules), sheet.npc == npcs_first)
        for sheet in sheets.values()
        if game.is_gm or sheet.known
    ]
    found.sort(key=lambda each: (each.out, not each.likely, _natural(each.who.name)))
    return tuple(found)


def _natural(name: str) -> tuple[str, int]:
    """A sort key that puts Bandit 2 before Bandit 10."""
    stem = name.rstrip("0123456789")
    return stem.casefold(), int(name[len(stem) :] or 0)
