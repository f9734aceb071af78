"""Under `damage_types`, what follows from the level that a wound was dealt at.

Levels are compared by the least damage factor of their range, so the same figures fit any track.
"""

from attrs import evolve

from bot.rules.engine import health
from bot.rules.model.character import Character
from bot.rules.model.ruleset import Ruleset
from bot.rules.model.tracks import Wound


def least_damage(rules: Ruleset, wound: Wound) -> int:
    return rules.tracks[wound.track].levels[wound.dealt].least


def difficulty(rules: Ruleset, wound: Wound) -> int:
    least, steps = least_damage(rules, wound), rules.healing.difficulties
    return next((level for start, level in reversed(steps) if least >= start), steps[0][1])


def lowered(rules: Ruleset, wound: Wound) -> Wound | None:
    """The wound one level milder, or None if it is mild enough to heal altogether."""
    least = least_damage(rules, wound)
    below = rules.tracks[wound.track].level_for(least - 1)
    return evolve(wound, dealt=below) if below and least >= rules.healing.heals_whole else None


def worsened(rules: Ruleset, wound: Wound) -> Wound | None:
    """The wound one level worse, or None if the track has no worse level."""
    least, levels = least_damage(rules, wound), rules.tracks[wound.track].levels
    above = next((name for name, level in levels.items() if level.least > least), None)
    return evolve(wound, dealt=above) if above else None


def clears_itself(rules: Ruleset, wound: Wound) -> bool:
    mends = health.wound_type(rules, wound).mends
    slight = least_damage(rules, wound) < rules.healing.heals_itself
    return mends == "rest" or (mends == "rolls" and slight)


def is_slow(rules: Ruleset, wound: Wound) -> bool:
    slow_from = health.wound_type(rules, wound).slow_from
    return slow_from is not None and least_damage(rules, wound) >= slow_from


def needs_care(rules: Ruleset, wound: Wound) -> bool:
    box = rules.tracks[wound.track].levels[wound.dealt]
    return box.needs_care or box.least >= rules.healing.needs_care


def own_penalty(sheet: Character, rules: Ruleset, wound: Wound) -> int:
    """The penalty that the wound would give if it were the only one."""
    return health.box_penalty(sheet, rules, evolve(wound, level=wound.dealt, fight=None)).value
