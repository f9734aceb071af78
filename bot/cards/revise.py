"""The Fudge point and Change menus, and the answers to a revision, an undo or a redo."""

from collections.abc import Iterator

from attrs import evolve

from bot.cards import routes
from bot.cards.actions.reports import action, report_embed
from bot.cards.card import (
    MENU_SIZE,
    ROW_SIZE,
    ROWS,
    Button,
    Card,
    Choice,
    Edit,
    Embed,
    Field,
    Menu,
    Row,
    button_rows,
)
from bot.cards.fight.choices import target_choices
from bot.cards.labels import LABEL_SIZE
from bot.cards.notices import notice
from bot.cards.pages import page_buttons, page_of, paged_menu
from bot.cards.parts.sums import named
from bot.cards.rolls import group_check
from bot.cards.text import counted, escape, escape_message, signed, size
from bot.formats.names import tag
from bot.play.actions.performing import Report
from bot.play.revise.change_menu import ChangeMenu, PullMenu
from bot.play.revise.fudge_menu import FudgeMenu
from bot.play.revise.replay import CardUpdate, Revised
from bot.play.revise.undo import Undone

_MODIFIERS = range(-6, 7)
_NO_USE = "One point wouldn't change what came of it, so none is offered."


def _edit(update: CardUpdate | None) -> Edit | None:
    if update is None:
        return None
    card = action(update.shows) if isinstance(update.shows, Report) else group_check(update.shows)
    return Edit(update.channel, update.message, card)


def revised(result: Revised) -> Card:
    """The new outcome in brief, since the card itself may have scrolled away."""
    report = result.report
    if result.card is None:
        card = action(report)
        return evolve(card, content="\n".join(map(escape_message, result.remarks)))
    embed = report_embed(report)
    numbers = (each for each in embed.fields if each.inline or each.name == "Result")
    brief = tuple(Field(each.name, each.value.splitlines()[0], inline=True) for each in numbers)
    lines = escape(report.revisions[-1]), *map(escape_message, result.remarks)
    summary = Embed(embed.title, "\n".join(lines), brief, embed.colour)
    return Card(summary, edit=_edit(result.card))


def revised_from_menu(result: Revised) -> Card:
    """The same summary, in place of the private menu from which the change was picked."""
    return evolve(revised(result), private=True, in_place=True)


def undone(result: Undone) -> Card:
    """The answer to an undo, which offers Redo, or to a redo."""
    lines = map(escape_message, (result.notice.message, *result.remarks))
    rows = ((Button("Redo", routes.redo(result.redo)),),) if result.redo else ()
    embed, private = Embed(description="\n".join(lines)), result.notice.private
    aside = notice(result.aside) if result.aside else None
    return Card(embed, rows, private=private, edit=_edit(result.card), aside=aside)


def fudge_menu(menu: FudgeMenu) -> Card:
    """A row of buttons for each character who could spend a point.

    An outcome that is too long for its button is on the card instead.
    """
    spenders, rows, spelt_out = menu.spenders, [], []
    for spender in spenders:
        entry, who, buttons = spender.entry, spender.who, []
        whose = f"{who.name}: " if len(spenders) > 1 else ""
        for offer in spender.offers[: ROW_SIZE * (ROWS // len(spenders))]:
            name, change = offer.name[0].upper() + offer.name[1:], offer.change
            to = routes.spend_point(entry=entry, character=who.id, roll=offer.roll, change=change)
            move, outcome = f"{whose}{name}", offer.outcome.text()
            if size(label := f"{move} → {outcome}") > LABEL_SIZE:
                spelt_out.append(f"**{escape(move)}** → {escape(outcome)}")
                label = move
            buttons.append(Button(label, to, "primary"))
        rows += button_rows(buttons)
    lines = [f"{named(each.who)} has {counted(each.points, 'point')}." for each in spenders]
    lines += spelt_out if any(rows) else [_NO_USE]
    lines.append("`/fudge` moves any roll either way.")
    lines += [f"Some are left out. {escape_message(p.barred)}" for p in spenders if p.barred][:1]
    return Card(Embed("Spend a Fudge point", "\n".join(lines)), tuple(rows), private=True)


def _defences(menu: ChangeMenu) -> Iterator[Choice]:
    several = len({each.who for each in menu.defences}) > 1
    for each in menu.defences:
        to = routes.change_defence(entry=menu.entry, target=each.who.id, way=tag(each.way))
        yield Choice(f"{each.who.name}: {each.label}" if several else each.label, to, each.way)


def change_menu(menu: ChangeMenu) -> Card:
    """A menu for each part of an action that could be changed."""
    entry, rows = menu.entry, list[Row]()

    def to_defences(page: int) -> str:
        return routes.change_defences_page(entry=entry, menu_page=page)

    def to_weapons(page: int) -> str:
        return routes.change_weapons_page(entry=entry, menu_page=page)

    targets, page, pages = page_of(menu.targets, menu.page, MENU_SIZE)
    if choices := target_choices(targets, lambda to: routes.change_target(entry=entry, target=to)):
        rows.append(Menu("Another target", choices))
    if choices := list(_defences(menu)):
        rows.append(paged_menu("Another defence", choices, menu.menu_page, to_defences))
    choices = [Choice(w, routes.change_weapon(entry=entry, weapon=tag(w))) for w in menu.weapons]
    if len(choices) > 1:
        rows.append(paged_menu("Another weapon", choices, menu.menu_page, to_weapons))
    if menu.modifier is not None:
        ids = {n: routes.change_modifier(entry=entry, modifier=n) for n in _MODIFIERS}
        choices = [Choice(signed(n), to) for n, to in ids.items() if n != menu.modifier]
        rows.append(Menu(f"Another modifier (now {signed(menu.modifier)})", choices))
    buttons = page_buttons(page, pages, lambda n: routes.change_targets_page(entry=entry, page=n))
    if menu.can_pull:
        buttons = (Button("Pull the blow", routes.pull_menu(entry=entry)), *buttons)
    embed = Embed("Change", "The dice stay as they fell, and the wounds are put right.")
    return Card(embed, (*rows, buttons), private=True)


def pull_menu(menu: PullMenu) -> Card:
    buttons = [
        Button(level or "Full force", routes.change_pull(entry=menu.entry, level=tag(level)))
        for level in menu.levels
    ]
    now = f" It is {escape(menu.now)} now." if menu.now else ""
    embed = Embed("Pull the blow", f"Pick the worst wound that it may deal.{now}")
    return Card(embed, tuple(button_rows(buttons)), private=True)
