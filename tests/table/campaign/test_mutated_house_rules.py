"""However house rules are mangled, they are either refused or can be played by."""

import json
from random import Random

import attrs
import pytest

from bot.errors import Refusal
from bot.formats import house_rules, rulesets

NUMBERS = [-101, -100, -20, -1, 0, 0, 1, 1, 2, 3, 6, 8, 10, 20, 100, 365, 10**12]
ODD = ["", " ", "all", "else", "@weapon", "@focus", "*_`<@1>" * 8, "*" * 60, "x" * 500, "龍"]
LISTS = ("skills", "gifts", "faults", "weapons", "armours", "procedures", "templates", "bestiary")


def plain(value):
    """A ruleset's value as a file would give it."""
    if attrs.has(type(value)):
        value = {k: v for k, v in attrs.asdict(value, recurse=False).items() if v is not None}
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    return [plain(each) for each in value] if isinstance(value, tuple) else value


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{toml(key)} = {toml(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def changed(chance, value, names):
    """Usually another value of the same type, and sometimes anything."""
    if chance.random() < 0.1:
        return chance.choice([False, 1.5, [], {}, [[]], *NUMBERS[:2], *ODD[:2]])
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return chance.choice(NUMBERS)
    if isinstance(value, str):
        return chance.choice(chance.choice([names, ODD]))
    kept = [changed(chance, e, names) if chance.random() < 0.2 else e for e in value]
    return chance.choice([[], kept, kept[:1], kept * 2, [*kept, chance.choice(names)]])


def mutation(chance, data, names):
    """One change somewhere in a table: a value altered, or an entry removed or copied."""
    key = chance.choice([k for k in data if k not in LISTS or chance.random() < 0.3] or [*data])
    value = data[key]
    if not isinstance(value, dict):
        return {key: changed(chance, value, names)}
    if value and chance.random() < 0.85:
        return {key: mutation(chance, value, names)}
    return chance.choice([{key: False}, {chance.choice(ODD): value}])


def merged(first, second):
    both = isinstance(first, dict) and isinstance(second, dict)
    return first | {k: merged(first.get(k), v) for k, v in second.items()} if both else second


def mutated(chance, ruleset, tries):
    """A file of all the mutations that load. Any other must raise a refusal, and nothing else."""
    rules = rulesets.load(ruleset)
    data = {k: v for k, v in plain(rules).items() if k not in ("name", "options", "table")}
    names = [*rules.attributes, *rules.tracks, *rules.attacks, "Dodge", "Hurt", "Major", "Burn"]
    kept, text = {"format": 1, "replaces": ["templates", "bestiary"]}, ""
    for _ in range(tries):
        changes = merged(kept, mutation(chance, data, names))
        candidate = "\n".join(f"{toml(key)} = {toml(value)}" for key, value in changes.items())
        try:
            house_rules.load(ruleset, candidate)
        except Refusal:
            continue
        kept, text = changes, candidate
    return text


async def play(server, chance, rules):
    gm = server.gm
    for module in ("damage_types", "armour_scale"):
        await gm("campaign option", None, name=module, value=chance.choice(["on", "off"]))
    for name in ("Ash", "Birch"):
        gear = {"weapons": rules.weapons, "gifts": rules.gifts, "faults": rules.faults}
        sheet = {key: [chance.choice([*listed, "Odd"])] for key, listed in gear.items()}
        sheet |= {"name": name, "armour": chance.choice([*rules.armours, "Odd"])}
        await gm.sheet(json.dumps(sheet))
    odds = await gm("odds", None, character="Ash", target="Birch")
    assert not odds.refused or "takes two hands" in odds.text  # as a fault may rightly say
    await gm("attack", character="Ash", target="Birch", modifier=chance.choice([0, 8]), force=True)
    await gm("damage", target="Birch", amount=chance.randint(1, 9))
    if rules.magic and rules.magic.spells:
        spell = chance.choice(list(rules.magic.spells))
        await gm("cast", None, character="Ash", spell=spell, target="Birch", force=True)
        await gm("rules", topic=spell)
    await gm("sheet", character="Birch")
    await gm("heal", None, target="Birch", healer="Ash")
    await gm("rest", character="Birch", days=chance.choice([0, 1, 30]))
    for topic in (None, chance.choice(list(rules.tracks))):
        await gm("rules", **({"topic": topic} if topic else {}))
    await gm("rules", None, topic="Healing")


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("ruleset", rulesets.names())
async def test_mutated_house_rules_are_refused_or_playable(server, ruleset, seed):
    chance = Random(f"{ruleset} {seed}")
    await server.gm("campaign start", name="The Pond", ruleset=ruleset)
    for _ in range(5):
        text = mutated(chance, ruleset, 30)
        if not (await server.gm("campaign rules", None, file=("r.toml", text.encode()))).refused:
            await play(server, chance, house_rules.load(ruleset, text))
            return
    pytest.fail("No mutated file was accepted, so none was played.")


async def test_rules_at_every_limit_fit_on_the_cards(server):
    def names(letter, count):
        return [f"{letter}{chr(97 + number)}".ljust(60, "*") for number in range(count)]

    traits, tracks, about = names("A", 25), names("T", 5), "*" * 500
    levels = {n: {"least": i, "boxes": 10, "penalty": -1} for i, n in enumerate(names("L", 12), 1)}
    weapon = {"rolls": traits[:6], "offence": traits[:8], "defence": traits[8:16], "muscle": []}
    weapon |= {"soak_dice": 8, "damage_dice": 8, "graze": False}
    weapon |= {"defences": {name: {"rolls": traits[:6]} for name in names("D", 10)}}
    file = {
        "format": 1,
        "options": {"damage_die": False},
        "attributes": {name: {"about": about} for name in traits[:24]},
        "tracks": {name: {"levels": levels, "about": about} for name in tracks},
        "lethalities": {"Lethal": {"track": tracks[0], "also": tracks[1]}},
        "attacks": {"weapon": weapon},
        "healing": {"wound_types": {name: {"about": about} for name in names("W", 18)}},
    }
    text = "\n".join(f"{key} = {toml(value)}" for key, value in file.items())
    gm = server.gm
    await gm("campaign start", name="The Pond", ruleset="fudge")
    await gm("campaign rules", file=("r.toml", text.encode()))
    await play(server, Random(0), house_rules.load("fudge", text))
    await gm("campaign option", name="damage_types", value="on")
    await gm("fight start")
    for name in ("Ash", "Birch"):
        await gm("fight add", who=name)
    for track in tracks:
        await gm("damage", target="Ash, Birch", amount=3, track=track, soak=True)
    await gm("attack", character="Ash", target="Birch", modifier=9, dice="4 -4 8 -8", force=True)
    await gm.tap("Change")
    await gm("rules", topic="Healing")
    await gm("sheet", character="Birch")
    await gm("rest", character="Birch", days=30, refused=None)
