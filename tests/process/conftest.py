from functools import partial

import pytest

from tests.process.running import fudgebot
from tests.process.standin import TOKEN, StandIn


@pytest.fixture
async def discord():
    async with StandIn() as standin:
        yield standin


@pytest.fixture
def start(discord, tmp_path):
    """Starts fudgebot with the right token and a new data folder, unless told otherwise."""
    settings = {"DISCORD_TOKEN": TOKEN, "FUDGEBOT_DATA": tmp_path / "data"}
    return partial(fudgebot, port=discord.port, home=tmp_path, **settings)
