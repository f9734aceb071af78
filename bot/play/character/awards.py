"""`/award`: a GM gives XP, Fudge points or loot."""

from attrs import evolve

from bot import limits
from bot.errors import Refusal
from bot.formats import names
from bot.formats.sheets import spares
from bot.message import Message, say
from bot.play import belongings, find_character, options
from bot.play.character import edit_commands, edits, remarks
from bot.play.context import GameContext, Notice
from bot.play.visibility import redact
from bot.rules.engine.actor import Actor
from bot.rules.engine.sums import Who
from bot.rules.model.character import Character
from bot.rules.model.ruleset import Ruleset
from bot.store.journal import Highlight


def _awarded(sheet: Character, xp: int, fudge_points: int) -> Character:
    after = evolve(sheet, xp=sheet.xp + xp, fudge_points=sheet.fudge_points + fudge_points)
    if after.xp < 0 or after.fudge_points < 0:
        had, what = (sheet.xp, "XP") if after.xp < 0 else (sheet.fudge_points, "Fudge points")
        what = what.removesuffix("s") if had == 1 else what
        problem = "{name} has only {had} {what} to take back."
        raise Refusal(problem, name=sheet.name, had=had, what=what)
    return after


async def _loot(game: GameContext, item: str, count: int | None) -> tuple[str, int]:
    """An item and its count, spelt as the party or the gear lists already have it."""
    carried = [name for sheet in await find_character.party(game) for name in sheet.items]
    name, number = edit_commands.counted(item, count, carried)
    lists = edits.catalogue(game.rules)
    gear = {listed: entry for kind in edits.GEAR for listed, entry in lists[kind].items()}
    spelt = spares.with_listed_bonus(name, game.rules) or names.exact(name, carried)
    return spelt or names.exact(name, gear) or name, number


def _unskilled(rules: Ruleset, winners: list[Character], loot: str) -> Message | None:
    """A warning, if the loot is a weapon that some of them have no skill for."""
    gear = spares.as_gear(loot, "weapon", rules)
    lacking = [s for s in winners if gear and Actor(s, rules).unskilled_with(gear)]
    if not (gear and lacking):
        return None
    return say(
        "It will roll at {level} for {who}, for want of the skill {skill}. `/character equip`"
        " takes it up, and offers their weapon skills.",
        level=edits.level_name(rules, rules.unlisted_skill),
        who=[Who.of(sheet) for sheet in lacking],
        skill=Actor(lacking[0], rules).skill_with(gear),
    )


def _told(who: list[Who], points: list[tuple[str, int]], loot: str, count: int) -> Message:
    """What was awarded. An item has no sign before it, which would read as its bonus."""
    several = len(who) > 1
    named = ((what.removesuffix("s") if abs(n) == 1 else what, n) for what, n in points)
    signed = [say("{amount:+,d} {what}", amount=amount, what=what) for what, amount in named]
    if not points:
        told = "{who} each gain" if several else "{who} gains"
    else:
        told = "{who}: {signed}" + (" each." if several else ".")
        told += "" if not loot else " Each gains" if several else " {who} gains"
    told += " {loot} ×{count:,}." if loot else ""
    return say(told, who=who, signed=signed, loot=loot, count=count)


async def award(
    game: GameContext,
    *,
    xp: int = 0,
    fudge_points: int = 0,
    item: str | None = None,
    count: int | None = None,
    character: str | None = None,
) -> Notice:
    game.require_gm("make an award")
    if count is not None and not item:
        raise Refusal("`count` is how many of an item. Name the `item` too.")
    options.within(xp, "XP", -limits.AWARD, limits.AWARD)
    options.within(fudge_points, "fudge points", -limits.AWARD, limits.AWARD)
    loot, number = await _loot(game, item, count) if item else ("", 0)
    points = [(what, n) for what, n in (("XP", xp), ("Fudge points", fudge_points)) if n]
    given = [*points, (loot, number)] if loot else points
    if not given:
        raise Refusal("Say what is awarded: `xp`, `fudge_points` or an `item`.")
    winners = await (
        find_character.several(game, character) if character else find_character.whole_party(game)
    )
    for sheet in winners:
        sheet = _awarded(sheet, xp, fudge_points)
        await edits.save(game, belongings.with_items(sheet, loot, number) if item else sheet)
    message = _told([Who.of(sheet) for sheet in winners], points, loot, number)
    players = (sheet for sheet in winners if not sheet.npc)
    highlights = tuple(Highlight("award", s.name, *prize) for s in players for prize in given)
    secret = any(sheet.npc for sheet in winners)
    notice = await game.announce("award", message, secret=secret, highlights=highlights)
    warning = _unskilled(game.rules, winners, loot)
    warning = warning if secret else redact(warning)
    return evolve(notice, message=remarks.joined(notice.message, warning))
