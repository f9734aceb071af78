"""Effects that a GM, a foe or a rule put on a player's character. Only a GM ends one early."""

from attrs import evolve

from bot.errors import Refusal
from bot.rules.engine import effects
from bot.rules.model.character import Character
from bot.rules.model.effects import Effect
from bot.rules.model.names import fold
from bot.rules.model.turns import Turn


def _named(sheet: Character, turn: Turn | None, name: str) -> list[Effect]:
    lasting = effects.active(sheet, turn)
    return [each for each in lasting if not each.own and fold(each.name) == fold(name)]


def refuse_ending(sheet: Character, turn: Turn | None, name: str) -> None:
    """Refuses a player who would end or replace an imposed effect of that name."""
    if found := _named(sheet, turn, name):
        raise Refusal(
            "Only a GM can end or replace {effect} on {name}, since it isn't marked as the"
            " player's own. Ask a GM to `/effect remove` it.",
            effect=found[0].name,
            name=sheet.name,
        )


def refuse_casting_over(sheet: Character, turn: Turn | None, cast: Effect) -> None:
    """Refuses a player's spell that would replace an imposed effect. It may renew a boon."""
    if sheet.npc:
        return
    for each in _named(sheet, turn, cast.name):
        alike = (each.modifier, each.applies_to) == (cast.modifier, cast.applies_to)
        if not (alike and each.modifier > 0):
            refuse_ending(sheet, turn, cast.name)


def carried_over(old: Character, turn: Turn | None, new: Character) -> Character:
    """A sheet that a player imports over `old`, with the effects imposed on that as they stood."""
    stay = [each for each in effects.active(old, turn) if not each.own]
    taken = {fold(each.name) for each in stay}
    return evolve(new, effects=(*stay, *(e for e in new.effects if fold(e.name) not in taken)))
