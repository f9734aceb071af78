"""Machines, and the armour that a creature or a machine can carry."""

from bot.rules.engine.sums import Term
from bot.rules.model.armour_scale import ArmourScale, Build, Machine


def built(mass: int, build: Build) -> Machine:
    return Machine(mass + build.structure, mass + build.power, mass + build.volume)


def armour_terms(
    module: ArmourScale, weight: str, era: str, strength: int, volume: int
) -> tuple[Term, ...]:
    """The terms of the value of the armour carried. Volume's share is rounded toward zero."""
    covering = abs(volume) // module.volume_a_point * (1 if volume < 0 else -1)
    return (
        Term(f"{weight} in the {era} era", module.classes[weight].values[era]),
        Term("Strength", strength),
        Term(f"size (Volume {volume})", covering),
    )
