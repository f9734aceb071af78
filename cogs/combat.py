"""Attacks, damage, effects and healing."""

from bot.cards import routes
from bot.cards.actions import reports
from bot.cards.notices import notice
from bot.discord_io.cog import Cog, command, group, option
from bot.discord_io.handlers import write
from bot.discord_io.routing import on_tap
from bot.play import autocomplete
from bot.play.combat import attack, damage, effects, recovery
from cogs import options


class Combat(Cog):
    attack_command = command(
        "attack",
        "Attack: the rolls, the damage and the wound, in one",
        write(attack.attack, reports.action),
        target=option("Who is attacked", autocomplete.anyone),
        weapon=options.WEAPON,
        character=options.CHARACTER,
        modifier=options.MODIFIER,
        defence=options.DEFENCE,
        distance=options.DISTANCE,
        infusion=option("An infused item whose spell a hit delivers", autocomplete.infusions),
        damage_type=options.DAMAGE_TYPE,
        location=options.LOCATION,
        because=options.BECAUSE,
        dice=options.DICE,
        force=options.FORCE,
    )
    damage_command = command(
        "damage",
        "GM: mark damage from a fall, a trap or anything else",
        write(damage.damage, reports.action),
        target=options.TARGETS,
        amount=option("The damage factor. With soak, defence then comes off it"),
        track=option("The track that it marks", autocomplete.tracks),
        damage_type=options.DAMAGE_TYPE,
        soak=option("Take each target's armour and toughness off the amount"),
        location=options.LOCATION,
        worsens=option("A toxin gets a level worse after each so many days"),
        dice=options.DICE,
    )
    heal_command = command(
        "heal",
        "A GM clears a wound, or a healer rolls to treat someone",
        write(recovery.heal, reports.action_or_notice),
        target=option("Who is healed", autocomplete.anyone),
        track=option("The wound's track", autocomplete.tracks),
        level=option("The wound's level, if not the worst", autocomplete.wound_levels),
        healer=option("Who rolls to treat them", autocomplete.own),
        wound_type=options.WOUND_TYPE,
        worsens=option("GM: in place of healing, set the days between a toxin's worsenings"),
        modifier=options.MODIFIER,
        dice=options.DICE,
        force=options.FORCE,
    )
    rest_command = command(
        "rest",
        "Rest, and let wounds mend",
        write(recovery.rest, reports.rested),
        days=option("How long: 1 unless you say, and 0 for a short rest"),
        character=option("Who rests, if not the whole party", autocomplete.own),
        dice=options.DICE,
    )
    effect_commands = group(
        "effect",
        "Modifiers that end by themselves",
        command(
            "add",
            "Put a modifier or a condition on someone",
            write(effects.add, notice),
            target=options.TARGETS,
            name=option("What it is called, as in Blessed"),
            modifier=option("What it adds"),
            applies_to=option(
                "A trait or a kind of roll, if not every trait roll", autocomplete.applies_to
            ),
            rounds=option("It ends when this turn has come round so many times"),
            until=option(
                "Another ending. With neither, it lasts until a rest", autocomplete.endings
            ),
        ),
        command(
            "remove",
            "End an effect now",
            write(effects.remove, notice),
            target=options.TARGETS,
            name=option("Which effect", autocomplete.lasting),
        ),
    )
    bindings = (
        on_tap(routes.scar_or_infect)(write(recovery.scar_or_infect, reports.action_or_notice)),
    )
