"""What a spell leaves on its target: how it is ended, how long it lasts and what it is called."""

import pytest

from tests.table.fighting import all_seen, degree, turns
from tests.table.magic.test_designer import house_rules
from tests.table.stored import exported, imported

HEX = {"college": "Control", "realm": "Body", "effect": "Fair", "duration": "15 seconds"}


async def effects(server, name="Edda"):
    return [each["name"] for each in (await server.export(name)).get("effects", [])]


@pytest.fixture
async def rooted(wyth):
    """Edda's turn. She is held by the roots of a Mediocre Druid, who stands 10 away."""
    gm = wyth.gm
    await gm("fight start", distance=10)
    await gm("fight add", who="Druid", level="Mediocre", initiative=-9)
    await gm.tap("Next")
    await gm("cast", spell="Grasping Roots", character="Druid", target="Edda", dice="+4")
    return wyth


async def test_roots_are_broken_by_beating_their_caster(rooted):
    ann = rooted.ann
    assert "to Break free" in await ann.refusal("act", what="Flee")
    assert (await ann("act", what="Break free", dice="-1 0")).number("Relative degree") == 0
    assert await effects(rooted) == ["Grasping Roots"]
    await rooted.gm("undo")
    card = await ann.tap("Break free", await ann.tap("Act", rooted.tracker()))
    assert (card.number("Relative degree"), await effects(rooted)) == (1, [])


async def test_roots_hold_wherever_their_caster_goes(rooted):
    gm = rooted.gm
    await gm("act", what="Fall back", character="Druid")
    await gm("fight add", who="Rat", level="Terrible", distance=1)
    assert "no hold" in await rooted.ann.refusal("act", what="Break free", target="Rat")
    assert await effects(rooted) == ["Grasping Roots"]


async def test_roots_keep_their_caster_in_a_campaigns_file(rooted):
    other = await rooted.another()
    await imported(other.gm, await exported(rooted.gm))
    assert "Druid" in (await other.ann("act", what="Break free", dice="0 0")).text


async def test_what_ends_a_condition_ends_a_spell_that_gives_it(wyth):
    topple = 'college = "Control", realm = "Body", effect = "Fair", duration = "2 minutes"'
    await house_rules(wyth, f'magic.spells.Topple = {{ {topple}, condition = "Prone" }}')
    await wyth.gm.sheet("Name: Druid; Level: Fair")
    await wyth.gm("cast", spell="Topple", character="Druid", target="Edda")
    assert await effects(wyth) == ["Topple"]
    await wyth.ann("act", what="Stand")
    assert await effects(wyth) == []


@pytest.mark.parametrize("target", ["Edda", "Lurker"])
@pytest.mark.parametrize("casting_time", ["one turn", "15 seconds"])
async def test_nothing_names_a_hidden_casters_spell(imps, target, casting_time):
    gm, ann, lurker = imps.gm, imps.ann, {"character": "Lurker"}
    await gm("fight add", who="Lurker", level="Good", hidden=True, initiative=-20)
    spell = HEX | {"kind": "enhancing", "applies_to": "attack", "casting_time": casting_time}
    await gm("magic design", name="Lurker's Hex", **spell, **lurker)
    card = await gm("cast", spell="Lurker's Hex", target=target, force=True, **lurker)
    assert "Lurker's Hex" in (await gm.tap("Details", card)).text
    await ann.tap("Details", card)
    await ann("attack", target="Imp 1")
    for command in ("sheet", "history", "fight show"):
        await ann(command)
    exported_sheet = await (await ann("character export")).message.attachments[0].read()
    await ann("fight remove", who="Edda")
    assert "Hex" not in all_seen(ann) + exported_sheet.decode()


async def test_a_hidden_casters_spells_add_up_as_anyones_do(imps):
    gm, ann, at_edda = imps.gm, imps.ann, {"character": "Lurker", "target": "Edda"}
    await gm("fight add", who="Lurker", level="Good", hidden=True, initiative=-20)
    before = await degree(ann, target="Imp 1")
    for name in ("Hex", "Jinx"):
        await gm("magic design", name=name, **HEX, applies_to="attack", character="Lurker")
    for name in ("Hex", "Jinx", "Hex"):
        await gm("cast", spell=name, **at_edda, force=True)
    assert await degree(ann, target="Imp 1") == before - 2
    await gm("fight reveal", who="Lurker")
    await gm("cast", spell="Hex", **at_edda, force=True)
    assert await degree(ann, target="Imp 1") == before - 2


@pytest.fixture
async def keen(wyth):
    """Outside a fight, Edda has cast an instant +2 to Sword on herself."""
    spell = {"college": "Enhancement", "realm": "Body", "effect": "Good", "applies_to": "Sword"}
    await wyth.ann("magic design", name="Keen", **spell)
    card = await wyth.ann("cast", spell="Keen")
    assert "until it has counted once or they enter a fight" in card.text
    return wyth


async def sword(server):
    return (await server.ann("roll", what="Sword")).number("Result")


async def test_outside_a_fight_an_instant_spell_counts_for_one_roll(keen):
    await keen.ann("roll", what="Strength")
    assert [await sword(keen), await sword(keen)] == [2, 0]


async def test_an_instant_spell_is_not_carried_into_a_fight(keen):
    await keen.gm("fight start")
    assert await sword(keen) == 0


async def test_in_a_fight_an_instant_spell_lasts_until_the_casters_next_turn(keen):
    await keen.gm("fight start")
    await turns(keen, 1)
    await keen.ann("cast", spell="Keen")
    assert [await sword(keen), await sword(keen)] == [2, 2]
    await turns(keen, 1)
    assert await sword(keen) == 0


async def test_outside_a_fight_an_instant_ward_meets_one_blow(wyth):
    gm, blow = wyth.gm, {"character": "Thug", "target": "Edda", "defence": "unaware"}
    await gm.sheet("Name: Thug; Level: Fair; Weapons: Maul (+1)")
    await wyth.ann("magic design", name="Ward", college="Protection", realm="Body", effect="Fair")
    await gm("cast", spell="Ward", character="Edda", force=True, dice="+4")
    dealt = [(await gm("attack", **blow)).number("Damage factor") for _ in range(2)]
    assert dealt == [2 + 1 - 2, 2 + 1]


async def test_roots_and_a_grapple_count_once(rooted):
    await rooted.gm("fight add", who="Rat", level="Fair", distance=1)
    before = await degree(rooted.ann, target="Rat")
    await rooted.ann("effect add", target="Edda", name="Grappled", modifier=0)
    assert await degree(rooted.ann, target="Rat") == before
    await rooted.gm("effect add", target="Edda", name="Grappled")
    assert await degree(rooted.ann, target="Rat") == before
    await rooted.gm("effect add", target="Edda", name="Grappled", modifier=-3)
    assert await degree(rooted.ann, target="Rat") == before - 2


async def test_roots_whose_caster_is_gone_name_the_way_out(wyth):
    await wyth.gm.sheet("Name: Druid; Level: Good")
    await wyth.gm("cast", spell="Grasping Roots", character="Druid", target="Edda", force=True)
    await wyth.gm("character delete", character="Druid")
    assert "/effect remove" in await wyth.ann.refusal("act", what="Break free")


async def test_a_gm_removes_a_hidden_casters_spell_by_its_real_name(imps):
    await imps.gm("fight add", who="Lurker", level="Good", hidden=True, initiative=-20)
    await imps.gm("cast", spell="Haste", character="Lurker", target="Edda", force=True)
    await imps.ann.refusal("effect remove", target="Edda", name="Haste")
    await imps.gm("effect add", target="Edda", name="Haste")
    assert "Haste has ended" in (await imps.gm("effect remove", target="Edda", name="Haste")).text
    assert "Haste" not in (await imps.gm("effect remove", target="Edda", name="haste")).text
    assert await effects(imps) == []


async def test_a_redo_carries_no_instant_spell_into_a_fight(keen):
    undone = await keen.gm("undo")
    await keen.gm("fight start")
    await keen.gm.tap("Redo", undone, refused=True)
    assert await sword(keen) == 0
