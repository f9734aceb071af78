"""Positions, sides and holds in a campaign's file."""

import json

import pytest

from bot.errors import Refusal
from bot.formats.campaigns.archive import write_campaign
from bot.formats.campaigns.numbering import renumbered
from bot.formats.campaigns.reading import read_campaign


def campaign(hob=7, ogre=8, fight=9, distance=30, **changes):
    moved = {"since": {"fight": fight, "whose": hob, "count": 1}, "count": 1, "distance": 6}
    held = {"name": "Grappled", "until": "fight", "holder": ogre}
    turn = {"fight": fight, "current": ogre, "sharing": [ogre]}
    order = [{"id": hob, "initiative": 1}, {"id": ogre, "initiative": 0}]
    first = {"name": "Hob", "effects": [held], "ally": True, "position": -100_006, "moved": moved}
    return {
        **{"format": 1, "kind": "campaign", "name": "Pond", "ruleset": "fudge", "gms": []},
        "fights": [{"id": fight, "turn": turn, "order": order, "distance": distance}],
        "characters": [
            first | {"id": hob, "fight": fight} | changes,
            {"name": "Ogre", "id": ogre, "fight": fight, "position": 0, "grips": [hob]},
        ],
    }


def read(data):
    return read_campaign(json.dumps(data).encode()).archive


def test_they_travel_with_new_ids():
    archive, _ = renumbered(read(campaign()), 100)
    assert json.loads(write_campaign(archive)) == campaign(100, 101, 102)


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        ({"position": 1_000_000_001}, "The position"),
        ({"distance": 100_001}, "The distance of fights.1"),
        (
            {"moved": {"since": {"fight": 9, "whose": 7, "count": 1}, "count": 1, "distance": -1}},
            "moved",
        ),
        ({"grips": [7]}, "a hold on themselves"),
        ({"effects": [{"name": "Grappled", "holder": 7}]}, "a hold on themselves"),
        ({"effects": [{"name": "Burning", "damage": 1_001}]}, "The damage of Burning"),
        ({"effects": [{"name": "Prone", "modifiers": [{"amount": 101}]}]}, "A modifier of Prone"),
    ],
)
def test_what_play_could_not_make_is_refused(changes, told):
    with pytest.raises(Refusal, match=told):
        read(campaign(**changes))
