"""What a cog declares its slash commands with."""

import inspect
from typing import Any, ClassVar, NamedTuple, ParamSpec, cast

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from bot.discord_io.handlers import Handler, dispatcher_of
from bot.discord_io.routing import Binding
from bot.play.autocomplete import Suggester
from bot.play.context import Member

P = ParamSpec("P")
Command = app_commands.Command[Any, ..., None]


class Cog(commands.Cog):
    """One subject's slash commands, which are its attributes, and the handlers of its routes."""

    bindings: ClassVar[tuple[Binding, ...]] = ()
    menus: ClassVar[tuple[app_commands.ContextMenu, ...]] = ()  # discord.py finds none in a cog


class _Option(NamedTuple):
    description: str
    suggester: Suggester | None
    name: str


def option(description: str, suggester: Suggester | None = None, *, name: str = "") -> Any:
    """Describes an option, and gives it autocomplete. `name` is for one unlike its argument's.

    It returns `Any` so that mypy checks a command's options as the handler's arguments.
    """
    return _Option(description, suggester, name)


def _add_autocomplete(declared: Command, argument: str, suggester: Suggester) -> None:
    @declared.autocomplete(argument)
    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        found = await dispatcher_of(interaction).suggest(interaction, suggester, typed)
        # Discord's clients sometimes submit a choice's label for its value, so they are the same.
        return [app_commands.Choice(name=each, value=each) for each in found]


def command(
    name: str, description: str, handler: Handler[P], /, *_: P.args, **options: P.kwargs
) -> Command:
    """A slash command, with an option for each of the handler's arguments that `options` names.

    The options come in the order given, and each has its argument's type and default.
    """

    async def callback(cog: Cog, interaction: Interaction, /, **given: Any) -> None:
        await cast(Handler[...], handler)(interaction, **given)

    described, arguments = cast(dict[str, _Option], options), inspect.signature(handler).parameters
    parameters = list(inspect.signature(callback).parameters.values())[:2]
    for key in described:
        kind = discord.Member if arguments[key].annotation is Member else arguments[key].annotation
        parameters.append(arguments[key].replace(annotation=kind))
    # discord.py reads the options from the signature, and tells a cog's method by its name.
    cast(Any, callback).__signature__ = inspect.Signature(parameters)
    callback.__qualname__ = f"{Cog.__name__}.{name}"

    declared: Command = app_commands.Command(name=name, description=description, callback=callback)
    app_commands.describe(**{key: each.description for key, each in described.items()})(declared)
    app_commands.rename(**{k: each.name for k, each in described.items() if each.name})(declared)
    for key, each in described.items():
        if each.suggester:
            _add_autocomplete(declared, key, each.suggester)
    return declared


def also_in_direct_messages(*declared: Command) -> None:
    """Offers commands in a direct message to the bot, where there is no campaign."""
    for each in declared:
        each.allowed_contexts = app_commands.AppCommandContext(guild=True, dm_channel=True)


def group(name: str, description: str, *subcommands: Command) -> app_commands.Group:
    """A slash command that has subcommands, as `/fight` has `/fight start`."""
    declared = app_commands.Group(name=name, description=description)
    for each in subcommands:
        declared.add_command(each)
    return declared
