"""`/act`, and the panels that the tracker's Attack, Cast and Act buttons open."""

from bot.cards import routes
from bot.cards.fight import act as cards
from bot.cards.fight import due
from bot.cards.fight.panels import acted, attack_or_mob_panel, attack_panel, cast_panel, mob_panel
from bot.discord_io.cog import Cog, command, option
from bot.discord_io.handlers import in_place, read, write
from bot.discord_io.routing import on_tap
from bot.play import autocomplete
from bot.play.combat import act, act_panel, conditions_panel
from bot.play.fight import ongoing, panels
from cogs import options

_CONDITIONS = in_place(cards.conditions_panel)


class Turn(Cog):
    act_command = command(
        "act",
        "Make a manoeuvre, such as Grapple, Defend, Take cover or Close",
        write(act.act, cards.outcome),
        what=option("Which manoeuvre", autocomplete.manoeuvres),
        target=option("Whom it is made on, if anyone", autocomplete.likely_first),
        character=options.PERFORMER,
        modifier=options.MODIFIER,
        dice=options.DICE,
        force=options.FORCE,
    )

    bindings = (
        on_tap(routes.open_attack)(read(panels.open_attack, attack_or_mob_panel)),
        on_tap(routes.pick_weapon)(read(panels.attack_panel, in_place(attack_panel))),
        on_tap(routes.weapons_page)(read(panels.attack_panel, in_place(attack_panel))),
        on_tap(routes.attack_page)(read(panels.attack_panel, in_place(attack_panel))),
        on_tap(routes.mob_page)(read(panels.mob_panel, in_place(mob_panel))),
        on_tap(routes.attack)(write(panels.attack, acted)),
        on_tap(routes.attack_listed)(write(panels.attack, acted)),
        on_tap(routes.open_cast)(read(panels.open_cast, cast_panel)),
        on_tap(routes.pick_spell)(read(panels.cast_panel, in_place(cast_panel))),
        on_tap(routes.spells_page)(read(panels.cast_panel, in_place(cast_panel))),
        on_tap(routes.cast_page)(read(panels.cast_panel, in_place(cast_panel))),
        on_tap(routes.cast)(write(panels.cast, acted)),
        on_tap(routes.cast_listed)(write(panels.cast, acted)),
        on_tap(routes.close)(write(act.close, acted)),
        on_tap(routes.mob_close)(write(act.close_from_mob, acted)),
        on_tap(routes.open_act)(read(act_panel.open_act, cards.act_or_conditions)),
        on_tap(routes.pick_actor)(read(act_panel.act_panel, in_place(cards.act_panel))),
        on_tap(routes.pick_manoeuvre)(write(act_panel.pick, cards.from_panel)),
        on_tap(routes.manoeuvre_page)(read(act_panel.target_panel, cards.target_panel)),
        on_tap(routes.manoeuvre)(write(act_panel.make, cards.from_panel)),
        on_tap(routes.take_due)(write(ongoing.take, due.taken)),
        on_tap(routes.conditions)(read(conditions_panel.choose_who, _CONDITIONS)),
        on_tap(routes.conditions_of)(read(conditions_panel.choose_what, _CONDITIONS)),
        on_tap(routes.switch_condition)(write(conditions_panel.switch, cards.from_panel)),
    )
