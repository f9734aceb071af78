"""The buttons that mark what an effect such as Burning deals this turn."""

from collections.abc import Sequence

from attrs import evolve

from bot.cards import routes
from bot.cards.actions import reports
from bot.cards.card import Button, Card
from bot.cards.labels import labels
from bot.play.actions.performing import Report
from bot.play.fight.ongoing import Due


def due_buttons(due: Sequence[Due]) -> list[Button]:
    named = labels([each.name for each in due], [f": take {each.damage}" for each in due])
    return [
        Button(label, routes.take_due(fight=each.fight, turn=each.turn, key=each.key), "danger")
        for label, each in zip(named, due, strict=True)
    ]


def taken(report: Report) -> Card:
    """The damage's card, which must outlast the tracker that it was taken from."""
    return evolve(reports.action(report), apart=True)
