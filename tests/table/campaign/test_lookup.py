"""`/rules`."""

import pytest

from bot.cards.campaign import lookup as lookup_cards
from bot.cards.text import escape
from bot.formats import rulesets
from bot.play.campaign import lookup

MODULES = {"armour_scale": "on", "damage_types": "on"}


@pytest.mark.parametrize("options", [{}, MODULES], ids=["plain", "modules"])
@pytest.mark.parametrize("ruleset", rulesets.names())
def test_every_topic_is_told_whole_on_one_card_with_our_rulings_marked(ruleset, options):
    rules = rulesets.load(ruleset, options)
    for kind, shelf in lookup.sections(rules).items():
        for name, entry in shelf.items():
            topic = lookup.topic_named(rules, name)
            embed = lookup_cards.topic(topic).embed
            text = "\n".join(each.value for each in embed.fields)
            assert (kind, name) in [(each.kind, each.name) for each in topic.articles]
            assert text
            assert embed.fits
            assert embed.footer in (rules.credit, rules.healing.credit), (
                f"{name} runs to a second page"
            )
            assert escape(getattr(entry, "about", "")) in text
            for ruling in filter(None, getattr(entry, "rulings", [getattr(entry, "ruling", "")])):
                assert escape(f"Our ruling: {ruling}") in text


async def test_looking_things_up(table):
    for topic, facts in {
        "longsword": ["damage +3 slashing", "Lethal", "Skill: Sword (our ruling)"],
        "Chain Mail": ["piercing 2", "slashing 3", "penalty -2"],
        "Tower Shield": ["melee 2, ranged 3"],
        "Mushrooms": ["Home Below", "No spell controls it"],
        "Fire": ["Skill", "Spell", "Domains: Animal, Magic", "Focus attacks: Fire meets"],
        "Life Drain": ["against Stamina", "Our rulings", "gives its caster borrowed life"],
        "Stealth": ["all of the armour penalty", "Our rulings"],
        "Pain Tolerance": ["Major -1", "Our ruling: The source's Serious wound is Major"],
        "One Hand": ["Our ruling"],
        "Curious": ["-3 to Memory"],
    }.items():
        card = await table.ann("rules", topic=topic)
        assert card.private
        assert [fact for fact in facts if fact.lower() not in card.text.lower()] == []
    assert "Magic Resistance" not in (await table.ann("rules", topic="Magic")).text
    assert "Our ruling" not in (await table.ann("rules", topic="Curious")).text
    assert "Infusing" in (await table.ann("rules")).text
    assert "Infusing" in await table.ann.refusal("rules", topic="Infusng")
    assert "Life Drain" in await table.ann.offered("rules", "topic", "life")
