"""Who may cast under wythmende, what several targets cost, and spells that carry a modifier."""

import json

import pytest

from bot.formats import rulesets
from bot.rules.magic.mana import ManaSystem
from tests.table.fighting import change, degree, turns
from tests.table.magic.test_designer import house_rules


def imp_list(count):
    return ", ".join(f"Imp {n}" for n in range(1, count + 1))


async def mana(server):
    return (await server.export("Edda"))["mana"]


async def test_a_spell_needs_its_college_and_its_realm(wyth):
    bob, gm, dart = wyth.bob, wyth.gm, {"spell": "Ember Dart", "target": "Edda"}
    await bob.sheet("Name: Brute; Skills: Fire +1")
    await gm("magic enchant", item="Wand", mana=9, spell="Ember Dart", character="Brute")
    card = await bob("magic design", name="Gale", college="Movement", realm="Air", effect="Fair")
    assert ("without learning Movement and Air" in card.text, card.buttons) == (True, [])

    assert "hasn't learned Breaking." in await bob.refusal("cast", **dart)
    assert "`/character set`" in await bob.refusal("cast", **dart)
    assert "hasn't learned Movement or Air." in await bob.refusal("cast", spell="Gale")
    assert "hasn't learned Breaking" in await bob.refusal("odds", what="Ember Dart")
    assert "no College" in await bob.refusal("magic design")
    assert await bob.offered("cast", "spell") == []
    book = await bob("magic list")
    assert book.fields("Can't cast yet") == [
        "Gale needs Movement and Air\nEmber Dart needs Breaking"
    ]
    assert book.buttons == []

    await gm("cast", **dart, character="Brute", force=True)
    await bob("character set", trait="Breaking", level="Terrible")
    assert await bob.offered("cast", "spell") == ["Ember Dart", "Gout of Flame"]
    await bob("cast", **dart)


async def test_an_improvised_npc_casts_anything(imps):
    await imps.gm.tap("Next")
    panel = await imps.gm.tap("Ember Dart", await imps.gm.tap("Cast", imps.tracker()))
    assert (await imps.gm.tap("Edda", panel)).number("Damage factor") == 2


async def test_a_cast_from_before_the_rule_still_replays(wyth, monkeypatch):
    bob, gm = wyth.bob, wyth.gm
    await bob.sheet("Name: Brute")
    blow = await gm("damage", target="Edda", amount=3)
    with monkeypatch.context() as before:
        before.setattr(ManaSystem, "check_caster", lambda *_: None)
        cast = await bob("cast", spell="Ember Dart", target="Edda", dice="+3")
    assert await wyth.wounds("Edda") == ["Wounds Hurt", "Wounds Very Hurt"]
    assert (await gm.tap("Details", cast)).number("Damage factor") == 1 + 2
    await gm.tap("Undo", blow)
    assert await wyth.wounds("Edda") == ["Wounds Hurt"]
    await gm.tap("Undo", cast)
    assert await wyth.wounds("Edda") == []


async def test_every_stock_caster_can_cast(server):
    await server.gm("campaign start", name="Wyth", ruleset="wythmende")
    rules, casters = rulesets.load("wythmende"), []
    for name, stock in {**rules.templates, **rules.bestiary}.items():
        await server.gm.sheet(stock.sheet)
        if any(rules.trait(skill).magical for skill in (await server.export(name))["skills"]):
            spells = await server.gm.offered("cast", "spell", character=name)
            await server.gm("cast", spell=spells[0], character=name)
            casters.append(name)
    assert casters == ["Minstrel", "Battle Mage", "Hedge Witch"]


@pytest.mark.parametrize(("count", "cost", "margin"), [(1, 2, 1), (2, 3, 1), (3, 4, 0), (5, 6, -1)])
async def test_each_further_target_is_a_step_of_size(imps, count, cost, margin):
    card = await imps.ann("cast", spell="Ember Dart", target=imp_list(count))
    assert await mana(imps) == 6 - cost
    assert card.numbers("Damage factor") == [2 + margin] * count * (margin >= 0)


async def test_six_targets_cost_too_much_even_for_a_small_spell(imps):
    ann = imps.ann
    await ann("magic design", name="Mote", college="Breaking", realm="Fire", effect="Fair", size=-5)
    for spell in ("Ember Dart", "Mote"):
        assert "costs 7 mana" in await ann.refusal("cast", spell=spell, target=imp_list(6))


async def test_a_slow_spell_pays_for_those_named_at_its_end(imps):
    ann = imps.ann
    slow = {"name": "Pyre", "college": "Breaking", "realm": "Fire", "effect": "Fair"}
    await ann("magic design", **slow, casting_time="15 seconds")
    await ann("cast", spell="Pyre", target="Imp 1")
    assert "has begun casting" in await ann.refusal("magic design", **slow, casting_time="1 week")
    assert "has begun casting" in await ann.refusal("magic forget", spell="Pyre")
    await turns(imps, 4)
    card = await ann("cast", spell="Pyre", target=imp_list(3))
    assert (card.number("Mana"), "Needed Good" in card.text) == (2 - 1 + 2, True)


async def test_the_panel_prices_several_targets(imps):
    ann = imps.ann
    panel = await ann.tap("Ember Dart", await ann.tap("Cast", imps.tracker()))
    assert "6 mana in the pool.\n1 target: 2 mana, needing Fair (0)" in panel.text
    assert "3 targets: 4 mana, needing Good (+1)" in panel.text
    assert "Several targets… +1 mana each" in panel.text
    await ann.pick_several("Several", ["Imp 1", "Imp 2", "Imp 3"], panel)
    assert await mana(imps) == 2


@pytest.mark.parametrize(
    ("effect", "amount"), [("Fair", 1), ("Good", 2), ("Great", 3), ("Superb", 4)]
)
async def test_a_modifier_follows_from_the_effect(wyth, effect, amount):
    ann = wyth.ann
    await wyth.gm("magic enchant", item="Opal", mana=9, character="Edda")
    spell = {"name": "Keen", "college": "Enhancement", "realm": "Body", "effect": effect}
    card = await ann("magic design", **spell, applies_to="sword", duration="2 minutes")
    assert f"+{amount} to Sword" in card.text
    await ann("cast", spell="Keen", dice="+4")
    assert (await ann("roll", what="Sword")).number("Result") == amount
    assert (await ann("roll", what="Strength")).number("Result") == 0
    await ann("effect remove", target="Edda", name="Keen")


async def test_a_hindering_spell_is_aimed_at_foes_and_ends(imps):
    ann, gm = imps.ann, imps.gm
    spell = {"name": "Slow", "college": "Control", "realm": "Body", "effect": "Good"}
    await ann("magic design", **spell, applies_to="defence")
    assert "Slow" in (await ann("cast", spell="Slow", target="Edda")).title  # if she insists
    await ann.server.gm("undo")
    assert "Effect on" not in (await ann("cast", spell="Slow")).text
    await gm("undo")
    before = await degree(ann, target="Imp 1")
    panel = await ann.tap("Slow", await ann.tap("Cast", imps.tracker()))
    assert "Edda" not in panel.buttons
    await ann.tap("Imp 1", panel)
    assert await degree(ann, target="Imp 1") == before + 2
    await turns(imps, 2)
    assert await degree(ann, target="Imp 1") == before


async def test_only_a_gm_lifts_a_hindrance(wyth):
    await wyth.bob.sheet("Name: Brute")
    await wyth.ann("cast", spell="Lull", target="Brute")
    assert "Only a GM" in await wyth.bob.refusal("effect remove", target="Brute", name="Lull")
    assert (await wyth.bob("roll", what="Strength")).number("Result") == -2
    await wyth.gm("effect remove", target="Brute", name="Lull")
    assert (await wyth.bob("roll", what="Strength")).number("Result") == 0


@pytest.mark.parametrize(
    ("spell", "trait"),
    [("False Face", "Deception"), ("Feather Step", "Jumping"), ("Spirit Sight", "Arcane Lore")],
)
async def test_a_starter_spell_helps_its_skill(wyth, spell, trait):
    gm = wyth.gm
    await gm("cast", spell=spell, character="Edda", dice="+4", force=True)
    assert (await wyth.ann("roll", what=trait)).number("Result") == -2 + 1


async def test_haste_and_grasping_roots(imps):
    gm = imps.gm
    before = await degree(gm, character="Imp 1", target="Edda")
    await imps.ann("cast", spell="Haste")
    assert await degree(gm, character="Imp 1", target="Edda") == before - 1
    await gm("cast", spell="Grasping Roots", character="Imp 2", target="Edda")
    assert "because of Grasping Roots" in await imps.ann.refusal("act", what="Flee")


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"effect": "Mediocre", "applies_to": "Sword"}, "too weak"),
        ({"college": "Breaking", "applies_to": "Sword"}, "kind:hindering"),
        ({"kind": "hindering"}, "applies_to"),
        ({"applies_to": "Swrod"}, "Did you mean Sword"),
    ],
)
async def test_a_modifier_that_makes_no_sense_is_refused(wyth, options, says):
    spell = {"name": "Keen", "college": "Enhancement", "realm": "Body", "effect": "Fair"}
    assert says in await wyth.ann.refusal("magic design", **spell | options)


async def test_a_stored_design_is_as_it_was_and_a_new_one_travels(wyth):
    ann, old = wyth.ann, {"college": "Enhancement", "realm": "Body", "effect": "Good"}
    await ann("magic design", name="Keen", **old, applies_to="Sword")
    sheet = await wyth.export("Edda")
    sheet["spells"]["Haste"] = old | {"duration": "2 minutes", "kind": "other"}
    await wyth.bob.sheet(json.dumps(sheet | {"name": "Twin"}))
    assert "Haste (" not in (await wyth.bob("cast", spell="Haste")).text
    assert "Keen: +2 to Sword" in (await wyth.bob("cast", spell="Keen")).text


async def test_house_rules_that_lack_a_starter_spells_skill_still_load(wyth):
    rules = b'format = 1\n[skills]\n"Arcane Lore" = false\n'
    await wyth.gm("campaign rules", file=("rules.toml", rules))
    card = await wyth.gm("cast", spell="Spirit Sight", character="Edda", dice="+4", force=True)
    assert "Arcane Lore" not in card.text


async def test_an_effect_that_house_rules_give_no_modifier_is_not_called_weak(wyth):
    await house_rules(wyth, "[magic.effects]\nLegendary = 10")
    spell = {"name": "Keen", "college": "Enhancement", "realm": "Body", "applies_to": "Sword"}
    told = await wyth.ann.refusal("magic design", **spell, effect="Legendary")
    assert ("too weak" in told, "`magic.modifiers`" in told) == (False, True)


@pytest.mark.parametrize(
    "skills",
    [
        "Breaking (College) +1, Fire (Realm) +1",
        "Breaking (college): Good, Fire Realm: Good",
        "College of Breaking Good, Realm of Fire Good",
    ],
)
async def test_a_college_or_a_realm_may_be_called_one(wyth, skills):
    await wyth.bob.sheet(f"Name: Mage\nSkills: {skills}")
    assert (await wyth.export("Mage"))["skills"] == {"Breaking": 1, "Fire": 1}
    assert (await wyth.bob("cast", spell="Ember Dart", target="Edda")).number("Result") == 1


async def test_a_kindly_spell_suggests_the_casters_side_first(imps):
    ann = imps.ann
    assert (await ann.offered("cast", "target", spell="haste"))[0] == "Edda"
    assert (await ann.offered("odds", "target", what="Haste"))[0] == "Edda"
    for spell in ("Ember Dart", "Lull", "No such", ""):
        assert (await ann.offered("cast", "target", spell=spell))[0] == "Imp 1"
    await imps.gm("fight add", who="Page", level="Fair", ally=True)
    assert (await ann.offered("act", "target", what="Help"))[0] == "Page"


async def test_a_kindly_spell_can_be_changed_to_its_caster(imps):
    ann = imps.ann
    card = await ann("cast", spell="Haste", target="Imp 1")
    await change(ann, card, "Another target", "Edda")
    assert [each["name"] for each in (await imps.export("Edda"))["effects"]] == ["Haste"]
    assert "effects" not in await imps.export("Imp 1")
    dart = await ann("cast", spell="Ember Dart", target="Imp 1")
    assert "Edda" not in (await ann.tap("Change", dart)).text
