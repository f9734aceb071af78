"""Wrong calls that the type checker must catch. It is checked, and never run.

Each is marked with the error that it causes, and strict mypy reports a mark that isn't needed.
"""

from bot.cards import revise, routes
from bot.cards.actions import reports
from bot.discord_io.cog import command, option
from bot.discord_io.handlers import write
from bot.discord_io.routing import on_submit, on_tap
from bot.errors import Forbidden, Rule
from bot.message import say
from bot.play.actions.kinds import Check
from bot.play.actions.performing import perform
from bot.play.combat import attack
from bot.play.context import GameContext
from bot.play.revise import change_menu, undo
from bot.rules.engine.resolution import Resolution
from bot.rules.magic.interface import MagicSystem


async def a_misspelt_keyword(game: GameContext, resolution: Resolution, check: Check) -> None:
    await game.record("roll", say(""), used_dise=True)  # type: ignore[call-arg]
    await game.announce("roll", say(""), higlights=())  # type: ignore[call-arg]
    await perform(game, check, [], onse="1")  # type: ignore[call-arg]
    resolution.change(1, woundz=())  # type: ignore[call-arg]


async def arguments_that_could_be_swapped(game: GameContext) -> None:
    await attack.attack(game, "Club", "Pirate")  # type: ignore[call-arg]
    routes.change_target(1, 2)  # type: ignore[call-arg]


def options_that_do_not_fit_their_use_case() -> None:
    handler, any_option = write(attack.attack, reports.action), option("")
    command("attack", "", handler, target=any_option, wepon=any_option)  # type: ignore[call-arg]
    command("attack", "", handler, weapon=any_option)  # type: ignore[call-arg]
    write(attack.attack, revise.undone)  # type: ignore[arg-type]


def a_field_of_another_kind_of_action() -> None:
    Check(actor=1, trait="Sword", distance=30)  # type: ignore[call-arg]


def a_misspelt_rule() -> None:
    Forbidden(Rule.AT_THEMSELFS)  # type: ignore[attr-defined]
    Forbidden("at_themselves")  # type: ignore[arg-type]


def a_kind_of_magic_with_no_implementation(game: GameContext) -> None:
    class Runes(MagicSystem): ...

    Runes(game.rules)  # type: ignore[abstract]


def a_button_that_does_not_fit_its_handler() -> None:
    routes.change_target(entry=1)  # type: ignore[call-arg]
    routes.change_target(entry=1, target="Pirate")  # type: ignore[arg-type]
    change_modifier = write(change_menu.change_modifier, revise.revised)
    on_tap(routes.change_target)(change_modifier)  # type: ignore[arg-type]
    on_tap(routes.history_page)(write(undo.undo_card, revise.undone))  # type: ignore[arg-type]
    on_tap(routes.undo)(write(undo.undo, revise.undone))  # type: ignore[arg-type]
    on_submit(routes.change_modifier)(change_modifier)  # type: ignore[arg-type]
