"""Magic by domains and foci, as a ruleset describes it and as a sheet holds it."""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import frozen

from bot.rules.model.bounds import Aliases, Amount, Entries, Level, Prose, Rate
from bot.rules.model.magic.common import MagicRules


@frozen(kw_only=True)
class Focus:
    about: Prose = ""
    ethereal: bool = False
    skill: str = ""  # blank for a focus that no spell controls
    realm: str = ""
    aliases: Aliases = ()


@frozen(kw_only=True)
class FocusSpell:
    focus: str
    # `harm` marks the profile's track; `purify` clears it; `heal` is unopposed and clears a wound.
    does: Literal["harm", "purify", "heal"] = "harm"
    profile: str
    damage_type: str = ""
    wound_type: str = ""
    drains: Literal["", "life", "magic"] = ""
    about: Prose = ""
    aliases: Aliases = ()


@frozen(kw_only=True)
class DomainMagic(MagicRules):
    kind: Literal["domains"]
    control: str  # the skill that steers a focus
    casting: Annotated[Mapping[str, tuple[str, ...]], Entries(1, 25)]  # each way's attributes
    most_domains: Rate
    domains: Annotated[Mapping[str, tuple[str, ...]], Entries(1, 25)]  # each domain's foci
    foci: Mapping[str, Focus]
    spells: Mapping[str, FocusSpell]
    strain_track: str  # marked by casting on lent magic
    heal_difficulty: int
    heals: Annotated[tuple[str, ...], Entries(1, 25)]  # tracks that a `heal` spell clears, in order
    living: tuple[str, ...]  # materials that are alive, and so take any ethereal focus
    # From the level `weakest` up: how much a focus's skill controls, and how far `control` reaches.
    weakest: Level = 0
    amounts: Annotated[tuple[str, ...], Entries(0, 25)] = ()
    reaches: Annotated[tuple[Amount, ...], Entries(0, 25)] = ()  # 0 is touch

    @property
    def casting_attributes(self) -> tuple[str, ...]:
        return tuple(name for way in self.casting.values() for name in way)

    @property
    def casting_skills(self) -> tuple[str, ...]:
        return (self.control,)


@frozen
class BorrowedMagic:
    """Someone else's magic: a stolen charge or a lent boost, and the domains that it brings."""

    domains: tuple[str, ...] = ()


@frozen
class Infusion:
    """A spell stored in an item, with what the infuser rolled and knew at the time."""

    item: str
    spell: str
    result: int
    focus_level: int
    scale: int = 0
