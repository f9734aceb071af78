"""Healing under `damage_types`: how each wound fared, and the chart for the GM's screen."""

from collections.abc import Iterator

from bot.cards import sums
from bot.cards.card import FIELD_SIZE, Button, Field, route
from bot.cards.text import clip, counted, escape, signed
from bot.formats.names import tag
from bot.rules import condition
from bot.rules.modules import Healing, WoundType
from bot.rules.outcome import Convalescence, Course, Step
from bot.rules.ruleset import Ruleset

_STEPS_SHOWN = 3
_AWAITS = {
    "roll": "next roll in {days}",
    "rest": "clears in {days}",
    "worsening": "worsens in {days} unless treated",
    "care": "needs a healer's care",
    "treatment": "needs treatment",
    "caster": "needs another caster",
}


def _step(step: Step) -> str:
    news = {
        "healed": "healed",
        "lowered": f"down to {escape(step.now)}",
        "failed": "failed" if step.day else "not fended off",
        "worsened": f"worsened to {escape(step.now)}",
        "fault": f"became the fault {escape(step.now)}",
    }[step.turnout]
    rolled = "" if step.result is None else f" ({signed(step.result)} vs {signed(step.difficulty)})"
    return news + f" on day {step.day}" * bool(step.day) + rolled


def _course(rules: Ruleset, course: Course) -> str:
    steps = course.steps
    if len(steps) > _STEPS_SHOWN:
        failed = sum(step.turnout == "failed" for step in steps)
        told = [counted(failed, "roll") + " failed"] * bool(failed)
        told += [_step(step) for step in steps if step.turnout != "failed"]
    else:
        told = [_step(step) for step in steps]
    if course.awaits and course.left:
        told.append(_AWAITS[course.awaits].format(days=counted(course.left.due or 0, "day")))
    return f"{sums.wound_name(rules, course.wound)}: {'; '.join(told) or 'no change'}"


def outcome(beat: Convalescence) -> str:
    healed = sum(course.left is None for course in beat.courses)
    return f"{healed} of {counted(len(beat.courses), 'wound')} gone" if beat.courses else "unhurt"


def convalescence(rules: Ruleset, beat: Convalescence) -> list[Field]:
    found = []
    for view in beat.tracks:
        courses = [course for course in beat.courses if course.wound.track == view.name]
        head = f"{sums.boxes(rules, view)} {sums.toll(view)}"
        room = (FIELD_SIZE - len(head)) // len(courses) - 1
        lines = [clip(_course(rules, course), max(room, 20)) for course in courses]
        found.append(
            Field(f"{sums.named(beat.who)}: {escape(view.name)}", "\n".join([head, *lines]))
        )
    return found


def complications(rules: Ruleset, beat: Convalescence, entry: int) -> Iterator[Button]:
    """The GM's choice, where a bad burn failed to heal."""
    wound = next((course.wound for course in beat.courses if course.may_scar), None)
    if wound and not beat.who.hidden:
        kind = tag(wound.type or next(iter(rules.healing.wound_types)))
        yield Button(f"Scar {beat.who.name}", route("burn", entry, beat.who.id, kind, 0))
        if condition.wound_type(rules, wound).infection:
            yield Button(f"Infect {beat.who.name}", route("burn", entry, beat.who.id, kind, 1))


def _level_at(rules: Ruleset, damage_factor: int) -> str:
    return next(iter(rules.tracks.values())).level_for(damage_factor) or "no wound"


def mending(rules: Ruleset, kind: WoundType) -> str:
    """How one type heals, unescaped."""
    healing, days = rules.healing, counted(kind.days, "day")
    medic = " or ".join(rules.recovery.skills)
    how = {
        "rolls": f"A {_level_at(rules, healing.heals_itself - 1)} clears in {days}. Worse gets a"
        f" {healing.constitution} roll after {days}, and then every d{kind.die} days.",
        "rest": f"Clears after {days} of full rest, with no roll.",
        "mind": f"A {healing.willpower} roll at the first rest fends it off. Else after {days} a"
        f" bare 4dF heals it, or it becomes a fault. Therapy ({' or '.join(healing.therapy)}, with"
        " the wound's penalty) lowers it or removes that fault.",
        "treatment": f"Only by treatment ({medic}). It may worsen as the GM sets.",
        "caster": "Only by another caster's roll.",
    }[kind.mends]
    if kind.slow_from is not None:
        how += f" From {_level_at(rules, kind.slow_from)} up, every wait is d{kind.slow_die} days"
        how += ", and a failure may scar or infect." if kind.scar else "."
    penalises = "physical rolls" if kind.penalises == "physical" else "every roll"
    return f"Penalises {penalises}. {how}"


def chart(rules: Ruleset, healing: Healing) -> Iterator[Field]:
    for name, kind in healing.wound_types.items():
        yield Field(
            escape(name + f" ({kind.letter})" * bool(kind.letter)), escape(mending(rules, kind))
        )
    steps = (
        f"{escape(_level_at(rules, least))}: {sums.level(rules, level)}"
        for least, level in healing.difficulties
    )
    yield Field("Difficulty, by the level dealt", " · ".join(steps))
    whole, dire = (
        escape(_level_at(rules, n)) for n in (healing.heals_whole - 1, healing.needs_care)
    )
    yield Field(
        "Every roll",
        f"Each wound rolls for itself, with wound penalties. Success lowers it a level, and a"
        f" {whole} goes altogether. The rest then re-stack. {dire} needs a healer."
        " Look up Damage types for our rulings.",
    )
