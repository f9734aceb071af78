"""What an answer is made of. These records hold themselves within Discord's sizes."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from math import ceil
from typing import Literal

from attrs import evolve, field, frozen

from bot.cards.text import chunks, clip, plain, size

ROUTE_VERSION = 1
MENU_SIZE = 25
ROW_SIZE = 5
FIELD_SIZE = 1_024
DESCRIPTION_SIZE = 4_096
_FIELDS = 25
_EMBED_SIZE = 6_000


class Colour(IntEnum):
    PLAIN = 0x5865F2
    GOOD = 0x3BA55D
    HARM = 0xD83C3E
    MISS = 0x747F8D
    TURN = 0xF0B232


def route(name: str, *arguments: int | str) -> str:
    """A component's id. It holds all that its handler needs, so it works after a restart."""
    return ":".join(map(str, (ROUTE_VERSION, name, *arguments)))


def _heading(text: str) -> str:
    return clip(text, 256)


def _value(text: str) -> str:
    return clip(text, FIELD_SIZE)


def _description(text: str) -> str:
    return clip(text, DESCRIPTION_SIZE)


def _content(text: str) -> str:
    return clip(text, 2_000)


def _button_label(text: str) -> str:
    return clip(plain(text), 80)


def _label(text: str) -> str:
    return clip(plain(text), 100)


@frozen
class Field:
    name: str = field(converter=_heading)
    value: str = field(converter=_value)
    inline: bool = False


@frozen
class Embed:
    title: str = field(default="", converter=_heading)
    description: str = field(default="", converter=_description)
    fields: tuple[Field, ...] = ()
    colour: Colour = Colour.PLAIN
    footer: str = field(default="", converter=_label)

    @property
    def fits(self) -> bool:
        texts = [self.title, self.description, self.footer]
        texts += (text for each in self.fields for text in (each.name, each.value))
        return len(self.fields) <= _FIELDS and sum(map(size, texts)) <= _EMBED_SIZE


@frozen
class Button:
    label: str = field(converter=_button_label)
    route: str
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"


@frozen
class Choice:
    label: str = field(converter=_label)
    value: str  # more arguments for the menu's route
    about: str = field(default="", converter=_label)
    chosen: bool = False


def _distinct(choices: Iterable[Choice]) -> tuple[Choice, ...]:
    """Discord rejects the whole message if two of a menu's choices have one value."""
    return tuple({choice.value: choice for choice in choices}.values())


@frozen
class Menu:
    prompt: str = field(converter=_label)
    route: str
    choices: tuple[Choice, ...] = field(converter=_distinct)


Row = tuple[Button, ...] | Menu


def _filled(rows: Iterable[Row]) -> tuple[Row, ...]:
    return tuple(filter(None, rows))


@frozen
class Edit:
    """A card elsewhere that must now show something else."""

    channel: int
    message: int | None
    card: "Card"


@frozen
class Card:
    embed: Embed | None = None
    rows: tuple[Row, ...] = field(default=(), converter=_filled)
    content: str = field(default="", converter=_content)
    private: bool = False
    file: tuple[str, bytes] | None = None
    ping: int | None = None  # the one user whom `content` may notify
    in_place: bool = False  # it replaces the message whose component was used
    entry: int | None = None  # the journal entry whose card this is
    tracker: bool = False  # it becomes the channel's live tracker
    edit: Edit | None = None
    aside: "Card | None" = None  # follows it, for the caller alone


@frozen
class Box:
    key: str
    label: str
    text: str = ""
    hint: str = ""
    limit: int = 4_000
    required: bool = False
    one_line: bool = False


@frozen
class Form:
    title: str
    route: str
    boxes: tuple[Box, ...]


def fields(name: str, pieces: Iterable[str], joiner: str = "\n") -> list[Field]:
    """As many fields as the pieces need, and none if there are none."""
    parts = chunks(pieces, FIELD_SIZE, joiner)
    return [
        Field(name if index == 0 else f"{name}, more", part) for index, part in enumerate(parts)
    ]


def button_rows(buttons: Sequence[Button]) -> list[Row]:
    return [tuple(buttons[at : at + ROW_SIZE]) for at in range(0, len(buttons), ROW_SIZE)]


def page_buttons(page: int, pages: int, name: str, *arguments: int | str) -> tuple[Button, ...]:
    """Previous and More, whose routes end with the page that they lead to."""
    before = [Button("Previous", route(name, *arguments, page - 1))] if page else []
    after = [Button("More", route(name, *arguments, page + 1))] if page + 1 < pages else []
    return (*before, *after)


def paged_menu(prompt: str, to: str, choices: Sequence[Choice], page: int) -> Menu:
    """One page of a long menu. Its last choice, `page:N`, turns to the next."""
    if len(choices) <= MENU_SIZE:
        return Menu(prompt, to, tuple(choices))
    step = MENU_SIZE - 1
    pages = ceil(len(choices) / step)
    page %= pages
    more = Choice("More…", f"page:{(page + 1) % pages}", f"Page {page + 1} of {pages}")
    return Menu(prompt, to, (*choices[page * step : (page + 1) * step], more))


def paged(
    embed: Embed, page: int, name: str, *arguments: int | str
) -> tuple[Embed, tuple[Button, ...]]:
    """The page of an embed whose fields may be too many for one, and buttons to the others."""
    pages = [evolve(embed, fields=(), footer=f"{embed.footer} Page 000 of 000")]
    for each in embed.fields:
        if (grown := evolve(pages[-1], fields=(*pages[-1].fields, each))).fits:
            pages[-1] = grown
        else:
            pages.append(evolve(pages[0], description="", fields=(each,)))
    page = min(page, len(pages) - 1)
    number = f"Page {page + 1} of {len(pages)}" if len(pages) > 1 else ""
    footer = " · ".join(filter(None, [embed.footer, number]))
    return evolve(pages[page], footer=footer), page_buttons(page, len(pages), name, *arguments)


def listed(title: str, lines: Iterable[str], page: int, name: str, *arguments: int | str) -> Card:
    """A private list, in pages where it needs them."""
    pages = chunks(lines, DESCRIPTION_SIZE) or [""]
    page = min(page, len(pages) - 1)
    footer = f"Page {page + 1} of {len(pages)}" if len(pages) > 1 else ""
    buttons = page_buttons(page, len(pages), name, *arguments)
    return Card(Embed(title, pages[page], footer=footer), (buttons,), private=True)
