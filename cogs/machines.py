"""The `armour_scale` module's commands, and the Share button."""

from discord import Interaction, app_commands

from bot.cards import combat as cards
from bot.cards.character import views
from bot.cards.notices import notice
from bot.discord_io.cog import Cog, component, option
from bot.play import autocomplete
from bot.play.combat import machines, share_damage


class Machines(Cog):
    group = app_commands.Group(name="machine", description="Vehicles and robots")

    @app_commands.command(description="Work out the armour that a creature or a machine can carry")
    @option("weight", "The class of armour, from None to Very Heavy", autocomplete.armour_classes)
    @option("era", "When it was made, if not in the Iron Age", autocomplete.eras)
    @option("strength", "The wearer's Strength scale, or a machine's Power")
    @option("volume", "The wearer's Volume scale, if not the same")
    @option("character", "Take the figures from this sheet", autocomplete.own)
    async def armour(
        self,
        interaction: Interaction,
        weight: str,
        era: str | None = None,
        strength: int | None = None,
        volume: int | None = None,
        character: str | None = None,
    ) -> None:
        await self.dispatcher.read(
            interaction, cards.load, machines.armour_load, weight, era, strength, volume, character
        )

    @group.command(description="GM: make a machine, or turn a sheet into one")
    @option("name", "What it is called")
    @option("mass", "Its Mass, which is its Scale")
    @option("build", "What kind of machine it is", autocomplete.builds)
    @option("armour", "The class of armour that it carries", autocomplete.armour_classes)
    @option("era", "When that was made, if not in the Iron Age", autocomplete.eras)
    @option("structure", "Its Structure, if not the build's")
    @option("power", "Its Power, if not the build's")
    @option("volume", "Its Volume, if not the build's")
    async def make(
        self,
        interaction: Interaction,
        name: str,
        mass: int,
        build: str,
        armour: str | None = None,
        era: str | None = None,
        structure: int | None = None,
        power: int | None = None,
        volume: int | None = None,
    ) -> None:
        asked = name, mass, build, armour, era, (structure, power, volume)
        await self.dispatcher.write(interaction, views.sheet, machines.make, *asked)

    @group.command(description="Get into a machine")
    @option("machine", "Which one", autocomplete.anyone)
    @option("who", "Who gets in, if not your active character", autocomplete.several)
    async def board(self, interaction: Interaction, machine: str, who: str | None = None) -> None:
        await self.dispatcher.write(interaction, notice, machines.board, machine, who)

    @group.command(description="Get out of a machine")
    @option("machine", "Which one", autocomplete.anyone)
    @option("who", "Who gets out, if not your active character", autocomplete.several)
    async def leave(self, interaction: Interaction, machine: str, who: str | None = None) -> None:
        await self.dispatcher.write(interaction, notice, machines.leave, machine, who)

    @component("share")
    async def share(self, interaction: Interaction, entry: int, blow: int) -> None:
        await self.dispatcher.open_form(
            interaction, cards.share_form, share_damage.form, entry, blow
        )

    @component("shares")
    async def submit(
        self, interaction: Interaction, entry: int, blow: int, boxes: dict[str, str]
    ) -> None:
        await self.dispatcher.write(
            interaction, cards.shared, share_damage.share, entry, blow, boxes["shares"]
        )

    @component("share-draft")
    async def reopen(self, interaction: Interaction, draft: int) -> None:
        await self.dispatcher.open_form(interaction, cards.share_form, share_damage.reopen, draft)


COG = Machines
