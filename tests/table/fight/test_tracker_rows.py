"""What a row of the tracker says of a combatant."""

import pytest


def row(server, name):
    (line,) = (each for each in server.tracker().embed.description.splitlines() if name in each)
    return line.replace("**", "")


async def test_the_marker_takes_the_place_of_a_sides_shape(fight):
    await fight.gm.tap("Next")
    assert [row(fight, name) for name in fight.order()] == [
        "🔵 `+4` ▰▰▰▰ Ochodan",
        "▶ `+2` ▰▰▰▰ Pirate 🔺",
        "🔵 ` 0` ▰▰▰▰ Leena",
    ]


@pytest.mark.parametrize(
    ("amount", "shown"),
    [
        (1, "▰▰▰▱ Leena · Trivial"),
        (3, "▰▰▱▱ Leena · Moderate, -1"),
        (5, "▰▱▱▱ Leena · Major, -2"),
        (7, "▰▱▱▱ Leena · Severe, -2 · passing out"),
        (9, "▱▱▱▱ ~~Leena~~ · out"),
    ],
)
async def test_health_runs_down_to_out(fight, amount, shown):
    await fight.gm("damage", target="Leena", amount=amount)
    assert row(fight, "Leena").endswith(shown)


async def test_only_the_worst_body_wound_counts_and_the_full_list_has_both(fight):
    await fight.gm("damage", target="Leena", amount=3)
    await fight.gm("damage", target="Leena", amount=5, track="Non-Lethal")
    assert row(fight, "Leena").endswith("Leena · Major, -2")
    whole = (await fight.bob("fight show", private=True)).text
    assert "Moderate wound · Major Non-Lethal wound · in all -2 to rolls" in whole


async def test_the_total_takes_in_effects_on_every_roll_and_no_others(fight):
    await fight.gm("damage", target="Leena", amount=3)
    await fight.gm("effect add", target="Leena", name="Blessed", modifier=1)
    await fight.gm("effect add", target="Leena", name="Aim", modifier=2, applies_to="attack")
    assert row(fight, "Leena").endswith("Moderate, ±0 · Blessed · Aim (+2 attack)")


@pytest.mark.parametrize(
    ("track", "amount", "shown"),
    [
        ("Evil", 5, ""),
        ("Magic", 1, ""),
        ("Magic", 3, " · magic drained"),
        ("Magic", 9, " · can't cast"),
    ],
)
async def test_another_kind_of_track_shows_only_if_it_matters(fight, track, amount, shown):
    await fight.gm("damage", target="Leena", amount=amount, track=track)
    assert row(fight, "Leena").endswith(f"▰▰▰▰ Leena{shown}")


async def test_plain_rows_are_words(fight):
    await fight.gm("campaign option", name="plain_cards", value="on")
    await fight.gm("damage", target="Pirate", amount=3)
    assert fight.tracker().embed.description.splitlines()[:2] == [
        "Now: Ochodan, party, initiative +4 · unhurt",
        "Pirate, foe, initiative +2 · Moderate wound, -1 to rolls",
    ]
    assert not fight.tracker().embed.footer.text


async def test_a_hidden_initiative_doesnt_widen_the_column(fight):
    before = fight.tracker().text
    await fight.gm("fight add", who="Morwen", level="Good", hidden=True, initiative=-50)
    assert fight.tracker().text == before


async def test_a_gift_that_dulls_pain_is_counted(table):
    await table.gm("campaign start", name="Two", ruleset="fudge")
    await table.ann.sheet("Name: Mara; Gifts: Pain Tolerance")
    await table.gm("fight start")
    await table.gm("damage", target="Mara", amount=5)
    assert row(table, "Mara").endswith("Very Hurt, -1")


async def test_a_penalty_that_some_rolls_escape_says_so(table):
    await table.gm("campaign start", name="Two", ruleset="fudge")
    await table.gm("campaign option", name="damage_types", value="on")
    await table.ann.sheet("Name: Mara")
    await table.gm("fight start")
    await table.gm("damage", target="Mara", amount=5, location="left arm")
    assert row(table, "Mara").endswith("Very Hurt")
    await table.gm("damage", target="Mara", amount=3)
    assert row(table, "Mara").endswith("Very Hurt, -1 physical")
