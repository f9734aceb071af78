"""The forms and the card with which a character is made."""

from attrs import evolve

from bot import limits
from bot.cards import entries, sheets, sums
from bot.cards.card import (
    MENU_SIZE,
    Box,
    Button,
    Card,
    Choice,
    Embed,
    Form,
    Menu,
    fields,
    page_buttons,
    paged,
    route,
)
from bot.cards.notices import notice
from bot.cards.refusals import refusal
from bot.cards.text import escape, signed
from bot.formats.names import tag
from bot.play.building import TRAIT_SHELVES, Ware, Workbench
from bot.play.drafts import Rejected
from bot.play.making import Made, Paper
from bot.play.preparing import RosterForm
from bot.play.table import Notice
from bot.play.viewing import Export

_BOXES = {
    "Name": Box("Name", "Name", limit=200, required=True, one_line=True),
    "Attributes": Box("Attributes", "Attributes", hint="Fitness +1, Luck Good"),
    "Skills": Box(
        "Skills", "Skills", hint="Sword Great, Stealth +1. Or pick from menus afterwards."
    ),
    "features": Box("features", "Gifts and faults", hint="Gifts: Night Vision\nFaults: Stubborn"),
    "rest": Box("rest", "Gear and the rest", hint="Weapons: Long Sword\nArmour: Leather"),
    "sheet": Box("sheet", "The sheet", hint="Name: Podrak\nSkills: Sword Good", required=True),
}
_TITLES = {"new": "A new character", "edit": "Edit the sheet", "import": "Paste a sheet"}
_SHELVES = {"armour": "Armour", "casting": "Casting attribute"}


def form(paper: Paper) -> Form:
    to = route(
        "paper", paper.purpose, int(paper.npc), paper.character, paper.since, int(paper.insist)
    )
    boxes = tuple(evolve(_BOXES[key], text=text) for key, text in paper.boxes.items())
    return Form(_TITLES[paper.purpose], to, boxes)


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
    buttons = [Button("Fix it", route(reopen, result.draft), "primary")] * result.can_reopen
    buttons += [Button("Replace", route("insist", result.draft), "danger")] * result.can_insist
    return evolve(refusal(result.words), rows=(tuple(buttons),))


def prepared(result: Notice | Rejected) -> Card:
    return notice(result) if isinstance(result, Notice) else rejected(result, "roster-draft")


def _choice(bench: Workbench, ware: Ware) -> Choice:
    label = ware.name if ware.level is None else f"{ware.name} {signed(ware.level)}"
    label += " (on the sheet)" if ware.held and bench.shelf != "attribute" else ""
    about = entries.in_a_line(ware.entry, bench.view.rules) if ware.entry else ""
    return Choice(label, f"{tag(ware.name)}:{int(not ware.held)}", about, ware == bench.picked)


def _shelf_name(shelf: str) -> str:
    return _SHELVES.get(shelf, f"{shelf.capitalize()}s")


def workbench(bench: Workbench) -> Card:
    view, shelf, picked = bench.view, bench.shelf, bench.picked
    number, pages = view.sheet.id, -(-len(bench.wares) // MENU_SIZE)
    page = min(bench.page, pages - 1)
    wares = bench.wares[page * MENU_SIZE : (page + 1) * MENU_SIZE]
    prompt = (
        "Pick one, then Raise or Lower it"
        if shelf in TRAIT_SHELVES
        else "Pick one to take or drop it"
    )
    prompt += f" ({wares[0].name} to {wares[-1].name})" if pages > 1 else ""
    shelves = tuple(Choice(_shelf_name(each), each, chosen=each == shelf) for each in bench.shelves)

    steps: tuple[Button, ...] = ()
    told = "Pick from the menus below. Each change is saved as you make it."
    if picked and picked.level is not None:
        told = f"**{escape(picked.name)}: {sums.level(view.rules, picked.level)}**"
        told += f"\n{escape(entries.in_a_line(picked.entry, view.rules))}" if picked.entry else ""
        place = number, shelf, page, tag(picked.name)
        steps = (
            Button("Raise", route("level", *place, picked.level + 1), "success"),
            Button("Lower", route("level", *place, picked.level - 1), "danger"),
        )
    rows = (
        Menu("A list", route("shelf", number), shelves),
        Menu(prompt, route("ware", number, shelf, page), tuple(_choice(bench, w) for w in wares)),
        (
            *steps,
            *page_buttons(page, pages, "shelf", number, shelf),
            Button("Done", route("sheet", number, 0), "primary"),
        ),
    )
    # The budget comes last, next to the buttons, where a phone's screen will be.
    closing = [*fields("Creation budget", sheets.budget_lines(view.budget)), *fields("Now", [told])]
    found = [*sheets.remark_fields(view), *sheets.trait_fields(view), *sheets.gear_fields(view)]
    embed = Embed(f"Building {escape(view.sheet.name)}", fields=(*found, *closing))
    if not embed.fits:
        embed = paged(evolve(embed, fields=(*closing, *found)), 0, "sheet", number)[0]
    return Card(embed, rows, private=True)


def made(result: Made | Rejected) -> Card:
    if isinstance(result, Rejected):
        return rejected(result)
    return workbench(result) if isinstance(result, Workbench) else sheets.sheet(result)
