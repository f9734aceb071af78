"""Attacks, damage, effects, healing and machines."""

from bot.cards import combat as cards
from bot.cards import routes
from bot.cards.actions import reports
from bot.cards.character.views import sheet
from bot.cards.notices import notice
from bot.discord_io.cog import Cog, command, group, option
from bot.discord_io.handlers import open_form, read, write
from bot.discord_io.routing import on_submit, on_tap
from bot.play import autocomplete
from bot.play.combat import attack, damage, effects, machines, recovery, share_damage
from cogs import options

_SEVERAL_OWN = autocomplete.comma_list(autocomplete.own)


class Combat(Cog):
    attack_command = command(
        "attack",
        "Attack: the rolls, the damage and the wound, in one",
        write(attack.attack, reports.action),
        target=option("Who is attacked, or several with commas", autocomplete.attack_targets),
        weapon=options.WEAPON,
        character=options.PERFORMER,
        modifier=options.MODIFIER,
        defence=options.DEFENCE,
        distance=options.DISTANCE,
        infusion=option("An infused item whose spell a hit delivers", autocomplete.infusions),
        damage_type=options.DAMAGE_TYPE,
        location=options.LOCATION,
        because=options.BECAUSE,
        pull=options.PULL,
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
        character=option("Who rests, if not the whole party", _SEVERAL_OWN),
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
            name=option(
                "A condition, which brings its rules, or any name", autocomplete.conditions
            ),
            modifier=option("What it adds"),
            applies_to=option(
                "A trait or a kind of roll, if not every trait roll", autocomplete.applies_to
            ),
            rounds=option("It ends when this turn has come round so many times"),
            until=option(
                "Another ending, if not the condition's own or a rest",
                autocomplete.endings,
            ),
        ),
        command(
            "remove",
            "End an effect now",
            write(effects.remove, notice),
            target=options.TARGETS,
            name=option("Which effect", autocomplete.active_effects),
        ),
    )
    armour_command = command(
        "armour",
        "Work out the armour that a creature or a machine can carry",
        read(machines.armour_load, cards.armour_load),
        weight=option("The class of armour, from None to Very Heavy", autocomplete.armour_classes),
        era=option("When it was made, if not in the Iron Age", autocomplete.eras),
        strength=option("The wearer's Strength scale, or a machine's Power"),
        volume=option("The wearer's Volume scale, if not the same"),
        character=option("Take the figures from this sheet", autocomplete.own),
    )
    machine_commands = group(
        "machine",
        "Vehicles and robots",
        command(
            "make",
            "GM: make a machine, or turn a sheet into one",
            write(machines.make, sheet),
            name=option("What it is called"),
            mass=option("Its Mass, which is its Scale"),
            build=option("What kind of machine it is", autocomplete.builds),
            weight=option(
                "The class of armour that it carries", autocomplete.armour_classes, name="armour"
            ),
            era=option("When that was made, if not in the Iron Age", autocomplete.eras),
            structure=option("Its Structure, if not the build's"),
            power=option("Its Power, if not the build's"),
            volume=option("Its Volume, if not the build's"),
        ),
        command(
            "board",
            "Get into a machine",
            write(machines.board, notice),
            machine=option("Which one", autocomplete.anyone),
            who=option("Who gets in, if not your active character", autocomplete.several),
        ),
        command(
            "leave",
            "Get out of a machine",
            write(machines.leave, notice),
            machine=option("Which one", autocomplete.anyone),
            who=option("Who gets out, if not your active character", autocomplete.several),
        ),
    )
    bindings = (
        on_tap(routes.scar_or_infect)(write(recovery.scar_or_infect, reports.action_or_notice)),
        on_tap(routes.open_share_form)(open_form(share_damage.form, cards.share_form)),
        on_submit(routes.share_form)(write(share_damage.share, cards.shared)),
        on_tap(routes.reopen_share_form)(open_form(share_damage.reopen, cards.share_form)),
    )
