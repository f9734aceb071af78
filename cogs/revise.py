"""Putting a slip right: Fudge points, Change, Details and Undo."""

from functools import partial

from discord import Interaction, app_commands

from bot.cards import revise
from bot.cards.actions import reports
from bot.discord_io.cog import Cog, component, option
from bot.discord_io.dispatcher import in_place
from bot.play import autocomplete
from bot.play.revise import change_menu, fudge_points, replay, undo
from cogs import options


class Revising(Cog):
    @app_commands.command(description="Spend a Fudge point on your latest action")
    @option("roll", "Which of its rolls", autocomplete.fixed(*fudge_points.ROLLS))
    @option("change", "1 for a level up, -1 for a level down")
    @options.character
    @option("target", "Whose roll, where your spell had several targets", autocomplete.anyone)
    async def fudge(
        self,
        interaction: Interaction,
        roll: str,
        change: int,
        character: str | None = None,
        target: str | None = None,
    ) -> None:
        asked = roll, change, character, target
        await self.dispatcher.write(interaction, revise.revised, fudge_points.fudge, *asked)

    @component("fudge")
    async def fudge_menu(self, interaction: Interaction, entry: int) -> None:
        await self.dispatcher.read(interaction, revise.fudge_menu, fudge_points.menu, entry)

    @component("fudge-check")
    async def fudge_menu_for_check(self, interaction: Interaction, check: int) -> None:
        await self.dispatcher.read(
            interaction, revise.fudge_menu, fudge_points.menu_for_check, check
        )

    @component("spend")
    async def spend(
        self, interaction: Interaction, entry: int, character: int, roll: str, change: int
    ) -> None:
        await self.dispatcher.write(
            interaction,
            revise.revised_from_menu,
            fudge_points.spend,
            entry,
            character,
            roll,
            change,
        )

    @component("change")
    async def change_menu(self, interaction: Interaction, entry: int) -> None:
        await self.dispatcher.read(interaction, revise.change_menu, change_menu.menu, entry)

    @component("change-page")
    async def more_targets(self, interaction: Interaction, entry: int, page: int) -> None:
        await self.dispatcher.read(
            interaction, in_place(revise.change_menu), change_menu.menu, entry, page
        )

    async def _more_choices(self, interaction: Interaction, entry: int, page: int) -> None:
        draw = in_place(partial(revise.change_menu, list_page=page))
        await self.dispatcher.read(interaction, draw, change_menu.menu, entry)

    @component("retarget")
    async def retarget(self, interaction: Interaction, entry: int, target: int) -> None:
        await self.dispatcher.write(
            interaction, revise.revised_from_menu, change_menu.change_target, entry, target
        )

    @component("redefend")
    async def redefend(
        self, interaction: Interaction, entry: int, target: int | str, way: int | str
    ) -> None:
        if isinstance(way, int):
            await self._more_choices(interaction, entry, way)
        else:
            await self.dispatcher.write(
                interaction,
                revise.revised_from_menu,
                change_menu.change_defence,
                entry,
                int(target),
                way,
            )

    @component("rearm")
    async def rearm(self, interaction: Interaction, entry: int, _: str, weapon: int | str) -> None:
        if isinstance(weapon, int):
            await self._more_choices(interaction, entry, weapon)
        else:
            await self.dispatcher.write(
                interaction, revise.revised_from_menu, change_menu.change_weapon, entry, weapon
            )

    @component("remodify")
    async def remodify(self, interaction: Interaction, entry: int, modifier: int) -> None:
        await self.dispatcher.write(
            interaction, revise.revised_from_menu, change_menu.change_modifier, entry, modifier
        )

    @component("details")
    async def details(self, interaction: Interaction, entry: int) -> None:
        await self.dispatcher.read(interaction, reports.action, replay.details, entry)

    @app_commands.command(description="Take back the latest change in this channel")
    async def undo(self, interaction: Interaction) -> None:
        await self.dispatcher.write(interaction, revise.undone, undo.undo)

    @component("undo")
    async def undo_card(self, interaction: Interaction, entry: int) -> None:
        await self.dispatcher.write(interaction, revise.undone, undo.undo_card, entry)


COG = Revising
