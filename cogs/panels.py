"""The tracker's Attack, Cast and Sheet buttons, and the panels that they open."""

from bot.cards import routes
from bot.cards.actions import reports
from bot.cards.character.views import sheet
from bot.cards.fight import panels as cards
from bot.discord_io.cog import Cog
from bot.discord_io.handlers import in_place, read, write
from bot.discord_io.routing import on_tap
from bot.play.character import views
from bot.play.fight import panels


class Panels(Cog):
    bindings = (
        on_tap(routes.open_attack)(read(panels.open_attack, cards.attack_or_mob_panel)),
        on_tap(routes.pick_weapon)(read(panels.attack_panel, in_place(cards.attack_panel))),
        on_tap(routes.weapons_page)(read(panels.attack_panel, in_place(cards.attack_panel))),
        on_tap(routes.attack_page)(read(panels.attack_panel, in_place(cards.attack_panel))),
        on_tap(routes.mob_page)(read(panels.mob_panel, in_place(cards.mob_panel))),
        on_tap(routes.attack)(write(panels.attack, reports.action)),
        on_tap(routes.attack_listed)(write(panels.attack, reports.action)),
        on_tap(routes.open_cast)(read(panels.open_cast, cards.cast_panel)),
        on_tap(routes.pick_spell)(read(panels.cast_panel, in_place(cards.cast_panel))),
        on_tap(routes.spells_page)(read(panels.cast_panel, in_place(cards.cast_panel))),
        on_tap(routes.cast_page)(read(panels.cast_panel, in_place(cards.cast_panel))),
        on_tap(routes.cast)(write(panels.cast, reports.action)),
        on_tap(routes.cast_listed)(write(panels.cast, reports.action)),
        on_tap(routes.own_sheet)(read(views.open_sheet, sheet)),
    )
