"""The order of a fight, and whose turn it is.

The next turn goes to the first in the order whom the round hasn't reached. So however the roster
changes, nobody is skipped and nobody acts twice.
"""

from collections.abc import Callable, Collection, Iterable
from random import Random

from attrs import evolve, frozen

from bot.errors import Forbidden, Rule
from bot.rules.dice.rolls import Dice
from bot.rules.engine.actor import Actor
from bot.rules.model.character import Character
from bot.rules.model.turns import Turn, TurnStamp


@frozen
class Combatant:
    id: int  # the character's
    initiative: int
    trait: int = 0  # ties go to the higher trait,
    tie_break: int = 0  # and then to this, rolled once
    mob: int | None = None  # those with the same mob share one turn
    first_round: int = 1
    gone: bool = False  # has left, but keeps their place for effects that end on their turn
    note: str = ""

    @property
    def rank(self) -> tuple[int, int, int]:
        return -self.initiative, -self.trait, -self.tie_break

    @property
    def slot(self) -> int:
        """A key shared by all who share a turn. A mob's is negative, so that it is nobody's id."""
        return -self.mob if self.mob else self.id


Order = tuple[Combatant, ...]
Ids = Collection[int]  # of characters
Asleep = Callable[[int, Turn], bool]  # whether an effect passes over that character at that turn


@frozen(kw_only=True)
class Fight:
    id: int
    channel: int
    turn: Turn
    name: str = ""
    order: Order = ()
    distance: int | None = None  # where a foe starts on the line, if the fight has distances

    @property
    def present(self) -> Order:
        return tuple(each for each in self.order if not each.gone)

    def combatant(self, character: int | None) -> Combatant | None:
        return next((each for each in self.present if each.id == character), None)

    def sharing(self, character: int | None) -> Order:
        """That combatant, with the rest of their mob."""
        if (one := self.combatant(character)) is None:
            return ()
        return tuple(c for c in self.present if c.slot == one.slot)

    @property
    def acting(self) -> tuple[int, ...]:
        return tuple(each.id for each in self.sharing(self.turn.current))

    def waiting(self, each: Combatant) -> bool:
        """Whether their turn is still to come this round."""
        return each.id not in self.turn.reached or each.id in self.turn.delayed

    def turn_of(self, character: int, later: int) -> TurnStamp:
        """The `TurnStamp` of a combatant's turn, `later` of their turns from now."""
        each = self.combatant(character)
        sits_out = each and each.first_round > self.turn.round and each.id not in self.turn.reached
        return self.turn.stamp(character, later + bool(sits_out))


def roll_initiative(actor: Actor, chance: Random, given: int | None = None) -> Combatant:
    """A combatant with the initiative given, else a rolled or fixed one, as the rules say."""
    trait = actor.rules.initiative
    if given is None and actor.rules.table.initiative == "fixed":
        given = actor.level(trait)
    elif given is None:
        pending = actor.pending_roll([trait], "initiative")
        given = Dice(chance).fudge("initiative", pending.dice).total + pending.bonus
    return Combatant(actor.sheet.id, given, actor.level(trait), chance.getrandbits(30))


def _placed(fight: Fight, block: Order, position: Callable[[Order], int]) -> Fight:
    """Puts the block where `position` says among the others.

    A newcomer whose place the round has passed first acts in the next one.
    """
    ids, present = {each.id for each in block}, {each.id for each in fight.present}
    others = tuple(each for each in fight.order if each.id not in ids)
    index = position(others)
    passed = any(each.id == fight.turn.current for each in others[index:])
    now = fight.turn.round

    def arriving(each: Combatant) -> Combatant:
        if each.id not in present:
            return evolve(each, first_round=now + passed)
        return each if passed else evolve(each, first_round=min(each.first_round, now))

    return evolve(fight, order=others[:index] + tuple(map(arriving, block)) + others[index:])


def enter(fight: Fight, *block: Combatant) -> Fight:
    """Adds one combatant or one mob by initiative, or moves them if they are in already."""

    def position(order: Order) -> int:
        return next((i for i, each in enumerate(order) if each.rank > block[0].rank), len(order))

    return _placed(fight, block, position)


def _ranked(block: Order, like: Combatant) -> Order:
    initiative, trait, tie_break = like.initiative, like.trait, like.tie_break
    return tuple(evolve(c, initiative=initiative, trait=trait, tie_break=tie_break) for c in block)


def set_initiative(fight: Fight, character: int, rolled: Combatant) -> Fight:
    """Gives a combatant, and their mob, a new initiative."""
    block = fight.sharing(character)
    return enter(fight, *_ranked(block, evolve(rolled, tie_break=block[0].tie_break)))


def move(fight: Fight, character: int, beside: int, *, after: bool) -> Fight:
    """Puts a combatant just before or after another, on the same initiative."""
    anchors = fight.sharing(beside)
    if any(each.id == character for each in anchors):
        raise Forbidden(Rule.BESIDE_THEMSELVES)
    anchor = anchors[-1] if after else anchors[0]
    block = _ranked(fight.sharing(character), anchor)
    return _placed(fight, block, lambda order: order.index(anchor) + after)


def rerolled(order: Order, roll: Callable[[int], Combatant]) -> Order:
    """A new initiative for everyone, one to a mob. Each keeps their tie-break."""
    rolls: dict[int, Combatant] = {}
    for each in order:
        if not each.gone and each.slot not in rolls:
            rolls[each.slot] = roll(each.id)
    fresh = (
        evolve(c, initiative=new.initiative, trait=new.trait) if (new := rolls.get(c.slot)) else c
        for c in order
    )
    return tuple(sorted(fresh, key=lambda each: each.rank))


def _union(ids: tuple[int, ...], more: Iterable[int]) -> tuple[int, ...]:
    return tuple(dict.fromkeys((*ids, *more)))


def _nobody(character: int, turn: Turn) -> bool:
    return False


def advance(
    fight: Fight,
    out: Ids,
    each_round: Callable[[Order], Order] | None = None,
    asleep: Asleep = _nobody,
) -> Fight:
    """Passes the turn, over anyone who is out or asleep. If nobody can act, nobody has it."""
    turn = evolve(fight.turn, number=fight.turn.number + 1, current=None, sharing=())
    if all(each.id in out or asleep(each.id, turn) for each in fight.present):
        return evolve(fight, turn=turn)
    while True:
        for each in fight.order:
            if each.id in turn.reached and each.id not in turn.delayed:
                continue
            # A sleep that ends as their turn begins doesn't cost them that turn.
            theirs = evolve(turn, current=each.id, reached=_union(turn.reached, [each.id]))
            able = not each.gone and each.id not in out and each.first_round <= turn.round
            able = able and not asleep(each.id, theirs)
            ids = [c.id for c in fight.order if c.slot == each.slot] if able else [each.id]
            delayed = tuple(waiting for waiting in turn.delayed if waiting not in ids)
            turn = evolve(turn, reached=_union(turn.reached, ids), delayed=delayed)
            if able:
                sharing = tuple(ids) if len(ids) > 1 else ()
                return evolve(fight, turn=evolve(turn, current=each.id, sharing=sharing))
        turn = Turn(turn.fight, turn.round + 1, turn.number)
        if each_round:
            fight = evolve(fight, order=each_round(fight.order))


def rewind(fight: Fight, turn: Turn, then: Order) -> Fight | None:
    """Goes back to an earlier turn, when the order was `then`, unless all who had it have left.

    Whoever has joined since acts when the round next reaches their place.
    """
    slots = {each.slot for each in fight.order if each.id == turn.current}
    remaining = [each.id for each in fight.present if each.slot in slots]
    if turn.current is not None and turn.current not in remaining:
        if not remaining:
            return None
        turn = evolve(turn, current=remaining[0])
    unchanged = {(each.id, each.first_round) for each in then if not each.gone}
    now = next((i for i, each in enumerate(fight.order) if each.slot in slots), 0)
    order = (
        each
        if each.gone or (each.id, each.first_round) in unchanged
        else evolve(each, first_round=min(each.first_round, turn.round + (index < now)))
        for index, each in enumerate(fight.order)
    )
    return evolve(fight, turn=turn, order=tuple(order))


def delay(
    fight: Fight,
    character: int,
    out: Ids,
    after: int | None = None,
    hidden: Ids = (),
    asleep: Asleep = _nobody,
) -> Fight:
    """Puts off a turn until after another's, by default the last of the round's.

    Nobody waits for someone hidden unless they are named: it would show their initiative.
    """
    own = [each.id for each in fight.sharing(character)]
    acting = character in fight.acting
    if not acting and not any(map(fight.waiting, fight.sharing(character))):
        raise Forbidden(Rule.ALREADY_ACTED)
    later = [
        each.id
        for each in fight.present
        if fight.waiting(each)
        and each.first_round <= fight.turn.round
        and each.id not in (*own, *out)
        and not asleep(each.id, fight.turn)
        and (each.id == after or each.id not in hidden)
    ]
    if not later:
        raise Forbidden(Rule.NOBODY_TO_WAIT_FOR)
    if after is not None and after not in later:
        raise Forbidden(Rule.NOT_STILL_TO_ACT)
    fight = move(fight, character, later[-1] if after is None else after, after=True)
    if not acting:
        return fight
    turn = evolve(fight.turn, delayed=_union(fight.turn.delayed, own))
    return advance(evolve(fight, turn=turn), out, asleep=asleep)


def leave(fight: Fight, character: int, out: Ids) -> Fight:
    """Takes a combatant out. Their turn stays with their mob, or is nobody's until `advance`."""
    remaining = (each for each in fight.acting if each != character and each not in out)
    current = next(remaining, None) if fight.turn.current == character else fight.turn.current
    order = tuple(evolve(c, gone=True) if c.id == character else c for c in fight.order)
    return evolve(fight, order=order, turn=evolve(fight.turn, current=current))


def after_fight(sheet: Character) -> Character:
    """The sheet without anything that lasts only for a fight."""
    effects = tuple(each for each in sheet.effects if each.ends is None and each.until != "fight")
    sheet = evolve(sheet, position=None, moved=None, grips=(), effects=effects)
    return evolve(sheet, fight=None, borrowed_life=0, defences=None, attacks=None)
