import sqlite3
from contextlib import closing

import pytest

from tests.formats.house_rules.test_house_rules import EXAMPLES

MIGHT = "[rename.attributes]\nStrength = 'Might'"


@pytest.fixture
async def core(server):
    await server.gm("campaign start", name="The Pond", ruleset="fudge")
    await server.ann.sheet("Name: Aldric; Attributes: Strength +2; Gifts: Alertness; Weapons: Cosh")
    return server


async def send(server, text, refused=False):
    file = ("rules.toml", f"format = 1\n{text}".encode())
    return (await server.gm("campaign rules", refused, file=file)).text


async def fetch(server):
    answer = await server.gm("campaign rules")
    assert answer.private
    return await answer.message.attachments[0].read()


async def attributes(server, name="Aldric"):
    return (await server.export(name))["attributes"]


async def test_the_manuals_variant_is_fought_with(server):
    gm, ann = server.gm, server.ann
    await gm("campaign start", name="Cold Orbit", ruleset="fudge")
    await gm("campaign rules", file=("orbit.toml", EXAMPLES[0].encode()))
    await (await ann.form("character new", template="Marine")).submit(Name="Vega")
    await gm("fight start")
    await gm("fight add", who="Drone")
    await server.restart()

    shot = await ann("attack", target="Drone", dice="0 0")
    assert (shot.number("Relative degree"), shot.number("Damage factor")) == (3, 4)
    assert await server.wounds("Drone") == ["Trauma Wounded"]

    # A roll of 2 wins, as Club ties a wounded Dodge. The baton's 2 and Brawn's 1 meet the vest's 1.
    blow = await ann("attack", target="Drone", weapon="Shock Baton", dice="2 0")
    assert blow.number("Damage factor") == 4
    assert await server.wounds("Drone") == ["Stun Dazed", "Trauma Wounded"]

    await gm("damage", target="Vega", amount=1, track="Stun")
    await gm("fight end")
    await gm("rest", days=0)
    assert await server.wounds("Vega") == []
    assert "Critical: from 6" in (await ann("rules", topic="Trauma")).text


async def test_the_gm_gets_a_file_to_start_from_and_then_their_own(core):
    edited = await fetch(core) + b"[skills]\nPiloting = {} # ours\n"
    await core.gm("campaign rules", file=("house-rules.toml", edited))
    assert await fetch(core) == edited
    assert "already" in await core.gm.refusal("campaign rules", file=("again.toml", edited))


async def test_only_a_gm_sees_or_changes_them(core):
    for options in ({}, {"remove": True}, {"file": ("r.toml", b"format = 1")}):
        assert "Only a GM" in await core.ann.refusal("campaign rules", **options)


async def test_a_mistake_is_shown_as_text_and_changes_nothing(core):
    before = await fetch(core)
    file = ("r.toml", b'format = 1\ninitiative = "**@everyone**"')
    answer = await core.gm("campaign rules", refused=True, file=file)
    assert "At initiative" in answer.text
    assert "@everyone" not in answer.raw
    assert "not both" in await core.gm.refusal("campaign rules", file=file, remove=True)
    assert "no house rules" in await core.gm.refusal("campaign rules", remove=True)
    assert await fetch(core) == before


async def test_sheets_and_macros_follow_a_renamed_attribute_there_and_back(core):
    await core.ann("macro save", name="heave", what="strength + 1")
    await send(core, MIGHT)
    assert await attributes(core) == {"Might": 2}
    assert (await core.ann("roll", what="Strength", dice="0")).number("Result") == 2
    await send(core, "[rename.attributes]\nStrength = 'Dexterity'\nDexterity = 'Strength'")
    assert await attributes(core) == {"Dexterity": 2}
    assert (await core.ann("roll", what="heave", dice="0")).number("Result") == 3
    await core.gm("campaign rules", remove=True)
    assert await attributes(core) == {"Strength": 2}


async def test_undo_puts_back_the_rules_and_the_sheets(core):
    before = await fetch(core)
    await send(core, MIGHT)
    await core.gm("undo")
    assert (await fetch(core), await attributes(core)) == (before, {"Strength": 2})


async def test_a_rename_cannot_merge_two_of_a_sheets_traits(core):
    await core.bob.sheet("Name: Edda; Attributes: Strength +1; Skills: Might +3")
    assert "Edda has both Strength and Might" in await send(core, MIGHT, refused=True)


async def test_gear_follows_its_alias(core):
    await send(core, "[weapons]\nCosh = false\nSap = { damage = 1, aliases = ['Cosh'] }")
    assert (await core.export("Aldric"))["weapons"] == [{"name": "Sap"}]


async def test_stranded_wounds_and_gear_are_refused_by_name(core):
    assert "Aldric (Cosh)" in await send(core, "weapons.Cosh = false", refused=True)
    await send(core, "tracks.Stun.levels.Dazed.least = 1")
    await core.gm("damage", target="Aldric", amount=1, track="Stun")
    assert "Aldric (1 Dazed on Stun)" in await core.gm.refusal("campaign rules", remove=True)
    assert await core.wounds("Aldric") == ["Stun Dazed"]


async def test_a_casters_domain_cannot_be_taken_away(table):
    await table.ann.sheet("Name: Mira; Gifts: Magical Power; Casting: Luck; Domains: Plant")
    text = "replaces = ['templates', 'bestiary']\nmagic.domains.Plant = false"
    assert "Mira (the Plant domain)" in await send(table, text, refused=True)


async def test_a_campaigns_own_wound_type_is_dealt_and_then_cannot_be_taken_away(core):
    await core.gm("campaign rules", file=("rules.toml", EXAMPLES[2].encode()))
    await core.gm("damage", target="Aldric", amount=1, type="Radiation")
    await core.gm("rest", days=30)
    assert await core.wounds("Aldric") == ["Wounds Scratch"]
    assert "Aldric (a Radiation wound)" in await core.gm.refusal("campaign rules", remove=True)


async def test_a_campaigns_own_spell_is_cast(server):
    await server.gm("campaign start", name="The Pond", ruleset="wilderlands")
    await send(server, "magic.spells.Zap = { difficulty = 1, damage = 2 }")
    await server.ann.sheet("Name: Mira; Skills: Thaumatology +2")
    await server.gm.sheet("Name: Ogre")
    cast = await server.ann("cast", spell="Zap", target="Ogre", dice="0 0 0")
    assert cast.number("Damage factor") == 3  # a margin of 1, and the spell's 2


async def test_a_gift_that_is_no_longer_listed_is_kept_and_the_gm_is_told(core):
    await send(core, "gifts.Alertness = false")
    assert "as their own: Alertness" in core.gm.seen()[-1].text
    assert (await core.export("Aldric"))["gifts"] == ["Alertness"]


async def test_boxes_that_are_set_must_fit_the_new_track(core):
    await core.gm("campaign option", name="boxes", value="2 1 1 1 1")
    refusal = await send(core, "tracks.Wounds.levels.Dead.least = 11", refused=True)
    assert "clash with an option" in refusal


async def test_an_undo_cannot_strand_what_was_done_in_another_channel(core):
    await send(core, f"tracks.Stun.levels.Dazed.least = 1\n{MIGHT}")
    elsewhere = core.gm.at(core.guild.create_text_channel("side"))
    await elsewhere.sheet("Name: Ogre; Attributes: Might +3")
    await elsewhere("damage", target="Ogre", amount=1, track="Stun")
    assert "Ogre (1 Dazed on Stun)" in await core.gm.refusal("undo")
    await elsewhere("undo")
    await core.gm("undo")
    assert await attributes(core, "Ogre") == {"Strength": 3}


async def test_the_first_wound_type_stays_first_while_a_sheet_has_one(core):
    await core.gm("campaign option", name="damage_types", value="on")
    await core.gm("damage", target="Aldric", amount=9)
    refusal = await send(core, "healing.wound_types.Physical = false", refused=True)
    assert "Aldric (a Physical wound" in refusal


async def test_the_gm_is_told_what_new_rules_leave_idle(core):
    await core.ann("character add", item="Mace")
    await core.ann("character equip", item="Mace", off=True)
    await core.gm("campaign option", name="boxes", value="2 1 1 1 1")
    await core.gm("fight prepare", name="Den", roster="Wolf x2")
    text = "replaces = ['templates', 'bestiary']\nweapons.Mace = false\n"
    await send(core, text + "tracks.Wounds.levels.Scratch.boxes = 4")
    told = core.gm.seen()[-1].text
    assert "as their own: Mace." in told
    assert "stays at 2 1 1 1 1. For these rules' own, set it to 4 1 1 1 1" in told
    assert "can't start now: Den." in told


async def test_a_spell_takes_its_kind_from_its_college(server):
    await server.gm("campaign start", name="Tower", ruleset="wythmende")
    await server.ann.sheet("Name: Mira; Skills: Breaking +1, Fire +1")
    await server.gm.sheet("Name: Ogre")
    await send(server, "magic.spells.Zap = {college = 'Breaking', realm = 'Fire', effect = 'Good'}")
    cast = await server.ann("cast", spell="Zap", target="Ogre", dice="+1")
    assert cast.number("Damage factor") == 1 + 4


@pytest.mark.parametrize("way_out", [{"remove": True}, {"file": ("r.toml", b"format = 1")}])
@pytest.mark.parametrize("stored", ["format = 1\nskills.Strength = {}", "format = "])
async def test_stored_rules_that_no_longer_load_can_be_fetched_and_mended(core, stored, way_out):
    with closing(sqlite3.connect(core.data_dir / "fudgebot.db")) as connection, connection:
        spoil = (
            "UPDATE record SET body = json_set(body, '$.house_rules', ?) WHERE kind = 'campaign'"
        )
        connection.execute(spoil, [stored])
    assert "no longer load" in await core.ann.refusal("roll", what="Strength")
    assert await fetch(core) == stored.encode()
    await core.gm("campaign export")
    await core.ann("privacy")
    await core.gm("campaign rules", **way_out)
    assert (await core.ann("roll", what="Strength", dice="0")).number("Result") == 2


@pytest.mark.parametrize("name", ["tough hide", "Tough Hide"])
async def test_a_campaigns_gift_outlasts_a_stock_gift_of_the_same_name(core, add_stock, name):
    await send(core, f"gifts.{name!r}.effects = [{{ kind = 'roll', amount = 1 }}]")
    await core.bob.sheet(f"Name: Edda; Attributes: Strength +2; Gifts: {name}")
    exported = await (await core.gm("campaign export")).message.attachments[0].read()
    add_stock("""
        gifts."Tough Hide".effects = [{ kind = "roll", amount = 3 }]
        bestiary.Boar = { about = "", sheet = "Name: Boar; Gifts: Tough Hide" }
    """)
    await core.restart()

    async def strength(who):
        return (await core.gm("roll", what="Strength", character=who, dice="0")).number("Result")

    assert await strength("Edda") == 2 + 1
    await core.gm("fight start")
    await core.gm("fight add", who="Boar")
    assert (await core.export("Boar"))["gifts"] == [name]

    edited = await fetch(core) + b"\nskills.Piloting = {}"
    await core.gm("campaign rules", file=("house-rules.toml", edited))
    assert "the place of the ruleset's gifts.Tough Hide" in core.gm.seen()[-1].text
    assert await strength("Edda") == 2 + 1

    elsewhere = core.gm.at(core.guild.create_text_channel("side"))
    await elsewhere("campaign import", file=("pond.json", exported), name="The Lake")
    roll = await elsewhere("roll", what="Strength", character="Edda", dice="0")
    assert roll.number("Result") == 2 + 1
    assert "The Lake" in (await elsewhere("campaign show")).text
