"""Attacks, damage, effects and healing."""

from discord import Interaction, app_commands

from bot.cards.actions import reports
from bot.cards.notices import notice
from bot.discord_io.cog import Cog, component, option
from bot.play import autocomplete
from bot.play.combat import attack, damage, effects, recovery
from cogs import options

_TARGETS = "A name, party, or several with commas"


class Combat(Cog):
    effect = app_commands.Group(name="effect", description="Modifiers that end by themselves")

    @app_commands.command(description="Attack: the rolls, the damage and the wound, in one")
    @option("target", "Who is attacked", autocomplete.anyone)
    @options.weapon
    @options.character
    @options.modifier
    @options.defence
    @options.distance
    @option("infusion", "An infused item whose spell a hit delivers", autocomplete.infusions)
    @options.damage_type
    @options.location
    @options.because
    @options.dice
    @options.force
    async def attack(
        self,
        interaction: Interaction,
        target: str,
        weapon: str | None = None,
        character: str | None = None,
        modifier: int = 0,
        defence: str | None = None,
        range: int | None = None,
        infusion: str | None = None,
        type: str | None = None,
        location: str | None = None,
        because: str | None = None,
        dice: str | None = None,
        force: bool = False,
    ) -> None:
        asked = target, weapon, character, modifier, defence, range, infusion
        more = type, location, because, dice, force
        await self.dispatcher.write(interaction, reports.action, attack.attack, *asked, *more)

    @app_commands.command(description="GM: mark damage from a fall, a trap or anything else")
    @option("target", _TARGETS, autocomplete.several)
    @option("amount", "The damage factor. With soak, defence then comes off it")
    @option("track", "The track that it marks", autocomplete.tracks)
    @options.damage_type
    @option("soak", "Take each target's armour and toughness off the amount")
    @options.location
    @option("worsens", "A toxin gets a level worse after each so many days")
    @options.dice
    async def damage(
        self,
        interaction: Interaction,
        target: str,
        amount: int,
        track: str | None = None,
        type: str | None = None,
        soak: bool = False,
        location: str | None = None,
        worsens: int | None = None,
        dice: str | None = None,
    ) -> None:
        await self.dispatcher.write(
            interaction,
            reports.action,
            damage.damage,
            target,
            amount,
            track,
            type,
            soak,
            location,
            worsens,
            dice,
        )

    @app_commands.command(description="A GM clears a wound, or a healer rolls to treat someone")
    @option("target", "Who is healed", autocomplete.anyone)
    @option("track", "The wound's track", autocomplete.tracks)
    @option("level", "The wound's level, if not the worst", autocomplete.wound_levels)
    @option("healer", "Who rolls to treat them", autocomplete.own)
    @option("type", "The wound's type, under damage_types", autocomplete.wound_types)
    @option("worsens", "GM: in place of healing, set the days between a toxin's worsenings")
    @options.modifier
    @options.dice
    @options.force
    async def heal(
        self,
        interaction: Interaction,
        target: str,
        track: str | None = None,
        level: str | None = None,
        healer: str | None = None,
        type: str | None = None,
        worsens: int | None = None,
        modifier: int = 0,
        dice: str | None = None,
        force: bool = False,
    ) -> None:
        asked = target, track, level, healer, type, modifier, dice, force, worsens
        await self.dispatcher.write(interaction, reports.action_or_notice, recovery.heal, *asked)

    @app_commands.command(description="Rest, and let wounds mend")
    @option("days", "How long: 1 unless you say, and 0 for a short rest")
    @option("character", "Who rests, if not the whole party", autocomplete.own)
    @options.dice
    async def rest(
        self,
        interaction: Interaction,
        days: int = 1,
        character: str | None = None,
        dice: str | None = None,
    ) -> None:
        await self.dispatcher.write(
            interaction, reports.rested, recovery.rest, days, character, dice
        )

    @component("burn")
    async def complicate(
        self, interaction: Interaction, entry: int, character: int, kind: str, infect: int
    ) -> None:
        await self.dispatcher.write(
            interaction,
            reports.action_or_notice,
            recovery.scar_or_infect,
            entry,
            character,
            kind,
            bool(infect),
        )

    @effect.command(name="add", description="Put a modifier or a condition on someone")
    @option("target", _TARGETS, autocomplete.several)
    @option("name", "What it is called, as in Blessed")
    @option("modifier", "What it adds")
    @option(
        "applies_to", "A trait or a kind of roll, if not every trait roll", autocomplete.applies_to
    )
    @option("rounds", "It ends when this turn has come round so many times")
    @option("until", "Another ending. With neither, it lasts until a rest", autocomplete.endings)
    async def add_effect(
        self,
        interaction: Interaction,
        target: str,
        name: str,
        modifier: int = 0,
        applies_to: str | None = None,
        rounds: int | None = None,
        until: str | None = None,
    ) -> None:
        await self.dispatcher.write(
            interaction, notice, effects.add, target, name, modifier, applies_to, rounds, until
        )

    @effect.command(name="remove", description="End an effect now")
    @option("target", _TARGETS, autocomplete.several)
    @option("name", "Which effect", autocomplete.lasting)
    async def remove_effect(self, interaction: Interaction, target: str, name: str) -> None:
        await self.dispatcher.write(interaction, notice, effects.remove, target, name)


COG = Combat
