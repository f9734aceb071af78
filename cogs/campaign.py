"""`/campaign` and `/privacy`, and finding things out: history, rules and help."""

from functools import partial

import discord
from discord import Interaction, app_commands

from bot import limits
from bot.cards import notices
from bot.cards.campaign import history as history_cards
from bot.cards.campaign import house_rules as rules_cards
from bot.cards.campaign import lookup as reference
from bot.cards.campaign import privacy as data
from bot.cards.campaign import settings as cards
from bot.cards.campaign import transfer as transfer_cards
from bot.cards.campaign.help import help_card
from bot.cards.notices import notice
from bot.discord_io.cog import Cog, component, option, upload
from bot.discord_io.dispatcher import in_place
from bot.play import autocomplete
from bot.play.campaign import help, history, house_rules, lookup, privacy, settings, transfer


class Campaign(Cog):
    group = app_commands.Group(name="campaign", description="Start and look after campaigns")

    @group.command(description="Start a campaign, with you as its GM")
    @option("name", "What it is called")
    @option("ruleset", "Its rules, if not common-realm", autocomplete.ruleset_names)
    async def start(self, interaction: Interaction, name: str, ruleset: str | None = None) -> None:
        await self.dispatcher.write(interaction, notice, settings.start, name, ruleset)

    @group.command(name="option", description="GM: set one of the campaign's options")
    @option("name", "Which option", autocomplete.option_names)
    @option("value", "Its new value", autocomplete.option_values)
    async def set_option(self, interaction: Interaction, name: str, value: str) -> None:
        await self.dispatcher.write(interaction, notice, settings.set_option, name, value)

    @group.command(name="rules", description="GM: get the house rules as a file, or send it back")
    @option("file", "The edited file")
    @option("remove", "Go back to no house rules")
    async def set_rules(
        self, interaction: Interaction, file: discord.Attachment | None = None, remove: bool = False
    ) -> None:
        if file and remove:
            await self.dispatcher.tell(interaction, rules_cards.FILE_AND_REMOVE)
        elif file:
            await self.dispatcher.upload(
                interaction, rules_cards.changed, upload(file), house_rules.upload
            )
        elif remove:
            await self.dispatcher.write(interaction, rules_cards.changed, house_rules.remove)
        else:
            await self.dispatcher.read(interaction, rules_cards.rules_file, house_rules.download)

    @group.command(description="Show this channel's campaign, its GMs and its options")
    async def show(self, interaction: Interaction) -> None:
        await self.dispatcher.read(interaction, cards.overview, settings.show)

    @group.command(description="Play another of the server's campaigns in this channel")
    @option("name", "Which campaign", autocomplete.campaigns)
    async def use(self, interaction: Interaction, name: str) -> None:
        await self.dispatcher.write(interaction, notice, settings.use, name)

    @group.command(description="Make a member a GM")
    @option("member", "Who")
    @option("remove", "Make them a player again instead")
    async def gm(
        self, interaction: Interaction, member: discord.Member, remove: bool = False
    ) -> None:
        await self.dispatcher.write(
            interaction,
            notice,
            settings.appoint,
            member.id,
            member.display_name,
            member.bot,
            remove,
        )

    @group.command(description="The fights, wounds, rolls and awards since the last recap")
    async def recap(self, interaction: Interaction) -> None:
        await self.dispatcher.write(interaction, history_cards.recap, history.recap)

    @group.command(description="GM: get the whole campaign as a file, to keep or to move")
    async def export(self, interaction: Interaction) -> None:
        await self.dispatcher.read(interaction, transfer_cards.exported, transfer.export)

    @group.command(name="import", description="Start a campaign from an export, with you as a GM")
    @option("file", "What /campaign export gave")
    @option("name", "What to call it, if not what it was called")
    async def bring_in(
        self, interaction: Interaction, file: discord.Attachment, name: str | None = None
    ) -> None:
        arrival = transfer.Arrival(upload(file, limits.CAMPAIGN_BYTES), name)
        await self.dispatcher.upload(
            interaction, transfer_cards.imported, arrival.unpack, arrival.settle
        )

    @group.command(description="Erase a campaign, after asking once more")
    @option("name", "Which, if not this channel's", autocomplete.campaigns)
    async def delete(self, interaction: Interaction, name: str | None = None) -> None:
        await self.dispatcher.read(interaction, cards.confirm_delete, settings.confirm_delete, name)

    @component("erase")
    async def erase(self, interaction: Interaction, campaign: int) -> None:
        await self.dispatcher.write(interaction, in_place(notice), settings.delete, campaign)

    @component("cancel")
    async def cancel(self, interaction: Interaction) -> None:
        await self.dispatcher.tell(interaction, notices.CANCELLED)

    @app_commands.command(name="history", description="What has happened in this channel")
    async def show_history(self, interaction: Interaction) -> None:
        await self.dispatcher.read(interaction, history_cards.history, history.history)

    @component("history")
    async def more_history(self, interaction: Interaction, page: int) -> None:
        await self.dispatcher.read(
            interaction, in_place(history_cards.history), history.history, page
        )

    @app_commands.command(description="Look up a rule, a trait, a gift, gear or a spell")
    @option("topic", "What to look up", autocomplete.topics)
    @option("public", "Show it to the channel")
    async def rules(
        self, interaction: Interaction, topic: str | None = None, public: bool = False
    ) -> None:
        await self.dispatcher.read(interaction, reference.topic, lookup.look_up, topic, public)

    @app_commands.command(name="privacy", description="See, export or erase your data here")
    async def show_data(self, interaction: Interaction) -> None:
        await self.dispatcher.read(interaction, data.personal_data, privacy.show)

    @component("mydata")
    async def more_data(self, interaction: Interaction, page: int) -> None:
        await self.dispatcher.read(
            interaction, in_place(partial(data.personal_data, page=page)), privacy.show
        )

    @component("mycopy")
    async def copy_data(self, interaction: Interaction) -> None:
        await self.dispatcher.read(interaction, data.data_file, privacy.export)

    @component("mydoom")
    async def doom_data(self, interaction: Interaction, page: int) -> None:
        await self.dispatcher.read(
            interaction, in_place(partial(data.confirm_erase, page=page)), privacy.confirm_erase
        )

    @component("myerase")
    async def erase_data(self, interaction: Interaction) -> None:
        await self.dispatcher.write(interaction, in_place(data.erased), privacy.erase)

    @app_commands.command(description="What to do next")
    async def help(self, interaction: Interaction) -> None:
        await self.dispatcher.read(interaction, help_card, help.help_state)


COG = Campaign
