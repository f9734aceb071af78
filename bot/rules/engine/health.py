"""A character's health: their wounds' penalties, and their gifts' effects."""

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

from attrs import evolve, frozen

from bot.rules.engine import own_numbers
from bot.rules.engine.sums import Term, Who, nonzero
from bot.rules.model.character import Character
from bot.rules.model.damage_types import WoundType
from bot.rules.model.gifts import GiftEffect, GiftOrFault, Pain, RollBonus
from bot.rules.model.names import fold
from bot.rules.model.ruleset import Ruleset
from bot.rules.model.tracks import State, StressTrack, Wound

E = TypeVar("E", bound=GiftEffect)


def listed_feature(name: str, listed: Mapping[str, GiftOrFault]) -> GiftOrFault | None:
    """The ruleset's entry for a gift or fault. Brackets say which one it is: Phobias (rats)."""
    return listed.get(name) or listed.get(name.partition(" (")[0])


def gift_effects(sheet: Character, rules: Ruleset, kind: type[E]) -> Iterator[tuple[str, E]]:
    """Each effect of that kind among the character's gifts and faults, with its source's name."""
    for names, listed in ((sheet.gifts, rules.gifts), (sheet.faults, rules.faults)):
        for name in names:
            feature = listed_feature(name, listed)
            effects = feature.effects if feature else ()
            numbered = kind is RollBonus and own_numbers.read(name)
            if numbered and not own_numbers.has_listed_bonus(feature):
                effects = tuple(own_numbers.roll_bonuses(name, sheet, rules))
            yield from ((name, e) for e in effects if isinstance(e, kind))


def box_penalty(sheet: Character, rules: Ruleset, wound: Wound) -> Term:
    """One marked box's penalty, labelled with the gift or fault that changed it, if any."""
    track = rules.tracks[wound.track]
    pains = list(gift_effects(sheet, rules, Pain)) if track.kind == "body" else []
    fresh = wound.fight is not None and wound.fight == sheet.fight
    penalty = Term("", 0)
    for name, level in track.levels.items():
        if level.penalty is not None:
            deferred = level.after_fight and fresh and name == wound.level
            penalty = Term("", 0 if deferred else level.penalty)
        for feature, pain in pains:
            changed = {**pain.penalties, **(pain.in_fight if sheet.fight is not None else {})}
            if name in changed:
                penalty = Term(feature, changed[name])
        if name == wound.level:
            break
    return penalty


def wound_type(rules: Ruleset, wound: Wound) -> WoundType:
    types = rules.healing.wound_types
    return types.get(wound.type) or next(iter(types.values()))


def is_typed(rules: Ruleset, wound: Wound) -> bool:
    """Whether the `damage_types` option is on and the wound is on a body track."""
    return rules.healing.on and rules.tracks[wound.track].kind == "body"


def is_final(rules: Ruleset, wound: Wound) -> bool:
    """Whether it fills a box such as Death, which only a GM clears, whatever was dealt."""
    return rules.tracks[wound.track].levels[wound.level].final


def is_local(rules: Ruleset, wound: Wound) -> bool:
    """Whether the wound penalises only a roll that names its location."""
    return is_typed(rules, wound) and bool(wound.location) and wound_type(rules, wound).located


def _spares_mind(rules: Ruleset, wound: Wound) -> bool:
    return is_typed(rules, wound) and wound_type(rules, wound).penalises == "physical"


def _worst(sheet: Character, rules: Ruleset, wounds: Iterable[Wound], label: str) -> Term:
    boxes = (box_penalty(sheet, rules, wound) for wound in wounds)
    worst = min(boxes, key=lambda term: (term.value, not term.label), default=Term("", 0))
    return Term(f"{label} with {worst.label}" if worst.label else label, worst.value)


def wound_terms(
    sheet: Character,
    rules: Ruleset,
    *,
    magic: bool = False,
    physical: bool = True,
    because: str = "",
    everywhere: bool = False,
) -> tuple[Term, ...]:
    """A roll's wound penalties: the worst body box, and for magic the worst magic box too.

    Under `damage_types` a box counts only if its type affects the roll. One with a location
    counts only if the roll names it, and is otherwise listed at 0.
    """
    if not sheet.wounds:
        return ()
    counted, elsewhere = [], {}
    for wound in (w for w in sheet.wounds if rules.tracks[w.track].kind == "body"):
        if is_local(rules, wound) and not everywhere:
            if fold(wound.location) == fold(because):
                counted.append(wound)
            elif physical and box_penalty(sheet, rules, wound).value:
                elsewhere[fold(wound.location)] = Term(f"{wound.location} wound", 0)
        elif physical or not _spares_mind(rules, wound):
            counted.append(wound)
    body = _worst(sheet, rules, counted, "wounds")
    drains = (w for w in sheet.wounds if magic and rules.tracks[w.track].kind == "magic")
    # A gift that cancels a penalty is shown at work, though it adds nothing.
    shown = (body,) if body.value or body.label != "wounds" else ()
    return (*shown, *elsewhere.values(), *nonzero(_worst(sheet, rules, drains, "drained magic")))


def wound_words(rules: Ruleset, track: str, level: str) -> str:
    """A mark as a player would say it: `Hurt`, `Major wound` or `Minor on the Magic track`."""
    if len(rules.tracks) == 1:
        return level
    if track == next(iter(rules.tracks)):
        return f"{level} wound"
    body = rules.tracks[track].kind == "body"
    return f"{level} {track} wound" if body else f"{level} on the {track} track"


def states(sheet: Character, rules: Ruleset) -> set[State]:
    return {rules.tracks[wound.track].levels[wound.level].state for wound in sheet.wounds}


def is_out(sheet: Character, rules: Ruleset) -> bool:
    """Whether they are incapacitated, passed out, dead, or a minion with a real wound."""
    found = states(sheet, rules)
    if "out" in found or ("fading" in found and sheet.exerted) or sheet.status == "dead":
        return True
    body = (wound for wound in sheet.wounds if rules.tracks[wound.track].kind == "body")
    levels = (rules.tracks[wound.track].levels[wound.level] for wound in body)
    return sheet.minion and any(level.least >= rules.minion_out_at for level in levels)


@frozen
class TrackView:
    """One stress track as it stands, and what it does to its owner."""

    who: Who
    name: str
    track: StressTrack
    wounds: tuple[Wound, ...]
    fresh: tuple[Wound, ...]  # just marked
    penalty: int
    later_penalty: int  # once the fight has ended
    partial: bool  # some rolls escape the penalty, by the wounds' types and locations
    ends_at: str | None  # the first level that puts its owner out, or stops their casting
    out: bool  # its marks have put them out

    @property
    def worst(self) -> str | None:
        return max((wound.level for wound in self.wounds), key=self.track.rank, default=None)


def track_view(sheet: Character, rules: Ruleset, name: str, new: Iterable[Wound] = ()) -> TrackView:
    fresh = tuple(wound for wound in new if wound.track == name)
    wounds = tuple(wound for wound in sheet.wounds if wound.track == name)
    now, later = (
        min((box_penalty(state, rules, wound).value for wound in wounds), default=0)
        for state in (sheet, evolve(sheet, fight=None) if wounds else sheet)
    )
    partial = any(_spares_mind(rules, wound) for wound in wounds)
    track, out = rules.tracks[name], bool(wounds) and is_out(evolve(sheet, wounds=wounds), rules)
    falls_at = rules.minion_out_at if sheet.minion and track.kind == "body" else math.inf
    ends = (
        each
        for each, level in track.levels.items()
        if level.state in ("out", "no_casting") or level.least >= falls_at
    )
    who, ends_at = Who.of(sheet), next(ends, None)
    return TrackView(who, name, track, wounds, fresh, now, later, partial, ends_at, out)


def track_views(sheet: Character, rules: Ruleset) -> tuple[TrackView, ...]:
    return tuple(track_view(sheet, rules, name) for name in rules.tracks)
