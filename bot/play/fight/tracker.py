"""What the initiative tracker shows, and `/fight show`."""

from typing import Literal

from attrs import evolve, field, frozen

from bot.message import Message, say
from bot.play.context import GameContext
from bot.play.fight import ongoing, portraits
from bot.play.fight.ongoing import Due
from bot.rules.combat.fights import Combatant, Fight
from bot.rules.engine import effects, health
from bot.rules.engine.actor import Actor
from bot.rules.engine.health import TrackView
from bot.rules.engine.sums import Who
from bot.rules.model.character import Character
from bot.rules.model.effects import Effect
from bot.rules.model.ruleset import Ruleset
from bot.rules.model.tracks import State
from bot.rules.model.turns import Turn

Side = Literal["party", "companion", "ally", "foe"]


@frozen
class ActiveEffect:
    effect: Effect
    rounds: int | None  # how many more times its turn comes round, the last ending it


@frozen(kw_only=True)
class TrackerLine:
    who: Who
    side: Side
    position: int | None  # in a fight with distances
    portrait: bytes | None = field(repr=False)  # for their token, in such a fight
    initiative: int
    current: bool
    waiting: bool  # their turn is still to come this round
    out: bool
    tracks: tuple[TrackView, ...]  # those with a mark
    worst: TrackView | None  # the marked body track that is nearest its end
    health: float  # from 1 for unhurt to 0 for out
    states: frozenset[State]
    modifier: int | None  # to a trait roll, from wounds and effects. None if nothing bears on it
    physical: bool  # a roll of the mind escapes some of that
    effects: tuple[ActiveEffect, ...]
    borrowed_life: int
    note: str


@frozen(kw_only=True)
class Tracker:
    fight: int
    channel: int
    name: str
    round: int
    turn: int
    begun: bool
    lines: tuple[TrackerLine, ...]
    player: int | None  # whose turn it is
    rules: Ruleset
    portrait: bytes | None = None  # of whoever has the turn
    due: tuple[Due, ...] = ()  # to whoever has the turn
    ping: bool = False
    gms: tuple[int, ...] = ()  # called on, when someone hidden has the turn
    news: Message | None = None  # what moved the turn, other than Next
    aside: Message | None = None  # for the caller, in private
    ended: Message | None = None  # the turn whose Next button was pressed


@frozen
class FullOrder:
    """A page of the whole order, shown in private. A GM's has the hidden too."""

    tracker: Tracker
    page: int


def active_effects(sheet: Character, turn: Turn | None) -> tuple[ActiveEffect, ...]:
    return tuple(
        ActiveEffect(effect, -turn.since(effect.ends) if turn and effect.ends else None)
        for effect in effects.active(sheet, turn)
    )


def unable(sheet: Character, rules: Ruleset) -> bool:
    """Whether their turn is skipped: they are out, or aren't being played."""
    return not sheet.in_play or health.is_out(sheet, rules)


async def combatants(game: GameContext, fight: Fight) -> dict[int, Character]:
    return await game.ledger.several(Character, (each.id for each in fight.present))


async def standing_for(game: GameContext, fight: Fight, first: Character) -> Character:
    """Whose turn the table is told it is, when it is that of `first`.

    Of a mob, anyone able and in sight stands for a hidden one, or the gap would hint at them.
    """
    if not first.hidden:
        return first
    mob = (await game.ledger.several(Character, fight.acting)).values()
    return next((each for each in mob if not (each.hidden or unable(each, game.rules))), first)


def _share_left(view: TrackView) -> float:
    """How much of a marked track is left, counted in levels up to the one that ends it."""
    track = view.track
    end = track.rank(view.ends_at) if view.ends_at else len(track.levels)
    return max(0, end - max(track.rank(wound.level) for wound in view.wounds)) / (end + 1)


def _modifier(actor: Actor, *, physical: bool) -> int | None:
    """Wounds and the effects on every roll. Gifts and armour stay on an NPC's closed sheet."""
    wounds = health.wound_terms(actor.sheet, actor.rules, physical=physical)
    values = [term.value for term in (*wounds, *actor.effect_terms("")) if term.value]
    return sum(values) if values else None


def _side(sheet: Character) -> Side:
    if not sheet.friend:
        return "foe"
    return "companion" if sheet.status == "companion" else "ally" if sheet.npc else "party"


def _line(
    fight: Fight,
    each: Combatant,
    sheet: Character,
    rules: Ruleset,
    acting: bool,
    portrait: bytes | None,
) -> TrackerLine:
    marked = (track for track in rules.tracks if any(w.track == track for w in sheet.wounds))
    views = tuple(health.track_view(sheet, rules, track) for track in marked)
    worst = min((v for v in views if v.track.kind == "body"), key=_share_left, default=None)
    out, actor = unable(sheet, rules), Actor(sheet, rules, fight.turn)
    modifier = _modifier(actor, physical=True)
    return TrackerLine(
        who=Who.of(sheet),
        side=_side(sheet),
        position=None if fight.distance is None else sheet.position,
        portrait=portrait,
        initiative=each.initiative,
        current=acting and (each.id == fight.turn.current or not out),
        waiting=fight.waiting(each) and each.first_round <= fight.turn.round,
        out=out,
        tracks=views,
        worst=worst,
        health=0 if actor.out else _share_left(worst) if worst else 1,
        states=frozenset(health.states(sheet, rules)),
        modifier=modifier,
        physical=modifier != _modifier(actor, physical=False),
        effects=active_effects(sheet, fight.turn),
        borrowed_life=sheet.borrowed_life,
        note=each.note,
    )


async def view(
    game: GameContext,
    fight: Fight,
    *,
    moved: bool = False,
    news: Message | None = None,
    hidden: bool = False,
) -> Tracker:
    """Builds the tracker, without the hidden unless `hidden`. If the turn `moved`, it pings."""
    sheets, acting = await combatants(game, fight), fight.acting
    shown = (each for each in fight.present if hidden or not sheets[each.id].hidden)
    first, aside = sheets.get(fight.turn.current or 0), None
    current = await standing_for(game, fight, first) if first else None
    drawn = fight.distance is not None and not hidden
    faces = await portraits.all_shown(game, sheets.values()) if drawn else {}
    unseen = current is not None and current.hidden
    if first and first.hidden and game.is_gm:
        aside = say("It is the turn of {name}, who is hidden.", name=first.name)
        if owed := [each.name for each in await ongoing.due(game, fight, hidden=True)]:
            aside = say("{turn} Act has the damage from {owed}.", turn=aside, owed=owed)
    return Tracker(
        fight=fight.id,
        channel=fight.channel,
        name=fight.name,
        round=fight.turn.round,
        turn=fight.turn.number,
        begun=fight.turn.number > 0,
        lines=tuple(
            _line(fight, c, sheets[c.id], game.rules, c.id in acting, faces.get(c.id))
            for c in shown
        ),
        player=current.owner if current and not unseen else None,
        rules=game.rules,
        portrait=await portraits.shown(game, current),
        due=await ongoing.due(game, fight),
        ping=moved and not (unseen and game.is_gm),
        gms=game.campaign.gms if unseen else (),
        news=news,
        aside=aside,
    )


def with_aside(shown: Tracker, message: Message) -> Tracker:
    """The tracker with something more for the caller alone, ahead of what it tells them already."""
    both = say("{new} {old}", new=message, old=shown.aside) if shown.aside else message
    return evolve(shown, aside=both)


async def full_order(game: GameContext, page: int = 0) -> FullOrder:
    return FullOrder(await view(game, game.fight, hidden=game.is_gm), page)


async def show(game: GameContext, private: bool = False) -> Tracker | FullOrder:
    return await full_order(game) if private else await view(game, game.fight)


async def live(game: GameContext) -> tuple[Tracker | None, int | None]:
    """What this channel's tracker should show, and the message that is showing it."""
    fight, message = game.fight_or_none, await game.guild.tracker(game.caller.channel)
    return await view(game, fight) if fight else None, message
