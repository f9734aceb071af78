"""Turns a card into discord.py's objects.

Views and modals only draw. Each is stopped before it is sent, so that discord.py keeps nothing
in memory, and the client routes components itself.
"""

import hashlib
import io
from typing import Any

import discord
from discord import ui

from bot.cards.card import Card, Embed, Form, Menu
from bot.cards.route import fresh_form_id


def _file_name(thumbnail: bytes) -> str:
    """It tells one picture from another, and gives away nobody's name."""
    return f"portrait-{hashlib.sha256(thumbnail).hexdigest()[:12]}.webp"


def same_thumbnail(card: Card, address: str) -> bool:
    """Whether the card's thumbnail is the attachment at that address."""
    thumbnail = card.embed.thumbnail if card.embed else None
    return thumbnail is not None and _file_name(thumbnail) in address


def _embed(embed: Embed) -> discord.Embed:
    drawn = discord.Embed(
        title=embed.title or None, description=embed.description or None, colour=int(embed.colour)
    )
    for field in embed.fields:
        drawn.add_field(name=field.name, value=field.value, inline=field.inline)
    if embed.thumbnail:
        drawn.set_thumbnail(url=f"attachment://{_file_name(embed.thumbnail)}")
    return drawn.set_footer(text=embed.footer) if embed.footer else drawn


def _view(card: Card) -> ui.View:
    view = ui.View(timeout=None)
    for n, row in enumerate(card.rows):
        if isinstance(row, Menu):
            options = [
                discord.SelectOption(
                    label=c.label, value=c.value, description=c.about or None, default=c.chosen
                )
                for c in row.choices
            ]
            menu: ui.Select[ui.View] = ui.Select(custom_id=row.route, options=options, row=n)
            menu.placeholder, menu.max_values = row.prompt, len(options) if row.several else 1
            view.add_item(menu)
        else:
            for each in row:
                style = discord.ButtonStyle[each.style]
                view.add_item(ui.Button(label=each.label, custom_id=each.route, style=style, row=n))
    view.stop()
    return view


def _files(card: Card) -> list[discord.File]:
    files = [card.file] if card.file else []
    if card.embed and card.embed.thumbnail:
        files.append((_file_name(card.embed.thumbnail), card.embed.thumbnail))
    return [discord.File(io.BytesIO(data), name) for name, data in files]


def _mentions(card: Card) -> discord.AllowedMentions:
    mentions = discord.AllowedMentions.none()
    mentions.users = [discord.Object(user) for user in card.ping] or False
    return mentions


def as_new(card: Card) -> dict[str, Any]:
    """The arguments that send the card."""
    return {
        "content": card.content or None,
        "embeds": [_embed(card.embed)] if card.embed else [],
        "allowed_mentions": _mentions(card),
        **({"view": _view(card)} if card.rows else {}),
        **({"files": files} if (files := _files(card)) else {}),
    }


def as_edit(card: Card, thumbnail: str = "") -> dict[str, Any]:
    """The arguments that make a message show the card. `thumbnail` is the address of its own.

    Any other attachment goes, since Discord shows one that no embed uses at full size.
    """
    keeps = same_thumbnail(card, thumbnail) and not card.file
    return {
        "content": card.content or None,
        "embeds": [_embed(card.embed)] if card.embed else [],
        "view": _view(card) if card.rows else None,
        "allowed_mentions": _mentions(card),
        **({} if keeps else {"attachments": _files(card)}),
    }


def as_modal(form: Form) -> ui.Modal:
    modal = ui.Modal(title=form.title, custom_id=fresh_form_id(form.route))
    for box in form.boxes:
        entry: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id=box.key,
            style=discord.TextStyle.short if box.one_line else discord.TextStyle.paragraph,
            default=box.text or None,
            placeholder=box.hint or None,
            required=box.required,
            max_length=box.limit,
        )
        modal.add_item(ui.Label(text=box.label, component=entry))
    modal.stop()
    return modal
