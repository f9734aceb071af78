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


async def test_a_point_never_turns_an_old_miss_into_a_wound_for_its_spender(server):
    await server.gm("campaign start", name="Core", ruleset="fudge")
    await server.ann.sheet("Name: Will; Skills: Bow Fair; Weapons: Long Bow")
    await server.bob.sheet("Name: Quinn; Skills: Dodge Fair")
    # The modifier stands in for the penalty to a dodge that the earlier release lacked.
    miss = await server.ann("attack", target="Quinn", modifier=-2, dice="0 0")
    age(server, "edition", "action.modifier")
    assert CORRECTED in (await server.bob.tap("Fudge point", miss, refused=True)).text
    assert CORRECTED in await server.bob.refusal("fudge", roll="defence", change=1)
    assert "attacked Quinn: miss" in (await server.gm.tap("Undo", miss)).text

    hit = await server.ann("attack", target="Quinn", weapon="Unarmed", dice="4 0")
    age(server, "edition")
    await server.bob.tap("Fudge point", hit)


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
