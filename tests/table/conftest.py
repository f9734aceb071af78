import logging

import pytest
import simcord

from tests.table.server import quick_folder, serving


@pytest.fixture(autouse=True)
def quick_settling(monkeypatch):
    """simcord waits 50 ms after each action, which would be most of the suite's time."""
    monkeypatch.setitem(simcord.Env._settle_internal.__kwdefaults__, "idle", 0.002)


@pytest.fixture
def failures():
    """The bot's own errors. Each is answered with a refusal, which must not pass as one."""
    records = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = lambda record: (handler.format(record), records.append(record))
    loggers = [logging.getLogger(name) for name in ("bot", "discord")]
    for logger in loggers:
        logger.addHandler(handler)
    yield records
    for logger in loggers:
        logger.removeHandler(handler)


@pytest.fixture
async def server(failures):
    """A server that has no campaign yet."""
    with quick_folder() as folder:
        async with serving(folder, failures) as server:
            yield server
            server.check_no_failure()


@pytest.fixture
async def table(server):
    """A server with a common-realm campaign."""
    await server.gm("campaign start", name="The Pond")
    return server


@pytest.fixture
async def party(table):
    """A campaign with Ann's Ochodan, Bob's Leena, and an NPC Pirate."""
    await table.ann.sheet(
        "Name: Ochodan; Attributes: Fitness +1; Skills: Sword +2; Weapons: Long Sword, Club"
    )
    await table.bob.sheet("Name: Leena; Skills: Bow +1; Weapons: Long Bow")
    await table.gm.sheet("Name: Pirate; Attributes: Speed +1; Skills: Sword +1; Weapons: Scimitar")
    return table


@pytest.fixture
async def fight(party):
    """A fight in its first turn, in the order Ochodan, Pirate, Leena."""
    await party.gm("fight start")
    for initiative, who in enumerate(["Leena", "Pirate", "Ochodan"]):
        await party.gm("fight add", who=who, initiative=initiative * 2)
    await party.gm.tap("Next")
    return party


@pytest.fixture
def no_emojis(server):
    """As before Discord has the bot's emojis, when cards use text."""
    server.env.bot.dispatcher.emojis.available = None


@pytest.fixture
async def line(party):
    """Ochodan's turn, at 0 with Leena. The Pirate is at 10, and acts next."""
    await party.gm("fight start", distance=10)
    for initiative, who in enumerate(["Leena", "Pirate", "Ochodan"]):
        await party.gm("fight add", who=who, initiative=initiative * 2)
    await party.gm.tap("Next")
    return party
