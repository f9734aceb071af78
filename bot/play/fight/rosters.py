"""`/fight prepare`: the rosters of foes that a GM keeps for later fights."""

from collections.abc import Mapping

from attrs import evolve, frozen

from bot import limits
from bot.errors import Refusal
from bot.formats import names
from bot.message import say
from bot.play import drafts
from bot.play.context import GameContext, Notice
from bot.play.drafts import RefusedDraft
from bot.play.fight import combatants
from bot.rules.model.names import fold
from bot.store.records import Roster


@frozen
class RosterForm:
    name: str
    text: str


async def _stored(game: GameContext, name: str) -> Roster | None:
    game.require_gm("prepare a fight")
    return await game.ledger.keyed(Roster, fold(name))


async def form(game: GameContext, name: str) -> RosterForm:
    stored = await _stored(game, name)
    return RosterForm(stored.name, stored.text) if stored else RosterForm(names.new_name(name), "")


async def reopen(game: GameContext, draft: int) -> RosterForm:
    """The button on a refused roster, which puts what was typed back in the form."""
    return await drafts.reopen(game, draft, RosterForm)


async def prepare(game: GameContext, *, name: str, text: str) -> Notice | RefusedDraft:
    name, stored = names.new_name(name), await _stored(game, name)
    if len(text) > limits.ROSTER:
        raise Refusal("A roster holds at most {limit:,} characters.", limit=limits.ROSTER)
    try:
        foes = await combatants.check_roster(game, text)
    except Refusal as refusal:
        return RefusedDraft(refusal.message, await drafts.keep(game, RosterForm(name, text)))
    if stored is None:
        if await game.ledger.count(Roster) >= limits.ROSTERS:
            raise Refusal("The limit is {limit} prepared fights. Delete one.", limit=limits.ROSTERS)
        stored = Roster((await game.guild.new_ids())[0], name, text)
    game.save(evolve(stored, name=name, text=text))
    message = say("Prepared {name}: {foes}.", name=name, foes=foes)
    advice = "`/fight start` with that name begins it."
    return await game.announce("prepare", message, advice=advice, secret=True)


async def submit(game: GameContext, boxes: Mapping[str, str]) -> Notice | RefusedDraft:
    return await prepare(game, name=boxes["name"], text=boxes["roster"])


async def discard(game: GameContext, name: str) -> Notice:
    if (stored := await _stored(game, name)) is None:
        listed = [each.name for each in await game.ledger.listing(Roster)]
        raise names.no_match(name, listed, "prepared fight")
    game.ledger.delete(stored)
    return await game.announce("prepare", say("Deleted {name}.", name=stored.name), secret=True)
