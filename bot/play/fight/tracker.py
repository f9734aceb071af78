"""What the initiative tracker shows."""

from attrs import frozen

from bot.message import Words, say
from bot.play.context import Table
from bot.rules.combat.fights import Combatant, Fight
from bot.rules.engine import health
from bot.rules.engine.health import TrackView
from bot.rules.engine.sums import Who
from bot.rules.model.character import Character, Effect
from bot.rules.model.ruleset import Ruleset
from bot.rules.model.turns import Turn


@frozen
class Lasting:
    effect: Effect
    rounds: int | None  # how many more times its turn comes round, the last ending it


@frozen(kw_only=True)
class Place:
    who: Who
    initiative: int
    current: bool
    waiting: bool  # their turn is still to come this round
    out: bool
    tracks: tuple[TrackView, ...]  # those with a mark
    effects: tuple[Lasting, ...]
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
    places: tuple[Place, ...]
    player: int | None  # whose turn it is
    rules: Ruleset
    ping: bool = False
    news: Words | None = None  # what moved the turn, other than Next
    aside: Words | None = None  # for the GM who moved it, in private


@frozen
class FullOrder:
    """The whole list, in private. A GM's has the hidden too."""

    tracker: Tracker
    page: int


def lasting(sheet: Character, turn: Turn | None) -> tuple[Lasting, ...]:
    return tuple(
        Lasting(effect, -turn.since(effect.ends) if turn and effect.ends else None)
        for effect in health.lasting(sheet, turn)
    )


def unable(sheet: Character, rules: Ruleset) -> bool:
    return sheet.status != "playing" or health.is_out(sheet, rules)


async def combatants(table: Table, fight: Fight) -> dict[int, Character]:
    return await table.ledger.several(Character, (each.id for each in fight.present))


def _place(fight: Fight, each: Combatant, sheet: Character, rules: Ruleset, acting: bool) -> Place:
    marked = (track for track in rules.tracks if any(w.track == track for w in sheet.wounds))
    out = unable(sheet, rules)
    return Place(
        who=Who.of(sheet),
        initiative=each.initiative,
        current=acting and (each.id == fight.turn.current or not out),
        waiting=fight.waiting(each) and each.first_round <= fight.turn.round,
        out=out,
        tracks=tuple(health.view(sheet, rules, track) for track in marked),
        effects=lasting(sheet, fight.turn),
        borrowed_life=sheet.borrowed_life,
        note=each.note,
    )


async def view(
    table: Table,
    fight: Fight,
    *,
    moved: bool = False,
    news: Words | None = None,
    hidden: bool = False,
) -> Tracker:
    """The tracker as everyone sees it, unless `hidden`. A turn that has just `moved` pings."""
    sheets, acting = await combatants(table, fight), fight.acting
    current = sheets.get(fight.turn.current or 0)
    aside = None
    if moved and current and current.hidden and table.is_gm:
        aside = say("It is the turn of {name}, who is hidden.", name=current.name)
    return Tracker(
        fight=fight.id,
        channel=fight.channel,
        name=fight.name,
        round=fight.turn.round,
        turn=fight.turn.number,
        begun=fight.turn.number > 0,
        places=tuple(
            _place(fight, each, sheets[each.id], table.rules, each.id in acting)
            for each in fight.present
            if hidden or not sheets[each.id].hidden
        ),
        player=current.owner if current and not current.hidden else None,
        rules=table.rules,
        ping=moved,
        news=news,
        aside=aside,
    )


async def full_order(table: Table, page: int = 0) -> FullOrder:
    return FullOrder(await view(table, table.fight, hidden=table.is_gm), page)


async def show(table: Table, private: bool = False) -> Tracker | FullOrder:
    return await full_order(table) if private else await view(table, table.fight)


async def live(table: Table) -> tuple[Tracker | None, int | None]:
    """What this channel's tracker should show, and the message that is showing it."""
    fight = table.fight_here
    message = await table.guild.tracker(table.caller.channel)
    return await view(table, fight) if fight else None, message
