"""Cards name members in words, since a mention in an embed may show as a raw id."""

import json

import pytest

from bot.discord_io import rendering
from tests.releases.record import FOLDER
from tests.table import plays
from tests.table.campaign.test_privacy import copy, erase
from tests.table.stored import exported, imported, on_disk, rows

UNNAMED = "whom I can name once they next play"
PLAYS = [
    pytest.param(ruleset, lines, id=title[:60])
    for name in ("game-night.txt", "campaign.txt", "table.txt")
    for title, ruleset, lines in plays.read((plays.FOLDER / name).read_text(encoding="utf-8"))
]


async def rename(server, member, nick):
    server.env.backend.edit_member(server.guild.id, member.id, {"nick": nick})
    await server.env.settle()


async def listed(member):
    return (await member("character list")).text


async def test_the_party_the_list_and_the_campaign_name_people(party):
    cards = await party.bob("party")
    assert cards.fields("Ochodan")[0].startswith("Played by ann · ")
    assert cards.fields("Leena")[0].startswith("Played by bob · ")
    lines = (await listed(party.bob)).splitlines()
    assert lines[1:] == ["Ochodan · Played by ann", "Leena · Played by bob · active"]
    assert (await party.ann("campaign show")).fields("GMs") == ["gm"]
    assert (await party.gm("campaign export")).fields("GMs") == ["gm"]


async def test_someone_named_in_an_option_need_not_have_played(party):
    await party.gm("campaign gm", member=party.member("cat").actor)
    await party.gm("character assign", player=party.member("dan").actor, character="Pirate")
    assert (await party.ann("campaign show")).fields("GMs") == ["gm, cat"]
    assert "Pirate · Played by dan" in await listed(party.ann)


async def test_a_new_name_is_learnt_from_a_roll_and_is_escaped(party):
    for member in (party.ann, party.gm):
        await rename(party, member, "**<@1>**")
        await member("roll")
    for member, command in (
        *((party.bob, each) for each in ("party", "character list", "campaign show")),
        (party.ann, "privacy"),
    ):
        card = await member(command)
        assert "**<@1>**" in card.text
        assert "<@1>" not in card.raw


async def test_an_unchanged_name_is_not_written_again(party):
    rows(party, "CREATE TABLE writes (kind)")
    for how in ("INSERT", "UPDATE"):
        noting = "BEGIN INSERT INTO writes VALUES (new.kind); END"
        rows(party, f"CREATE TRIGGER on_{how} AFTER {how} ON record {noting}")
    seats = "SELECT count(*) FROM writes WHERE kind = 'seat'"
    await party.ann("roll")
    assert rows(party, seats) == [(0,)]
    await rename(party, party.ann, "Annie  Oak")
    for _ in range(2):
        await party.ann("roll")
    assert rows(party, seats) == [(1,)]


async def test_undo_and_redo_pass_over_a_change_of_name(table):
    ann = table.ann
    await ann.sheet("Name: Wren")
    await rename(table, ann, "Annie")
    await ann("roll")
    assert "Wren" in (await ann("undo")).text
    assert "no characters" in await table.gm.refusal("character list")
    await rename(table, ann, "Nan")
    await ann("roll")
    await ann("redo")
    assert "Wren · Played by Nan" in await listed(table.gm)


async def test_undoing_the_change_that_brought_a_name_keeps_the_name(party):
    await rename(party, party.ann, "Annie")
    await party.ann("macro save", name="Swing", what="2d6")
    await party.gm("undo")
    assert await party.ann.offered("macro delete", "name") == []
    assert "Ochodan · Played by Annie" in await listed(party.gm)


async def test_a_newcomers_name_outlasts_an_undo_and_a_redo(party):
    await party.gm("character assign", player=party.member("cat").actor, character="Leena")
    await party.gm("undo")
    assert "Leena · Played by bob" in await listed(party.gm)
    await party.gm("redo")
    assert "Leena · Played by cat" in await listed(party.gm)


async def test_privacy_shows_exports_and_erases_the_name(party):
    user = party.member("zqname")
    await party.gm("campaign gm", member=user.actor)
    await rename(party, user, "zqnick")
    assert "Your display name, zqname" in (await user("privacy")).text
    assert json.loads(await copy(user))["campaigns"][0]["display_name"] == "zqname"
    await erase(user)
    assert b"zqn" not in on_disk(party)
    assert "nothing about you" in (await user("privacy")).text


async def test_names_move_with_a_campaign_but_for_a_passer_bys(party):
    await rename(party, party.ann, "Annie")
    await party.ann("roll")
    await party.member("visitor")("roll")
    data = await exported(party.gm)
    assert [seat["display_name"] for seat in data["seats"]] == ["gm", "Annie", "bob"]
    other = await party.another()
    assert (await imported(other.bob, data)).fields("GMs") == ["bob, gm"]
    assert "Ochodan · Played by Annie" in await listed(other.bob)


async def test_a_file_without_names_reads_well_until_they_are_learnt(party):
    data = await exported(party.gm)
    for seat in data["seats"]:
        del seat["display_name"]
    other = await party.another()
    assert (await imported(other.bob, data)).fields("GMs") == [f"bob, and 1 GM {UNNAMED}"]
    assert (await other.bob("party")).fields("Ochodan")[0].startswith("Player character · ")
    assert "Ochodan · Played by ann" in await listed(other.ann)  # the reader's own is at hand
    assert "Ochodan · Player character" in await listed(other.bob)
    await other.ann("roll")
    assert "Ochodan · Played by ann" in await listed(other.bob)


async def test_the_first_releases_campaign_has_no_names(server):
    card = await imported(server.gm, (FOLDER / "0.1.0" / "campaign.json").read_bytes())
    assert card.fields("GMs") == [f"gm, and 1 GM {UNNAMED}"]
    assert "Ochodan · Player character" in await listed(server.gm)


async def test_many_gms_with_long_names_fit_their_field(server):
    users = [str(number) for number in range(1, 41)]
    seats = [{"user": user, "display_name": "*" * 32} for user in users[:30]]
    data = {"format": 1, "kind": "campaign", "name": "Big", "ruleset": "fudge"}
    (shown,) = (await imported(server.gm, data | {"gms": users, "seats": seats})).fields("GMs")
    assert shown.endswith(f"and 17 more, and 10 GMs {UNNAMED}")


@pytest.mark.parametrize(("ruleset", "lines"), PLAYS)
async def test_no_embed_in_a_broad_play_holds_a_mention(server, ruleset, lines, monkeypatch):
    embeds, draw = [], rendering._embed
    monkeypatch.setattr(rendering, "_embed", lambda embed: embeds.append(embed) or draw(embed))
    await server.gm("campaign start", name="Play", ruleset=ruleset)
    await plays.perform(server, lines)
    await server.gm("campaign gm", member=server.member("cat").actor)
    await server.bob.sheet("Name: Latecomer")
    for member in (server.gm, server.ann):
        for command in (
            *("party", "character list", "campaign show", "campaign recap"),
            *("history", "privacy", "help"),
        ):
            await member(command)
    await imported(
        server.gm.at(server.guild.create_text_channel("b")), await exported(server.gm), name="B"
    )
    assert len(embeds) > 14
    assert [embed for embed in embeds if "<@" in repr(embed)] == []
