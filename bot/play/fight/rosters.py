"""`/fight prepare`: a GM's private rosters."""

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


async def _kept(game: GameContext, name: str) -> Roster | None:
    game.require_gm("prepare a fight")
    return await game.ledger.keyed(Roster, fold(name))


async def form(game: GameContext, name: str) -> RosterForm:
    kept = await _kept(game, name)
    return RosterForm(kept.name, kept.text) if kept else RosterForm(names.new_name(name), "")


async def reopen(game: GameContext, draft: int) -> RosterForm:
    return await drafts.reopen(game, draft, RosterForm)


async def prepare(game: GameContext, *, name: str, text: str) -> Notice | RefusedDraft:
    name, kept = names.new_name(name), await _kept(game, name)
    if len(text) > limits.ROSTER:
        raise Refusal("A roster holds at most {limit:,} characters.", limit=limits.ROSTER)
    try:
        foes = await combatants.check_roster(game, text)
    except Refusal as refusal:
        return RefusedDraft(refusal.message, await drafts.keep(game, RosterForm(name, text)))
    if kept is None:
        if await game.ledger.count(Roster) >= limits.ROSTERS:
            raise Refusal("The limit is {limit} prepared fights. Delete one.", limit=limits.ROSTERS)
        kept = Roster((await game.guild.new_ids())[0], name, text)
    game.save(evolve(kept, name=name, text=text))
    message = say("Prepared {name}: {foes}.", name=name, foes=foes)
    advice = "`/fight start` with that name begins it."
    return await game.announce("prepare", message, advice=advice, secret=True)


async def submit(game: GameContext, boxes: Mapping[str, str]) -> Notice | RefusedDraft:
    return await prepare(game, name=boxes["name"], text=boxes["roster"])


async def discard(game: GameContext, name: str) -> Notice:
    if (kept := await _kept(game, name)) is None:
        listed = [each.name for each in await game.ledger.listing(Roster)]
        raise names.no_match(name, listed, "prepared fight")
    game.ledger.delete(kept)
    return await game.announce("prepare", say("Deleted {name}.", name=kept.name), secret=True)
