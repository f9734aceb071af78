"""Two processes, each with its range of shards and its part of a split database."""

from bot.discord_io.access import PERMISSIONS
from tests.process import payloads, saved
from tests.process.fight import ANN, GM

MISCONFIGURED = 78
GUILDS = [((40 + shard) << 22) + 7 for shard in range(4)]  # one on each of four shards


async def test_a_split_database_plays_on_in_two_processes(discord, start, command, data, tmp_path):
    async def slash(guild, by, name, /, **options):
        given = payloads.command(name, options)
        assert (await discord.slash_with(by, given, guild=guild, channel=guild + 1)).card

    discord.guilds = dict.fromkeys(GUILDS, PERMISSIONS.value)
    split = ("split", "0-1/4", "2-3/4", "--into", "parts")
    async with start("run") as bot:
        for shard, guild in enumerate(GUILDS):
            await slash(guild, GM, "campaign start", name=f"Campaign {shard}")
            await slash(guild, ANN, "character import", text=f"Name: Hero {shard}; XP: {shard}")
        assert "Stop it first" in await command(*split, status=MISCONFIGURED)
        assert await bot.stop() == 0

    strays = await command("run", "--shards", "0-1/4", status=MISCONFIGURED)
    assert f"servers outside shards 0-1/4, such as {GUILDS[2]}" in strays
    low, high = tmp_path / "parts/shards-0-1-of-4", tmp_path / "parts/shards-2-3-of-4"
    assert f"FUDGEBOT_SHARDS=2-3/4 FUDGEBOT_DATA={high}" in await command(*split)
    for wrong in ("0-1/4", None):
        refusal = await command("run", FUDGEBOT_DATA=high, FUDGEBOT_SHARDS=wrong, status=78)
        assert "Set FUDGEBOT_SHARDS=2-3/4" in refusal

    discord.requests.clear()
    async with (
        start("run", "--shards", "0-1/4", FUDGEBOT_DATA=low, FUDGEBOT_SHARDS="3/4") as first,
        start("run", FUDGEBOT_DATA=high, FUDGEBOT_SHARDS="2-3/4") as second,
    ):
        for bot in (first, second):
            await bot.says("Backed up")
        assert discord.connected == {(shard, 4) for shard in range(4)}
        for guild in GUILDS:
            await slash(guild, GM, "award", xp=10)
        assert await first.stop() == 0
        await slash(GUILDS[3], GM, "award", xp=100)
        assert await second.stop() == 0

    assert sum(method == "PUT" for method, _ in discord.requests) == 1
    assert "ERROR" not in first.output + second.output
    heroes = enumerate([low, low, high, high])
    assert [saved.xp(part, f"Hero {shard}") for shard, part in heroes] == [10, 11, 12, 113]
    for part, guilds in ((low, GUILDS[:2]), (high, GUILDS[2:])):
        assert saved.rows(part, "SELECT guild_id, removed FROM guild") == [
            (g, None) for g in guilds
        ]
