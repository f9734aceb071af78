"""Putting magic by domains into an item or a companion."""

from attrs import evolve

from bot.formats import names, sheets
from bot.formats.words import Refusal, say
from bot.play import combat, people, reading
from bot.play.actions import Action
from bot.play.magic import spell_named
from bot.play.performing import Report, perform, scene_of
from bot.play.table import Notice, Table
from bot.rules import foci, infusions
from bot.rules.domains import Focus
from bot.rules.sums import Who

_ALIVE = Focus(aliases=("Alive", "Life"))


async def infuse(
    table: Table,
    spell: str,
    item: str,
    material: str,
    character: str | None = None,
    modifier: int = 0,
    dice: str | None = None,
    force: bool = False,
) -> Report:
    rules, caster = table.rules, await people.acting(table, character)
    carried = [*caster.items, *(gear.name for gear in caster.weapons)]
    kinds = {name: foci.system(rules).foci.get(name, _ALIVE) for name in infusions.materials(rules)}
    action = Action(
        kind="infuse",
        actor=caster.id,
        means=spell_named(rules, caster, spell),
        item=names.exact(item, carried) or names.new_name(item, "item"),
        material=names.find(material, kinds, "material"),
        modifier=reading.modifier(modifier),
        force=table.forcing(force),
        secret=caster.npc,
    )
    items = {action.item: 1, **caster.items}
    sheets.check_sheet(caster if action.item in carried else evolve(caster, items=items), rules)
    return await perform(table, action, [caster], dice)


async def lend(
    table: Table, target: str, character: str | None = None, force: bool = False
) -> Notice:
    lender, borrower = await people.acting(table, character), await people.find(table, target)
    if lender.id == borrower.id:
        raise Refusal("Magic is lent to someone else. Pick another target.")
    foci.system(table.rules)
    scene = await scene_of(table, [lender, borrower], force)
    foci.lend(scene, lender.id, borrower.id)
    table.save(*scene.sheets.values())
    words = say(
        "{lender} lends {borrower} their magic until a rest. A cast with no stolen charge strains"
        " the borrower.",
        lender=Who.of(lender),
        borrower=Who.of(borrower),
    )
    return await table.done("lend", words, secret=combat.offstage([lender, borrower]))
