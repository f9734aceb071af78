"""`/character`: making, changing and handing over characters."""

from functools import partial

import discord
from discord import Interaction, app_commands

from bot.cards import refusals
from bot.cards.character import forms as form_cards
from bot.cards.character import views as sheets
from bot.cards.character.builder import builder_card
from bot.cards.fight.tracker import moved
from bot.cards.notices import notice
from bot.discord_io.cog import Cog, option, upload
from bot.play import autocomplete
from bot.play.character import (
    awards,
    builder,
    edit_commands,
    edits,
    forms,
    inventory,
    ownership,
    views,
)
from bot.play.character import xp as growth
from cogs import options


class Characters(Cog):
    group = app_commands.Group(name="character", description="Make and change characters")

    @group.command(description="Make a character in a form, and then from menus")
    @option("template", "A ready-made start", autocomplete.templates)
    @option("npc", "GM: make an NPC")
    async def new(
        self, interaction: Interaction, template: str | None = None, npc: bool = False
    ) -> None:
        await self.dispatcher.open_form(
            interaction, form_cards.sheet_form, forms.new_form, template, npc
        )

    @group.command(description="Rewrite a sheet in a form")
    @options.character
    async def edit(self, interaction: Interaction, character: str | None = None) -> None:
        await self.dispatcher.open_form(
            interaction, form_cards.form_or_file, forms.edit_form, character
        )

    @group.command(description="Pick skills, gifts, faults and gear from menus")
    @options.character
    async def build(self, interaction: Interaction, character: str | None = None) -> None:
        await self.dispatcher.read(interaction, builder_card, builder.open_builder, character)

    @group.command(name="import", description="Read a sheet from a file or from pasted text")
    @option("file", "A text file or a JSON export")
    @option("text", "The sheet in one line, as in Name: Pirate; Skills: Sword Good")
    @option("npc", "GM: make an NPC")
    @option("replace", "Replace a character of the same name")
    async def bring_in(
        self,
        interaction: Interaction,
        file: discord.Attachment | None = None,
        text: str | None = None,
        npc: bool = False,
        replace: bool = False,
    ) -> None:
        read = partial(forms.import_sheet, npc=npc, replace=replace)
        if file and text:
            await self.dispatcher.tell(interaction, refusals.FILE_AND_TEXT)
        elif file:
            await self.dispatcher.upload(interaction, form_cards.made, upload(file), read)
        elif text:
            await self.dispatcher.write(interaction, form_cards.made, read, text)
        else:
            await self.dispatcher.open_form(
                interaction, form_cards.sheet_form, forms.paste_form, npc, replace
            )

    @group.command(description="Get a sheet as a file")
    @options.character
    @option("text", "As text to edit, in place of JSON that keeps everything")
    async def export(
        self, interaction: Interaction, character: str | None = None, text: bool = False
    ) -> None:
        await self.dispatcher.read(interaction, sheets.export, views.export, character, text)

    @group.command(name="set", description="Set a trait's level, or another part of the sheet")
    @option(
        "trait", "A trait, or Name, Scale, XP, Casting, Domains and so on", autocomplete.settable
    )
    @option("level", "As in Good or +1", autocomplete.levels)
    @options.character
    async def set_trait(
        self, interaction: Interaction, trait: str, level: str, character: str | None = None
    ) -> None:
        await self.dispatcher.write(
            interaction, notice, edit_commands.set_trait, trait, level, character
        )

    @group.command(description="Add a gift, a fault, gear, a skill or an item")
    @option("item", "Its name. Gear of your own is written Name (+2)", autocomplete.catalogue)
    @option("kind", "What it is, if it isn't in the lists", autocomplete.fixed(*edits.KINDS))
    @options.count
    @options.character
    async def add(
        self,
        interaction: Interaction,
        item: str,
        kind: str | None = None,
        count: int | None = None,
        character: str | None = None,
    ) -> None:
        await self.dispatcher.write(
            interaction, notice, edit_commands.add, item, kind, count, character
        )

    @group.command(description="Take something off a sheet")
    @option(
        "item", "A gift, a fault, gear, a skill or an item", autocomplete.holdings(*edits.KINDS)
    )
    @options.count
    @options.character
    async def remove(
        self,
        interaction: Interaction,
        item: str,
        count: int | None = None,
        character: str | None = None,
    ) -> None:
        await self.dispatcher.write(
            interaction, notice, edit_commands.remove, item, count, character
        )

    @group.command(description="Wield a weapon, or put on armour or a shield")
    @option("item", "Something on the sheet", autocomplete.holdings("item", *edits.GEAR))
    @option("kind", "What it is, if it isn't in the lists", autocomplete.fixed(*edits.GEAR))
    @option("off", "Put it away among the items instead")
    @options.character
    async def equip(
        self,
        interaction: Interaction,
        item: str,
        kind: str | None = None,
        off: bool = False,
        character: str | None = None,
    ) -> None:
        await self.dispatcher.write(
            interaction, notice, inventory.equip, item, kind, off, character
        )

    @group.command(description="Hand gear or an item to someone")
    @option("item", "What is given", autocomplete.holdings("item", *edits.GEAR, infused=True))
    @option("to", "Who gets it", autocomplete.anyone)
    @options.count
    @options.character
    async def give(
        self,
        interaction: Interaction,
        item: str,
        to: str,
        count: int | None = None,
        character: str | None = None,
    ) -> None:
        await self.dispatcher.write(interaction, notice, inventory.give, item, to, count, character)

    @group.command(description="Choose your active character")
    @option("character", "Whom you play from now on", autocomplete.own)
    async def use(self, interaction: Interaction, character: str) -> None:
        await self.dispatcher.write(interaction, notice, ownership.use, character)

    @group.command(name="list", description="List the campaign's characters")
    async def everyone(self, interaction: Interaction) -> None:
        await self.dispatcher.read(interaction, sheets.directory, views.directory)

    @group.command(description="Delete a character. /undo brings them back")
    @option("character", "Who is deleted", autocomplete.own)
    async def delete(self, interaction: Interaction, character: str) -> None:
        await self.dispatcher.write(interaction, moved, ownership.delete, character)

    @group.command(description="Mark a character playing, away, retired or dead")
    @option(
        "state",
        "Only those playing join fights, checks, rests and awards",
        autocomplete.fixed(*ownership.STATES),
    )
    @options.character
    async def status(
        self, interaction: Interaction, state: str, character: str | None = None
    ) -> None:
        await self.dispatcher.write(interaction, moved, ownership.status, state, character)

    @group.command(description="GM: hand a character to a player")
    @option("player", "Who plays them from now on")
    @options.character
    async def assign(
        self, interaction: Interaction, player: discord.Member, character: str | None = None
    ) -> None:
        member = player.id, player.display_name, player.bot
        await self.dispatcher.write(interaction, notice, ownership.assign, *member, character)

    @group.command(name="raise", description="Spend XP on a level of a trait")
    @option(
        "trait", "The trait, or where the rules allow it a gift or a fault", autocomplete.for_sale
    )
    @options.character
    @options.force
    async def raise_trait(
        self,
        interaction: Interaction,
        trait: str,
        character: str | None = None,
        force: bool = False,
    ) -> None:
        await self.dispatcher.write(
            interaction, notice, growth.raise_trait, trait, character, force
        )

    @group.command(description="Trade Fudge points for 1 XP")
    @options.character
    async def convert(self, interaction: Interaction, character: str | None = None) -> None:
        await self.dispatcher.write(interaction, notice, growth.convert, character)

    @app_commands.command(description="GM: give XP, Fudge points or loot")
    @option("xp", "XP for each")
    @option("fudge_points", "Fudge points for each")
    @option("item", "An item for each", autocomplete.loot)
    @options.count
    @option("character", "Who gets it, if not the whole party", autocomplete.several)
    async def award(
        self,
        interaction: Interaction,
        xp: int = 0,
        fudge_points: int = 0,
        item: str | None = None,
        count: int | None = None,
        character: str | None = None,
    ) -> None:
        await self.dispatcher.write(
            interaction, notice, awards.award, xp, fudge_points, item, count, character
        )


COG = Characters
