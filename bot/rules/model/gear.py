"""Weapons, armour and shields: as a ruleset lists them, and as a sheet holds them."""

from collections.abc import Mapping

from attrs import Factory, frozen


@frozen(kw_only=True)
class Weapon:
    damage: int = 0
    damage_type: str = ""  # which of an armour's values it meets
    wound_type: str = ""  # under `damage_types`
    lethality: str = ""  # a key of the ruleset's lethalities; blank for the first
    hands: int = 1
    reach: bool = False
    range: int = 0  # the base range; 0 for a melee weapon
    skill: str = ""
    muscle: bool = True  # whether the wielder's strength and Scale add to its damage
    comes_with: tuple[str, ...] = ()  # gear whose owner can use this too, as a hatchet is thrown
    group: str = ""
    about: str = ""
    aliases: tuple[str, ...] = ()


@frozen(kw_only=True)
class Armour:
    value: int = 0
    against: Mapping[str, int] = Factory(dict)  # replaces `value` for these damage types
    penalty: int = 0
    about: str = ""
    aliases: tuple[str, ...] = ()


@frozen(kw_only=True)
class Shield:
    melee: int = 0
    ranged: int = 0
    about: str = ""
    aliases: tuple[str, ...] = ()


@frozen
class Gear:
    """A weapon, armour or shield on a sheet. What is None comes from the ruleset's entry."""

    name: str
    value: int | None = None
    damage_type: str | None = None
    lethality: str | None = None
    hands: int | None = None
    reach: bool | None = None
    range: int | None = None
    skill: str | None = None
    muscle: bool | None = None
    penalty: int | None = None
    wound_type: str | None = None
