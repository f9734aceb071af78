from functools import partial

import pytest

from tests.process.running import fudgebot
from tests.process.standin import TOKEN, StandIn


@pytest.fixture
async def discord():
    async with StandIn() as standin:
        yield standin


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def start(discord, tmp_path, data):
    """Starts fudgebot with the right token and a new data folder, unless told otherwise."""
    settings = {"DISCORD_TOKEN": TOKEN, "FUDGEBOT_DATA": data, "STANDIN_HURRY": 1}
    return partial(fudgebot, port=discord.port, home=tmp_path, forked=True, **settings)


@pytest.fixture
def command(start):
    """Runs a command to its end, checks its exit status, and gives what it printed."""

    async def run(*arguments, status=0, **settings):
        async with start(*arguments, **settings) as process:
            assert await process.ends() == status
        assert "Traceback" not in process.output
        return process.output

    return run
