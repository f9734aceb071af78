"""Looking at sheets, and the buttons, menus and forms on them."""

from discord import Interaction, Member, app_commands

from bot.cards import routes
from bot.cards.actions import reports
from bot.cards.character import forms as form_cards
from bot.cards.character import views as cards
from bot.cards.character.builder import builder_card
from bot.discord_io.cog import Cog, command, option
from bot.discord_io.handlers import in_place, open_form, read, write
from bot.discord_io.routing import on_submit, on_tap
from bot.play import autocomplete
from bot.play.character import builder, forms, views
from bot.play.rolls import roll


async def _member_sheet(interaction: Interaction, member: Member) -> None:
    await read(views.of_member, cards.sheet)(interaction, member.id)


class Sheets(Cog):
    sheet_command = command(
        "sheet",
        "Show a character's sheet",
        read(views.show, cards.sheet),
        character=option("Whose, if not your active character's", autocomplete.viewable),
        public=option("Show it to the channel"),
    )
    party_command = command(
        "party",
        "The party's wounds, effects and points at a glance",
        read(views.party, cards.party),
    )
    menus = (app_commands.ContextMenu(name="Sheet", callback=_member_sheet),)
    bindings = (
        on_tap(routes.sheet_page)(read(views.by_id, in_place(cards.sheet))),
        on_tap(routes.traits_page)(read(views.by_id, in_place(cards.sheet))),
        on_tap(routes.roll_trait)(write(roll.from_sheet, reports.action)),
        on_tap(routes.party_page)(read(views.party, in_place(cards.party))),
        on_tap(routes.characters_page)(read(views.directory, in_place(cards.directory))),
        on_tap(routes.open_sheet_form)(open_form(forms.edit_form_by_id, form_cards.form_or_file)),
        on_submit(routes.sheet_form)(write(forms.submit, form_cards.made)),
        on_tap(routes.reopen_sheet_form)(open_form(forms.reopen, form_cards.sheet_form)),
        on_tap(routes.submit_anyway)(write(forms.submit_anyway, in_place(form_cards.made))),
        on_tap(routes.open_builder)(read(builder.show, in_place(builder_card))),
        on_tap(routes.pick_section)(read(builder.show, in_place(builder_card))),
        on_tap(routes.builder_page)(read(builder.show, in_place(builder_card))),
        on_tap(routes.pick_choice)(write(builder.pick, in_place(builder_card))),
        on_tap(routes.set_level)(write(builder.set_level, in_place(builder_card))),
        on_tap(routes.step_level)(write(builder.set_level, in_place(builder_card))),
    )
