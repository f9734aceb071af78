"""Magic by domains and foci."""

import pytest

from bot.rules.healing import recovery
from bot.rules.magic import domains
from tests.rules.sandbox import ANN, BOB, CASTER, CY, Bench, forbidden

PHYSICAL = {"Plant": 2, "Animal": 2, "Stone": 2, "Water": 2, "Fire": 0, "Metal": 3}  # Banded Mail
ETHEREAL = ["Life Drain", "Magic Drain", "Corrupt", "Purify"]
DOMAINS = {
    "Plant": {"Plant", "Stone", "Water"},
    "Animal": {"Animal", "Water", "Fire"},
    "Magic": {"Magic Drain", "Fire", "Metal"},
    "Darkness": {"Corrupt", "Purify", "Metal", "Stone"},
}
SKILLS = "Skills: Magical Control +2, Life +3, Magic +3, Darkness +3, Fire +3"
MAGE = f"{CASTER}; Attributes: Honour +1; {SKILLS}; Domains: Magic, Darkness"


def realm(*sheets, **options):
    return Bench("common-realm", *sheets, **options)


def infuse(bench, spell, material, *dice):
    return bench.act("infuse", ANN, dice=dice, means=spell, item="Arrow", material=material)


@pytest.mark.parametrize("domain", DOMAINS)
def test_a_caster_can_cast_just_the_spells_of_their_domains(domain):
    bench, held = realm(f"{CASTER}; Domains: {domain}", ""), DOMAINS[domain]
    assert set(domains.castable(bench.actor(ANN))) == held | {"Life Drain", "Heal"}
    for spell in {*PHYSICAL, *ETHEREAL} - held - {"Life Drain"}:
        assert forbidden(bench.cast, spell) == "outside_domains"


@pytest.mark.parametrize(("focus", "armour"), PHYSICAL.items())
def test_a_physical_focus(focus, armour):
    bench = realm(
        f"{CASTER}; Skills: Magical Control +2, {focus} +4; Scale: 2; Attributes: Fitness +3;"
        " Domains: Plant, Animal, Magic",
        "Attributes: Speed +1, Stamina +1; Armour: Banded Mail; Shield: Tower Shield; Scale: 1",
    )
    assert bench.cast(focus, 1, at=()).result == 3
    assert bench.wounds() == []
    outcome = bench.cast(focus, 0, 0, 1)
    assert (outcome.degree, outcome.factor) == (2, 1 + 4 + 2 - (1 + armour + 1))
    assert bench.sheets[BOB].wounds[0].track == "Lethal"


def test_a_focus_can_be_non_lethal_or_of_another_type():
    bench = realm(MAGE, "Armour: Chain Mail")
    assert bench.cast("Fire", track="Non-Lethal", damage_type="piercing").factor == 1
    assert bench.wounds() == ["Non-Lethal Trivial"]
    assert forbidden(bench.cast, "Fire", track="Evil") == "body_track_only"
    assert forbidden(bench.cast, "Life Drain", track="Non-Lethal") == "fixed_damage"


def test_the_options_of_a_focus_attack():
    bench = realm(MAGE, "", focus_attack_roll="casting", degree_in_damage="on")
    outcome = bench.cast("Fire")
    assert (outcome.degree, outcome.factor) == (1, 4)
    assert bench.cast("Fire", at=()).result == 2


@pytest.mark.parametrize(
    ("spell", "degree", "factor", "marks"),
    [
        ("Life Drain", 5 - 1, 3 + 1, ["Lethal Moderate"]),
        ("Magic Drain", 5 - 3, 3 - 2, ["Magic Trivial"]),
        ("Corrupt", 5 - 4, 3 + 2, ["Evil Major"]),
        ("Purify", 5 - 4, 3 + 2, []),
    ],
)
def test_an_ethereal_spell(spell, degree, factor, marks):
    bench = realm(
        f"{MAGE}; Scale: 3",
        "Attributes: Stamina +1, Fitness -1, Honour +4, Memory -2, Luck +2; Casting: Luck;"
        " Skills: Magical Control +3; Armour: Full Plate; Scale: 5",
    )
    assert forbidden(bench.cast, spell, at=()) == "needs_target"
    outcome = bench.cast(spell, 4)
    assert (outcome.degree, outcome.factor, bench.wounds()) == (degree, factor, marks)


@pytest.mark.parametrize(
    ("spell", "track"), [("Purify", "Evil"), ("Heal", "Lethal"), ("Heal", "Non-Lethal")]
)
@pytest.mark.parametrize(("skill", "cleared"), [(0, None), (1, 4), (3, 5), (5, 5), (7, 6)])
def test_mending_clears_the_worst_box_that_it_reaches(spell, track, skill, cleared):
    bench = realm(f"{CASTER}; Skills: Life +{skill}, Darkness +{skill}; Domains: Darkness", "")
    bench.hurt(BOB, 1, 1, 1, 1, 1, 3, 7, track=track)
    left = bench.wounds()
    bench.cast(spell, 1)
    assert bench.wounds() == [box for index, box in enumerate(left) if index != cleared]


def test_heal_needs_fair_prefers_lethal_and_with_no_target_falls_on_the_caster():
    bench = realm(MAGE, "")
    bench.hurt(ANN, 2, track="Non-Lethal")
    bench.hurt(ANN, 1)
    bench.cast("Heal", -2, at=())
    assert len(bench.wounds(ANN)) == 2
    bench.cast("Heal", -1, at=())
    assert bench.wounds(ANN) == ["Non-Lethal Trivial"]
    assert forbidden(bench.cast, "Heal", defence="Speed") == "no_save"


def test_only_someone_who_controls_the_focus_twists_it_away():
    skill = "Skills: Magical Control +3; Domains: Animal"
    bench = realm(MAGE, f"{CASTER}; {skill}", skill)
    assert bench.cast("Fire", -4).degree == -2
    assert bench.cast("Fire", defence="Magical Control").degree == -1
    assert forbidden(bench.cast, "Metal", defence="twist") == "needs_focus"
    assert forbidden(bench.cast, "Fire", at=CY, defence="Magical Control") == "needs_focus"


@pytest.mark.parametrize(
    ("feature", "amount"), [("Gifts: Magic Resistance", 3), ("Faults: Magic Susceptibility", -3)]
)
@pytest.mark.parametrize(
    ("spell", "defence", "counts"),
    [
        *((spell, "", True) for spell in ETHEREAL),
        ("Fire", "twist", True),
        ("Fire", "", False),
        ("Life Drain", "Speed", False),
    ],
)
def test_resistance_counts_in_every_defence_but_a_dodge(feature, amount, spell, defence, counts):
    bench = realm(MAGE, f"{feature}; Skills: Magical Control 0")
    bench.do(domains.lend, ANN, BOB)
    assert bench.cast(spell, defence=defence).contest.defence.total == amount * counts


def test_borrowed_life_soaks_damage_to_the_body_until_a_rest():
    bench = realm(MAGE, "")
    bench.cast("Life Drain", 0, 0, 1)
    bench.hurt(ANN, 1, track="Evil")
    bench.hurt(ANN, 1, track="Non-Lethal")
    bench.hurt(ANN, 5)
    assert bench.wounds(ANN) == ["Evil Trivial", "Lethal Trivial"]
    bench.cast("Life Drain")
    assert bench.sheets[ANN].borrowed_life == 3
    bench.do(recovery.rest, ANN, 0)
    assert bench.sheets[ANN].borrowed_life == 0


def test_a_charge_brings_its_domains_and_lasts_for_one_cast():
    bench = realm(MAGE, f"{CASTER}; Domains: Plant", "Attributes: Memory +2, Luck +1")
    bench.cast("Magic Drain", recipient=CY)
    assert not bench.sheets[ANN].charges
    assert forbidden(bench.cast, "Fire", by=CY) == "outside_domains"
    assert bench.cast("Life Drain", by=CY).contest.attack.total == 2
    assert bench.wounds(CY) == []
    assert forbidden(bench.cast, "Water", by=CY) == "no_magic"


def test_a_drain_that_marks_nothing_steals_nothing_and_the_gift_spends_no_charge():
    bench = realm(MAGE, f"{CASTER}; Attributes: Honour +3; Domains: Plant")
    bench.cast("Magic Drain")
    assert not bench.sheets[ANN].charges
    bench.cast("Magic Drain", 0, 0, 1)
    bench.cast("Fire", at=())
    assert len(bench.sheets[ANN].charges) == 1
    bench.cast("Water", at=())
    assert not bench.sheets[ANN].charges
    assert forbidden(bench.cast, "Fire", recipient=BOB) == "no_recipient"


def test_lent_magic_strains_unless_there_is_a_charge_and_ends_at_a_rest():
    bench = realm(MAGE, "", "")
    assert forbidden(bench.do, domains.lend, BOB, CY) == "cannot_lend"
    bench.do(domains.lend, ANN, CY)
    bench.cast("Magic Drain", recipient=CY)
    for _ in range(5):
        bench.cast("Fire", by=CY, at=())
    assert bench.wounds(CY) == ["Magic Trivial"] * 3 + ["Magic Minor"]
    bench.do(recovery.rest, CY, 1)
    assert forbidden(bench.cast, "Fire", by=CY) == "no_magic"


def test_the_magic_track_adds_its_penalty_to_magic_alone_and_at_last_stops_it():
    bench = realm(f"{MAGE}; Faults: Pain Intolerant", "")
    bench.hurt(ANN, 1)
    bench.hurt(ANN, 5, track="Magic")
    assert (bench.roll("Honour"), bench.roll("Magical Control")) == (1 - 1, 2 - 1 - 2)
    assert bench.cast("Corrupt").contest.attack.total == 1 - 1 - 2
    bench.hurt(ANN, 9, track="Magic")
    assert forbidden(bench.cast, "Fire") == "drained"
    assert (domains.castable(bench.actor(ANN)), bench.actor(ANN).out) == ([], False)


def test_someone_severe_passes_out_after_a_cast():
    bench = realm(MAGE, "")
    bench.hurt(ANN, 7)
    bench.cast("Fire", at=())
    assert forbidden(bench.cast, "Fire") == "out"


@pytest.mark.parametrize(
    ("domains", "spell", "fit"),
    [
        ("Magic, Darkness, Plant", "Magic Drain", {"Living", "Fire", "Metal"}),
        ("Magic, Darkness, Plant", "Corrupt", {"Living", "Metal", "Stone"}),
        ("Plant", "Life Drain", {"Living", "Plant", "Stone", "Water"}),
        ("Animal", "Fire", {"Living", *PHYSICAL}),
    ],
)
def test_what_a_spell_can_be_infused_into(domains, spell, fit):
    for material in ("Living", *PHYSICAL):
        bench = realm(f"{CASTER}; Domains: {domains}")
        if material in fit:
            infuse(bench, spell, material)
            assert bench.sheets[ANN].items == {"Arrow": 1}
        else:
            assert forbidden(infuse, bench, spell, material) == "wrong_material"


def test_an_infusion_keeps_its_roll_and_skill_and_waits_for_a_hit():
    bench = realm(f"{MAGE}; Weapons: Long Bow", "Armour: Full Plate")
    infuse(bench, "Corrupt", "Metal", 2)
    assert forbidden(infuse, bench, "Fire", "Metal") == "already_infused"
    bench.change(ANN, attributes={}, skills={"Bow": 0}, gifts=())
    assert bench.attack(-4, item="Arrow").rolled == ["attack", "defence"]
    assert bench.sheets[ANN].infusions
    bench.attack(0, 0, 0, 3, item="Arrow")
    assert (bench.wounds(), bench.sheets[ANN].infusions) == ([], ())

    bench = realm(f"{MAGE}; Weapons: Long Bow", "Armour: Full Plate")
    infuse(bench, "Corrupt", "Metal", 2)
    bench.change(ANN, attributes={}, skills={"Bow": 0}, gifts=())
    bench.attack(0, 0, 0, 2, 0, item="Arrow")
    assert bench.wounds() == ["Evil Moderate"]
