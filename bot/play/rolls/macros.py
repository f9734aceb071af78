"""`/macro`: rolls that a user keeps under a name."""

import re
from collections.abc import Mapping

from attrs import evolve, frozen

from bot import limits
from bot.errors import Refusal
from bot.formats import names
from bot.formats.dice import notation
from bot.message import say
from bot.play import find_character, options
from bot.play.context import Notice, Table
from bot.rules.model.character import Character
from bot.rules.model.names import fold


@frozen
class Macros:
    saved: Mapping[str, str]
    page: int


def _extended(table: Table, name: str, more: str, traits: Mapping[str, object]) -> str:
    """A macro with more after it, which neither its comment nor its difficulty may swallow."""
    if not more.strip():
        return table.seat.macros[name]
    roll, mark, comment = table.seat.macros[name].partition(" #")
    read = notation.parse(roll, table.rules.ladder, traits)
    if not more.lstrip().startswith("#") and (read.comment or read.difficulty is not None):
        raise Refusal(
            "The macro {name} ends with {end}, so nothing can follow it. Type the whole roll, or"
            " save it with the sum alone.",
            name=name,
            end="a comment" if read.comment else "a difficulty",
        )
    return roll + more + mark + comment


def _expand(table: Table, typed: str, roller: Character | None) -> str:
    """A macro's name stands for its text, unless it only begins the name of a trait."""
    if not table.seat.macros or len(typed) > limits.EXPRESSION_LENGTH:
        return typed
    traits = options.traits(table.rules, *filter(None, [roller]))
    macros, known = names.spellings(list(table.seat.macros)), names.spellings(traits)
    for end in reversed([found.start() for found in re.finditer(r"[\s+\-−–#*/×]|$", typed)]):
        start = typed[:end].rstrip(" +-−–")
        if name := macros.get(fold(typed[:end])):
            start = typed[:end].rstrip() if name.endswith(tuple("+-−–")) else start
            return _extended(table, name, typed[len(start) :], traits)
        if fold(start) in known:
            break
    return typed


def _is_notation(table: Table, text: str) -> bool:
    try:
        return not notation.parse(text, table.rules.ladder).comment
    except Refusal:
        return False


async def save_macro(table: Table, name: str, what: str) -> Notice:
    name, roller = names.new_name(name), await find_character.default(table)
    traits = options.traits(table.rules, *filter(None, [roller]))
    if names.exact(name, traits) or _is_notation(table, name):
        raise Refusal("`/roll` already reads “{name}” as a roll. Pick another name.", name=name)
    text = names.tidy(what)
    notation.parse(text, table.rules.ladder, traits)
    replaced = names.exact(name, list(table.seat.macros))
    macros = {key: value for key, value in table.seat.macros.items() if key != replaced}
    if len(macros) >= limits.MACROS:
        raise Refusal("The limit is {limit} macros. Delete one first.", limit=limits.MACROS)
    table.save(evolve(table.seat, macros={**macros, name: text}))
    words = say("Saved the macro {name} as {text}.", name=name, text=text)
    return await table.done("macro", words, secret=True)


async def delete_macro(table: Table, name: str) -> Notice:
    name = names.find(name, list(table.seat.macros), "macro of yours")
    macros = {key: value for key, value in table.seat.macros.items() if key != name}
    table.save(evolve(table.seat, macros=macros))
    return await table.done("macro", say("Deleted the macro {name}.", name=name), secret=True)


async def macros(table: Table, page: int = 0) -> Macros:
    if not table.campaign or not table.seat.macros:
        raise Refusal("You have no macros in this campaign. Make one with `/macro save`.")
    return Macros(table.seat.macros, page)
