"""Looking at sheets, and the buttons, menus and forms on them."""

from functools import partial
from typing import Literal

import discord
from discord import Interaction, app_commands

from bot.cards.actions import reports
from bot.cards.character import forms as form_cards
from bot.cards.character import views as sheets
from bot.cards.character.builder import builder_card
from bot.discord_io.cog import Cog, component, option
from bot.discord_io.dispatcher import in_place
from bot.play import autocomplete
from bot.play.character import builder, forms, views
from bot.play.rolls import roll


class Sheets(Cog):
    def menus(self) -> list[app_commands.ContextMenu]:
        return [app_commands.ContextMenu(name="Sheet", callback=self.of_member)]

    @app_commands.command(description="Show a character's sheet")
    @option("character", "Whose, if not your active character's", autocomplete.viewable)
    @option("public", "Show it to the channel")
    async def sheet(
        self, interaction: Interaction, character: str | None = None, public: bool = False
    ) -> None:
        await self.dispatcher.read(interaction, sheets.sheet, views.show, character, public)

    async def of_member(self, interaction: Interaction, member: discord.Member) -> None:
        await self.dispatcher.read(interaction, sheets.sheet, views.of_member, member.id)

    @component("sheet")
    async def turn_page(self, interaction: Interaction, character: int, page: int) -> None:
        await self.dispatcher.read(
            interaction, in_place(sheets.sheet), views.turn_page, character, page
        )

    @component("trait")
    async def roll_trait(
        self, interaction: Interaction, character: int, _: str, trait: int | str
    ) -> None:
        if isinstance(trait, int):
            draw = in_place(partial(sheets.sheet, trait_page=trait))
            await self.dispatcher.read(interaction, draw, views.turn_page, character, 0)
        else:
            await self.dispatcher.write(
                interaction, reports.action, roll.from_sheet, character, trait
            )

    @app_commands.command(description="The party's wounds, effects and points at a glance")
    async def party(self, interaction: Interaction) -> None:
        await self.dispatcher.read(interaction, sheets.party, views.party)

    @component("party")
    async def more_party(self, interaction: Interaction, page: int) -> None:
        await self.dispatcher.read(interaction, in_place(sheets.party), views.party, page)

    @component("characters")
    async def more_characters(self, interaction: Interaction, page: int) -> None:
        await self.dispatcher.read(interaction, in_place(sheets.directory), views.directory, page)

    @component("edit")
    async def edit(self, interaction: Interaction, character: int) -> None:
        await self.dispatcher.open_form(
            interaction, form_cards.form_or_file, forms.edit_form_by_id, character
        )

    @component("paper")
    async def submit(
        self,
        interaction: Interaction,
        purpose: Literal["new", "edit", "import"],
        npc: int,
        character: int,
        since: int,
        insist: int,
        boxes: dict[str, str],
    ) -> None:
        form = forms.SheetForm(
            purpose=purpose,
            npc=bool(npc),
            character=character,
            since=since,
            insist=bool(insist),
            boxes=boxes,
        )
        await self.dispatcher.write(interaction, form_cards.made, forms.submit, form)

    @component("draft")
    async def reopen(self, interaction: Interaction, draft: int) -> None:
        await self.dispatcher.open_form(interaction, form_cards.sheet_form, forms.reopen, draft)

    @component("insist")
    async def insist(self, interaction: Interaction, draft: int) -> None:
        await self.dispatcher.write(
            interaction, in_place(form_cards.made), forms.submit_anyway, draft
        )

    @component("build")
    async def build(self, interaction: Interaction, character: int) -> None:
        await self.dispatcher.read(interaction, in_place(builder_card), builder.show, character)

    @component("shelf")
    async def section(
        self, interaction: Interaction, character: int, section: str, page: int = 0
    ) -> None:
        await self.dispatcher.read(
            interaction, in_place(builder_card), builder.show, character, section, page
        )

    @component("ware")
    async def pick(
        self,
        interaction: Interaction,
        character: int,
        section: str,
        page: int,
        _menu: int,  # the ids on one message must differ
        choice: str,
        wanted: int,
    ) -> None:
        picked = character, section, page, choice, bool(wanted)
        await self.dispatcher.write(interaction, in_place(builder_card), builder.pick, *picked)

    @component("level")
    async def set_level(
        self,
        interaction: Interaction,
        character: int,
        section: str,
        page: int,
        trait: str,
        level: int,
        _button: str,
    ) -> None:
        step = character, section, page, trait, level
        await self.dispatcher.write(interaction, in_place(builder_card), builder.set_level, *step)


COG = Sheets
