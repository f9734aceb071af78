"""The Fudge point and Change menus, and the answers to a revision or an undo."""

from attrs import evolve

from bot.cards.actions.reports import action, report_embed
from bot.cards.card import (
    ROW_SIZE,
    Button,
    Card,
    Choice,
    Edit,
    Embed,
    Field,
    Menu,
    Row,
    page_buttons,
    paged_menu,
    route,
)
from bot.cards.fight.panels import target_choices
from bot.cards.notices import notice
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
                route("spend", menu.entry, spender.who.id, offer.roll, offer.change),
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


def change_menu(menu: ChangeMenu, list_page: int = 0) -> Card:
    entry, rows = menu.entry, list[Row]()
    if menu.targets and menu.targets.candidates:
        choices = tuple(target_choices(menu.targets))
        rows.append(Menu("Another target", route("retarget", entry), choices))
    if menu.defences:
        several = len({choice.who for choice in menu.defences}) > 1
        defences = [
            Choice(
                f"{g.who.name}: {g.label}" if several else g.label,
                f"{g.who.id}:{tag(g.way)}",
                g.way,
            )
            for g in menu.defences
        ]
        rows.append(paged_menu("Another defence", route("redefend", entry), defences, list_page))
    if len(menu.weapons) > 1:
        weapons = [Choice(name, f"use:{tag(name)}") for name in menu.weapons]
        rows.append(paged_menu("Another weapon", route("rearm", entry), weapons, list_page))
    if menu.modifier is not None:
        numbers = (Choice(signed(n), str(n)) for n in _MODIFIERS if n != menu.modifier)
        prompt = f"Another modifier (now {signed(menu.modifier)})"
        rows.append(Menu(prompt, route("remodify", entry), tuple(numbers)))
    if menu.targets:
        rows.append(page_buttons(menu.targets.page, menu.targets.pages, "change-page", entry))
    embed = Embed("Change", "The dice stay as they fell, and the wounds are put right.")
    return Card(embed, tuple(rows), private=True)
