"""The private panels that the tracker's Act button opens, and what answers a manoeuvre."""

from collections.abc import Iterable

from attrs import evolve

from bot.cards import card, routes
from bot.cards.actions import reports
from bot.cards.card import MENU_SIZE, ROW_SIZE, ROWS, Button, Card, Choice, Embed, Menu, Row
from bot.cards.fight import choices, panels
from bot.cards.fight.due import due_buttons
from bot.cards.fight.tracker import tracker_or_notice
from bot.cards.labels import labels
from bot.cards.pages import page_buttons, page_of
from bot.cards.parts.sums import named
from bot.cards.text import escape, escape_message
from bot.formats.names import tag
from bot.play.actions.performing import Report
from bot.play.combat.act import Outcome
from bot.play.combat.act_panel import ActPanel, TargetPanel
from bot.play.combat.conditions_panel import ConditionsPanel
from bot.play.fight.panels import Acted


def outcome(result: Outcome) -> Card:
    return reports.action(result) if isinstance(result, Report) else tracker_or_notice(result)


def _offers(panel: ActPanel, rows: int) -> list[Row]:
    at, who, offers = panel.panel_id, panel.actor.id, panel.offers
    ids = [routes.pick_manoeuvre(panel_id=at, character=who, manoeuvre=tag(o.name)) for o in offers]
    if len(offers) > rows * ROW_SIZE:
        listed = zip(offers, ids, strict=True)
        return choices.menus([Choice(each.name, to, "Free" * each.free) for each, to in listed])
    named_ids = zip(labels([each.name for each in offers]), ids, offers, strict=True)
    return card.button_rows(
        [Button(label, to, "secondary" if o.free else "primary") for label, to, o in named_ids]
    )


def act_panel(panel: ActPanel) -> Card:
    """The manoeuvres on offer, and for a GM the conditions and the rest of a mob."""
    at, rest = panel.panel_id, list[Row]()
    if mob := panel.mob:
        start = next((n for n, who in enumerate(mob) if who == panel.actor), 0)
        others = (*mob[start + 1 :], *mob[:start])[:MENU_SIZE]
        picks = [Choice(w.name, routes.pick_actor(panel_id=at, character=w.id)) for w in others]
        rest.append(Menu("Another of the mob", picks))
    if panel.gm:
        conditions = Button("Conditions", routes.conditions(fight=at.fight, page=0))
        rest.append((conditions, *due_buttons(panel.due))[:ROW_SIZE])
    lines = [escape_message(each) for each in panel.remarks]
    if free := [escape(each.name) for each in panel.offers if each.free]:
        lines.append(f"Free, and so not the turn's action: {', '.join(free)}.")
    lines = lines or ["Each is the turn's action. `/rules` explains them."]
    embed = Embed(f"What does {named(panel.actor)} do?", "\n".join(lines))
    return Card(embed, (*_offers(panel, ROWS - len(rest)), *rest), private=True)


def target_panel(panel: TargetPanel) -> Card:
    at, who, name = panel.panel_id, panel.actor.id, tag(panel.name)

    def to_make(target: int, _: bool) -> str:
        return routes.manoeuvre(panel_id=at, character=who, manoeuvre=name, target=target)

    def to_targets(page: int) -> str:
        return routes.manoeuvre_page(panel_id=at, character=who, manoeuvre=name, page=page)

    targets, page, pages = page_of(panel.targets, panel.page, choices.PAGE)
    back = Button("Back", routes.pick_actor(panel_id=at, character=who))
    others = (*page_buttons(page, pages, to_targets), back)
    rows = *choices.target_rows(targets, to_make, kindly=panel.kindly), others
    prompt = "Tap a target." if targets else "It can't be made on anyone just now."
    embed = Embed(f"{named(panel.actor)}: {escape(panel.name)}", f"{escape(panel.about)} {prompt}")
    return Card(embed, rows, private=True, in_place=True)


def _switches(panel: ConditionsPanel, who: int, names: Iterable[str], on: bool) -> list[Choice]:
    return [
        Choice(
            name if on else f"Lift {name}",
            routes.switch_condition(fight=panel.fight, character=who, name=tag(name), on=on),
        )
        for name in names
    ]


def conditions_panel(panel: ConditionsPanel) -> Card:
    """First the combatants, and then what one of them could be given or rid of."""
    fight, who = panel.fight, panel.chosen
    if who is None:
        everyone, page, pages = page_of(panel.combatants, panel.page, (ROWS - 1) * MENU_SIZE)
        picks = [
            Choice(
                w.name + " (hidden)" * w.hidden, routes.conditions_of(fight=fight, character=w.id)
            )
            for w in everyone
        ]
        others = page_buttons(page, pages, lambda n: routes.conditions(fight=fight, page=n))
        rows = *choices.buttons_or_menus(picks, ROWS - 1), others
        return Card(Embed("Conditions", "Whose?"), rows, private=True)
    picks = _switches(panel, who.id, panel.has, False) + _switches(panel, who.id, panel.lacks, True)
    back = (Button("Back", routes.conditions(fight=fight, page=0)),)
    embed = Embed(f"{named(who)}'s conditions", "Tap one to give it. `/rules` explains each.")
    return Card(embed, (*choices.buttons_or_menus(picks, ROWS - 1, "primary"), back), private=True)


def act_or_conditions(panel: ActPanel | ConditionsPanel) -> Card:
    return act_panel(panel) if isinstance(panel, ActPanel) else conditions_panel(panel)


def from_panel(result: TargetPanel | Outcome) -> Card:
    """The next step of a panel, or else what came of it, into which the panel folds."""
    if isinstance(result, TargetPanel):
        return target_panel(result)
    if isinstance(result, Report):
        return panels.acted(Acted(result))
    return evolve(tracker_or_notice(result), fold="-# Done.")
