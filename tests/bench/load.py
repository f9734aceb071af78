"""The real process with 2,500 servers, at 100 mixed commands a second for two minutes."""

import asyncio
import gc
import os
import re
import tempfile
from pathlib import Path
from random import Random
from time import perf_counter

from tests.bench import seeding
from tests.bench.rows import Row, shown
from tests.process import payloads
from tests.process.running import fudgebot
from tests.process.standin import COMMAND, TOKEN, StandIn

SERVERS, RATE, SECONDS = 2_500, 100, 60
GUILDS = [(number + 1) << 22 for number in range(SERVERS)]
AUTOCOMPLETE = 4
GM, PLAYER = 1, 2
MOST_MB, MOST_GROWTH_MB = 150, 2

# Weight, who, command, options.
MIX = [
    (25, PLAYER, "attack", {"target": "Bandit 1"}),
    (10, GM, "attack", {"target": "Ochodan", "character": "Bandit 2"}),
    (15, PLAYER, "roll", {"what": "Stealth", "vs": "Good"}),
    (15, GM, "fight next", {}),
    (15, PLAYER, "autocomplete", {"target": "ban"}),
    (8, PLAYER, "sheet", {}),
    (4, GM, "damage", {"target": "Bandit 3", "amount": 1}),
    (3, GM, "odds", {"target": "Bandit 4", "character": "Ochodan"}),
    (3, GM, "history", {}),
    (2, GM, "award", {"xp": 1}),
]


def _guild(guild):
    """A server of an ordinary size, since discord.py keeps its channels and roles in memory."""
    channels = [
        {"id": str(guild + n), "type": 0, "name": f"channel-{n}", "position": n} for n in range(20)
    ]
    colours = {"primary_color": 0}
    roles = [{"id": str(guild + n), "name": f"role-{n}", "colors": colours} for n in range(10)]
    return {"id": str(guild), "name": "A server", "channels": channels, "roles": roles}


class Crowd(StandIn):
    def __init__(self):
        super().__init__()
        self.sent, self.waits = {}, []
        self.guilds = dict.fromkeys(GUILDS, payloads.ALLOWED)

    async def _callback(self, request):
        self.waits.append(perf_counter() - self.sent.pop(request.match_info["token"]))
        return await super()._callback(request)

    async def _dispatch(self, socket, event, data):
        if event == "INTERACTION_CREATE":
            self.sent[data["token"]] = perf_counter()
        await super()._dispatch(socket, event, data)
        if event == "READY":
            for guild in GUILDS:
                await super()._dispatch(socket, "GUILD_CREATE", _guild(guild))

    async def minute(self, chance):
        exchanges, start = [], perf_counter()
        for count in range(RATE * SECONDS):
            await asyncio.sleep(start + count / RATE - perf_counter())
            _, by, name, options = chance.choices(MIX, [each[0] for each in MIX])[0]
            kind, data = COMMAND, payloads.command(name, options)
            if name == "autocomplete":
                kind, data = AUTOCOMPLETE, payloads.command("attack", options)
                data["options"][0]["focused"] = True
            guild = chance.choice(GUILDS)
            exchanges.append(await self.send(kind, data, by=guild + by, guild=guild, channel=guild))
        await self.until(lambda: not self.sent)
        return exchanges


def _resident_mb(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s*(\d+)", status)[1]) / 1024


def _cpu_seconds(process):
    user, system = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


async def _fill(folder):
    # Numbers that stand nowhere else in the data, so that each copy can be given its own.
    channel, gm, player = marks = 777_000_000_000, 777_000_000_001, 777_000_000_002
    await seeding.play_campaign(folder, 1, *marks, sheets=8, entries=10, fight=True)
    seeding.copy_guild(folder, 1, GUILDS)
    for mark, own in ((channel, 0), (gm, GM), (player, PLAYER)):
        swap = f"replace({{0}}, '{mark}', guild_id + {own})"
        columns = ", ".join(f"{c} = {swap.format(c)}" for c in ("id", "key", "owner_id", "body"))
        seeding.run(folder, f"UPDATE record SET {columns}")


async def load():
    with tempfile.TemporaryDirectory() as root:
        home, chance, exchanges, resident = Path(root), Random(0), [], []
        await _fill(home)
        settings = {"DISCORD_TOKEN": TOKEN, "FUDGEBOT_DATA": home}
        async with Crowd() as crowd, fudgebot("run", port=crowd.port, home=home, **settings) as bot:
            await bot.says("Backed up")
            # The stand-in keeps every message, and its own collections would count as waits.
            gc.disable()
            busy = -_cpu_seconds(bot)
            for _ in range(2):
                exchanges += await crowd.minute(chance)
                resident.append(_resident_mb(bot))
            busy += _cpu_seconds(bot)
            gc.enable()
            assert await bot.stop() == 0
            errors = sum(" ERROR " in line or " WARNING bot" in line for line in bot.lines)

    errors += sum("⚠" in str((each.message or {}).get("content")) for each in exchanges)
    slow = sorted(crowd.waits)[len(crowd.waits) * 99 // 100]
    growth = resident[1] - resident[0]
    work = f"{SERVERS:,} servers, {RATE} commands a second"
    return [
        Row(
            f"{work}: 99% acknowledged within",
            shown(slow),
            "",
            f"{errors} errors in {len(exchanges):,}, on {busy / (2 * SECONDS):.0%} of a core",
            slow <= 0.25 and not errors,
        ),
        Row(
            f"{work}: resident",
            f"{resident[1]:.0f} MB",
            "",
            f"{growth:+.1f} MB over the second minute",
            resident[1] <= MOST_MB and growth <= MOST_GROWTH_MB,
        ),
    ]
