"""An action as the journal keeps it, and the one function that resolves it, first time or again."""

from collections.abc import Mapping
from typing import Literal

from attrs import evolve, frozen

from bot.errors import Forbidden
from bot.formats.dice import notation
from bot.play import options
from bot.rules.combat import attacks
from bot.rules.dice.rolls import Roll
from bot.rules.engine import checks
from bot.rules.engine.checks import UNAWARE
from bot.rules.engine.events import Shared
from bot.rules.engine.resolution import Nudge, Scene, Standing
from bot.rules.healing import recovery, treatment
from bot.rules.magic import infusions, spells
from bot.rules.model.character import Character
from bot.rules.model.magic.saves import Spell
from bot.rules.model.tracks import PLAIN, Lethality, Nature

STAND_IN = 0  # the id of an opponent who has no sheet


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
    nature: Nature = PLAIN
    made_up: Spell | None = None
    components: tuple[Shared, ...] = ()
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
    onto: tuple[Character, ...] = ()  # the sheets that a revision marked, where they had moved on


def _roll(scene: Scene, action: Action) -> None:
    sheets = [] if action.actor is None else [scene.read[action.actor].sheet]
    traits = options.traits(scene.rules, *sheets) if sheets else {}
    expression = notation.parse(action.means, scene.rules.ladder, traits)
    checks.roll(scene, action.actor, expression, action.difficulty, action.because, action.modifier)


def _attack(scene: Scene, action: Action, actor: int, target: Target) -> None:
    alike = (each for each in scene.read[actor].sheet.infusions if each.item == action.item)
    infusion = next((each for each in alike if action.holding in ("", each.spell)), None)
    if target.id == actor:
        raise Forbidden("at_themselves")
    with attacks.exertion(scene, actor):
        means = attacks.wield(scene, actor, action.means, action.nature, action.damage_type)
        exchange = attacks.aim(
            scene.actor(actor),
            scene.actor(target.id),
            means,
            target.defence,
            modifier=action.modifier,
            distance=action.distance,
            because=action.because,
            force=action.force,
        )
        if attacks.strike(scene, exchange) and infusion:
            defence = UNAWARE if target.defence == UNAWARE else ""
            infusions.deliver(scene, actor, target.id, infusion, defence)


def casting(action: Action) -> spells.Casting:
    return spells.Casting(
        spell=action.means,
        modifier=action.modifier,
        recipient=action.recipient,
        damage_type=action.damage_type,
        lethality=action.track,
        nature=action.nature,
        made_up=action.made_up,
    )


def _damage(scene: Scene, action: Action) -> None:
    rules, track = scene.rules, action.track or next(iter(scene.rules.tracks))
    lethality = Lethality(track=track) if track in rules.tracks else rules.lethalities[track]
    means = attacks.hazard(rules, lethality, action.damage_type, action.nature)
    if action.soak or action.kind == "share":
        attacks.buffet(scene, {t.id: t.amount or action.amount for t in action.targets}, means)
    else:
        attacks.inflict(scene, [target.id for target in action.targets], action.amount, means)
    scene.beats += action.components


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
        case "damage" | "share":
            _damage(scene, action)
        case "cast":
            spells.cast(scene, actor, casting(action), {t.id: t.defence for t in targets})
        case "infuse":
            infusions.infuse(
                scene, actor, action.means, action.item, action.material, action.modifier
            )
        case "treat" if scene.rules.healing.on:
            wanted = action.track, action.level, action.nature.type
            treatment.treat(scene, actor, targets[0].id, action.modifier, wanted)
        case "treat":
            recovery.treat(scene, actor, targets[0].id, action.modifier)
    return scene
