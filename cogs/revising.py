"""Putting a slip right: Fudge points, Change, Details and Undo."""

from functools import partial

from discord import Interaction, app_commands

from bot.cards import actions, pickers
from bot.desk.desk import in_place
from bot.desk.wiring import Cog, component, option
from bot.play import changing, fudging, revising, suggesting, undoing
from cogs import options


class Revising(Cog):
    @app_commands.command(description="Spend a Fudge point on your latest action")
    @option("roll", "Which of its rolls", suggesting.fixed(*fudging.ROLLS))
    @option("change", "1 for a level up, -1 for a level down")
    @options.character
    @option("target", "Whose roll, where your spell had several targets", suggesting.anyone)
    async def fudge(
        self,
        interaction: Interaction,
        roll: str,
        change: int,
        character: str | None = None,
        target: str | None = None,
    ) -> None:
        asked = roll, change, character, target
        await self.desk.act(interaction, actions.revised, fudging.fudge, *asked)

    @component("fudge")
    async def fudge_menu(self, interaction: Interaction, entry: int) -> None:
        await self.desk.look(interaction, pickers.fudge_menu, fudging.menu, entry)

    @component("fudge-check")
    async def fudge_menu_for_check(self, interaction: Interaction, check: int) -> None:
        await self.desk.look(interaction, pickers.fudge_menu, fudging.menu_for_check, check)

    @component("spend")
    async def spend(
        self, interaction: Interaction, entry: int, character: int, roll: str, change: int
    ) -> None:
        await self.desk.act(
            interaction, actions.revised_from_menu, fudging.spend, entry, character, roll, change
        )

    @component("change")
    async def change_menu(self, interaction: Interaction, entry: int) -> None:
        await self.desk.look(interaction, pickers.change_menu, changing.menu, entry)

    @component("change-page")
    async def more_targets(self, interaction: Interaction, entry: int, page: int) -> None:
        await self.desk.look(interaction, in_place(pickers.change_menu), changing.menu, entry, page)

    async def _more_choices(self, interaction: Interaction, entry: int, page: int) -> None:
        draw = in_place(partial(pickers.change_menu, list_page=page))
        await self.desk.look(interaction, draw, changing.menu, entry)

    @component("retarget")
    async def retarget(self, interaction: Interaction, entry: int, target: int) -> None:
        await self.desk.act(
            interaction, actions.revised_from_menu, changing.retarget, entry, target
        )

    @component("redefend")
    async def redefend(
        self, interaction: Interaction, entry: int, target: int | str, way: int | str
    ) -> None:
        if isinstance(way, int):
            await self._more_choices(interaction, entry, way)
        else:
            await self.desk.act(
                interaction, actions.revised_from_menu, changing.redefend, entry, int(target), way
            )

    @component("rearm")
    async def rearm(self, interaction: Interaction, entry: int, _: str, weapon: int | str) -> None:
        if isinstance(weapon, int):
            await self._more_choices(interaction, entry, weapon)
        else:
            await self.desk.act(
                interaction, actions.revised_from_menu, changing.rearm, entry, weapon
            )

    @component("remodify")
    async def remodify(self, interaction: Interaction, entry: int, modifier: int) -> None:
        await self.desk.act(
            interaction, actions.revised_from_menu, changing.remodify, entry, modifier
        )

    @component("details")
    async def details(self, interaction: Interaction, entry: int) -> None:
        await self.desk.look(interaction, actions.action, revising.details, entry)

    @app_commands.command(description="Take back the latest change in this channel")
    async def undo(self, interaction: Interaction) -> None:
        await self.desk.act(interaction, actions.undone, undoing.undo)

    @component("undo")
    async def undo_card(self, interaction: Interaction, entry: int) -> None:
        await self.desk.act(interaction, actions.undone, undoing.undo_card, entry)


COG = Revising
