"""The odds on a prepared fight, against icepool's counts of the rules' own sums."""

import re
from fractions import Fraction

import icepool
import pytest

from bot.cards.fight.rosters import prepared
from bot.formats import rulesets
from bot.formats.rosters import Foe
from bot.play.fight import matchups
from bot.play.fight.lineups import Entrant
from bot.play.fight.rosters import PreparedFight
from bot.rules.model.character import Character
from bot.rules.model.gear import Gear

DF = icepool.Die([-1, 0, 1])
ROLL = 4 @ DF


def shown(card, heading, hero):
    (value,) = card.fields(heading)
    found = re.search(rf"{hero}: takes (\S+), deals (\S+)", value)
    return [0 if each == "none" else float(each.rstrip("%")) for each in found.groups()]


def percents(*chances):
    return pytest.approx([float(100 * each) for each in chances], abs=0.0501)


def common_realm(edge, damage):
    """A hit needs the higher roll, and a box needs a damage factor of 1 with one more die."""
    return (ROLL + edge > ROLL).probability(True) * (DF + damage >= 1).probability(True)


async def test_each_way_with_range_armour_and_a_closed_melee(party):
    roster = "Archer x2 level Good with Long Bow in Leather at 31; Drunk level Poor; Guard ally"
    card = await party.gm("fight prepare", name="Ford", roster=roster)
    assert card.private
    # 31 is one past a Long Bow's range, so each shot is at -1. Leather stops 1.
    assert shown(card, "Archer ×2, at 31", "Leena") == percents(
        common_realm(1 - 1, 2), common_realm(1 - 1 - 1, 2 - 1)
    )
    assert shown(card, "Archer ×2, at 31", "Ochodan") == percents(
        common_realm(1 - 1, 2), common_realm(2 - 1, 3 + 1 - 1)
    )
    assert shown(card, "Drunk, at 31", "Ochodan") == percents(
        common_realm(-2, 0), common_realm(2 + 2, 3 + 1)
    )
    assert "Unarmed" in card.fields("Drunk, at 31")[0]
    assert "takes" not in card.fields("Guard, at 0")[0]

    await party.bob("character set", trait="Bow", level="+3")
    again = await party.gm("fight prepare", name="for", show=True)
    assert shown(again, "Archer ×2, at 31", "Leena")[1:] == percents(common_realm(3 - 1 - 1, 1))
    await party.ann.refusal("fight prepare", name="Ford", show=True)
    assert "Ford" in await party.gm.refusal("fight prepare", name="Fjord", show=True)


async def test_core_fudge_adds_the_degree_and_a_graze_marks_a_box(server):
    await server.gm("campaign start", name="Core", ruleset="fudge")
    await server.ann.sheet(
        "Name: Aldric; Skills: Sword Good; Weapons: Short Sword; Armour: Plate Mail"
    )
    roster = "Thug level Fair with Club in Boiled Leather"
    card = await server.gm("fight prepare", name="Alley", roster=roster)

    def chance(skill, defence, damage) -> Fraction:
        def wounds(attack, parry):
            degree = attack - parry
            marks = damage >= 0 if degree == 1 else damage + degree >= 1
            return degree > 0 and attack >= -2 and marks

        return icepool.map(wounds, ROLL + skill, ROLL + defence).probability(True)

    assert shown(card, "Thug", "Aldric") == percents(chance(0, 1, 1 - 4), chance(1, 0, 2 - 2))


async def test_many_kinds_come_in_pages_and_like_lines_are_one_kind(party):
    roster = "; ".join(["Wolf; Wolf x2 hidden", *(f"Imp {n} level Fair" for n in range(9))])
    card = await party.gm("fight prepare", name="Horde", roster=roster)
    assert card.fields("Wolf ×3")
    assert "For 2 more kinds of foe, give this name and `page:2`" in card.text
    last = await party.gm("fight prepare", name="Horde", page=2)
    assert [field.name for field in last.embed.fields] == ["Imp 7", "Imp 8"]


@pytest.mark.parametrize("heroes", [0, 4, 5, 12, 40])
def test_the_longest_names_fit(heroes):
    def sheet(number, **more):
        name, gear = f"{'*' * 56} {number}", Gear("_" * 60, 100)
        return Character(name=name, weapons=(gear,), armour=gear, shield=gear, **more)

    entrants = [Entrant(Foe("", 100), sheet(n, position=-100_000)) for n in range(100)]
    party = [sheet(n, owner=1, attributes={"Speed": 5}) for n in range(heroes)]
    odds = matchups.page_of_odds(rulesets.load(), entrants, party, 1)
    embed = prepared(PreparedFight("*" * 60, tuple(e.label for e in entrants), odds)).embed
    assert embed.fits
    assert all(field.value.count("deals") == min(heroes, 12) for field in embed.fields)
    assert ("leaves out 28 heroes" in embed.description) == (heroes == 40)
