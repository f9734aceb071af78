"""What every kind of magic must answer. `magic_of` gives the one that a ruleset uses."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from attrs import evolve, frozen

from bot.errors import Forbidden, Rule
from bot.rules.combat import attacks
from bot.rules.combat.blows import AttackSource
from bot.rules.engine.actor import Actor
from bot.rules.engine.resolution import Resolution
from bot.rules.engine.sums import PendingRoll, Term
from bot.rules.magic.prepared_spells import Defences, PreparedSpell, cast_prepared
from bot.rules.model.attack_profiles import AttackProfile
from bot.rules.model.character import Character
from bot.rules.model.magic.domains import FocusSpell
from bot.rules.model.magic.mana import Design
from bot.rules.model.magic.saves import Spell
from bot.rules.model.ruleset import Ruleset
from bot.rules.model.tracks import NO_DETAILS, WoundDetails

SpellEntry = FocusSpell | Design | Spell
Lists = dict[str, Mapping[str, object]]  # each list's entries by name, under the list's title


@frozen(kw_only=True)
class Casting:
    """One cast of a spell, as it was asked for."""

    spell: str
    modifier: int = 0
    recipient: int | None = None  # who gets any stolen magic, if not the caster
    damage_type: str = ""
    lethality: str = ""
    details: WoundDetails = NO_DETAILS
    made_up: Spell | None = None
    by_player: bool = False
    aimed: bool = False  # at someone other than the caster
    targets: int = 0  # how many it is cast at


@frozen
class OpposedSpell:
    """A spell that is resolved as an attack, against the target's defence."""

    source: AttackSource
    roll: PendingRoll
    wounds: bool  # False for one that purifies


Prepared = PreparedSpell | OpposedSpell


class Aims(NamedTuple):
    """Whom a spell can be cast at, besides someone else."""

    nobody: bool
    oneself: bool


class Price(NamedTuple):
    """The mana that a cast costs, and the result that it needs."""

    mana: int
    difficulty: int


@frozen
class MagicSystem(ABC):
    """A kind of magic, under one ruleset. The defaults suit magic that is only a skill."""

    rules: Ruleset

    @abstractmethod
    def known(self, actor: Actor) -> Mapping[str, SpellEntry]:
        """Every spell that the character could name, whether or not they can cast it."""

    @abstractmethod
    def castable(self, actor: Actor) -> list[str]:
        """The spells to offer the character now."""

    @abstractmethod
    def dispel_traits(self, actor: Actor) -> list[str]:
        """The traits that a caster rolls to lift a magical wound."""

    @abstractmethod
    def prepare(self, actor: Actor, casting: Casting, target: Actor | None = None) -> Prepared:
        """The spell with everything added up but the dice."""

    @abstractmethod
    def aims(self, actor: Actor, spell: str) -> Aims: ...

    @abstractmethod
    def cast(self, resolution: Resolution, caster: int, casting: Casting, at: Defences) -> None: ...

    def check_caster(self, resolution: Resolution, caster: int, spell: str) -> None:
        """Forbids a spell that this character has no right to try."""
        return

    def unlearned(self, actor: Actor) -> Mapping[str, Sequence[str]]:
        """The spells of their own that they can't cast yet, and the skills that each lacks."""
        return {}

    def can_design(self, actor: Actor) -> bool:
        """Whether the character could design a spell, and then cast it."""
        return False

    def price(self, actor: Actor, casting: Casting) -> Price | None:
        """What a cast would take, if spells cost mana."""
        return None

    def has_magic(self, actor: Actor) -> bool:
        """Whether the character may use and learn magical skills."""
        return True

    def is_caster(self, actor: Actor) -> bool:
        """Whether the character can lift someone else's magical wound."""
        trained = any(self.rules.trait(skill).magical for skill in actor.sheet.skills)
        return trained or actor.sheet.level is not None

    def mana(self, actor: Actor) -> tuple[int, int] | None:
        """The character's mana now and when full, if spells cost any."""
        return None

    def domains(self, actor: Actor) -> tuple[str, ...] | None:
        """The domains that the character can cast from now, if spells belong to domains."""
        return None

    def power(self, actor: Actor, spell: str) -> Term | None:
        """The trait that adds to the spell's damage, if one does."""
        return None

    def attack_profile(self, spell: str) -> AttackProfile | None:
        """The profile whose defences a target may name. With none, a target names a trait."""
        return None

    def spell_by_other_name(self, match: Callable[[Mapping[str, object]], str | None]) -> str:
        """The spell meant by a name that isn't a spell's. `match` looks for it in a list."""
        return ""

    def topics(self) -> Lists:
        """What `/rules` can look up."""
        return {"spell": self.rules.magic.spells} if self.rules.magic else {}

    def sheet_choices(self) -> Lists:
        """What a caster chooses for their sheet: nothing, or `domain` and `casting`."""
        return {}

    def most_domains(self) -> int | None:
        """How many domains a sheet may choose, if these rules have any."""
        return None

    def misfits(self, sheet: Character) -> Iterator[str]:
        """Names the magic on a sheet that would break under these rules."""
        yield from (f"{each.spell} in {each.item}" for each in sheet.infusions)

    def accepts_design(self, design: Design) -> bool:
        """Whether a spell that a player designed works under these rules."""
        return False


class DifficultySystem(MagicSystem):
    """A kind of magic whose every spell is rolled against a difficulty."""

    @abstractmethod
    def prepare(
        self, actor: Actor, casting: Casting, target: Actor | None = None
    ) -> PreparedSpell: ...

    def aims(self, actor: Actor, spell: str) -> Aims:
        prepared = self.prepare(actor, Casting(spell=spell))
        lands = prepared.effect or prepared.heals is not None
        return Aims(nobody=prepared.hostile or not lands, oneself=prepared.kindly)

    def cast(self, resolution: Resolution, caster: int, casting: Casting, at: Defences) -> None:
        spell = self.prepare(resolution.actor(caster), casting)
        if casting.recipient is not None:
            raise Forbidden(Rule.NO_RECIPIENT, spell=casting.spell)
        if casting.damage_type or casting.lethality:
            raise Forbidden(Rule.FIXED_DAMAGE, spell=casting.spell)
        if casting.by_player and spell.effect and spell.kindly:
            spell = evolve(spell, effect=evolve(spell.effect, own=True))
        self.pay_and_cast(resolution, caster, casting, spell, at)

    def pay_and_cast(
        self,
        resolution: Resolution,
        caster: int,
        casting: Casting,
        spell: PreparedSpell,
        at: Defences,
    ) -> None:
        """Casts the spell as the caster's action. By default it costs nothing more."""
        with attacks.taking_action(resolution, caster):
            cast_prepared(resolution, caster, spell, at)
