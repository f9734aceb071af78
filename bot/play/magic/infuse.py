"""`/magic infuse` and `/magic lend`: putting magic by domains into an item or a companion."""

from attrs import evolve

from bot.errors import Refusal
from bot.formats import names, sheets
from bot.message import say
from bot.play import find_character, options, visibility
from bot.play.actions.kinds import Infuse
from bot.play.actions.performing import Report, new_resolution, perform
from bot.play.context import GameContext, Notice
from bot.play.magic.cast import spell_named
from bot.rules.engine.sums import Who
from bot.rules.magic import domains, infusions
from bot.rules.model.magic.domains import Focus

_ALIVE = Focus(aliases=("Alive", "Life"))  # other names for a living material, which is no focus


async def infuse(
    game: GameContext,
    *,
    spell: str,
    item: str,
    material: str,
    character: str | None = None,
    modifier: int = 0,
    dice: str | None = None,
    force: bool = False,
) -> Report:
    rules, caster = game.rules, await find_character.performer(game, character)
    carried = [*caster.items, *(gear.name for gear in caster.weapons)]
    foci = domains.require(rules).foci
    materials = {name: foci.get(name, _ALIVE) for name in infusions.materials(rules)}
    action = Infuse(
        actor=caster.id,
        spell=spell_named(rules, caster, spell),
        item=names.exact(item, carried) or names.new_name(item, "item"),
        material=names.find(material, materials, "material"),
        modifier=options.modifier(modifier),
        force=game.allow_force(force),
        secret=caster.npc,
    )
    items = {action.item: 1, **caster.items}
    sheets.check_sheet(caster if action.item in carried else evolve(caster, items=items), rules)
    return await perform(game, action, [caster], dice)


async def lend(
    game: GameContext, *, target: str, character: str | None = None, force: bool = False
) -> Notice:
    lender = await find_character.performer(game, character)
    borrower = await find_character.named(game, target)
    if lender.id == borrower.id:
        raise Refusal("Magic is lent to someone else. Pick another target.")
    domains.require(game.rules)
    secret = visibility.all_unknown([lender, borrower])
    if not (character or secret):
        find_character.check_public_default(game, lender)
    resolution = await new_resolution(game, [lender, borrower], force)
    domains.lend(resolution, lender.id, borrower.id)
    game.save(*resolution.sheets.values())
    message = say(
        "{lender} lends {borrower} their magic until a rest. A cast with no stolen charge strains"
        " the borrower.",
        lender=Who.of(lender),
        borrower=Who.of(borrower),
    )
    return await game.announce("lend", message, secret=secret)
