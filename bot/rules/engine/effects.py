"""Which of a character's effects are in force, and how one is made, added and timed."""

from collections.abc import Callable

from attrs import evolve

from bot import limits
from bot.errors import Forbidden, Rule
from bot.message import Message, say
from bot.rules.model.character import Character
from bot.rules.model.effects import AIMED, EVERY_ROLL, Bar, Condition, Effect, Modifier, Trigger
from bot.rules.model.names import fold
from bot.rules.model.ruleset import Ruleset
from bot.rules.model.turns import Turn, TurnStamp

Effects = tuple[Effect, ...]

_STORED_AS = {EVERY_ROLL: "", "attack": AIMED}


def _in_force(effect: Effect, turn: Turn | None) -> bool:
    if effect.ends is None:
        return True
    if turn is None or turn.fight != effect.ends.fight:
        return False
    since = turn.since(effect.ends)
    return since < 0 or (since == 0 and effect.through and turn.is_on(effect.ends.whose))


def active(sheet: Character, turn: Turn | None) -> Effects:
    """The effects that haven't run out."""
    return tuple(effect for effect in sheet.effects if _in_force(effect, turn))


def barring(sheet: Character, turn: Turn | None, bar: Bar) -> Effect | None:
    """An effect in force that stops them from doing that."""
    stopping = (each for each in sheet.effects if bar in each.bars or "everything" in each.bars)
    return next((each for each in stopping if _in_force(each, turn)), None)


def is_hold(effect: Effect, rules: Ruleset) -> bool:
    """Whether it is someone's grip, or a spell's. One that a GM gave is held by nobody."""
    condition = rules.conditions.get(effect.counts_as)
    return effect.held_by is not None or (condition is not None and condition.held)


def remedies(effect: Effect, rules: Ruleset) -> list[str]:
    """The manoeuvres by which its bearer can be rid of an effect."""
    return [
        name
        for name, each in rules.manoeuvres.items()
        if fold(effect.counts_as) in map(fold, each.ends)
        or (each.target == "holder" and is_hold(effect, rules))
    ]


def way_out(effect: Effect, rules: Ruleset) -> Message:
    """What someone can do about an effect that bars them."""
    if found := remedies(effect, rules):
        return say("First use `/act` to {remedy}.", remedy=found[0])
    if "wound" in effect.ends_on:
        return say("A wound ends it, and so does `/effect remove`.")
    return say("Wait until it ends, or have a GM `/effect remove` it.")


def of_condition(name: str, condition: Condition) -> Effect:
    """An effect with the condition's rules, which lasts until the fight ends or a rest."""
    listed = condition.modifiers.items()
    return Effect(
        name,
        until="fight",
        modifiers=tuple(Modifier(amount, _STORED_AS.get(to, to)) for to, amount in listed),
        bars=condition.bars,
        damage=condition.damage,
        wound_type=condition.wound_type,
        ends_on=condition.ends_on,
    )


def of_spell(name: str, condition: str, rules: Ruleset) -> Effect:
    """A spell's effect, with the rules of its condition if it has one."""
    effect = of_condition(name, rules.conditions.get(condition, Condition()))
    return evolve(effect, condition=condition)


def timed(effect: Effect, condition: Condition, turn: Turn, next_turn: TurnStamp) -> Effect:
    """The effect with the ending that the condition has in a fight. `next_turn` is its bearer's."""
    if condition.lasts == "fight":
        return effect
    effect = evolve(effect, until="removed")
    if condition.lasts == "this turn" and turn.current is not None:
        whose = next_turn.whose if turn.is_on(next_turn.whose) else turn.current
        return evolve(effect, ends=turn.stamp(whose), through=True)
    return evolve(effect, ends=next_turn, through=condition.lasts == "through next turn")


def added(sheet: Character, turn: Turn | None, effect: Effect) -> Character:
    """The sheet with the effect, in place of any of the same name."""
    others = tuple(each for each in sheet.effects if fold(each.name) != fold(effect.name))
    lasting = tuple(each for each in others if _in_force(each, turn))
    if len(lasting) >= limits.EFFECTS:
        raise Forbidden(Rule.TOO_MANY_EFFECTS, name=sheet.name, limit=limits.EFFECTS)
    # One that has run out is kept while there is room, since going back a turn revives it.
    return evolve(sheet, effects=(*(others if len(others) < limits.EFFECTS else lasting), effect))


def without(sheet: Character, over: Callable[[Effect], bool]) -> Character:
    kept = tuple(each for each in sheet.effects if not over(each))
    return sheet if len(kept) == len(sheet.effects) else evolve(sheet, effects=kept)


def ended_by(trigger: Trigger) -> Callable[[Effect], bool]:
    return lambda effect: trigger in effect.ends_on


def exchanged(now: Effects, old: Effects, new: Effects) -> Effects | None:
    """The effects now, had an earlier change left `new` in place of `old`.

    None if one in which those two differ has changed again since.
    """
    if now == old:
        return new
    touched = {fold(each.name) for each in {*old} ^ {*new}}
    if {e for e in now if fold(e.name) in touched} != {e for e in old if fold(e.name) in touched}:
        return None
    kept = (each for each in now if fold(each.name) not in touched)
    return (*kept, *(each for each in new if fold(each.name) in touched))
