"""The characters that a menu offers as targets."""

from collections.abc import Collection

from attrs import frozen

from bot.play.context import GameContext
from bot.rules.combat import distance
from bot.rules.engine import health
from bot.rules.engine.actor import Actor
from bot.rules.engine.sums import Who
from bot.rules.magic.kinds import magic_of
from bot.rules.model.character import Character


@frozen
class Candidate:
    who: Who
    out: bool
    likely: bool  # on the other side, or for a kindness on one's own
    gap: int | None  # from whoever acts, in a fight that has distances


async def in_sight(game: GameContext) -> list[Character]:
    """The combatants in this channel's fight, or else everyone, if the caller may know of them."""
    if game.fight_or_none:
        ids = [each.id for each in game.fight_or_none.present]
    else:
        ids = [each.id for each in await game.ledger.listing(known=not game.is_gm)]
    sheets = await game.ledger.several(Character, ids)
    return [sheet for sheet in sheets.values() if game.is_gm or sheet.known]


def is_kindly(actor: Actor, spell: str) -> bool:
    """Whether a spell is one for their own side, themselves included."""
    magic = magic_of(actor.rules)
    return spell in magic.known(actor) and magic.aims(actor, spell).oneself


async def targets(
    game: GameContext, actor: Character, leaving_out: Collection[int], *, kindly: bool = False
) -> tuple[Candidate, ...]:
    """Those in sight. First come those who aren't out, of them the likely, and then the nearest."""
    found = [
        Candidate(
            Who.of(sheet),
            health.is_out(sheet, game.rules),
            (sheet.friend == actor.friend) == kindly,
            None if sheet.id == actor.id else distance.between(actor, sheet),
        )
        for sheet in await in_sight(game)
        if sheet.id not in leaving_out
    ]
    found.sort(key=lambda each: (each.out, not each.likely, each.gap or 0, _natural(each.who.name)))
    return tuple(found)


def _natural(name: str) -> tuple[str, int]:
    """A sort key that puts Bandit 2 before Bandit 10."""
    stem = name.rstrip("0123456789")
    return stem.casefold(), int(name[len(stem) :] or 0)
