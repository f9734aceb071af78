"""`/magic list`: what a character can cast."""

from collections.abc import Mapping, Sequence

from attrs import frozen

from bot.play import find_character
from bot.play.context import GameContext
from bot.rules.engine.events import Control
from bot.rules.engine.sums import Term
from bot.rules.magic import foci
from bot.rules.magic.interface import Casting, SpellEntry
from bot.rules.magic.kinds import magic_of
from bot.rules.magic.prepared_spells import PreparedSpell
from bot.rules.model.character import Character
from bot.rules.model.ruleset import Ruleset


@frozen
class Castable:
    """One spell, with this caster's numbers for it."""

    name: str
    entry: SpellEntry
    rolls: Term
    power: Term | None
    difficulty: int | None


@frozen(kw_only=True)
class Spellbook:
    sheet: Character
    rules: Ruleset
    spells: tuple[Castable, ...]
    foci: tuple[Control, ...]
    unlearned: Mapping[str, Sequence[str]]  # their other spells, and the skills that each lacks
    can_design: bool
    page: int
    casting: str  # the attribute that they cast with
    domains: tuple[str, ...] | None  # None where the rules have no domains
    has_magic: bool
    mana: tuple[int, int] | None  # what there is, and the whole pool


async def show(game: GameContext, character: str | None = None) -> Spellbook:
    caster = await find_character.performer(game, character)
    return await by_id(game, character=caster.id, page=0)


async def by_id(game: GameContext, *, character: int, page: int) -> Spellbook:
    """A page of the spellbook, for its paging buttons."""
    actor, magic = await game.actor(await find_character.own(game, character)), magic_of(game.rules)
    known = magic.known(actor)

    def castable(name: str) -> Castable:
        spell = magic.prepare(actor, Casting(spell=name))
        difficulty = spell.difficulty if isinstance(spell, PreparedSpell) else None
        rolls = Term(spell.roll.label, spell.roll.bonus)
        return Castable(name, known[name], rolls, magic.power(actor, name), difficulty)

    return Spellbook(
        sheet=actor.sheet,
        rules=game.rules,
        spells=tuple(map(castable, magic.castable(actor))),
        foci=foci.controlled(actor),
        unlearned=magic.unlearned(actor),
        can_design=magic.can_design(actor),
        page=page,
        casting=actor.casting,
        domains=magic.domains(actor),
        has_magic=magic.has_magic(actor),
        mana=magic.mana(actor),
    )
