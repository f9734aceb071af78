"""A rest under `damage_types`: each wound heals by its own type, schedule and rolls."""

from attrs import Factory, define, evolve

from bot.rules.dice.rolls import Roll
from bot.rules.engine import health
from bot.rules.engine.events import Awaited, Convalescence, Course, Step, Turnout
from bot.rules.engine.resolution import Scene
from bot.rules.healing import recovery, severity
from bot.rules.healing.recovery import Fates
from bot.rules.model.modules import Trauma
from bot.rules.model.ruleset import Ruleset
from bot.rules.model.tracks import Wound

# A fault's name is its cause and its difficulty, within the length of any other name.
_CAUSE_SIZE, _DIFFICULTY_SIZE = 40, 16


def awaited(rules: Ruleset, wound: Wound) -> Awaited:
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
class _Ward:
    """One character's wounds over a rest. Each keeps its index in `fates` until the end."""

    scene: Scene
    character: int
    fates: Fates
    day: int = 0
    dates: dict[int, int] = Factory(dict)  # the day on which each wound is next due
    steps: dict[int, list[Step]] = Factory(dict)
    scarring: set[int] = Factory(set)
    bonuses: dict[str, int] = Factory(dict)  # until the track next changes

    @property
    def rules(self) -> Ruleset:
        return self.scene.rules

    def _roll_name(self) -> str:
        return f"healing {len(self.scene.dice.rolls)}"

    def _days(self, sides: int) -> int:
        dice = self.scene.dice

        def throw() -> Roll:
            face = dice.chance.randint(1, sides)
            return Roll(face, (face,), sides)

        return dice.take(self._roll_name(), f"d{sides}", lambda n: 1 <= n <= sides, throw).total

    def _bonus(self, trait: str) -> int:
        """The trait, less the wounds whose type affects it, wherever on the body they are."""
        if trait not in self.bonuses:
            actor, physical = self.scene.actor(self.character), self.rules.trait(trait).physical
            sheet = evolve(actor.sheet, wounds=tuple(filter(None, self.fates)))
            hurt = health.wound_terms(sheet, self.rules, physical=physical, everywhere=True)
            hale = evolve(actor, sheet=evolve(sheet, wounds=()))
            self.bonuses[trait] = hale.stake([trait], "check", *hurt).bonus
        return self.bonuses[trait]

    def _roll(self, wound: Wound, bonus: int) -> Step:
        result = self.scene.dice.fudge(self._roll_name()).total + bonus
        needed = severity.difficulty(self.rules, wound)
        turnout: Turnout = "healed" if result >= needed else "failed"
        return Step(self.day, turnout, "", result, needed)

    def _becomes(self, index: int, wound: Wound | None, step: Step) -> None:
        self.steps.setdefault(index, []).append(step)
        if step.turnout != "failed":
            self.fates[index] = wound
            self.fates, self.bonuses = recovery.restacked(self.fates, self.rules), {}

    def _wait(self, index: int, days: int) -> None:
        self.dates[index] = self.day + max(1, days)

    def _wait_to_heal(self, index: int, wound: Wound) -> None:
        kind = health.wound_type(self.rules, wound)
        if severity.is_slow(self.rules, wound):
            self._wait(index, self._days(kind.slow_die))
        else:
            self._wait(index, self._days(kind.die) if self.day else kind.days)

    def admit(self, index: int, wound: Wound) -> None:
        """Sets a wound's first wait. The first rest after a mental wound may fend it off."""
        awaits = awaited(self.rules, wound)
        if awaits not in ("roll", "rest", "worsening"):
            return
        if wound.due is not None or awaits == "worsening":
            self._wait(index, wound.due or wound.worsens or 1)
            return
        if health.wound_type(self.rules, wound).mends == "mind":
            step = self._roll(wound, self._bonus(self.rules.healing.willpower))
            self._becomes(index, None, step)
        if self.fates[index]:
            self._wait_to_heal(index, wound)

    def _constitution(self, index: int, wound: Wound) -> None:
        step = self._roll(wound, self._bonus(self.rules.healing.constitution))
        left = wound if step.turnout == "failed" else severity.lowered(self.rules, wound)
        if step.turnout == "failed" and severity.is_slow(self.rules, wound):
            self.scarring.add(index)
        elif step.turnout == "healed" and left:
            step = evolve(step, turnout="lowered", now=left.dealt)
        self._becomes(index, left, step)
        if left:
            self._wait_to_heal(index, left)

    def _luck(self, index: int, wound: Wound) -> None:
        """A week on, a mental wound goes, or becomes a fault that keeps its difficulty."""
        step, rules, sheet = self._roll(wound, 0), self.rules, self.scene.sheets[self.character]
        if step.turnout == "failed":
            cause, needed = wound.location or rules.healing.trauma, step.difficulty
            hardness = rules.ladder.word(needed) if rules.ladder.shown else f"{needed:+d}"
            fault = f"{cause[:_CAUSE_SIZE].rstrip()} ({hardness[:_DIFFICULTY_SIZE]})"
            others = (each for each in sheet.traumas if each.fault != fault)
            self.scene.change(
                self.character,
                faults=tuple(dict.fromkeys([*sheet.faults, fault])),
                traumas=(*others, Trauma(fault, severity.own_penalty(sheet, rules, wound))),
            )
            step = evolve(step, turnout="fault", now=fault)
        self._becomes(index, None, step)

    def _worsen(self, index: int, wound: Wound) -> None:
        """It waits again where the track has no room for it to be worse."""
        worse = severity.worsened(self.rules, wound) or wound
        tried = [*self.fates[:index], worse, *self.fates[index + 1 :]]
        if recovery.restacked(tried, self.rules).count(None) == self.fates.count(None):
            self._becomes(index, worse, Step(self.day, "worsened", worse.dealt))
        self._wait(index, wound.worsens or 1)

    def _turn(self, index: int) -> tuple[int, bool, int]:
        """What clears by itself goes first, so that the day's rolls don't suffer for it."""
        wound = self.fates[index]
        return self.dates[index], not (wound and severity.clears_itself(self.rules, wound)), index

    def pass_days(self, days: int) -> None:
        while self.dates and (day := min(self.dates.values())) <= days:
            self.day = day
            for index in sorted((i for i, due in self.dates.items() if due == day), key=self._turn):
                del self.dates[index]
                if wound := self.fates[index]:
                    self._falls_due(index, wound)
        self.day = days

    def _falls_due(self, index: int, wound: Wound) -> None:
        match awaited(self.rules, wound):
            case "rest":
                self._becomes(index, None, Step(self.day, "healed"))
            case "roll" if health.wound_type(self.rules, wound).mends == "mind":
                self._luck(index, wound)
            case "roll":
                self._constitution(index, wound)
            case "worsening":
                self._worsen(index, wound)

    def course(self, index: int, wound: Wound) -> Course:
        left, steps = self.fates[index], self.steps.get(index, [])
        scars = index in self.scarring and bool(health.wound_type(self.rules, wound).scar)
        if left and health.is_typed(self.rules, left):
            awaits = awaited(self.rules, left)
            timed = index in self.dates and awaits in ("roll", "rest", "worsening")
            left = evolve(left, due=self.dates[index] - self.day if timed else None)
            return Course(wound, tuple(steps), left, awaits, scars)
        # The ruleset's own healing has no steps, and nor has a Scratch that re-stacking crowds out.
        if left is None and not (steps and steps[-1].turnout in ("healed", "fault")):
            steps = [*steps, Step(0, "healed")]
        elif left and left.level != wound.level:
            steps = [Step(0, "lowered", left.level)]
        return Course(wound, tuple(steps), left, "", scars)


def rest(scene: Scene, character: int, days: int) -> None:
    """Rests one character, by the module's healing where it governs and the ruleset's elsewhere."""
    rules, before = scene.rules, scene.sheets[character].wounds
    usual = recovery.rest(scene, character, days)
    if not rules.healing.on:
        recovery.relieve(scene, character, usual)
        return
    pairs = zip(before, usual, strict=True)
    ward = _Ward(scene, character, [a if health.is_typed(rules, a) else b for a, b in pairs])
    for index in range(len(before)):
        if (wound := ward.fates[index]) and health.is_typed(rules, wound):
            ward.admit(index, wound)
    ward.pass_days(days)
    courses = tuple(ward.course(index, wound) for index, wound in enumerate(before))
    recovery.settle(scene, character, [course.left for course in courses])
    sheet = scene.sheets[character]
    views = (health.view(sheet, rules, name) for name in dict.fromkeys(w.track for w in before))
    scene.tell(Convalescence(scene.actor(character).who, courses, tuple(views)))
