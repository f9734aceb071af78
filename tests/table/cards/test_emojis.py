"""Dice faces and stress boxes as the application's emojis."""

import io
import re

import pytest
from PIL import Image

from bot.cards.text import clip
from bot.discord_io import backoff, emojis


def drawn(answer):
    return re.findall(r"<:f_(\w+):\d+>", answer.raw)


def uploads(server):
    made = server.env.http_requests
    return sum(each.method == "POST" and each.path.endswith("/emojis") for each in made)


async def test_a_blow_shows_its_faces_and_sets_the_new_mark_apart(party):
    await party.gm("damage", target="Pirate", amount=1)
    card = await party.ann("attack", target="Pirate", dice="++0- 0 0")
    assert drawn(card) == [
        *("plus", "plus", "blank", "minus"),
        *("light", "box", "box", "box", "box", "new_heavy", "box", "box", "box", "last_box"),
    ]


async def test_they_are_uploaded_once_and_only_a_missing_one_again(party):
    assert uploads(party) == len(emojis.PICTURES)
    await party.restart()
    assert uploads(party) == len(emojis.PICTURES)
    party.env.backend.application_emojis.popitem()
    await party.restart()
    assert uploads(party) == len(emojis.PICTURES) + 1
    assert drawn(await party.ann("roll"))


async def test_text_serves_if_discord_refuses_them(party, monkeypatch):
    monkeypatch.setattr(backoff, "PAUSES", (0,))
    party.env.backend.application_emojis.popitem()
    party.env.inject_error("POST", "/applications/*/emojis", status=400, code=30008, times=None)
    await party.restart()
    card = await party.ann("attack", target="Pirate", dice="++0- 0 0")
    assert drawn(card) == []
    assert "`[+][+][ ][-]`" in card.raw
    assert "`□□□ □□ [■]□ □ □ □`" in card.raw


async def test_plain_cards_have_none(party):
    await party.gm("campaign option", name="plain_cards", value="on")
    await party.gm("check", trait="Luck", vs="Good")
    cards = [
        await party.ann("attack", target="Pirate", dice="++0- 0 0"),
        await party.ann("roll", what="3#4dF"),
        await party.gm.tap("Roll the rest"),
        await party.gm("rest"),
        await party.ann("sheet"),
    ]
    assert [each.raw for each in cards if drawn(each) or re.search("[✅❌■□]", each.raw)] == []


async def test_a_card_too_large_for_them_keeps_every_track_in_text(party):
    await party.gm("fight start")
    await party.gm("fight add", who="Rat", count=20)
    card = await party.gm("damage", target=", ".join(f"Rat {n}" for n in range(1, 21)), amount=1)
    assert drawn(card) == []
    assert len(card.fields("Rat 20's Lethal track")) == 1


def test_a_cut_never_leaves_half_an_emoji():
    text = "<:f_box:1234567890123456789>" * 2
    assert {clip(text, limit) for limit in range(1, len(text))} == {"…", text[:28] + "…"}


@pytest.mark.parametrize("picture", emojis.PICTURES)
def test_each_is_within_discords_limits_and_shows_on_either_theme(picture):
    image = Image.open(io.BytesIO(emojis.art(picture)))
    assert image.size == (128, 128)
    assert len(emojis.art(picture)) <= 256 * 1024
    for ground, shade in (("#ffffff", 255), ("#313338", 51)):
        shown = Image.alpha_composite(Image.new("RGBA", image.size, ground), image).convert("L")
        assert (
            sum(n for level, n in enumerate(shown.histogram()) if abs(level - shade) > 50) > 1_000
        )
