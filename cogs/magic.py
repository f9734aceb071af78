"""`/cast` and `/magic`."""

from discord import Interaction, app_commands

from bot.cards.actions import reports
from bot.cards.magic import designed, spellbook
from bot.cards.notices import notice
from bot.discord_io.cog import Cog, component, option
from bot.discord_io.dispatcher import in_place
from bot.play import autocomplete
from bot.play.magic import cast, design, infuse
from bot.play.magic import spellbook as books
from cogs import options


class Magic(Cog):
    group = app_commands.Group(name="magic", description="Spells, and what is done with them")

    @app_commands.command(description="Cast a spell")
    @option("spell", "What is cast", autocomplete.spells)
    @option("target", "A name, party, or several with commas", autocomplete.several)
    @options.character
    @options.modifier
    @options.defence
    @option("recipient", "Who gets drained magic, if not the caster", autocomplete.anyone)
    @options.damage_type
    @option("track", "The track that it marks, as in Non-Lethal", autocomplete.tracks)
    @options.location
    @option("difficulty", "GM: the difficulty of a spell made up on the spot", autocomplete.levels)
    @option("save", "GM: the save against a spell made up on the spot", autocomplete.saves)
    @option("damage", "GM: the damage of a spell made up on the spot")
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
        location: str | None = None,
        difficulty: str | None = None,
        save: str | None = None,
        damage: int | None = None,
        dice: str | None = None,
        force: bool = False,
    ) -> None:
        asked = spell, target, character, modifier, defence, recipient, type, track, location
        invention = cast.Invention(difficulty, save, damage)
        await self.dispatcher.write(
            interaction, reports.action, cast.cast, *asked, invention, dice, force
        )

    @group.command(description="Store a spell and its roll in an item")
    @option("spell", "What is stored", autocomplete.spells)
    @option(
        "item",
        "What holds it. One not on the sheet is added",
        autocomplete.holdings("item", "weapon"),
    )
    @option("material", "What the item is made of", autocomplete.materials)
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
        await self.dispatcher.write(interaction, reports.action, infuse.infuse, *asked)

    @group.command(description="Let someone cast on your magic until a rest")
    @option("target", "Who borrows it", autocomplete.anyone)
    @options.character
    @options.force
    async def lend(
        self,
        interaction: Interaction,
        target: str,
        character: str | None = None,
        force: bool = False,
    ) -> None:
        await self.dispatcher.write(interaction, notice, infuse.lend, target, character, force)

    @group.command(description="Design a spell from a College and a Realm, and see its cost")
    @option("name", "What it is called")
    @option("college", "What it does", autocomplete.design_parts("colleges"))
    @option("realm", "What it does it to", autocomplete.design_parts("realms"))
    @option(
        "effect", "How strong it is, and how hard to cast", autocomplete.design_parts("effects")
    )
    @option("duration", "How long it lasts", autocomplete.design_parts("durations"))
    @option("casting_time", "How long it takes", autocomplete.design_parts("casting_times"))
    @option("range", "How far it reaches", autocomplete.design_parts("ranges"))
    @option("size", "The Scale of what it affects")
    @option("kind", "What it does in a fight", autocomplete.fixed(*design.KINDS))
    @option("component", "An item that each cast uses up", autocomplete.holdings("item"))
    @option("type", "The wound's type, under damage_types", autocomplete.wound_types)
    @options.character
    async def design(
        self,
        interaction: Interaction,
        name: str,
        college: str,
        realm: str,
        effect: str,
        duration: str | None = None,
        casting_time: str | None = None,
        range: str | None = None,
        size: int = 0,
        kind: str | None = None,
        component: str | None = None,
        type: str | None = None,
        character: str | None = None,
    ) -> None:
        sketch = design.Sketch(
            college=college,
            realm=realm,
            effect=effect,
            duration=duration,
            casting_time=casting_time,
            range=range,
            size=size,
            kind=kind,
            component=component,
            wound_type=type,
        )
        await self.dispatcher.write(interaction, designed, design.design, name, sketch, character)

    @group.command(description="Forget a spell that you designed")
    @option("spell", "Which one", autocomplete.designs)
    @options.character
    async def forget(
        self, interaction: Interaction, spell: str, character: str | None = None
    ) -> None:
        await self.dispatcher.write(interaction, notice, design.forget, spell, character)

    @group.command(description="GM: bind a spell to an item, or fill a powerstone")
    @option(
        "item",
        "What holds it. One not on the sheet is added",
        autocomplete.holdings("item", "weapon"),
    )
    @option("mana", "What it gives to each cast, or what a powerstone holds")
    @option(
        "spell", "The spell that it pays for. With none, it is a powerstone", autocomplete.spells
    )
    @options.character
    async def enchant(
        self,
        interaction: Interaction,
        item: str,
        mana: int,
        spell: str | None = None,
        character: str | None = None,
    ) -> None:
        await self.dispatcher.write(
            interaction, notice, design.enchant, item, mana, spell, character
        )

    @group.command(name="list", description="Show what a character can cast")
    @options.character
    async def spells(self, interaction: Interaction, character: str | None = None) -> None:
        await self.dispatcher.read(interaction, spellbook, books.show, character)

    @component("spells")
    async def more_spells(self, interaction: Interaction, character: int, page: int) -> None:
        await self.dispatcher.read(
            interaction, in_place(spellbook), books.by_id, character=character, page=page
        )


COG = Magic
