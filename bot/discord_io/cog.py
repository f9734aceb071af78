"""What a cog declares with: its options, and handlers for buttons, menus and forms."""

import inspect
import re
from collections.abc import Awaitable, Callable, Iterator, Mapping
from typing import Any, Protocol, TypeVar, cast

import discord
from discord import app_commands
from discord.ext import commands

from bot import limits
from bot.cards.card import ROUTE_VERSION
from bot.discord_io.channels import DISCORD_ERRORS
from bot.discord_io.dispatcher import Dispatcher
from bot.errors import Refusal
from bot.formats import files
from bot.play.autocomplete import Suggester

F = TypeVar("F")
Handler = Callable[..., Awaitable[None]]

_NUMBER = re.compile(r"-?[0-9]{1,19}")


class HasDesk(Protocol):
    dispatcher: Dispatcher


class Cog(commands.Cog):
    def __init__(self, dispatcher: Dispatcher) -> None:
        self.dispatcher = dispatcher

    def menus(self) -> list[app_commands.ContextMenu]:
        """Context menus, which discord.py has no way to declare in a cog."""
        return []

    def handlers(self) -> dict[str, Handler]:
        marked = (
            getattr(self, name) for name, each in vars(type(self)).items() if hasattr(each, "route")
        )
        return {handler.route: handler for handler in marked}


def component(name: str) -> Callable[[F], F]:
    """Handles the route of that name. Its arguments follow the interaction, numbers as ints.

    Posted buttons outlive a release, so a route's name and arguments never change.
    """

    def mark(handler: F) -> F:
        cast(Any, handler).route = name
        return handler

    return mark


def option(name: str, about: str, suggester: Suggester | None = None) -> Callable[[F], F]:
    """Describes an option, and gives it autocomplete. A choice's label is its value, since
    Discord's clients sometimes submit the one for the other."""

    async def complete(
        interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        assert suggester is not None
        found = await cast(HasDesk, interaction.client).dispatcher.suggest(
            interaction, suggester, typed
        )
        return [app_commands.Choice(name=each, value=each) for each in found]

    def declare(callback: F) -> F:
        callback = app_commands.describe(**{name: about})(callback)
        return app_commands.autocomplete(**{name: complete})(callback) if suggester else callback

    return declare


def upload(
    file: discord.Attachment, limit: int = limits.UPLOAD_BYTES
) -> Callable[[], Awaitable[bytes]]:
    async def fetch() -> bytes:
        files.check_size(file.size, limit, file.filename)
        try:
            return await file.read()
        except DISCORD_ERRORS:
            raise Refusal("Discord wouldn't give me that file. Attach it again.") from None

    return fetch


def _boxes(nodes: list[Any]) -> Iterator[tuple[str, str]]:
    for node in nodes:
        if "custom_id" in node:
            yield node["custom_id"], node.get("value") or ""
        yield from _boxes(
            node.get("components") or ([node["component"]] if "component" in node else [])
        )


def routed(
    interaction: discord.Interaction, handlers: Mapping[str, Handler]
) -> Awaitable[None] | None:
    """The call that a button, a menu's choice or a form leads to, if this release knows it."""
    data = cast(Mapping[str, Any], interaction.data)
    version, name, *rest = [*":".join([data["custom_id"], *data.get("values", ())]).split(":"), ""]
    if version != str(ROUTE_VERSION) or name not in handlers:
        return None
    arguments: list[object] = [int(each) if _NUMBER.fullmatch(each) else each for each in rest[:-1]]
    if interaction.type is discord.InteractionType.modal_submit:
        arguments.append(dict(_boxes(data["components"])))
    try:
        inspect.signature(handlers[name]).bind(interaction, *arguments)
    except TypeError:
        return None
    return handlers[name](interaction, *arguments)
