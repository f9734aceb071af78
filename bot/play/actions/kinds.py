"""An action as the journal keeps it, and the one function that resolves it, first time or again."""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import evolve, frozen
from cattrs import override

from bot.errors import Forbidden, Rule
from bot.formats.dice import notation
from bot.play import options
from bot.rules.combat import attacks
from bot.rules.dice.rolls import Roll
from bot.rules.engine import checks
from bot.rules.engine.checks import UNAWARE
from bot.rules.engine.events import ComponentDamage
from bot.rules.engine.resolution import FudgeSpend, Resolution, Snapshot
from bot.rules.healing import recovery, treatment
from bot.rules.magic import infusions, interface
from bot.rules.magic.kinds import magic_of
from bot.rules.model.character import Character
from bot.rules.model.magic.saves import Spell
from bot.rules.model.tracks import NO_DETAILS, Lethality, WoundDetails

NO_SHEET = 0  # the id of an opponent who has no sheet


@frozen
class Target:
    id: int
    defence: str = ""  # blank for the best allowed
    amount: int = 0  # their share of a blow


@frozen(kw_only=True)
class Action:
    """What was asked for, with every name settled."""

    kind: Literal["roll", "check", "oppose", "attack", "damage", "share", "cast", "infuse", "treat"]
    actor: int | None = None
    targets: tuple[Target, ...] = ()
    means: str = ""  # the notation, trait, weapon or spell
    modifier: int = 0
    difficulty: int | None = None
    because: str = ""
    distance: int | None = None
    item: str = ""  # one being infused, or one that delivers its spell
    holding: str = ""  # the spell that it delivers, since like items may hold others
    material: str = ""
    recipient: int | None = None
    amount: int = 0
    soak: bool = False
    damage_type: str = ""
    track: str = ""  # a track or a lethality
    level: str = ""  # of the wound that is treated
    nature: WoundDetails = NO_DETAILS
    made_up: Spell | None = None
    components: tuple[ComponentDamage, ...] = ()
    force: bool = False
    secret: bool = False
    spends: Annotated[tuple[FudgeSpend, ...], override(rename="nudges")] = ()

    @property
    def plain(self) -> bool:
        """A roll that marks nothing, which `/undo` passes over."""
        return self.kind in ("roll", "check", "oppose")

    @property
    def cast(self) -> tuple[int, ...]:
        """The characters whose latest action this is."""
        return tuple(filter(None, dict.fromkeys([self.actor, *(t.id for t in self.targets)])))


@frozen
class ActionRecord:
    """An action with all that it read and rolled."""

    action: Action
    read: tuple[Snapshot, ...]
    rolls: Mapping[str, Roll]
    rules: str  # a fingerprint of the rules that it was made under
    onto: tuple[Character, ...] = ()  # the sheets that a revision marked, where they had moved on


def _roll(resolution: Resolution, action: Action) -> None:
    sheets = [] if action.actor is None else [resolution.read[action.actor].sheet]
    traits = options.traits(resolution.rules, *sheets) if sheets else {}
    expression = notation.parse(action.means, resolution.rules.ladder, traits)
    checks.roll(
        resolution, action.actor, expression, action.difficulty, action.because, action.modifier
    )


def _attack(resolution: Resolution, action: Action, actor: int, target: Target) -> None:
    alike = (each for each in resolution.read[actor].sheet.infusions if each.item == action.item)
    infusion = next((each for each in alike if action.holding in ("", each.spell)), None)
    if target.id == actor:
        raise Forbidden(Rule.AT_THEMSELVES)
    with attacks.taking_action(resolution, actor):
        means = attacks.wield(resolution, actor, action.means, action.nature, action.damage_type)
        exchange = attacks.build_exchange(
            resolution.actor(actor),
            resolution.actor(target.id),
            means,
            target.defence,
            modifier=action.modifier,
            distance=action.distance,
            because=action.because,
            force=action.force,
        )
        if attacks.strike(resolution, exchange) and infusion:
            defence = UNAWARE if target.defence == UNAWARE else ""
            infusions.deliver(resolution, actor, target.id, infusion, defence)


def casting(action: Action) -> interface.Casting:
    return interface.Casting(
        spell=action.means,
        modifier=action.modifier,
        recipient=action.recipient,
        damage_type=action.damage_type,
        lethality=action.track,
        details=action.nature,
        made_up=action.made_up,
    )


def _damage(resolution: Resolution, action: Action) -> None:
    rules, track = resolution.rules, action.track or next(iter(resolution.rules.tracks))
    lethality = Lethality(track=track) if track in rules.tracks else rules.lethalities[track]
    means = attacks.hazard_source(rules, lethality, action.damage_type, action.nature)
    if action.soak or action.kind == "share":
        attacks.damage_with_soak(
            resolution, {t.id: t.amount or action.amount for t in action.targets}, means
        )
    else:
        attacks.damage_without_soak(
            resolution, [target.id for target in action.targets], action.amount, means
        )
    resolution.events += action.components


def resolve(resolution: Resolution, action: Action) -> Resolution:
    resolution = evolve(resolution, spends=action.spends, force=action.force)
    actor, targets = action.actor or 0, action.targets
    match action.kind:
        case "roll":
            _roll(resolution, action)
        case "check":
            checks.check(resolution, actor, action.means, action.difficulty, action.modifier)
        case "oppose":
            against = targets[0].id, targets[0].defence
            checks.oppose(
                resolution, actor, action.means, *against, action.modifier, action.because
            )
        case "attack":
            _attack(resolution, action, actor, targets[0])
        case "damage" | "share":
            _damage(resolution, action)
        case "cast":
            magic_of(resolution.rules).cast(
                resolution, actor, casting(action), {t.id: t.defence for t in targets}
            )
        case "infuse":
            infusions.infuse(
                resolution, actor, action.means, action.item, action.material, action.modifier
            )
        case "treat" if resolution.rules.healing.on:
            wanted = action.track, action.level, action.nature.type
            treatment.treat(
                resolution,
                actor,
                targets[0].id,
                action.modifier,
                wanted,
                magic_of(resolution.rules),
            )
        case "treat":
            recovery.treat(resolution, actor, targets[0].id, action.modifier)
    return resolution
