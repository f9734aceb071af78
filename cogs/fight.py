"""`/fight`: the initiative tracker."""

from discord import Interaction, app_commands

from bot.cards.fight import rosters as rosters_cards
from bot.cards.fight import tracker as cards
from bot.cards.notices import notice
from bot.discord_io.cog import Cog, component, option
from bot.discord_io.dispatcher import in_place
from bot.play import autocomplete
from bot.play.fight import combatants, lifecycle, rosters, tracker, turns
from cogs import options


class Fights(Cog):
    group = app_commands.Group(name="fight", description="The initiative tracker")

    @group.command(description="GM: start a fight here, with the party in it")
    @option("name", "A prepared fight, or a name for this one", autocomplete.rosters)
    async def start(self, interaction: Interaction, name: str | None = None) -> None:
        await self.dispatcher.write(interaction, cards.tracker, lifecycle.start, name)

    @group.command(description="GM: keep a private roster for a later fight")
    @option("name", "What to call it", autocomplete.rosters)
    @option("roster", "The foes, as in Bandit x5; Mage hidden. Without it, a form opens")
    @option("delete", "Delete the prepared fight instead")
    async def prepare(
        self, interaction: Interaction, name: str, roster: str | None = None, delete: bool = False
    ) -> None:
        if delete:
            await self.dispatcher.write(interaction, notice, rosters.discard, name)
        elif roster:
            await self.dispatcher.write(
                interaction, rosters_cards.prepared, rosters.prepare, name, roster
            )
        else:
            await self.dispatcher.open_form(
                interaction, rosters_cards.roster_form, rosters.form, name
            )

    @component("roster")
    async def submit_roster(self, interaction: Interaction, boxes: dict[str, str]) -> None:
        await self.dispatcher.write(
            interaction, rosters_cards.prepared, rosters.prepare, boxes["name"], boxes["roster"]
        )

    @component("roster-draft")
    async def reopen_roster(self, interaction: Interaction, draft: int) -> None:
        await self.dispatcher.open_form(
            interaction, rosters_cards.roster_form, rosters.reopen, draft
        )

    @group.command(description="GM: bring someone into the fight")
    @option("who", "A character or a bestiary entry. With level, any name", autocomplete.recruits)
    @option("count", "So many numbered copies")
    @option("initiative", "Their initiative, in place of a roll")
    @option("hidden", "Keep them from the players until /fight reveal")
    @option("level", "Improvise an NPC, with every trait at this level", autocomplete.levels)
    @option("together", "The copies share one turn")
    @option("minion", "They are out after one real wound")
    async def add(
        self,
        interaction: Interaction,
        who: str,
        count: int | None = None,
        initiative: int | None = None,
        hidden: bool = False,
        level: str | None = None,
        together: bool = False,
        minion: bool = False,
    ) -> None:
        asked = who, count, initiative, hidden, level, together, minion
        await self.dispatcher.write(interaction, notice, combatants.add, *asked)

    @group.command(description="Bring your character into the fight")
    @options.character
    @option("initiative", "Your initiative, if you rolled it at the table")
    async def join(
        self, interaction: Interaction, character: str | None = None, initiative: int | None = None
    ) -> None:
        await self.dispatcher.write(interaction, notice, combatants.join, character, initiative)

    @group.command(name="next", description="Pass the turn")
    async def next_turn(self, interaction: Interaction) -> None:
        await self.dispatcher.write(interaction, cards.tracker, turns.next_turn)

    @component("next")
    async def press_next(self, interaction: Interaction, fight: int, turn: int) -> None:
        await self.dispatcher.write(interaction, cards.tracker, turns.next_turn, (fight, turn))

    @group.command(description="GM: go back a turn")
    async def back(self, interaction: Interaction) -> None:
        await self.dispatcher.write(interaction, cards.tracker, turns.back)

    @group.command(description="Bring the tracker down to the end of the channel")
    @option("private", "Show you the full list instead. A GM's has the hidden too")
    async def show(self, interaction: Interaction, private: bool = False) -> None:
        await self.dispatcher.read(interaction, cards.shown, tracker.show, private)

    @component("full-order")
    async def full_order(self, interaction: Interaction) -> None:
        await self.dispatcher.read(interaction, cards.full_order, tracker.full_order)

    @component("order")
    async def more_order(self, interaction: Interaction, page: int) -> None:
        await self.dispatcher.read(
            interaction, in_place(cards.full_order), tracker.full_order, page
        )

    @group.command(description="Put off a turn until later in the round")
    @option("who", "Who waits, if not you or whoever has the turn", autocomplete.combatants)
    @option("after", "Whom they wait for, if not everyone", autocomplete.combatants)
    async def delay(
        self, interaction: Interaction, who: str | None = None, after: str | None = None
    ) -> None:
        await self.dispatcher.write(interaction, cards.moved, turns.delay, who, after)

    @group.command(description="GM: give someone another place in the order")
    @option("who", "Who moves", autocomplete.combatants)
    @option("initiative", "Their new initiative")
    @option("before", "Or the one whom they go just before", autocomplete.combatants)
    @option("after", "Or the one whom they go just after", autocomplete.combatants)
    async def move(
        self,
        interaction: Interaction,
        who: str,
        initiative: int | None = None,
        before: str | None = None,
        after: str | None = None,
    ) -> None:
        await self.dispatcher.write(
            interaction, notice, lifecycle.move, who, initiative, before, after
        )

    @group.command(description="Take someone out of the fight")
    @option(
        "who", "Who leaves, or several with commas", autocomplete.listing(autocomplete.combatants)
    )
    async def remove(self, interaction: Interaction, who: str) -> None:
        await self.dispatcher.write(interaction, cards.moved, lifecycle.remove, who)

    @group.command(description="GM: show the players someone who was hidden")
    @option(
        "who", "Who is revealed, or several with commas", autocomplete.listing(autocomplete.hidden)
    )
    async def reveal(self, interaction: Interaction, who: str) -> None:
        await self.dispatcher.write(interaction, notice, lifecycle.reveal, who)

    @group.command(description="GM: roll initiative again")
    @option("who", "For whom, if not for everyone", autocomplete.combatants)
    async def reroll(self, interaction: Interaction, who: str | None = None) -> None:
        await self.dispatcher.write(interaction, notice, lifecycle.reroll, who)

    @group.command(description="Write a note beside someone on the tracker")
    @option("who", "Beside whom", autocomplete.combatants)
    @option("text", "The note, which everyone sees. Without it, the note is cleared")
    async def note(self, interaction: Interaction, who: str, text: str | None = None) -> None:
        await self.dispatcher.write(interaction, notice, lifecycle.note, who, text)

    @group.command(description="GM: end the fight")
    @option("who", "Someone in it, for a fight in another channel", autocomplete.anyone)
    async def end(self, interaction: Interaction, who: str | None = None) -> None:
        await self.dispatcher.write(interaction, notice, lifecycle.end, who)


COG = Fights
