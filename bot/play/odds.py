"""`/odds`: exact chances, in private."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from fractions import Fraction

from attrs import frozen

from bot.errors import Forbidden, Overrulable, Refusal, Rule
from bot.formats import names
from bot.message import Message, say
from bot.play import find_character, options
from bot.play.actions.performing import new_resolution
from bot.play.combat import attack
from bot.play.context import GameContext
from bot.play.magic import cast
from bot.play.rolls import roll
from bot.rules.combat import attacks, odds
from bot.rules.combat.attacks import Exchange
from bot.rules.combat.blows import Blow
from bot.rules.combat.odds import Chances, WoundOdds
from bot.rules.dice import chances
from bot.rules.engine import checks
from bot.rules.engine.actor import Actor
from bot.rules.engine.resolution import Resolution
from bot.rules.magic.interface import Casting, OpposedSpell
from bot.rules.magic.kinds import magic_of
from bot.rules.magic.prepared_spells import PreparedSpell, saving_roll
from bot.rules.model.character import Character
from bot.rules.model.ruleset import Ruleset

_AIMED = "{attacker} at {defender}, with {means}"


@frozen
class RollOdds:
    subject: Message
    chance: Fraction
    results: Chances
    difficulty: int
    ladder: bool  # the results are levels
    rules: Ruleset


@frozen
class AttackOdds:
    subject: Message
    chance: Fraction
    wounds: WoundOdds | None  # None for a spell that marks nothing
    rules: Ruleset
    struck_back: Fraction = Fraction()


def _rolled(
    game: GameContext, subject: Message, results: Chances, difficulty: int, ladder: bool = True
) -> RollOdds:
    chance = odds.at_least(results, difficulty)
    return RollOdds(subject, chance, results, difficulty, ladder, game.rules)


async def _of_roll(game: GameContext, asked: roll.ParsedRoll, modifier: int) -> RollOdds:
    expression, levels = asked.expression, {}
    if asked.difficulty is None and not expression.fudge:
        raise Refusal("Say what the roll must reach, with `vs`.")
    if asked.roller and (expression.traits or asked.because):
        actor = await game.actor(asked.roller)
        levels = {trait: actor.level(trait) for trait in expression.traits}
        terms = actor.modifiers(expression.traits, "check", because=asked.because)
        modifier += sum(term.value for term in terms)
    found = chances.chances(expression, levels)
    results = {total + modifier: chance for total, chance in found.items()}
    subject = say("{what}", what=names.tidy(asked.text) or "4dF")
    return _rolled(game, subject, results, asked.difficulty or 0, expression.fudge)


def _of_exchange(resolution: Resolution, exchange: Exchange, marks: bool = True) -> AttackOdds:
    factors, target = odds.hits(exchange), resolution.actor(exchange.defence.who.id)
    subject = say(
        _AIMED,
        attacker=exchange.attack.who,
        defender=target.who,
        means=exchange.source.name,
    )
    wounds = odds.wound_odds(factors, target, exchange.blow.lethality.track) if marks else None
    chance = sum(factors.values(), Fraction())
    return AttackOdds(subject, chance, wounds, resolution.rules, odds.struck_back(exchange))


def _of_spell(
    game: GameContext,
    resolution: Resolution,
    caster: Actor,
    target: Actor | None,
    casting: Casting,
    defence: str | None,
) -> RollOdds | AttackOdds:
    magic, name = magic_of(game.rules), casting.spell
    magic.check_caster(resolution, caster.sheet.id, name)
    spell = magic.prepare(caster, casting, target)
    if isinstance(spell, PreparedSpell) and (target is None or not spell.hostile):
        return _rolled(game, say("{spell}", spell=name), odds.results(spell.roll), spell.difficulty)
    if target is None:
        raise Refusal("The odds of {spell} depend on the target. Name one.", spell=name)
    way = cast.defence_named(game, target.sheet, name, defence)
    if isinstance(spell, OpposedSpell):
        exchange = attacks.build_exchange(
            caster, target, spell.source, way, modifier=casting.modifier
        )
        return _of_exchange(resolution, exchange, marks=spell.wounds)
    save, wounds = saving_roll(target, spell, way), None
    landing, out_of = odds.margins(spell.roll, spell.difficulty, save)
    if spell.source:
        factors = odds.damage_factors(Blow.of(caster, target, spell.source), landing, out_of)
        wounds = odds.wound_odds(factors, target, spell.source.lethality.track)
    subject = say(_AIMED, attacker=caster.who, defender=target.who, means=name)
    return AttackOdds(subject, Fraction(sum(landing.values()), out_of), wounds, game.rules)


def _of_contest(
    game: GameContext,
    resolution: Resolution,
    roller: Character,
    foe: Character,
    what: str,
    against: str | None,
    modifier: int,
    because: str | None,
) -> RollOdds:
    trait = options.trait(game, roller, what)
    resisted = options.trait(game, foe, against) if against else trait
    situation = options.because(game.rules, roller, because, (trait,))
    first, second = checks.opposed(
        resolution.actor(roller.id), trait, resolution.actor(foe.id), resisted, modifier, situation
    )
    subject = say("{trait} against {foe}: the relative degree", trait=trait, foe=foe.name)
    return _rolled(game, subject, odds.degrees(first, second), 1, ladder=False)


def _spell_meant(game: GameContext, actor: Actor, typed: str) -> str | None:
    """A spell's whole name, or the start of one where nothing else starts so."""
    if not typed or actor.rules.magic is None:
        return None
    known, others = (
        magic_of(game.rules).known(actor),
        [*options.traits(actor.rules, actor.sheet), *actor.arms],
    )
    found = names.exact(typed, known) or names.match(
        typed, list({*known, *others, *game.player.macros})
    )
    return found if found in known else None


@asynccontextmanager
async def _unforceable() -> AsyncIterator[None]:
    """`/odds` has no `force`, so its refusals must not offer it."""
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
) -> RollOdds | AttackOdds:
    rules, modifier = game.rules, options.modifier(modifier)
    asking = None
    if character:
        asking = await find_character.acting(game, character)
    elif game.campaign_or_none:
        asking = await find_character.default(game)
    spell = _spell_meant(game, await game.actor(asking), weapon or what or "") if asking else None
    # With no target, a focus such as Fire is the skill of that name.
    if not target and (not spell or names.exact(spell, rules.skills)):
        if weapon or defence or damage_type or distance is not None:
            raise Refusal("The odds of an attack depend on the target. Name one.")
        return await _of_roll(
            game, await roll.parse_roll(game, what, vs, because, character), modifier
        )

    roller = await find_character.acting(game, character)
    foe = await find_character.named(game, target) if target else None
    if foe and foe.npc and not game.is_gm and not rules.table.open_npcs:
        raise Refusal(
            "Odds against an NPC would give away their sheet. Ask for `/odds` with `vs` a level,"
            " or a GM can turn on `open_npcs`."
        )
    if vs and foe:
        raise Refusal("Give a `target` or a difficulty in `vs`, but not both.")
    if vs and spell:
        raise Refusal("{spell} has a difficulty of its own. Leave `vs` out.", spell=spell)
    resolution = await new_resolution(game, [roller, *filter(None, [foe])])
    actor = resolution.actor(roller.id)
    if foe and foe.id == roller.id and not (spell and magic_of(rules).aims(actor, spell).oneself):
        raise Forbidden(Rule.AT_THEMSELVES)
    contest = what and not weapon and not names.exact(what, actor.arms)
    if distance is not None and (spell or contest):
        raise Refusal("Only a weapon has a `range`. Leave it out.")
    meets, details = options.wound_details(rules, damage_type)
    if spell or foe is None:
        if because:
            raise Refusal("A spell takes no `because`. Give a `modifier` instead.")
        casting = Casting(spell=spell or "", modifier=modifier, damage_type=meets, details=details)
        return _of_spell(
            game, resolution, actor, resolution.actor(foe.id) if foe else None, casting, defence
        )
    if what and contest:
        if damage_type:
            raise Refusal("Only a weapon or a spell has a `type`. Leave it out.")
        return _of_contest(game, resolution, roller, foe, what, defence, modifier, because)
    action = attack.read_attack(
        game,
        roller,
        foe,
        weapon=weapon or what,
        modifier=modifier,
        defence=defence,
        distance=distance,
        damage_type=damage_type,
        because=because,
    )
    return _of_exchange(resolution, action.exchange(resolution))
