"""A card's Share button: the GM puts what went through armour on components."""

from attrs import evolve, frozen

from bot import limits
from bot.errors import Refusal
from bot.formats import shares
from bot.play import drafts, find_character
from bot.play.actions import performing
from bot.play.actions.kinds import Action, Target
from bot.play.actions.performing import Report
from bot.play.combat import machines
from bot.play.context import Table
from bot.play.drafts import Rejected
from bot.play.revise import replay
from bot.play.visibility import offstage
from bot.rules.engine.events import Damage, Readings, Shared
from bot.rules.model.character import Character


@frozen
class ShareForm:
    entry: int
    blow: int  # which of the card's blows
    through: int
    text: str


async def _pierced(table: Table, entry: int, blow: int) -> tuple[Action, int, Readings]:
    """The action, whose armour it pierced, and what got through."""
    machines.module(table)
    table.require_gm("share out damage")
    _, deed = await replay.open_deed(table, entry)
    if await table.journal.taken(replay.following(entry, blow)):
        raise Refusal("That has been shared out already. Undo that card to share it afresh.")
    beats = [beat for beat in performing.replay(table, deed).beats if isinstance(beat, Damage)]
    for beat in beats[blow : blow + 1]:
        if beat.readings and beat.defence and beat.readings.through_armour > 0:
            return deed.action, beat.defence.who.id, beat.readings
    raise Refusal("Nothing goes through the armour on that card any more.")


async def form(table: Table, entry: int, blow: int) -> ShareForm:
    _, target, readings = await _pierced(table, entry, blow)
    sheet = await table.ledger.get(Character, target)
    aboard = sheet.machine.occupants[: limits.TARGETS] if sheet and sheet.machine else ()
    text = "\n".join(f"{name}: 0" for name in aboard)
    return ShareForm(entry, blow, readings.through_armour, text)


async def reopen(table: Table, draft: int) -> ShareForm:
    return await drafts.reopen(table, draft, ShareForm)


async def share(table: Table, entry: int, blow: int, text: str) -> Report | Rejected:
    source, target, readings = await _pierced(table, entry, blow)
    through = readings.through_armour
    struck: dict[int, int] = {}
    sheets, parts = [], []
    try:
        read = shares.read_shares(text)
        if (total := sum(points for _, points in read)) > through:
            raise Refusal(
                "That shares {total}, and only {through} went through.",
                total=total,
                through=through,
            )
        for name, points in read:
            if (sheet := await find_character.whole_name(table, name)) is None:
                parts.append(Shared(name, points))
            elif sheet.id == target:
                raise Refusal("{name} took the blow itself. Name what is inside.", name=sheet.name)
            else:
                sheets.append(sheet)
                struck[sheet.id] = struck.get(sheet.id, 0) + points
    except Refusal as refusal:
        return Rejected(
            refusal.words, await drafts.keep(table, ShareForm(entry, blow, through, text))
        )
    action = Action(
        kind="share",
        targets=tuple(Target(key, amount=points) for key, points in struck.items()),
        components=tuple(parts),
        track=readings.track,
        damage_type=readings.nature.meets,
        nature=evolve(readings.nature, location=""),
        secret=source.secret and offstage(sheets),
    )
    return await performing.perform(table, action, sheets, once=replay.following(entry, blow))
