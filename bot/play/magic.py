"""`/cast` and `/magic`."""

from attrs import evolve, frozen

from bot.formats import names, sheets
from bot.formats.words import Refusal, say
from bot.play import combat, people, reading
from bot.play.actions import Action, Target
from bot.play.performing import Report, perform
from bot.play.recovery import scene_of
from bot.play.table import Notice, Table
from bot.rules import foci
from bot.rules.actor import Actor
from bot.rules.character import Character
from bot.rules.domains import Infusion
from bot.rules.ruleset import Ruleset
from bot.rules.sums import Term, Who


@frozen
class Castable:
    name: str
    about: str
    rolls: Term
    power: Term


@frozen
class Spellbook:
    who: Who
    casting: str
    domains: tuple[str, ...]
    spells: tuple[Castable, ...]
    gifted: bool
    charges: int
    boosted: bool
    infusions: tuple[Infusion, ...]
    page: int


def castable(actor: Actor) -> list[str]:
    return foci.castable(actor) if actor.rules.magic else []


def takes_target(rules: Ruleset, spell: str) -> tuple[bool, bool]:
    """Whether a spell can be cast with no target, and whether on the caster."""
    magic = foci.system(rules)
    entry = magic.spells[spell]
    return not magic.foci[entry.focus].ethereal, entry.does != "harm"


def spell_named(rules: Ruleset, caster: Character, typed: str) -> str:
    magic = foci.system(rules)
    if spell := names.exact(typed, magic.spells):
        return spell
    if focus := names.exact(typed, magic.foci):
        spells = [name for name, spell in magic.spells.items() if spell.focus == focus]
        if len(spells) == 1:
            return spells[0]
        if spells:
            raise Refusal("{focus} works through {spells}. Name one.", focus=focus, spells=spells)
        raise Refusal(
            "No spell controls {focus}, which belongs to {realm}. See `/magic list`.",
            focus=focus,
            realm=magic.foci[focus].realm,
        )
    own = names.match(typed, castable(Actor(caster, rules)))
    return own or names.find(typed, magic.spells, "spell")


async def cast(
    table: Table,
    spell: str,
    target: str | None = None,
    character: str | None = None,
    modifier: int = 0,
    defence: str | None = None,
    recipient: str | None = None,
    damage_type: str | None = None,
    track: str | None = None,
    dice: str | None = None,
    force: bool = False,
) -> Report:
    rules, caster = table.rules, await people.acting(table, character)
    name = spell_named(rules, caster, spell)
    targets = await people.several(table, target) if target else []
    if len(targets) > 1 and not takes_target(rules, name)[1]:
        targets = [sheet for sheet in targets if sheet.id != caster.id]
    gainer = await people.find(table, recipient) if recipient else None
    profile = rules.attacks[foci.system(rules).spells[name].profile]
    action = Action(
        kind="cast",
        actor=caster.id,
        targets=tuple(Target(s.id, reading.defence(table, s, profile, defence)) for s in targets),
        means=name,
        modifier=reading.modifier(modifier),
        recipient=gainer.id if gainer else None,
        damage_type=combat.type_named(rules, damage_type),
        track=combat.track_named(rules, track),
        force=table.forcing(force),
    )
    return await perform(table, action, [caster, *targets, *filter(None, [gainer])], dice)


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
    kinds = {name: foci.system(rules).foci.get(name) for name in foci.materials(rules)}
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


async def spellbook(table: Table, character: str | None = None) -> Spellbook:
    return await spellbook_page(table, (await people.acting(table, character)).id, 0)


async def spellbook_page(table: Table, character: int, page: int) -> Spellbook:
    actor = await table.actor(await people.own(table, character))
    magic, sheet = foci.system(table.rules), actor.sheet

    def entry(name: str) -> Castable:
        means = foci.means_of(actor, name)
        stake = foci.casting_stake(actor, means, 0)
        power = Term(means.focus, actor.level(means.focus))
        return Castable(name, magic.spells[name].about, Term(stake.label, stake.bonus), power)

    return Spellbook(
        actor.who,
        foci.casting_attribute(actor),
        foci.domains(actor),
        tuple(map(entry, castable(actor))),
        foci.gifted(actor),
        len(sheet.charges),
        sheet.boost is not None,
        sheet.infusions,
        page,
    )
