"""Marking wounds on stress tracks."""

from attrs import evolve

from bot.rules.engine import health
from bot.rules.engine.events import Harm, Mark
from bot.rules.engine.resolution import Resolution
from bot.rules.engine.sums import Who
from bot.rules.model.character import Character
from bot.rules.model.ruleset import Ruleset
from bot.rules.model.tracks import NO_DETAILS, Lethality, Wound, WoundDetails

_SECOND_MARK = 1  # the damage factor of a quasi- or semi-lethal weapon's other wound


def place(sheet: Character, rules: Ruleset, name: str, damage_factor: int) -> Mark | None:
    """Where a wound would land: its own level, else the next free box above."""
    track = rules.tracks[name]
    if (dealt := track.level_for(damage_factor)) is None:
        return None
    box = track.free_box(dealt, (wound.level for wound in sheet.wounds if wound.track == name))
    return Mark(name, dealt, box, capped=box is None and bool(track.levels[dealt].overflows_to))


def absorbed(sheet: Character, rules: Ruleset, track: str, damage_factor: int) -> int:
    """How much of a blow borrowed life absorbs: damage to the body, point for point."""
    body = rules.tracks[track].kind == "body"
    return min(sheet.borrowed_life, max(0, damage_factor)) if body else 0


def harm(
    resolution: Resolution,
    target: int,
    damage_factor: int,
    lethality: Lethality,
    details: WoundDetails = NO_DETAILS,
    *,
    strain: bool = False,
) -> Harm:
    """Marks a blow. Its second track is marked only if some damage got through."""
    sheet, rules = resolution.sheets[target], resolution.rules
    soaked = absorbed(sheet, rules, lethality.track, damage_factor)
    through = damage_factor - soaked
    blows = [(lethality.track, through)]
    if lethality.also and through > 0:
        blows.append((lethality.also, _SECOND_MARK))

    marks, fresh = [], []
    fight = resolution.read[target].sheet.fight
    for track, amount in blows:
        if mark := place(sheet, rules, track, amount):
            marks.append(mark)
        if mark and mark.box:
            wound = Wound(track, mark.box, mark.dealt, fight, details.type, details.location)
            fresh.append(evolve(wound, worsens=details.worsens))
            sheet = evolve(sheet, wounds=(*sheet.wounds, fresh[-1]))
    if fresh or soaked:
        resolution.change(target, wounds=sheet.wounds, borrowed_life=sheet.borrowed_life - soaked)

    tracks = tuple(health.track_view(sheet, rules, mark.track, fresh) for mark in marks)
    result = Harm(Who.of(sheet), tuple(marks), tracks, health.is_out(sheet, rules), soaked, strain)
    resolution.tell(result)
    return result
