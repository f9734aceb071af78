"""What can go wrong at a start: the commands, a certificate, SQLite and the day's connections."""

import asyncio
import shutil
import sqlite3
import subprocess
from types import SimpleNamespace

import pytest
from discord import RateLimited

from bot.discord_io import command_sync
from tests.process.fight import ANN
from tests.process.standin import Fault

TEMPORARY, MISCONFIGURED = 75, 78


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    """A self-signed certificate for loopback, in one file with its key."""
    file = tmp_path_factory.mktemp("tls") / "self-signed.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=127.0.0.1 -keyout - -out -"
    command = ["openssl", *request.split(), "-addext", "subjectAltName=IP:127.0.0.1"]
    if not shutil.which("openssl"):
        pytest.skip("It needs openssl")
    file.write_bytes(subprocess.run(command, capture_output=True, check=True).stdout)
    return file


def syncs(discord):
    return sum(method == "PUT" for method, _ in discord.requests)


async def test_a_failed_sync_is_tried_again_while_play_goes_on(discord, start):
    discord.faults.append(Fault("/commands", 503))
    async with start("run") as bot:
        await bot.says("Couldn't sync the commands.* again in 2 seconds.*503")
        assert (await discord.slash(ANN, "roll")).card
        await bot.says(r"Synced \d+ commands")
        assert await bot.stop() == 0
    assert "roll" in {each["name"] for each in discord.commands}
    assert syncs(discord) == 2


async def test_the_pauses_double_to_an_hour_unless_discord_asks_for_longer(monkeypatch):
    failures, pauses, done = [*[OSError()] * 13, RateLimited(80_000)], [], asyncio.Event()

    async def sync():
        if failures:
            raise failures.pop(0)
        done.set()
        return []

    async def sleep(seconds):
        pauses.append(seconds)

    monkeypatch.setattr(asyncio, "sleep", sleep)
    await command_sync.CommandSync(SimpleNamespace(sync=sync)).start()
    await done.wait()
    assert pauses == [2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 3600, 3600, 80_000]


async def test_check_says_whether_discord_has_the_commands(discord, start, command, data):
    assert "ok       Commands: Discord doesn't have them yet" in await command("check")
    assert not data.exists()
    discord.faults.append(Fault("/commands", 429, 30034, retry_after=80_000))
    async with start("run") as bot:
        await bot.says("again in 80000 seconds")
        assert "PROBLEM  Commands: Discord has none" in await command("check", status=MISCONFIGURED)
        assert await bot.stop() == 0
    assert "without waiting" not in bot.output
    assert "ERROR" not in bot.output

    async with start("run") as bot:
        await bot.says("Synced")
        assert f"Discord has all {len(discord.commands)}" in await command("check")
    fight = next(each for each in discord.commands if each["name"] == "fight")
    next(each for each in fight["options"] if each["name"] == "add")["options"].pop()
    discord.commands = [each for each in discord.commands if each["name"] != "odds"]
    assert "differ in fight, odds." in await command("check", status=MISCONFIGURED)
    assert syncs(discord) == 2


@pytest.mark.parametrize(("name", "part"), [("run", "api"), ("check", "api"), ("run", "gateway")])
async def test_a_bad_certificate_is_named_with_the_ways_out(
    discord, command, certificate, name, part
):
    tls = {"STANDIN_TLS": part, "STANDIN_TLS_PORT": await discord.listen_with_tls(certificate)}
    said = (await command(name, status=TEMPORARY, **tls)).splitlines()[-1]
    for words in ("certificate of 127.0.0.1", "signed", "clock", "CA cert", "proxy", "SSL_CERT_F"):
        assert words in said
    assert "network" not in said


async def test_a_shard_that_keeps_trying_names_the_certificate(discord, start, certificate):
    tls = {"STANDIN_TLS": "gateway", "STANDIN_TLS_PORT": await discord.listen_with_tls(certificate)}
    async with start("run", FUDGEBOT_SHARDS="0-1/2", **tls) as bot:
        await bot.says("shard_id: 0.*The certificate of 127.0.0.1 can't be trusted")


async def test_the_bundle_that_it_advises_is_a_way_out(discord, command, certificate):
    tls = {"STANDIN_TLS": "api", "STANDIN_TLS_PORT": await discord.listen_with_tls(certificate)}
    # Not forked, since aiohttp reads the certificates when it is imported.
    assert "logs in as" in await command("check", SSL_CERT_FILE=certificate, forked=False, **tls)


async def test_an_answer_that_is_not_https_points_to_a_proxy(command):
    assert "a proxy or filter" in await command("run", status=TEMPORARY, STANDIN_TLS="api")


@pytest.mark.parametrize(
    ("sqlite", "fault"), [("3.34.1", "3.34.1 is too old"), ("no JSON", "built without them")]
)
async def test_an_unfit_sqlite_is_refused_first(discord, command, data, sqlite, fault):
    for name in ("run", "practice", "backup", "check"):
        assert not discord.requests
        said = await command(name, status=MISCONFIGURED, STANDIN_SQLITE=sqlite)
        assert "needs SQLite 3.35 or newer" in said
        assert fault in said
    assert not data.exists()


async def test_check_shows_the_sqlite_version(command):
    assert f"ok       SQLite: version {sqlite3.sqlite_version}" in await command("check")
    assert "ok       SQLite: version 3.35.0" in await command("check", STANDIN_SQLITE="3.35.0")


@pytest.mark.parametrize(("shards", "needed"), [(None, 21), ("0-1/40", 60)])
async def test_it_waits_rather_than_use_the_days_last_connections(discord, start, shards, needed):
    discord.connections_left = needed - 1
    async with start("run", FUDGEBOT_SHARDS=shards) as bot:
        await bot.says(f"Only {needed - 1} of today's 1000 connections.* Waiting 60 minute")
        assert await bot.stop() == 0
    assert "without waiting" not in bot.output
    assert not discord.identified

    discord.reset_after = 0
    async with start("run", FUDGEBOT_SHARDS=shards) as bot:
        await bot.says("Waiting")
        discord.connections_left = needed
        assert (await discord.slash(ANN, "roll")).card
