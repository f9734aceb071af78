"""`/character`: making, changing and handing over characters."""

from functools import partial

import discord
from discord import Interaction, app_commands

from bot.cards import making as forms
from bot.cards import refusals, sheets
from bot.cards.building import workbench
from bot.cards.notices import notice
from bot.cards.tracker import moved
from bot.desk.wiring import Cog, option, upload
from bot.play import (
    amending,
    belongings,
    building,
    editing,
    growth,
    making,
    seats,
    suggesting,
    viewing,
)
from cogs import options


class Characters(Cog):
    group = app_commands.Group(name="character", description="Make and change characters")

    @group.command(description="Make a character in a form, and then from menus")
    @option("template", "A ready-made start", suggesting.templates)
    @option("npc", "GM: make an NPC")
    async def new(
        self, interaction: Interaction, template: str | None = None, npc: bool = False
    ) -> None:
        await self.desk.ask(interaction, forms.form, making.blank, template, npc)

    @group.command(description="Rewrite a sheet in a form")
    @options.character
    async def edit(self, interaction: Interaction, character: str | None = None) -> None:
        await self.desk.ask(interaction, forms.form_or_file, making.current, character)

    @group.command(description="Pick skills, gifts, faults and gear from menus")
    @options.character
    async def build(self, interaction: Interaction, character: str | None = None) -> None:
        await self.desk.look(interaction, workbench, building.open_bench, character)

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
        read = partial(making.bring_in, npc=npc, replace=replace)
        if file and text:
            await self.desk.tell(interaction, refusals.FILE_AND_TEXT)
        elif file:
            await self.desk.take_in(interaction, forms.made, upload(file), read)
        elif text:
            await self.desk.act(interaction, forms.made, read, text)
        else:
            await self.desk.ask(interaction, forms.form, making.paste, npc, replace)

    @group.command(description="Get a sheet as a file")
    @options.character
    @option("text", "As text to edit, in place of JSON that keeps everything")
    async def export(
        self, interaction: Interaction, character: str | None = None, text: bool = False
    ) -> None:
        await self.desk.look(interaction, sheets.export, viewing.export, character, text)

    @group.command(name="set", description="Set a trait's level, or another part of the sheet")
    @option("trait", "A trait, or Name, Scale, XP, Casting, Domains and so on", suggesting.settable)
    @option("level", "As in Good or +1", suggesting.levels)
    @options.character
    async def set_trait(
        self, interaction: Interaction, trait: str, level: str, character: str | None = None
    ) -> None:
        await self.desk.act(interaction, notice, amending.set_trait, trait, level, character)

    @group.command(description="Add a gift, a fault, gear, a skill or an item")
    @option("item", "Its name. Gear of your own is written Name (+2)", suggesting.catalogue)
    @option("kind", "What it is, if it isn't in the lists", suggesting.fixed(*editing.KINDS))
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
        await self.desk.act(interaction, notice, amending.add, item, kind, count, character)

    @group.command(description="Take something off a sheet")
    @option(
        "item", "A gift, a fault, gear, a skill or an item", suggesting.holdings(*editing.KINDS)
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
        await self.desk.act(interaction, notice, amending.remove, item, count, character)

    @group.command(description="Wield a weapon, or put on armour or a shield")
    @option("item", "Something on the sheet", suggesting.holdings("item", *editing.GEAR))
    @option("kind", "What it is, if it isn't in the lists", suggesting.fixed(*editing.GEAR))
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
        await self.desk.act(interaction, notice, belongings.equip, item, kind, off, character)

    @group.command(description="Hand gear or an item to someone")
    @option("item", "What is given", suggesting.holdings("item", *editing.GEAR, infused=True))
    @option("to", "Who gets it", suggesting.anyone)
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
        await self.desk.act(interaction, notice, belongings.give, item, to, count, character)

    @group.command(description="Choose your active character")
    @option("character", "Whom you play from now on", suggesting.own)
    async def use(self, interaction: Interaction, character: str) -> None:
        await self.desk.act(interaction, notice, seats.use, character)

    @group.command(name="list", description="List the campaign's characters")
    async def everyone(self, interaction: Interaction) -> None:
        await self.desk.look(interaction, sheets.directory, viewing.everyone)

    @group.command(description="Delete a character. /undo brings them back")
    @option("character", "Who is deleted", suggesting.own)
    async def delete(self, interaction: Interaction, character: str) -> None:
        await self.desk.act(interaction, moved, seats.delete, character)

    @group.command(description="Mark a character playing, away, retired or dead")
    @option(
        "state",
        "Only those playing join fights, checks, rests and awards",
        suggesting.fixed(*seats.STATES),
    )
    @options.character
    async def status(
        self, interaction: Interaction, state: str, character: str | None = None
    ) -> None:
        await self.desk.act(interaction, moved, seats.status, state, character)

    @group.command(description="GM: hand a character to a player")
    @option("player", "Who plays them from now on")
    @options.character
    async def assign(
        self, interaction: Interaction, player: discord.Member, character: str | None = None
    ) -> None:
        member = player.id, player.display_name, player.bot
        await self.desk.act(interaction, notice, seats.assign, *member, character)

    @group.command(name="raise", description="Spend XP on a level of a trait")
    @option(
        "trait", "The trait, or where the rules allow it a gift or a fault", suggesting.for_sale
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
        await self.desk.act(interaction, notice, growth.raise_trait, trait, character, force)

    @group.command(description="Trade Fudge points for 1 XP")
    @options.character
    async def convert(self, interaction: Interaction, character: str | None = None) -> None:
        await self.desk.act(interaction, notice, growth.convert, character)

    @app_commands.command(description="GM: give XP, Fudge points or loot")
    @option("xp", "XP for each")
    @option("fudge_points", "Fudge points for each")
    @option("item", "An item for each", suggesting.loot)
    @options.count
    @option("character", "Who gets it, if not the whole party", suggesting.several)
    async def award(
        self,
        interaction: Interaction,
        xp: int = 0,
        fudge_points: int = 0,
        item: str | None = None,
        count: int | None = None,
        character: str | None = None,
    ) -> None:
        await self.desk.act(
            interaction, notice, growth.award, xp, fudge_points, item, count, character
        )


COG = Characters
