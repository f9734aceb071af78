"""The tracker's picture of distances, and the words that stand in for it."""

import base64
from types import SimpleNamespace

import discord
import pytest

from bot.cards.card import Card, Embed, Illustration
from bot.discord_io import attachments, interaction_token, rendering
from tests.formats.pictures import opened
from tests.table.character.test_portraits import give, no_process  # noqa: F401
from tests.table.fight.test_tracker_rows import row
from tests.table.stored import exported, imported
from tests.table.test_real_discord import deny

POND = {"Ochodan": 0, "Leena": -6, "Pirate": 30}


async def with_distances(server, places, **changes):
    """The same fight on another server, with everyone named at their place on the line."""
    data, other = await exported(server.gm), await server.another()
    data["fights"][0]["distance"] = 30
    for sheet in data["characters"]:
        sheet |= {"position": places.get(sheet["name"])} | changes.get(sheet["name"], {})
    await imported(other.gm, data)
    await other.gm("fight show")
    return other


@pytest.fixture
async def pond(fight):
    return await with_distances(fight, POND)


def files(card):
    """A card's attachments by where its embed shows them. It must have no others."""
    shown = {"image": card.embed.image.url, "thumbnail": card.embed.thumbnail.url}
    listed = {f"attachment://{each.filename}": each for each in card.message.attachments}
    assert len(card.message.attachments) == len(list(filter(None, shown.values())))
    return {place: listed[address] for place, address in shown.items() if address}


async def picture(server):
    return await files(server.tracker())["image"].read()


def middle_of(data, wanted):
    """How far across the picture a colour lies, on average."""
    image = opened(data).reduce(4)
    points = ((x, y) for x in range(image.width) for y in range(image.height))
    found = [x for x, y in points if wanted(*image.getpixel((x, y)))]
    return sum(found) / len(found) if found else None


def blue(r, g, b):
    return b > 180 and r < 80


def red(r, g, b):
    return r > 180 and g < 80


def gold(r, g, b):
    return r > 200 and g > 160 and b < 110


def green(r, g, b):
    return g > 200 and r < 80


async def test_each_side_is_at_its_end_and_the_mark_follows_the_turn(pond):
    first, before = pond.tracker(), await picture(pond)
    assert " at " not in first.text
    assert middle_of(before, blue) < middle_of(before, gold) < middle_of(before, red)
    await pond.gm.tap("Next")
    after = await picture(pond)
    assert middle_of(after, gold) == pytest.approx(middle_of(after, red), abs=3)
    assert not pond.bob.now(first).message.attachments
    await pond.gm("damage", target="Pirate", amount=9)
    assert middle_of(await picture(pond), red) is None


async def test_a_fight_without_distances_has_no_picture(fight):
    assert files(fight.tracker()) == {}


async def test_someone_hidden_changes_no_byte_and_only_a_gms_list_places_them(fight):
    alone = await with_distances(fight, POND)
    await fight.gm("fight add", who="Prowler", level="Good", hidden=True, initiative=-5)
    await give(fight.gm, "lime", character="Prowler")
    ambush = await with_distances(fight, POND | {"Prowler": 12})
    assert await picture(ambush) == await picture(alone)
    assert "Prowler · hidden · at 12" in (await ambush.gm("fight show", private=True)).text
    players = (await ambush.bob("fight show", private=True)).text
    assert "Pirate · at 30" in players
    assert "12" not in players
    await ambush.gm("fight reveal", who="Prowler")
    assert middle_of(await picture(ambush), green)


async def test_copies_have_their_originals_face(fight):
    await give(fight.gm, "lime", character="Pirate")
    await fight.gm("fight add", who="Pirate", count=2)
    pond = await with_distances(fight, {"Ochodan": 0, "Pirate 2": -9})
    assert middle_of(await picture(pond), green) < middle_of(await picture(pond), blue)


async def test_a_damaged_portrait_gives_way_to_initials(pond):
    before = await picture(pond)
    await give(pond.bob, "lime")
    data, other = await exported(pond.gm), await pond.another()
    whole = base64.b64decode(data["portraits"][0]["picture"])
    data["portraits"][0]["picture"] = base64.b64encode(
        whole[:20] + b"\xff" * 6 + whole[26:]
    ).decode()
    await imported(other.gm, data)
    await other.gm("fight show")
    assert await picture(other) == before


@pytest.mark.parametrize("token_lasts", [0, 600])
async def test_an_edit_uploads_only_the_picture_that_changed(pond, monkeypatch, token_lasts):
    def ids():
        return {place: each.id for place, each in files(pond.tracker()).items()}

    monkeypatch.setattr(interaction_token, "_SECONDS", token_lasts)
    await pond.gm("fight show")
    await give(pond.ann, "lime")
    before = ids()
    await pond.gm("fight note", who="Leena", text="Aiming")
    assert "Aiming" in pond.tracker().text
    assert ids() == before
    await pond.gm("damage", target="Pirate", amount=9)
    assert ids()["thumbnail"] == before["thumbnail"]
    assert ids()["image"] != before["image"]
    await pond.restart()
    await pond.ann("character portrait")
    assert set(ids()) == {"image"}


def test_a_picture_is_kept_by_the_id_in_its_link_as_discord_lists_no_attachment():
    card = Card(Embed(thumbnail=b"face", image=Illustration(b"line", "")))
    name = rendering.thumbnail_name(b"face")
    embed = discord.Embed().set_image(url="https://cdn.invalid/attachments/1/23/old.jpg?ex=4")
    embed.set_thumbnail(url=f"https://cdn.invalid/attachments/1/22/{name}?ex=4")
    had = attachments.on(SimpleNamespace(embeds=[embed], attachments=[]))
    kept, new = rendering.as_edit(card, had)["attachments"]
    assert (kept.to_dict(), new.fp.read()) == ({"id": 22, "filename": name}, b"line")


async def test_plain_cards_say_it_in_words(pond):
    await pond.gm("campaign option", name="plain_cards", value="on")
    assert files(pond.tracker()) == {}
    assert row(pond, "Leena") == "Leena, party, initiative 0 · unhurt · at -6"


@pytest.mark.parametrize("permission", ["attach_files", "embed_links"])
async def test_without_a_permission_the_rows_say_it(pond, monkeypatch, permission):
    monkeypatch.setattr(interaction_token, "_SECONDS", 0)
    data, other = await exported(pond.gm), await pond.another()
    await deny(other, **{permission: False})
    await imported(other.gm, data)
    await other.gm("fight show")
    await other.gm("damage", target="Pirate", amount=1)
    await other.gm("fight remove", who="Leena")
    assert "Pirate · Trivial · at 30" in other.tracker().text
    assert not other.tracker().message.attachments


async def test_the_rows_say_it_when_discord_refuses_the_picture(pond):
    pond.env.inject_error("POST", "/webhooks/*", status=400, code=20009)
    await pond.gm.tap("Next")
    assert files(pond.tracker()) == {}
    assert row(pond, "Leena").endswith("Leena · at -6")


async def test_the_rows_say_what_the_picture_cannot(fight):
    await fight.gm("fight add", who="李明", level="Good", initiative=9)
    await fight.gm("fight add", who="Борис", level="Good", initiative=9)
    few = await with_distances(fight, POND | {"李明": 1, "Борис": 100_000})
    assert row(few, "李明").endswith("李明 · token A")
    assert row(few, "Борис").endswith("Борис")
    await fight.gm("fight add", who="Rat", level="Poor", count=20, initiative=-5)
    crowd = await with_distances(fight, POND | {f"Rat {n}": 30 for n in range(1, 21)})
    assert row(crowd, "Pirate").endswith("Pirate · at 30")
    assert set(files(crowd.tracker())) == {"image"}
    assert len(crowd.order()) < len(fight.order())  # which leaves a phone room for the picture


async def test_allies_and_companions_are_on_the_partys_side(fight):
    await fight.gm("fight add", who="Rat", level="Poor")
    pond = await with_distances(fight, {}, Pirate={"ally": True}, Leena={"status": "companion"})
    assert [row(pond, name)[0] for name in ("Pirate", "Leena", "Rat")] == ["🔵", "🔵", "🔺"]
    await pond.gm("campaign option", name="plain_cards", value="on")
    for words in ("Ochodan, party,", "Pirate, ally,", "Leena, companion,", "Rat, foe,"):
        assert words in pond.tracker().text


async def test_a_condition_shows_by_its_name_and_counts_no_rounds_in_its_last_turn(fight):
    await fight.gm("effect add", target="Leena", name="Dazed", rounds=1)
    (sheet,) = (s for s in (await exported(fight.gm))["characters"] if s["name"] == "Leena")
    rules = {"through": True, "bars": ["move"], "modifiers": [{"amount": -1, "to": "defence"}]}
    pond = await with_distances(fight, {}, Leena={"effects": [sheet["effects"][0] | rules]})
    assert row(pond, "Leena").endswith("Leena · Dazed (1 round)")
    for _ in range(3):
        await pond.gm.tap("Next")
    assert row(pond, "Leena").endswith("Leena · Dazed")
