"""Magic by domains and foci."""

import pytest

from bot.rules.healing import rest
from bot.rules.magic import domains
from bot.rules.magic.kinds import magic_of
from tests.rules.sandbox import ANN, BOB, CASTER, CY, Sandbox, forbidden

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
    return Sandbox("common-realm", *sheets, **options)


def castable(sandbox):
    return magic_of(sandbox.rules).castable(sandbox.actor(ANN))


def infuse(sandbox, spell, material, *dice):
    return sandbox.act("infuse", ANN, dice=dice, spell=spell, item="Arrow", material=material)


@pytest.mark.parametrize("domain", DOMAINS)
def test_a_caster_can_cast_just_the_spells_of_their_domains(domain):
    sandbox, held = realm(f"{CASTER}; Domains: {domain}", ""), DOMAINS[domain]
    assert set(castable(sandbox)) == held | {"Life Drain", "Heal"}
    for spell in {*PHYSICAL, *ETHEREAL} - held - {"Life Drain"}:
        assert forbidden(sandbox.cast, spell) == "outside_domains"


@pytest.mark.parametrize(("focus", "armour"), PHYSICAL.items())
def test_a_physical_focus(focus, armour):
    sandbox = realm(
        f"{CASTER}; Skills: Magical Control +2, {focus} +4; Scale: 2; Attributes: Fitness +3;"
        " Domains: Plant, Animal, Magic",
        "Attributes: Speed +1, Stamina +1; Armour: Banded Mail; Shield: Tower Shield; Scale: 1",
    )
    assert sandbox.cast(focus, 1, at=()).result == 3
    assert sandbox.wounds() == []
    outcome = sandbox.cast(focus, 0, 0, 1)
    assert (outcome.degree, outcome.factor) == (2, 1 + 4 + 2 - (1 + armour + 1))
    assert sandbox.sheets[BOB].wounds[0].track == "Lethal"


def test_a_focus_can_be_non_lethal_or_of_another_type():
    sandbox = realm(MAGE, "Armour: Chain Mail")
    assert sandbox.cast("Fire", track="Non-Lethal", damage_type="piercing").factor == 1
    assert sandbox.wounds() == ["Non-Lethal Trivial"]
    assert forbidden(sandbox.cast, "Fire", track="Evil") == "body_track_only"
    assert forbidden(sandbox.cast, "Life Drain", track="Non-Lethal") == "fixed_damage"


def test_the_options_of_a_focus_attack():
    sandbox = realm(MAGE, "", focus_attack_roll="casting", degree_in_damage="on")
    outcome = sandbox.cast("Fire")
    assert (outcome.degree, outcome.factor) == (1, 4)
    assert sandbox.cast("Fire", at=()).result == 2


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
    sandbox = realm(
        f"{MAGE}; Scale: 3",
        "Attributes: Stamina +1, Fitness -1, Honour +4, Memory -2, Luck +2; Casting: Luck;"
        " Skills: Magical Control +3; Armour: Full Plate; Scale: 5",
    )
    assert forbidden(sandbox.cast, spell, at=()) == "needs_target"
    outcome = sandbox.cast(spell, 4)
    assert (outcome.degree, outcome.factor, sandbox.wounds()) == (degree, factor, marks)


@pytest.mark.parametrize(
    ("spell", "track"), [("Purify", "Evil"), ("Heal", "Lethal"), ("Heal", "Non-Lethal")]
)
@pytest.mark.parametrize(("skill", "cleared"), [(0, None), (1, 4), (3, 5), (5, 5), (7, 6)])
def test_mending_clears_the_worst_box_that_it_reaches(spell, track, skill, cleared):
    sandbox = realm(f"{CASTER}; Skills: Life +{skill}, Darkness +{skill}; Domains: Darkness", "")
    sandbox.hurt(BOB, 1, 1, 1, 1, 1, 3, 7, track=track)
    left = sandbox.wounds()
    sandbox.cast(spell, 1)
    assert sandbox.wounds() == [box for index, box in enumerate(left) if index != cleared]


def test_heal_needs_fair_prefers_lethal_and_with_no_target_falls_on_the_caster():
    sandbox = realm(MAGE, "")
    sandbox.hurt(ANN, 2, track="Non-Lethal")
    sandbox.hurt(ANN, 1)
    sandbox.cast("Heal", -2, at=())
    assert len(sandbox.wounds(ANN)) == 2
    sandbox.cast("Heal", -1, at=())
    assert sandbox.wounds(ANN) == ["Non-Lethal Trivial"]
    assert forbidden(sandbox.cast, "Heal", defence="Speed") == "no_save"


def test_only_someone_who_controls_the_focus_twists_it_away():
    skill = "Skills: Magical Control +3; Domains: Animal"
    sandbox = realm(MAGE, f"{CASTER}; {skill}", skill)
    assert sandbox.cast("Fire", -4).degree == -2
    assert sandbox.cast("Fire", defence="Magical Control").degree == -1
    assert forbidden(sandbox.cast, "Metal", defence="twist") == "needs_focus"
    assert forbidden(sandbox.cast, "Fire", at=CY, defence="Magical Control") == "needs_focus"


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
    sandbox = realm(MAGE, f"{feature}; Skills: Magical Control 0")
    sandbox.do(domains.lend, ANN, BOB)
    assert sandbox.cast(spell, defence=defence).contest.defence.total == amount * counts


def test_borrowed_life_soaks_damage_to_the_body_until_a_rest():
    sandbox = realm(MAGE, "")
    sandbox.cast("Life Drain", 0, 0, 1)
    sandbox.hurt(ANN, 1, track="Evil")
    sandbox.hurt(ANN, 1, track="Non-Lethal")
    sandbox.hurt(ANN, 5)
    assert sandbox.wounds(ANN) == ["Evil Trivial", "Lethal Trivial"]
    sandbox.cast("Life Drain")
    assert sandbox.sheets[ANN].borrowed_life == 3
    sandbox.do(rest.plain_rest, ANN, 0)
    assert sandbox.sheets[ANN].borrowed_life == 0


def test_a_charge_brings_its_domains_and_lasts_for_one_cast():
    sandbox = realm(MAGE, f"{CASTER}; Domains: Plant", "Attributes: Memory +2, Luck +1")
    sandbox.cast("Magic Drain", recipient=CY)
    assert not sandbox.sheets[ANN].charges
    assert forbidden(sandbox.cast, "Fire", by=CY) == "outside_domains"
    assert sandbox.cast("Life Drain", by=CY).contest.attack.total == 2
    assert sandbox.wounds(CY) == []
    assert forbidden(sandbox.cast, "Water", by=CY) == "no_magic"


def test_a_drain_that_marks_nothing_steals_nothing_and_the_gift_spends_no_charge():
    sandbox = realm(MAGE, f"{CASTER}; Attributes: Honour +3; Domains: Plant")
    sandbox.cast("Magic Drain")
    assert not sandbox.sheets[ANN].charges
    sandbox.cast("Magic Drain", 0, 0, 1)
    sandbox.cast("Fire", at=())
    assert len(sandbox.sheets[ANN].charges) == 1
    sandbox.cast("Water", at=())
    assert not sandbox.sheets[ANN].charges
    assert forbidden(sandbox.cast, "Fire", recipient=BOB) == "no_recipient"


def test_lent_magic_strains_unless_there_is_a_charge_and_ends_at_a_rest():
    sandbox = realm(MAGE, "", "")
    assert forbidden(sandbox.do, domains.lend, BOB, CY) == "cannot_lend"
    sandbox.do(domains.lend, ANN, CY)
    sandbox.cast("Magic Drain", recipient=CY)
    for _ in range(5):
        sandbox.cast("Fire", by=CY, at=())
    assert sandbox.wounds(CY) == ["Magic Trivial"] * 3 + ["Magic Minor"]
    sandbox.do(rest.plain_rest, CY, 1)
    assert forbidden(sandbox.cast, "Fire", by=CY) == "no_magic"


def test_the_magic_track_adds_its_penalty_to_magic_alone_and_at_last_stops_it():
    sandbox = realm(f"{MAGE}; Faults: Pain Intolerant", "")
    sandbox.hurt(ANN, 1)
    sandbox.hurt(ANN, 5, track="Magic")
    assert (sandbox.roll("Honour"), sandbox.roll("Magical Control")) == (1 - 1, 2 - 1 - 2)
    assert sandbox.cast("Corrupt").contest.attack.total == 1 - 1 - 2
    sandbox.hurt(ANN, 9, track="Magic")
    assert forbidden(sandbox.cast, "Fire") == "drained"
    assert (castable(sandbox), sandbox.actor(ANN).out) == ([], False)


def test_someone_severe_passes_out_after_a_cast():
    sandbox = realm(MAGE, "")
    sandbox.hurt(ANN, 7)
    sandbox.cast("Fire", at=())
    assert forbidden(sandbox.cast, "Fire") == "out"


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
        sandbox = realm(f"{CASTER}; Domains: {domains}")
        if material in fit:
            infuse(sandbox, spell, material)
            assert sandbox.sheets[ANN].items == {"Arrow": 1}
        else:
            assert forbidden(infuse, sandbox, spell, material) == "wrong_material"


def test_an_infusion_keeps_its_roll_and_skill_and_waits_for_a_hit():
    sandbox = realm(f"{MAGE}; Weapons: Long Bow", "Armour: Full Plate")
    infuse(sandbox, "Corrupt", "Metal", 2)
    assert forbidden(infuse, sandbox, "Fire", "Metal") == "already_infused"
    sandbox.change(ANN, attributes={}, skills={"Bow": 0}, gifts=())
    assert sandbox.attack(-4, item="Arrow").rolled == ["attack", "defence"]
    assert sandbox.sheets[ANN].infusions
    sandbox.attack(0, 0, 0, 3, item="Arrow")
    assert (sandbox.wounds(), sandbox.sheets[ANN].infusions) == ([], ())

    sandbox = realm(f"{MAGE}; Weapons: Long Bow", "Armour: Full Plate")
    infuse(sandbox, "Corrupt", "Metal", 2)
    sandbox.change(ANN, attributes={}, skills={"Bow": 0}, gifts=())
    sandbox.attack(0, 0, 0, 2, 0, item="Arrow")
    assert sandbox.wounds() == ["Evil Moderate"]
