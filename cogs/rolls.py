"""Rolls, checks, odds and macros."""

from discord import Interaction, app_commands

from bot.cards import odds, rolls
from bot.cards.actions import reports
from bot.cards.notices import notice
from bot.discord_io.cog import Cog, component, option
from bot.discord_io.dispatcher import in_place
from bot.play import autocomplete
from bot.play.odds import chance_of
from bot.play.rolls import group_checks, macros, roll
from cogs import options


class Dice(Cog):
    macro = app_commands.Group(name="macro", description="Rolls that you keep under a name")

    @app_commands.command(description="Roll 4dF, a trait, or any dice")
    @option("what", "A trait, a macro, or notation such as 4dF+2 or 2d6", autocomplete.rollable)
    @options.difficulty
    @options.because
    @options.character
    @options.secret
    @options.dice
    async def roll(
        self,
        interaction: Interaction,
        what: str | None = None,
        vs: str | None = None,
        because: str | None = None,
        character: str | None = None,
        secret: bool = False,
        dice: str | None = None,
    ) -> None:
        await self.dispatcher.write(
            interaction, reports.action, roll.roll, what, vs, because, character, secret, dice
        )

    @app_commands.command(description="Roll a trait against someone else's")
    @option("trait", "The trait that you roll", autocomplete.traits)
    @option("target", "Who opposes you. With level, any name", autocomplete.anyone)
    @option("against", "The trait that they roll, if not the same", autocomplete.listed_traits)
    @option("level", "The level of an opponent who has no sheet", autocomplete.levels)
    @options.modifier
    @options.because
    @options.character
    @options.secret
    @options.dice
    @options.force
    async def oppose(
        self,
        interaction: Interaction,
        trait: str,
        target: str,
        against: str | None = None,
        level: str | None = None,
        modifier: int = 0,
        because: str | None = None,
        character: str | None = None,
        secret: bool = False,
        dice: str | None = None,
        force: bool = False,
    ) -> None:
        asked = trait, target, against, level, modifier, because, character, secret, dice, force
        await self.dispatcher.write(interaction, reports.action, roll.oppose, *asked)

    @app_commands.command(description="GM: ask the party to roll a trait")
    @option("trait", "The trait that they roll", autocomplete.listed_traits)
    @options.difficulty
    @option("who", "Only these, with commas between", autocomplete.several)
    @options.modifier
    @option("blind", "Show the results to the GM alone")
    async def check(
        self,
        interaction: Interaction,
        trait: str,
        vs: str | None = None,
        who: str | None = None,
        modifier: int = 0,
        blind: bool = False,
    ) -> None:
        await self.dispatcher.write(
            interaction, rolls.group_check, group_checks.ask, trait, vs, who, modifier, blind
        )

    @component("roll")
    async def answer_check(self, interaction: Interaction, check: int) -> None:
        await self.dispatcher.write(
            interaction, in_place(rolls.group_check), group_checks.answer, check
        )

    @component("roll-rest")
    async def answer_for_the_rest(self, interaction: Interaction, check: int) -> None:
        await self.dispatcher.write(
            interaction, in_place(rolls.group_check), group_checks.answer, check, for_the_rest=True
        )

    @component("check")
    async def check_details(self, interaction: Interaction, check: int) -> None:
        await self.dispatcher.read(
            interaction, rolls.group_check, group_checks.show, check, private=True
        )

    @app_commands.command(name="odds", description="Your exact chances, in private")
    @option("what", "A trait, notation or a spell", autocomplete.gaugeable)
    @options.difficulty
    @option("target", "Whom you would attack or oppose", autocomplete.anyone)
    @options.weapon
    @options.character
    @options.modifier
    @options.defence
    @options.distance
    @options.damage_type
    @options.because
    async def chances(
        self,
        interaction: Interaction,
        what: str | None = None,
        vs: str | None = None,
        target: str | None = None,
        weapon: str | None = None,
        character: str | None = None,
        modifier: int = 0,
        defence: str | None = None,
        range: int | None = None,
        type: str | None = None,
        because: str | None = None,
    ) -> None:
        asked = what, vs, target, weapon, character, modifier, defence, range, type, because
        await self.dispatcher.read(interaction, odds.odds, chance_of, *asked)

    @macro.command(name="save", description="Keep a roll under a name that /roll takes")
    @option("name", "What to call it")
    @option("what", "The roll, as you would give it to /roll")
    async def save_macro(self, interaction: Interaction, name: str, what: str) -> None:
        await self.dispatcher.write(interaction, notice, macros.save_macro, name, what)

    @macro.command(name="delete", description="Forget a macro")
    @option("name", "Which one", autocomplete.macros)
    async def delete_macro(self, interaction: Interaction, name: str) -> None:
        await self.dispatcher.write(interaction, notice, macros.delete_macro, name)

    @macro.command(name="list", description="Show your macros")
    async def list_macros(self, interaction: Interaction) -> None:
        await self.dispatcher.read(interaction, rolls.macros, macros.list_macros)

    @component("macros")
    async def more_macros(self, interaction: Interaction, page: int) -> None:
        await self.dispatcher.read(interaction, in_place(rolls.macros), macros.list_macros, page)


COG = Dice
