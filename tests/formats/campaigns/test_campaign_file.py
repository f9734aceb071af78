"""A campaign's file."""

import copy
import json
from contextlib import suppress
from pathlib import Path

import pytest
from attrs import evolve

from bot.errors import Refusal
from bot.formats.campaigns.archive import Prepared, write_campaign
from bot.formats.campaigns.numbering import renumbered
from bot.formats.campaigns.reading import read_campaign

TEXT = (Path(__file__).parents[2] / "cases" / "campaign.json").read_text(encoding="utf-8")
DATA = json.loads(TEXT)
ODD = (None, True, 0, -1, 7, 10**9, -(10**9), 10**19, 0.5, "", "Zoë", "x" * 61, [], [[]], {})


def read(data):
    return read_campaign(json.dumps(data).encode())


def changed(path, value):
    data = part = copy.deepcopy(DATA)
    for step in path[:-1]:
        part = part[step]
    part[path[-1]] = value
    return data


def paths(value=DATA, path=()):
    """The way to every value in the sample."""
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*path, key)
            yield from paths(each, (*path, key))


def mutants(step):
    """The sample with one odd value, where that is accepted. House rules have their own tests."""
    for number, path in enumerate(paths()):
        for value in ODD[number % step :: step]:
            data = changed(path, value) | {"house_rules": ""}
            with suppress(Refusal):
                yield data, read(data).archive


def test_it_is_written_as_it_was_read():
    unpacked = read(DATA)
    assert unpacked.notes == ()
    assert unpacked.archive.characters[0].owner == 1100000000000000002
    assert json.loads(write_campaign(unpacked.archive)) == DATA


def test_the_manuals_example_is_read():
    manual = (Path(__file__).parents[3] / "docs" / "formats.md").read_text(encoding="utf-8")
    example = json.loads(manual.split("```")[1].removeprefix("json"))
    assert json.loads(write_campaign(read(example | {"format": 1.0}).archive)) == example


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_encodings(encoding):
    unpacked = read_campaign(TEXT.replace("\n", "\r\n").encode(encoding))
    assert unpacked.archive == read(DATA).archive
    assert bool(unpacked.notes) == (encoding == "cp1252")


def test_odd_line_ends_and_loose_accents_survive_the_trip():
    roster = Prepared("Odd", "Rat\u2028Bat\n\u0303 \\n")
    archive = evolve(read(DATA).archive, prepared=(roster,))
    assert (
        read_campaign(write_campaign(archive)).archive.prepared[0].roster == "Rat\nBat\n\u0303 \\n"
    )


def test_every_id_is_renumbered_and_nothing_else():
    archive, taken = renumbered(read(DATA).archive, 100)
    moved, new = json.loads(write_campaign(archive)), {}
    for path in paths():
        was, now = DATA, moved
        for step in path:
            was, now = was[step], now[step]
        if isinstance(was, dict | list):
            continue
        if {"id", "fight", "active", "current", "reached", "delayed", "mob", "whose"} & {*path}:
            assert new.setdefault(was, now) == now
        else:
            assert now == was
    assert [new[old] for old in (2, 6, 7, 8)] == [100, 101, 102, 103]
    assert sorted(new.values()) == list(range(100, 100 + taken))
    assert taken == 7  # four sheets, the fight, a past fight and someone who has gone


@pytest.mark.parametrize(
    ("path", "value", "told"),
    [
        (["format"], 2, "newer fudgebot"),
        (["kind"], "sheet", "/campaign export"),
        (["ruleset"], "../core", "one of common-realm"),
        (["house_rules"], "[[[", "house rules"),
        (["gm"], [], "gms"),
        (["gms", 0], 1100000000000000001, "in quotes"),
        (["gms", 0], str(2**63), "user's id"),
        (["seats"], DATA["seats"] * 2, "twice"),
        (["seats", 0, "macros"], {str(n): "1" for n in range(101)}, "0 to 100"),
        (["seats", 0, "macros", "swing"], "1", "twice"),
        (["prepared"], [{"name": str(n), "roster": "Rat"} for n in range(101)], "limit of 100"),
        (["characters"], [{}] * 501, "limit of 500"),
        (["characters"], [[]] * 500_001, "more parts"),
        (["characters", 1, "name"], "ZOE", "twice"),
        (["characters", 1, "id"], 2, "twice"),
        (["characters", 1, "fight"], None, "whose fight is 5"),
        (["characters", 0, "wounds", 0, "track"], "Soul", "no place for"),
        (["characters", 0, "notes"], "x" * 2001, "2,000"),
        (["characters", 0, "notes"], json.loads("[" * 33 + "]" * 33), "32 levels"),
        (["fights"], [], "a fight whose order has Zoë"),
        (["fights", 0, "turn", "current"], 9, "someone in the fight"),
        (["fights", 0, "order", 0, "first_round"], 10**9, "first round"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_mistake_is_named(path, value, told):
    with pytest.raises(Refusal, match=told):
        read(changed(path, value))


def test_an_option_with_no_meaning_is_left_out_with_a_note():
    unpacked = read(changed(["options"], {"damage_types": "maybe", "open_npcs": "on"}))
    assert unpacked.archive.options == {"open_npcs": "on"}
    assert "damage_types maybe" in unpacked.notes[0].text()


def test_any_odd_value_is_refused_or_can_be_exported_again():
    accepted = [archive for _, archive in mutants(3)]
    assert len(accepted) > 50
    for archive in accepted:
        assert read_campaign(write_campaign(archive)).archive == archive
