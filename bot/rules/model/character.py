"""A character sheet. The journal records changes to each of its fields separately."""

from collections.abc import Mapping
from typing import Literal

from attrs import Factory, frozen

from bot.rules.model.armour_scale import Machine
from bot.rules.model.damage_types import Trauma
from bot.rules.model.effects import Effect
from bot.rules.model.gear import Gear
from bot.rules.model.magic.domains import BorrowedMagic, Infusion
from bot.rules.model.magic.mana import Design, Enchantment, ManaSpent, SlowSpell
from bot.rules.model.tracks import Wound
from bot.rules.model.turns import TurnStamp

Status = Literal["playing", "companion", "away", "retired", "dead"]


@frozen
class UsedThisTurn:
    """The attacks or defences that a character has used since their turn began."""

    since: TurnStamp
    uses: tuple[str, ...]


@frozen
class Moves:
    """How often and how far a character has moved since their turn began."""

    since: TurnStamp
    count: int
    distance: int


@frozen
class Struck:
    """A blow that a character landed in a simultaneous round, in which they may hit one foe."""

    since: TurnStamp
    foe: int


@frozen(kw_only=True)
class Character:
    # What the text of a sheet holds.
    name: str
    attributes: Mapping[str, int] = Factory(dict)
    skills: Mapping[str, int] = Factory(dict)
    gifts: tuple[str, ...] = ()
    faults: tuple[str, ...] = ()
    weapons: tuple[Gear, ...] = ()
    armour: Gear | None = None
    shield: Gear | None = None
    items: Mapping[str, int] = Factory(dict)
    scale: int = 0
    casting: str = ""
    domains: tuple[str, ...] = ()
    fudge_points: int = 0
    xp: int = 0
    minion: bool = False
    level: int | None = None  # an improvised NPC rolls everything at this
    odf: int | None = None  # an NPC's whole offence in a weapon's damage factor,
    ddf: int | None = None  # and whole defence. On a player's sheet, neither counts
    notes: str = ""

    # What play adds, and an export keeps.
    status: Status = "playing"
    wielded: str = ""  # blank for the first weapon listed
    wounds: tuple[Wound, ...] = ()
    exerted: bool = False  # has acted while fading, and so has passed out
    effects: tuple[Effect, ...] = ()
    exercised: tuple[str, ...] = ()  # traits used in play, where only those can be raised
    advanced: bool = False  # has spent XP, and so has outgrown the creation budget
    rest_days: int = 0  # towards the next week of rest
    borrowed_life: int = 0
    charges: tuple[BorrowedMagic, ...] = ()
    boost: BorrowedMagic | None = None
    infusions: tuple[Infusion, ...] = ()
    spells: Mapping[str, Design] = Factory(dict)
    charms: tuple[Enchantment, ...] = ()  # items that hold mana
    traumas: tuple[Trauma, ...] = ()
    machine: Machine | None = None

    # Its ties to one campaign and fight, which `/character export` leaves out.
    id: int = 0
    owner: int | None = None  # the player's user id; None for an NPC
    fight: int | None = None
    hidden: bool = False
    extra: bool = False  # made for one fight, and leaves with it
    defences: UsedThisTurn | None = None
    attacks: UsedThisTurn | None = None
    drain: ManaSpent | None = None
    ritual: SlowSpell | None = None
    ally: bool = False  # an NPC on the party's side
    position: int | None = None  # on the line, in a fight that has distances
    moved: Moves | None = None
    grips: tuple[int, ...] = ()  # whom they have seized. `Effect.holder` says who is still held
    struck: tuple[Struck, ...] = ()  # the latest few, for going back a round or revising a card
    treated_by: tuple[int, ...] = ()  # the healers who have had their one try

    @property
    def npc(self) -> bool:
        return self.owner is None

    @property
    def friend(self) -> bool:
        """Whether they are on the party's side."""
        return not self.npc or self.ally or self.status == "companion"

    @property
    def in_play(self) -> bool:
        """Whether they take part in fights, as nobody does who is away, retired or dead."""
        return self.status in ("playing", "companion")

    @property
    def known(self) -> bool:
        """Whether players may see the name: never if hidden, and an NPC's only in a fight."""
        return not self.hidden and (not self.npc or self.fight is not None)
