"""`/effect`: modifiers and conditions that end by themselves."""

from attrs import evolve

from bot import limits
from bot.errors import Forbidden, Refusal, Rule
from bot.formats import names
from bot.message import Message, say
from bot.play import find_character, options
from bot.play.actions import imposed
from bot.play.context import GameContext, Notice
from bot.play.visibility import all_unknown
from bot.rules.combat.fights import Fight
from bot.rules.engine import effects
from bot.rules.engine.sums import Who
from bot.rules.model.character import Character
from bot.rules.model.effects import DAMAGE_KINDS, ROLL_KINDS, Effect
from bot.rules.model.names import fold

EVERYTHING = "all"
APPLIES = (EVERYTHING, *ROLL_KINDS, *DAMAGE_KINDS)
UNTIL = ("next turn", "end of the round", "end of the fight", "rest", "removed")
_ALIASES = {"fight": UNTIL[2], "endoffight": UNTIL[2], "round": UNTIL[1], "endofround": UNTIL[1]}

Ending = str | Character  # one of `UNTIL`, or the character whose next turn ends the effect


async def _until(game: GameContext, typed: str) -> Ending:
    key = fold(typed).removeprefix("until")
    if found := _ALIASES.get(key) or names.exact(key.removeprefix("the").removeprefix("a"), UNTIL):
        return found
    key = key.removesuffix("'snextturn").removesuffix("'sturn")
    known = await find_character.known_names(game)
    if (name := names.match(key, [*UNTIL, *known])) is None:
        raise names.no_match(typed, [*UNTIL, *known], "ending or character")
    return await find_character.by_id(game, known[name]) if name in known else name


def _timed(effect: Effect, fight: Fight | None, rounds: int | None, until: Ending) -> Effect:
    """The effect with its ending set. Outside a fight, turns can't end it, so a rest does."""
    if until == "removed":
        return effect
    if fight is None or until == "rest":
        return evolve(effect, until="rest")
    if until == "end of the fight":
        return evolve(effect, until="fight")
    if until == "end of the round":
        return evolve(effect, ends=fight.turn.stamp(None, 1))
    if isinstance(until, Character) and fight.combatant(until.id) is None:
        raise Refusal("{name} has no turn in that fight. Name someone who has.", name=until.name)
    whose = until.id if isinstance(until, Character) else fight.turn.current
    later = rounds or 1
    ends = fight.turn.stamp(None, later) if whose is None else fight.turn_of(whose, later)
    return evolve(effect, ends=ends)


def _duration(effect: Effect, rounds: int | None, until: Ending) -> Message:
    if effect.ends is None:
        words = {"rest": "a rest", "fight": "the fight ends", "removed": "it is removed"}
        return say("until {end}", end=words[effect.until])
    if isinstance(until, Character):
        return say("until {who}'s turn", who=Who.of(until))
    if until == "end of the round":
        return say("for the rest of the round")
    return say("for {n} round" if rounds in (None, 1) else "for {n} rounds", n=rounds or 1)


async def add(
    game: GameContext,
    *,
    target: str,
    name: str,
    modifier: int = 0,
    applies_to: str | None = None,
    rounds: int | None = None,
    until: str | None = None,
) -> Notice:
    targets, applies = await find_character.several_own(game, target), ""
    if applies_to:
        choices = {**options.traits(game.rules, *targets), **dict.fromkeys(APPLIES)}
        kind = names.exact(applies_to.removesuffix("s"), APPLIES)
        applies = kind or names.find(applies_to, choices, "trait or kind of roll")
    applies = "" if applies == EVERYTHING else applies
    effect = Effect(names.new_name(name), options.modifier(modifier), applies, own=not game.is_gm)
    end = await _until(game, until) if until else "next turn" if rounds is not None else "rest"
    if rounds is not None:
        options.within(rounds, "rounds", 1, limits.ROUNDS)
        if not isinstance(end, Character) and end != "next turn":
            raise Refusal("Give `rounds` or `until`, but not both.")

    timed = []
    for sheet in targets:
        fight = await game.fight_of(sheet)
        timed.append(_timed(effect, fight, rounds, end))
        turn = fight.turn if fight else None
        if not game.is_gm:
            imposed.refuse_ending(sheet, turn, effect.name)
        lasting = effects.active(sheet, turn)
        if sum(fold(each.name) != fold(effect.name) for each in lasting) >= limits.EFFECTS:
            raise Forbidden(Rule.TOO_MANY_EFFECTS, name=sheet.name, limit=limits.EFFECTS)
        # One that has run out is kept a while, since going back a turn revives it.
        kept = sheet.effects if len(sheet.effects) < 2 * limits.EFFECTS else lasting
        others = (each for each in kept if fold(each.name) != fold(effect.name))
        game.save(evolve(sheet, effects=(*others, timed[-1])))
    mixed = len({each.until for each in timed}) > 1
    told = "{who}: {name}" + (" ({modifier:+d} to {applies})" if modifier else "") + ", {end}"
    told += " (or a rest, for those in no fight)." if mixed else "."
    who, applies = [Who.of(sheet) for sheet in targets], applies or "every trait roll"
    duration = _duration(max(timed, key=lambda each: each.until != "rest"), rounds, end)
    message = say(told, who=who, name=effect.name, modifier=modifier, applies=applies, end=duration)
    return await game.announce("effect", message, secret=all_unknown(targets))


async def remove(game: GameContext, *, target: str, name: str) -> Notice:
    snapshots = [
        await game.snapshot(sheet) for sheet in await find_character.several_own(game, target)
    ]
    lasting = [(s.sheet, e.name) for s in snapshots for e in effects.active(s.sheet, s.turn)]
    name = names.find(name, list(dict.fromkeys(each for _, each in lasting)), "effect there")
    for snapshot in () if game.is_gm else snapshots:
        imposed.refuse_ending(snapshot.sheet, snapshot.turn, name)
    freed = [sheet for sheet, each in lasting if fold(each) == fold(name)]
    for sheet in freed:
        kept = tuple(each for each in sheet.effects if fold(each.name) != fold(name))
        game.save(evolve(sheet, effects=kept))
    message = say("{name} has ended for {who}.", name=name, who=[Who.of(sheet) for sheet in freed])
    return await game.announce("effect", message, secret=all_unknown(freed))
