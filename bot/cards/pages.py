"""Pages, for a list, a menu or an embed that is longer than Discord shows at once."""

from collections.abc import Callable, Iterable, Sequence
from math import ceil
from typing import TypeVar

from attrs import evolve

from bot.cards.card import DESCRIPTION_SIZE, MENU_SIZE, Button, Card, Choice, Embed, Menu
from bot.cards.text import chunks

T = TypeVar("T")
PageRoute = Callable[[int], str]  # writes the id that leads to a page


def page_of(items: Sequence[T], page: int, size: int) -> tuple[Sequence[T], int, int]:
    """One page of the items, its number, and the number of pages. Past the end is the last."""
    pages = max(1, ceil(len(items) / size))
    page = min(page, pages - 1)
    return items[page * size : (page + 1) * size], page, pages


def page_buttons(page: int, pages: int, to: PageRoute) -> tuple[Button, ...]:
    """Previous and More, where there are pages for them to lead to."""
    before = [Button("Previous", to(page - 1))] if page else []
    after = [Button("More", to(page + 1))] if page + 1 < pages else []
    return (*before, *after)


def paged_menu(prompt: str, choices: Sequence[Choice], page: int, to: PageRoute) -> Menu:
    """One page of a long menu. Its last choice turns to the next."""
    if len(choices) <= MENU_SIZE:
        return Menu(prompt, choices)
    step = MENU_SIZE - 1
    pages = ceil(len(choices) / step)
    page %= pages
    more = Choice("More…", to((page + 1) % pages), f"Page {page + 1} of {pages}")
    return Menu(prompt, (*choices[page * step : (page + 1) * step], more))


def embed_pages(embed: Embed) -> list[Embed]:
    """An embed whose fields may be too many for one, as numbered pages that each fit."""
    pages = [evolve(embed, fields=(), footer=f"{embed.footer} Page 000 of 000")]
    for each in embed.fields:
        if (grown := evolve(pages[-1], fields=(*pages[-1].fields, each))).fits:
            pages[-1] = grown
        else:
            pages.append(evolve(pages[0], description="", fields=(each,)))
    if len(pages) == 1:
        return [embed]
    start = f"{embed.footer} · " if embed.footer else ""
    return [evolve(p, footer=f"{start}Page {n} of {len(pages)}") for n, p in enumerate(pages, 1)]


def paged(embed: Embed, page: int, to: PageRoute) -> tuple[Embed, tuple[Button, ...]]:
    """One of an embed's pages, and buttons to the others."""
    (shown,), page, pages = page_of(embed_pages(embed), page, 1)
    return shown, page_buttons(page, pages, to)


def listed(title: str, lines: Iterable[str], page: int, to: PageRoute) -> Card:
    """One page of a private list of lines, with buttons to the others."""
    (shown,), page, pages = page_of(chunks(lines, DESCRIPTION_SIZE) or [""], page, 1)
    footer = f"Page {page + 1} of {pages}" if pages > 1 else ""
    return Card(Embed(title, shown, footer=footer), (page_buttons(page, pages, to),), private=True)
