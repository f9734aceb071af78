"""An action as the journal keeps it, and the one function that resolves it, first time or again."""

from collections.abc import Mapping
from typing import Literal

from attrs import evolve, frozen

from bot.formats import notation
from bot.play import reading
from bot.rules import attacks, checks, foci, recovery
from bot.rules.defences import UNAWARE
from bot.rules.dice import Roll
from bot.rules.forbidden import Forbidden
from bot.rules.scene import Nudge, Scene, Standing
from bot.rules.tracks import Lethality

STAND_IN = 0  # the id of an opponent who has no sheet


@frozen
class Target:
    id: int
    defence: str = ""  # blank for the best allowed


@frozen(kw_only=True)
class Action:
    """What was asked for, with every name settled."""

    kind: Literal["roll", "check", "oppose", "attack", "damage", "cast", "infuse", "treat"]
    actor: int | None = None
    targets: tuple[Target, ...] = ()
    means: str = ""  # the notation, trait, weapon or spell
    modifier: int = 0
    difficulty: int | None = None
    because: str = ""
    distance: int | None = None
    item: str = ""  # one being infused, or one that delivers its spell
    material: str = ""
    recipient: int | None = None
    amount: int = 0
    soak: bool = False
    damage_type: str = ""
    track: str = ""  # a track or a lethality
    force: bool = False
    secret: bool = False
    nudges: tuple[Nudge, ...] = ()

    @property
    def plain(self) -> bool:
        """A roll that marks nothing, which `/undo` passes over."""
        return self.kind in ("roll", "check", "oppose")

    @property
    def cast(self) -> tuple[int, ...]:
        """The characters whose latest action this is."""
        return tuple(filter(None, dict.fromkeys([self.actor, *(t.id for t in self.targets)])))


@frozen
class Deed:
    """An action with all that it read and rolled."""

    action: Action
    read: tuple[Standing, ...]
    rolls: Mapping[str, Roll]
    rules: str  # a fingerprint of the rules that it was made under


def _roll(scene: Scene, action: Action) -> None:
    sheets = [] if action.actor is None else [scene.read[action.actor].sheet]
    traits = reading.traits(scene.rules, *sheets) if sheets else {}
    expression = notation.parse(action.means, scene.rules.ladder, traits)
    checks.roll(scene, action.actor, expression, action.difficulty, action.because, action.modifier)


def _attack(scene: Scene, action: Action, actor: int, target: Target) -> None:
    stored = (each for each in scene.read[actor].sheet.infusions if each.item == action.item)
    infusion = next(stored, None)
    if target.id == actor:
        raise Forbidden("at_themselves")
    with attacks.exertion(scene, actor):
        means = attacks.wield(scene, actor, action.means)
        exchange = attacks.aim(
            scene.actor(actor),
            scene.actor(target.id),
            means,
            target.defence,
            modifier=action.modifier,
            distance=action.distance,
            force=action.force,
        )
        if attacks.strike(scene, exchange) and infusion:
            defence = UNAWARE if target.defence == UNAWARE else ""
            foci.deliver(scene, actor, target.id, infusion, defence)


def _cast(scene: Scene, action: Action, actor: int) -> None:
    means = foci.means_of(scene.actor(actor), action.means, action.damage_type, action.track)
    targets = {target.id: target.defence for target in action.targets}
    foci.cast(scene, actor, means, targets, modifier=action.modifier, recipient=action.recipient)


def resolve(scene: Scene, action: Action) -> Scene:
    scene = evolve(scene, nudges=action.nudges, force=action.force)
    actor, targets = action.actor or 0, action.targets
    match action.kind:
        case "roll":
            _roll(scene, action)
        case "check":
            checks.check(scene, actor, action.means, action.difficulty, action.modifier)
        case "oppose":
            against = targets[0].id, targets[0].defence
            checks.oppose(scene, actor, action.means, *against, action.modifier, action.because)
        case "attack":
            _attack(scene, action, actor, targets[0])
        case "damage":
            lethality = scene.rules.lethalities.get(action.track) or Lethality(track=action.track)
            soak = action.damage_type if action.soak else None
            attacks.inflict(
                scene, [target.id for target in targets], action.amount, lethality, soak
            )
        case "cast":
            _cast(scene, action, actor)
        case "infuse":
            foci.infuse(scene, actor, action.means, action.item, action.material, action.modifier)
        case "treat":
            recovery.treat(scene, actor, targets[0].id, action.modifier)
    return scene
