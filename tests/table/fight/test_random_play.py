"""Seeded random fights through Discord, watched by a referee who keeps a tally of their own."""

import json
import os
import sqlite3
from contextlib import closing
from random import Random

import pytest

from bot.formats import rulesets
from bot.rules.combat.fights import Fight
from bot.rules.engine import health
from bot.rules.model.character import Character
from bot.store.records import from_body

SEEDS = range(int(os.environ.get("RANDOM_PLAY_SEEDS", "3")))
STEPS = int(os.environ.get("RANDOM_PLAY_STEPS", "50"))
SECRET = "Zq"  # begins each hidden name, and no player ever types it


class Referee:
    """Notes each turn as it is given, from the stored records alone."""

    def __init__(self, server, ruleset):
        self.rules = rulesets.load(ruleset)
        (self.file,) = server.data_dir.glob("*.db")
        self.turns = []  # (number, round, who acts, whether the turn before was put off)
        self.able = {}  # for each round, who could act throughout it
        self.before = {}  # for each journal entry, the turns until then
        self.look()

    def rows(self, query):
        with closing(sqlite3.connect(self.file)) as connection:
            return connection.execute(query).fetchall()

    def records(self):
        rows = self.rows("SELECT kind, id, body FROM record")
        return {(kind, number): json.loads(body) for kind, number, body in rows}

    def look(self):
        records = self.records().items()
        self.sheets = {
            n: from_body(b, Character) for (kind, n), b in records if kind == "character"
        }
        (self.fight,) = (from_body(body, Fight) for (kind, _), body in records if kind == "fight")
        self.changes = {
            row[0] for row in self.rows("SELECT id FROM entry WHERE kind = 'change' AND NOT undone")
        }
        present = {each.id for each in self.fight.present}
        assert present == {n for n, sheet in self.sheets.items() if sheet.fight == self.fight.id}
        able = {n for n in present if not health.is_out(self.sheets[n], self.rules)}
        # No test here times a sleep, so whoever is asleep after Next was so before it.
        had = {n: {each.name for each in self.sheets[n].effects} for n in able}
        able -= {n for n in able if "Asleep" in had[n] and not had[n] & {"Burning", "Bleeding"}}
        for sheet in self.sheets.values():
            fights_here = sheet.fight is not None and self.fight.distance is not None
            assert (sheet.position is not None) == fights_here
            assert len({each.name for each in sheet.effects}) == len(sheet.effects)
            for holder in (self.sheets[each.holder] for each in sheet.effects if each.holder):
                assert abs((holder.position or 0) - (sheet.position or 0)) <= 1, "held from afar"
                assert not health.is_out(holder, self.rules), "held by someone who is out"
        self.able[self.fight.turn.round] = self.able.get(self.fight.turn.round, able) & able
        return able

    def acted(self, number):
        """Who has had a turn in that round, not counting any that they put off."""
        put_off = {turn[0] - 1 for turn in self.turns if turn[3]}
        return [n for t in self.turns if t[1] == number and t[0] not in put_off for n in t[2]]

    def judge(self, delaying):
        was, changes = self.fight.turn, self.changes
        able, turn = self.look(), self.fight.turn
        self.before |= dict.fromkeys(self.changes - changes, self.turns)
        if undone := changes - self.changes:
            self.turns = self.turns if turn == was else self.before[min(undone)]
        elif turn.number < was.number:
            self.turns = [each for each in self.turns if each[0] <= turn.number]
        elif turn.number > was.number:
            self.turns = [*self.turns, (turn.number, turn.round, self.fight.acting, delaying)]
            assert turn.current in able if able else turn.current is None
            acted = self.acted(turn.round)
            assert len(acted) == len(set(acted)), "someone acts twice"
            if turn.round != was.round:
                assert turn.round == was.round + 1
                assert self.able[was.round] <= set(self.acted(was.round)), "someone was skipped"


class Play:
    """Each step is something that a table might try. Many are refused, which is part of it."""

    def __init__(self, server, ruleset, seed):
        self.server, self.gm, self.chance = server, server.gm, Random(seed)
        self.referee, self.cards, self.added = Referee(server, ruleset), [], 0

    def anyone(self):
        return self.chance.choice([self.gm, self.gm, self.server.ann, self.server.bob])

    def name(self, member):
        sheets = self.referee.sheets.values()
        return self.chance.choice([s.name for s in sheets if member is self.gm or not s.hidden])

    def holder(self):
        """The player whose turn it is, or else the GM."""
        sheet = self.referee.sheets.get(self.referee.fight.turn.current)
        players = (self.server.ann, self.server.bob)
        return next((each for each in players if sheet and each.id == sheet.owner), self.gm)

    async def run(self, member, command, **options):
        return await member(command, refused=None, **options)

    async def choose(self, member, panel):
        """Uses any one button or choice of a private panel."""
        if panel.refused or not panel.components:
            return panel
        part = self.chance.choice(panel.components)
        if "label" in part:
            return await member.tap(part["label"], panel, refused=None)
        label = self.chance.choice(part["options"])["label"]
        return await member.pick(part["placeholder"], label, panel, refused=None)

    def keep(self, card):
        self.cards += [card] if "Undo" in card.buttons else []

    async def add(self):
        self.added += 1
        hidden, count = self.chance.random() < 0.4, self.chance.choice([None, None, 2, 3])
        who = f"{SECRET * hidden}Foe{self.added}x"
        options = {"count": count, "together": self.chance.random() < 0.6} if count else {}
        if len(self.referee.fight.present) < 7:
            await self.gm("fight add", who=who, level="Good", hidden=hidden, **options)

    async def come_back(self):
        who = self.name(self.gm)
        await self.run(self.gm, "fight add", who=who, hidden=SECRET in who, initiative=0)

    async def remove(self):
        await self.run(self.gm, "fight remove", who=self.name(self.gm))

    async def next(self):
        await self.run(self.holder(), "fight next")

    async def next_and_back(self):
        start = self.referee.records()
        if not (await self.run(self.gm, "fight next")).refused:
            self.referee.judge(False)
            await self.gm("fight back")
            assert self.referee.records() == start

    async def back(self):
        await self.run(self.gm, "fight back")

    async def delay(self):
        member = self.holder()
        options = self.chance.choice([{}, {"after": self.name(member)}, {"who": self.name(member)}])
        await self.run(member, "fight delay", **options)

    async def move(self):
        where = {self.chance.choice(["before", "after"]): self.name(self.gm)}
        await self.run(self.gm, "fight move", who=self.name(self.gm), **where)

    async def reroll(self):
        await self.gm("fight reroll")

    async def attack(self):
        member = self.anyone()
        options = {"character": self.name(member)} if member is self.gm else {}
        targets = ", ".join(self.name(member) for _ in range(self.chance.choice([1, 1, 3])))
        self.keep(await self.run(member, "attack", target=targets, **options))

    async def attack_by_taps(self):
        member = self.anyone()
        self.keep(await self.choose(member, await member.tap("Attack", refused=None)))

    async def rockfall(self):
        target = f"{self.name(self.gm)}, {self.name(self.gm)}"
        self.keep(await self.gm("damage", target=target, amount=self.chance.choice([1, 3, 9])))

    async def effect(self):
        until = self.chance.choice([{"rounds": 2}, {"until": self.name(self.gm)}])
        target = f"Leena, {self.name(self.gm)}"
        await self.run(self.gm, "effect add", target=target, name="Hex", modifier=-1, **until)

    async def condition(self):
        name = self.chance.choice(list(self.referee.rules.conditions))
        await self.run(self.gm, "effect add", target=self.name(self.gm), name=name)

    async def manoeuvre(self):
        name, entry = self.chance.choice(list(self.referee.rules.manoeuvres.items()))
        member = self.holder()
        options = {"target": self.name(member)} if entry.target in ("foe", "friend") else {}
        self.keep(await self.run(member, "act", what=name, **options))

    async def manoeuvre_by_taps(self):
        member = self.holder()
        answer = await member.tap("Act", self.server.tracker(member), refused=None)
        for _ in range(3):
            answer = await self.choose(member, answer) if answer.private else answer
        self.keep(answer)

    async def walk(self):
        what = self.chance.choice(["Close", "Close", "Fall back"])
        self.keep(await self.run(self.holder(), "act", what=what))

    async def place(self):
        if self.referee.fight.distance is not None:
            who, at = self.name(self.gm), self.chance.randint(-5, 12)
            await self.run(self.gm, "fight add", who=who, hidden=SECRET in who, distance=at)

    async def burn(self):
        member, tracker = self.holder(), self.server.tracker()
        if due := [label for label in tracker.buttons if ": take " in label]:
            self.keep(await member.tap(due[0], tracker))

    async def revise(self):
        if self.cards:
            card = self.chance.choice(self.cards[-3:])
            member = self.gm if card.private else self.anyone()
            if buttons := (card := member.now(card)).buttons:
                label = self.chance.choice(buttons)
                answer = await member.tap(label, card, refused=None)
                if label in ("Fudge point", "Change"):
                    await self.choose(member, answer)

    async def fudge(self):
        roll = self.chance.choice(["attack", "defence", "damage", "wound"])
        change = -1 if roll == "wound" else self.chance.choice([-1, 1])
        await self.run(self.anyone(), "fudge", roll=roll, change=change)

    async def undo(self):
        member = self.anyone()
        if max(self.referee.changes) > self.floor:
            mine = self.referee.rows(
                "SELECT max(id) FROM entry"
                f" WHERE kind = 'change' AND NOT undone AND user_id = {member.id}"
            )[0][0]
            await self.run(member if mine > self.floor else self.gm, "undo")

    async def undo_and_redo(self):
        start = self.referee.records()
        cards = [card for each in self.cards if "Undo" in (card := self.gm.now(each)).buttons]
        card = self.chance.choice([None, *cards[-4:]])
        if not (await (self.gm.tap("Undo", card, None) if card else self.gm("undo", None))).refused:
            await self.gm.tap("Redo")
        assert self.referee.records() == start

    async def restart(self):
        await self.server.restart()

    async def pry(self):
        player = self.chance.choice([self.server.ann, self.server.bob])
        asking = ["history", "campaign recap", "character list", "party"]
        await self.run(player, self.chance.choice(asking))
        await self.run(player, "fight show", private=True)
        await self.run(player, "attack", target="Foe")
        fields = [("attack", "target"), ("fight delay", "after"), ("effect add", "until")]
        for typed in ("", "zq", "foe"):
            assert SECRET not in str(await player.offered(*self.chance.choice(fields), typed))

    WEIGHTS = (
        *[(add, 6), (come_back, 3), (remove, 4), (next, 24), (next_and_back, 2), (back, 5)],
        *[(delay, 6), (move, 3), (reroll, 1), (attack, 7), (attack_by_taps, 3), (rockfall, 2)],
        *[(effect, 2), (revise, 10), (fudge, 3), (undo, 8), (restart, 1), (pry, 2)],
        *[(undo_and_redo, 5), (condition, 5), (manoeuvre, 7), (manoeuvre_by_taps, 4), (walk, 5)],
        *[(place, 2), (burn, 3)],
    )

    def check_secrecy(self):
        """Each message as it now stands, before any edit or deletion can hide a slip."""
        for message in self.server.env.backend.messages[self.server.channel.id].values():
            if message.visible_to(self.server.ann.id) or message.visible_to(self.server.bob.id):
                assert SECRET not in str([message.content, message.embeds, message.components])

    async def play(self, steps):
        self.floor = max(self.referee.changes)
        moves, weights = zip(*self.WEIGHTS, strict=True)
        for move in self.chance.choices(moves, weights, k=steps):
            await move(self)
            self.referee.judge(delaying=move is Play.delay)
            self.check_secrecy()

    async def undo_everything(self):
        while max(self.referee.changes) > self.floor:
            await self.gm("undo")
            self.referee.look()
            self.check_secrecy()


def without_habits(records):
    """Undoing out of order may leave a weapon in hand, a trait marked as exercised, or the like."""
    habits = ("exercised", "wielded", "grips", "struck")
    return {k: {p: v for p, v in body.items() if p not in habits} for k, body in records.items()}


@pytest.fixture
async def party(server, seed):
    """Every third fight is in the core game's simultaneous rounds."""
    server.ruleset = "fudge" if seed % 3 == 2 else "common-realm"
    await server.gm("campaign start", name="The Pond", ruleset=server.ruleset)
    if server.ruleset == "fudge":
        await server.gm("campaign option", name="rounds", value="simultaneous")
    await server.ann.sheet("Name: Ochodan; Skills: Sword +2; Weapons: Short Sword, Club")
    await server.bob.sheet("Name: Leena; Skills: Bow +1; Weapons: Long Bow")
    await server.gm.sheet("Name: Pirate; Skills: Sword +1; Weapons: Short Sword")
    return server


@pytest.mark.parametrize("seed", SEEDS)
async def test_a_random_fight_is_fair_keeps_its_secrets_and_can_all_be_undone(party, seed):
    party.seed(seed)
    await party.gm("campaign option", name="initiative", value=("rolled", "each_round")[seed % 2])
    await party.gm.sheet(f"Name: {SECRET}Morwen; Weapons: Club")
    await party.gm("fight prepare", name="Trap", roster=f"Pirate; {SECRET}Morwen hidden")
    await party.gm("fight start", name="Trap", **({"distance": 8} if seed % 3 else {}))
    play = Play(party, party.ruleset, seed)
    start, tracker = play.referee.records(), party.tracker().text

    await play.play(STEPS)
    await play.pry()
    assert party.broken_replies() == []
    await play.undo_everything()

    assert without_habits(play.referee.records()) == without_habits(start)
    assert party.tracker().text == tracker
