"""With `plain_cards`, nothing is told by a picture alone."""

import re

import pytest

PICTURES = re.compile(r"[■□█░▶]|\[[-+ ]\]")


@pytest.mark.parametrize("plain", ["on", "off"])
async def test_faces_tracks_odds_and_the_turn_marker(fight, plain):
    await fight.gm("campaign option", name="plain_cards", value=plain)
    await fight.gm("check", trait="Luck")
    cards = [
        await fight.ann("roll", what="Sword"),
        await fight.ann("roll", what="3#4dF"),
        await fight.ann.tap("Roll"),
        await fight.gm("damage", target="Leena", amount=5),
        await fight.bob("sheet"),
        await fight.ann("oppose", trait="Fitness", target="Leena"),
        await fight.ann("odds", target="Leena"),
        fight.tracker(),
    ]
    assert [bool(PICTURES.search(card.text)) for card in cards] == [plain == "off"] * len(cards)


async def test_the_words_say_what_the_pictures_did(fight):
    await fight.gm("campaign option", name="plain_cards", value="on")
    rolled = await fight.ann("roll")
    faces = re.findall("plus|minus|blank", rolled.fields("Result")[0])
    assert len(faces) == 4
    assert faces.count("plus") - faces.count("minus") == rolled.number("Result")
    assert "Major 1 of 1 (1 new)" in (await fight.gm("damage", target="Leena", amount=5)).text
    assert "Now: Ochodan" in fight.tracker().text
