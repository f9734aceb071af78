"""A character's spellbook, and the facts of each spell and item in it."""

from collections.abc import Iterator
from typing import assert_never

from bot.cards import routes
from bot.cards.card import Button, Card, Embed, Field, fields
from bot.cards.pages import paged
from bot.cards.parts.foci import extent
from bot.cards.text import counted, escape, signed
from bot.play.magic.spellbook import Castable, Spellbook
from bot.rules.magic import mana
from bot.rules.model.character import Character
from bot.rules.model.effects import KINDS
from bot.rules.model.magic.domains import FocusSpell
from bot.rules.model.magic.mana import Design, ManaMagic
from bot.rules.model.magic.saves import Spell
from bot.rules.model.ruleset import Ruleset


def modifier_words(magic: ManaMagic, design: Design) -> str:
    """A design's modifier, as in `+1 to defence`, or a blank if it has none."""
    amount = mana.modifier(magic, design)
    if not amount:
        return ""
    *first, last = (each if each in KINDS else f"{each} rolls" for each in design.modifies)
    return f"{amount:+d} to {', '.join(first)}{' and ' * bool(first)}{last}"


def design_facts(design: Design, rules: Ruleset) -> str:
    """A design's cost and parts in a line. It is unescaped, as is `spell_facts`."""
    magic = mana.require(rules)
    whole = mana.complete(magic, design)
    parts = [f"{mana.cost(magic, design)} mana", f"{whole.college} {whole.realm}"]
    parts.append(f"{whole.effect} effect")
    parts += [] if whole.kind == "other" else [whole.kind]
    parts += filter(None, [modifier_words(magic, whole)])
    parts += [f"as if {whole.condition}"] if whole.condition else []
    parts += [f"lasts {whole.duration}"] if magic.durations[whole.duration].seconds else []
    parts += [f"takes {whole.casting_time}"] if magic.casting_times[whole.casting_time].mana else []
    parts.append(whole.range)
    parts += [f"size {whole.size}"] if whole.size > 0 else []
    parts += [f"uses up {whole.component}"] if whole.component else []
    return ", ".join(parts)


def spell_facts(spell: Spell) -> str:
    parts = [f"difficulty {spell.difficulty}"]
    parts += [f"{spell.save} saves"] if spell.save else []
    parts += [] if spell.damage is None else [f"damage {signed(spell.damage)}"]
    parts += [] if spell.heals is None else [f"heals {signed(spell.heals)}"]
    if spell.modifier:
        parts.append(f"{spell.modifier:+d} to {spell.applies_to or 'every roll'}")
    parts += [f"for {counted(spell.rounds, 'round')}"] if spell.rounds else []
    return ", ".join(parts)


def _spell(rules: Ruleset, spell: Castable) -> Field:
    roll, facts = f"Roll {spell.rolls.label} {signed(spell.rolls.value)}", ""
    roll += f" · power {spell.power.label} {signed(spell.power.value)}" if spell.power else ""
    match spell.entry:
        case Spell():
            facts = spell_facts(spell.entry)
        case Design():
            roll += f" against {signed(spell.difficulty or 0)}"
            facts = design_facts(spell.entry, rules)
        case FocusSpell():
            pass  # its roll and power say it all
        case _:
            assert_never(spell.entry)
    lines = roll, facts[:1].upper() + facts[1:], spell.entry.about
    return Field(escape(spell.name), "\n".join(escape(line) for line in lines if line))


def items(sheet: Character) -> Iterator[str]:
    """The magic that is stored in what a character carries."""
    for each in sheet.infusions:
        yield f"{escape(each.item)} holds {escape(each.spell)}, rolled at {signed(each.result)}"
    for charm in sheet.charms:
        if charm.spell:
            yield f"{escape(charm.item)} gives {charm.mana} mana to {escape(charm.spell)}"
        else:
            yield f"{escape(charm.item)} holds {charm.mana} mana"


def _status(book: Spellbook) -> Iterator[str]:
    sheet = book.sheet
    if book.mana:
        yield "Mana: {} of {}.".format(*book.mana)
        yield "" if book.can_design else "A caster must have learned a College and a Realm."
    if book.domains is None:
        yield "" if book.spells else "Has none of the skills that the starter spells need."
    elif not book.has_magic:
        yield "Has no gift of magic, and none borrowed. A caster can `/magic lend` some."
    elif not book.domains and (sheet.charges or sheet.boost):
        yield "Has borrowed magic, but it brought no domains, so there is nothing to cast."
    elif not book.domains:
        yield "Has no domains. Choose them with `/character set`."
    else:
        label = "Domains" if len(book.domains) > 1 else "Domain"
        yield f"Casts with {escape(book.casting)}. {label}: {escape(', '.join(book.domains))}."
        yield f"Has {counted(len(sheet.charges), 'stolen charge')}." if sheet.charges else ""
        yield "Boosted until a rest. A cast with no charge strains." if sheet.boost else ""
        yield "" if book.spells else "Is too drained to cast until a rest."


def spellbook(book: Spellbook) -> Card:
    sheet, who = book.sheet, book.sheet.id
    spells = (_spell(book.rules, spell) for spell in book.spells)
    lacks = (escape(f"{n} needs {' and '.join(them)}") for n, them in book.unlearned.items())
    foci = fields("With no target, for a purpose", map(extent, book.foci))
    found = (*spells, *foci, *fields("Can't cast yet", lacks), *fields("Items", items(sheet)))
    whole = Embed(f"{escape(sheet.name)}'s magic", "\n".join(filter(None, _status(book))), found)
    embed, pages = paged(whole, book.page, lambda n: routes.spellbook_page(character=who, page=n))
    cast = Button("Cast", routes.cast_as(character=who, spell=""), "primary")
    buttons = [cast] if book.spells else []
    buttons += [Button("Design a spell", routes.open_designer(character=who))] * book.can_design
    return Card(embed, ((*buttons, *pages),), private=True)
