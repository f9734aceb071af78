"""The `armour_scale` module's data. It is always loaded, and a sheet keeps it while it is off."""

from collections.abc import Mapping
from typing import Annotated

from attrs import frozen

from bot.rules.model.bounds import Amount, Entries, Prose, Rate


@frozen(kw_only=True)
class Build:
    """A kind of machine: what it adds to its Mass to get its Structure, Power and Volume."""

    structure: int
    power: int
    volume: int
    about: Prose = ""


@frozen(kw_only=True)
class ArmourClass:
    values: Annotated[Mapping[str, int], Entries(1, 25)]  # by era
    about: Prose = ""


@frozen(kw_only=True)
class ArmourScale:
    on: bool = False
    bruise_band: bool = False
    bruise_depth: Amount  # how far short of the armour a blow can fall and still bruise
    bruise_damage: Amount
    volume_a_point: Rate  # so much Volume costs a point of armour
    classes: Annotated[Mapping[str, ArmourClass], Entries(1, 25)]
    builds: Annotated[Mapping[str, Build], Entries(1, 25)]


@frozen
class Machine:
    """A vehicle or a robot. Its Mass is the sheet's Scale."""

    structure: int
    power: int
    volume: int
    occupants: tuple[str, ...] = ()
