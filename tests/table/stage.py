"""The scenes in which rights are tried. Each is played once, and its database is put back.

| Member | Is |
|---|---|
| `gm` | The GM |
| `ann` | The player of Edda, who has the turn |
| `bob` | The player of Leena |
| `newcomer` | A member with no character |
| `manager` | A member with Manage Server, and no character |
| `ex_gm` | Ran the fight so far and chose the Pirate as their character, and was then demoted |
| `ex_player` | Made Edda and attacked with her, before she was handed to Ann |

The Pirate is an NPC on the tracker, with a skill of their own in Hornpipe. Morwen is in the fight
but hidden, the Smuggler is an NPC who isn't in it, and Ambush is a prepared fight.
"""

import re
import sqlite3
import zlib
from contextlib import closing

import discord

from tests.releases import posted
from tests.table.server import Answer
from tests.table.stored import manager

MEMBERS = ("gm", "ann", "bob", "newcomer", "manager", "ex_gm", "ex_player")
SECRETS = ("Morwen", "Smuggler", "Ambush", "Hornpipe")

_MAGE = "Gifts: Magical Power; Casting: Memory; Domains: Magic, Animal"
_EDDA = (
    "Name: Edda; Skills: Sword +1, Magical Control +1, Magic +1, Fire +1, First Aid +1;"
    f" Weapons: Long Sword, Club; Items: Rope; Fudge points: 4; XP: 20; {_MAGE}"
)


class Ids(dict):
    """The numbers that ids hold. `{tag[Club]}` is what stands for a name in one."""

    class _Tags:
        def __getitem__(self, name):
            return f"t{zlib.crc32(name.encode()):x}"

    def __missing__(self, key):
        return {"tag": self._Tags()}[key]


class Reply:
    """What an interaction was answered with: messages, or a form."""

    def __init__(self, result, member):
        self.result, self.form = result, result.modal
        self.cards = [Answer(each) for each in member.server.answers(result, member) if each]
        assert self.form or self.cards, "There was no answer"

    @property
    def refused(self):
        return any(card.refused for card in self.cards)

    async def told(self):
        """Every word of it, with those of its files."""
        files = [await f.read() for card in self.cards for f in card.message.attachments]
        texts = [card.text for card in self.cards]
        texts += [file.decode(errors="replace") for file in files]
        return "\n".join([*texts, str(self.form or "")])

    def numbers(self, label):
        """Those in the id of the button with that label."""
        found = [c for card in self.cards for c in card.components if c.get("label") == label]
        assert found, f"There is no {label} on {self}"
        button = found[0]
        return [int(each) for each in button["custom_id"].split(":")[2:] if each.isdigit()]

    def __repr__(self):
        return repr(self.cards or self.form)


class Stage:
    def __init__(self, server):
        self.server, self.channel, self.ids, self.files = server, server.channel, Ids(), {}
        self.members = {name: server.member(name) for name in MEMBERS if name != "manager"}
        self.members["manager"] = manager(server)
        self.camp = server.guild.create_text_channel("camp")
        self._database = sqlite3.connect(server.data_dir / "fudgebot.db")
        self._database.execute("PRAGMA synchronous = OFF")
        self._played = {None: self.snapshot()}

    def close(self):
        self._database.close()

    def contents(self):
        """Every row of every table."""
        run = self._database.execute
        tables = run("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {name: run(f"SELECT * FROM {name}").fetchall() for (name,) in tables}

    def snapshot(self):
        with closing(sqlite3.connect(":memory:")) as copy:
            self._database.backup(copy)
            data = copy.serialize()
        # Bytes 18 and 19 mark a write-ahead log, which a database in memory can't have.
        return data[:18] + b"\1\1" + data[20:], self.channel, Ids(self.ids)

    async def set(self, scene):
        """Puts everything as it is at the end of a scene, or with None as it is before any."""
        if scene not in self._played:
            await scene(self)
            self._played[scene] = self.snapshot()
        data, self.channel, ids = self._played[scene]
        self.ids = Ids(ids)
        with closing(sqlite3.connect(":memory:")) as copy:
            copy.deserialize(data)
            copy.backup(self._database)
        self.server.seed(0)

    def commands(self):
        """Each command, by what is typed to run it."""
        tree = self.server.env.bot.tree
        leaves = (c for c in tree.walk_commands() if isinstance(c, discord.app_commands.Command))
        menus = (c for c in tree.get_commands() if isinstance(c, discord.app_commands.ContextMenu))
        return {f"/{c.qualified_name}": c for c in leaves} | {f"@{c.name}": c for c in menus}

    def routes(self):
        return set(self.server.env.bot._routes)

    def _options(self, name, typed):
        readers = {
            discord.AppCommandOptionType.integer: int,
            discord.AppCommandOptionType.boolean: {"True": True, "False": False}.__getitem__,
            discord.AppCommandOptionType.user: lambda member: self.members[member].actor,
            discord.AppCommandOptionType.attachment: lambda file: (file, self.files[file]),
        }
        kinds = {each.display_name: each.type for each in self.commands()[name].parameters}
        return {key: readers.get(kinds[key], str)(value) for key, value in typed.items()}

    async def attempt(self, member, action, boxes=None):
        """Sends an action, written as in the table of rights."""
        actor, (name, typed) = self.members[member].actor, parse(action)
        if name.startswith("/"):
            result = await actor.slash(self.channel, name[1:], **self._options(name, typed))
        elif name.startswith("@"):
            result = await actor.context_menu(self.channel, name[1:], self.members["ann"].actor)
        else:
            result = await _use(self.members[member].at(self.channel), action, self.ids, boxes)
        return self._reply(member, result)

    async def follow(self, member, reply, step):
        """Uses what a reply really shows: `Label`, `Prompt > choice`, or `Submit` on a form."""
        actor = self.members[member].actor
        if step == "Submit":
            inputs = (label["component"] for label in reply.form["components"])
            boxes = {each["custom_id"]: each.get("value") or "" for each in inputs}
            return self._reply(member, await actor.submit_modal(reply.result, boxes))
        card, (prompt, _, choice) = reply.cards[0], step.partition(" > ")
        if not choice:
            (label,) = (each for each in card.buttons if each.split(" → ")[0] == step)
            return self._reply(member, await actor.click(card.message, label=label))
        menu = card.menu(prompt)
        (value,) = (each["value"] for each in menu["options"] if choice in each["label"])
        return self._reply(
            member, await actor.select(card.message, [value], custom_id=menu["custom_id"])
        )

    def _reply(self, member, result):
        self.server.check_no_failure()
        return Reply(result, self.members[member].at(self.channel))

    async def play(self, *lines):
        """Actions that must be accepted, each the GM's unless it starts as in `ann> `."""
        for line in lines:
            member, action = re.fullmatch(r"(?:(\w+)> )?(.*)", line).groups("gm")
            reply = await self.attempt(member, action)
            assert not reply.refused, (line, reply)
        return reply

    async def note(self, key, label, line):
        """Plays a line, and keeps the first number of one of its buttons."""
        self.ids[key] = (await self.play(line)).numbers(label)[0]

    async def note_draft(self, key, member, action, boxes=None):
        self.ids[key] = (await self.attempt(member, action, boxes)).numbers("Fix it")[0]

    async def note_turn(self, line):
        self.ids["fight"], turn = (await self.play(line)).numbers("Next")
        self.ids |= {"turn": turn, "panel": f"{self.ids['fight']}:{turn}:1"}


async def _use(member, action, ids, boxes):
    custom_id, _, choice = f"1:{action}".format_map(ids).partition(" > ")
    if boxes:
        return (await posted.submit(member, custom_id, boxes, refused=None)).result
    if choice:
        return (await posted.choose(member, custom_id, choice, refused=None)).result
    return await posted._click(member, custom_id)  # a card or a form may come of it


def parse(action):
    """The command and its options as typed, or the route and no options."""
    if not action.startswith("/"):
        return re.match(r"[^: ]+", action)[0], {}
    name, *pieces = re.split(r" ([a-z_]+):(?! )", action)
    return name, dict(zip(pieces[::2], pieces[1::2], strict=True))


async def no_campaign(stage):
    await stage.set(None)


async def fight(stage):
    await stage.set(None)
    await stage.play("/campaign start name:Pond", "/campaign gm member:ex_gm")
    for name, member, sheet in [
        ("Edda", "ex_player", _EDDA),
        ("Leena", "bob", f"Name: Leena; Skills: Fire +1; Weapons: Long Bow; {_MAGE}"),
        ("Pirate", "gm", "Name: Pirate; Skills: Hornpipe +1; Weapons: Scimitar npc:True"),
        ("Morwen", "gm", f"Name: Morwen; Skills: Fire +1; {_MAGE} npc:True"),
        ("Smuggler", "gm", "Name: Smuggler npc:True"),
    ]:
        await stage.note(name, "Edit", f"{member}> /character import text:{sheet}")
    await stage.play(
        "/fight prepare name:Ambush roster:Smuggler",
        "ex_gm> /character use character:Pirate",
        "ex_gm> /fight start",
        "/fight add who:Edda initiative:4",
        "/fight add who:Pirate initiative:3",
        "/fight add who:Leena initiative:2",
        "/fight add who:Morwen initiative:1 hidden:True",
        "/damage target:Leena amount:2",
        "/effect add target:Edda name:Blessed",
    )
    await stage.note_turn("/fight next")
    await stage.note("blow", "Change", "ex_player> /attack target:Pirate dice:-4 +4")
    await stage.note("riposte", "Change", "ex_gm> /attack target:Edda character:Pirate dice:-4 +4")
    await stage.note("stab", "Change", "/attack target:Leena character:Morwen dice:-4 +4")
    await stage.note("asked", "Roll", "ex_gm> /check trait:Sword who:Edda")
    await stage.note("rolled", "Roll", "ex_gm> /check trait:Sword who:Edda")
    await stage.note("blind", "Roll", "/check trait:Sword who:Morwen vs:Legendary blind:True")
    await stage.play("ex_player> roll:{rolled}")
    await stage.note("secret", "Fudge point", "/roll what:Sword character:Edda secret:True")
    await stage.note("bobs_secret", "Fudge point", "bob> /roll what:Fire secret:True")
    await stage.note("campaign", "Delete", "/campaign delete")
    await stage.play("/character assign player:ann character:Edda")
    await stage.play("/campaign gm member:ex_gm remove:True")
    await stage.note_draft("sheet_draft", "ann", "/character import text:Name: Edda")
    await stage.note_draft("roster_draft", "gm", "/fight prepare name:Ford roster:Nobody")
    exported = await stage.play("/campaign export")
    stage.files["pond.json"] = await exported.cards[0].message.attachments[0].read()
    stage.files["face.gif"] = b"GIF87a\1\0\1\0\0\0\0,\0\0\0\0\1\0\1\0\0\2\2D\1\0;"
    stage.files["rules.toml"] = b'format = 1\n[rename.attributes]\nLuck = "Fortune"\n'


def after(*lines, name):
    """The scene of the fight, and then some more."""

    async def scene(stage):
        await stage.set(fight)
        await stage.play(*lines)

    scene.__name__ = name
    return scene


house_rules = after("/campaign rules file:rules.toml", name="house_rules")
no_hand_dice = after(
    "/campaign option name:hand_dice value:off", "/fight remove who:Edda", name="no_hand_dice"
)
open_npcs = after("/campaign option name:open_npcs value:on", name="open_npcs")
edda_left = after("/fight remove who:Edda", name="edda_left")
morwen_hurt = after("/damage target:Morwen amount:3", name="morwen_hurt")
distances = after(
    "/fight add who:Pirate distance:20", "/effect add target:Edda name:Bleeding", name="distances"
)
macros = after("ann> /macro save name:volley what:2d6", name="macros")
new_fight = after("/fight end", "/fight start", name="new_fight")
fudged = after("spend:{bobs_secret}:{Leena}:check:1", name="fudged")

_STEPS = (
    "/fight move who:Morwen after:Edda",
    "ann> /fight next",
    "/attack target:Leena dice:-4 +4",
)
morwen_next = after(*_STEPS[:1], name="morwen_next")
morwens_turn = after(*_STEPS[:2], name="morwens_turn")
turn_used = after(*_STEPS, name="turn_used")


async def foes_turn(stage):
    """Two of a mob have the turn."""
    await stage.set(fight)
    await stage.play(
        f"/character import text:Name: Witch; Skills: Fire +1; {_MAGE} npc:True",
        "/fight add who:Witch count:2 together:True initiative:3",
        "/fight remove who:Pirate",
    )
    await stage.note("Witch", "Edit", "/sheet character:Witch 1")
    await stage.note_turn("/fight next")


async def camp(stage):
    """The fight is over, and in another channel only Ann has done anything: she has rested."""
    await stage.set(fight)
    await stage.play("/fight end")
    stage.channel = stage.camp
    await stage.note("rest", "Undo", "ann> /rest character:Edda days:0")


async def rest_undone(stage):
    await stage.set(camp)
    await stage.note("undo", "Redo", "ann> /undo")


async def _campaign(stage, ruleset, edda):
    """Another campaign takes over the second channel."""
    await stage.set(fight)
    stage.channel = stage.camp
    await stage.play(f"/campaign start name:Tower ruleset:{ruleset}")
    await stage.note("Edda", "Edit", f"ann> /character import text:Name: Edda; XP: 20; {edda}")


async def wythmende(stage):
    await _campaign(stage, "wythmende", "Skills: Creation +2, Fire +1; Faults: Stubborn")
    await stage.play("ann> /magic design name:Wisp college:Creation realm:Fire effect:Good")
    panel = await stage.play("ann> /magic design")
    stage.ids["outline"] = ":".join(map(str, panel.numbers("Name and keep")[1:]))


async def wilderlands(stage):
    await _campaign(stage, "wilderlands", "Skills: Thaumatology +3")
    await stage.play("/character import text:Name: Imp npc:True")


async def modules(stage):
    """Plain Fudge with both modules: Edda has a burn and a toxin, and is aboard a pierced Tank."""
    await _campaign(stage, "fudge", "Skills: Sword +1")
    await stage.play(
        "/campaign option name:damage_types value:on",
        "/campaign option name:armour_scale value:on",
        "/damage target:Edda amount:5 type:Burn",
        "/rest days:1 dice:2",
    )
    await stage.note("rest", "Scar Edda", "/rest days:1 dice:0 12")
    await stage.play(
        "/damage target:Edda amount:1 type:Toxin",
        "/machine make name:Tank mass:15 build:Heavy vehicle",
        "/machine make name:Cart mass:5 build:Heavy vehicle",
        "/character import text:Name: Smuggler npc:True",
        "/machine board machine:Tank who:Edda",
    )
    await stage.note("pierced", "Share", "/damage target:Tank amount:10 soak:True")
    await stage.note_draft("share_draft", "gm", "shares:{pierced}:0", {"shares": "Engine"})
    await stage.play(
        "/machine board machine:Cart who:Smuggler",
        "/character assign player:bob character:Cart",
    )
