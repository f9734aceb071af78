"""Healing under `damage_types`: each wound by its own type, schedule and rolls."""

from attrs import Factory, define, evolve

from bot.rules import condition, recovery, spells
from bot.rules.dice import Roll
from bot.rules.forbidden import Forbidden
from bot.rules.modules import Trauma, WoundType
from bot.rules.outcome import Convalescence, Course, Relief, Step, Trial
from bot.rules.recovery import Fates
from bot.rules.ruleset import Ruleset
from bot.rules.scene import Scene
from bot.rules.sums import Stake, Term
from bot.rules.tracks import Wound, WoundLevel


def _level(rules: Ruleset, wound: Wound) -> WoundLevel:
    return rules.tracks[wound.track].levels[wound.dealt]


def difficulty(rules: Ruleset, wound: Wound) -> int:
    least, steps = _level(rules, wound).least, rules.healing.difficulties
    return next((level for start, level in reversed(steps) if least >= start), steps[0][1])


def lowered(rules: Ruleset, wound: Wound) -> Wound | None:
    """One level less, by damage range. The milder levels go altogether."""
    least = _level(rules, wound).least
    below = rules.tracks[wound.track].level_for(least - 1)
    return evolve(wound, dealt=below) if below and least >= rules.healing.heals_whole else None


def _worsened(rules: Ruleset, wound: Wound) -> Wound:
    least, levels = _level(rules, wound).least, rules.tracks[wound.track].levels
    return evolve(wound, dealt=next((n for n, e in levels.items() if e.least > least), wound.dealt))


def _is_slow(rules: Ruleset, wound: Wound, kind: WoundType) -> bool:
    return kind.slow_from is not None and _level(rules, wound).least >= kind.slow_from


def _needs_care(rules: Ruleset, wound: Wound) -> bool:
    level = _level(rules, wound)
    return level.final or level.least >= rules.healing.needs_care


def _own_penalty(scene: Scene, character: int, wound: Wound) -> int:
    alone = evolve(wound, level=wound.dealt, fight=None)
    return condition.box_penalty(scene.sheets[character], scene.rules, alone).value


@define
class _Ward:
    """One character's wounds over a rest. Each keeps its place in `fates` until the end."""

    scene: Scene
    character: int
    fates: Fates
    steps: dict[int, list[Step]] = Factory(dict)
    scarring: set[int] = Factory(set)
    bonuses: dict[str, int] = Factory(dict)  # until the track next changes

    def _name(self) -> str:
        return f"healing {len(self.scene.dice.rolls)}"

    def _days(self, sides: int) -> int:
        def throw() -> Roll:
            face = self.scene.dice.chance.randint(1, sides)
            return Roll(face, (face,), sides)

        return self.scene.dice.take(
            self._name(), f"d{sides}", lambda n: 1 <= n <= sides, throw
        ).total

    def _roll(self, trait: str = "") -> int:
        """4dF, bare or with a trait and the penalty of every wound."""
        if trait and trait not in self.bonuses:
            sheet = evolve(
                self.scene.sheets[self.character], wounds=tuple(filter(None, self.fates))
            )
            hale = evolve(self.scene.actor(self.character), sheet=evolve(sheet, wounds=()))
            hurt = condition.wound_terms(sheet, self.scene.rules, everywhere=True)
            self.bonuses[trait] = hale.stake([trait], "check", *hurt).bonus
        return self.scene.dice.fudge(self._name()).total + self.bonuses.get(trait, 0)

    def _becomes(self, index: int, wound: Wound | None, step: Step) -> None:
        self.steps.setdefault(index, []).append(step)
        self.fates[index] = wound
        if step.turnout != "failed":
            self.fates, self.bonuses = recovery.restacked(self.fates, self.scene.rules), {}

    def _wait(self, wound: Wound, kind: WoundType, *, first: bool) -> int:
        if _is_slow(self.scene.rules, wound, kind):
            return self._days(kind.slow_die)
        return kind.days if first else self._days(kind.die)

    def begin(self, index: int, wound: Wound, kind: WoundType) -> None:
        """Sets a wound's first wait. The first rest after a mental wound may fend it off."""
        rules = self.scene.rules
        if kind.mends == "mind":
            result, needed = self._roll(rules.healing.willpower), difficulty(rules, wound)
            if result >= needed:
                self._becomes(index, None, Step(0, "healed", "", result, needed))
            else:
                self._becomes(
                    index, evolve(wound, due=kind.days), Step(0, "failed", "", result, needed)
                )
        elif kind.mends == "rest" or (kind.mends == "rolls" and not _needs_care(rules, wound)):
            self.fates[index] = evolve(wound, due=self._wait(wound, kind, first=True))
        elif kind.mends != "rolls" and wound.worsens:
            self.fates[index] = evolve(wound, due=wound.worsens)

    def _constitution(self, index: int, wound: Wound, kind: WoundType, day: int) -> None:
        rules = self.scene.rules
        result, needed = self._roll(rules.healing.constitution), difficulty(rules, wound)
        left = lowered(rules, wound) if result >= needed else wound
        if left is wound and _is_slow(rules, wound, kind):
            self.scarring.add(index)
        step = Step(
            day,
            "failed" if left is wound else "lowered" if left else "healed",
            left.dealt if left else "",
            result,
            needed,
        )
        self._becomes(index, left and evolve(left, due=self._wait(left, kind, first=False)), step)

    def _luck(self, index: int, wound: Wound, day: int) -> None:
        """A week on, a mental wound goes, or becomes a fault that keeps its difficulty."""
        scene, rules = self.scene, self.scene.rules
        result, needed = self._roll(), difficulty(rules, wound)
        if result >= needed:
            self._becomes(index, None, Step(day, "healed", "", result, needed))
            return
        sheet = scene.sheets[self.character]
        hardness = rules.ladder.word(needed) if rules.ladder.shown else f"{needed:+d}"
        fault = f"{(wound.location or rules.healing.trauma)[:40]} ({hardness[:16]})"
        if fault not in sheet.faults:
            trauma = Trauma(fault, _own_penalty(scene, self.character, wound))
            scene.change(
                self.character, faults=(*sheet.faults, fault), traumas=(*sheet.traumas, trauma)
            )
        self._becomes(index, None, Step(day, "fault", fault, result, needed))

    def _worsen(self, index: int, wound: Wound, day: int) -> None:
        worse = evolve(_worsened(self.scene.rules, wound), due=wound.worsens)
        trial = recovery.restacked(
            [*self.fates[:index], worse, *self.fates[index + 1 :]], self.scene.rules
        )
        if worse.dealt == wound.dealt or trial.count(None) > self.fates.count(None):
            self.fates[index] = evolve(wound, due=wound.worsens)  # the track has no room for worse
        else:
            self._becomes(index, worse, Step(day, "worsened", worse.dealt))

    def _clears_itself(self, wound: Wound, kind: WoundType) -> bool:
        slight = _level(self.scene.rules, wound).least < self.scene.rules.healing.heals_itself
        return kind.mends == "rest" or (kind.mends == "rolls" and slight)

    def pass_day(self, day: int) -> None:
        """What clears by itself goes first, so that the day's rolls don't suffer for it."""
        rules, due = self.scene.rules, []
        for index, wound in enumerate(self.fates):
            if wound and wound.due is not None and condition.is_typed(rules, wound):
                self.fates[index] = evolve(wound, due=wound.due - 1)
                kind = condition.wound_type(rules, wound)
                due += [(not self._clears_itself(wound, kind), index)] if wound.due <= 1 else []
        for rolled, index in sorted(due):
            if (wound := self.fates[index]) is None:
                continue
            kind = condition.wound_type(rules, wound)
            if not rolled:
                self._becomes(index, None, Step(day, "healed"))
            elif kind.mends == "rolls":
                self._constitution(index, wound, kind, day)
            elif kind.mends == "mind":
                self._luck(index, wound, day)
            else:
                self._worsen(index, wound, day)

    def course(self, index: int, wound: Wound) -> Course:
        left, kind = self.fates[index], condition.wound_type(self.scene.rules, wound)
        steps, scars = tuple(self.steps.get(index, ())), index in self.scarring and bool(kind.scar)
        if left is None or not condition.is_typed(self.scene.rules, left):
            return Course(wound, steps or (Step(0, "healed"),) * (left is None), left, "", scars)
        if kind.mends == "treatment" or kind.mends == "caster":
            return Course(wound, steps, left, "worsening" if left.due else kind.mends, scars)
        if left.due is None:
            return Course(wound, steps, left, "care", scars)
        return Course(
            wound, steps, left, "rest" if self._clears_itself(left, kind) else "roll", scars
        )


def rest(scene: Scene, character: int, days: int) -> None:
    """Rests one character, by the module's healing where it governs and the ruleset's elsewhere."""
    rules, before = scene.rules, scene.sheets[character].wounds
    usual = recovery.rest(scene, character, days)
    if not rules.healing.on:
        recovery.relieve(scene, character, usual)
        return
    pairs = zip(before, usual, strict=True)
    fates = [old if condition.is_typed(rules, old) else new for old, new in pairs]
    ward = _Ward(scene, character, fates)
    for index in range(len(before)):
        wound = ward.fates[index]
        if wound and wound.due is None and condition.is_typed(rules, wound):
            ward.begin(index, wound, condition.wound_type(rules, wound))
    for day in range(1, days + 1):
        ward.pass_day(day)
    recovery.settle(scene, character, ward.fates)
    sheet, courses = scene.sheets[character], tuple(map(ward.course, range(len(before)), before))
    views = (condition.view(sheet, rules, name) for name in dict.fromkeys(w.track for w in before))
    scene.tell(Convalescence(scene.actor(character).who, courses, tuple(views)))


def _treatment(scene: Scene, healer: int, patient: int, kind: WoundType, *extra: Term) -> Stake:
    actor, rules = scene.actor(healer), scene.rules
    if kind.mends == "caster":
        if healer == patient or not spells.is_caster(actor):
            scene.forbid("needs_another_caster", name=actor.sheet.name)
        return actor.stake(spells.unbinding(actor), "check", *extra, casting=True)
    skills = rules.healing.therapy if kind.mends == "mind" else rules.recovery.skills
    return actor.stake([actor.best(skills)], "check", *extra)


def _therapy(scene: Scene, healer: int, patient: int, trauma: Trauma, modifier: Term) -> None:
    extra = modifier, Term("the wound", trauma.penalty)
    stake = _treatment(scene, healer, patient, WoundType(mends="mind"), *extra)
    trial = Trial(scene.roll("check", stake), scene.rules.healing.therapy_difficulty, "treat")
    scene.tell(trial)
    sheet = scene.sheets[patient]
    if trial.margin >= 0:
        faults = tuple(fault for fault in sheet.faults if fault != trauma.fault)
        scene.change(patient, faults=faults, traumas=tuple(t for t in sheet.traumas if t != trauma))
    scene.tell(Relief(scene.actor(patient).who, (), (), trauma.fault * (trial.margin >= 0)))


def treat(
    scene: Scene, healer: int, patient: int, modifier: int, wanted: tuple[str, str, str]
) -> None:
    """A healer's roll for one wound: the worst with the `wanted` track, level and type.

    Success lowers it a level, and stops it getting worse.
    """
    rules, sheet, bonus = scene.rules, scene.sheets[patient], Term("modifier", modifier)
    if scene.actor(healer).out:
        scene.forbid("out", name=scene.sheets[healer].name)
    treatable = [
        wound
        for wound in sheet.wounds
        if condition.is_typed(rules, wound)
        and recovery.matches(rules, wound, *wanted)
        and condition.wound_type(rules, wound).mends != "rest"
        and not _level(rules, wound).final
    ]
    if not treatable:
        named = rules.healing.wound_types.get(wanted[2])
        trauma = next((each for each in sheet.traumas if each.fault in sheet.faults), None)
        if trauma is None or (named and named.mends != "mind"):
            raise Forbidden("nothing_to_treat", name=sheet.name)
        _therapy(scene, healer, patient, trauma, bonus)
        return

    wound = max(treatable, key=lambda each: _level(rules, each).least)
    kind, needed, extra = condition.wound_type(rules, wound), difficulty(rules, wound), [bonus]
    if kind.mends == "mind":
        needed = rules.healing.therapy_difficulty
        extra.append(Term("the wound", _own_penalty(scene, patient, wound)))
    trial = Trial(
        scene.roll("check", _treatment(scene, healer, patient, kind, *extra)), needed, "treat"
    )
    scene.tell(trial)
    fates: Fates = list(sheet.wounds)
    if trial.margin >= 0:
        left = lowered(rules, wound)
        due = None if wound.worsens else wound.due
        fates[fates.index(wound)] = left and evolve(left, worsens=None, due=due)
    recovery.relieve(scene, patient, fates)
