"""The damage_types module, after John Ughrin's article on damage types in Fudge Factor."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import Forbidden, Overrulable
from bot.formats import rulesets
from bot.rules.combat import blows
from bot.rules.engine import health
from bot.rules.engine.actor import Actor
from bot.rules.healing import recovery, rest, treatment
from bot.rules.magic import interface
from bot.rules.magic.kinds import magic_of
from bot.rules.model.gear import Gear
from tests.rules.healing_sandbox import HEALER, PATIENT, RULESETS, HealingSandbox

TWO_SCRATCHES = {"boxes": "2 1 1 1 1"}
TYPES = ["", "Fatigue", "Mental", "Toxin", "Magical", "Magical (ambient)", "Burn"]
BODY_AND_MIND = {
    "common-realm": ("Stamina", "Honour"),
    "fudge": ("Damage Capacity", "Willpower"),
    "wythmende": ("Damage Capacity", "Will"),
    "wilderlands": ("Constitution", "Willpower"),
}


def penalty(sandbox, trait, because=""):
    terms = Actor(sandbox.sheet, sandbox.rules).modifiers([trait], "check", because=because)
    return sum(term.value for term in terms)


def steps(progress):
    return [(step.day, step.outcome, step.result, step.difficulty) for step in progress.steps]


def test_ughrins_burn_scratch_after_two_magical_ones_fills_the_hurt_box():
    sandbox = HealingSandbox(options=TWO_SCRATCHES)
    sandbox.hurt(1, "Magical").hurt(1, "Magical").hurt(1, "Burn")
    burn = sandbox.sheet.wounds[-1]
    assert (burn.level, burn.dealt, burn.type) == ("Hurt", "Scratch", "Burn")


def test_ughrins_three_hurts_incapacitate_and_need_three_fair_rolls():
    sandbox = HealingSandbox(options=TWO_SCRATCHES).hurt(3).hurt(3).hurt(3)
    assert health.is_out(sandbox.sheet, sandbox.rules)
    # The penalty eases from -2 to -1 as they re-stack.
    wounds = sandbox.rest(1, 2, 2, 1)
    assert [steps(progress) for progress in wounds] == [[(1, "healed", 0, 0)]] * 3
    assert sandbox.boxes == []


def test_ughrins_four_scratches_make_very_hurt_and_go_in_a_day():
    sandbox = HealingSandbox(options=TWO_SCRATCHES).hurt(1).hurt(1).hurt(1).hurt(1)
    assert sandbox.boxes == ["Scratch", "Scratch", "Hurt", "Very Hurt"]
    sandbox.rest(0)
    assert len(sandbox.boxes) == 4
    sandbox.rest(1)
    assert sandbox.boxes == []


def test_ughrins_second_hurt_moves_down_when_the_first_heals():
    sandbox = HealingSandbox(options=TWO_SCRATCHES).hurt(3).hurt(3)
    assert sandbox.boxes == ["Hurt", "Very Hurt"]
    sandbox.rest(1, 2, 0, 4)
    assert sandbox.boxes == ["Hurt"]


def test_ughrins_very_hurt_mind_becomes_hydrophobia_at_good_and_is_minus_two_to_therapy():
    sandbox = HealingSandbox(healer={"skills": {"Medicine": 1}}).hurt(5, "Mental", "Hydrophobia")
    (progress,) = sandbox.rest(6, 2)
    assert (steps(progress), progress.left.due) == ([(0, "failed", 0, 1)], 1)
    assert sandbox.treat(0) == (-1, 0)
    (progress,) = sandbox.rest(1, 0)
    assert steps(progress) == [(1, "fault", 0, 1)]
    assert (sandbox.boxes, sandbox.sheet.faults) == ([], ("Hydrophobia (Good)",))
    assert (sandbox.treat(0), len(sandbox.sheet.faults)) == ((-1, 0), 1)
    assert (sandbox.treat(1), sandbox.sheet.faults, sandbox.sheet.traumas) == ((0, 0), (), ())


def test_ughrins_snake_bite_in_the_ankle_slowly_incapacitates():
    sandbox = HealingSandbox().hurt(3, "Toxin", "ankle", worsens=2)
    assert penalty(sandbox, "Reasoning") == -1
    sandbox.rest(3)
    assert sandbox.boxes == ["Very Hurt"]
    sandbox.rest(1)
    assert sandbox.boxes == ["Incapacitated"]
    (progress,) = sandbox.rest(300)
    assert sandbox.boxes == ["Near Death"]
    assert (progress.awaits, progress.left.due) == ("treatment", None)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_only_physical_wounds_and_burns_spare_the_mind(ruleset):
    for kind in TYPES:
        sandbox = HealingSandbox(ruleset).hurt(5, kind)
        found = [penalty(sandbox, trait) for trait in BODY_AND_MIND[ruleset]]
        assert found == [-2, 0 if kind in ("", "Burn") else -2], kind


def test_a_roll_takes_the_worst_box_that_affects_it():
    sandbox = HealingSandbox().hurt(5, "", "left leg").hurt(3, "Fatigue").hurt(1, "Burn")
    assert [penalty(sandbox, "Running"), penalty(sandbox, "Running", "left leg")] == [-1, -2]
    assert penalty(sandbox, "Reasoning") == -1


def test_a_physical_wound_spares_a_spells_damage_roll_but_not_a_weapons():
    sandbox = HealingSandbox("wilderlands").hurt(3)
    actor = Actor(sandbox.sheet, sandbox.rules)
    dart = magic_of(actor.rules).prepare(actor, interface.Casting(spell="Witch Dart")).source
    assert blows.offence(actor, dart).bonus == 1
    assert blows.offence(actor, blows.weapon_source(actor, Gear("Cosh", 1))).bonus == 0


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("kind", ["", "Magical (ambient)"])
def test_constitution_is_rolled_the_next_day_and_then_every_d6_days(ruleset, kind):
    sandbox = HealingSandbox(ruleset, attributes={BODY_AND_MIND[ruleset][0]: 2})
    sandbox.hurt(7, kind, "chest")
    (progress,) = sandbox.rest(3, 1, 6)
    assert (steps(progress), progress.left.due) == ([(1, "failed", 1, 2)], 4)
    (progress,) = sandbox.rest(9, 2, 2, 1, 3, -1)
    assert steps(progress) == [(4, "lowered", 2, 2), (6, "lowered", 1, 1), (9, "healed", 0, 0)]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_day_clears_scratches_and_fatigue_but_no_toxin_or_directed_magic(ruleset):
    sandbox = HealingSandbox(ruleset).hurt(7, "Fatigue").hurt(1, "Burn").hurt(1)
    sandbox.hurt(1, "Toxin").hurt(3, "Magical").rest(1)
    assert [wound.type for wound in sandbox.sheet.wounds] == ["Toxin", "Magical"]
    assert [progress.awaits for progress in sandbox.rest(365)] == ["treatment", "caster"]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_willpower_fends_off_a_mental_wound_whatever_the_body_has_suffered(ruleset):
    sandbox = HealingSandbox(ruleset, attributes={BODY_AND_MIND[ruleset][1]: 1})
    sandbox.hurt(5).hurt(3, "Mental")
    assert steps(sandbox.rest(0, 0)[1]) == [(0, "healed", 0, 0)]


def test_the_roll_after_a_week_is_bare():
    sandbox = HealingSandbox(attributes={"Willpower": -3}).hurt(5, "Mental")
    assert steps(sandbox.rest(7, 0, 1)[0]) == [(0, "failed", -5, 1), (7, "healed", 1, 1)]
    assert (sandbox.boxes, sandbox.sheet.faults) == ([], ())


def test_therapy_lowers_a_mental_wound_and_leaves_a_fault_alone_when_a_level_is_named():
    sandbox = HealingSandbox(healer={"skills": {"Persuasion": 2}}).hurt(5, "Mental")
    assert (sandbox.treat(0), sandbox.boxes) == ((0, 0), ["Hurt"])
    sandbox.rest(7, -4, -4)
    assert sandbox.sheet.faults == ("Trauma (Fair)",)
    for wanted in ({"level": "Hurt"}, {"kind": "Toxin"}):
        with pytest.raises(Forbidden):
            sandbox.treat(4, **wanted)


def test_a_bad_burn_waits_d12_days_until_it_is_only_a_hurt():
    sandbox = HealingSandbox().hurt(5, "Burn")
    (progress,) = sandbox.rest(11, 12)
    assert (progress.steps, progress.left.due, progress.may_scar) == ((), 1, False)
    (progress,) = sandbox.rest(10, 2, 9, 3, 6)
    assert steps(progress) == [(1, "failed", 0, 1), (10, "lowered", 1, 1)]
    assert progress.may_scar is True
    with pytest.raises(Forbidden):
        sandbox.rest(6, 0, 7)  # no d6 shows 7
    assert not sandbox.rest(6, 0, 6)[0].may_scar


@pytest.mark.parametrize("kind", ["", "Burn", "Mental"])
def test_near_death_needs_a_healer_who_needs_superb(kind):
    sandbox = HealingSandbox(healer={"skills": {"Medicine": 2}}).hurt(9, kind)
    assert sandbox.rest(365)[0].awaits == "care"
    assert sandbox.treat(1) == ((1, 0) if kind == "Mental" else (3, 3))
    assert sandbox.boxes == ["Incapacitated"]


def test_treatment_lowers_a_toxin_and_stops_it_worsening():
    sandbox = HealingSandbox(healer={"skills": {"First Aid": 0}}).hurt(5, "Toxin", worsens=3)
    assert sandbox.treat(0) == (0, 1)
    assert sandbox.rest(2)[0].left.due == 1
    sandbox.treat(1)
    sandbox.rest(30)
    assert sandbox.boxes == ["Hurt"]


def test_worsening_never_crowds_a_wound_off_the_track():
    sandbox = HealingSandbox().hurt(9, "Magical").hurt(7, "Toxin", worsens=1)
    sandbox.rest(10)
    assert sandbox.boxes == ["Near Death", "Incapacitated"]


CASTERS = {
    "common-realm": {"gifts": ("Magical Power",), "casting": "Luck", "attributes": {"Luck": 2}},
    "fudge": {"skills": {"Thaumaturgy": 2}},
    "wythmende": {"skills": {"Healing": 2}},
    "wilderlands": {"skills": {"Thaumatology": 1}, "attributes": {"Intelligence": 1}},
}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_only_another_caster_lifts_directed_magic(ruleset):
    sandbox = HealingSandbox(ruleset, healer=CASTERS[ruleset], **CASTERS[ruleset])
    sandbox.hurt(3, "Magical")
    with pytest.raises(Overrulable):
        sandbox.treat(4, healer=PATIENT)
    sandbox.play(recovery.heal_by_spell, PATIENT, sandbox.rules.recovery.treats, 9, PATIENT)
    assert len(sandbox.boxes) == 1
    assert (sandbox.treat(-2), sandbox.boxes) == ((0, 0), [])


def test_a_healer_who_is_no_caster_treats_the_worst_wound_that_they_can():
    sandbox = HealingSandbox("wilderlands").hurt(5, "Magical").hurt(3)
    assert (sandbox.treat(0), sandbox.boxes) == ((0, 0), ["Very Hurt"])
    with pytest.raises(Overrulable):
        sandbox.treat(4)


@pytest.mark.parametrize("blows", [[(9, "Fatigue")], [(9, "Mental")], [(7, "Fatigue")] * 2])
def test_only_a_gm_clears_a_death_box(blows):
    sandbox = HealingSandbox("wilderlands")
    for blow in blows:
        sandbox.hurt(*blow)
    sandbox.rest(30)
    sandbox.play(recovery.heal_by_spell, PATIENT, ["Wounds"], 20, HEALER)
    with pytest.raises(Forbidden):
        sandbox.treat(4)
    assert sandbox.boxes == ["Death"]
    sandbox.play(recovery.clear, PATIENT)
    assert sandbox.boxes == []


def test_magic_and_evil_keep_their_own_healing():
    sandbox = HealingSandbox("common-realm").hurt(5, track="Magic").hurt(1, track="Evil")
    sandbox.rest(1)
    assert [wound.track for wound in sandbox.sheet.wounds] == ["Evil"]


def test_a_rest_with_the_module_off_never_raises_the_level_dealt():
    sandbox = HealingSandbox("common-realm")
    for _ in range(4):
        sandbox.hurt(3, "Toxin")
    assert sandbox.boxes == ["Moderate", "Moderate", "Major", "Severe"]
    sandbox.rules = rulesets.load("common-realm")
    sandbox.play(rest.rest, PATIENT, 7)
    assert (sandbox.boxes[-1], sandbox.sheet.wounds[-1].dealt) == ("Major", "Moderate")


def severities(sandbox):
    """For each track, the ranks of its marked boxes and of its levels dealt, worst first."""
    return [
        sorted(track.rank(getattr(w, part)) for w in sandbox.sheet.wounds if w.track == name)[::-1]
        for name, track in sandbox.rules.tracks.items()
        for part in ("level", "dealt")
    ]


BLOWS = st.tuples(st.sampled_from([1, 1, 2, 3, 4, 5, 7, 9]), st.sampled_from(TYPES), st.booleans())
CURES = st.tuples(st.sampled_from(["rest", "treat", "mend", "clear"]), st.integers(0, 15))


@pytest.mark.parametrize("ruleset", RULESETS)
@settings(derandomize=True, max_examples=50, deadline=None, database=None)
@given(st.lists(BLOWS, min_size=2, max_size=14), st.lists(CURES, min_size=1, max_size=6))
def test_healing_never_makes_a_track_worse(ruleset, blows, cures):
    sandbox = HealingSandbox(ruleset, healer=CASTERS[ruleset])
    tracks, magic = list(sandbox.rules.recovery.treats), magic_of(sandbox.rules)
    for amount, kind, second in blows:
        sandbox.hurt(amount, kind, track=tracks[-second])
    for cure, n in cures:
        asked = {
            "rest": (rest.rest, PATIENT, n),
            "treat": (treatment.treat, HEALER, PATIENT, n - 3, ("", "", ""), magic),
            "mend": (recovery.heal_by_spell, PATIENT, tracks, n, HEALER),
            "clear": (recovery.clear, PATIENT),
        }[cure]
        before, was_out = severities(sandbox), health.is_out(sandbox.sheet, sandbox.rules)
        try:
            sandbox.play(*asked, seed=n)
        except Forbidden as refusal:
            assert refusal.rule in ("unhurt", "nothing_to_treat", "one_try")
        for old, new in zip(before, severities(sandbox), strict=True):
            assert len(new) <= len(old)
            assert all(now <= was for was, now in zip(old, new, strict=False))
        assert was_out or not health.is_out(sandbox.sheet, sandbox.rules)
        for name, track in sandbox.rules.tracks.items():
            marked = [wound.level for wound in sandbox.sheet.wounds if wound.track == name]
            assert all(marked.count(level) <= track.levels[level].boxes for level in marked)
