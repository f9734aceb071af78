"""What a disarm does to a sheet. The rules can't, since an item's name is a matter of format."""

from attrs import evolve

from bot import limits
from bot.errors import Forbidden, Rule
from bot.play import belongings
from bot.rules.engine.events import Disarmed
from bot.rules.engine.resolution import Resolution
from bot.rules.model.character import Character
from bot.rules.model.gear import Gear
from bot.rules.model.ruleset import UNARMED


def disarm(resolution: Resolution, target: int, weapon: Gear) -> None:
    """Puts the weapon among the target's items, and leaves them empty-handed."""

    def dropped(sheet: Character) -> Character:
        if weapon not in sheet.weapons:  # only in a revision
            raise Forbidden(Rule.NOTHING_TO_DISARM, name=sheet.name)
        sheet, _ = belongings.stowed(sheet, resolution.rules, "weapon", weapon)
        if len(sheet.items) > limits.ITEMS:
            raise Forbidden(Rule.NO_ROOM_FOR_WEAPON, name=sheet.name, limit=limits.ITEMS)
        return evolve(sheet, wielded=UNARMED)

    resolution.update(target, dropped)
    resolution.tell(Disarmed(resolution.actor(target).who, weapon.label))
