"""What `/rules` says of a manoeuvre, from its data."""

from collections.abc import Iterator

from bot.cards.parts.effect_rules import in_words, series
from bot.rules.model.manoeuvres import Manoeuvre
from bot.rules.model.ruleset import UNARMED, Ruleset

_TARGETS = {
    "": "",
    "foe": "Target: a foe.",
    "friend": "Target: a friend.",
    "holder": "Target: whoever holds you.",
    "held": "Target: someone whom you hold.",
}
_MOVES = {
    "": "",
    "toward": "In a fight with distances, you go up to your Move toward the target.",
    "away": "In a fight with distances, you go your Move away from the nearest foe.",
    "in place": "It uses the turn's move.",
}


def _trait(rolled: str, rules: Ruleset) -> str:
    profile = rules.attacks["weapon"]
    muscles = (each for each in (*profile.muscle, *profile.offence) if each in rules.attributes)
    marks = {
        "@unarmed": rules.unarmed.skill or UNARMED,
        "@weapon": "the skill of the weapon in hand",
        "@muscle": next(muscles, "strength"),
    }
    return marks.get(rolled, rolled)


def _roll(entry: Manoeuvre, rules: Ruleset) -> str:
    if not entry.rolls:
        return "No roll."
    against = _trait(entry.against, rules) if entry.against else "defence, as in a melee attack"
    return f"Roll: {_trait(entry.rolls, rules)} against their {against}. A tie fails."


def facts(entry: Manoeuvre, rules: Ruleset) -> Iterator[str]:
    yield "Free: it isn't the turn's action." if entry.free else "It is the turn's action."
    yield _TARGETS[entry.target]
    yield _roll(entry, rules)
    for who, gained in (("You gain", entry.takes), ("The target gains", entry.gives)):
        yield from (f"{who} {name}: {in_words(rules.condition(name))}" for name in gained)
    yield f"You must be {series(entry.ends, 'or')}, which it ends." if entry.ends else ""
    yield "It ends the hold." if entry.releases else ""
    yield "The target's weapon goes to their items." if entry.disarms else ""
    yield f"It can't take {series(entry.spares, 'or')}." if entry.spares else ""
    yield _MOVES[entry.moves]
    if entry.moves in ("toward", "away"):
        yield "A second move in one turn is a run, which is the turn's action."
    yield "You leave the fight." if entry.leaves else ""


def bearing_on(name: str, rules: Ruleset) -> Iterator[str]:
    """The manoeuvres that give a condition, and those that end it."""
    listed, held = rules.manoeuvres.items(), rules.condition(name).held
    giving = [title for title, each in listed if name in (*each.takes, *each.gives)]
    ending = [title for title, each in listed if name in each.ends or (held and each.releases)]
    yield f"Given by {series(giving, 'or')}." if giving else ""
    yield f"Ended by {series(ending, 'or')}." if ending else ""
