"""Manoeuvres, which are what a turn can hold besides an attack or a spell, and distance."""

from typing import Annotated, Literal

from attrs import frozen

from bot.rules.model.bounds import Aliases, Amount, Between, Entries, Prose

# What a manoeuvre can roll besides a trait: the skill of bare hands or of the weapon in hand, and
# the attribute that a muscle weapon adds to its damage.
MANOEUVRE_MARKS = ("@unarmed", "@weapon", "@muscle")

Names = Annotated[tuple[str, ...], Entries(0, 4)]  # of conditions or stances


@frozen(kw_only=True)
class Manoeuvre:
    """An optional opposed roll, and then what happens to either side."""

    about: Prose = ""
    says: str = ""  # a card's words between the actor and any target, as in `trips`
    free: bool = False  # it isn't the turn's action
    # The `holder` is whoever holds the actor, and the `held` is someone whom the actor holds.
    target: Literal["", "foe", "friend", "holder", "held"] = ""
    rolls: str = ""  # a trait or a mark; blank for no roll
    against: str = ""  # the same, for a plain contest. If blank, the roll is a melee attack
    takes: Names = ()  # what the actor gains
    gives: Names = ()  # what the target gains
    ends: Names = ()  # what the actor is rid of, and so must have
    releases: bool = False  # it ends the hold between the two
    disarms: bool = False
    spares: Annotated[tuple[str, ...], Entries(0, 50)] = ()  # weapons that can't be knocked away
    moves: Literal["", "toward", "away", "in place"] = ""  # it uses one of the turn's moves
    leaves: bool = False  # the actor leaves the fight
    from_fudge: bool = False  # `/rules` credits it to the core game, and any other to us
    aliases: Aliases = ()


@frozen(kw_only=True)
class Distance:
    """The numbers of a fight in which everyone has a place on one line."""

    move: Amount  # in a ruleset with no `movement` of its own
    melee: Annotated[int, Between(1, 100)]  # the furthest that a melee attack carries
    reach: Annotated[int, Between(1, 100)]  # the same, for a weapon with Reach
