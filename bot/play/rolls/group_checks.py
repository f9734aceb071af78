"""`/check`: the GM asks, each player taps Roll, and the results gather on one card."""

from contextlib import suppress

from attrs import frozen

from bot.errors import Refusal
from bot.formats import names, numbers
from bot.message import say
from bot.play import find_character, options
from bot.play.actions.kinds import Action
from bot.play.actions.performing import deed_of, perform, replay
from bot.play.context import Table
from bot.play.visibility import veil
from bot.rules.engine.events import Trial
from bot.rules.engine.sums import Who
from bot.rules.model.character import Character
from bot.rules.model.ruleset import Ruleset
from bot.store.journal import Entry
from bot.store.records import from_body, to_body


@frozen
class Ask:
    trait: str
    asked: tuple[int, ...]
    difficulty: int | None = None
    modifier: int = 0
    blind: bool = False


@frozen
class Answer:
    who: Who
    rolled: bool
    trial: Trial | None  # None until it is rolled, and in a blind check


@frozen
class Gathering:
    entry: int
    trait: str
    difficulty: int | None
    blind: bool
    answers: tuple[Answer, ...]
    rules: Ruleset
    private: bool = False


async def _asked(table: Table, check: int) -> tuple[Entry, Ask]:
    entry = await table.journal.get(check)
    if entry is None or entry.verb != "ask":
        raise Refusal("That check is no longer on record. A GM can ask again with `/check`.")
    return entry, from_body(entry.deed, Ask)


async def _rolls(table: Table, check: int) -> dict[int, Entry]:
    return {entry.cast[0]: entry for entry in await table.journal.answers(check)}


async def gathering(table: Table, check: int, *, private: bool = False) -> Gathering:
    """The card as it stands. Only a GM, in private, sees a blind check's results."""
    _, ask = await _asked(table, check)
    rolls, everything = await _rolls(table, check), private and table.is_gm
    answers = []
    for sheet in (await table.ledger.several(Character, ask.asked)).values():
        trial = None
        if sheet.id in rolls and (everything or not ask.blind):
            versions = [rolls[sheet.id], *await table.journal.revisions(rolls[sheet.id].id)]
            latest = [entry for entry in versions if not entry.undone][-1]
            with suppress(Refusal):  # one rolled under other rules mustn't stop the rest
                beat = replay(table, deed_of(table, latest)).beats[0]
                trial = beat if isinstance(beat, Trial) else None
        answers.append(Answer(Who.of(sheet), sheet.id in rolls, trial))
    difficulty = None if ask.blind and not everything else ask.difficulty
    found = Gathering(check, ask.trait, difficulty, ask.blind, tuple(answers), table.rules, private)
    return found if everything else veil(found, open_npcs=table.rules.table.open_npcs)


async def ask(
    table: Table, trait: str, vs: str | None, who: str | None, modifier: int, blind: bool
) -> Gathering:
    table.require_gm("ask for a check")
    asked = (
        await find_character.several(table, who) if who else await find_character.whole_party(table)
    )
    question = Ask(
        names.find(trait, options.traits(table.rules, *asked), "trait"),
        tuple(sheet.id for sheet in asked),
        numbers.read_difficulty(vs, table.rules.ladder) if vs else None,
        options.modifier(modifier),
        blind,
    )
    summary = say("{gm} asked for {trait}", gm=table.caller.name, trait=question.trait)
    entry = await table.record("ask", summary, kind="roll", deed=to_body(question))
    return await gathering(table, entry.id)


async def answer(table: Table, check: int, for_the_rest: bool = False) -> Gathering:
    """Rolls for the caller's characters, or for everyone who hasn't."""
    entry, ask = await _asked(table, check)
    asked = list((await table.ledger.several(Character, ask.asked)).values())
    if for_the_rest:
        table.require_gm("roll for everyone")
    else:
        own = table.caller.user
        asked = [sheet for sheet in asked if sheet.owner == own or (sheet.npc and table.is_gm)]
        if not asked:
            raise Refusal("None of your characters was asked. A GM can press Roll the rest.")
    rolled = await _rolls(table, check)
    if not (waiting := [sheet for sheet in asked if sheet.id not in rolled]):
        raise Refusal("That roll has been made, and it stands.")
    for sheet in waiting:
        action = Action(
            kind="check",
            actor=sheet.id,
            means=names.exact(ask.trait, options.traits(table.rules, sheet)) or ask.trait,
            modifier=ask.modifier,
            difficulty=ask.difficulty,
            secret=ask.blind,
        )
        # A blind roll is the GM's secret, so the player can't reach it with a Fudge point either.
        user = entry.user if ask.blind else table.caller.user
        await perform(table, action, [sheet], answers=check, user=user)
    return await gathering(table, check)


async def own_roll(table: Table, check: int) -> int:
    """The entry of the caller's roll in a check."""
    rolls = await _rolls(table, check)
    for sheet in await table.ledger.owned(table.caller.user) if table.campaign else ():
        if sheet.id in rolls:
            return rolls[sheet.id].id
    raise Refusal("You have no roll on this card. Roll first, or use `/fudge` with `character`.")
