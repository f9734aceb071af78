"""The forms with which a character is made, and what answers them."""

from attrs import evolve

from bot.cards.card import Box, Card, Form, route
from bot.cards.character import views
from bot.cards.character.builder import workbench
from bot.cards.refusals import rejected
from bot.play.character.builder import Workbench
from bot.play.character.forms import Made, Paper
from bot.play.character.views import Export
from bot.play.drafts import Rejected

_LATER = " (or use the menus next)"
_BOXES = {
    "Name": Box("Name", "Name", limit=200, required=True, one_line=True),
    "Attributes": Box("Attributes", "Attributes", hint="Fitness +1, Luck Good"),
    "Skills": Box("Skills", "Skills", hint="Sword Great, Stealth +1"),
    "features": Box("features", "Gifts and faults", hint="Gifts: Night Vision\nFaults: Stubborn"),
    "rest": Box("rest", "Gear and the rest", hint="Weapons: Long Sword\nArmour: Leather"),
    "sheet": Box("sheet", "The sheet", hint="Name: Podrak\nSkills: Sword Good", required=True),
}
_TITLES = {"new": "A new character", "edit": "Edit the sheet", "import": "Paste a sheet"}


def form(paper: Paper) -> Form:
    to = route(
        "paper", paper.purpose, int(paper.npc), paper.character, paper.since, int(paper.insist)
    )
    boxes = [evolve(_BOXES[key], text=text) for key, text in paper.boxes.items()]
    if paper.purpose == "new":
        boxes = [box if box.required else evolve(box, label=box.label + _LATER) for box in boxes]
    return Form(_TITLES[paper.purpose], to, tuple(boxes))


def form_or_file(result: Paper | Export) -> Form | Card:
    if isinstance(result, Paper):
        return form(result)
    told = "Too long for a form. Edit this file, then `/character import` it with `replace:True`."
    return views.export(result, told)


def made(result: Made | Rejected) -> Card:
    if isinstance(result, Rejected):
        return rejected(result)
    return workbench(result) if isinstance(result, Workbench) else views.sheet(result)
