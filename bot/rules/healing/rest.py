"""Resting: what a short rest, each day and each week clear, and what any rest ends."""

from collections.abc import Iterator, Mapping, Sequence

from attrs import evolve

from bot.rules.engine.resolution import Resolution
from bot.rules.healing.recovery import WoundsAfter, apply_healing, lowered
from bot.rules.healing.rest_by_type import rest_by_type
from bot.rules.model.character import Effect


def _cleared(after: WoundsAfter, levels: Mapping[str, tuple[str, ...]]) -> WoundsAfter:
    return [w if w and not {w.level, "all"} & {*levels.get(w.track, ())} else None for w in after]


def _outlasting(effects: Sequence[Effect], days: int) -> Iterator[Effect]:
    for effect in effects:
        if effect.ends is None and effect.until == "removed":
            yield effect
        elif effect.days > days:
            yield evolve(effect, days=effect.days - days)


def plain_rest(resolution: Resolution, character: int, days: int) -> WoundsAfter:
    """Passes days of rest, and gives each wound as the ruleset's own healing would leave it.

    The days are counted across commands. Any rest ends what was borrowed or temporary.
    """
    sheet, rules = resolution.sheets[character], resolution.rules
    recovery = rules.recovery
    after = _cleared(list(sheet.wounds), recovery.short)
    for day in range(sheet.rest_days + 1, sheet.rest_days + days + 1):
        after = _cleared(after, recovery.daily)
        if day % recovery.week == 0:
            after = lowered(after, rules, recovery.weekly, 1)
    resolution.change(
        character,
        rest_days=(sheet.rest_days + days) % recovery.week,
        exerted=False,
        borrowed_life=0,
        boost=None,
        drain=None,
        effects=tuple(_outlasting(sheet.effects, days)),
    )
    return after


def rest(resolution: Resolution, character: int, days: int) -> None:
    """Rests one character: by `damage_types` for the wounds it governs, else by the ruleset."""
    usual = plain_rest(resolution, character, days)
    if resolution.rules.healing.on:
        rest_by_type(resolution, character, days, usual)
    else:
        apply_healing(resolution, character, usual)
