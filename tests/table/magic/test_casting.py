"""Each kind of magic through Discord, and the buttons on its cards."""

import pytest

from tests.rules.sandbox import CASTER
from tests.table.fighting import change, roll_blanks

PODRAK = (
    f"Name: Podrak; {CASTER}; Attributes: Honour +2; Domains: Magic, Darkness;"
    " Skills: Magical Control +1, Life +2, Magic +2, Darkness +2, Fire +2"
)
PODRAKS = ["Stone", "Fire", "Metal", "Life Drain", "Magic Drain", "Corrupt", "Purify", "Heal"]


@pytest.fixture
async def coven(table):
    await table.ann.sheet(PODRAK)
    await table.bob.sheet("Name: Leena; Skills: Bow +1; Weapons: Long Bow")
    await table.gm.sheet(f"Name: Mage; {CASTER}; Domains: Animal")
    return table


async def sheets(server, *names):
    return [await server.export(name) for name in names]


async def test_a_forbidden_cast_names_its_rule_and_spends_nothing(coven):
    await coven.ann("cast", spell="Magic Drain", target="Mage", recipient="Leena", dice="0 0 0")
    await coven.gm.sheet("Name: Mundane")
    before = await sheets(coven, "Podrak", "Leena", "Mage")
    ann, bob, gm = coven.ann, coven.bob, coven.gm
    for member, command, options, rule in [
        (gm, "cast", {"spell": "Fire", "character": "Mundane"}, "Magical Power"),
        (bob, "cast", {"spell": "Metal"}, "foci of their domains"),
        (bob, "cast", {"spell": "Metal", "force": True}, "GM"),
        (bob, "cast", {"spell": "Life Drain"}, "target"),
        (bob, "cast", {"spell": "Life", "target": "Podrak"}, "Life Drain"),
        (bob, "cast", {"spell": "Ether"}, "Home of the Other"),
        (bob, "cast", {"spell": "Fire", "target": "Leena"}, "themselves"),
        (bob, "cast", {"spell": "Water", "target": "Podrak", "defence": "twist"}, "twist"),
        (bob, "cast", {"spell": "Fire", "target": "Podrak", "dice": "4 0 2"}, "1dF"),
        (bob, "magic lend", {"target": "Podrak"}, "lacks the gift"),
        (bob, "magic infuse", {"spell": "Heal", "item": "Pin", "material": "Iron"}, "ethereal"),
        (ann, "magic design", {"name": "A", "college": "B", "realm": "C", "effect": "D"}, "mana"),
    ]:
        assert rule in await member.refusal(command, **options)
    assert await sheets(coven, "Podrak", "Leena", "Mage") == before
    await gm("cast", spell="Fire", character="Mundane", force=True)
    four = "Name: Greedy; Domains: Plant, Animal, Magic, Darkness"
    assert "3" in (await ann.sheet(four, refused=True)).text


async def test_all_magic_can_be_undone(coven):
    ann, bob, names = coven.ann, coven.bob, ("Podrak", "Leena", "Mage")
    at_mage = {"target": "Mage", "dice": "0 0 0"}
    steps = [
        *((ann, "cast", {"spell": spell, **at_mage}) for spell in PODRAKS[1:]),
        (ann, "magic lend", {"target": "Leena"}),
        (bob, "cast", {"spell": "Fire"}),
        (
            ann,
            "magic infuse",
            {"spell": "Magic Drain", "item": "Dart", "material": "alive", "dice": "4"},
        ),
        (ann, "character give", {"item": "Dart", "to": "Leena"}),
        (bob, "attack", {"target": "Mage", "infusion": "Dart", "dice": "0 0 0 0 0"}),
        (bob, "cast", {"spell": "Water"}),
        (coven.gm, "rest", {}),
    ]
    states = [await sheets(coven, *names)]
    for member, command, options in steps:
        await member(command, **options)
    assert await sheets(coven, *names) != states[0]
    for _ in steps:
        await coven.gm("undo")
    assert await sheets(coven, *names) == states[0]


async def test_only_what_can_be_cast_is_offered(coven):
    async def offered(member):
        listed = [field.name for field in (await member("magic list")).embed.fields]
        found = await member.offered("cast", "spell")
        assert listed[:-1] == found[: len(listed[:-1])]  # the last field has the foci
        return found

    assert await offered(coven.ann) == [*PODRAKS, "Life", "Magic", "Darkness"]
    assert await offered(coven.bob) == []
    await coven.ann("cast", spell="Magic Drain", target="Mage", recipient="Leena", dice="0 0 0")
    assert await offered(coven.bob) == ["Animal", "Water", "Fire", "Life Drain", "Heal", "Life"]
    await coven.gm("damage", target="Podrak", amount=9, track="Magic")
    assert await offered(coven.ann) == []
    assert "drained" in (await coven.ann("magic list")).text


async def test_borrowed_life_ends_with_the_fight_and_a_healer_eases_the_wound(coven):
    await coven.gm("fight start")
    await coven.ann("cast", spell="Life Drain", target="Mage", dice="0 0 0")
    await coven.gm("fight end")
    await coven.gm("damage", target="Podrak", amount=5)
    assert await coven.wounds("Podrak") == ["Lethal Major"]
    await coven.bob("heal", target="Podrak", healer="Leena", dice="3")
    assert await coven.wounds("Podrak") == ["Lethal Moderate"]


async def test_designing_enchanting_and_forgetting(server):
    await server.gm("campaign start", name="Wyth", ruleset="wythmende")
    ann, gm = server.ann, server.gm
    await ann.sheet("Name: Edda; Skills: Protection +2, Earth +1; Items: Flint x2")
    design = {"name": "Wall", "college": "Protection", "realm": "Earth", "effect": "Great"}
    card = await ann(
        "magic design", **design, duration="two minutes", size=2, component="flint", range="touch"
    )
    assert card.number("Mana") == 6 + 2 - 1 + 2
    assert "Great effect +6, lasting 2 minutes +2, range touch -1, size 2 +2" in card.text
    assert "Earth +1 against Superb" in card.text
    assert await ann.offered("cast", "spell") == ["Wall", "Stone Mantle"]
    assert "9 mana" in await ann.refusal("cast", spell="Wall")

    assert "GM" in await ann.refusal("magic enchant", item="Opal", mana=9)
    await gm("magic enchant", item="Opal", mana=5, character="Edda")
    await gm("magic enchant", item="Rod", mana=2, spell="Wall", character="Edda")
    before = await server.export("Edda")
    card = await ann("cast", spell="Wall", dice="2")
    assert "9 = 2 from Rod + 4 from own pool + 3 from Opal (2 left)" in card.text
    assert (await server.export("Edda"))["items"]["Flint"] == 1
    await gm("damage", target="Edda", amount=7, soak=True)
    assert await server.wounds("Edda") == ["Wounds Scratch"]
    await gm("undo")
    await gm("undo")
    assert await server.export("Edda") == before

    await ann("character remove", item="Opal")
    assert "only 6" in await ann.refusal("cast", spell="Wall")
    await ann("magic forget", spell="Wall")
    await ann.refusal("cast", spell="Wall")


async def test_a_gm_makes_up_a_spell(server):
    await server.gm("campaign start", name="Wilds", ruleset="wilderlands")
    await server.ann.sheet("Name: Ulf; Skills: Thaumatology +3")
    await server.gm.sheet("Name: Troll")
    spell = {"spell": "Hail", "target": "Troll", "character": "Ulf", "save": "Reflex", "damage": 2}
    assert "GM" in await server.ann.refusal("cast", **spell, difficulty="Good")
    assert "difficulty" in await server.gm.refusal("cast", **spell)
    for difficulty, margin in (("Good", 0), ("1", 2)):
        card = await server.gm("cast", **spell, difficulty=difficulty, dice="0 0 0 0")
        assert card.number("Damage factor") == 2 + margin


# With blank dice each of these does a damage factor of 2, and one level more makes it 3.
@pytest.mark.parametrize(
    ("ruleset", "sheet", "spell", "roll", "light", "worse"),
    [
        (
            "common-realm",
            f"Skills: Axe +1, Magical Control +1, Fire +2; Weapons: Old Axe (+2); {CASTER};"
            " Domains: Animal",
            "Fire",
            "damage",
            "Lethal Trivial",
            "Lethal Moderate",
        ),
        ("fudge", "Skills: Axe 0; Weapons: Old Axe (+0)", "", "attack", "Scratch", "Hurt"),
        (
            "wythmende",
            "Skills: Axe 0, Breaking 0, Fire 0; Weapons: Old Axe (+0)",
            "Ember Dart",
            "attack",
            "Scratch",
            "Hurt",
        ),
        (
            "wilderlands",
            "Skills: Axe +1, Thaumatology +3; Weapons: Old Axe (+1)",
            "Witch Dart",
            "damage",
            "Scratch",
            "Hurt",
        ),
    ],
    ids=["common-realm", "fudge", "wythmende", "wilderlands"],
)
async def test_the_buttons_work_on_an_attack_and_a_spell(
    server, ruleset, sheet, spell, roll, light, worse
):
    ann, gm = server.ann, server.gm
    await gm("campaign start", name="Buttons", ruleset=ruleset)
    await ann.sheet(f"Name: Mara; {sheet}")
    await gm("fight start")
    for name in ("Orc", "Troll"):
        await gm.sheet(f"Name: {name}")
        await gm("fight add", who=name, initiative=-20)
    await gm.tap("Next")
    roll_blanks(server)
    before = await sheets(server, "Mara", "Orc", "Troll")

    async def marks():
        found = [await server.wounds(name) for name in ("Orc", "Troll")]
        return [", ".join(each).removeprefix("Wounds ") for each in found]

    for taps in [["Attack", "Orc"]] + [["Cast", spell, "Orc"]] * bool(spell):
        card = server.tracker()
        for label in taps:
            card = await ann.tap(label, card)
        assert (card.number("Damage factor"), await marks()) == (2, [light, ""])
        await ann("fudge", roll=roll, change=1)
        assert (ann.now(card).number("Damage factor"), await marks()) == (3, [worse, ""])
        await change(ann, card, "Another target", "Troll")
        assert await marks() == ["", worse]
        await gm.tap("Undo", gm.now(card))
        assert await sheets(server, "Mara", "Orc", "Troll") == before
    if not spell:
        await ann.tap("Cast", server.tracker(), refused=True)
        assert "no spells" in await ann.refusal("cast", spell="Fire")
