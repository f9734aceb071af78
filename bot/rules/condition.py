"""What a character's wounds and effects do to them."""

from collections.abc import Iterator
from typing import TypeVar

from attrs import evolve, frozen

from bot.rules.character import Character, Effect
from bot.rules.features import FeatureEffect, Pain
from bot.rules.ruleset import Ruleset
from bot.rules.sums import Term, Who, counting
from bot.rules.tracks import State, StressTrack, Wound
from bot.rules.turns import Turn

E = TypeVar("E", bound=FeatureEffect)


def features(sheet: Character, rules: Ruleset, kind: type[E]) -> Iterator[tuple[str, E]]:
    """Each effect of that kind among the character's gifts and faults, with whose it is."""
    for names, listed in ((sheet.gifts, rules.gifts), (sheet.faults, rules.faults)):
        for name in names:
            if name in listed:
                yield from ((name, e) for e in listed[name].effects if isinstance(e, kind))


def box_penalty(sheet: Character, rules: Ruleset, wound: Wound) -> Term:
    """One marked box's penalty, labelled with the gift or fault that changed it, if any."""
    track = rules.tracks[wound.track]
    pains = list(features(sheet, rules, Pain)) if track.kind == "body" else []
    fresh = wound.fight is not None and wound.fight == sheet.fight
    penalty = Term("", 0)
    for name, level in track.levels.items():
        if level.penalty is not None and not (level.after_fight and fresh and name == wound.level):
            penalty = Term("", level.penalty)
        elif level.penalty is not None:
            penalty = Term("", 0)
        for feature, pain in pains:
            changed = {**pain.penalties, **(pain.in_fight if sheet.fight is not None else {})}
            if name in changed:
                penalty = Term(feature, changed[name])
        if name == wound.level:
            break
    return penalty


def _worst(sheet: Character, rules: Ruleset, kind: str, label: str) -> Term:
    wounds = (w for w in sheet.wounds if rules.tracks[w.track].kind == kind)
    boxes = (box_penalty(sheet, rules, wound) for wound in wounds)
    worst = min(boxes, key=lambda term: (term.value, not term.label), default=Term("", 0))
    return Term(f"{label} with {worst.label}" if worst.label else label, worst.value)


def wound_terms(sheet: Character, rules: Ruleset, *, magic: bool = False) -> tuple[Term, ...]:
    """The worst box on any body track counts, and on magic the worst on a magic track too."""
    if not sheet.wounds:
        return ()
    body = _worst(sheet, rules, "body", "wounds")
    drained = counting(_worst(sheet, rules, "magic", "drained magic")) if magic else ()
    # A gift that cancels a penalty is shown at work, though it adds nothing.
    return ((body,) if body.value or body.label != "wounds" else ()) + drained


def states(sheet: Character, rules: Ruleset) -> set[State]:
    return {rules.tracks[wound.track].levels[wound.level].state for wound in sheet.wounds}


def is_out(sheet: Character, rules: Ruleset) -> bool:
    """Incapacitated, passed out after exertion, dead, or a minion who has taken a real wound."""
    found = states(sheet, rules)
    if "out" in found or ("fading" in found and sheet.exerted) or sheet.status == "dead":
        return True
    return sheet.minion and any(
        (track := rules.tracks[wound.track]).kind == "body"
        and track.levels[wound.level].least >= rules.minion_out_at
        for wound in sheet.wounds
    )


def lasting(sheet: Character, turn: Turn | None) -> tuple[Effect, ...]:
    """The effects that haven't run out."""
    return tuple(
        effect
        for effect in sheet.effects
        if effect.ends is None
        or (turn is not None and turn.fight == effect.ends.fight and turn.since(effect.ends) < 0)
    )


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

    @property
    def worst(self) -> str | None:
        return max((wound.level for wound in self.wounds), key=self.track.rank, default=None)


def view(sheet: Character, rules: Ruleset, name: str, fresh: tuple[Wound, ...] = ()) -> TrackView:
    wounds = tuple(wound for wound in sheet.wounds if wound.track == name)
    now, later = (
        min((box_penalty(state, rules, wound).value for wound in wounds), default=0)
        for state in (sheet, evolve(sheet, fight=None) if wounds else sheet)
    )
    return TrackView(Who.of(sheet), name, rules.tracks[name], wounds, fresh, now, later)


def views(sheet: Character, rules: Ruleset) -> tuple[TrackView, ...]:
    return tuple(view(sheet, rules, name) for name in rules.tracks)
