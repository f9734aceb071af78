"""The cards of `/magic`, and the words for a spell or a magical item that other cards borrow."""

from bot.cards.magic.spellbook import design_facts, items, spell_facts

__all__ = ["design_facts", "items", "spell_facts"]
