"""Turns a card into discord.py's objects.

Views and modals only draw. Each is stopped before it is sent, so that discord.py keeps nothing
in memory, and the client routes components itself.
"""

import io
from typing import Any

import discord
from discord import ui

from bot.cards.card import Card, Embed, Form, Menu
from bot.cards.route import fresh_form_id


def _embed(embed: Embed) -> discord.Embed:
    drawn = discord.Embed(
        title=embed.title or None, description=embed.description or None, colour=int(embed.colour)
    )
    for field in embed.fields:
        drawn.add_field(name=field.name, value=field.value, inline=field.inline)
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
            route, prompt = row.route, row.prompt
            view.add_item(ui.Select(custom_id=route, placeholder=prompt, options=options, row=n))
        else:
            for each in row:
                style = discord.ButtonStyle[each.style]
                view.add_item(ui.Button(label=each.label, custom_id=each.route, style=style, row=n))
    view.stop()
    return view


def _files(card: Card) -> list[discord.File]:
    return [discord.File(io.BytesIO(card.file[1]), card.file[0])] if card.file else []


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
        **({"files": _files(card)} if card.file else {}),
    }


def as_edit(card: Card) -> dict[str, Any]:
    """The arguments that make an existing message show the card."""
    return {
        "content": card.content or None,
        "embeds": [_embed(card.embed)] if card.embed else [],
        "view": _view(card) if card.rows else None,
        "allowed_mentions": _mentions(card),
        **({"attachments": _files(card)} if card.file else {}),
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
