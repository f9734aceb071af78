"""The card on which a character is built by taps, one list after another."""

from collections import Counter
from collections.abc import Sequence
from math import ceil

from attrs import evolve

from bot.cards.card import (
    MENU_SIZE,
    ROW_SIZE,
    Button,
    Card,
    Choice,
    Embed,
    Menu,
    Row,
    fields,
    paged,
    route,
)
from bot.cards.character import views
from bot.cards.parts import entries, sums
from bot.cards.text import escape, signed
from bot.formats.names import tag
from bot.play.character.builder import Ware, Workbench
from bot.rules.model.names import fold
from bot.rules.model.progress import Slots
from bot.rules.model.ruleset import Ruleset

_SHELVES = {"armour": "Armour", "shield": "Shield", "casting": "Casting attribute"}
_ADVICE = {
    "attribute": "Pick an attribute, then tap its level. Lowering one pays for raising another.",
    "skill": "Pick a skill, then tap its level. Any that you leave alone is {unlisted}.",
    "gift": "Pick a gift to take it, and again to drop it.",
    "fault": "Pick a fault to take it, and again to drop it.",
    "weapon": "Pick what you carry, beginning with the weapon in your hand.",
    "domain": "Only for a caster. Pick a domain to take it, and again to drop it.",
    "casting": "Only for a caster. Pick the attribute that you cast with.",
}
_LOWEST_BUTTON = -1
_MENUS = 3  # of a message's five rows, two being for buttons


def _shelf_name(shelf: str) -> str:
    return _SHELVES.get(shelf, f"{shelf.capitalize()}s")


def _rung(rules: Ruleset, level: int) -> str:
    return rules.ladder.word(level) if rules.ladder.shown else signed(level)


def _choice(bench: Workbench, ware: Ware) -> Choice:
    rules, label = bench.view.rules, ware.name
    if ware.level is not None and (ware.held or bench.shelf == "attribute"):
        label += f": {_rung(rules, ware.level)}"
    elif ware.held:
        label += " (taken: pick to drop)"
    about = entries.in_a_line(ware.entry, rules) if ware.entry else ""
    return Choice(label, f"{tag(ware.name)}:{int(not ware.held)}", about, ware == bench.picked)


def _portions(wares: Sequence[Ware]) -> list[Sequence[Ware]]:
    """A menu's worth each. A list that needs several goes by the alphabet."""
    if len(wares) <= MENU_SIZE:
        return [wares]
    ordered = sorted(wares, key=lambda ware: fold(ware.name))
    step = ceil(len(wares) / ceil(len(wares) / MENU_SIZE))
    return [ordered[at : at + step] for at in range(0, len(ordered), step)]


def _menus(bench: Workbench) -> tuple[list[Menu], int, int]:
    """This page's menus, its number, and how many pages there are."""
    portions = _portions(bench.wares)
    pages = ceil(len(portions) / _MENUS)
    page, menus = min(bench.page, pages - 1), []
    for place, wares in enumerate(portions[page * _MENUS : (page + 1) * _MENUS]):
        span = f"{wares[0].name} to {wares[-1].name}" if len(portions) > 1 else "pick one"
        to = route("ware", bench.view.sheet.id, bench.shelf, page, place)
        choices = tuple(_choice(bench, ware) for ware in wares)
        menus.append(Menu(f"{_shelf_name(bench.shelf)}: {span}", to, choices))
    return menus, page, pages


def _level_buttons(bench: Workbench, page: int) -> tuple[tuple[Button, ...], tuple[Button, ...]]:
    """The usual levels, each one tap away, and Lower and Raise for the rest."""
    picked, rules = bench.picked, bench.view.rules
    if picked is None or picked.level is None:
        return (), ()
    place = bench.view.sheet.id, bench.shelf, page, tag(picked.name)
    lowest = max(_LOWEST_BUTTON, rules.unlisted_skill) if bench.shelf == "skill" else _LOWEST_BUTTON
    levels = tuple(
        Button(
            _rung(rules, level),
            route("level", *place, level, "to"),
            "success" if level == picked.level else "secondary",
        )
        for level in range(lowest, lowest + ROW_SIZE)
    )
    lower = Button("Lower", route("level", *place, picked.level - 1, "by"))
    return levels, (lower, Button("Raise", route("level", *place, picked.level + 1, "by")))


def _onward(bench: Workbench, page: int, pages: int) -> list[Button]:
    number, later = bench.view.sheet.id, bench.shelves[bench.shelves.index(bench.shelf) + 1 :]
    buttons = []
    if pages > 1:
        buttons.append(Button("More", route("shelf", number, bench.shelf, (page + 1) % pages)))
    if later:
        label = f"Next: {_shelf_name(later[0])}"
        buttons.append(Button(label, route("shelf", number, later[0], 0), "primary"))
    done = Button("Done", route("sheet", number, 0), "secondary" if later else "primary")
    return [*buttons, done]


def _advice(bench: Workbench) -> list[str]:
    rules, picked = bench.view.rules, bench.picked
    advice = _ADVICE.get(bench.shelf, "Pick one, or go without.")
    lines = [advice.format(unlisted=escape(_rung(rules, rules.unlisted_skill)))]
    if picked and picked.level is not None:
        lines = [f"**{escape(picked.name)}: {sums.level(rules, picked.level)}**"]
        lines += [escape(entries.in_a_line(picked.entry, rules))] if picked.entry else []
    if bench.shelf == "skill" and isinstance(rules.creation, Slots):
        slots = Counter(escape(_rung(rules, level)) for level in rules.creation.skills)
        lines.append(f"There is room for {', '.join(f'{n} {each}' for each, n in slots.items())}.")
    return lines


def workbench(bench: Workbench) -> Card:
    view, shelf = bench.view, bench.shelf
    menus, page, pages = _menus(bench)
    levels, steps = _level_buttons(bench, page)
    shelves = tuple(
        Choice(f"{step}. {_shelf_name(each)}", each) for step, each in enumerate(bench.shelves, 1)
    )
    contents = Menu("Go to a list", route("shelf", view.sheet.id), shelves)
    rows: tuple[Row, ...] = (
        () if levels and len(menus) == _MENUS else contents,
        *menus,
        levels,
        (*steps, *_onward(bench, page, pages)),
    )
    # The budget comes last, next to the buttons, where a phone's screen will be.
    step = f"Step {bench.shelves.index(shelf) + 1} of {len(shelves)}: {_shelf_name(shelf)}"
    closing = [
        *fields("Creation budget", views.budget_lines(view.budget)),
        *fields(step, _advice(bench)),
    ]
    found = [*views.remark_fields(view), *views.trait_fields(view), *views.gear_fields(view)]
    title, footer = f"Building {escape(view.sheet.name)}", "Each change is saved as you make it."
    embed = Embed(title, fields=(*found, *closing), footer=footer)
    if not embed.fits:
        first = paged(evolve(embed, fields=(*closing, *found)), 0, "sheet", view.sheet.id)[0]
        embed = evolve(first, footer="Done shows the whole sheet.")
    return Card(embed, rows, private=True)
