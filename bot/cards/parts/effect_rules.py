"""The rules of a condition or an effect, in words."""

from collections.abc import Sequence

from bot.rules.engine import effects
from bot.rules.model.effects import AIMED, Bar, Condition, Effect, Trigger

_ROLLS = {
    "": "every trait roll",
    AIMED: "attack",
    "check": "checks",
    "melee": "melee attacks",
    "ranged": "ranged attacks",
    "melee defence": "defence in melee",
    "ranged defence": "defence against ranged attacks",
}
_BARS: dict[Bar, str] = {
    "action": "take an action",
    "move": "move",
    "flee": "flee",
    "riposte": "strike back in a simultaneous round",
}
_TRIGGERS: dict[Trigger, str] = {
    "wound": "when they are wounded",
    "move": "when they move",
    "treatment": "when they are treated",
    "use": "once it has counted in a roll",
    "action": "when they take an action",
}
_LASTS = {
    "fight": "with the fight or at a rest",
    "this turn": "with this turn",
    "until next turn": "as their next turn begins",
    "through next turn": "as their next turn ends",
}


def series(things: Sequence[str], last: str) -> str:
    """`a, b or c`, with `last` as the word before the last."""
    return f" {last} ".join(filter(None, [", ".join(things[:-1]), *things[-1:]]))


def in_words(entry: Condition | Effect) -> str:
    """What it does and what ends it, unescaped. An effect's own timing is left to its card."""
    effect = effects.of_condition("", entry) if isinstance(entry, Condition) else entry
    by_amount: dict[int, list[str]] = {}
    for each in effect.all_modifiers:
        by_amount.setdefault(each.amount, []).append(_ROLLS.get(each.to, each.to))
    sums = [f"{amount:+d} to {series(to, 'and')}" for amount, to in by_amount.items() if amount]
    told = [", and ".join(sums)]
    if "everything" in effect.bars:
        told.append("Can't act, loses their turns, and defends as if unaware")
    elif effect.bars:
        told.append(f"Can't {series([_BARS[bar] for bar in effect.bars], 'or')}")
    if effect.damage:
        kind = f" ({effect.wound_type})" if effect.wound_type else ""
        told.append(f"A damage factor of {effect.damage}{kind} on each of their turns")
    endings = [_TRIGGERS[trigger] for trigger in effect.ends_on]
    endings += [_LASTS[entry.lasts]] if isinstance(entry, Condition) else []
    told.append(f"Ends {', or '.join(endings)}" if endings else "")
    return " ".join(f"{sentence}." for sentence in told if sentence)
