"""Marks later wounds again when an earlier blow is revised, undone or redone.

The box that a wound fills depends on the wounds before it. So the actions since that blow are
replayed in order, each with its own dice and the sheets that it read. Only their marks are kept.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from random import Random

from attrs import evolve, frozen

from bot import limits
from bot.errors import Forbidden
from bot.message import Message, say
from bot.play.actions import performing
from bot.play.actions.kinds import ActionRecord
from bot.play.context import GameContext
from bot.rules.dice.rolls import Dice
from bot.rules.engine import health
from bot.rules.engine.events import Healed
from bot.rules.engine.sums import Who
from bot.rules.model.character import Character
from bot.store.records import from_body, to_body, with_parts

MARKS = ("wounds", "borrowed_life")  # the parts of a sheet that a blow lands on

Sheets = dict[int, Character]


@frozen
class Surroundings:
    """What came before and after one action, for the characters who can be marked again.

    Someone who has been healed since isn't among them, as the healing was for the wounds they had.
    """

    before: Mapping[int, Character]  # with their marks as they were just before the action
    later: tuple[ActionRecord, ...] = ()

    def covers(self, character: int, part: str) -> bool:
        return part in MARKS and character in self.before


def with_marks(sheet: Character, marked: Character) -> Character:
    return evolve(sheet, wounds=marked.wounds, borrowed_life=marked.borrowed_life)


def _same_marks(first: Character, second: Character) -> bool:
    same_wounds = Counter(first.wounds) == Counter(second.wounds)
    return same_wounds and first.borrowed_life == second.borrowed_life


def landed(
    game: GameContext,
    records: Iterable[ActionRecord],
    sheets: Mapping[int, Character],
    *,
    healing: bool = True,
) -> Sheets:
    """The sheets with the marks that those actions make on them, one after another."""
    marked = dict(sheets)
    for record in records:
        onto = {sheet.id: sheet for sheet in (*(each.sheet for each in record.read), *record.onto)}
        ours = onto.keys() & marked.keys()
        onto |= {key: with_marks(onto[key], marked[key]) for key in ours}
        dice = Dice(Random(0), kept=record.rolls)
        try:
            resolution = performing.resolve_action(game, record.action, record.read, dice, onto)
        except Forbidden:  # a treatment that now has no wound to treat
            continue
        if not healing:
            ours -= {event.who.id for event in resolution.events if isinstance(event, Healed)}
        marked |= {key: with_marks(marked[key], resolution.sheets[key]) for key in ours}
    return marked


async def surroundings(game: GameContext, first: int, ids: Collection[int]) -> Surroundings:
    """Finds the actions around the one whose first entry is given, for those characters."""
    now, start = await game.ledger.several(Character, ids), first
    # The marks as they then stood are out of date if an earlier blow has been altered since.
    while (reached := await game.journal.earliest_altered(start, now, [*MARKS])) < start:
        start = reached
    entries = await game.journal.actions_since(start, now.keys(), limits.LATER_ACTIONS + 1)
    if len(entries) > limits.LATER_ACTIONS:
        return Surroundings({})
    records = {entry.id: from_body(entry.body, ActionRecord) for entry in entries}
    if {record.rules for record in records.values()} - {performing.fingerprint(game)}:
        return Surroundings({})

    then = {}
    for key, sheet in now.items():
        parts = await game.journal.parts_before("character", key, start - 1)
        marks = {part: parts[part] for part in MARKS if part in parts}
        then[key] = from_body(with_parts(to_body(sheet), marks), Character)
    made = [(entry.revises or entry.id, records[entry.id]) for entry in entries]
    before = landed(game, (record for at, record in made if at < first), then)
    after = landed(game, (record for at, record in made if at == first), before)
    later = tuple(record for at, record in made if at > first)
    expected = landed(game, later, after, healing=False)
    explained = {key: before[key] for key in now if _same_marks(expected[key], now[key])}
    return Surroundings(explained, later)


def mark_again(
    game: GameContext, around: Surroundings, after: Mapping[int, Character], now: Sheets
) -> tuple[Message, ...]:
    """Lands the later wounds on the marks in `after`, and puts the result on the sheets in `now`.

    Gives a line for each character whose later wounds have had to be placed afresh.
    """
    after, lines = {key: after[key] for key in around.before}, []
    for key, marked in landed(game, around.later, after, healing=False).items():
        sheet = with_marks(now[key], marked)
        if sheet.wounds != now[key].wounds:
            if "fading" not in health.states(sheet, game.rules):
                sheet = evolve(sheet, exerted=False)
            if sheet.known and sheet.wounds != after[key].wounds:
                boxes = [f"{wound.track} {wound.level}" for wound in sheet.wounds]
                told = "With the later wounds marked again, {who} has {boxes}."
                lines.append(say(told, who=Who.of(sheet), boxes=boxes))
        now[key] = sheet
    return tuple(lines)
