"""Tells the table when a player changes what counts on a sheet that has been in play."""

from bot.message import Message, say
from bot.play.character import changes
from bot.play.context import GameContext
from bot.rules.engine.sums import Who
from bot.rules.model.character import Character

_EDITS = ("edit", "sheet")  # the journal's verbs for them
_EARNED = ("xp", "fudge_points", "items", "fight", "wounds")
_LOOKED_BACK = 50  # edits of those parts
_NAMED = 8  # changes, in one line


async def _has_played(game: GameContext, sheet: Character) -> bool:
    """Whether they have rolled, fought, been hurt or been given anything.

    So has anyone whose making isn't in the journal, as in a long or an imported campaign.
    """
    journal = game.journal
    if await journal.latest_action([sheet.id], None):
        return True
    before = None
    for _ in range(_LOOKED_BACK):
        entry = await journal.last_to_change("character", sheet.id, _EARNED, before)
        if entry is None:
            break
        if entry.verb not in _EDITS:
            return True
        before = entry.id
    return await journal.last_to_change("character", sheet.id, ()) is None


async def told(game: GameContext, before: Character, after: Character) -> Message | None:
    """The line for the channel, if this edit needs one."""
    if game.is_gm or not after.known:
        return None
    found = changes.for_the_table(before, after, game.rules)
    if not found or not await _has_played(game, before):
        return None
    more = len(found) - _NAMED
    line = "{user} changed {who}'s sheet: {changes}" + (", and {more} more." if more > 0 else ".")
    return say(line, user=game.caller.name, who=Who.of(after), changes=found[:_NAMED], more=more)
