"""A patient and a healer on paper, for tests of the two modules."""

from random import Random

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


class Infirmary:
    def __init__(self, ruleset="fudge", options=None, healer=None, **patient):
        self.rules = rulesets.load(ruleset, {"damage_types": "on", **(options or {})})
        self.sheets = {
            PATIENT: Character(id=PATIENT, name="Aldric", **patient),
            HEALER: Character(id=HEALER, name="Edda", **(healer or {})),
        }

    def play(self, rule, *asked, dice=(), seed=None):
        """Without a seed, the rule must roll the dice given and no others."""
        cast = map(Snapshot, self.sheets.values())
        resolution = Resolution.of(self.rules, Dice(Random(seed), dice), *cast)
        rule(resolution, *asked)
        assert seed is not None or len(resolution.dice.rolls) == len(dice)
        self.sheets = resolution.sheets
        return resolution.events

    def hurt(self, amount, kind="", location="", worsens=None, track=None):
        lethality = Lethality(track=track or next(iter(self.rules.tracks)))
        self.play(wounds.harm, PATIENT, amount, lethality, WoundDetails(kind, location, worsens))
        return self

    def rest(self, days, *dice, seed=None):
        """Each wound's course."""
        return self.play(rest.rest, PATIENT, days, dice=dice, seed=seed)[0].courses

    def treat(self, roll, kind="", level="", healer=HEALER):
        """The healer's result and what it needed."""
        trial = self.play(
            treatment.treat,
            healer,
            PATIENT,
            0,
            ("", level, kind),
            magic_of(self.rules),
            dice=[roll],
        )[0]
        return trial.result.total, trial.difficulty

    @property
    def sheet(self):
        return self.sheets[PATIENT]

    @property
    def boxes(self):
        return [wound.level for wound in self.sheet.wounds]
