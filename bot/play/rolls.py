"""`/roll`, `/oppose` and macros."""

import re
from collections.abc import Mapping

from attrs import evolve, frozen

from bot import limits
from bot.formats import names, notation, numbers
from bot.formats.words import Refusal, say
from bot.play import people, reading
from bot.play.actions import STAND_IN, Action, Target
from bot.play.performing import Report, perform
from bot.play.table import Notice, Table
from bot.rules.character import Character
from bot.rules.expression import Expression, Named
from bot.rules.names import fold
from bot.rules.ruleset import Ruleset


@frozen
class Asked:
    """Notation as it was understood, and who rolls it."""

    text: str
    expression: Expression
    roller: Character | None
    difficulty: int | None
    because: str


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
    traits = reading.traits(table.rules, *filter(None, [roller]))
    macros, known = names.spellings(list(table.seat.macros)), names.spellings(traits)
    for end in reversed([found.start() for found in re.finditer(r"[\s+\-−–#*/×]|$", typed)]):
        start = typed[:end].rstrip(" +-−–")
        if name := macros.get(fold(typed[:end])):
            start = typed[:end].rstrip() if name.endswith(tuple("+-−–")) else start
            return _extended(table, name, typed[len(start) :], traits)
        if fold(start) in known:
            break
    return typed


def _subtracts_trait(rules: Ruleset, text: str) -> bool:
    """As in `4dF - Sword`, which with no traits to go by would pass for a comment."""
    try:
        steps = notation.parse(text, rules.ladder, reading.traits(rules)).steps
    except Refusal:
        return False
    return any(step.operator == "-" and isinstance(step.operand, Named) for step in steps)


def _parse(table: Table, text: str, roller: Character | None) -> Expression:
    rules = table.rules
    if roller:
        return notation.parse(text, rules.ladder, reading.traits(rules, roller))
    try:
        plain = notation.parse(text, rules.ladder)
        if not (plain.comment and _subtracts_trait(rules, text)):
            return plain
    except Refusal:
        notation.parse(text, rules.ladder, reading.traits(rules))
    raise Refusal(
        "A trait needs a character. Name one with `character`, make one with `/character new`,"
        " or roll a level such as `Good`."
    )


async def understand(
    table: Table, what: str | None, vs: str | None, because: str | None, character: str | None
) -> Asked:
    roller = None
    if character or because:
        roller = await people.acting(table, character)
    elif table.playing:
        roller = await people.default(table)
    text = _expand(table, what or "", roller)
    expression = _parse(table, text, roller)
    difficulty = numbers.read_difficulty(vs, table.rules.ladder) if vs else expression.difficulty
    if expression.difficulty not in (None, difficulty):
        raise Refusal("The difficulty is given twice, and differently. Keep one of them.")
    situation = reading.because(table.rules, roller, because, expression.traits) if roller else ""
    if roller and roller.npc and not (character or situation or expression.traits):
        roller = None  # plain dice needn't say which NPC a GM last made, or who is hiding
    return Asked(text, expression, roller, difficulty, situation)


async def roll(
    table: Table,
    what: str | None = None,
    vs: str | None = None,
    because: str | None = None,
    character: str | None = None,
    secret: bool = False,
    dice: str | None = None,
) -> Report:
    asked = await understand(table, what, vs, because, character)
    if asked.roller and not (character or secret):
        people.check_on_stage(table, asked.roller)
    action = Action(
        kind="roll",
        actor=asked.roller.id if asked.roller else None,
        means=asked.text,
        difficulty=asked.difficulty,
        because=asked.because,
        secret=secret,
    )
    return await perform(table, action, [asked.roller] if asked.roller else [], dice)


async def from_sheet(table: Table, character: int, trait: str) -> Report:
    sheet = await people.own(table, character)
    name = names.untag(trait, reading.traits(table.rules, sheet), "trait")
    return await perform(table, Action(kind="check", actor=sheet.id, means=name), [sheet])


async def oppose(
    table: Table,
    trait: str,
    target: str,
    against: str | None = None,
    level: str | None = None,
    modifier: int = 0,
    because: str | None = None,
    character: str | None = None,
    secret: bool = False,
    dice: str | None = None,
    force: bool = False,
) -> Report:
    roller = await (people.acting if secret else people.fighter)(table, character)
    rolled = reading.trait_of(table, roller, trait)
    if level:
        flat = numbers.read_level(level, table.rules.ladder)
        opponent = Character(id=STAND_IN, name=names.new_name(target), level=flat)
    else:
        opponent = await people.find(table, target)
    if opponent.id == roller.id:
        raise Refusal("Nobody opposes themselves. Pick another target.")
    if against:
        resisted = reading.trait_of(table, opponent, against)
    else:
        resisted = names.exact(rolled, reading.traits(table.rules, opponent)) or rolled
    action = Action(
        kind="oppose",
        actor=roller.id,
        targets=(Target(opponent.id, resisted),),
        means=rolled,
        modifier=reading.modifier(modifier),
        because=reading.because(table.rules, roller, because, (rolled,)),
        secret=secret,
        force=table.forcing(force),
    )
    return await perform(table, action, [roller, opponent], dice)


def _is_notation(table: Table, text: str) -> bool:
    try:
        return not notation.parse(text, table.rules.ladder).comment
    except Refusal:
        return False


async def save_macro(table: Table, name: str, what: str) -> Notice:
    name, roller = names.new_name(name), await people.default(table)
    traits = reading.traits(table.rules, *filter(None, [roller]))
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
