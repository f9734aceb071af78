"""Actions that were recorded before a rule was corrected."""

from tests.table.stored import rows

CORRECTED = "rules have been corrected"


def age(server, *keys):
    """Takes from every recorded action the keys that an earlier release didn't write."""
    paths = ", ".join(f"'$.{key}'" for key in keys)
    rows(server, f"UPDATE entry SET deed = json_remove(deed, {paths}) WHERE deed IS NOT NULL")


async def test_details_says_when_the_rules_have_changed_since(server):
    await server.gm("campaign start", name="Core", ruleset="fudge")
    await server.ann.sheet("Name: Will; Weapons: Long Bow")
    await server.gm.sheet("Name: Guard")
    card = await server.gm("attack", character="Will", target="Guard", dice="0 0")
    assert CORRECTED not in (await server.gm.tap("Details", card)).text
    age(server, "edition")
    assert CORRECTED in (await server.gm.tap("Details", card)).text


async def test_an_older_cast_at_several_keeps_its_price(server):
    await server.gm("campaign start", name="Wyth", ruleset="wythmende")
    await server.ann.sheet("Name: Edda; Attributes: Will +2; Skills: Breaking +1, Fire +1")
    await server.gm("fight start")
    await server.gm("fight add", who="Imp", count=3, level="Fair")
    card = await server.ann("cast", spell="Ember Dart", target="Imp 1, Imp 2, Imp 3", dice="0")
    assert card.number("Mana") == 2 + 2
    age(server, "edition", "action.sized")
    details = await server.gm.tap("Details", card)
    assert details.number("Mana") == 2
    assert "keeps the mana and difficulty of one target" in details.text
    assert "these are today's" not in details.text
