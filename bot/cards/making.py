"""The forms with which a character is made, and what answers them."""

from attrs import evolve

from bot import limits
from bot.cards import sheets
from bot.cards.building import workbench
from bot.cards.card import Box, Button, Card, Form, route
from bot.cards.notices import notice
from bot.cards.refusals import refusal
from bot.play.building import Workbench
from bot.play.drafts import Rejected
from bot.play.making import Made, Paper
from bot.play.preparing import RosterForm
from bot.play.table import Notice
from bot.play.viewing import Export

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
    return sheets.export(result, told)


def roster_form(result: RosterForm) -> Form:
    boxes = (
        Box("name", "Name", result.name, limit=limits.NAME, required=True, one_line=True),
        Box("roster", "A line for each foe", result.text, "Bandit x5\nMage hidden", required=True),
    )
    return Form("Prepare a fight", route("roster"), boxes)


def rejected(result: Rejected, reopen: str = "draft") -> Card:
    buttons = []
    if result.can_reopen:
        buttons.append(Button("Fix it", route(reopen, result.draft), "primary"))
    if result.can_insist:
        buttons.append(Button("Replace", route("insist", result.draft), "danger"))
    return evolve(refusal(result.words), rows=(tuple(buttons),))


def prepared(result: Notice | Rejected) -> Card:
    return notice(result) if isinstance(result, Notice) else rejected(result, "roster-draft")


def made(result: Made | Rejected) -> Card:
    if isinstance(result, Rejected):
        return rejected(result)
    return workbench(result) if isinstance(result, Workbench) else sheets.sheet(result)
