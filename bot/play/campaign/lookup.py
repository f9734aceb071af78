"""`/rules`: looks a name up in the same data that play uses."""

import re
from collections.abc import Iterator, Mapping

from attrs import frozen

from bot.formats import names
from bot.play.context import GameContext
from bot.rules.magic.kinds import magic_of
from bot.rules.model.ruleset import UNARMED, Ruleset

CHART = "Healing"
# The kinds whose rulings are on procedures' pages. Gifts and faults hold their own.
_RULED_ELSEWHERE = ("attribute", "skill", "spell", "track", "option")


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
    rulings: tuple[tuple[str, str], ...] = ()  # other procedures, and their rulings that name it


def sections(rules: Ruleset) -> dict[str, Mapping[str, object]]:
    """Everything that can be looked up, by its kind and then its name."""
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
    found |= magic_of(rules).topics()
    if rules.healing.on:
        # The module's chart takes the place of the ruleset's own pages on healing.
        kept = {n: p for n, p in rules.procedures.items() if not names.exact(CHART, {n: p})}
        found = {"chart": {CHART: rules.healing}} | found | {"procedure": kept}
        found["wound type"] = rules.healing.wound_types
    if rules.armour_scale.on:
        found |= {"armour class": rules.armour_scale.classes, "build": rules.armour_scale.builds}
    return found


def topics(rules: Ruleset) -> dict[str, object]:
    return {name: entry for section in sections(rules).values() for name, entry in section.items()}


def _rulings(rules: Ruleset, name: str) -> Iterator[tuple[str, str]]:
    """Each ruling that mentions the name, with its procedure. Magic isn't Magic Drain."""
    naming = re.compile(rf"(?<![\w-]){re.escape(name)}(?![\w-]| [A-Z])")
    for title, page in rules.procedures.items():
        yield from ((title, ruling) for ruling in page.rulings if naming.search(ruling))


def topic_named(rules: Ruleset, topic: str, public: bool = False) -> Topic:
    known = (names.exact(topic, section) for section in sections(rules).values())
    wanted = topic if any(known) else names.find(topic, topics(rules), "topic")
    articles = tuple(
        Article(kind, name, section[name])
        for kind, section in sections(rules).items()
        if (name := names.exact(wanted, section))
    )
    shown = {ruling for each in articles for ruling in getattr(each.entry, "rulings", ())}
    ruled = next((each.name for each in articles if each.kind in _RULED_ELSEWHERE), None)
    rulings = (each for each in _rulings(rules, ruled) if each[1] not in shown) if ruled else ()
    return Topic(articles, rules, public, tuple(rulings))


async def look_up(game: GameContext, *, topic: str | None = None, public: bool = False) -> Topic:
    """`/rules`. With no topic there are no articles, and the card lists the procedures."""
    return topic_named(game.rules, topic, public) if topic else Topic((), game.rules, public)
