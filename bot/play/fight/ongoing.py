"""Damage that an effect such as Burning deals each turn, which the tracker offers as one tap."""

from attrs import frozen

from bot.errors import Refusal
from bot.formats.names import tag
from bot.play import find_character
from bot.play.actions.kinds import DealDamage, Target
from bot.play.actions.performing import Report, perform
from bot.play.context import GameContext
from bot.rules.combat.fights import Fight
from bot.rules.engine import effects, health
from bot.rules.model.character import Character
from bot.rules.model.tracks import WoundDetails


@frozen
class Due:
    """What one effect has yet to deal this turn, to whoever has it or to those of their mob."""

    fight: int
    turn: int
    name: str
    damage: int
    wound_type: str
    hidden: bool
    bearers: tuple[int, ...]

    @property
    def key(self) -> str:
        return tag(f"{self.name} {self.damage} {self.wound_type} {self.hidden}")


def _once(fight: Fight, key: str) -> str:
    """The journal's key for it. A turn that is put off, or gone back to, is still the same one."""
    return f"due:{fight.id}:{fight.turn.round}:{fight.sharing(fight.turn.current)[0].slot}:{key}"


async def due(game: GameContext, fight: Fight, *, hidden: bool = False) -> tuple[Due, ...]:
    """What is due now: to those in view, or else to the `hidden`."""
    bearers: dict[tuple[str, int, str], list[int]] = {}
    for sheet in (await game.ledger.several(Character, fight.acting)).values():
        for each in effects.active(sheet, fight.turn) if sheet.hidden == hidden else ():
            if each.damage and not health.is_out(sheet, game.rules):
                bearers.setdefault((each.name, each.damage, each.wound_type), []).append(sheet.id)
    found = [
        Due(fight.id, fight.turn.number, name, damage, wound_type, hidden, tuple(ids))
        for (name, damage, wound_type), ids in bearers.items()
    ]
    return tuple([e for e in found if not await game.journal.taken(_once(fight, e.key))])


async def take(game: GameContext, *, fight: int, turn: int, key: str) -> Report:
    """The button that marks it."""
    now, offered = game.fight_or_none, list[Due]()
    if now and (now.id, now.turn.number) == (fight, turn):
        offered += await due(game, now)
        offered += await due(game, now, hidden=True) if game.is_gm else ()
    if (found := next((each for each in offered if each.key == key), None)) is None:
        raise Refusal("That damage has been marked, or its turn has passed. A GM can `/damage`.")
    sheets = [await find_character.own(game, each) for each in found.bearers]
    typed = found.wound_type in game.rules.healing.wound_types
    action = DealDamage(
        targets=tuple(map(Target, found.bearers)),
        amount=found.damage,
        details=WoundDetails(found.wound_type if typed else ""),
        cause=found.name,
        secret=found.hidden,
    )
    # It counts as rolled, so that a player can't `/undo` it.
    return await perform(game, action, sheets, once=_once(game.fight, key), used_dice=True)
