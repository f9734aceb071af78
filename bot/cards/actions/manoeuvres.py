"""The words for a manoeuvre, a move, and an effect that is gained or ended."""

from bot.cards.card import Field
from bot.cards.parts import sums
from bot.cards.parts.sums import named
from bot.cards.text import counted, escape, escape_message
from bot.play import effect_rules
from bot.play.fight.tracker import ActiveEffect
from bot.rules.engine import events
from bot.rules.engine.sums import Who
from bot.rules.model.ruleset import Ruleset


def headline(rules: Ruleset, name: str, who: Who, target: Who | None) -> str:
    """A manoeuvre that worked, as in `Leena trips Cultist`."""
    does = rules.manoeuvres[name].says or f"uses {name}{' on' if target else ''}"
    return f"{named(who)} {escape(does)}" + (f" {named(target)}" if target else "")


def moved(event: events.Moved) -> str:
    told = f"{named(event.who)} {'runs' if event.run else 'moves'} {event.distance:,}"
    if event.other and event.gap is not None:
        told += f", and is {event.gap:,} from {named(event.other)}"
    return f"{told}." + " A run is the turn's action." * event.run


def ended(event: events.EffectEnded) -> str:
    return f"{escape(event.name)} has ended for {named(event.who)}."


def disarmed(event: events.Disarmed) -> Field:
    told = f"{escape(event.weapon) or 'It'} is now among their items, until it is equipped again."
    return Field(f"{named(event.who)}'s weapon", told)


def gained(rules: Ruleset, event: events.EffectGained) -> Field:
    """An effect with its ending, and a condition's with its rules as well."""
    effect = event.effect
    if effect.modifiers or effect.bars or effect.damage or effect.ends_on:
        does = ", ".join(map(escape_message, effect_rules.does(effect, rules)))
        until = escape(effect_rules.until(effect, rules, event.lasts))
        until = f"for {counted(event.rounds, 'round')}, or {until}" if event.rounds else until
        text = f"**{escape(effect.name)}**: {', '.join(filter(None, [does, until]))}."
    else:
        text = sums.effect(ActiveEffect(effect, event.rounds))
        text += "" if event.rounds or effect.days else " until a rest"
        text += ", or the end of a fight" if effect.until == "fight" else ""
    return Field(f"Effect on {named(event.who)}", text)
