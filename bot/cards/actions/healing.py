"""Healing under `damage_types`: how each wound fared, and the chart for the GM's screen."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.cards import routes
from bot.cards.card import FIELD_SIZE, Button, Field
from bot.cards.parts import sums, tracks
from bot.cards.text import clip, counted, escape, signed, size
from bot.formats.names import tag
from bot.rules.engine import health
from bot.rules.engine.events import HealingStep, RestReport, WoundProgress
from bot.rules.model.damage_types import Healing, WoundType
from bot.rules.model.ruleset import Ruleset

_STEPS_SHOWN = 3
_LEAST_NAME = 24
_AWAITS = {
    "roll": "next roll in {days}",
    "rest": "clears in {days}",
    "worsening": "worsens in {days} unless treated",
    "care": "needs a healer's care",
    "treatment": "needs treatment",
    "caster": "needs another caster",
    "nothing": "beyond healing",
}


def _news(step: HealingStep) -> str:
    at_once = not step.day and step.result is not None
    return {
        "healed": "fended off" if at_once else "healed",
        "lowered": f"down to {escape(step.now)}",
        "failed": "not fended off" if at_once else "failed",
        "worsened": f"worsened to {escape(step.now)}",
        "fault": f"became the fault {escape(step.now)}",
    }[step.outcome]


def _step(step: HealingStep) -> str:
    rolled = "" if step.result is None else f" ({signed(step.result)} vs {signed(step.difficulty)})"
    when = f" on day {step.day}" if step.day else ""
    return f"{_news(step)}{when}{rolled}"


def _failures(steps: Sequence[HealingStep]) -> list[str]:
    failed = sum(step.outcome == "failed" for step in steps)
    return [f"{counted(failed, 'roll')} failed"] if failed else []


def _awaits(course: WoundProgress) -> list[str]:
    if not (course.awaits and course.left):
        return []
    return [_AWAITS[course.awaits].format(days=counted(course.left.due or 0, "day"))]


def _story(course: WoundProgress, *, brief: bool) -> str:
    """What happened to a wound: each roll, or if `brief` the failures and the last change."""
    changes = [step for step in course.steps if step.outcome != "failed"]
    if brief:
        parts = _failures(course.steps) + [_news(step) for step in changes[-1:]]
    elif len(course.steps) > _STEPS_SHOWN:
        parts = _failures(course.steps) + [_step(step) for step in changes]
    else:
        parts = [_step(step) for step in course.steps]
    parts += ["may scar"] if course.may_scar else []
    parts += _awaits(course)
    return "; ".join(parts) or "no change"


def _lines(rules: Ruleset, courses: Sequence[WoundProgress], room: int) -> list[str]:
    """A line for each wound, or for several that fared alike. Names are clipped last to fit."""
    for brief in (False, True):
        alike = Counter(
            (tracks.wound_name(rules, c.wound), _story(c, brief=brief)) for c in courses
        )
        parts = [(f"{name} x{n}" if n > 1 else name, story) for (name, story), n in alike.items()]
        lines = [f"{name}: {story}" for name, story in parts]
        if size("\n".join(lines)) <= room:
            return lines
    spare = room - sum(size(f": {story}\n") for _, story in parts)
    return [
        f"{clip(name, max(spare // len(parts), _LEAST_NAME))}: {story}" for name, story in parts
    ]


def rest_words(event: RestReport) -> str:
    """One character's whole rest in a line, which is all that a crowded card has room for."""
    courses = event.progress
    if not courses:
        return "unhurt"
    steps = [step for course in courses for step in course.steps]
    ends = Counter(
        next((step.outcome for step in reversed(course.steps) if step.outcome != "failed"), "")
        for course in courses
    )
    parts = [f"{ends['healed']} of {counted(len(courses), 'wound')} healed"]
    parts += [f"{ends[end]} {end}" for end in ("lowered", "worsened") if ends[end]]
    parts += [counted(ends["fault"], "new fault")] if ends["fault"] else []
    parts += _failures(steps)
    soonest: dict[str, list[str]] = {}
    for course in sorted(courses, key=lambda each: (each.left and each.left.due) or 0):
        soonest.setdefault(course.awaits, _awaits(course))
    parts += [words for awaits in _AWAITS for words in soonest.get(awaits, ())]
    return ", ".join(parts)


def rest_fields(rules: Ruleset, event: RestReport) -> list[Field]:
    found = []
    for view in event.tracks:
        courses = [course for course in event.progress if course.wound.track == view.name]
        head = "\n".join(filter(None, [tracks.boxes(rules, view), tracks.effect(view)]))
        lines = _lines(rules, courses, FIELD_SIZE - size(head) - 1)
        name = f"{sums.named(event.who)}'s {tracks.title(view.name)}"
        found.append(Field(name, "\n".join([head, *lines])))
    return found


def complications(rules: Ruleset, event: RestReport, entry: int) -> Iterator[Button]:
    """The Scar and Infect buttons, for the GM's choice where a bad burn failed to heal."""
    wound = next((course.wound for course in event.progress if course.may_scar), None)
    if not wound or event.who.hidden:
        return
    who, kind = event.who, tag(wound.type or next(iter(rules.healing.wound_types)))
    for infect in (False, True) if health.wound_type(rules, wound).infection else (False,):
        to = routes.scar_or_infect(entry=entry, character=who.id, wound_type=kind, infect=infect)
        yield Button(f"{'Infect' if infect else 'Scar'} {who.name}", to)


def _level_at(rules: Ruleset, damage_factor: int) -> str:
    return next(iter(rules.tracks.values())).level_for(damage_factor) or "no wound"


def mending(rules: Ruleset, kind: WoundType) -> str:
    """How one type of wound penalises and heals. It is unescaped."""
    healing, days = rules.healing, counted(kind.days, "day")
    medic = " or ".join(rules.recovery.skills)
    how = {
        "rolls": f"A {_level_at(rules, healing.heals_itself - 1)} clears in {days}. Worse gets a"
        f" roll of {healing.constitution} after {days}, and then every d{kind.die} days.",
        "rest": f"Clears after {days} of full rest, with no roll.",
        "mind": f"A roll of {healing.willpower} at the first rest fends it off. Else after {days}"
        f" a bare 4dF heals it, or it becomes a fault. Therapy ({' or '.join(healing.therapy)},"
        " with the wound's penalty) lowers it or removes that fault.",
        "treatment": f"Only by treatment ({medic}). It may worsen as the GM sets.",
        "caster": "Only by another caster's roll.",
    }[kind.mends]
    if kind.slow_from is not None:
        how += f" From {_level_at(rules, kind.slow_from)} up, every wait is d{kind.slow_die} days"
        how += ", and a failure may scar or infect." if kind.scar else "."
    penalises = "physical rolls" if kind.penalises == "physical" else "every roll"
    if kind.located:
        penalises += ", or with a location only a roll that names it"
    return f"Penalises {penalises}. {how}"


def chart(rules: Ruleset, healing: Healing) -> Iterator[Field]:
    for name, kind in healing.wound_types.items():
        heading = f"{name} ({kind.letter})" if kind.letter else name
        yield Field(escape(heading), escape(mending(rules, kind)))
    steps = (
        f"{escape(_level_at(rules, least))}: {sums.level(rules, level)}"
        for least, level in healing.difficulties
    )
    yield Field("Difficulty, by the level dealt", " · ".join(steps))
    whole = escape(_level_at(rules, healing.heals_whole - 1))
    dire = escape(_level_at(rules, healing.needs_care))
    yield Field(
        "Every roll",
        f"Each wound rolls for itself, with wound penalties. Success lowers it a level, and a"
        f" {whole} goes altogether. The rest then re-stack. {dire} needs a healer."
        " Look up Damage types for our rulings.",
    )
