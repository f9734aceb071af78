import asyncio

import discord

from bot.host import tuning


async def test_only_rate_limit_buckets_that_hold_nothing_back_are_swept(monkeypatch):
    """This leans on private names of discord.py's, and fails if they move."""
    now = 1_000
    monkeypatch.setattr(tuning, "monotonic", lambda: now)
    client = discord.Client(intents=discord.Intents.none())
    tuning.sweep_buckets(client)
    bucket, clock = client.http.get_ratelimit, asyncio.get_running_loop().time()
    bucket("idle")
    bucket("reset").expires = clock - 1
    bucket("limited").expires = clock + 60
    await bucket("in flight").acquire()
    assert len(client.http._buckets) == 4

    now += 5
    bucket("new")
    assert list(client.http._buckets) == ["limited", "in flight", "new"]
