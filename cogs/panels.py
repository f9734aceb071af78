"""The tracker's Attack, Cast and Sheet buttons, and the panels that they open."""

from functools import partial
from typing import Any

from discord import Interaction

from bot.cards.actions import reports
from bot.cards.character import views as views_cards
from bot.cards.fight import panels as pickers
from bot.discord_io.cog import Cog, component
from bot.discord_io.dispatcher import in_place
from bot.play.character import views
from bot.play.fight import panels
from bot.play.fight.panels import PanelId


def _picked(choice: int | str) -> tuple[str, int]:
    """A paged menu gives what was chosen, or the number of the page that was asked for."""
    return ("", choice) if isinstance(choice, int) else (choice, 0)


class Panels(Cog):
    @component("attack")
    async def open_attack(self, interaction: Interaction, fight: int) -> None:
        await self.dispatcher.read(interaction, pickers.panel, panels.open_attack, fight)

    @component("arm")
    async def pick_weapon(
        self,
        interaction: Interaction,
        fight: int,
        turn: int,
        panel: int,
        who: int,
        _: str,
        choice: int | str,
    ) -> None:
        weapon, page = _picked(choice)
        draw = in_place(partial(pickers.attack_panel, list_page=page))
        await self.dispatcher.read(
            interaction, draw, panels.attack_panel, PanelId(fight, turn, panel), who, weapon
        )

    @component("aim")
    async def more_targets(
        self,
        interaction: Interaction,
        fight: int,
        turn: int,
        panel: int,
        who: int,
        weapon: str,
        page: int,
    ) -> None:
        asked = PanelId(fight, turn, panel), who, weapon, page
        await self.dispatcher.read(
            interaction, in_place(pickers.attack_panel), panels.attack_panel, *asked
        )

    @component("mob")
    async def more_mob(
        self, interaction: Interaction, fight: int, turn: int, panel: int, start: int, page: int
    ) -> None:
        asked = PanelId(fight, turn, panel), start, page
        await self.dispatcher.read(
            interaction, in_place(pickers.mob_panel), panels.mob_panel, *asked
        )

    @component("hit")
    async def attack(
        self,
        interaction: Interaction,
        fight: int,
        turn: int,
        panel: int,
        who: int,
        weapon: str,
        target: int,
    ) -> None:
        await self.dispatcher.write(
            interaction,
            reports.action,
            panels.attack,
            PanelId(fight, turn, panel),
            who,
            weapon,
            target,
        )

    @component("hit-listed")
    async def attack_listed(self, interaction: Interaction, _: int, *chosen: Any) -> None:
        await self.attack(interaction, *chosen)

    @component("magic")
    async def open_cast(self, interaction: Interaction, fight: int) -> None:
        await self.dispatcher.read(interaction, pickers.cast_panel, panels.open_cast, fight)

    @component("spell")
    async def pick_spell(
        self,
        interaction: Interaction,
        fight: int,
        turn: int,
        panel: int,
        who: int,
        _: str,
        choice: int | str,
    ) -> None:
        spell, page = _picked(choice)
        draw = in_place(partial(pickers.cast_panel, list_page=page))
        await self.dispatcher.read(
            interaction, draw, panels.cast_panel, PanelId(fight, turn, panel), who, spell
        )

    @component("point")
    async def more_spell_targets(
        self,
        interaction: Interaction,
        fight: int,
        turn: int,
        panel: int,
        who: int,
        spell: str,
        page: int,
    ) -> None:
        asked = PanelId(fight, turn, panel), who, spell, page
        await self.dispatcher.read(
            interaction, in_place(pickers.cast_panel), panels.cast_panel, *asked
        )

    @component("cast")
    async def cast(
        self,
        interaction: Interaction,
        fight: int,
        turn: int,
        panel: int,
        who: int,
        spell: str,
        target: int,
    ) -> None:
        await self.dispatcher.write(
            interaction,
            reports.action,
            panels.cast,
            PanelId(fight, turn, panel),
            who,
            spell,
            target,
        )

    @component("cast-listed")
    async def cast_listed(self, interaction: Interaction, _: int, *chosen: Any) -> None:
        await self.cast(interaction, *chosen)

    @component("own-sheet")
    async def open_sheet(self, interaction: Interaction) -> None:
        await self.dispatcher.read(interaction, views_cards.sheet, views.open_sheet)


COG = Panels
