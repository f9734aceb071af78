"""The one sequence behind every attack: opposed roll, relative degree, damage factor, mark."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from attrs import evolve, frozen

from bot.errors import Forbidden
from bot.rules.combat import blows
from bot.rules.combat.blows import Blow, Means
from bot.rules.combat.defences import defend
from bot.rules.combat.wounds import harm
from bot.rules.engine import health
from bot.rules.engine.actor import Actor
from bot.rules.engine.checks import UNAWARE
from bot.rules.engine.events import Contest, Damage, Remark
from bot.rules.engine.resolution import Scene, numbered
from bot.rules.engine.sums import Stake, Term, Who
from bot.rules.model.character import Effect, Spent
from bot.rules.model.gear import Gear
from bot.rules.model.gifts import Hands
from bot.rules.model.magic.mana import Ritual
from bot.rules.model.ruleset import Ruleset
from bot.rules.model.tracks import PLAIN, Lethality, Nature


@frozen
class Exchange:
    """An attack with everything added up but the dice. Both rolling and odds start from it."""

    means: Means
    attack: Stake
    way: str  # of defending
    defence: Stake
    blow: Blow
    riposte: tuple[str, Blow] | None = None  # the defender's weapon, in a simultaneous round

    def wins(self, result: int, against: int) -> bool:
        """A tie is a miss, and so is a result below the least that the ruleset asks for."""
        least = self.means.profile.least_result
        return result > against and (least is None or result >= least)


def _hindrance(foe: Actor, means: Means) -> Term:
    shield = blows.shield_term(foe, means) if means.profile.shield_hinders else Term("", 0)
    return Term("foe's shield", -shield.value)


def _range_term(means: Means, distance: int | None) -> Term:
    if distance is None:
        return Term("", 0)
    if not means.base_range:
        raise Forbidden("no_range", means=means.name)
    beyond = max(0, (distance - 1) // means.base_range)
    return Term("range", means.profile.range_penalty * beyond)


def aim(
    attacker: Actor,
    defender: Actor,
    means: Means,
    defence: str = "",
    *,
    modifier: int = 0,
    distance: int | None = None,
    because: str = "",
    force: bool = False,
) -> Exchange:
    means = evolve(means, because=because) if because else means
    extra = _range_term(means, distance), _hindrance(defender, means), Term("modifier", modifier)
    traits = means.traits(means.profile.rolls)
    attack = attacker.stake(traits, "attack", *extra, because=because, casting=means.spell)
    way, stake = defend(defender, means, defence, force)
    exchange = Exchange(means, attack, way, stake, Blow.of(attacker, defender, means))
    if not means.profile.simultaneous or means.ranged or defence or way == UNAWARE:
        return exchange

    answer = blows.typed(blows.armed(defender, defender.wielded), defender.rules)
    if answer.ranged:  # an archer has nothing to strike back with, and so defends as usual
        return exchange
    traits = answer.traits(answer.profile.rolls)
    stake = defender.stake(traits, "attack", _hindrance(attacker, answer))
    riposte = answer.name, Blow.of(defender, attacker, answer)
    return evolve(exchange, way="", defence=stake, riposte=riposte)


def _count_defence(scene: Scene, exchange: Exchange) -> None:
    defender = scene.actor(exchange.defence.who.id)
    way = exchange.means.profile.defences.get(exchange.way)
    if defender.turn and way and (way.once_a_turn or way.repeat_penalty):
        uses = (*defender.used(defender.sheet.defences), exchange.way)
        scene.change(
            defender.sheet.id, defences=Spent(defender.turn.stamp(defender.sheet.id), uses)
        )


def clash(scene: Scene, exchange: Exchange, index: int = 0, prefix: str = "") -> int | None:
    """Rolls an exchange as far as its damage factor, which is None if the attacker missed.

    One attack roll serves for every target, and `index` tells their other rolls apart.
    """
    defence, damage, soak = (numbered(prefix + n, index) for n in ("defence", "damage", "soak"))
    first = scene.roll(prefix + "attack", exchange.attack)
    second = scene.roll(defence, exchange.defence)
    _count_defence(scene, exchange)
    degree = first.total - second.total

    if exchange.riposte and exchange.wins(second.total, first.total):
        weapon, blow = exchange.riposte
        scene.tell(Contest(second, first, -degree, True, weapon, riposte=True))
        blows.deal(scene, blow, blows.land(scene, blow, -degree, (damage, soak)))
        return None
    hit = exchange.wins(first.total, second.total)
    scene.tell(Contest(first, second, degree, hit, exchange.means.name))
    return blows.land(scene, exchange.blow, degree, (damage, soak)) if hit else None


def casting_effect(ritual: Ritual) -> Effect:
    """Shows a slow spell on the tracker until it is ready."""
    return Effect(f"Casting {ritual.spell}", ends=ritual.ready)


@contextmanager
def exertion(scene: Scene, character: int) -> Iterator[None]:
    """Around an attack or a spell: nobody acts while out, and whoever is fading then passes out."""
    actor = scene.able(character)
    if (ritual := actor.sheet.ritual) is not None:  # anything else that they do breaks it off
        effects = tuple(e for e in scene.sheets[character].effects if e != casting_effect(ritual))
        scene.change(character, ritual=None, effects=effects)
    yield
    throughout = actor.sheet, scene.actor(character).sheet  # a spell may have healed that wound
    if not actor.out and all("fading" in health.states(s, scene.rules) for s in throughout):
        scene.change(character, exerted=True)
        scene.tell(Remark(actor.who, "passes_out"))
    if actor.turn and scene.rules.attacks["weapon"].one_a_turn:
        if actor.used(actor.sheet.attacks):
            scene.tell(Remark(actor.who, "second_attack"))
        scene.change(character, attacks=Spent(actor.turn.stamp(character), ("attack",)))


def wield(
    scene: Scene, character: int, weapon: str = "", nature: Nature = PLAIN, damage_type: str = ""
) -> Means:
    """Takes up the named weapon, else keeps the one in hand."""
    actor = scene.actor(character)
    name, arms = actor.sheet.name, actor.arms
    if weapon and weapon not in arms:
        scene.forbid("not_carried", name=name, weapon=weapon, carried=list(arms))
    gear = arms.get(weapon, Gear(weapon)) if weapon else actor.wielded
    for fault, limit in health.features(actor.sheet, scene.rules, Hands):
        if scene.rules.weapon(gear).hands > limit.most:
            scene.forbid("too_few_hands", name=name, weapon=gear.name, fault=fault)
    if gear.name in arms and gear != actor.wielded:
        scene.change(character, wielded=gear.name)
    means = blows.typed(blows.armed(actor, gear), scene.rules, nature)
    return evolve(means, damage_type=damage_type) if damage_type else means


def strike(scene: Scene, exchange: Exchange) -> bool:
    """Resolves a weapon attack, and says whether it hit."""
    damage_factor = clash(scene, exchange)
    if damage_factor is not None:
        blows.deal(scene, exchange.blow, damage_factor)
    return damage_factor is not None


def hazard(rules: Ruleset, lethality: Lethality, damage_type: str, nature: Nature) -> Means:
    """Damage with no attack roll behind it, which is soaked as a weapon's is."""
    profile = evolve(rules.attacks["weapon"], graze=None)
    damage_type = damage_type or next(iter(rules.damage_types), "")
    means = Means(name="", profile=profile, lethality=lethality, damage_type=damage_type)
    return blows.typed(means, rules, nature)


def inflict(scene: Scene, targets: Sequence[int], amount: int, means: Means) -> None:
    """Marks a damage factor that the GM gave."""
    scene.tell(Damage(amount))
    for target in targets:
        harm(scene, target, amount, means.lethality, means.nature)


def buffet(scene: Scene, amounts: Mapping[int, int], means: Means) -> None:
    """Each target takes a blow of that size, against their own defence."""
    for index, (target, amount) in enumerate(amounts.items()):
        dealt = Stake(Who(0, ""), "damage", 0, (Term("blow", amount),))
        blow = Blow.at(scene.actor(target), means, dealt)
        blows.deal(scene, blow, blows.land(scene, blow, 0, ("", numbered("soak", index))))
