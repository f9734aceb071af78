"""The private panels that the tracker's Attack and Cast buttons open."""

from collections.abc import Callable, Sequence
from typing import Literal

from attrs import evolve

from bot.cards import card, routes
from bot.cards.actions import reports
from bot.cards.card import MENU_SIZE, ROW_SIZE, ROWS, Button, Card, Choice, Embed, Menu, Row
from bot.cards.labels import LABEL_SIZE, labels, shortened
from bot.cards.pages import page_buttons, page_of, paged_menu
from bot.cards.parts.sums import named
from bot.cards.text import escape, some
from bot.formats.names import tag
from bot.play.fight.panels import NOBODY, Acted, AttackPanel, CastPanel, MobPanel
from bot.play.targets import Candidate

_TARGET_ROWS = 3  # of a panel's rows. The rest are for the weapon or spell, and for turning pages


def _ending(target: Candidate) -> str:
    return " (out)" * target.out + " (hidden)" * target.who.hidden


def target_choices(targets: Sequence[Candidate], to: Callable[[int], str]) -> list[Choice]:
    return [Choice(each.who.name + _ending(each), to(each.who.id)) for each in targets]


def _span(choices: Sequence[Choice]) -> str:
    """A menu's first and last choices, as in `Rat 1 to Rat 25`."""
    room = (LABEL_SIZE - len(" to ")) // 2
    return " to ".join(shortened(each.label, room) for each in (choices[0], choices[-1]))


def _target_rows(
    targets: Sequence[Candidate], to: Callable[[int, bool], str], *, kindly: bool = False
) -> list[Row]:
    """A button for each target, or menus if there are too many. `to` is told if it's for a menu."""
    if len(targets) > _TARGET_ROWS * ROW_SIZE:
        choices = target_choices(targets, lambda target: to(target, True))
        menus = (choices[at : at + MENU_SIZE] for at in range(0, len(choices), MENU_SIZE))
        return [Menu(_span(menu), menu, number) for number, menu in enumerate(menus)]
    names = labels([each.who.name for each in targets], [_ending(each) for each in targets])
    likely: Literal["success", "danger"] = "success" if kindly else "danger"
    buttons = [
        Button(name, to(t.who.id, False), likely if t.likely and not t.out else "secondary")
        for name, t in zip(names, targets, strict=True)
    ]
    return card.button_rows(buttons)


def attack_panel(panel: AttackPanel) -> Card:
    """One attacker's targets, and a menu of their weapons if they have several."""
    at, who, weapon = panel.panel_id, panel.attacker.id, tag(panel.weapon)

    def to_attack(target: int, listed: bool) -> str:
        route = routes.attack_listed if listed else routes.attack
        return route(panel_id=at, character=who, weapon=weapon, target=target)

    def to_targets(page: int) -> str:
        return routes.attack_page(panel_id=at, character=who, weapon=weapon, page=page)

    def to_weapons(page: int) -> str:
        return routes.weapons_page(panel_id=at, character=who, menu_page=page)

    targets, page, pages = page_of(panel.targets, panel.page, _TARGET_ROWS * MENU_SIZE)
    rows, choices = [*_target_rows(targets, to_attack), page_buttons(page, pages, to_targets)], []
    for name in panel.weapons:
        to = routes.pick_weapon(panel_id=at, character=who, weapon=tag(name))
        choices.append(Choice(name, to, chosen=name == panel.weapon))
    rows += [paged_menu("Weapon", choices, panel.menu_page, to_weapons)] if len(choices) > 1 else []
    title = f"{named(panel.attacker)} attacks with {escape(panel.weapon)}"
    prompt = "Tap a target." + " Or change weapon first." * (len(choices) > 1)
    return Card(Embed(title, prompt), rows, private=True)


def _progress(panel: MobPanel) -> str:
    """Who of a mob has acted, and what is left to do."""
    acted = f"Acted: {some([named(who) for who in panel.acted])}.\n" if panel.acted else ""
    if panel.attackers:
        return f"{acted}**{len(panel.attackers)} still to act.** Pick a target for each."
    return f"{acted}That is all of them. Press Next, or use `/attack` for a second action."


def mob_panel(panel: MobPanel) -> Card:
    """A menu of targets for each who is still to act, as many at a time as there are rows."""
    at, mob = panel.panel_id, panel.attackers
    targets, page, pages = page_of(panel.targets, panel.page, MENU_SIZE)
    start = panel.start if panel.start < len(mob) else 0
    shown = ROWS if len(mob) <= ROWS and pages == 1 else ROWS - 1  # or else buttons need a row

    def choices(who: int) -> list[Choice]:
        return target_choices(
            targets, lambda foe: routes.attack(panel_id=at, character=who, weapon="", target=foe)
        )

    these = mob[start : start + shown]
    prompts = labels([who.name for who in these], [" attacks…"] * len(these))
    menus = [Menu(prompt, choices(who.id)) for prompt, who in zip(prompts, these, strict=True)]
    buttons = page_buttons(page, pages, lambda n: routes.mob_page(panel_id=at, start=start, page=n))
    if len(mob) > shown:
        later = start + shown if start + shown < len(mob) else 0
        to = routes.mob_page(panel_id=at, start=later, page=page)
        buttons += (Button("Next attackers", to, "primary"),)
    embed = Embed("The mob attacks", _progress(panel))
    return Card(embed, (*menus, buttons) if mob else (), private=True)


def cast_panel(panel: CastPanel) -> Card:
    """A caster's spells, and once one is picked, its targets."""
    at, who, title = panel.panel_id, panel.caster.id, f"{named(panel.caster)} casts"
    picks = {s: routes.pick_spell(panel_id=at, character=who, spell=tag(s)) for s in panel.spells}
    if panel.spell is None and len(picks) <= ROWS * ROW_SIZE:
        spells = zip(labels(list(picks)), picks.values(), strict=True)
        buttons = [Button(name, to, "primary") for name, to in spells]
        return Card(Embed(title, "Tap a spell."), card.button_rows(buttons), private=True)

    def to_spells(page: int) -> str:
        return routes.spells_page(panel_id=at, character=who, menu_page=page)

    choices = [Choice(name, to, chosen=name == panel.spell) for name, to in picks.items()]
    menu = paged_menu("Spell", choices, panel.menu_page, to_spells)
    if panel.spell is None:
        return Card(Embed(title, "Pick a spell."), (menu,), private=True)
    spell = tag(panel.spell)

    def to_cast(target: int, listed: bool) -> str:
        route = routes.cast_listed if listed else routes.cast
        return route(panel_id=at, character=who, spell=spell, target=target)

    def to_targets(page: int) -> str:
        return routes.cast_page(panel_id=at, character=who, spell=spell, page=page)

    targets, page, pages = page_of(panel.targets, panel.page, _TARGET_ROWS * MENU_SIZE)
    others = page_buttons(page, pages, to_targets)
    others += (Button("No target", to_cast(NOBODY, False)),) if panel.untargeted else ()
    rows = (*_target_rows(targets, to_cast, kindly=panel.kindly), others, menu)
    prompt = "Tap a target." if targets else "There is nobody on the tracker to aim at."
    prompt += " Or change spell first." * (len(choices) > 1)
    return Card(Embed(f"{title} {escape(panel.spell)}", prompt), rows, private=True)


def attack_or_mob_panel(panel: AttackPanel | MobPanel) -> Card:
    return attack_panel(panel) if isinstance(panel, AttackPanel) else mob_panel(panel)


def acted(result: Acted) -> Card:
    """The action's card. Its panel folds into its headline, and the rest of a mob's follows."""
    drawn = reports.action(result.report)
    headline = drawn.embed.title if drawn.embed else ""
    folding = evolve(drawn, fold=f"-# {headline}")
    return evolve(folding, aside=mob_panel(result.rest)) if result.rest else folding
