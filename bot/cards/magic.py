"""What a character can cast."""

from bot.cards.card import Card, Embed, fields, paged
from bot.cards.sums import named
from bot.cards.text import counted, escape, signed
from bot.play.magic import Spellbook


def spellbook(book: Spellbook) -> Card:
    lines = [f"Casts with {escape(book.casting)}."]
    lines += [f"Domains: {escape(', '.join(book.domains))}."] if book.domains else []
    lines += [f"Has {counted(book.charges, 'stolen charge')}."] if book.charges else []
    lines += ["Boosted until a rest. A cast with no charge strains."] if book.boosted else []
    if not (book.gifted or book.charges or book.boosted):
        lines = ["Has no gift of magic, and none borrowed. A caster can `/magic lend` some."]
    elif not book.domains:
        lines.append("Has no domains. Choose them with `/character set`.")
    elif not book.spells:
        lines.append("Is too drained to cast until a rest.")
    spells = (
        f"**{escape(spell.name)}**: roll {escape(spell.rolls.label)} {signed(spell.rolls.value)},"
        f" power {escape(spell.power.label)} {signed(spell.power.value)}\n{escape(spell.about)}"
        for spell in book.spells
    )
    stored = (
        f"{escape(i.item)}: {escape(i.spell)}, rolled at {signed(i.result)}" for i in book.infusions
    )
    found = (*fields("Spells", spells), *fields("Infused items", stored))
    embed, pages = paged(
        Embed(f"{named(book.who)}'s magic", " ".join(lines), found),
        book.page,
        "spells",
        book.who.id,
    )
    return Card(embed, (pages,), private=True)
