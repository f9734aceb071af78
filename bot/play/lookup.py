"""`/rules`: looks a name up in the same data that play uses."""

from collections.abc import Mapping

from attrs import frozen

from bot.formats import names
from bot.play.table import Table
from bot.rules.domains import DomainMagic
from bot.rules.ruleset import UNARMED, Ruleset

CHART = "Healing"


@frozen
class Article:
    kind: str
    name: str
    entry: object


@frozen
class Topic:
    """Everything that goes by one name: Fire is a skill, a focus and a spell."""

    articles: tuple[Article, ...]
    rules: Ruleset
    public: bool


def shelves(rules: Ruleset) -> dict[str, Mapping[str, object]]:
    found: dict[str, Mapping[str, object]] = {
        "procedure": rules.procedures,
        "attribute": rules.attributes,
        "gift": rules.gifts,
        "fault": rules.faults,
        "weapon": {**rules.weapons, UNARMED: rules.unarmed},
        "armour": rules.armours,
        "shield": rules.shields,
        "skill": rules.skills,
        "track": rules.tracks,
        "option": rules.options,
        "template": rules.templates,
    }
    if isinstance(rules.magic, DomainMagic):
        magic = rules.magic
        found |= {"spell": magic.spells, "focus": magic.foci, "domain": magic.domains}
    elif rules.magic:
        found["spell"] = rules.magic.spells
    if rules.healing.on:
        # The module's chart takes the place of the ruleset's own pages on healing.
        kept = {
            n: page for n, page in rules.procedures.items() if not names.exact(CHART, {n: page})
        }
        found = {"chart": {CHART: rules.healing}} | found | {"procedure": kept}
        found["wound type"] = rules.healing.wound_types
    if rules.armour_scale.on:
        found |= {"armour class": rules.armour_scale.classes, "build": rules.armour_scale.builds}
    return found


def topics(rules: Ruleset) -> dict[str, object]:
    return {name: entry for shelf in shelves(rules).values() for name, entry in shelf.items()}


async def look_up(table: Table, topic: str | None = None, public: bool = False) -> Topic:
    """With no topic, there are no articles, and the card lists the procedures."""
    rules = table.rules
    if not topic:
        return Topic((), rules, public)
    known = (names.exact(topic, shelf) for shelf in shelves(rules).values())
    wanted = topic if any(known) else names.find(topic, topics(rules), "topic")
    articles = (
        Article(kind, name, shelf[name])
        for kind, shelf in shelves(rules).items()
        if (name := names.exact(wanted, shelf))
    )
    return Topic(tuple(articles), rules, public)
