"""`/roll`, `/oppose` and macros."""

from attrs import frozen

from bot.errors import Refusal
from bot.formats import names, numbers
from bot.formats.dice import notation
from bot.play import find_character, options
from bot.play.actions.kinds import STAND_IN, Action, Target
from bot.play.actions.performing import Report, perform
from bot.play.context import Table
from bot.play.rolls.macros import _expand
from bot.rules.dice.expression import Expression, Named
from bot.rules.model.character import Character
from bot.rules.model.ruleset import Ruleset


@frozen
class Asked:
    """Notation as it was understood, and who rolls it."""

    text: str
    expression: Expression
    roller: Character | None
    difficulty: int | None
    because: str


def _subtracts_trait(rules: Ruleset, text: str) -> bool:
    """As in `4dF - Sword`, which with no traits to go by would pass for a comment."""
    try:
        steps = notation.parse(text, rules.ladder, options.traits(rules)).steps
    except Refusal:
        return False
    return any(step.operator == "-" and isinstance(step.operand, Named) for step in steps)


def _parse(table: Table, text: str, roller: Character | None) -> Expression:
    rules = table.rules
    if roller:
        return notation.parse(text, rules.ladder, options.traits(rules, roller))
    try:
        plain = notation.parse(text, rules.ladder)
        if not (plain.comment and _subtracts_trait(rules, text)):
            return plain
    except Refusal:
        notation.parse(text, rules.ladder, options.traits(rules))
    raise Refusal(
        "A trait needs a character. Name one with `character`, make one with `/character new`,"
        " or roll a level such as `Good`."
    )


async def understand(
    table: Table, what: str | None, vs: str | None, because: str | None, character: str | None
) -> Asked:
    roller = None
    if character or because:
        roller = await find_character.acting(table, character)
    elif table.playing:
        roller = await find_character.default(table)
    text = _expand(table, what or "", roller)
    expression = _parse(table, text, roller)
    difficulty = numbers.read_difficulty(vs, table.rules.ladder) if vs else expression.difficulty
    if expression.difficulty not in (None, difficulty):
        raise Refusal("The difficulty is given twice, and differently. Keep one of them.")
    situation = options.because(table.rules, roller, because, expression.traits) if roller else ""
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
        find_character.check_on_stage(table, asked.roller)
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
    sheet = await find_character.own(table, character)
    name = names.untag(trait, options.traits(table.rules, sheet), "trait")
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
    roller = await (find_character.acting if secret else find_character.fighter)(table, character)
    rolled = options.trait_of(table, roller, trait)
    if level:
        flat = numbers.read_level(level, table.rules.ladder)
        opponent = Character(id=STAND_IN, name=names.new_name(target), level=flat)
    else:
        opponent = await find_character.find(table, target)
    if opponent.id == roller.id:
        raise Refusal("Nobody opposes themselves. Pick another target.")
    if against:
        resisted = options.trait_of(table, opponent, against)
    else:
        resisted = names.exact(rolled, options.traits(table.rules, opponent)) or rolled
    action = Action(
        kind="oppose",
        actor=roller.id,
        targets=(Target(opponent.id, resisted),),
        means=rolled,
        modifier=options.modifier(modifier),
        because=options.because(table.rules, roller, because, (rolled,)),
        secret=secret,
        force=table.forcing(force),
    )
    return await perform(table, action, [roller, opponent], dice)
