"""`/act`, and the panels that the tracker's Attack, Cast and Act buttons open."""

from bot.cards import routes
from bot.cards.fight.panels import acted, attack_or_mob_panel, attack_panel, cast_panel, mob_panel
from bot.discord_io.cog import Cog
from bot.discord_io.handlers import in_place, read, write
from bot.discord_io.routing import on_tap
from bot.play.fight import panels


class Turn(Cog):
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
    )
