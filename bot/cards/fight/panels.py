"""Private menus and panels: a Fudge point, Change, and the tracker's Attack and Cast."""

from bot.cards.card import (
    MENU_SIZE,
    ROW_SIZE,
    Button,
    Card,
    Choice,
    Embed,
    Menu,
    Row,
    button_rows,
    page_buttons,
    paged_menu,
    route,
)
from bot.cards.parts.sums import named
from bot.cards.text import escape
from bot.formats.names import tag
from bot.play.fight.panels import NOBODY, AttackPanel, CastPanel, MobPanel, PanelId
from bot.play.targets import Candidate, Page

_TARGET_BUTTONS = 3 * ROW_SIZE


def _who(candidate: Candidate) -> str:
    name = f"{candidate.who.name} (out)" if candidate.out else candidate.who.name
    return f"{name} (hidden)" if candidate.who.hidden else name


def target_choices(page: Page) -> list[Choice]:
    return [Choice(_who(each), str(each.who.id)) for each in page.candidates]


def _place(panel_id: PanelId) -> tuple[int, int, int]:
    return panel_id.fight, panel_id.turn, panel_id.panel


def _target_rows(page: Page, to: str, *arguments: int | str) -> list[Row]:
    """Buttons while they fit three rows, and beyond that menus."""
    if len(page.candidates) > _TARGET_BUTTONS:
        choices = target_choices(page)
        batches = [choices[at : at + MENU_SIZE] for at in range(0, len(choices), MENU_SIZE)]
        return [
            # The number keeps the menus' ids apart, as Discord requires.
            Menu(
                f"{batch[0].label} to {batch[-1].label}",
                route(f"{to}-listed", n, *arguments),
                tuple(batch),
            )
            for n, batch in enumerate(batches)
        ]
    buttons = [
        Button(
            _who(each),
            route(to, *arguments, each.who.id),
            "danger" if each.likely and not each.out else "secondary",
        )
        for each in page.candidates
    ]
    return button_rows(buttons)


def attack_panel(panel: AttackPanel, list_page: int = 0) -> Card:
    actor, weapon = (*_place(panel.panel_id), panel.attacker.id), tag(panel.weapon)
    rows = _target_rows(panel.targets, "hit", *actor, weapon)
    rows.append(page_buttons(panel.targets.page, panel.targets.pages, "aim", *actor, weapon))
    if len(panel.weapons) > 1:
        choices = [
            Choice(name, f"use:{tag(name)}", chosen=name == panel.weapon) for name in panel.weapons
        ]
        rows.append(paged_menu("Weapon", route("arm", *actor), choices, list_page))
    title = f"{named(panel.attacker)} attacks with {escape(panel.weapon)}"
    return Card(Embed(title, "Tap a target."), tuple(rows), private=True)


def mob_panel(panel: MobPanel) -> Card:
    place, page = _place(panel.panel_id), panel.targets
    choices = tuple(target_choices(page))
    rows: list[Row] = [
        Menu(f"{who.name} attacks…", route("hit", *place, who.id, ""), choices)
        for who in panel.attackers
    ]
    buttons = page_buttons(page.page, page.pages, "mob", *place, panel.start)
    if panel.more is not None:
        buttons += (
            Button("Next attackers", route("mob", *place, panel.more, page.page), "primary"),
        )
    return Card(Embed("The mob attacks", "Pick a target for each."), (*rows, buttons), private=True)


def cast_panel(panel: CastPanel, list_page: int = 0) -> Card:
    actor, caster = (*_place(panel.panel_id), panel.caster.id), named(panel.caster)
    if panel.spell is None and len(panel.spells) <= MENU_SIZE:
        spells = [
            Button(name, route("spell", *actor, "use", tag(name)), "primary")
            for name in panel.spells
        ]
        return Card(
            Embed(f"{caster} casts", "Tap a spell."), tuple(button_rows(spells)), private=True
        )
    choices = [
        Choice(name, f"use:{tag(name)}", chosen=name == panel.spell) for name in panel.spells
    ]
    menu = paged_menu("Spell", route("spell", *actor), choices, list_page)
    if panel.spell is None:
        return Card(Embed(f"{caster} casts", "Pick a spell."), (menu,), private=True)
    spell = tag(panel.spell)
    others = page_buttons(panel.targets.page, panel.targets.pages, "point", *actor, spell)
    if panel.untargeted:
        others += (Button("No target", route("cast", *actor, spell, NOBODY)),)
    rows = (*_target_rows(panel.targets, "cast", *actor, spell), others, menu)
    return Card(Embed(f"{caster} casts {escape(panel.spell)}", "Tap a target."), rows, private=True)


def panel(result: AttackPanel | MobPanel) -> Card:
    return attack_panel(result) if isinstance(result, AttackPanel) else mob_panel(result)
