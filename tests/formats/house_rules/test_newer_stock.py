"""House rules keep their meaning when a later release adds to their ruleset."""

import tomllib
from importlib.resources import files
from random import Random

import pytest

from bot.errors import Refusal
from bot.formats import house_rules, rulesets
from bot.formats.house_rules.newer_stock import stock_names
from bot.formats.names import exact
from bot.formats.sheets import read_sheet
from bot.host.check_command import check_house_rules
from tests.formats.house_rules.test_house_rules import EXAMPLES

BONUS = "effects = [{ kind = 'roll', amount = 2 }]"


def check(text, ruleset="fudge"):
    return house_rules.check(f"format = 1\n{text}", ruleset)


def set_aside(text, ruleset="fudge"):
    return house_rules.set_aside(ruleset, f"format = 1\n{text}")


def table(rules, key):
    for part in key.split("."):
        rules = rules[part] if isinstance(rules, dict) else getattr(rules, part)
    return rules


@pytest.mark.parametrize("ruleset", rulesets.names())
def test_a_ruleset_keeps_every_name_of_its_first_release(ruleset):
    first = tomllib.loads((files("ruledata") / "first-names.toml").read_text(encoding="utf-8"))
    names = stock_names(rulesets.folder(ruleset), ruleset)
    kept = {f"{'.'.join(parent)}.{name}" for *parent, name in names}
    assert {f"{key}.{name}" for key, names in first[ruleset].items() for name in names} <= kept


# Each list: the keys of a campaign's entry, and those of a stock one.
ENTRIES = {
    "attributes": ("about = 'Ours'", "physical = true"),
    "skills": ("about = 'Ours'", "physical = true"),
    "gifts": ("about = 'Ours'", BONUS),
    "faults": ("about = 'Ours'", BONUS),
    "weapons": ("damage = 1", "damage = 5, hands = 2"),
    "armours": ("value = 1", "value = 5, penalty = -2"),
    "shields": ("melee = 1", "melee = 3, ranged = 3"),
    "procedures": ("about = 'Ours'", "about = 'Stock', rulings = ['So']"),
    "healing.wound_types": ("about = 'Ours'", "mends = 'rest'"),
    "lethalities": ("track = '{track}'", "track = '{track}'"),
    "tracks": ("levels.Low.least = 1", "kind = 'soul', levels.High.least = 3"),
    "attacks.weapon.defences": ("rolls = ['@weapon']", "rolls = ['@weapon'], dodge = true"),
    "templates": ("about = 'Ours', sheet = 'Name: Us'", "about = '', sheet = 'Name: Them'"),
    "bestiary": ("about = 'Ours', sheet = 'Name: Us'", "about = '', sheet = 'Name: Them'"),
}
NO_ALIASES = ("tracks", "attacks.weapon.defences", "templates", "bestiary")
NAMES = ["Zed Quill", "Vorn Ash", "Ixa Moor", "Oth Wick", "Yeo Brand", "Ulm Tarn"]


def random_entries(chance, side, track):
    """Six entries for any lists, each answering to two of the same few names."""
    for key in chance.sample(sorted(ENTRIES), 6):
        spell = chance.choice([str, str, str.lower, lambda name: name.replace(" ", "-")])
        name, alias = map(spell, chance.sample(NAMES, 2))
        aliases = [] if key in NO_ALIASES else [alias]
        keys = (
            ENTRIES[key][side].format(track=track) if key == "lethalities" else ENTRIES[key][side]
        )
        keys += f", aliases = {aliases}" if aliases else ""
        yield key, name, aliases, f"{key}.{name!r} = {{ {keys} }}\n"


def sound_entries(chance, side, ruleset):
    """Random entries, less those that clash with each other."""
    kept, text = [], ""
    track = next(iter(rulesets.load(ruleset).tracks))
    for key, name, aliases, line in random_entries(chance, side, track):
        try:
            house_rules.load(ruleset, f"format = 1\n{text}{line}")
        except Refusal:
            continue
        kept.append((key, name, aliases))
        text += line
    return kept, text


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("ruleset", rulesets.names())
def test_no_addition_changes_a_campaigns_own_entries(add_stock, ruleset, seed):
    chance = Random(f"{ruleset} {seed}")
    own, text = sound_entries(chance, 0, ruleset)
    added, stock = sound_entries(chance, 1, ruleset)
    before = check(text, ruleset)
    add_stock(stock, ruleset)
    after = check(text, ruleset)
    for key, name, aliases in own:
        was, now = table(before, key)[name], table(after, key)[name]
        assert now == was
        assert {exact(typed, table(after, key)) for typed in (name, *aliases)} == {name}
    told = [key for keys in set_aside(text, ruleset) for key in keys]
    for key, name, _ in added:
        assert name in table(after, key) or f"{key}.{name}" in told


@pytest.mark.parametrize(
    ("own", "stock", "displaced"),
    [
        ("weapons.Shiv = {}", "weapons.Cosh.aliases = ['shiv']", "weapons.Cosh.aliases.shiv"),
        ("weapons.Cosh.aliases = ['Sap']", "weapons.Sap = {}", "weapons.Sap"),
        ("weapons.Fist = {}", "unarmed.aliases = ['Fist']", "unarmed.aliases.Fist"),
        ("rename.attributes.Strength = 'Might'", "skills.Might = {}", "skills.Might"),
        ("rename.attributes.Strength = 'Might'", "attributes.Might = {}", "attributes.Might"),
        ("ladder.words.Epic = 5", "skills.Epic = {}", "skills.Epic"),
        ("skills.Epic = {}", "ladder.words.Epic = 5", "ladder.words.Epic"),
        ("ladder.words.epic = 5", "ladder.words.Epic = 6", "ladder.words.Epic"),
        ("faults.Odd = {}", "gifts.Odd = {}", "gifts.Odd"),
        ("healing.wound_types.Acid = {}", "damage_types = ['acid']", "damage_types.acid"),
        ("damage_types = ['acid']", "healing.wound_types.Acid = {}", "healing.wound_types.Acid"),
        ("lethalities.Stun.track = 'Wounds'", "tracks.Stun.levels.Dazed.least = 1", "tracks.Stun"),
        ("gear_words.huge = 3", "gear_words.Huge = 4", "gear_words.Huge"),
    ],
)
def test_a_lone_addition_that_clashes_changes_nothing(add_stock, own, stock, displaced):
    before = check(own)
    add_stock(stock)
    assert set_aside(own) == ([displaced], [])
    after = check(own)
    for key in {*ENTRIES, "ladder", "unarmed", "damage_types", "gear_words"} - {*NO_ALIASES[2:]}:
        assert table(after, key) == table(before, key)


def test_a_campaigns_spell_keeps_its_numbers(add_stock):
    add_stock("magic.spells.Zap = { difficulty = 3, damage = 4 }", "wilderlands")
    zap = check("magic.spells.Zap.difficulty = 1", "wilderlands").magic.spells["Zap"]
    assert (zap.difficulty, bool(zap.damage)) == (1, False)


NETS = """
skills.Netting = {}
weapons.Net = { skill = "Netting", aliases = ["Mesh"] }
weapons.Trident = { skill = "Netting", comes_with = ["Net"] }
weapons.Cosh.skill = "Netting"
gifts.Fisher.effects = [{ kind = "roll", amount = 1, traits = ["Netting"] }]
recovery.skills = ["Medicine", "Netting"]
bestiary.Netter = { about = "", sheet = "Name: Netter; Skills: Netting +2; Weapons: Mesh" }
"""


def test_stock_that_names_a_displaced_entry_uses_the_campaigns(add_stock):
    add_stock(NETS)
    rules = check("skills.Snaring.aliases = ['netting']\nweapons.net.damage = 2")
    assert {rules.weapons[name].skill for name in ("Trident", "Cosh")} == {"Snaring"}
    assert rules.weapons["Trident"].comes_with == ("net",)
    assert rules.gifts["Fisher"].effects[0].traits == ("Snaring",)
    assert rules.recovery.skills == ("Medicine", "Snaring")
    netter = read_sheet(rules.bestiary["Netter"].sheet, rules).character
    assert (netter.skills, rules.weapon(netter.weapons[0]).damage) == ({"Snaring": 2}, 2)


def test_stock_that_needs_what_a_file_removed_is_left_out(add_stock):
    before = house_rules.check(EXAMPLES[0])
    add_stock("""
        gifts.Stoic.effects = [{ kind = "pain", penalties.Hurt = 0 }]
        gifts.Watchful.effects = [{ kind = "roll", amount = 1, traits = ["Perception"] }]
        gifts.Hardy.effects = [{ kind = "roll", amount = 1, traits = ["Strength"] }]
        healing.therapy = ["Medicine", "Persuasion", "Reasoning"]
    """)
    after = house_rules.check(EXAMPLES[0])
    assert after.gifts.keys() - before.gifts.keys() == {"Hardy"}
    assert after.healing == before.healing


def test_a_newer_key_that_needs_what_a_file_removed_is_left_out(add_stock):
    add_stock("movement = { base = 5, trait = 'Running' }\narmour_skill = 'Riding'")
    own = "skills = { Running = false, Riding = false }"
    assert set_aside(own) == ([], ["armour_skill", "movement"])
    assert (check(own).movement, check("movement.base = 6").movement.trait) == (None, "Running")


def test_a_campaigns_track_does_not_heal_as_a_newer_one_of_its_name(add_stock):
    own = "tracks.Stun.levels.Dazed.least = 1"
    before = check(own)
    add_stock(f"{own}\nrecovery = {{ short.Stun = ['all'], weekly = ['Wounds', 'Stun'] }}")
    assert check(own).recovery == before.recovery
    assert check("recovery.daily.Stun = ['all']").recovery.weekly == ("Wounds", "Stun")


def test_newer_armour_values_leave_a_campaigns_damage_type_alone(add_stock):
    add_stock("damage_types = ['bullet']\narmours.Leather.against.bullet = 0")
    assert check("damage_types = ['bullet']").armours["Leather"].against == {}
    assert check("armours.Cloth.against.bullet = 0").armours["Leather"].against == {"bullet": 0}


def test_the_check_command_names_the_stock_that_is_kept_out(add_stock, tmp_path, capsys):
    add_stock("gifts.Hardy = {}\nweapons.Garrotte.skill = 'Stealth'")
    file = tmp_path / "rules.toml"
    file.write_text("format = 1\ngifts.hardy = {}\nskills.Stealth = false")
    check_house_rules(file, "fudge")
    sound, displaced, left_out = capsys.readouterr().out.splitlines()
    assert "is sound" in sound
    assert "take the place of the ruleset's gifts.Hardy." in displaced
    assert left_out.endswith("can't work under these rules: the ruleset's weapons.Garrotte.")


def test_a_sheet_that_holds_removed_gear_is_left_out(add_stock):
    add_stock("bestiary.Thug = { about = '', sheet = 'Name: Thug; Weapons: Cosh' }")
    assert "Thug" not in check("weapons.Cosh = false").bestiary
    assert set_aside("weapons.Cosh = false") == ([], ["bestiary.Thug"])


def test_a_full_list_gains_nothing(add_stock):
    add_stock("tracks.Stun.levels.Dazed.least = 1\nrecovery.weekly = ['Wounds', 'Stun']")
    rules = check("\n".join(f"tracks.T{n}.levels.Low.least = 1" for n in range(5)))
    assert list(rules.tracks) == ["Wounds", "T0", "T1", "T2", "T3", "T4"]
    assert rules.recovery.weekly == ("Wounds",)


def test_a_campaigns_first_entry_and_its_word_for_a_level_stay(add_stock):
    add_stock("ladder.words.Epic = 5\nlethalities.Stunning.track = 'Wounds'")
    rules = check("ladder.words.Mythic = 5\nlethalities = {Lethal = false, Kill.track = 'Wounds'}")
    assert (rules.ladder.word(5), list(rules.lethalities)) == ("Mythic", ["Kill", "Stunning"])


def option(*changes):
    lines = ["about = ''", "default = 'off'", "choices.off = {}"]
    return "\n".join(["[options.grit]", *lines, *(f"choices.on.{each}" for each in changes)])


@pytest.mark.parametrize(
    ("own", "change"),
    [
        ("attacks.weapon.soak_dice = 2", "attacks.weapon.soak_dice = 1"),
        ("skills.Stealth = false", "initiative = 'Stealth'"),
    ],
)
def test_an_option_that_cannot_work_with_a_file_is_left_out(add_stock, own, change):
    add_stock(option(change))
    assert set_aside(own) == ([], ["options.grit"])
    assert "grit" not in check(own).options
    assert "grit" in check("").options


@pytest.mark.parametrize("stock", ["", "gifts.Grit = {}\n"])
@pytest.mark.parametrize("name", ["Grit", "grit"])
def test_an_option_leaves_a_campaigns_entry_alone(add_stock, stock, name):
    add_stock(stock + option(f"gifts.Grit.{BONUS}", "fudge_points = 9"))
    rules = house_rules.load("fudge", f"format = 1\ngifts.{name} = {{}}", {"grit": "on"})
    assert (rules.gifts[name].effects, rules.fudge_points) == ((), 9)


def test_a_file_adjusts_a_newer_entry_only_when_it_says_so(add_stock):
    add_stock("weapons.Net = { damage = 1, range = 3 }")
    own = "weapons.Net.damage = 2"
    assert check(own).weapons["Net"].range == 0
    adjusted = f"adjusts = ['weapons.Net']\n{own}"
    net = check(adjusted).weapons["Net"]
    assert (net.damage, net.range, set_aside(adjusted)) == (2, 3, ([], []))
    with pytest.raises(Refusal, match=r"At adjusts: found “weapons\.Nett”.*such as weapons\.Net"):
        check("adjusts = ['weapons.Nett']")


def test_half_an_entry_is_refused_with_the_way_to_adjust_it(add_stock):
    add_stock("templates.Sailor = { about = '', sheet = 'Name: Sailor' }")
    with pytest.raises(Refusal, match=r"At templates\.Sailor\.sheet.*`adjusts`"):
        check("templates.Sailor.about = 'Ours'")


def test_a_file_may_use_remove_or_rename_newer_entries(add_stock):
    add_stock(f"attributes.Wits = {{}}\n{NETS}")
    rules = check(
        "weapons.Bolas.skill = 'Netting'\ngifts.Fisher = false\nrename.attributes.Wits = 'Nous'"
    )
    assert rules.weapons["Bolas"].skill == "Netting"
    assert ("Fisher" in rules.gifts, "Nous" in rules.attributes) == (False, True)
