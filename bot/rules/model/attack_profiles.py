"""Attack profiles: which traits and dice each side of an attack adds up.

A list of terms holds trait names and these marks:

| Mark | In a roll | In a damage factor |
|---|---|---|
| `@weapon` | the skill for the weapon in hand | the weapon's damage |
| `@casting` | the casting attribute | the same |
| `@focus` | the skill of the spell's focus | the same |
| `@scale`, `@armour`, `@shield` | | the character's own |
"""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import Factory, frozen

from bot import limits
from bot.rules.model.bounds import Between, Entries, Prose

MARKS = ("@weapon", "@casting", "@focus", "@scale", "@armour", "@shield")
Terms = Annotated[tuple[str, ...], Entries(0, 8)]
DamageDice = Annotated[int, Between(0, limits.DAMAGE_DICE)]


@frozen(kw_only=True)
class Defence:
    rolls: Annotated[tuple[str, ...], Entries(1, 6)]
    needs: Literal["", "weapon", "shield", "focus"] = ""
    melee_only: bool = False
    automatic: bool = True  # may be chosen as the best when none is named
    dodge: bool = False  # gifts and faults that bear on spells leave it alone
    once_a_turn: bool = False  # one use a turn among all the defences marked so
    repeat_penalty: int = 0  # for each earlier use since the defender's turn began


@frozen(kw_only=True)
class Graze:
    """A glancing hit: at this relative degree, the damage factor is looked up in `steps`."""

    degree: int
    # (the least offence less defence, the damage factor), in rising order
    steps: Annotated[tuple[tuple[int, int], ...], Entries(0, 12)]
    on: bool = True


@frozen(kw_only=True)
class AttackProfile:
    rolls: Annotated[tuple[str, ...], Entries(0, 6)]  # none for a spell against a difficulty
    # When the best defence is chosen, the first wins a tie.
    defences: Annotated[Mapping[str, Defence], Entries(0, 12)] = Factory(dict)
    offence: Terms = ()
    defence: Terms = ()
    muscle: Terms = ()  # the terms of `offence` that only a muscle weapon adds
    damage_dice: DamageDice = 0
    soak_dice: DamageDice = 0
    adds_degree: bool = False
    wounds_in_damage: bool = False  # wound penalties apply to the damage and soak rolls
    least_result: int | None = None  # a winning roll below this still misses
    least_by_scale: int = 0  # added to that against a smaller Scale, and taken off against a larger
    shot_penalty: int = 0  # to the defence against a ranged weapon that isn't thrown
    shield_hinders: bool = False  # a shield comes off the foe's roll
    simultaneous: bool = False  # in melee, whoever wins the one roll wounds the other
    one_a_turn: bool = False  # a second attack in one turn is pointed out
    graze: Graze | None = None
    range_penalty: int = 0  # for each base range, or part of one, beyond the first
    lethality: str = ""  # for a spell; a weapon has its own
    about: Prose = ""
