"""Characters with no bot around them, and the real rules with dice that a test enters."""

from random import Random
from typing import get_args

import pytest
from attrs import evolve

from bot.errors import Forbidden
from bot.formats import rulesets
from bot.formats.sheets import read_sheet
from bot.play.actions.kinds import Action, Target
from bot.rules.dice.rolls import Dice
from bot.rules.engine.actor import Actor
from bot.rules.engine.events import Damage, OpposedRoll, UnopposedRoll
from bot.rules.engine.resolution import Resolution, Snapshot
from bot.rules.model.turns import Turn

ANN, BOB, CY = 1, 2, 3
KINDS = {each.kind: each for each in get_args(Action)}
CASTER = "Gifts: Magical Power; Casting: Honour"


class Outcome:
    def __init__(self, resolution):
        self.events, self.rolled = resolution.events, list(resolution.dice.rolls)

    def every(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def contest(self):
        return self.every(OpposedRoll)[0]

    @property
    def degree(self):
        return self.contest.relative_degree

    @property
    def result(self):
        return self.every(UnopposedRoll)[0].result.total

    @property
    def factor(self):
        """The first damage factor, or None for a miss."""
        return next((event.damage_factor for event in self.every(Damage)), None)


class Sandbox:
    """Ann, Bob and Cy have the sheets given, in that order."""

    def __init__(self, ruleset, *texts, **options):
        self.rules, self.turn = rulesets.load(ruleset, options), None
        named = zip((ANN, BOB, CY), ("Ann", "Bob", "Cy"), texts, strict=False)
        self.sheets = {
            key: evolve(read_sheet(f"Name: {name}; {text}", self.rules).character, id=key)
            for key, name, text in named
        }

    def change(self, who, **parts):
        self.sheets[who] = evolve(self.sheets[who], **parts)

    def actor(self, who):
        return Actor(self.sheets[who], self.rules, self.turn)

    def resolution(self, *dice):
        """Dice that aren't given fall blank."""
        snapshots = (Snapshot(sheet, self.turn) for sheet in self.sheets.values())
        return Resolution.of(self.rules, Dice(Random(0), [*dice, *[0] * 20]), *snapshots)

    def do(self, rule, *arguments):
        resolution = self.resolution()
        rule(resolution, *arguments)
        self.sheets = resolution.sheets

    def act(self, kind, by, at=(), dice=(), defence="", **asked):
        targets = tuple(Target(each, defence) for each in ([at] if isinstance(at, int) else at))
        action = KINDS[kind](actor=by, targets=targets, **asked)
        resolution = action.resolve(self.resolution(*dice))
        self.sheets = resolution.sheets
        return Outcome(resolution)

    def attack(self, *dice, by=ANN, at=BOB, **asked):
        return self.act("attack", by, at, dice, **asked)

    def cast(self, spell, *dice, by=ANN, at=BOB, **asked):
        return self.act("cast", by, at, dice, spell=spell, **asked)

    def hurt(self, who, *amounts, track=""):
        for amount in amounts:
            self.act("damage", None, who, amount=amount, track=track)

    def roll(self, trait, by=ANN):
        return self.act("check", by, trait=trait).result

    def wounds(self, who=BOB):
        several = len(self.rules.tracks) > 1
        return [f"{w.track} " * several + w.level for w in self.sheets[who].wounds]

    def start_fight(self):
        """It is Ann's turn in round 1."""
        self.turn = Turn(fight=1, current=ANN, reached=(ANN,))
        self.sheets = {key: evolve(sheet, fight=1) for key, sheet in self.sheets.items()}

    def next(self, times=1):
        for _ in range(times):
            turn = self.turn
            if len(turn.reached) == len(self.sheets):
                turn = evolve(turn, round=turn.round + 1, reached=())
            current = list(self.sheets)[len(turn.reached)]
            self.turn = evolve(turn, current=current, reached=(*turn.reached, current))


def forbidden(act, *arguments, **asked):
    """The key of the rule that stops an act."""
    with pytest.raises(Forbidden) as caught:
        act(*arguments, **asked)
    return caught.value.rule
