"""`/cast` and `/magic`."""

from discord import Interaction, app_commands

from bot.cards import actions
from bot.cards.magic import spellbook
from bot.cards.notices import notice
from bot.desk.desk import in_place
from bot.desk.wiring import Cog, component, option
from bot.play import magic, suggesting
from cogs import options


class Magic(Cog):
    group = app_commands.Group(name="magic", description="Spells, and what is done with them")

    @app_commands.command(description="Cast a spell")
    @option("spell", "What is cast", suggesting.spells)
    @option("target", "A name, party, or several with commas", suggesting.several)
    @options.character
    @options.modifier
    @options.defence
    @option("recipient", "Who gets drained magic, if not the caster", suggesting.anyone)
    @option("type", "The type of damage, if not the spell's usual one", suggesting.damage_types)
    @option("track", "The track that it marks, as in Non-Lethal", suggesting.tracks)
    @options.dice
    @options.force
    async def cast(
        self,
        interaction: Interaction,
        spell: str,
        target: str | None = None,
        character: str | None = None,
        modifier: int = 0,
        defence: str | None = None,
        recipient: str | None = None,
        type: str | None = None,
        track: str | None = None,
        dice: str | None = None,
        force: bool = False,
    ) -> None:
        asked = spell, target, character, modifier, defence, recipient, type, track, dice, force
        await self.desk.act(interaction, actions.action, magic.cast, *asked)

    @group.command(description="Store a spell and its roll in an item")
    @option("spell", "What is stored", suggesting.spells)
    @option(
        "item",
        "What holds it. One not on the sheet is added",
        suggesting.holdings("item", "weapon"),
    )
    @option("material", "What the item is made of", suggesting.materials)
    @options.character
    @options.modifier
    @options.dice
    @options.force
    async def infuse(
        self,
        interaction: Interaction,
        spell: str,
        item: str,
        material: str,
        character: str | None = None,
        modifier: int = 0,
        dice: str | None = None,
        force: bool = False,
    ) -> None:
        asked = spell, item, material, character, modifier, dice, force
        await self.desk.act(interaction, actions.action, magic.infuse, *asked)

    @group.command(description="Let someone cast on your magic until a rest")
    @option("target", "Who borrows it", suggesting.anyone)
    @options.character
    @options.force
    async def lend(
        self,
        interaction: Interaction,
        target: str,
        character: str | None = None,
        force: bool = False,
    ) -> None:
        await self.desk.act(interaction, notice, magic.lend, target, character, force)

    @group.command(name="list", description="Show what a character can cast")
    @options.character
    async def spells(self, interaction: Interaction, character: str | None = None) -> None:
        await self.desk.look(interaction, spellbook, magic.spellbook, character)

    @component("spells")
    async def more_spells(self, interaction: Interaction, character: int, page: int) -> None:
        await self.desk.look(
            interaction, in_place(spellbook), magic.spellbook_page, character, page
        )


COG = Magic
