"""The Fudge point and Change menus, and the answers to a revision or an undo."""

from attrs import evolve

from bot.cards import routes
from bot.cards.actions.reports import action, report_embed
from bot.cards.card import MENU_SIZE, ROW_SIZE, Button, Card, Choice, Edit, Embed, Field, Menu, Row
from bot.cards.fight.panels import target_choices
from bot.cards.notices import notice
from bot.cards.pages import page_buttons, page_of, paged_menu
from bot.cards.parts.sums import named
from bot.cards.rolls import group_check
from bot.cards.text import counted, escape, escape_message, signed
from bot.formats.names import tag
from bot.play.actions.performing import Report
from bot.play.revise.change_menu import ChangeMenu
from bot.play.revise.fudge_points import FudgeMenu
from bot.play.revise.replay import CardUpdate, Revised
from bot.play.revise.undo import Undone

_MODIFIERS = range(-6, 7)


def _edit(repost: CardUpdate | None) -> Edit | None:
    if repost is None:
        return None
    shows = repost.shows
    return Edit(
        repost.channel,
        repost.message,
        action(shows) if isinstance(shows, Report) else group_check(shows),
    )


def revised(result: Revised) -> Card:
    """The new outcome in brief, since the card itself may have scrolled away."""
    report = result.report
    if result.card is None:
        return action(report)
    embed = report_embed(report)
    numbers = (each for each in embed.fields if each.inline or each.name == "Result")
    brief = tuple(Field(each.name, each.value.splitlines()[0], inline=True) for each in numbers)
    return Card(
        Embed(embed.title, escape(report.revisions[-1]), brief, embed.colour),
        edit=_edit(result.card),
    )


def revised_from_menu(result: Revised) -> Card:
    """Replaces the private menu, which has done its job."""
    return evolve(revised(result), private=True, in_place=True)


def undone(result: Undone) -> Card:
    return evolve(notice(result.notice), edit=_edit(result.card))


def fudge_menu(menu: FudgeMenu) -> Card:
    spenders, rows = menu.spenders, []
    for spender in spenders:
        whose = f"{spender.who.name}: " if len(spenders) > 1 else ""
        buttons = (
            Button(
                f"{whose}{offer.roll.capitalize()} {offer.change:+d} → {offer.outcome.text()}",
                routes.spend_point(
                    entry=menu.entry, character=spender.who.id, roll=offer.roll, change=offer.change
                ),
                "primary",
            )
            for offer in spender.offers[:ROW_SIZE]
        )
        rows.append(tuple(buttons))
    lines = [
        f"{named(spender.who)} has {counted(spender.points, 'point')}." for spender in spenders
    ]
    lines.append("Each button says what would come of it. `/fudge` moves any roll either way.")
    lines += [f"Some are left out. {escape_message(p.barred)}" for p in spenders if p.barred][:1]
    return Card(Embed("Spend a Fudge point", "\n".join(lines)), tuple(rows), private=True)


def _defences(menu: ChangeMenu) -> Menu:
    entry, several = menu.entry, len({each.who for each in menu.defences}) > 1
    choices = []
    for each in menu.defences:
        to = routes.change_defence(entry=entry, target=each.who.id, way=tag(each.way))
        label = f"{each.who.name}: {each.label}" if several else each.label
        choices.append(Choice(label, to, each.way))
    return paged_menu(
        "Another defence",
        choices,
        menu.menu_page,
        lambda page: routes.change_defences_page(entry=entry, menu_page=page),
    )


def _weapons(menu: ChangeMenu) -> Menu:
    entry = menu.entry
    choices = [Choice(w, routes.change_weapon(entry=entry, weapon=tag(w))) for w in menu.weapons]
    return paged_menu(
        "Another weapon",
        choices,
        menu.menu_page,
        lambda page: routes.change_weapons_page(entry=entry, menu_page=page),
    )


def change_menu(menu: ChangeMenu) -> Card:
    entry, rows = menu.entry, list[Row]()
    targets, page, pages = page_of(menu.targets, menu.page, MENU_SIZE)
    if targets:
        choices = target_choices(targets, lambda to: routes.change_target(entry=entry, target=to))
        rows.append(Menu("Another target", choices))
    rows += [_defences(menu)] if menu.defences else []
    rows += [_weapons(menu)] if len(menu.weapons) > 1 else []
    if menu.modifier is not None:
        others = (n for n in _MODIFIERS if n != menu.modifier)
        choices = [
            Choice(signed(n), routes.change_modifier(entry=entry, modifier=n)) for n in others
        ]
        rows.append(Menu(f"Another modifier (now {signed(menu.modifier)})", choices))
    rows.append(
        page_buttons(page, pages, lambda n: routes.change_targets_page(entry=entry, page=n))
    )
    embed = Embed("Change", "The dice stay as they fell, and the wounds are put right.")
    return Card(embed, tuple(rows), private=True)
