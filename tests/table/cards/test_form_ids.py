"""Each opening of a form has an id of its own, since a phone caches a form's boxes by its id."""

import pytest

from bot.cards import routes
from bot.cards.card import Box, Form
from bot.discord_io.rendering import as_modal
from tests.releases import posted


class Phone:
    """Shows a form whose id it has seen before with the boxes as they were last left."""

    def __init__(self):
        self._cached = {}

    def show(self, form, **typed):
        form.boxes = self._cached.setdefault(form.shown.modal["custom_id"], form.boxes)
        form.boxes.update(typed)
        return form


@pytest.fixture
def phone():
    return Phone()


async def test_the_phone_remembers_an_id_that_comes_twice(table, phone, monkeypatch):
    monkeypatch.setattr("bot.discord_io.rendering.fresh_form_id", str)
    phone.show(await table.gm.form("fight prepare", name="Ford"))
    assert phone.show(await table.gm.form("fight prepare", name="Bridge")).boxes["name"] == "Ford"


async def test_a_second_prepared_fight_does_not_show_the_first(party, phone):
    await phone.show(await party.gm.form("fight prepare", name="Ford"), roster="Pirate").submit()
    await party.restart()
    second = phone.show(await party.gm.form("fight prepare", name="Bridge"))
    assert second.boxes == {"name": "Bridge", "roster": ""}
    await second.submit(roster="Pirate x2")
    assert sorted(await party.gm.offered("fight start", "name")) == ["Bridge", "Ford"]


@pytest.mark.parametrize(
    ("command", "box", "typed"),
    [("character new", "Name", "Wren"), ("character import", "sheet", "Name: Wren")],
)
async def test_a_second_character_starts_blank(table, phone, command, box, typed):
    await phone.show(await table.ann.form(command), **{box: typed}).submit()
    assert phone.show(await table.ann.form(command)).boxes[box] == ""


async def test_an_abandoned_edit_is_not_shown_again(party, phone):
    phone.show(await party.ann.form("character edit"), Name="Mistake")
    assert phone.show(await party.ann.form("character edit")).boxes["Name"] == "Ochodan"


async def test_fix_it_shows_the_text_that_was_refused(table, phone):
    for text in ("Name: Wren; Skills: Sword +99", "Name: Hob; Skills: Bow +99"):
        refused = await table.ann.sheet(text, refused=True)
        form = phone.show(await table.ann.form_from("Fix it", refused))
        assert form.boxes == {"sheet": text}
    assert (await form.submit(sheet="Name: Hob; Skills: Bow +1")).title == "Hob"


async def test_an_abandoned_share_is_not_shown_again(party, phone):
    gm = party.gm
    await gm("campaign option", name="armour_scale", value="on")
    await gm("machine make", name="Tank", mass=15, build="Heavy vehicle")
    await gm("machine board", machine="Tank", who="Ochodan")
    blow = await gm("damage", target="Tank", amount=10, soak=True)
    phone.show(await gm.form_from("Share", blow), shares="Mistake")
    again = phone.show(await gm.form_from("Share", blow))
    assert "Mistake" not in again.boxes["shares"]
    await again.submit(shares="Ochodan: 5")
    assert await party.wounds("Ochodan") == ["Lethal Major"]


async def test_a_form_opened_before_an_upgrade_is_still_taken(party):
    await posted.submit(party.gm, "1:roster", {"name": "Ford", "roster": "Pirate"})
    assert await party.gm.offered("fight start", "name") == ["Ford"]


async def test_the_longest_ids_fit():
    most = 2**63 - 1
    for route in (
        routes.sheet_form(purpose="import", npc=True, character=most, since=most, insist=True),
        routes.share_form(entry=most, blow=most),
    ):
        assert len(as_modal(Form("Title", route, (Box("key", "Label"),))).custom_id) <= 100
