"""The card of a roll, an attack, a spell or a wound: outcome first, arithmetic second."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from bot.cards import routes
from bot.cards.actions import events, healing
from bot.cards.actions.passages import Passage
from bot.cards.card import DESCRIPTION_SIZE, Button, Card, Colour, Embed, Field, button_rows, fields
from bot.cards.notices import notice
from bot.cards.text import clip, counted, escape
from bot.play.actions.performing import Report
from bot.play.combat.recovery import Rested
from bot.play.context import Notice
from bot.rules.engine.events import Damage, OpposedRoll, RestReport, UnopposedRoll

_REVISIONS_SHOWN = 4


def _full(told: Sequence[Passage], title: str) -> Embed:
    """The first passage leads, unless there is a title over them all."""
    lead, rest = (Passage(title), told) if title else (told[0], told[1:])
    found = list(lead.fields)
    for passage in rest:
        if passage.lines:
            found.append(Field(passage.headline, "\n".join(passage.lines)))
        elif not passage.fields:
            found.append(Field(passage.headline, "No box changed."))
        found += passage.fields
    return Embed(lead.headline, "\n".join(lead.lines), tuple(found), told[0].colour)


def _compact(told: Sequence[Passage], title: str) -> Embed:
    """For more than one embed can hold: a line each, with the numbers that matter."""
    room = DESCRIPTION_SIZE // len(told) - 1

    def line(passage: Passage) -> str:
        numbers = (
            f"{f.name.lower()} {f.value.splitlines()[0]}" for f in passage.fields if f.inline
        )
        return clip(" · ".join([passage.headline, *numbers]), room)

    lead = tuple(each for each in told[0].fields if each.name == "Result")
    return Embed(title or told[0].headline, "\n".join(map(line, told)), lead, told[0].colour)


def report_embed(report: Report, title: str = "") -> Embed:
    told = events.tell(report.rules, report.events)
    if (
        not title
        and len(told) > 1
        and not isinstance(report.events[0], OpposedRoll | UnopposedRoll)
    ):
        title = clip(" · ".join(passage.headline for passage in told), 200)
    footer = "Dice entered from the table" if report.entered else ""
    lines = [escape(each) for each in report.revisions[-_REVISIONS_SHOWN:]]
    changed = fields("Changed", lines)[:1]
    for form in (_full, _compact):
        embed = form(told, title)
        embed = evolve(embed, fields=(*embed.fields, *changed), footer=footer)
        if embed.fits:
            break
    return embed if embed.fits else evolve(embed, fields=())


def _follow_ups(report: Report, entry: int) -> Iterator[Button]:
    """What the modules leave to the GM."""
    blows = [event for event in report.events if isinstance(event, Damage)]
    for index, blow in enumerate(blows):
        if blow.readings and blow.defence and blow.readings.through_armour > 0:
            whose = f": {blow.defence.who.name}" if len(blows) > 1 else ""
            yield Button(f"Share{whose}", routes.open_share_form(entry=entry, blow=index))
    for event in report.events:
        if isinstance(event, RestReport):
            yield from healing.complications(report.rules, event, entry)


def action(report: Report, title: str = "") -> Card:
    embed, entry = report_embed(report, title), report.entry
    if report.undone:
        return Card(Embed(f"Undone: {embed.title}", colour=Colour.MISS), private=report.private)
    if entry is None:
        return Card(embed, private=report.private)
    offered = (
        (report.can_fudge, "Fudge point", routes.fudge_menu(entry)),
        (report.can_change, "Change", routes.change_menu(entry=entry)),
        (report.has_details, "Details", routes.details(entry)),
        (report.can_undo, "Undo", routes.undo(entry)),
    )
    buttons = tuple(Button(label, to) for shown, label, to in offered if shown)
    rows = buttons, *button_rows(list(_follow_ups(report, entry)))[:4]
    return Card(embed, rows, private=report.private, entry=None if report.private else entry)


def action_or_notice(result: Report | Notice) -> Card:
    return action(result) if isinstance(result, Report) else notice(result)


def rested(result: Rested) -> Card:
    title = f"{counted(result.days, 'day')} of rest" if result.days else "A short rest"
    return action(result.report, title)
