"""`/magic design`, `forget` and `enchant`: spells for mana, and the items that pay for them."""

from attrs import evolve

from bot import limits
from bot.errors import Refusal
from bot.formats import names
from bot.message import say
from bot.play import find_character, options
from bot.play.character import edits
from bot.play.context import GameContext, Notice
from bot.play.magic import designer
from bot.play.magic.cast import spell_named
from bot.play.magic.designer import Designed, Designer
from bot.play.magic.outlines import KINDS, modifiable
from bot.rules.engine.sums import Who
from bot.rules.magic import mana
from bot.rules.model.magic.mana import SIGNS, Design, Enchantment, ManaMagic
from bot.rules.model.names import fold

_KIND_ALIASES = {
    "damage": "damaging",
    "attack": "damaging",
    "protect": "protective",
    "protection": "protective",
    "enhance": "enhancing",
    "enhancement": "enhancing",
    "utility": "other",
}
_NUMBERS = {"a": "1", "an": "1", "one": "1", "two": "2", "fifteen": "15"}


def _part(typed: str | None, listed: names.Names, what: str) -> str:
    """The listed name that was typed, reading `one hour` as `1 hour` and a plural as singular."""
    if not typed:
        return ""

    def plain(text: str) -> str:
        words = [_NUMBERS.get(word, word) for word in text.casefold().split()]
        return fold("".join(words)).removesuffix("s")

    same = (name for name in listed if plain(name) == plain(typed))
    return next(same, None) or names.find(typed, listed, what)


def _with_its_kind(magic: ManaMagic, design: Design) -> Design:
    """A design that modifies something, once it is known whether it enhances or hinders."""
    if (kind := mana.kind_of(magic, design)) not in SIGNS:
        raise Refusal("With `applies_to`, give `kind:enhancing` or `kind:hindering`.")
    return evolve(design, kind=kind)


async def design(
    game: GameContext,
    *,
    name: str | None = None,
    college: str | None = None,
    realm: str | None = None,
    effect: str | None = None,
    duration: str | None = None,
    casting_time: str | None = None,
    range: str | None = None,
    size: int = 0,
    kind: str | None = None,
    applies_to: str | None = None,
    component: str | None = None,
    wound_type: str | None = None,
    character: str | None = None,
) -> Designed | Designer:
    """`/magic design`: keeps a spell, or opens the panel if one of its first four is left out."""
    sheet, magic = await find_character.acting(game, character), mana.require(game.rules)
    name = names.new_name(name, "spell's name") if name is not None else ""
    kind = kind and (_KIND_ALIASES.get(fold(kind)) or names.find(kind, KINDS, "kind"))
    made = Design(
        college=_part(college, magic.colleges, "College"),
        realm=_part(realm, magic.realms, "Realm"),
        effect=_part(effect, list(magic.effects), "effect"),
        duration=_part(duration, list(magic.durations), "duration"),
        casting_time=_part(casting_time, list(magic.casting_times), "casting time"),
        range=_part(range, list(magic.ranges), "range"),
        size=options.within(size, "size", -limits.SCALE, limits.SCALE),
        kind=next((each for each in KINDS if each == kind), ""),
        component=names.new_name(component, "component") if component else "",
        wound_type=options.wound_type(game.rules, wound_type),
    )
    if applies_to:
        what = names.find(applies_to, modifiable(game.rules, sheet), "trait or kind of roll")
        made = _with_its_kind(magic, evolve(made, modifies=(what,)))
    if not (name and made.college and made.realm and made.effect):
        return await designer.begin(game, sheet, made, name)
    if kind in SIGNS and not applies_to:
        raise Refusal("Say what it changes with `applies_to`: a trait, or a kind of roll.")
    return await designer.keep(game, sheet, name, made)


async def forget(game: GameContext, *, spell: str, character: str | None = None) -> Notice:
    sheet = await find_character.acting(game, character)
    name = names.find(spell, list(sheet.spells), "design of theirs")
    designer.require_not_casting(await game.actor(sheet), name)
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
