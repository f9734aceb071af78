"""`/cast`, and what a character can cast."""

from attrs import evolve, frozen

from bot import limits
from bot.errors import Refusal
from bot.formats import names, numbers
from bot.play import find_character, options
from bot.play.actions.kinds import Action, Target
from bot.play.actions.performing import Report, perform
from bot.play.context import GameContext
from bot.rules.engine.actor import Actor
from bot.rules.engine.checks import UNAWARE
from bot.rules.engine.sums import Term
from bot.rules.magic import domains, mana, spells
from bot.rules.model.character import Character
from bot.rules.model.magic.domains import DomainMagic
from bot.rules.model.magic.mana import ManaMagic
from bot.rules.model.magic.saves import SaveMagic, Spell
from bot.rules.model.ruleset import Ruleset


@frozen
class Castable:
    name: str
    entry: object
    rolls: Term
    power: Term | None = None
    difficulty: int | None = None


@frozen(kw_only=True)
class Spellbook:
    sheet: Character
    rules: Ruleset
    spells: tuple[Castable, ...]
    page: int
    casting: str = ""
    domains: tuple[str, ...] = ()
    has_magic: bool = True
    mana: tuple[int, int] | None = None  # what there is, and the whole pool


@frozen
class Invention:
    """What a GM says of a spell that they make up on the spot."""

    difficulty: str | None = None
    save: str | None = None
    damage: int | None = None


def _by_focus(magic: DomainMagic, typed: str) -> str | None:
    if (focus := names.exact(typed, magic.foci)) is None:
        return None
    found = [name for name, spell in magic.spells.items() if spell.focus == focus]
    if len(found) > 1:
        raise Refusal("{focus} works through {spells}. Name one.", focus=focus, spells=found)
    if not found:
        raise Refusal(
            "No spell controls {focus}, which belongs to {realm}. See `/magic list`.",
            focus=focus,
            realm=magic.foci[focus].realm,
        )
    return found[0]


def spell_named(rules: Ruleset, caster: Character, typed: str) -> str:
    actor = Actor(caster, rules)
    known = spells.known(actor)
    found = names.exact(typed, known)
    if not found and isinstance(rules.magic, DomainMagic):
        found = _by_focus(rules.magic, typed)
    return found or names.match(typed, spells.castable(actor)) or names.find(typed, known, "spell")


def defence_named(game: GameContext, target: Character, spell: str, typed: str | None) -> str:
    rules = game.rules
    if isinstance(rules.magic, DomainMagic):
        return options.defence(
            game, target, rules.attacks[rules.magic.spells[spell].profile], typed
        )
    if not typed:
        return ""
    return names.exact(typed, [UNAWARE]) or options.trait(game, target, typed)


def _invented(game: GameContext, typed: str, said: Invention) -> tuple[str, Spell]:
    magic, ladder = game.rules.magic, game.rules.ladder
    if not isinstance(magic, SaveMagic):
        raise Refusal(
            "These rules have no made-up spells. Leave out `difficulty`, `save` and `damage`."
        )
    game.require_gm("make up a spell")
    if not said.difficulty:
        raise Refusal("A spell that is made up needs its `difficulty`.")
    worded = any(letter.isalpha() for letter in said.difficulty)
    bonus, most = magic.word_bonus if worded else 0, limits.SPELL_DAMAGE
    spell = Spell(
        difficulty=numbers.read_level(said.difficulty, ladder) + bonus,
        save=names.find(said.save, magic.saves, "save") if said.save else "",
        damage=None if said.damage is None else options.within(said.damage, "damage", -most, most),
    )
    return names.new_name(typed, "spell's name"), spell


async def cast(
    game: GameContext,
    spell: str,
    target: str | None = None,
    character: str | None = None,
    modifier: int = 0,
    defence: str | None = None,
    recipient: str | None = None,
    damage_type: str | None = None,
    track: str | None = None,
    location: str | None = None,
    invention: Invention | None = None,
    dice: str | None = None,
    force: bool = False,
) -> Report:
    rules, caster, made_up = (
        game.rules,
        await find_character.acting_in_public(game, character),
        None,
    )
    if invention and invention != Invention():
        name, made_up = _invented(game, spell, invention)
    else:
        name = spell_named(rules, caster, spell)
    targets = await find_character.several(game, target) if target else []
    if made_up:
        kindly = not made_up.save and made_up.damage is None
    else:
        kindly = spells.aims(Actor(caster, rules), name).oneself
    if len(targets) > 1 and not kindly:
        targets = [sheet for sheet in targets if sheet.id != caster.id]
    gainer = await find_character.named(game, recipient) if recipient else None
    meets, nature = options.wound_details(rules, damage_type, location)
    action = Action(
        kind="cast",
        actor=caster.id,
        targets=tuple(Target(s.id, defence_named(game, s, name, defence)) for s in targets),
        means=name,
        modifier=options.modifier(modifier),
        recipient=gainer.id if gainer else None,
        damage_type=meets,
        nature=nature,
        made_up=made_up,
        track=options.track(rules, track),
        force=game.allow_force(force),
    )
    return await perform(game, action, [caster, *targets, *filter(None, [gainer])], dice)


def _castable(actor: Actor, name: str) -> Castable:
    entry = spells.known(actor)[name]
    if made := spells.prepare(actor, spells.Casting(spell=name)):
        return Castable(
            name, entry, Term(made.roll.label, made.roll.bonus), difficulty=made.difficulty
        )
    means = domains.spell_source(actor, name)
    pending = domains.casting_roll(actor, means, 0)
    return Castable(
        name, entry, Term(pending.label, pending.bonus), Term(means.focus, actor.level(means.focus))
    )


async def spellbook(game: GameContext, character: str | None = None) -> Spellbook:
    return await spellbook_page(game, (await find_character.acting(game, character)).id, 0)


async def spellbook_page(game: GameContext, character: int, page: int) -> Spellbook:
    actor = await game.actor(await find_character.own(game, character))
    magic = spells.system(game.rules)
    listed = tuple(_castable(actor, name) for name in spells.castable(actor))
    book = Spellbook(sheet=actor.sheet, rules=game.rules, spells=listed, page=page)
    if isinstance(magic, DomainMagic):
        casting, held = actor.casting, domains.held_domains(actor)
        return evolve(book, casting=casting, domains=held, has_magic=domains.has_magic(actor))
    if isinstance(magic, ManaMagic):
        return evolve(book, mana=(mana.available(actor, magic), mana.pool(actor, magic)))
    return book
