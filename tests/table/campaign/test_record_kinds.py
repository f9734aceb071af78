"""A kind of record needs only its entry in the registry to be exported, imported and erased."""

import json
from random import Random
from typing import get_args

import pytest
from attrs import evolve, frozen

from bot.errors import Refusal
from bot.message import say
from bot.play.context import Caller, GameContext
from bot.rules.model.names import fold
from bot.store.records import CLASSES, KINDS, Columns, Listed, OfSheet, OfUser, Record, RecordKind
from tests.table.campaign.test_privacy import copy, erase
from tests.table.stored import attached, exported, imported, on_disk, rows


@frozen
class Rumour:
    id: int
    teller: int
    title: str
    text: str = ""


@frozen
class Banner:
    id: int
    character: int
    motto: str


@frozen
class Omen:
    id: int
    reached: int  # in a fight's turn, a field of this name is a character's id

    def __attrs_post_init__(self):
        if self.reached < 0:
            raise Refusal("An omen has reached 0 or more.")


MADE_UP = (
    RecordKind(
        cls=Rumour,
        name="rumour",
        columns=lambda rumour: Columns(fold(rumour.title), rumour.title),
        personal=OfUser("teller"),
        exported=Listed(key="rumours", most=3, paragraphs={"text": 200}),
    ),
    RecordKind(
        cls=Banner,
        name="banner",
        columns=lambda banner: Columns(str(banner.character)),
        personal=OfSheet(),
        exported=Listed(key="banners", most=3, paragraphs={}),
    ),
    RecordKind(
        cls=Omen,
        name="omen",
        columns=lambda _: Columns(),
        personal=None,
        exported=Listed(key="omens", most=3, paragraphs={}),
    ),
)
TALE = "Zqtale\n" + "and so on " * 10 + "to its end"


async def by_gm(server, cls, number, **parts):
    """Journals a change as the GM's, so that only its record can tie it to a player.

    It makes a record if `number` is None, deletes it if there are no parts, and gives its id.
    """

    async def work(connection):
        caller = Caller(guild=server.guild.id, channel=server.channel.id, user=server.gm.id)
        game = await GameContext.open(connection, caller, Random())
        if number is None:
            game.save(record := cls((await game.guild.new_ids())[0], **parts))
        elif (record := await game.ledger.get(cls, number)) and parts:
            game.save(evolve(record, **parts))
        else:
            game.ledger.delete(record)
        await game.record("test", say("Something changed"))
        return record.id

    return await server.env.bot.dispatcher._database.write(work)


def stored(server, kind):
    query = f"SELECT body FROM record WHERE guild_id = {server.guild.id} AND kind = '{kind}'"
    return [json.loads(body) for (body,) in rows(server, f"{query} ORDER BY id")]


def id_of(server, name):
    return next(sheet["id"] for sheet in stored(server, "character") if sheet["name"] == name)


@pytest.fixture
async def town(party, monkeypatch):
    """The party, with a rumour and a banner for each player, and an omen."""
    for kind in MADE_UP:
        monkeypatch.setitem(KINDS, kind.cls, kind)
        monkeypatch.setitem(CLASSES, kind.name, kind.cls)
    await by_gm(party, Rumour, None, teller=party.ann.id, title="Zqwell", text=TALE)
    await by_gm(party, Rumour, None, teller=party.bob.id, title="Mill")
    await by_gm(party, Banner, None, character=id_of(party, "Ochodan"), motto="Zqmotto")
    await by_gm(party, Banner, None, character=id_of(party, "Leena"), motto="Aim true")
    await by_gm(party, Omen, None, reached=2)
    return party


def test_each_class_of_record_has_an_entry_with_its_own_name():
    assert set(get_args(Record)) == set(KINDS) == set(CLASSES.values())


async def test_they_move_with_their_campaign_and_get_new_ids(town):
    card = await town.gm("campaign export")
    assert "2 rumours\n2 banners\n1 omen" in card.text
    data = json.loads(await attached(card))
    assert data["rumours"][0] == {"teller": str(town.ann.id), "title": "Zqwell", "text": TALE}

    side = town.gm.at(town.guild.create_text_channel("side"))
    assert "2 rumours" in (await imported(side, data, name="The Copy")).text
    ids = rows(town, "SELECT id FROM record WHERE kind != 'seat'")
    assert len(ids) == len(set(ids)) == 2 * (1 + 3 + 5)
    again = await exported(side)
    assert (again["rumours"], again["omens"]) == (data["rumours"], [{"reached": 2}])
    names = {sheet["id"]: sheet["name"] for sheet in again["characters"]}
    mottoes = {names[banner["character"]]: banner["motto"] for banner in again["banners"]}
    assert mottoes == {"Ochodan": "Zqmotto", "Leena": "Aim true"}


async def test_what_goes_with_a_missing_sheet_stays_behind(town):
    data, other = await exported(town.gm), await town.another()
    data["banners"][0]["character"] = 999
    await imported(other.gm, data)
    assert [banner["motto"] for banner in stored(other, "banner")] == ["Aim true"]
    await town.bob("character delete", character="Leena")
    assert [banner["motto"] for banner in (await exported(town.gm))["banners"]] == ["Zqmotto"]


async def test_a_mistake_in_their_list_is_named(town):
    data = await exported(town.gm)
    rumour = data["rumours"][1]
    for lists, words in (
        ({"rumours": [rumour] * 4}, "limit of 3"),
        ({"rumours": [rumour, rumour | {"title": "MILL"}]}, "twice"),
        ({"rumours": [rumour | {"title": " "}]}, "a blank name"),
        ({"rumours": [rumour | {"text": "x" * 201}]}, "at most 200"),
        ({"rumours": [rumour | {"teller": 5}]}, "user's id, in quotes"),
        ({"omens": [{"reached": -1}]}, "omens, number 1: An omen has"),
        ({"sections": []}, "no meaning here"),
    ):
        assert words in (await imported(town.gm, data | lists, True, name="The Copy")).text


async def test_privacy_lists_and_exports_ones_own(town):
    (listed,) = (await town.ann("privacy")).fields("The Pond")
    held = "1 sheet: Ochodan\n1 rumour\n1 banner\n3 entries in the history"
    assert listed == f"Your display name, ann\n{held}"
    (pond,) = json.loads(await copy(town.ann))["campaigns"]
    assert pond["rumours"] == [{"title": "Zqwell", "text": TALE}]
    assert [banner["motto"] for banner in pond["banners"]] == ["Zqmotto"]
    assert "omens" not in pond


@pytest.mark.parametrize("moved", [False, True], ids=["made here", "imported"])
async def test_erasing_leaves_no_copy_in_the_journal(town, moved):
    if moved:  # so that no entry has made the records
        data = await exported(town.gm)
        await town.gm.tap("Delete", await town.gm("campaign delete"))
        await imported(town.gm, data)
    await by_gm(town, Rumour, stored(town, "rumour")[0]["id"], text="Zqretold")
    await by_gm(town, Banner, stored(town, "banner")[0]["id"], motto="Zqsecond")
    deleted = await by_gm(town, Rumour, None, teller=town.ann.id, title="Zqgone")
    await by_gm(town, Rumour, deleted, text="Zqmiddle")
    await by_gm(town, Rumour, deleted)
    await town.ann.sheet("Name: Zqdead")
    await by_gm(town, Banner, None, character=id_of(town, "Zqdead"), motto="Zqorphan")
    await town.ann("character delete", character="Zqdead")

    marks = ["well", "tale", "retold", "motto", "second", "gone", "middle", "orphan"]
    traces = [f"Zq{mark}".encode() for mark in marks] + [str(town.ann.id).encode()]
    before = on_disk(town)
    assert [each for each in traces if each not in before] == []
    await erase(town.ann)
    after = on_disk(town)
    assert [each for each in traces if each in after] == []
    assert [rumour["title"] for rumour in stored(town, "rumour")] == ["Mill"]
    assert [banner["motto"] for banner in stored(town, "banner")] == ["Aim true"]
    assert len(stored(town, "omen")) == 1
