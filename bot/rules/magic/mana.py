"""Magic by mana: what a spell of a College and a Realm costs, what pays, and its casting time."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from math import ceil

from attrs import evolve, frozen

from bot.errors import Forbidden, Rule
from bot.rules.combat import attacks, blows
from bot.rules.engine import effects
from bot.rules.engine.actor import Actor
from bot.rules.engine.events import CountChanged, ManaPaid, SpellBegun
from bot.rules.engine.resolution import Resolution
from bot.rules.engine.sums import RollResult, Term, nonzero
from bot.rules.magic.interface import Casting, DifficultySystem, Price
from bot.rules.magic.prepared_spells import (
    Defences,
    PreparedSpell,
    aimed_kinds,
    cast_prepared,
    damage_source,
)
from bot.rules.model.effects import Effect, Modifier
from bot.rules.model.magic.mana import (
    SIGNS,
    Design,
    DesignKind,
    ManaMagic,
    ManaSpent,
    SlowSpell,
    TimeCost,
)
from bot.rules.model.names import fold
from bot.rules.model.ruleset import Ruleset

_DAY = 24 * 60 * 60


def require(rules: Ruleset) -> ManaMagic:
    """The ruleset's magic by mana, for what only this kind can do."""
    if not isinstance(rules.magic, ManaMagic):
        raise Forbidden(Rule.NO_MANA_MAGIC, ruleset=rules.name)
    return rules.magic


def pool(actor: Actor, magic: ManaMagic) -> int:
    return max(0, magic.pool + actor.level(magic.pool_trait))


def available(actor: Actor, magic: ManaMagic) -> int:
    """The caster's mana now. It returns on each of their turns, and is full outside a fight."""
    drain, turn = actor.sheet.drain, actor.turn
    if drain is None or turn is None or turn.fight != drain.since.fight:
        return pool(actor, magic)
    missing = drain.mana - magic.regained * max(0, turn.since(drain.since))
    return max(0, pool(actor, magic) - max(0, missing))


def known(actor: Actor, magic: ManaMagic) -> dict[str, Design]:
    """The caster's own designs, and the starter spells whose names those don't take."""
    own = {fold(name) for name in actor.sheet.spells}
    return {**actor.sheet.spells, **{n: d for n, d in magic.spells.items() if fold(n) not in own}}


def has_learned(actor: Actor, skill: str) -> bool:
    """Whether a College or a Realm is on the sheet. An improvised NPC's level stands for all."""
    sheet = actor.sheet
    return sheet.level is not None or skill in sheet.skills or skill in sheet.attributes


def lacking(actor: Actor, design: Design) -> list[str]:
    """Those of the design's College and Realm that the character hasn't learned."""
    return [skill for skill in (design.college, design.realm) if not has_learned(actor, skill)]


def _priced_parts(magic: ManaMagic, design: Design) -> Iterator[tuple[str, Collection[str]]]:
    """Each part of a design that costs mana, with the ruleset's choices for it."""
    yield design.effect, magic.effects
    yield design.duration, magic.durations
    yield design.casting_time, magic.casting_times
    yield design.range, magic.ranges


def kind_of(magic: ManaMagic, design: Design) -> DesignKind:
    """The design's own kind, or else its College's."""
    return design.kind or magic.kinds.get(design.college, "other")


def complete(magic: ManaMagic, design: Design) -> Design:
    """The design with no part left blank."""
    design = evolve(
        design,
        duration=design.duration or next(iter(magic.durations)),
        casting_time=design.casting_time or next(iter(magic.casting_times)),
        range=design.range or next(iter(magic.ranges)),
        kind=kind_of(magic, design),
    )
    if design.kind in SIGNS and not (modifier(magic, design) or design.condition):
        design = evolve(design, kind="other")
    for part, listed in _priced_parts(magic, design):
        if part not in listed:
            raise Forbidden(Rule.OUTDATED_DESIGN, part=part)
    return design


def costing(magic: ManaMagic, design: Design) -> tuple[Term, ...]:
    """The terms of a design's cost in mana."""
    design = complete(magic, design)
    terms = (
        Term(f"{design.effect} effect", magic.effects[design.effect]),
        Term(f"lasting {design.duration}", magic.durations[design.duration].mana),
        Term(f"cast in {design.casting_time}", magic.casting_times[design.casting_time].mana),
        Term(f"range {design.range}", magic.ranges[design.range]),
        Term(f"size {design.size}", magic.size_mana * max(0, design.size)),
    )
    short = max(0, magic.least_mana - sum(term.value for term in terms))
    return (terms[0], *nonzero(*terms[1:], Term("to reach the least cost", short)))


def cost(magic: ManaMagic, design: Design) -> int:
    return sum(term.value for term in costing(magic, design))


def difficulty(rules: Ruleset, magic: ManaMagic, design: Design) -> int:
    """The level of a design's effect, and more for its size."""
    return rules.ladder.words.get(design.effect, 0) + max(0, design.size) // magic.sizes_a_level


def widened(design: Design, targets: int) -> Design:
    """The design as it is cast at so many: each after the first is a step of size."""
    return evolve(design, size=max(0, design.size) + max(0, targets - 1))


def modifier(magic: ManaMagic, design: Design) -> int:
    """What a design adds to each thing that it modifies."""
    sign = SIGNS.get(kind_of(magic, design), 0)
    return sign * magic.modifiers.get(design.effect, 0) if design.modifies else 0


def _turns(magic: ManaMagic, span: TimeCost) -> int:
    return ceil(span.seconds / magic.turn_seconds)


def _effect(rules: Ruleset, magic: ManaMagic, name: str, design: Design) -> Effect:
    """What a spell leaves on its target, but for its ending."""
    if design.condition and design.condition not in rules.conditions:
        raise Forbidden(Rule.OUTDATED_DESIGN, part=design.condition)
    effect = effects.of_spell(name, design.condition, rules)
    if design.kind == "protective":
        return evolve(effect, modifier=magic.effects[design.effect], applies_to="soak")
    if amount := modifier(magic, design):
        first, *rest = dict.fromkeys(design.modifies)
        more = (*effect.modifiers, *(Modifier(amount, each) for each in rest))
        return evolve(effect, modifier=amount, applies_to=first, modifiers=more)
    return effect


def as_cast(actor: Actor, magic: ManaMagic, casting: Casting) -> Design:
    """The whole design of the spell that is cast, at the size that its targets make it."""
    return widened(complete(magic, known(actor, magic)[casting.spell]), casting.targets)


def prepare(actor: Actor, magic: ManaMagic, casting: Casting) -> PreparedSpell:
    return prepare_design(actor, magic, as_cast(actor, magic, casting), casting)


def prepare_design(
    actor: Actor, magic: ManaMagic, design: Design, casting: Casting
) -> PreparedSpell:
    """Adds up a whole design: the lower of its two skills, against its difficulty."""
    name, added = casting.spell, Term("modifier", casting.modifier)
    touch = design.range == magic.touch
    kinds = aimed_kinds(casting.aimed, hostile=design.kind == "damaging", touch=touch)
    skill = min((design.college, design.realm), key=actor.level)
    power, lasts = magic.effects[design.effect], magic.durations[design.duration]
    spell = PreparedSpell(
        name=name,
        roll=actor.pending_roll([skill], "attack", added, casting=True, also=kinds),
        touch=touch,
        difficulty=difficulty(actor.rules, magic, design),
        heals=power if design.kind == "healing" else None,
        hinders=design.kind == "hindering",
    )
    if design.kind == "damaging":
        source = damage_source(actor.rules, name, magic.profile, power, design.wound_type)
        spell = evolve(spell, source=blows.with_wound_type(source, actor.rules, casting.details))
    if not (lasts.seconds or design.condition or design.kind in ("protective", *SIGNS)):
        return spell
    effect = _effect(actor.rules, magic, name, design)
    if lasts.seconds > magic.fight_seconds:
        return evolve(spell, effect=evolve(effect, until="rest", days=lasts.seconds // _DAY))
    effect, rounds = evolve(effect, until="fight"), max(1, _turns(magic, lasts))
    return evolve(spell, effect=effect, rounds=rounds, instant=not lasts.seconds)


def _pay(resolution: Resolution, caster: int, magic: ManaMagic, name: str, price: int) -> ManaPaid:
    """Pays for a spell: from an item enchanted with it, then the pool, then powerstones."""
    actor, owed = resolution.actor(caster), price
    paid, charms = [], list(resolution.sheets[caster].charms)
    bound = [charm for charm in charms if fold(charm.spell) == fold(name)]
    if best := max(bound, key=lambda charm: charm.mana, default=None):
        paid.append(Term(best.item, min(owed, best.mana)))
        owed -= paid[-1].value
    had = available(actor, magic)
    drawn = min(owed, had)
    paid.append(Term(f"own pool ({had - drawn} left)" if actor.turn else "own pool", drawn))
    owed -= drawn
    for index, stone in enumerate(charms):
        if not stone.spell and (taken := min(owed, stone.mana)) > 0:
            charms[index], owed = evolve(stone, mana=stone.mana - taken), owed - taken
            paid.append(Term(f"{stone.item} ({stone.mana - taken} left)", taken))
    if owed:
        who, found = actor.sheet.name, price - owed
        resolution.forbid_unless_forced(
            Rule.TOO_LITTLE_MANA, name=who, spell=name, cost=price, mana=found
        )
        paid.append(Term("the GM's leave", owed))
    resolution.change(caster, charms=tuple(charms))
    if actor.turn and drawn:
        missing = pool(actor, magic) - had + drawn
        resolution.change(caster, drain=ManaSpent(actor.turn.stamp(caster), missing))
    return ManaPaid(RollResult(actor.who, "mana", None, nonzero(*paid), price))


def _use_up(resolution: Resolution, caster: int, name: str, component: str) -> CountChanged | None:
    sheet = resolution.sheets[caster]
    item = next((item for item in sheet.items if fold(item) == fold(component)), "")
    if sheet.items.get(item, 0) < 1:
        resolution.forbid_unless_forced(
            Rule.NO_COMPONENT, name=sheet.name, spell=name, component=component
        )
        return None
    items = {**sheet.items, item: sheet.items[item] - 1}
    resolution.change(caster, items={each: count for each, count in items.items() if count})
    return CountChanged(resolution.actor(caster).who, item, -1, items[item])


def is_casting(actor: Actor, name: str) -> bool:
    """Whether they have begun a slow spell of that name in this fight."""
    turn, ritual = actor.turn, actor.sheet.ritual
    return bool(turn and ritual and ritual.ready.fight == turn.fight and ritual.spell == name)


def _turns_to_go(actor: Actor, magic: ManaMagic, name: str, design: Design) -> tuple[int, bool]:
    """How many more of the caster's turns a spell needs, and whether it has been begun."""
    turn, ritual = actor.turn, actor.sheet.ritual
    if turn is None:
        return 0, False
    if ritual and is_casting(actor, name):
        return max(0, -turn.since(ritual.ready)), True
    return max(0, _turns(magic, magic.casting_times[design.casting_time]) - 1), False


@frozen
class ManaSystem(DifficultySystem):
    data: ManaMagic

    def known(self, actor: Actor) -> Mapping[str, Design]:
        return known(actor, self.data)

    def castable(self, actor: Actor) -> list[str]:
        return [name for name, design in self.known(actor).items() if not lacking(actor, design)]

    def unlearned(self, actor: Actor) -> Mapping[str, Sequence[str]]:
        own = {*actor.sheet.spells, *(charm.spell for charm in actor.sheet.charms)}
        lacks = {n: lacking(actor, each) for n, each in self.known(actor).items() if n in own}
        return {name: skills for name, skills in lacks.items() if skills}

    def can_design(self, actor: Actor) -> bool:
        lists = self.data.colleges, self.data.realms
        return all(any(has_learned(actor, skill) for skill in each) for each in lists)

    def check_caster(self, resolution: Resolution, caster: int, spell: str) -> None:
        """`cast` leaves this to its caller, so that a cast from before the rule still replays."""
        actor = resolution.actor(caster)
        design = self.known(actor)[spell]
        if skills := lacking(actor, design):
            resolution.forbid_unless_forced(
                Rule.NOT_LEARNED,
                spell=spell,
                college=design.college,
                realm=design.realm,
                name=actor.sheet.name,
                lacking=" or ".join(skills),
            )

    def price(self, actor: Actor, casting: Casting) -> Price:
        design = as_cast(actor, self.data, casting)
        return Price(cost(self.data, design), difficulty(self.rules, self.data, design))

    def dispel_traits(self, actor: Actor) -> list[str]:
        return [actor.best(self.data.colleges)]

    def prepare(self, actor: Actor, casting: Casting, target: Actor | None = None) -> PreparedSpell:
        return prepare(actor, self.data, casting)

    def mana(self, actor: Actor) -> tuple[int, int]:
        return available(actor, self.data), pool(actor, self.data)

    def accepts_design(self, design: Design) -> bool:
        parts = (
            (design.college, self.data.colleges),
            (design.realm, self.data.realms),
            (design.condition, self.rules.conditions),
            (design.wound_type, self.rules.healing.wound_types),
            *_priced_parts(self.data, design),
        )
        return all(not part or part in listed for part, listed in parts)

    def pay_and_cast(
        self,
        resolution: Resolution,
        caster: int,
        casting: Casting,
        spell: PreparedSpell,
        at: Defences,
    ) -> None:
        """Spends mana and any component, even on a failure. A slow spell pays when finished."""
        actor, magic, name = resolution.actor(caster), self.data, spell.name
        design = as_cast(actor, magic, casting)
        to_go, begun = _turns_to_go(actor, magic, name, design)
        if to_go and begun:
            resolution.forbid_unless_forced(
                Rule.STILL_CASTING, name=actor.sheet.name, spell=name, turns=to_go
            )
        with attacks.taking_action(resolution, caster):
            if to_go and actor.turn and not resolution.force:
                ritual = SlowSpell(name, actor.turn.stamp(caster, to_go))
                shown = (*resolution.sheets[caster].effects, attacks.casting_effect(ritual))
                resolution.change(caster, ritual=ritual, effects=shown)
                resolution.tell(SpellBegun(actor.who, name, to_go))
                return
            payment = _pay(resolution, caster, magic, name, cost(magic, design))
            used = _use_up(resolution, caster, name, design.component) if design.component else None
            cast_prepared(resolution, caster, spell, at)
            resolution.exercise(caster, [design.college, design.realm])
            resolution.events += filter(None, (payment, used))
