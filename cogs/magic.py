"""`/cast` and `/magic`."""

from bot.cards import routes
from bot.cards.actions import reports
from bot.cards.fight.panels import cast_panel
from bot.cards.magic import designer as cards
from bot.cards.magic.spellbook import spellbook as spellbook_card
from bot.cards.notices import notice
from bot.discord_io.cog import Cog, command, group, option
from bot.discord_io.handlers import in_place, open_form, read, write
from bot.discord_io.routing import on_submit, on_tap
from bot.play import autocomplete
from bot.play.fight import panels
from bot.play.magic import cast, design, designer, infuse, outlines, spellbook
from cogs import options

_HOLDER = "What holds it. One not on the sheet is added"


class Magic(Cog):
    cast_command = command(
        "cast",
        "Cast a spell",
        write(cast.cast, reports.action),
        spell=option("What is cast", autocomplete.spells_and_foci),
        target=option("A name, party, or several with commas", autocomplete.spell_targets),
        character=options.PERFORMER,
        modifier=options.MODIFIER,
        defence=options.DEFENCE,
        recipient=option("Who gets drained magic, if not the caster", autocomplete.anyone),
        damage_type=options.DAMAGE_TYPE,
        track=option("The track that it marks, as in Non-Lethal", autocomplete.tracks),
        location=options.LOCATION,
        difficulty=option(
            "The difficulty for a focus with no target, or for a GM's made-up spell",
            autocomplete.levels,
        ),
        purpose=option("What a focus with no target is to do"),
        save=option("GM: the save against a spell made up on the spot", autocomplete.saves),
        damage=option("GM: the damage of a spell made up on the spot"),
        dice=options.DICE,
        force=options.FORCE,
    )
    magic_commands = group(
        "magic",
        "Spells, and what is done with them",
        command(
            "infuse",
            "Store a spell and its roll in an item",
            write(infuse.infuse, reports.action),
            spell=option("What is stored", autocomplete.spells),
            item=option(_HOLDER, autocomplete.to_infuse),
            material=option("What the item is made of", autocomplete.materials),
            character=options.PERFORMER,
            modifier=options.MODIFIER,
            dice=options.DICE,
            force=options.FORCE,
        ),
        command(
            "lend",
            "Let someone cast on your magic until a rest",
            write(infuse.lend, notice),
            target=option("Who borrows it", autocomplete.anyone),
            character=options.PERFORMER,
            force=options.FORCE,
        ),
        command(
            "design",
            "Design a spell and see its cost. With no options, it is done from menus",
            write(design.design, cards.outcome),
            name=option("What it is called"),
            college=option("What it does", autocomplete.design_parts("colleges")),
            realm=option("What it does it to", autocomplete.design_parts("realms")),
            effect=option(
                "How strong it is, and how hard to cast", autocomplete.design_parts("effects")
            ),
            duration=option("How long it lasts", autocomplete.design_parts("durations")),
            casting_time=option("How long it takes", autocomplete.design_parts("casting_times")),
            range=option("How far it reaches", autocomplete.design_parts("ranges")),
            size=option("The Scale of what it affects"),
            kind=option("What it does in a fight", autocomplete.fixed(*outlines.KINDS)),
            applies_to=option(
                "The trait or roll that it enhances or hinders", autocomplete.modifiable
            ),
            component=option("An item that each cast uses up", autocomplete.holdings("item")),
            wound_type=options.WOUND_TYPE,
            character=options.CHARACTER,
        ),
        command(
            "forget",
            "Forget a spell that you designed",
            write(design.forget, notice),
            spell=option("Which one", autocomplete.designs),
            character=options.CHARACTER,
        ),
        command(
            "enchant",
            "GM: bind a spell to an item, or fill a powerstone",
            write(design.enchant, notice),
            item=option(_HOLDER, autocomplete.holdings("item", "weapon")),
            amount=option("What it gives to each cast, or what a powerstone holds", name="mana"),
            spell=option(
                "The spell that it pays for. With none, it is a powerstone",
                autocomplete.spells_to_bind,
            ),
            character=options.CHARACTER,
        ),
        command(
            "list",
            "Show what a character can cast",
            read(spellbook.show, spellbook_card),
            character=options.PERFORMER,
        ),
    )
    bindings = (
        on_tap(routes.spellbook_page)(read(spellbook.by_id, in_place(spellbook_card))),
        on_tap(routes.cast_as)(read(panels.cast_as, in_place(cast_panel))),
        on_tap(routes.open_designer)(read(designer.open_panel, in_place(cards.designer))),
        on_tap(routes.design_page)(read(designer.show, in_place(cards.designer))),
        on_tap(routes.open_name_form)(open_form(designer.ask_name, cards.name_form)),
        on_submit(routes.name_form)(write(designer.submit_name, in_place(cards.outcome))),
        on_tap(routes.replace_spell)(write(designer.replace, in_place(cards.designed))),
    )
