"""Resting under `damage_types`, where each wound heals by its own type, schedule and rolls."""

from attrs import Factory, define, evolve

from bot.rules.dice.rolls import Roll
from bot.rules.engine import health
from bot.rules.engine.events import HealingStep, NextStep, RestReport, WoundProgress
from bot.rules.engine.resolution import Resolution
from bot.rules.healing import recovery, severity
from bot.rules.healing.recovery import WoundsAfter
from bot.rules.model.damage_types import Trauma
from bot.rules.model.ruleset import Ruleset
from bot.rules.model.tracks import Wound

# A fault's name is its cause and its difficulty, within the length of any other name.
_CAUSE_SIZE, _DIFFICULTY_SIZE = 40, 16


def next_step(rules: Ruleset, wound: Wound) -> NextStep:
    """What happens to the wound next, or what it needs."""
    mends = health.wound_type(rules, wound).mends
    if health.is_final(rules, wound):
        return "nothing"
    if mends == "treatment" or mends == "caster":
        return "worsening" if wound.worsens and severity.worsened(rules, wound) else mends
    if severity.clears_itself(rules, wound):
        return "rest"
    return "care" if severity.needs_care(rules, wound) else "roll"


@define
class _Rest:
    """One character's wounds over a rest. Each keeps its index in `after` until the end."""

    resolution: Resolution
    character: int
    after: WoundsAfter
    day: int = 0
    due: dict[int, int] = Factory(dict)  # the day on which each wound is next due
    steps: dict[int, list[HealingStep]] = Factory(dict)
    scarring: set[int] = Factory(set)
    bonuses: dict[str, int] = Factory(dict)  # by trait, cached until the wounds next change

    @property
    def rules(self) -> Ruleset:
        return self.resolution.rules

    def _roll_name(self) -> str:
        return f"healing {len(self.resolution.dice.rolls)}"

    def _roll_days(self, sides: int) -> int:
        dice = self.resolution.dice

        def throw() -> Roll:
            face = dice.chance.randint(1, sides)
            return Roll(face, (face,), sides)

        return dice.take(self._roll_name(), f"d{sides}", lambda n: 1 <= n <= sides, throw).total

    def _bonus(self, trait: str) -> int:
        """The trait, less the wounds whose type affects it, wherever on the body they are."""
        if trait not in self.bonuses:
            actor = self.resolution.actor(self.character)
            physical = self.rules.trait(trait).physical
            sheet = evolve(actor.sheet, wounds=tuple(filter(None, self.after)))
            hurt = health.wound_terms(sheet, self.rules, physical=physical, everywhere=True)
            unhurt = evolve(actor, sheet=evolve(sheet, wounds=()))
            self.bonuses[trait] = unhurt.pending_roll([trait], "check", *hurt).bonus
        return self.bonuses[trait]

    def _roll(self, wound: Wound, bonus: int) -> HealingStep:
        result = self.resolution.dice.fudge(self._roll_name()).total + bonus
        needed = severity.difficulty(self.rules, wound)
        return HealingStep(self.day, "healed" if result >= needed else "failed", "", result, needed)

    def _record(self, index: int, wound: Wound | None, step: HealingStep) -> None:
        self.steps.setdefault(index, []).append(step)
        if step.outcome != "failed":
            self.after[index] = wound
            self.after, self.bonuses = recovery.restacked(self.after, self.rules), {}

    def _wait(self, index: int, days: int) -> None:
        self.due[index] = self.day + max(1, days)

    def _wait_to_heal(self, index: int, wound: Wound) -> None:
        kind = health.wound_type(self.rules, wound)
        if severity.is_slow(self.rules, wound):
            self._wait(index, self._roll_days(kind.slow_die))
        else:
            self._wait(index, self._roll_days(kind.die) if self.day else kind.days)

    def schedule(self, index: int, wound: Wound) -> None:
        """Sets a wound's first wait. The first rest after a mental wound may fend it off."""
        awaits = next_step(self.rules, wound)
        if awaits not in ("roll", "rest", "worsening"):
            return
        if wound.due is not None or awaits == "worsening":
            self._wait(index, wound.due or wound.worsens or 1)
            return
        if health.wound_type(self.rules, wound).mends == "mind":
            step = self._roll(wound, self._bonus(self.rules.healing.willpower))
            self._record(index, None, step)
        if self.after[index]:
            self._wait_to_heal(index, wound)

    def _roll_constitution(self, index: int, wound: Wound) -> None:
        step = self._roll(wound, self._bonus(self.rules.healing.constitution))
        left = wound if step.outcome == "failed" else severity.lowered(self.rules, wound)
        if step.outcome == "failed" and severity.is_slow(self.rules, wound):
            self.scarring.add(index)
        elif step.outcome == "healed" and left:
            step = evolve(step, outcome="lowered", now=left.dealt)
        self._record(index, left, step)
        if left:
            self._wait_to_heal(index, left)

    def _roll_luck(self, index: int, wound: Wound) -> None:
        """A week on, a mental wound goes, or becomes a fault that keeps its difficulty."""
        rules, sheet = self.rules, self.resolution.sheets[self.character]
        step = self._roll(wound, 0)
        if step.outcome == "failed":
            cause, needed = wound.location or rules.healing.trauma, step.difficulty
            word = rules.ladder.word(needed) if rules.ladder.shown else f"{needed:+d}"
            fault = f"{cause[:_CAUSE_SIZE].rstrip()} ({word[:_DIFFICULTY_SIZE]})"
            others = (each for each in sheet.traumas if each.fault != fault)
            traumas = (*others, Trauma(fault, severity.own_penalty(sheet, rules, wound)))
            faults = tuple(dict.fromkeys([*sheet.faults, fault]))
            self.resolution.change(self.character, faults=faults, traumas=traumas)
            step = evolve(step, outcome="fault", now=fault)
        self._record(index, None, step)

    def _worsen(self, index: int, wound: Wound) -> None:
        """Makes a wound a level worse, if the track has room for that, and sets its next wait."""
        worse = severity.worsened(self.rules, wound) or wound
        tried = [*self.after[:index], worse, *self.after[index + 1 :]]
        if recovery.restacked(tried, self.rules).count(None) == self.after.count(None):
            self._record(index, worse, HealingStep(self.day, "worsened", worse.dealt))
        self._wait(index, wound.worsens or 1)

    def _priority(self, index: int) -> tuple[bool, int]:
        """A day's order: what clears by itself goes first, so that rolls don't suffer for it."""
        wound = self.after[index]
        return not (wound and severity.clears_itself(self.rules, wound)), index

    def pass_days(self, days: int) -> None:
        while self.due and (day := min(self.due.values())) <= days:
            self.day = day
            for index in sorted((i for i in self.due if self.due[i] == day), key=self._priority):
                del self.due[index]
                if wound := self.after[index]:
                    self._falls_due(index, wound)
        self.day = days

    def _falls_due(self, index: int, wound: Wound) -> None:
        match next_step(self.rules, wound):
            case "rest":
                self._record(index, None, HealingStep(self.day, "healed"))
            case "roll" if health.wound_type(self.rules, wound).mends == "mind":
                self._roll_luck(index, wound)
            case "roll":
                self._roll_constitution(index, wound)
            case "worsening":
                self._worsen(index, wound)

    def progress(self, index: int, wound: Wound) -> WoundProgress:
        left, steps = self.after[index], self.steps.get(index, [])
        scars = index in self.scarring and bool(health.wound_type(self.rules, wound).scar)
        if left and health.is_typed(self.rules, left):
            awaits = next_step(self.rules, left)
            timed = index in self.due and awaits in ("roll", "rest", "worsening")
            left = evolve(left, due=self.due[index] - self.day if timed else None)
            return WoundProgress(wound, tuple(steps), left, awaits, scars)
        # The ruleset's own healing has no steps, and nor has a Scratch that re-stacking crowds out.
        if left is None and not (steps and steps[-1].outcome in ("healed", "fault")):
            steps = [*steps, HealingStep(0, "healed")]
        elif left and left.level != wound.level:
            steps = [HealingStep(0, "lowered", left.level)]
        return WoundProgress(wound, tuple(steps), left, "", scars)


def rest_by_type(resolution: Resolution, character: int, days: int, usual: WoundsAfter) -> None:
    """Heals the wounds that the module governs. The rest are left as they are in `usual`."""
    rules, before = resolution.rules, resolution.sheets[character].wounds
    after = [a if health.is_typed(rules, a) else b for a, b in zip(before, usual, strict=True)]
    resting = _Rest(resolution, character, after)
    for index in range(len(before)):
        if (wound := resting.after[index]) and health.is_typed(rules, wound):
            resting.schedule(index, wound)
    resting.pass_days(days)
    progress = tuple(resting.progress(index, wound) for index, wound in enumerate(before))
    recovery.set_wounds(resolution, character, [each.left for each in progress])
    sheet, tracks = resolution.sheets[character], dict.fromkeys(wound.track for wound in before)
    views = tuple(health.track_view(sheet, rules, track) for track in tracks)
    resolution.tell(RestReport(resolution.actor(character).who, progress, views))
