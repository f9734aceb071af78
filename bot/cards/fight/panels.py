"""The private panels that the tracker's Attack and Cast buttons open."""

from collections.abc import Callable

from attrs import evolve

from bot import limits
from bot.cards import card, routes
from bot.cards.actions import reports
from bot.cards.card import MENU_SIZE, ROW_SIZE, ROWS, Button, Card, Choice, Embed, Menu, Row
from bot.cards.fight.choices import PAGE, ending, target_rows
from bot.cards.labels import labels
from bot.cards.pages import page_buttons, page_of, paged_menu
from bot.cards.parts.sums import level, named
from bot.cards.text import counted, escape, some
from bot.errors import Closing
from bot.play.fight.panels import (
    NO_FIGHT,
    NOBODY,
    Acted,
    AttackPanel,
    CastPanel,
    MobAttacker,
    MobPanel,
    PanelId,
    setting,
)
from bot.play.targets import Candidate

_PRICES_SHOWN = 6  # one for each number of targets


def _modifier_buttons(modifier: int, to: Callable[[int], str]) -> tuple[Button, ...]:
    steps = (step for step in (-1, 1) if abs(modifier + step) <= limits.MODIFIER)
    return tuple(Button(f"Modifier {step:+d}", to(modifier + step)) for step in steps)


def _at(modifier: int) -> str:
    return f", at {modifier:+d}" if modifier else ""


def attack_panel(panel: AttackPanel) -> Card:
    """One attacker's targets and modifier, and a menu of their weapons if they have several."""
    at, who, weapon = panel.panel_id, panel.attacker.id, setting(panel.weapon, panel.modifier)
    targets, page, pages = page_of(panel.targets, panel.page, PAGE)

    def to_attack(target: int, listed: bool) -> str:
        route = routes.attack_listed if listed else routes.attack
        return route(panel_id=at, character=who, weapon=weapon, picked=(target,))

    def to_panel(page: int = page, modifier: int = panel.modifier) -> str:
        weapon = setting(panel.weapon, modifier)
        return routes.attack_page(panel_id=at, character=who, weapon=weapon, page=page)

    def to_weapons(page: int) -> str:
        return routes.weapons_page(panel_id=at, character=who, menu_page=page)

    choices = []
    for name in panel.weapons:
        to = routes.pick_weapon(panel_id=at, character=who, weapon=setting(name, panel.modifier))
        choices.append(Choice(name, to, chosen=name == panel.weapon))
    menu = [paged_menu("Weapon", choices, panel.menu_page, to_weapons)] if choices[1:] else []
    buttons = _modifier_buttons(panel.modifier, lambda n: to_panel(modifier=n))
    rest: list[Row] = [buttons + page_buttons(page, pages, to_panel), *menu]
    rows = *target_rows(targets, to_attack, several_in=ROWS - len(rest)), *rest
    title = f"{named(panel.attacker)} attacks with {escape(panel.weapon)}{_at(panel.modifier)}"
    prompt = "Tap a target." + " Or change weapon first." * bool(menu)
    return Card(Embed(title, prompt), rows, private=True)


def _progress(panel: MobPanel) -> str:
    """Who of a mob has acted, and what is left to do."""
    acted = f"Acted: {some([named(who) for who in panel.acted])}.\n" if panel.acted else ""
    if panel.attackers:
        return f"{acted}**{panel.waiting} still to act.** Pick a target for each."
    return f"{acted}That is all of them. Press Next, or use `/attack` for a second action."


def _mob_choice(at: PanelId, attacker: MobAttacker, target: Candidate) -> Choice:
    """An attack on the target, or a Close if they are too far for one."""
    who, label, carries = attacker.who.id, target.who.name + ending(target), attacker.carries
    if carries is None or (target.gap or 0) <= carries or attacker.moves is None:
        to = routes.attack(panel_id=at, character=who, weapon="", picked=(target.who.id,))
        return Choice(label, to)
    closing = Closing(at.fight, at.turn, who, attacker.moves, target.who.id)
    to = routes.mob_close(panel_id=at, character=who, closing=closing)
    return Choice(f"{'Run at' if attacker.moves else 'Close on'} {label}", to)


def mob_panel(panel: MobPanel) -> Card:
    """A menu of targets for each who is still to act, as many at a time as there are rows."""
    at, start, embed = panel.panel_id, panel.start, Embed("The mob attacks", _progress(panel))
    if not panel.attackers:
        return Card(embed, private=True)
    _, page, pages = page_of(panel.attackers[0].targets, panel.page, MENU_SIZE)
    shown = ROWS if panel.waiting <= ROWS and pages == 1 else ROWS - 1  # or buttons need a row
    these, menus = panel.attackers[:shown], []
    prompts = labels([each.who.name for each in these], [" attacks…"] * len(these))
    for prompt, each in zip(prompts, these, strict=True):
        targets = page_of(each.targets, page, MENU_SIZE)[0]
        menus.append(Menu(prompt, [_mob_choice(at, each, target) for target in targets]))
    buttons = page_buttons(page, pages, lambda n: routes.mob_page(panel_id=at, start=start, page=n))
    if panel.waiting > shown:
        later = start + shown if start + shown < panel.waiting else 0
        to = routes.mob_page(panel_id=at, start=later, page=page)
        buttons += (Button("Next attackers", to, "primary"),)
    return Card(embed, (*menus, buttons), private=True)


def _prices(panel: CastPanel) -> list[str]:
    """The pool, and what the spell takes at each number of targets."""
    if panel.mana is None:
        return []
    lines = [f"{panel.mana} mana in the pool."]
    for count, price in enumerate(panel.prices, 1):
        if count <= _PRICES_SHOWN or count == len(panel.prices):
            at = f"{counted(count, 'target')}: " * (len(panel.prices) > 1)
            lines.append(
                f"{at}**{price.mana} mana**, needing {level(panel.rules, price.difficulty)}"
            )
    return lines


def _with_price(row: Row, panel: CastPanel) -> Row:
    """A menu of several targets, with a prompt that says what each one adds."""
    mana = [price.mana for price in panel.prices]
    if isinstance(row, Menu) and row.several and mana[1:] and mana[-1] > mana[-2]:
        return evolve(row, prompt=f"{row.prompt} {mana[-1] - mana[-2]:+d} mana each")
    return row


def cast_panel(panel: CastPanel) -> Card:
    """A caster's spells, and once one is picked, its targets."""
    at, who, title = panel.panel_id, panel.caster.id, f"{named(panel.caster)} casts"
    picks = {
        name: routes.pick_spell(panel_id=at, character=who, spell=setting(name, panel.modifier))
        for name in panel.spells
    }
    design = (Button("Design a spell", routes.open_designer(character=who)),) * panel.can_design
    if panel.spell is None and len(picks) + len(design) <= ROWS * ROW_SIZE:
        spells = zip(labels(list(picks)), picks.values(), strict=True)
        buttons = [Button(name, to, "primary") for name, to in spells]
        prompt = "Tap a spell." if buttons else "No starter spell has their College and Realm."
        embed = Embed(title, "\n".join([prompt, *_prices(panel)]))
        return Card(embed, card.button_rows([*buttons, *design]), private=True)

    def to_spells(page: int) -> str:
        return routes.spells_page(panel_id=at, character=who, menu_page=page)

    choices = [Choice(name, to, chosen=name == panel.spell) for name, to in picks.items()]
    menu = paged_menu("Spell", choices, panel.menu_page, to_spells)
    if panel.spell is None:
        embed = Embed(title, "\n".join(["Pick a spell.", *_prices(panel)]))
        return Card(embed, (menu, design), private=True)
    name, spell = panel.spell, setting(panel.spell, panel.modifier)
    targets, page, pages = page_of(panel.targets, panel.page, PAGE)

    def to_cast(target: int, listed: bool) -> str:
        route = routes.cast_listed if listed else routes.cast
        return route(panel_id=at, character=who, spell=spell, picked=(target,))

    def to_panel(page: int = page, modifier: int = panel.modifier) -> str:
        return routes.cast_page(
            panel_id=at, character=who, spell=setting(name, modifier), page=page
        )

    others: tuple[Button, ...] = (
        (Button("No target", to_cast(NOBODY, False)),) if panel.untargeted else ()
    )
    others += _modifier_buttons(panel.modifier, lambda n: to_panel(modifier=n))
    rest = others + page_buttons(page, pages, to_panel), menu
    aimed = target_rows(targets, to_cast, kindly=panel.kindly, several_in=ROWS - len(rest))
    rows = *(_with_price(row, panel) for row in aimed), *rest
    where = "in sight" if at.fight == NO_FIGHT else "on the tracker"
    prompt = "Tap a target." if targets else f"There is nobody {where} to aim at."
    prompt += " Or change spell first." * (len(choices) > 1)
    prompt = "\n".join([prompt, *_prices(panel)])
    return Card(Embed(f"{title} {escape(name)}{_at(panel.modifier)}", prompt), rows, private=True)


def attack_or_mob_panel(panel: AttackPanel | MobPanel) -> Card:
    return attack_panel(panel) if isinstance(panel, AttackPanel) else mob_panel(panel)


def acted(result: Acted) -> Card:
    """The action's card. Its panel folds into its headline, and the rest of a mob's follows."""
    drawn = reports.action(result.report)
    headline = drawn.embed.title if drawn.embed else ""
    folding = evolve(drawn, fold=f"-# {headline}")
    return evolve(folding, aside=mob_panel(result.rest)) if result.rest else folding
