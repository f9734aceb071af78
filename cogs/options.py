"""Options that many commands share."""

from bot.discord_io.cog import option
from bot.play import autocomplete

CHARACTER = option("Who acts, if not your active character", autocomplete.own)
PERFORMER = option("Who acts, if not whoever has the turn or your active one", autocomplete.own)
TARGETS = option("A name, party, or several with commas", autocomplete.several)
DICE = option("Real dice: each roll's total in order, as in +1 -1 0, or its faces, as in ++0-")
MODIFIER = option("Added to the roll")
FORCE = option("GM: go ahead though a rule forbids it")
DEFENCE = option(
    "How the target defends: a trait, parry, block, dodge or unaware", autocomplete.defences
)
DIFFICULTY = option("The difficulty to meet, as in Good or +1", autocomplete.levels)
BECAUSE = option(
    "A gift or fault whose situation this is, a wounded place, or a machine",
    autocomplete.situations,
)
SECRET = option("Show it to you alone")
WEAPON = option("The weapon, if not the one in hand", autocomplete.weapons)
DISTANCE = option("How far away the target is, for a ranged weapon", name="range")
COUNT = option("How many")
DAMAGE_TYPE = option(
    "The type of damage, if not the usual one", autocomplete.damage_types, name="type"
)
WOUND_TYPE = option("The wound's type, under damage_types", autocomplete.wound_types, name="type")
LOCATION = option("Where the wound is, under damage_types")
PULL = option("Pull the blow: the worst wound that it may deal", autocomplete.wound_levels)
