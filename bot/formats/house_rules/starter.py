"""The house rules file that a GM starts from. As it stands, it changes nothing."""

import json
from typing import Any

from attrs import fields

from bot.formats.house_rules.house_file import FORMAT
from bot.rules.model.ruleset import Ruleset

_STARTER = """\
# House rules. Remove the # from the lines that you want, change them, and send the file
# back with /campaign rules. Whatever you leave out stays as it is, and /undo takes it back.
# A name with a space goes in "quotes". The manual's house rules page has every key.

format = {format}
extends = {ruleset}

# To start a list afresh, in place of adding to it, name it here:
# replaces = ["templates", "bestiary"]

# The attributes are {attributes}. Sheets follow a new name.
# [rename.attributes]
# {attribute} = "Might"

# [attributes]
# Charm = {{ group = "mind", about = "Winning people over." }}

# [ladder.words]
# Mythic = 5

# [skills]
# Piloting = {{ physical = true, about = "Flying anything with wings." }}

# [gifts."Ace Pilot"]
# about = "You were born in the air."
# effects = [{{ kind = "roll", amount = 1, traits = ["Piloting"] }}]

# Give only what changes, and false in place of an entry to remove it.
# [weapons]
# Harpoon = {{ damage = 3, range = 5, hands = 2, skill = "Throwing" }}

# [armours]
# "Flight Jacket" = {{ value = 1 }}

# The levels of this track are {levels}.
# [tracks.{track}.levels]
# {level} = {{ boxes = 4 }}

# What a weapon attack adds up. @weapon is the weapon's skill in a roll, and its value in damage.
# [attacks.weapon]
# range_penalty = -2
# defences.outfly = {{ rolls = ["Piloting"], automatic = false }}

# A condition for /effect add, and a manoeuvre for /act that gives it.
# [conditions.Dazzled]
# modifiers = {{ attack = -1, Piloting = -2 }}
# lasts = "through next turn"

# [manoeuvres."Throw sand"]
# target = "foe"
# rolls = "@unarmed"
# gives = ["Dazzled"]
{spell}"""
_SPELL = """
# [magic.spells]
# Zap = {{ {keys} }}
"""


def _spell(rules: Ruleset) -> str:
    """An example spell, copied from the ruleset's first: each kind of magic has its own keys."""
    if not rules.magic or not rules.magic.spells:
        return ""
    spell: Any = next(iter(rules.magic.spells.values()))
    given = (
        f"{field.name} = {json.dumps(value)}"
        for field in fields(type(spell))
        if (value := getattr(spell, field.name)) != field.default and field.name != "about"
    )
    return _SPELL.format(keys=", ".join(given))


def starter(rules: Ruleset) -> str:
    """The file's text, with examples that use this ruleset's names."""
    name, track = next(iter(rules.tracks.items()))
    return _STARTER.format(
        format=FORMAT,
        spell=_spell(rules),
        ruleset=json.dumps(rules.name),
        attributes=", ".join(rules.attributes),
        attribute=json.dumps(next(iter(rules.attributes))),
        track=json.dumps(name),
        levels=", ".join(track.levels),
        level=json.dumps(next(iter(track.levels))),
    )
