"""`/fight add` and `/fight join`: bringing sheets, copies and improvised foes into a fight."""

import re
from collections.abc import Sequence
from functools import reduce
from itertools import count

from attrs import evolve

from bot import limits
from bot.errors import Refusal
from bot.formats import names, numbers, rosters, sheets
from bot.formats.rosters import Foe
from bot.message import Message, say
from bot.play import find_character, options
from bot.play.context import GameContext, Notice
from bot.rules.combat import fights
from bot.rules.engine.actor import Actor
from bot.rules.engine.sums import Who
from bot.rules.model.character import Character
from bot.rules.model.names import fold
from bot.store.records import Roster

_NUMBER = re.compile(r" [0-9]+$")
_COPIED = ("wielded", "infusions", "spells", "charms", "traumas")  # besides the sheet's text
_STILL_HIDDEN = "They left their last fight hidden, and still are. `/fight reveal` shows them."


async def require_room(game: GameContext, more: int) -> None:
    """Refuses if the campaign can't hold so many more characters."""
    if await game.ledger.count(Character) + more > limits.CHARACTERS:
        problem = "A campaign holds at most {limit} characters. Free some with `/character delete`."
        raise Refusal(problem, limit=limits.CHARACTERS)


def base_name(sheet: Character) -> str:
    """The name without its number, if they are a copy made for one fight."""
    return _NUMBER.sub("", sheet.name) if sheet.extra else sheet.name


def _from_bestiary(game: GameContext, name: str) -> Character:
    read = sheets.read_sheet(game.rules.bestiary[name].sheet, game.rules)
    return evolve(read.character, name=name)


def _has_left(sheet: Character) -> bool:
    """Whether they were made for a fight, and have been taken out of it."""
    return sheet.extra and sheet.fight is None


async def _afresh(game: GameContext, extra: Character) -> Character:
    """A new sheet by an extra's name, from whatever they were made from if that is still there."""
    base = base_name(extra)
    own = await find_character.exactly(game, base)
    if extra.level is not None:
        model = evolve(extra, minion=False)
    elif own and own.npc and not own.extra:
        model = own
    elif listed := names.exact(base, game.rules.bestiary):
        model = _from_bestiary(game, listed)
    else:
        model = extra
    return evolve(model, id=0, name=extra.name, fight=None, extra=True)


async def _sheet_for(game: GameContext, foe: Foe) -> Character:
    """The campaign's sheet of that name, or else a new one, which has no id yet."""
    if foe.level is not None:
        return Character(name=names.new_name(foe.who), level=foe.level)
    if (sheet := await find_character.exactly(game, foe.who)) is None:
        own, bestiary = await find_character.known_names(game), game.rules.bestiary
        if not (name := names.exact(foe.who, bestiary)):
            known = [*bestiary, *own]
            # As in 5 Bandits.
            one = foe.count is not None and names.exact(foe.who.removesuffix("s"), known)
            name = one or names.find(foe.who, known, "character or bestiary entry")
        sheet = await find_character.exactly(game, name)
        if sheet is None and name in bestiary:
            return _from_bestiary(game, name)
        if sheet is None:  # an earlier line of the roster has replaced them
            made = (each for each in game.ledger.saved(Character) if fold(each.name) == fold(name))
            return await _afresh(game, next(made))
    return await _afresh(game, sheet) if _has_left(sheet) else sheet


async def _copies(
    game: GameContext, model: Character, wanted: int | None, minion: bool
) -> list[Character]:
    """Unhurt copies, numbered on from any that there are.

    One alone keeps the name, if it is free or belongs to an extra who has left, whom it replaces.
    """
    listed = [each.name for each in await game.ledger.listing()]
    taken = {*map(fold, listed), *(fold(sheet.name) for sheet in game.ledger.saved(Character))}
    namesake = await find_character.exactly(game, model.name)
    if wanted is None and namesake and _has_left(namesake):
        game.ledger.delete(namesake)
        taken.remove(fold(namesake.name))
    await require_room(game, len(taken) - len(listed) + (wanted or 1))
    short = base_name(model)[: limits.NAME - len(f" {limits.CHARACTERS}")].rstrip()
    free = (name for number in count(1) if fold(name := f"{short} {number}") not in taken)
    parts = {part: getattr(model, part) for part in (*sheets.TEXT_PARTS, *_COPIED)}
    parts["machine"] = model.machine and evolve(model.machine, occupants=())
    alone = wanted is None and fold(model.name) not in taken
    fresh = evolve(Character(**parts), minion=model.minion or minion, extra=True)
    ids = await game.guild.new_ids(wanted or 1)
    return [evolve(fresh, id=each, name=model.name if alone else next(free)) for each in ids]


def _checked_initiative(given: int | None) -> int | None:
    most = limits.INITIATIVE
    return None if given is None else options.within(given, "initiative", -most, most)


def set_initiative(game: GameContext, sheet: Character, initiative: int | None) -> int:
    """Gives a combatant that initiative, or rolls them a new one."""
    actor = Actor(sheet, game.rules, game.fight.turn)
    rolled = fights.roll_initiative(actor, game.chance, _checked_initiative(initiative))
    game.save(fights.set_initiative(game.fight, sheet.id, rolled))
    return rolled.initiative


def _check_size(combatants: int) -> None:
    if combatants > limits.COMBATANTS:
        raise Refusal(
            "A fight holds at most {limit} combatants, the party included. Make room with"
            " `/fight remove`, or mark spare characters away with `/character status`.",
            limit=limits.COMBATANTS,
        )


def enter(
    game: GameContext, group: Sequence[Character], given: int | None = None, together: bool = False
) -> None:
    """Puts characters into this channel's fight, on a `given` or rolled initiative."""
    fight, rules = game.fight, game.rules
    _check_size(len(fight.present) + len(group))
    given = _checked_initiative(given)
    used = (Actor(sheet, rules).exercising([rules.initiative]) for sheet in group)
    group = [evolve(s, fight=fight.id, exercised=now) for s, now in zip(group, used, strict=True)]
    rolls = [fights.roll_initiative(Actor(s, rules, fight.turn), game.chance, given) for s in group]
    if together and len(group) > 1:
        fight = fights.enter(fight, *(evolve(rolls[0], id=s.id, mob=group[0].id) for s in group))
    else:
        fight = reduce(fights.enter, rolls, fight)
    game.save(fight, *group)


def _check_free(sheet: Character) -> None:
    if sheet.fight is not None:
        raise Refusal(
            "{name} is in a fight in another channel. Use `/fight remove` there, or from here"
            " `/fight end` with their name in `who`.",
            name=sheet.name,
        )
    _check_playing(sheet)


def _check_playing(sheet: Character) -> None:
    if sheet.status != "playing":
        problem = "{name} is {status}. Change that with `/character status` first."
        raise Refusal(problem, name=sheet.name, status=sheet.status)


def _check_foe(foe: Foe, model: Character) -> None:
    if foe.count is not None:
        options.within(foe.count, "the count", 1, limits.COMBATANTS)
    if not model.npc and (foe.count is not None or foe.hidden or foe.minion):
        raise Refusal(
            "{name} is a player's. Only an NPC is copied, hidden or a minion.", name=model.name
        )


def _amend(game: GameContext, sheet: Character, foe: Foe) -> Character:
    """Applies a foe's initiative and flags to someone who is in the fight already."""
    if foe.initiative is None and not foe.hidden and not foe.minion:
        problem = "{name} is in this fight already. Give `count` for copies, or a new `initiative`."
        raise Refusal(problem, name=sheet.name)
    if foe.initiative is not None:
        set_initiative(game, sheet, foe.initiative)
    sheet = evolve(sheet, hidden=sheet.hidden or foe.hidden, minion=sheet.minion or foe.minion)
    game.save(sheet)
    return sheet


async def add_foe(game: GameContext, foe: Foe, *, unveil: bool = False) -> list[Character]:
    """Brings in one line of a roster, and gives the sheets that it added or changed.

    Whoever left a fight hidden comes back hidden, as do copies of them, unless `unveil`.
    """
    model = await _sheet_for(game, foe)
    _check_foe(foe, model)
    namesake = await find_character.exactly(game, model.name)
    left_hidden = namesake is not None and namesake.hidden and namesake.fight is None
    present = game.fight.combatant(model.id) is not None
    amends = foe.initiative is not None or foe.hidden or _NUMBER.search(model.name)
    # A lone Wolf that was made for a fight doesn't stand in the way of a second.
    another = model.extra and model.fight is not None and not (present and amends)
    if not model.id or foe.count is not None or another:
        group = await _copies(game, model, foe.count, foe.minion)
    elif present:
        return [_amend(game, model, foe)]
    else:
        _check_free(model)
        group = [evolve(model, minion=model.minion or foe.minion)]
    group = [evolve(sheet, hidden=foe.hidden or (left_hidden and not unveil)) for sheet in group]
    enter(game, group, foe.initiative, together=foe.together)
    return group


def _arrivals(game: GameContext, group: Sequence[Character]) -> Message:
    initiatives = {each.id: each.initiative for each in game.fight.present}
    listed = [say("{who} ({at:+d})", who=Who.of(s), at=initiatives[s.id]) for s in group]
    if len(listed) > 10:
        listed[9:] = [say("and {more} more", more=len(listed) - 9)]
    return say("In the fight: {listed}.", listed=listed)


def still_wounded(foes: Sequence[Character]) -> Message | None:
    """A word about the NPCs among them who have wounds from before, if any has."""
    if not (hurt := [Who.of(sheet) for sheet in foes if sheet.npc and sheet.wounds]):
        return None
    told = "{who} comes back wounded." if len(hurt) == 1 else "These come back wounded: {who}."
    return say(told + " `/rest` or `/heal` mends that.", who=hurt)


def _amended(sheet: Character, foe: Foe) -> Message:
    now = ["hidden"] if foe.hidden else []
    now += ["a minion"] if foe.minion else []
    now += [] if foe.initiative is None else [f"at {foe.initiative:+d}"]
    return say("{who} was in the fight already, and is now {now}.", who=Who.of(sheet), now=now)


async def add(
    game: GameContext,
    *,
    who: str,
    number: int | None = None,
    initiative: int | None = None,
    hidden: bool | None = None,
    level: str | None = None,
    together: bool = False,
    minion: bool = False,
) -> Notice:
    game.require_gm("add to a fight")
    flat = numbers.read_level(level, game.rules.ladder) if level else None
    foe = Foe(
        who, number, initiative, hidden=bool(hidden), level=flat, together=together, minion=minion
    )
    before, known = game.fight, await find_character.known_names(game)
    group = await add_foe(game, foe, unveil=hidden is False)
    first, advice, rolled = group[0], "", initiative is None
    if before.combatant(first.id):
        message = _amended(first, foe)
        advice = "For another like them, `/undo` and give `count`." if first.npc else ""
    else:
        message = _arrivals(game, group)
        if wounded := still_wounded(group):
            message = say("{arrivals} {wounded}", arrivals=message, wounded=wounded)
        elif known.get(first.name, first.id) != first.id:
            advice = "This is a fresh one, in place of the one who left. `/undo` takes that back."
        advice = f"{_STILL_HIDDEN} {advice}".strip() if first.hidden and not hidden else advice
    return await game.announce(
        "enter", message, advice=advice, secret=first.hidden, quiet=True, used_dice=rolled
    )


async def join(
    game: GameContext, *, character: str | None = None, initiative: int | None = None
) -> Notice:
    sheet = await find_character.acting(game, character)
    if game.fight.combatant(sheet.id):
        raise Refusal("{name} is in this fight already.", name=sheet.name)
    if not (character or sheet.hidden):
        find_character.check_public_default(game, sheet)
    if initiative is not None:
        options.require_hand_dice(game)
    _check_free(sheet)
    enter(game, [sheet], initiative)
    message = _arrivals(game, [sheet])
    return await game.announce("enter", message, secret=sheet.hidden, used_dice=True)


async def read_foes(game: GameContext, roster: str) -> list[Foe]:
    known = names.spellings([*game.rules.bestiary, *await find_character.known_names(game)])
    return rosters.read_roster(roster, game.rules.ladder, lambda text: fold(text) in known)


async def check_roster(game: GameContext, roster: str) -> list[Message]:
    """Describes each foe that a roster would bring in, or refuses as starting it would."""
    lines, single, size = [], set(), len(await find_character.party(game))
    for foe in await read_foes(game, roster):
        model = await _sheet_for(game, foe)
        _check_foe(foe, model)
        if not model.npc:
            raise Refusal("{name} is a player's, and the party joins by itself.", name=model.name)
        _checked_initiative(foe.initiative)
        _check_size(size := size + (foe.count or 1))
        if model.id and foe.count is None:
            _check_playing(model)
            if model.id in single:
                raise Refusal("{name} is listed twice. Write `x2` for copies.", name=model.name)
            single.add(model.id)
        flags = [flag for flag in ("hidden", "together", "minion") if getattr(foe, flag)]
        number = f" ×{foe.count}" if foe.count else ""
        lines.append(say("{it}", it=" ".join([model.name + number, *flags])))
    return lines


async def find_roster(game: GameContext, name: str) -> Roster | None:
    """The prepared fight that a name means. A near miss is refused rather than fought empty."""
    listed = {each.name: each.id for each in await game.ledger.listing(Roster)}
    if found := names.match(name, list(listed)):
        return await game.ledger.get(Roster, listed[found])
    if names.closest(name, list(listed), cutoff=75):
        raise names.no_match(name, list(listed), "prepared fight")
    return None
