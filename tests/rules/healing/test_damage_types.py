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
from tests.rules.infirmary import HEALER, PATIENT, RULESETS, Infirmary

TWO_SCRATCHES = {"boxes": "2 1 1 1 1"}
TYPES = ["", "Fatigue", "Mental", "Toxin", "Magical", "Magical (ambient)", "Burn"]
BODY_AND_MIND = {
    "common-realm": ("Stamina", "Honour"),
    "fudge": ("Damage Capacity", "Willpower"),
    "wythmende": ("Damage Capacity", "Will"),
    "wilderlands": ("Constitution", "Willpower"),
}


def penalty(ward, trait, because=""):
    terms = Actor(ward.sheet, ward.rules).modifiers([trait], "check", because=because)
    return sum(term.value for term in terms)


def story(course):
    return [(step.day, step.turnout, step.result, step.difficulty) for step in course.steps]


def test_ughrins_burn_scratch_after_two_magical_ones_fills_the_hurt_box():
    ward = Infirmary(options=TWO_SCRATCHES).hurt(1, "Magical").hurt(1, "Magical").hurt(1, "Burn")
    burn = ward.sheet.wounds[-1]
    assert (burn.level, burn.dealt, burn.type) == ("Hurt", "Scratch", "Burn")


def test_ughrins_three_hurts_incapacitate_and_need_three_fair_rolls():
    ward = Infirmary(options=TWO_SCRATCHES).hurt(3).hurt(3).hurt(3)
    assert health.is_out(ward.sheet, ward.rules)
    # The penalty eases from -2 to -1 as they re-stack.
    courses = ward.rest(1, 2, 2, 1)
    assert [story(course) for course in courses] == [[(1, "healed", 0, 0)]] * 3
    assert ward.boxes == []


def test_ughrins_four_scratches_make_very_hurt_and_go_in_a_day():
    ward = Infirmary(options=TWO_SCRATCHES).hurt(1).hurt(1).hurt(1).hurt(1)
    assert ward.boxes == ["Scratch", "Scratch", "Hurt", "Very Hurt"]
    ward.rest(0)
    assert len(ward.boxes) == 4
    ward.rest(1)
    assert ward.boxes == []


def test_ughrins_second_hurt_moves_down_when_the_first_heals():
    ward = Infirmary(options=TWO_SCRATCHES).hurt(3).hurt(3)
    assert ward.boxes == ["Hurt", "Very Hurt"]
    ward.rest(1, 2, 0, 4)
    assert ward.boxes == ["Hurt"]


def test_ughrins_very_hurt_mind_becomes_hydrophobia_at_good_and_is_minus_two_to_therapy():
    ward = Infirmary(healer={"skills": {"Medicine": 1}}).hurt(5, "Mental", "Hydrophobia")
    (course,) = ward.rest(6, 2)
    assert (story(course), course.left.due) == ([(0, "failed", 0, 1)], 1)
    assert ward.treat(0) == (-1, 0)
    (course,) = ward.rest(1, 0)
    assert story(course) == [(1, "fault", 0, 1)]
    assert (ward.boxes, ward.sheet.faults) == ([], ("Hydrophobia (Good)",))
    assert (ward.treat(0), len(ward.sheet.faults)) == ((-1, 0), 1)
    assert (ward.treat(1), ward.sheet.faults, ward.sheet.traumas) == ((0, 0), (), ())


def test_ughrins_snake_bite_in_the_ankle_slowly_incapacitates():
    ward = Infirmary().hurt(3, "Toxin", "ankle", worsens=2)
    assert penalty(ward, "Reasoning") == -1
    ward.rest(3)
    assert ward.boxes == ["Very Hurt"]
    ward.rest(1)
    assert ward.boxes == ["Incapacitated"]
    (course,) = ward.rest(300)
    assert (ward.boxes, course.awaits, course.left.due) == (["Near Death"], "treatment", None)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_only_physical_wounds_and_burns_spare_the_mind(ruleset):
    for kind in TYPES:
        ward = Infirmary(ruleset).hurt(5, kind)
        found = [penalty(ward, trait) for trait in BODY_AND_MIND[ruleset]]
        assert found == [-2, 0 if kind in ("", "Burn") else -2], kind


def test_a_roll_takes_the_worst_box_that_affects_it():
    ward = Infirmary().hurt(5, "", "left leg").hurt(3, "Fatigue").hurt(1, "Burn")
    assert [penalty(ward, "Running"), penalty(ward, "Running", "left leg")] == [-1, -2]
    assert penalty(ward, "Reasoning") == -1


def test_a_physical_wound_spares_a_spells_damage_roll_but_not_a_weapons():
    ward = Infirmary("wilderlands").hurt(3)
    actor = Actor(ward.sheet, ward.rules)
    dart = magic_of(actor.rules).prepare(actor, interface.Casting(spell="Witch Dart")).source
    assert blows.offence(actor, dart).bonus == 1
    assert blows.offence(actor, blows.weapon_source(actor, Gear("Cosh", 1))).bonus == 0


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("kind", ["", "Magical (ambient)"])
def test_constitution_is_rolled_the_next_day_and_then_every_d6_days(ruleset, kind):
    ward = Infirmary(ruleset, attributes={BODY_AND_MIND[ruleset][0]: 2}).hurt(7, kind, "chest")
    (course,) = ward.rest(3, 1, 6)
    assert (story(course), course.left.due) == ([(1, "failed", 1, 2)], 4)
    (course,) = ward.rest(9, 2, 2, 1, 3, -1)
    assert story(course) == [(4, "lowered", 2, 2), (6, "lowered", 1, 1), (9, "healed", 0, 0)]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_day_clears_scratches_and_fatigue_but_no_toxin_or_directed_magic(ruleset):
    ward = Infirmary(ruleset).hurt(7, "Fatigue").hurt(1, "Burn").hurt(1)
    ward.hurt(1, "Toxin").hurt(3, "Magical").rest(1)
    assert [wound.type for wound in ward.sheet.wounds] == ["Toxin", "Magical"]
    assert [course.awaits for course in ward.rest(365)] == ["treatment", "caster"]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_willpower_fends_off_a_mental_wound_whatever_the_body_has_suffered(ruleset):
    ward = Infirmary(ruleset, attributes={BODY_AND_MIND[ruleset][1]: 1}).hurt(5).hurt(3, "Mental")
    assert story(ward.rest(0, 0)[1]) == [(0, "healed", 0, 0)]


def test_the_roll_after_a_week_is_bare():
    ward = Infirmary(attributes={"Willpower": -3}).hurt(5, "Mental")
    assert story(ward.rest(7, 0, 1)[0]) == [(0, "failed", -5, 1), (7, "healed", 1, 1)]
    assert (ward.boxes, ward.sheet.faults) == ([], ())


def test_therapy_lowers_a_mental_wound_and_leaves_a_fault_alone_when_a_level_is_named():
    ward = Infirmary(healer={"skills": {"Persuasion": 2}}).hurt(5, "Mental")
    assert (ward.treat(0), ward.boxes) == ((0, 0), ["Hurt"])
    ward.rest(7, -4, -4)
    assert ward.sheet.faults == ("Trauma (Fair)",)
    for wanted in ({"level": "Hurt"}, {"kind": "Toxin"}):
        with pytest.raises(Forbidden):
            ward.treat(4, **wanted)


def test_a_bad_burn_waits_d12_days_until_it_is_only_a_hurt():
    ward = Infirmary().hurt(5, "Burn")
    (course,) = ward.rest(11, 12)
    assert (course.steps, course.left.due, course.may_scar) == ((), 1, False)
    (course,) = ward.rest(10, 2, 9, 3, 6)
    assert (story(course), course.may_scar) == ([(1, "failed", 0, 1), (10, "lowered", 1, 1)], True)
    with pytest.raises(Forbidden):
        ward.rest(6, 0, 7)  # no d6 shows 7
    assert not ward.rest(6, 0, 6)[0].may_scar


@pytest.mark.parametrize("kind", ["", "Burn", "Mental"])
def test_near_death_needs_a_healer_who_needs_superb(kind):
    ward = Infirmary(healer={"skills": {"Medicine": 2}}).hurt(9, kind)
    assert ward.rest(365)[0].awaits == "care"
    assert ward.treat(1) == ((1, 0) if kind == "Mental" else (3, 3))
    assert ward.boxes == ["Incapacitated"]


def test_treatment_lowers_a_toxin_and_stops_it_worsening():
    ward = Infirmary(healer={"skills": {"First Aid": 0}}).hurt(5, "Toxin", worsens=3)
    assert ward.treat(0) == (0, 1)
    assert ward.rest(2)[0].left.due == 1
    ward.treat(1)
    ward.rest(30)
    assert ward.boxes == ["Hurt"]


def test_worsening_never_crowds_a_wound_off_the_track():
    ward = Infirmary().hurt(9, "Magical").hurt(7, "Toxin", worsens=1)
    ward.rest(10)
    assert ward.boxes == ["Near Death", "Incapacitated"]


CASTERS = {
    "common-realm": {"gifts": ("Magical Power",), "casting": "Luck", "attributes": {"Luck": 2}},
    "fudge": {"skills": {"Thaumaturgy": 2}},
    "wythmende": {"skills": {"Healing": 2}},
    "wilderlands": {"skills": {"Thaumatology": 1}, "attributes": {"Intelligence": 1}},
}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_only_another_caster_lifts_directed_magic(ruleset):
    ward = Infirmary(ruleset, healer=CASTERS[ruleset], **CASTERS[ruleset]).hurt(3, "Magical")
    with pytest.raises(Overrulable):
        ward.treat(4, healer=PATIENT)
    ward.play(recovery.heal_by_spell, PATIENT, ward.rules.recovery.treats, 9, PATIENT)
    assert len(ward.boxes) == 1
    assert (ward.treat(-2), ward.boxes) == ((0, 0), [])


def test_a_healer_who_is_no_caster_treats_the_worst_wound_that_they_can():
    ward = Infirmary("wilderlands").hurt(5, "Magical").hurt(3)
    assert (ward.treat(0), ward.boxes) == ((0, 0), ["Very Hurt"])
    with pytest.raises(Overrulable):
        ward.treat(4)


@pytest.mark.parametrize("blows", [[(9, "Fatigue")], [(9, "Mental")], [(7, "Fatigue")] * 2])
def test_only_a_gm_clears_a_death_box(blows):
    ward = Infirmary("wilderlands")
    for blow in blows:
        ward.hurt(*blow)
    ward.rest(30)
    ward.play(recovery.heal_by_spell, PATIENT, ["Wounds"], 20, HEALER)
    with pytest.raises(Forbidden):
        ward.treat(4)
    assert ward.boxes == ["Death"]
    ward.play(recovery.clear, PATIENT)
    assert ward.boxes == []


def test_magic_and_evil_keep_their_own_healing():
    ward = Infirmary("common-realm").hurt(5, track="Magic").hurt(1, track="Evil")
    ward.rest(1)
    assert [wound.track for wound in ward.sheet.wounds] == ["Evil"]


def test_a_rest_with_the_module_off_never_raises_the_level_dealt():
    ward = Infirmary("common-realm")
    for _ in range(4):
        ward.hurt(3, "Toxin")
    assert ward.boxes == ["Moderate", "Moderate", "Major", "Severe"]
    ward.rules = rulesets.load("common-realm")
    ward.play(rest.rest, PATIENT, 7)
    assert (ward.boxes[-1], ward.sheet.wounds[-1].dealt) == ("Major", "Moderate")


def severities(ward):
    """For each track, the ranks of its marked boxes and of its levels dealt, worst first."""
    return [
        sorted(track.rank(getattr(w, part)) for w in ward.sheet.wounds if w.track == name)[::-1]
        for name, track in ward.rules.tracks.items()
        for part in ("level", "dealt")
    ]


BLOWS = st.tuples(st.sampled_from([1, 1, 2, 3, 4, 5, 7, 9]), st.sampled_from(TYPES), st.booleans())
CURES = st.tuples(st.sampled_from(["rest", "treat", "mend", "clear"]), st.integers(0, 15))


@pytest.mark.parametrize("ruleset", RULESETS)
@settings(derandomize=True, max_examples=50, deadline=None, database=None)
@given(st.lists(BLOWS, min_size=2, max_size=14), st.lists(CURES, min_size=1, max_size=6))
def test_healing_never_makes_a_track_worse(ruleset, blows, cures):
    ward = Infirmary(ruleset, healer=CASTERS[ruleset])
    tracks = list(ward.rules.recovery.treats)
    for amount, kind, second in blows:
        ward.hurt(amount, kind, track=tracks[-second])
    for cure, n in cures:
        asked = {
            "rest": (rest.rest, PATIENT, n),
            "treat": (treatment.treat, HEALER, PATIENT, n - 3, ("", "", ""), magic_of(ward.rules)),
            "mend": (recovery.heal_by_spell, PATIENT, tracks, n, HEALER),
            "clear": (recovery.clear, PATIENT),
        }[cure]
        before, was_out = severities(ward), health.is_out(ward.sheet, ward.rules)
        try:
            ward.play(*asked, seed=n)
        except Forbidden as refusal:
            assert refusal.rule in ("unhurt", "nothing_to_treat")
        for old, new in zip(before, severities(ward), strict=True):
            assert len(new) <= len(old)
            assert all(now <= was for was, now in zip(old, new, strict=False))
        assert was_out or not health.is_out(ward.sheet, ward.rules)
        for name, track in ward.rules.tracks.items():
            marked = [wound.level for wound in ward.sheet.wounds if wound.track == name]
            assert all(marked.count(level) <= track.levels[level].boxes for level in marked)
