"""The rows of a panel that offer things to pick from, such as targets."""

from collections.abc import Callable, Sequence
from typing import Literal

from bot.cards import card
from bot.cards.card import MENU_SIZE, ROW_SIZE, Button, Choice, Menu, Row
from bot.cards.labels import LABEL_SIZE, labels, shortened
from bot.play.targets import Candidate

TARGET_ROWS = 3  # of a panel's rows. The rest are for the weapon or spell, and for other buttons
PAGE = TARGET_ROWS * MENU_SIZE

ToTarget = Callable[[int, bool], str]  # writes the id for a target, and is told if it's in a menu


def ending(target: Candidate) -> str:
    """What follows a target's name, as in ` (12 away)`."""
    marks = ["out"] * target.out + ["hidden"] * target.who.hidden
    marks += [] if target.gap is None else [f"{target.gap:,} away"]
    return f" ({', '.join(marks)})" if marks else ""


def target_choices(targets: Sequence[Candidate], to: Callable[[int], str]) -> list[Choice]:
    return [Choice(each.who.name + ending(each), to(each.who.id)) for each in targets]


def _span(choices: Sequence[Choice]) -> str:
    """A menu's first and last choices, as in `Rat 1 to Rat 25`."""
    room = (LABEL_SIZE - len(" to ")) // 2
    return " to ".join(shortened(each.label, room) for each in (choices[0], choices[-1]))


def menus(choices: Sequence[Choice], *, several: bool = False, first: int = 0) -> list[Row]:
    """As many menus as the choices need, numbered from `first`."""
    parts = (choices[at : at + MENU_SIZE] for at in range(0, len(choices), MENU_SIZE))
    return [Menu(_span(part), part, number, several) for number, part in enumerate(parts, first)]


def buttons_or_menus(
    choices: Sequence[Choice], rows: int, style: Literal["primary", "secondary"] = "secondary"
) -> list[Row]:
    """A button for each choice if they fit in so many rows, and otherwise menus."""
    if len(choices) > rows * ROW_SIZE:
        return menus(choices)
    named = zip(labels([each.label for each in choices]), choices, strict=True)
    return card.button_rows([Button(label, each.route, style) for label, each in named])


def target_rows(
    targets: Sequence[Candidate], to: ToTarget, *, kindly: bool = False, several_in: int = 0
) -> list[Row]:
    """A button for each target, or menus if there are too many.

    With `several_in`, one of so many rows is a menu from which any number can be picked. The
    least likely may then have no button.
    """
    choices = target_choices(targets, lambda target: to(target, True))
    if len(targets) > TARGET_ROWS * ROW_SIZE:
        return menus(choices, several=bool(several_in))
    more = [Menu("Several targets…", choices, several=True)] if several_in and targets[1:] else []
    targets = targets[: (several_in - 1) * ROW_SIZE] if more else targets
    names = labels([each.who.name for each in targets], [ending(each) for each in targets])
    likely: Literal["success", "danger"] = "success" if kindly else "danger"
    buttons = [
        Button(name, to(t.who.id, False), likely if t.likely and not t.out else "secondary")
        for name, t in zip(names, targets, strict=True)
    ]
    return [*card.button_rows(buttons), *more]
