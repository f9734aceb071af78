"""Where each side starts in a fight with distances, and how a fight comes to have them."""

from collections.abc import Iterable

from attrs import evolve

from bot.message import Message, say
from bot.play.context import GameContext
from bot.rules.combat.distance import placed
from bot.rules.model.character import Character
from bot.rules.model.ruleset import Ruleset

_TELLTALE = " The tracker now draws them, which may hint at someone unseen. `/undo` takes it back."


def of_side(sheet: Character, distance: int | None) -> int | None:
    """Where someone starts who has no place of their own, if foes start at `distance`."""
    return 0 if sheet.friend and distance is not None else distance


def implied(rules: Ruleset, sheets: Iterable[Character]) -> int | None:
    """Where foes start, going by those who were given a place. None if nobody was.

    It is as far off as the first foe in sight. A hidden one's place would give them away, and a
    friend's says nothing of the foes, who are then within arm's reach as they were.
    """
    places = [(sheet, sheet.position) for sheet in sheets if sheet.position is not None]
    seen = (abs(at) for sheet, at in places if not (sheet.hidden or sheet.friend))
    return next(seen, rules.distance.melee) if places else None


async def settle(game: GameContext, given: Iterable[Character]) -> Message | None:
    """Gives the fight distances if it lacks them and one of these has a place, and says so."""
    fight, own = game.fight, {sheet.id: sheet for sheet in given if sheet.position is not None}
    if fight.distance is not None or (distance := implied(game.rules, own.values())) is None:
        return None
    others = (each.id for each in fight.present if each.id not in own)
    for sheet in (await game.ledger.several(Character, others)).values():
        game.save(placed(sheet, of_side(sheet, distance) or 0))
    game.save(evolve(fight, distance=distance))
    warning = _TELLTALE if all(sheet.hidden for sheet in own.values()) else ""
    return say(
        "The fight now has distances. Unless given their own, the party and its allies stand at 0"
        " and foes at {distance:,}. `/fight add` with `distance` moves anyone." + warning,
        distance=distance,
    )
