"""Options that many commands share."""

from typing import TypeVar

from bot.discord_io.cog import option
from bot.play import autocomplete

F = TypeVar("F")


def character(callback: F) -> F:
    return option("character", "Who acts, if not your active character", autocomplete.own)(callback)


def dice(callback: F) -> F:
    return option("dice", "Real dice: what each roll came to, in order, as in +1 -1 0")(callback)


def modifier(callback: F) -> F:
    return option("modifier", "Added to the roll")(callback)


def force(callback: F) -> F:
    return option("force", "GM: go ahead though a rule forbids it")(callback)


def defence(callback: F) -> F:
    about = "How the target defends: a trait, parry, block, dodge or unaware"
    return option("defence", about, autocomplete.defences)(callback)


def difficulty(callback: F) -> F:
    return option("vs", "The difficulty to meet, as in Good or +1", autocomplete.levels)(callback)


def because(callback: F) -> F:
    return option(
        "because",
        "A gift or fault whose situation this is, or a wounded place",
        autocomplete.situations,
    )(callback)


def secret(callback: F) -> F:
    return option("secret", "Show it to you alone")(callback)


def weapon(callback: F) -> F:
    return option("weapon", "The weapon, if not the one in hand", autocomplete.weapons)(callback)


def distance(callback: F) -> F:
    return option("range", "How far away the target is, for a ranged weapon")(callback)


def count(callback: F) -> F:
    return option("count", "How many")(callback)


def damage_type(callback: F) -> F:
    return option("type", "The type of damage, if not the usual one", autocomplete.damage_types)(
        callback
    )


def location(callback: F) -> F:
    return option("location", "Where the wound is, under damage_types")(callback)
