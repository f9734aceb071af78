"""A disk that is full, failing or slow."""

import resource

import pytest

from bot.discord_io.answers import DEFER_AFTER
from tests.process import fight, saved
from tests.process.fight import ANN, GM
from tests.process.standin import DEFER, Fault, is_private


async def refused_until_mended(discord, data, spoil, mend):
    await fight.seat(discord)
    spoil()
    for _ in range(2):
        refusal = (await discord.slash(GM, "award", xp=1)).message
        assert "can't reach my saved data, so nothing changed" in refusal["content"]
        assert is_private(refusal)
    assert (await discord.slash(ANN, "sheet")).card
    mend()
    await discord.slash(GM, "award", xp=10)
    await fight.strike(discord)
    assert saved.xp(data) == 10
    assert saved.rows(data, "PRAGMA integrity_check") == [("ok",)]


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux can limit another process")
async def test_a_disk_with_no_room(discord, start, data):
    async with start("run") as bot:
        await bot.says("Backed up")
        usual = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)

        def fill():
            room = (data / "fudgebot.db-wal").stat().st_size + 1_000  # for part of a page
            resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (room, usual[1]))

        await refused_until_mended(
            discord, data, fill, lambda: resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, usual)
        )
        await bot.says("ERROR .* The database is unavailable")


async def test_a_disk_that_fails_at_the_commit(discord, start, data, tmp_path):
    failing = tmp_path / "failing"
    async with start("run", STANDIN_DISK=tmp_path):
        await refused_until_mended(discord, data, failing.touch, failing.unlink)


async def test_a_slow_disk_is_acknowledged_and_keeps_secrets(discord, start, tmp_path):
    assert DEFER_AFTER < 3
    async with start("run", STANDIN_DISK=tmp_path) as bot:
        await fight.seat(discord)
        (tmp_path / "slow").touch()
        public = await discord.type(ANN, "roll", what="4dF # for all to see")
        secret = await discord.type(GM, "roll", what="4dF # an ambush", secret=True)
        refused = await discord.type(ANN, "award", xp=1)
        retried = await discord.type(GM, "roll", what="4dF # an ambush", secret=True)
        late = await discord.type(GM, "roll", what="4dF # an ambush", secret=True)
        discord.faults.append(Fault(f"{retried.payload['token']}/callback", None, lands=True))
        discord.faults += [Fault(f"{late.payload['token']}/callback", 404, 10062)] * 2

        # What only reads doesn't wait for the disk.
        assert (await discord.slash(ANN, "sheet")).card
        assert (await discord.slash(ANN, "character edit")).response["type"] != DEFER

        waiting = (public, secret, refused, retried)
        await discord.until(lambda: all(each.response for each in waiting))
        await bot.says(f"Couldn't answer interaction {late.payload['id']}")
        assert {each.response["type"] for each in waiting} == {DEFER}
        (tmp_path / "slow").unlink()
        assert await bot.stop() == 0

    assert all(is_private(each.message) for each in waiting)
    assert "for all to see" in discord.public()
    assert "an ambush" in str(secret.card)
    assert "an ambush" in str(retried.card)
    assert "Only a GM" in refused.message["content"]
    assert "an ambush" not in discord.public()
    assert "Only a GM" not in discord.public()
