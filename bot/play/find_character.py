"""Finds the character that a command means, among those that the caller may know of."""

from collections.abc import Sequence

from bot import limits
from bot.errors import Refusal
from bot.formats import names
from bot.play import find_character
from bot.play.context import Table
from bot.rules.engine import health
from bot.rules.model.character import Character
from bot.rules.model.names import fold
from bot.store.records import Seat

PARTY = "party"


async def whole_name(table: Table, typed: str) -> Character | None:
    """Whoever has exactly that name. To a player, a hidden combatant has none."""
    gm = table.is_gm
    sheet = await table.ledger.keyed(Character, fold(typed))
    return sheet if sheet and (gm or not sheet.hidden) else None


async def known_names(table: Table) -> dict[str, int]:
    return {each.name: each.id for each in await table.ledger.listing(known=not table.is_gm)}


async def find(table: Table, typed: str) -> Character:
    if sheet := await whole_name(table, typed):
        return sheet
    known = await known_names(table)
    return await by_id(table, known[names.find(typed, list(known), "character")])


async def by_id(table: Table, character: int) -> Character:
    """For buttons, which may outlive the character or be older than their hiding."""
    gm = table.is_gm
    sheet = await table.ledger.get(Character, character)
    if sheet is None or (sheet.hidden and not gm):
        raise Refusal("That character is no longer here. Run the command again.")
    return sheet


def controlled(table: Table, sheet: Character) -> Character:
    if not table.controls(sheet):
        raise Refusal(
            "{name} isn't your character. Act as one of your own, or ask a GM.", name=sheet.name
        )
    return sheet


async def own(table: Table, character: int) -> Character:
    """The character on a button, if the caller may act as them."""
    return controlled(table, await by_id(table, character))


def _chosen(owned: Sequence[Character], seat: Seat | None) -> Character | None:
    """The last one chosen, else the last one made that is still being played."""
    chosen = [sheet for sheet in owned if seat and sheet.id == seat.active]
    playing = [sheet for sheet in owned if sheet.status == "playing"]
    return next(reversed(chosen or playing or owned), None)


async def played_by(table: Table, user: int) -> Character | None:
    return _chosen(await table.ledger.owned(user), await table.ledger.get(Seat, user))


async def whose_turn(table: Table) -> Character | None:
    """Of a mob, the first who can still act."""
    if (fight := table.fight_here) is None or fight.turn.current is None:
        return None
    sharing = await table.ledger.several(Character, (fight.turn.current, *fight.acting))
    able = (sheet for sheet in sharing.values() if not health.is_out(sheet, table.rules))
    return next(able, sharing.get(fight.turn.current))


async def default(table: Table) -> Character | None:
    """The caller's active character, or for a GM in a fight the NPC whose turn it is."""
    if table.is_gm and (current := await whose_turn(table)) and current.npc:
        return current
    if table.seat.active is not None:
        active = await table.ledger.get(Character, table.seat.active)
        if active and table.controls(active):
            return active
    return await played_by(table, table.caller.user)


async def acting(table: Table, typed: str | None) -> Character:
    """The character that the caller acts as."""
    if typed:
        return controlled(table, await find(table, typed))
    if sheet := await default(table):
        return sheet
    if table.is_gm:
        raise Refusal("Say who acts: add the `character` option.")
    raise Refusal("You have no character in this campaign yet. Make one with `/character new`.")


def check_on_stage(table: Table, sheet: Character) -> None:
    """In a fight, the NPC that a GM last made mustn't be unveiled by being the default."""
    if table.fight_here and sheet.npc and sheet.fight is None:
        raise Refusal("It isn't an NPC's turn, so say who acts: add the `character` option.")


async def fighter(table: Table, typed: str | None) -> Character:
    """The character that the caller acts as, in front of everyone."""
    sheet = await acting(table, typed)
    if not typed:
        check_on_stage(table, sheet)
    return sheet


async def party(table: Table) -> list[Character]:
    """Each player's active character, while it is being played."""
    by_player: dict[int, list[Character]] = {}
    for sheet in await table.ledger.owned() if table.campaign else ():
        by_player.setdefault(sheet.owner or 0, []).append(sheet)
    seats = await table.ledger.several(Seat, by_player)
    active = (_chosen(owned, seats.get(user)) for user, owned in by_player.items())
    return [sheet for sheet in active if sheet and sheet.status == "playing"]


async def whole_party(table: Table) -> list[Character]:
    """The party, for a command that needs someone in it."""
    members = [sheet for sheet in await party(table) if table.is_gm or not sheet.hidden]
    if not members:
        raise Refusal("Nobody is in the party. Players join it with `/character new`.")
    return members


async def several(table: Table, typed: str) -> list[Character]:
    """One name, `party`, or if the whole isn't one name, several with commas."""
    if sheet := await whole_name(table, typed):
        return [sheet]
    pieces = [piece for piece in typed.split(",") if fold(piece)] or [typed]
    if len(pieces) > limits.TARGETS:
        raise Refusal("Name at most {limit} at once.", limit=limits.TARGETS)
    found: list[Character] = []
    for piece in pieces:
        everyone = fold(piece) in (PARTY, f"the{PARTY}") and not await whole_name(table, piece)
        found += await whole_party(table) if everyone else [await find(table, piece)]
    return list({sheet.id: sheet for sheet in found}.values())


async def _presser(table: Table) -> Character:
    """A GM acts for whoever has the turn, and a player as their own character."""
    current = await find_character.whose_turn(table)
    if current and table.controls(current):
        return current
    if table.is_gm and await find_character.played_by(table, table.caller.user) is None:
        raise Refusal("Nobody has the turn yet. Press Next.")
    return await find_character.acting(table, None)
