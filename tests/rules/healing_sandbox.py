"""A patient and a healer with no bot around them, for tests of the two optional modules."""

from random import Random

from attrs import evolve

from bot.formats import rulesets
from bot.rules.combat import wounds
from bot.rules.dice.rolls import Dice
from bot.rules.engine.resolution import Resolution, Snapshot
from bot.rules.healing import rest, treatment
from bot.rules.magic.kinds import magic_of
from bot.rules.model.character import Character
from bot.rules.model.tracks import Lethality, WoundDetails

RULESETS = ["common-realm", "fudge", "wythmende", "wilderlands"]
PATIENT, HEALER = 1, 2


class HealingSandbox:
    def __init__(self, ruleset="fudge", options=None, healer=None, **patient):
        self.rules = rulesets.load(ruleset, {"damage_types": "on", **(options or {})})
        self.sheets = {
            PATIENT: Character(id=PATIENT, name="Aldric", **patient),
            HEALER: Character(id=HEALER, name="Edda", **(healer or {})),
        }

    def play(self, rule, *asked, dice=(), seed=None):
        """Runs a rule and gives its events. With no seed, it must roll just the dice given."""
        snapshots = map(Snapshot, self.sheets.values())
        resolution = Resolution.of(self.rules, Dice(Random(seed), dice), *snapshots)
        rule(resolution, *asked)
        assert seed is not None or len(resolution.dice.rolls) == len(dice)
        self.sheets = resolution.sheets
        return resolution.events

    def hurt(self, amount, kind="", location="", worsens=None, track=None):
        lethality = Lethality(track=track or next(iter(self.rules.tracks)))
        self.play(wounds.harm, PATIENT, amount, lethality, WoundDetails(kind, location, worsens))
        return self

    def rest(self, days, *dice, seed=None):
        """Rests the patient, and gives each wound's progress."""
        return self.play(rest.rest, PATIENT, days, dice=dice, seed=seed)[0].progress

    def treat(self, roll, kind="", level="", healer=HEALER):
        """The healer's result and what it needed, in a fresh try."""
        self.sheets[PATIENT] = evolve(self.sheet, treated_by=())
        wanted, magic = ("", level, kind), magic_of(self.rules)
        attempt = self.play(treatment.treat, healer, PATIENT, 0, wanted, magic, dice=[roll])[0]
        return attempt.result.total, attempt.difficulty

    @property
    def sheet(self):
        return self.sheets[PATIENT]

    @property
    def boxes(self):
        return [wound.level for wound in self.sheet.wounds]
