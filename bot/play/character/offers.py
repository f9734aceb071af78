"""What a sheet's buttons and menus offer: only what their use cases would accept just now."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Literal

from attrs import Factory, frozen

from bot.errors import Forbidden
from bot.formats.sheets import spares
from bot.play import find_character
from bot.play.actions.kinds import Target, Treat
from bot.play.actions.performing import resolve_action
from bot.play.character import edits
from bot.play.character.edits import GEAR
from bot.play.context import GameContext
from bot.rules.dice.rolls import Dice
from bot.rules.engine import health
from bot.rules.engine.actor import Actor
from bot.rules.engine.events import UnopposedRoll
from bot.rules.engine.health import TrackView
from bot.rules.engine.sums import Term, Who
from bot.rules.magic import infusions
from bot.rules.model.character import Character


@frozen
class GearChange:
    """One thing that `/character equip` could do."""

    verb: Literal["Wield", "Put on", "Put away"]
    name: str
    kind: str

    @property
    def label(self) -> str:
        return f"{self.verb} {self.name}"


@frozen
class Patient:
    who: Who
    tracks: tuple[TrackView, ...]
    roll: Term  # what the healer would add to the dice


@frozen(kw_only=True)
class Offers:
    heal: bool = False
    spend_xp: bool = False
    equip: tuple[GearChange, ...] = ()
    use: Mapping[str, int] = Factory(dict)  # each with how many they have
    give: Mapping[str, int] = Factory(dict)


async def company(game: GameContext) -> list[Character]:
    """The party, its companions and this channel's combatants, if the caller may know of them."""
    present = game.fight_or_none.present if game.fight_or_none else ()
    fighting = await game.ledger.several(Character, (each.id for each in present))
    party = await find_character.party(game)
    party += await find_character.companions_of(game, party)
    everyone = {sheet.id: sheet for sheet in party} | fighting
    return [sheet for sheet in everyone.values() if game.is_gm or sheet.known]


def gear_changes(actor: Actor) -> Iterator[GearChange]:
    sheet, rules, labels = actor.sheet, actor.rules, edits.labels(actor.sheet)
    in_use = {called: kind for (kind, _), called in labels.items() if kind in GEAR}
    for name, gear in actor.arms.items():
        if gear != actor.wielded:
            yield GearChange("Wield", labels.get(("weapon", name), name), "weapon")
    for item in sheet.items:
        kind = spares.known_kind(item, rules)
        if kind and item not in in_use and spares.as_gear(item, kind, rules):
            yield GearChange("Wield" if kind == "weapon" else "Put on", item, kind)
    yield from (GearChange("Put away", *each) for each in in_use.items())


def carried(sheet: Character) -> dict[str, int]:
    """How many they have of each thing that can be given, by the name that `give` takes."""
    things = Counter(sheet.items)
    things.update(called for (kind, _), called in edits.labels(sheet).items() if kind in GEAR)
    alike = Counter((each.item, each.spell) for each in sheet.infusions)
    for label, each in infusions.labelled(sheet).items():
        if label != each.item:
            things[label] = alike[each.item, each.spell]
    return dict(things)


async def patients(
    game: GameContext, healer: Character, among: Sequence[Character], most: int | None = None
) -> list[Patient]:
    """Those whom the rules let them treat, found by trying it with dice that count for nothing."""
    found: list[Patient] = []
    for sheet in () if healer.machine else {each.id: each for each in (*among, healer)}.values():
        if not (sheet.wounds or sheet.traumas) or len(found) == most:
            continue
        read = [await game.snapshot(each) for each in {s.id: s for s in (healer, sheet)}.values()]
        treat = Treat(actor=healer.id, targets=(Target(sheet.id),))
        try:
            events = resolve_action(game, treat, read, Dice(Random(0))).events
        except Forbidden:
            continue
        rolled = next(each.result for each in events if isinstance(each, UnopposedRoll))
        roll = Term(rolled.label, sum(term.value for term in rolled.terms))
        found.append(Patient(Who.of(sheet), health.track_views(sheet, game.rules), roll))
    return found
