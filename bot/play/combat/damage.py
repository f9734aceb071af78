"""`/damage`: a wound that the GM deals with no attack roll."""

from bot import limits
from bot.play import find_character, options
from bot.play.actions.kinds import Action, Target
from bot.play.actions.performing import Report, perform
from bot.play.context import Table
from bot.play.options import track_named
from bot.play.visibility import offstage


async def damage(
    table: Table,
    target: str,
    amount: int,
    track: str | None = None,
    damage_type: str | None = None,
    soak: bool = False,
    location: str | None = None,
    worsens: int | None = None,
    dice: str | None = None,
) -> Report:
    table.require_gm("deal damage without an attack")
    rules, targets = table.rules, await find_character.several(table, target)
    meets, nature = options.read(rules, damage_type, location, worsens)
    action = Action(
        kind="damage",
        targets=tuple(Target(sheet.id) for sheet in targets),
        amount=options.within(amount, "the amount", 0, limits.DAMAGE),
        track=track_named(rules, track),
        damage_type=meets,
        nature=nature,
        soak=soak,
        secret=offstage(targets),
    )
    return await perform(table, action, targets, dice)
