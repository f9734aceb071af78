"""Describes an entry of a ruleset's lists in a line, for sheets, menus and `/rules`."""

from bot.cards.text import counted, signed
from bot.rules.model.gear import Armour, Shield, Weapon
from bot.rules.model.ruleset import Ruleset


def weapon(entry: Weapon, rules: Ruleset) -> str:
    parts = [f"damage {signed(entry.damage)} {entry.damage_type}".strip()]
    parts += [entry.lethality] if entry.lethality and len(rules.tracks) > 1 else []
    parts += [counted(entry.hands, "hand")] if entry.hands > 1 else []
    parts += [f"range {entry.range}"] if entry.range else []
    parts += ["reach"] if entry.reach else []
    parts += [] if entry.muscle else ["adds no strength"]
    return ", ".join(parts)


def armour(entry: Armour) -> str:
    by_type = [f"{kind} {value}" for kind, value in entry.against.items()]
    stops = ", ".join(by_type) or f"armour {entry.value}"
    return f"{stops}, penalty {entry.penalty}" if entry.penalty else stops


def shield(entry: Shield) -> str:
    return f"melee {entry.melee}, ranged {entry.ranged}"


def in_a_line(entry: object, rules: Ruleset) -> str:
    """Any kind of entry in a line. It is unescaped, since a menu shows no Markdown."""
    match entry:
        case Weapon():
            return weapon(entry, rules)
        case Armour():
            return armour(entry)
        case Shield():
            return shield(entry)
        case tuple():
            return ", ".join(entry)
        case str():
            return entry
    return str(getattr(entry, "about", ""))
