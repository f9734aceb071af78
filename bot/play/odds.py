"""`/odds`: the exact chances of a roll, a contest, an attack or a spell."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from fractions import Fraction
from functools import cached_property

from attrs import evolve, frozen

from bot.errors import Forbidden, Overrulable, Refusal, Rule
from bot.formats import names
from bot.message import Message, say
from bot.play import driving, find_character, options
from bot.play.actions.kinds import Attack
from bot.play.actions.performing import new_resolution
from bot.play.combat import act, attack
from bot.play.context import GameContext
from bot.play.magic import cast
from bot.play.rolls import roll
from bot.rules.combat import attacks, manoeuvres, odds, outnumbered
from bot.rules.combat.attacks import Exchange
from bot.rules.combat.blows import Blow
from bot.rules.combat.odds import Chances, WoundOdds
from bot.rules.dice import chances
from bot.rules.engine import checks
from bot.rules.engine.actor import Actor
from bot.rules.engine.resolution import Resolution
from bot.rules.engine.sums import Who
from bot.rules.magic.interface import Casting, OpposedSpell
from bot.rules.magic.kinds import magic_of
from bot.rules.magic.prepared_spells import PreparedSpell, saving_roll
from bot.rules.model.character import Character
from bot.rules.model.ruleset import Ruleset

_AIMED = "{attacker} at {defender}, with {source}"


@frozen
class RollOdds:
    subject: Message
    results: Chances
    difficulty: int
    rules: Ruleset
    ladder: bool = True  # the results are levels

    @cached_property
    def chance(self) -> Fraction:
        return odds.at_least(self.results, self.difficulty)


@frozen
class AttackOdds:
    subject: Message
    chance: Fraction
    wounds: WoundOdds | None  # None for a spell that marks nothing
    rules: Ruleset
    struck_back: Fraction = Fraction()
    spent: bool = False  # the attacker has hit their one foe of this round


@frozen
class VolleyOdds:
    """The odds of one attack or spell on each of several targets."""

    subject: Message
    targets: tuple[tuple[Who, AttackOdds], ...]
    struck_back: Fraction  # by any of them


Odds = RollOdds | AttackOdds | VolleyOdds


async def _of_roll(game: GameContext, asked: roll.ParsedRoll, modifier: int) -> RollOdds:
    expression, levels = asked.expression, {}
    if asked.difficulty is None and not expression.fudge:
        raise Refusal("Say what the roll must reach, with `vs`.")
    if asked.roller and (expression.traits or asked.because or asked.machine):
        actor = evolve(await game.actor(asked.roller), machine=asked.machine)
        levels = {trait: actor.level(trait) for trait in expression.traits}
        terms = actor.modifiers(expression.traits, "check", because=asked.because)
        modifier += sum(term.value for term in terms)
    found = chances.chances(expression, levels)
    results = {total + modifier: chance for total, chance in found.items()}
    subject = say("{what}", what=names.tidy(asked.text) or "4dF")
    return RollOdds(subject, results, asked.difficulty or 0, game.rules, expression.fudge)


def _of_exchange(
    exchange: Exchange, target: Actor, factors: Chances, marks: bool = True
) -> AttackOdds:
    source = exchange.source.name
    subject = say(_AIMED, attacker=exchange.attack.who, defender=target.who, source=source)
    wounds = odds.wound_odds(factors, target, exchange.blow.lethality.track) if marks else None
    chance = sum(factors.values(), Fraction())
    back = odds.struck_back(exchange)
    return AttackOdds(subject, chance, wounds, target.rules, back, exchange.spent)


def _of_volley(
    actor: Actor, source: str, targets: Sequence[Actor], each: Sequence[AttackOdds], back: Fraction
) -> AttackOdds | VolleyOdds:
    if len(targets) == 1:
        return each[0]
    subject = say(_AIMED, attacker=actor.who, defender=f"{len(targets)} targets", source=source)
    return VolleyOdds(subject, tuple(zip((t.who for t in targets), each, strict=True)), back)


def _of_attack(resolution: Resolution, action: Attack) -> AttackOdds | VolleyOdds:
    action.set_up(resolution)
    exchanges = action.exchanges(resolution)
    targets = [resolution.actor(each.id) for each in action.targets]
    together = outnumbered.applies(exchanges)
    factors = outnumbered.hits(exchanges) if together else list(map(odds.hits, exchanges))
    each = list(map(_of_exchange, exchanges, targets, factors))
    actor, source = resolution.actor(action.actor), exchanges[0].source.name
    return _of_volley(actor, source, targets, each, odds.struck_back(*exchanges))


def _of_spell_at(
    game: GameContext, caster: Actor, target: Actor, casting: Casting, defence: str | None
) -> AttackOdds:
    spell, name = magic_of(game.rules).prepare(caster, casting, target), casting.spell
    way = cast.defence_named(game, target.sheet, name, defence)
    if isinstance(spell, OpposedSpell):
        source, modifier = spell.source, casting.modifier
        exchange = attacks.build_exchange(caster, target, source, way, modifier=modifier)
        return _of_exchange(exchange, target, odds.hits(exchange), marks=spell.wounds)
    save, wounds = saving_roll(target, spell, way), None
    landing, out_of = odds.margins(spell.roll, spell.difficulty, save)
    if spell.source:
        factors = odds.damage_factors(Blow.of(caster, target, spell.source), landing, out_of)
        wounds = odds.wound_odds(factors, target, spell.source.lethality.track)
    subject = say(_AIMED, attacker=caster.who, defender=target.who, source=name)
    return AttackOdds(subject, Fraction(sum(landing.values()), out_of), wounds, game.rules)


def _of_spell(
    game: GameContext, caster: Actor, targets: Sequence[Actor], casting: Casting, way: str | None
) -> Odds:
    spell, name = magic_of(game.rules).prepare(caster, casting), casting.spell
    if isinstance(spell, PreparedSpell) and not (targets and spell.hostile):
        subject = say("{spell}", spell=name)
        return RollOdds(subject, odds.results(spell.roll), spell.difficulty, game.rules)
    if not targets:
        raise Refusal("The odds of {spell} depend on the target. Name one.", spell=name)
    each = [_of_spell_at(game, caster, target, casting, way) for target in targets]
    return _of_volley(caster, name, targets, each, Fraction())


def _spell_meant(game: GameContext, actor: Actor, typed: str) -> str | None:
    """The spell that the text names, or that it begins if it begins nothing else rollable."""
    if not typed or game.rules.magic is None:
        return None
    known = magic_of(game.rules).known(actor)
    every = {*known, *options.traits(game.rules, actor.sheet), *actor.arms, *game.player.macros}
    found = names.exact(typed, known) or names.match(typed, every)
    return found if found in known else None


def _manoeuvre_meant(game: GameContext, sheet: Character, typed: str | None) -> str | None:
    """The manoeuvre that the text names, unless it could be a trait, a weapon or a macro."""
    if not typed:
        return None
    others = {
        *options.traits(game.rules, sheet),
        *Actor(sheet, game.rules).arms,
        *game.player.macros,
    }
    return None if names.starting_with(typed, others) else names.match(typed, game.rules.manoeuvres)


def _check_open(game: GameContext, foe: Character | None) -> None:
    if foe and foe.hidden and not game.controls(foe):
        raise Refusal("There are no odds against someone unseen. Ask a GM.")
    if foe and foe.npc and not game.is_gm and not game.rules.table.open_npcs:
        raise Refusal(
            "Odds against an NPC would give away their sheet. Ask for `/odds` with `vs` a level,"
            " or a GM can turn on `open_npcs`."
        )


async def _of_manoeuvre(
    game: GameContext,
    sheet: Character,
    name: str,
    target: str | None,
    defence: str | None,
    modifier: int,
) -> AttackOdds:
    manoeuvre = game.rules.manoeuvres[name]
    if not manoeuvre.rolls:
        raise Refusal("{name} has no roll, so it always works.", name=name)
    if (foe := await act.target_of(game, sheet, name, target)) is None or foe.id == sheet.id:
        raise Refusal("The odds of {name} depend on the target. Name one.", name=name)
    _check_open(game, foe)
    actor, other = await game.actor(sheet), await game.actor(foe)
    if manoeuvres.is_melee(manoeuvre):
        way = options.defence(game, foe, game.rules.attacks["weapon"], defence)
        exchange = manoeuvres.exchange(actor, other, name, way, modifier)
        chance = sum(odds.hits(exchange).values(), Fraction())
    elif defence:
        raise Refusal("{name} is a plain contest. Leave `defence` out.", name=name)
    else:
        rolls = manoeuvres.contest(actor, other, manoeuvre, modifier)
        chance = odds.at_least(odds.degrees(*rolls), 1)
    subject = say(_AIMED, attacker=actor.who, defender=other.who, source=name)
    return AttackOdds(subject, chance, None, game.rules)


async def _of_contest(
    game: GameContext,
    actor: Actor,
    foe: Actor,
    typed: str,
    defence: str | None,
    modifier: int,
    because: str | None,
) -> RollOdds:
    trait = options.trait(game, actor.sheet, typed)
    resisted = options.trait(game, foe.sheet, defence) if defence else trait
    situation, machine = await driving.situation(game, actor.sheet, because, (trait,))
    rolls = checks.opposed(
        evolve(actor, machine=machine), trait, foe, resisted, modifier, situation
    )
    subject = say("{trait} against {foe}: the relative degree", trait=trait, foe=foe.sheet.name)
    return RollOdds(subject, odds.degrees(*rolls), 1, game.rules, ladder=False)


@asynccontextmanager
async def _unforceable() -> AsyncIterator[None]:
    """Makes a refusal that would offer `force` a plain one, since `/odds` has no such option."""
    try:
        yield
    except Overrulable as error:
        raise Refusal("{why}", why=error.message) from None


@_unforceable()
async def chance_of(
    game: GameContext,
    *,
    what: str | None = None,
    vs: str | None = None,
    target: str | None = None,
    weapon: str | None = None,
    character: str | None = None,
    modifier: int = 0,
    defence: str | None = None,
    distance: int | None = None,
    damage_type: str | None = None,
    because: str | None = None,
    pull: str | None = None,
) -> Odds:
    """`/odds`: of a spell or a manoeuvre, of an attack or contest on a target, else of a roll."""
    rules, modifier = game.rules, options.modifier(modifier)
    asking = await find_character.performer_or_none(game, character)
    spell = _spell_meant(game, await game.actor(asking), weapon or what or "") if asking else None
    if asking and not (spell or weapon) and (manoeuvre := _manoeuvre_meant(game, asking, what)):
        if vs or because or damage_type or pull or distance is not None:
            raise Refusal("A manoeuvre takes only a `target`, a `defence` and a `modifier`.")
        return await _of_manoeuvre(game, asking, manoeuvre, target, defence, modifier)
    # With no target, a focus such as Fire is the skill of that name.
    if not target and (not spell or names.exact(spell, rules.skills)):
        if weapon or defence or damage_type or pull or distance is not None:
            raise Refusal("The odds of an attack depend on the target. Name one.")
        asked = await roll.parse_roll(game, what, vs, because, character)
        return await _of_roll(game, asked, modifier)

    roller = await find_character.performer(game, character)
    foes = await find_character.several(game, target) if target else []
    for foe in foes:
        _check_open(game, foe)
    if vs and foes:
        raise Refusal("Give a `target` or a difficulty in `vs`, but not both.")
    if vs and spell:
        raise Refusal("{spell} has a difficulty of its own. Leave `vs` out.", spell=spell)
    resolution = await new_resolution(game, [roller, *foes])
    actor, others = resolution.actor(roller.id), [foe for foe in foes if foe.id != roller.id]
    if not (spell and magic_of(rules).aims(actor, spell).oneself):
        if foes and not others:
            raise Forbidden(Rule.AT_THEMSELVES)
        foes = others
    contest = what and not weapon and not names.exact(what, actor.arms)
    if (distance is not None or pull) and (spell or contest):
        raise Refusal("Only a weapon has a `range` or a `pull`. Leave it out.")
    dealt, details = options.wound_details(rules, damage_type)
    if spell:
        if because:
            raise Refusal("A spell takes no `because`. Give a `modifier` instead.")
        casting = Casting(spell=spell, modifier=modifier, damage_type=dealt, details=details)
        casting = evolve(casting, aimed=bool(others), targets=len(foes))
        magic_of(rules).check_caster(resolution, roller.id, spell)
        return _of_spell(game, actor, [resolution.actor(f.id) for f in foes], casting, defence)
    if what and contest:
        if damage_type:
            raise Refusal("Only a weapon or a spell has a `type`. Leave it out.")
        if len(foes) > 1:
            raise Refusal("A contest is between two. Name one `target`.")
        other = resolution.actor(foes[0].id)
        return await _of_contest(game, actor, other, what, defence, modifier, because)
    action = await attack.read_attack(
        game,
        roller,
        foes,
        weapon=weapon or what,
        modifier=modifier,
        defence=defence,
        distance=distance,
        damage_type=damage_type,
        because=because,
        pull=pull,
    )
    return _of_attack(resolution, action)
