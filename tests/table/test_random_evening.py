"""Seeded random evenings, in which people leave options out and change their minds.

After every step: nothing has left a sheet unless the answer named it, and no public message names
an NPC whom no GM has put on stage. Some steps also check that a command acts as the same character
as its button, and that an undo followed by a redo changes nothing.
"""

import json
import os
import re
import sqlite3
from collections import Counter
from contextlib import closing
from random import Random

import pytest

SEEDS = range(int(os.environ.get("RANDOM_PLAY_SEEDS", "3")))
STEPS = int(os.environ.get("RANDOM_PLAY_STEPS", "50"))
OFF_STAGE = "Zq"  # begins the name of each NPC who is made and never named again

GEAR = ["Long Sword", "Long Sword +1", "Club", "Chain Mail", "Leather", "Buckler", "Fang (+2)"]
GEAR += ["Breastplate (+3)", "Rope", "Silver", "Lockpick"]
NAMES = [*GEAR, "Speed", "Sword", "Fitness", "Stubborn"]
PARTS = ["Skills: Sword +1, Bow +2", "Weapons: Club", "Armour: Chain Mail", "Faults: Stubborn"]
PARTS += ["Items: Leather, Silver x9", "Shield: Buckler", "XP: 1", "Attributes: Speed +1"]
CASTER = "Gifts: Magical Power; Casting: Luck; Domains: Magic"


def holdings(sheet):
    """How many of each thing a stored sheet has, by its bare name, whether in use or put away."""
    found = Counter({"XP": sheet.get("xp", 0), "Fudge point": sheet.get("fudge_points", 0)})
    gear = filter(None, [*sheet.get("weapons", ()), sheet.get("armour"), sheet.get("shield")])
    found.update(each["name"] for each in gear)
    for name, count in sheet.get("items", {}).items():
        found[re.sub(r" [(+].*", "", name)] += count
    for part in ("attributes", "skills", "gifts", "faults"):
        found.update(list(sheet.get(part, ())))
    return found


class Evening:
    def __init__(self, server, seed):
        self.server, self.gm, self.chance = server, server.gm, Random(seed)
        (self.file,) = server.data_dir.glob("*.db")
        self.made, self.checked = 0, Counter()

    def rows(self, query):
        with closing(sqlite3.connect(self.file)) as connection:
            return connection.execute(query).fetchall()

    def records(self):
        return {(k, n): json.loads(b) for k, n, b in self.rows("SELECT kind, id, body FROM record")}

    def sheets(self):
        return {n: body for (kind, n), body in self.records().items() if kind == "character"}

    def fighting(self):
        return any(kind == "fight" for kind, _ in self.records())

    def anyone(self):
        return self.chance.choice([self.gm, self.server.ann, self.server.ann, self.server.bob])

    def name(self):
        names = [sheet["name"] for sheet in self.sheets().values()]
        return self.chance.choice([name for name in names if OFF_STAGE not in name])

    def text(self, name):
        return "; ".join([f"Name: {name}", CASTER, *self.chance.sample(PARTS, 4)])

    async def watched(self, step):
        """Runs one command or tap, and checks that its answer names all that it took."""
        before, answer = self.sheets(), await step
        after = self.sheets()
        for number in before.keys() & after.keys():
            for lost in holdings(before[number]) - holdings(after[number]):
                self.checked["losses"] += 1
                assert lost in answer.text, (before[number]["name"], lost, answer)
        return answer

    async def run(self, member, command, **options):
        return await self.watched(member(command, refused=None, **options))

    async def use_any(self, member, card, but=("Edit", "Fix it")):
        """Uses any one button or choice of a card, other than those that open a form."""
        if parts := [each for each in card.components if each.get("label") not in but]:
            part = self.chance.choice(parts)
            if "label" in part:
                return await self.watched(member.tap(part["label"], card, refused=None))
            label = self.chance.choice(part["options"])["label"]
            return await self.watched(member.pick(part["placeholder"], label, card, refused=None))
        return card

    async def make(self):
        member, self.made = self.anyone(), self.made + 1
        name = f"{OFF_STAGE}Duke{self.made}x" if member is self.gm else f"Hero{self.made}x"
        await member.sheet(self.text(name))

    async def replace(self):
        await self.run(self.anyone(), "character import", text=self.text(self.name()), replace=True)

    async def edit(self):
        member, name = self.anyone(), self.chance.choice(NAMES)
        command, options = self.chance.choice(
            [
                *[("add", {"item": name}), ("remove", {"item": name}), ("equip", {"item": name})],
                ("equip", {"item": name, "off": True}),
                ("give", {"item": name, "to": self.name()}),
                ("set", {"trait": name, "level": self.chance.choice(["0", "2", "Good"])}),
            ]
        )
        await self.use_any(member, await self.run(member, f"character {command}", **options))

    async def build(self):
        member = self.anyone()
        card = await self.run(member, "character build")
        if not card.refused:
            section = self.chance.choice(card.choices("Go to a list"))
            card = await member.pick("Go to a list", section, card)
            for _ in range(2):
                card = await self.use_any(member, card, but=("Edit", "Done"))

    async def award(self):
        await self.run(self.gm, "award", xp=1, item=self.chance.choice(GEAR))

    async def choose_active(self):
        member = self.chance.choice([self.server.ann, self.server.bob])
        await self.run(member, "character use", character=self.name())

    async def act_unnamed(self):
        member, target = self.chance.choice([self.gm, self.anyone()]), self.name()
        command, options = self.chance.choice(
            [
                *[("roll", {}), ("roll", {"what": "Sword"}), ("attack", {"target": target})],
                ("oppose", {"trait": "Speed", "target": target}),
                ("cast", {"spell": "Magic Drain", "target": target}),
                ("magic lend", {"target": target}),
                ("fudge", {"roll": "attack", "change": 1}),
                *[("fight join", {}), ("fight delay", {}), ("character status", {"state": "away"})],
                *[("character raise", {"trait": "Sword"}), ("character convert", {})],
                ("sheet", {"public": True}),
            ]
        )
        await self.run(member, command, **options)

    async def turn(self):
        if not self.fighting():
            await self.gm("fight start")
            await self.run(self.gm, "fight add", who="Pirate")
        elif self.chance.random() < 0.1:
            await self.gm("fight end")
        else:
            await self.run(self.gm, "fight next")

    async def command_and_button(self):
        if not self.fighting():
            return
        member, tracker = self.anyone(), await self.gm("fight show")
        label = self.chance.choice(["Attack", "Cast", "Sheet"])
        panel = await member.tap(label, tracker, refused=None)
        if label == "Sheet":
            card = await self.run(member, "sheet")
            assert panel.refused or card.title == panel.title
            return
        options = {"spell": "Magic Drain"} if label == "Cast" else {}
        card = await self.run(member, label.lower(), target=self.name(), **options)
        if not (card.refused or panel.refused):
            ((actor,),) = self.rows(
                "SELECT json_extract(deed, '$.action.actor') FROM entry ORDER BY id DESC LIMIT 1"
            )
            self.checked["actors"] += 1
            assert self.sheets()[actor]["name"] in panel.title, (panel, card)

    async def undo_and_redo(self):
        member, start, undone = self.anyone(), self.records(), 0
        for _ in range(self.chance.choice([1, 1, 2, 4])):
            undone += not (await member("undo", refused=None)).refused
        for _ in range(undone):
            await member("redo")
        self.checked["redos"] += undone
        assert self.records() == start

    WEIGHTS = (
        *[(make, 4), (replace, 3), (edit, 10), (build, 3), (award, 2), (choose_active, 2)],
        *[(act_unnamed, 9), (turn, 7), (command_and_button, 7), (undo_and_redo, 7)],
    )

    async def play(self, steps):
        moves, weights = zip(*self.WEIGHTS, strict=True)
        for move in self.chance.choices(moves, weights, k=steps):
            await move(self)
            for message in self.server.env.backend.messages[self.server.channel.id].values():
                if message.visible_to(self.server.ann.id):
                    shown = str([message.content, message.embeds, message.components])
                    assert OFF_STAGE not in shown


@pytest.mark.parametrize("seed", SEEDS)
async def test_a_random_evening_guesses_nothing_and_loses_nothing(party, seed):
    party.seed(seed)
    evening = Evening(party, seed)
    await party.ann.sheet(evening.text("Daleem"))
    await party.gm.sheet(evening.text(f"{OFF_STAGE}Duke"))
    await evening.turn()
    await evening.play(STEPS)
    assert party.broken_replies() == []
    assert evening.checked.total() > STEPS // 10
