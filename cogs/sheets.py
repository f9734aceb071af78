"""Looking at sheets, and the buttons, menus and forms on them."""

from functools import partial
from typing import Literal

import discord
from discord import Interaction, app_commands

from bot.cards import actions, sheets
from bot.cards import making as forms
from bot.cards.building import workbench
from bot.desk.desk import in_place
from bot.desk.wiring import Cog, component, option
from bot.play import building, making, rolls, suggesting, viewing


class Sheets(Cog):
    def menus(self) -> list[app_commands.ContextMenu]:
        return [app_commands.ContextMenu(name="Sheet", callback=self.of_member)]

    @app_commands.command(description="Show a character's sheet")
    @option("character", "Whose, if not your active character's", suggesting.viewable)
    @option("public", "Show it to the channel")
    async def sheet(
        self, interaction: Interaction, character: str | None = None, public: bool = False
    ) -> None:
        await self.desk.look(interaction, sheets.sheet, viewing.show, character, public)

    async def of_member(self, interaction: Interaction, member: discord.Member) -> None:
        await self.desk.look(interaction, sheets.sheet, viewing.of_member, member.id)

    @component("sheet")
    async def turn_page(self, interaction: Interaction, character: int, page: int) -> None:
        await self.desk.look(
            interaction, in_place(sheets.sheet), viewing.turn_page, character, page
        )

    @component("trait")
    async def roll_trait(
        self, interaction: Interaction, character: int, _: str, trait: int | str
    ) -> None:
        if isinstance(trait, int):
            draw = in_place(partial(sheets.sheet, trait_page=trait))
            await self.desk.look(interaction, draw, viewing.turn_page, character, 0)
        else:
            await self.desk.act(interaction, actions.action, rolls.from_sheet, character, trait)

    @app_commands.command(description="The party's wounds, effects and points at a glance")
    async def party(self, interaction: Interaction) -> None:
        await self.desk.look(interaction, sheets.party, viewing.party)

    @component("party")
    async def more_party(self, interaction: Interaction, page: int) -> None:
        await self.desk.look(interaction, in_place(sheets.party), viewing.party, page)

    @component("characters")
    async def more_characters(self, interaction: Interaction, page: int) -> None:
        await self.desk.look(interaction, in_place(sheets.directory), viewing.everyone, page)

    @component("edit")
    async def edit(self, interaction: Interaction, character: int) -> None:
        await self.desk.ask(interaction, forms.form_or_file, making.current_of, character)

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
        paper = making.Paper(
            purpose=purpose,
            npc=bool(npc),
            character=character,
            since=since,
            insist=bool(insist),
            boxes=boxes,
        )
        await self.desk.act(interaction, forms.made, making.submit, paper)

    @component("draft")
    async def reopen(self, interaction: Interaction, draft: int) -> None:
        await self.desk.ask(interaction, forms.form, making.reopen, draft)

    @component("insist")
    async def insist(self, interaction: Interaction, draft: int) -> None:
        await self.desk.act(interaction, in_place(forms.made), making.insist, draft)

    @component("build")
    async def build(self, interaction: Interaction, character: int) -> None:
        await self.desk.look(interaction, in_place(workbench), building.bench, character)

    @component("shelf")
    async def shelf(
        self, interaction: Interaction, character: int, shelf: str, page: int = 0
    ) -> None:
        await self.desk.look(
            interaction, in_place(workbench), building.bench, character, shelf, page
        )

    @component("ware")
    async def pick(
        self,
        interaction: Interaction,
        character: int,
        shelf: str,
        page: int,
        _menu: int,  # the ids on one message must differ
        ware: str,
        wanted: int,
    ) -> None:
        picked = character, shelf, page, ware, bool(wanted)
        await self.desk.act(interaction, in_place(workbench), building.pick, *picked)

    @component("level")
    async def set_level(
        self,
        interaction: Interaction,
        character: int,
        shelf: str,
        page: int,
        trait: str,
        level: int,
        _button: str,
    ) -> None:
        step = character, shelf, page, trait, level
        await self.desk.act(interaction, in_place(workbench), building.set_level, *step)


COG = Sheets
