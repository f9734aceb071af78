"""An effect's rules in words, for a card, a notice or `/rules`."""

from collections import defaultdict

from bot.message import Message, say
from bot.rules.engine import effects
from bot.rules.model.effects import AIMED, Bar, Effect, Lasts, Trigger
from bot.rules.model.ruleset import Ruleset

_KINDS = {
    "": "every trait roll",
    AIMED: "attack",
    "check": "checks",
    "melee": "melee attacks",
    "ranged": "ranged attacks",
    "melee defence": "defence in melee",
    "ranged defence": "defence against ranged attacks",
}
_BARS: dict[Bar, str] = {
    "action": "no action",
    "move": "can't move",
    "flee": "can't flee",
    "riposte": "doesn't strike back",
    "everything": "no turn, and defends as if unaware",
}
_TRIGGERS: dict[Trigger, str] = {
    "wound": "they are wounded",
    "move": "they move",
    "treatment": "they are treated",
    "use": "it has counted once",
    "action": "their next action is over",
    "fight": "they enter a fight",
}
_USUAL = "the fight ends, or a rest"
_LASTS: dict[Lasts, str] = {
    "this turn": "this turn ends",
    "until next turn": "their next turn begins",
    "through next turn": "their next turn ends",
}


def does(effect: Effect, rules: Ruleset) -> list[Message]:
    """What it does, as in `-1 to attack and defence` and `can't move`."""
    by_amount = defaultdict[int, list[str]](list)
    for each in effect.all_modifiers:
        by_amount[each.amount].append(_KINDS.get(each.to, each.to))
    found = [say("{n:+d} to {what}", n=n, what=" and ".join(to)) for n, to in by_amount.items()]
    simultaneous = rules.attacks["weapon"].simultaneous
    found += [say(_BARS[bar]) for bar in effect.bars if simultaneous or bar != "riposte"]
    if effect.damage:
        found.append(say("a damage factor of {n} each turn", n=effect.damage))
    return found


def early_endings(effect: Effect, rules: Ruleset) -> list[str]:
    """What ends it before its time, each as words to follow `until`."""
    remedies = [f"they {name}" for name in effects.remedies(effect, rules)]
    return remedies + [_TRIGGERS[each] for each in effect.ends_on]


def until(effect: Effect, rules: Ruleset, lasts: Lasts) -> str:
    """When a condition ends, as in `until they Stand`. Any ends with the fight, or a rest."""
    endings = early_endings(effect, rules)
    if lasts in _LASTS and effect.ends:
        endings.append(_LASTS[lasts])
    return f"until {' or '.join(endings or [_USUAL])}"


def explained(name: str, rules: Ruleset) -> str:
    """A condition or a stance in full, for `/rules`."""
    condition = rules.condition(name)
    effect = effects.of_condition(name, condition)
    did = ", ".join(each.text() for each in does(effect, rules))
    endings = [*early_endings(effect, rules), _LASTS.get(condition.lasts, _USUAL)]
    return f"{did[:1].upper()}{did[1:]}. " * bool(did) + f"It lasts until {', or '.join(endings)}."
