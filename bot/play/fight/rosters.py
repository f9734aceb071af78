"""`/fight prepare`: a GM's private rosters."""

from attrs import evolve, frozen

from bot import limits
from bot.errors import Refusal
from bot.formats import names
from bot.message import say
from bot.play import drafts
from bot.play.context import Notice, Table
from bot.play.drafts import Rejected
from bot.play.fight import combatants
from bot.rules.model.names import fold
from bot.store.records import Roster


@frozen
class RosterForm:
    name: str
    text: str


async def _kept(table: Table, name: str) -> Roster | None:
    table.require_gm("prepare a fight")
    return await table.ledger.keyed(Roster, fold(name))


async def form(table: Table, name: str) -> RosterForm:
    roster = await _kept(table, name)
    return RosterForm(roster.name, roster.text) if roster else RosterForm(names.new_name(name), "")


async def reopen(table: Table, draft: int) -> RosterForm:
    return await drafts.reopen(table, draft, RosterForm)


async def prepare(table: Table, name: str, text: str) -> Notice | Rejected:
    name, roster = names.new_name(name), await _kept(table, name)
    if len(text) > limits.ROSTER:
        raise Refusal("A roster holds at most {limit:,} characters.", limit=limits.ROSTER)
    try:
        foes = await combatants.check_roster(table, text)
    except Refusal as refusal:
        return Rejected(refusal.words, await drafts.keep(table, RosterForm(name, text)))
    if roster is None:
        if await table.ledger.count(Roster) >= limits.ROSTERS:
            raise Refusal("The limit is {limit} prepared fights. Delete one.", limit=limits.ROSTERS)
        roster = Roster((await table.guild.new_ids())[0], name, text)
    table.save(evolve(roster, name=name, text=text))
    words = say("Prepared {name}: {foes}.", name=name, foes=foes)
    advice = "`/fight start` with that name begins it."
    return await table.done("prepare", words, advice=advice, secret=True)


async def discard(table: Table, name: str) -> Notice:
    if (roster := await _kept(table, name)) is None:
        listed = [each.name for each in await table.ledger.listing(Roster)]
        raise names.unknown(name, listed, "prepared fight")
    table.ledger.delete(roster)
    return await table.done("prepare", say("Deleted {name}.", name=roster.name), secret=True)
