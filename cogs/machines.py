"""The `armour_scale` module's commands, and the Share button."""

from bot.cards import combat as cards
from bot.cards import routes
from bot.cards.character.views import sheet
from bot.cards.notices import notice
from bot.discord_io.cog import Cog, command, group, option
from bot.discord_io.handlers import open_form, read, write
from bot.discord_io.routing import on_submit, on_tap
from bot.play import autocomplete
from bot.play.combat import machines, share_damage


class Machines(Cog):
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
        on_tap(routes.open_share_form)(open_form(share_damage.form, cards.share_form)),
        on_submit(routes.share_form)(write(share_damage.share, cards.shared)),
        on_tap(routes.reopen_share_form)(open_form(share_damage.reopen, cards.share_form)),
    )
