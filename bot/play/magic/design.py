"""`/magic design`, `forget` and `enchant`: spells for mana, and the items that pay for them."""

from typing import get_args

from attrs import evolve, frozen

from bot import limits
from bot.errors import Refusal
from bot.formats import names
from bot.message import say
from bot.play import find_character, options
from bot.play.character import edits
from bot.play.context import GameContext, Notice
from bot.play.magic.cast import spell_named
from bot.rules.engine.sums import Term, Who
from bot.rules.magic import mana
from bot.rules.magic.interface import Casting
from bot.rules.model.magic.mana import Design, DesignKind, Enchantment
from bot.rules.model.names import fold
from bot.rules.model.ruleset import Ruleset

KINDS: tuple[DesignKind, ...] = get_args(DesignKind)
_KIND_ALIASES = {
    "damage": "damaging",
    "attack": "damaging",
    "protect": "protective",
    "protection": "protective",
    "utility": "other",
}
_NUMBERS = {"a": "1", "an": "1", "one": "1", "two": "2", "fifteen": "15"}


@frozen
class Designed:
    who: Who
    name: str
    design: Design
    costing: tuple[Term, ...]
    rolls: Term
    difficulty: int
    pool: int
    rules: Ruleset


def _part(typed: str | None, listed: names.Names, what: str) -> str:
    """The listed name that was typed, reading `one hour` as `1 hour` and a plural as singular."""
    if not typed:
        return ""

    def plain(text: str) -> str:
        words = [_NUMBERS.get(word, word) for word in text.casefold().split()]
        return fold("".join(words)).removesuffix("s")

    same = (name for name in listed if plain(name) == plain(typed))
    return next(same, None) or names.find(typed, listed, what)


async def design(
    game: GameContext,
    *,
    name: str,
    college: str,
    realm: str,
    effect: str,
    duration: str | None = None,
    casting_time: str | None = None,
    range: str | None = None,
    size: int = 0,
    kind: str | None = None,
    component: str | None = None,
    wound_type: str | None = None,
    character: str | None = None,
) -> Designed:
    """`/magic design`: saves a spell on the sheet, in place of any by that name."""
    sheet, magic = await find_character.acting(game, character), mana.require(game.rules)
    name = names.new_name(name, "spell's name")
    college = names.find(college, magic.colleges, "College")
    kind = kind and (_KIND_ALIASES.get(fold(kind)) or names.find(kind, KINDS, "kind"))
    made = Design(
        college=college,
        realm=names.find(realm, magic.realms, "Realm"),
        effect=names.find(effect, list(magic.effects), "effect"),
        duration=_part(duration, list(magic.durations), "duration"),
        casting_time=_part(casting_time, list(magic.casting_times), "casting time"),
        range=_part(range, list(magic.ranges), "range"),
        size=options.within(size, "size", -limits.SCALE, limits.SCALE),
        kind=next((each for each in KINDS if each == kind), magic.kinds.get(college, "other")),
        component=names.new_name(component, "component") if component else "",
        wound_type=options.wound_type(game.rules, wound_type),
    )
    others = {key: each for key, each in sheet.spells.items() if fold(key) != fold(name)}
    if len(others) >= limits.SPELLS:
        raise Refusal("The limit is {limit} designs. `/magic forget` one.", limit=limits.SPELLS)
    sheet = await edits.save(game, evolve(sheet, spells={**others, name: made}))
    actor = await game.actor(sheet)
    summary = say("{who} designed {name}", who=actor.who, name=name)
    await game.record("design", summary, secret=sheet.npc)
    prepared = mana.prepare(actor, magic, Casting(spell=name))
    return Designed(
        who=actor.who,
        name=name,
        design=mana.complete(magic, made),
        costing=mana.costing(magic, made),
        rolls=Term(prepared.roll.label, prepared.roll.bonus),
        difficulty=prepared.difficulty,
        pool=mana.pool(actor, magic),
        rules=game.rules,
    )


async def forget(game: GameContext, *, spell: str, character: str | None = None) -> Notice:
    sheet = await find_character.acting(game, character)
    name = names.find(spell, list(sheet.spells), "design of theirs")
    sheet = evolve(sheet, spells={key: each for key, each in sheet.spells.items() if key != name})
    return await edits.save_and_announce(game, sheet, "{who} forgets {name}.", name=name)


async def enchant(
    game: GameContext,
    *,
    item: str,
    amount: int,
    spell: str | None = None,
    character: str | None = None,
) -> Notice:
    """`/magic enchant`: binds a spell to an item, or with no spell makes or fills a powerstone."""
    mana.require(game.rules)
    game.require_gm("enchant an item or fill a powerstone")
    sheet = await find_character.acting(game, character)
    carried = names.exact(item, [*sheet.items, *(gear.name for gear in sheet.weapons)])
    name = carried or names.new_name(item, "item")
    bound = spell_named(game.rules, sheet, spell) if spell else ""
    charm = Enchantment(name, options.within(amount, "mana", 0, limits.MANA), bound)
    charms = tuple(each for each in sheet.charms if each.item != name)
    items = sheet.items if carried else {**sheet.items, name: 1}
    charms = (*charms, charm) if amount else charms
    await edits.save(game, evolve(sheet, items=items, charms=charms))
    does = "gives {mana} mana to each cast of {spell}." if bound else "holds {mana} mana."
    message = say("{who}'s {item} " + does, who=Who.of(sheet), item=name, mana=amount, spell=bound)
    return await game.announce("enchant", message, secret=sheet.npc)
