"""The Share button: a GM divides what pierced armour among components and occupants."""

from collections import Counter
from collections.abc import Mapping

from attrs import evolve, frozen

from bot import limits
from bot.errors import Refusal
from bot.formats import shares
from bot.play import drafts, find_character
from bot.play.actions import performing
from bot.play.actions.kinds import Action, ShareDamage, Target
from bot.play.actions.performing import Report
from bot.play.combat import machines
from bot.play.context import GameContext
from bot.play.drafts import RefusedDraft
from bot.play.revise import replay
from bot.play.visibility import all_unknown
from bot.rules.engine.events import ArmourReadings, ComponentDamage, Damage
from bot.rules.model.character import Character


@frozen
class ShareForm:
    entry: int
    blow: int  # which of the card's blows
    through: int  # the damage that pierced the armour
    text: str


async def _pierced(game: GameContext, entry: int, blow: int) -> tuple[Action, int, ArmourReadings]:
    """A card's action, the id of the one whose armour the blow pierced, and what got through."""
    machines.require_module(game)
    game.require_gm("share out damage")
    _, record = await replay.open_record(game, entry)
    if await game.journal.taken(replay.follow_up_key(entry, blow)):
        raise Refusal("That has been shared out already. Undo that card to share it afresh.")
    events = [each for each in performing.replay(game, record).events if isinstance(each, Damage)]
    for event in events[blow : blow + 1]:
        if event.readings and event.defence and event.readings.through_armour > 0:
            return record.action, event.defence.who.id, event.readings
    raise Refusal("Nothing goes through the armour on that card any more.")


async def form(game: GameContext, *, entry: int, blow: int) -> ShareForm:
    _, target, readings = await _pierced(game, entry, blow)
    sheet = await game.ledger.get(Character, target)
    aboard = sheet.machine.occupants[: limits.TARGETS] if sheet and sheet.machine else ()
    text = "\n".join(f"{name}: 0" for name in aboard)
    return ShareForm(entry, blow, readings.through_armour, text)


async def reopen(game: GameContext, draft: int) -> ShareForm:
    return await drafts.reopen(game, draft, ShareForm)


async def share(
    game: GameContext, boxes: Mapping[str, str], *, entry: int, blow: int
) -> Report | RefusedDraft:
    """Deals the damage as the submitted form divides it. A name with no sheet is a component."""
    source, target, readings = await _pierced(game, entry, blow)
    through, text = readings.through_armour, boxes["shares"]
    struck: Counter[int] = Counter()
    sheets, parts = [], []
    try:
        read = shares.read_shares(text)
        if (total := sum(points for _, points in read)) > through:
            problem = "That shares {total}, and only {through} went through."
            raise Refusal(problem, total=total, through=through)
        for name, points in read:
            if (sheet := await find_character.exactly(game, name)) is None:
                parts.append(ComponentDamage(name, points))
            elif sheet.id == target:
                raise Refusal("{name} took the blow itself. Name what is inside.", name=sheet.name)
            else:
                sheets.append(sheet)
                struck[sheet.id] += points
    except Refusal as refusal:
        draft = await drafts.keep(game, ShareForm(entry, blow, through, text))
        return RefusedDraft(refusal.message, draft)
    action = ShareDamage(
        targets=tuple(Target(key, amount=points) for key, points in struck.items()),
        components=tuple(parts),
        track=readings.track,
        damage_type=readings.details.meets,
        details=evolve(readings.details, location=""),
        secret=source.secret and all_unknown(sheets),
    )
    return await performing.perform(game, action, sheets, once=replay.follow_up_key(entry, blow))
