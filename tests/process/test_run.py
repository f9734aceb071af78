"""`fudgebot run` as a real process, against the stand-in."""

import asyncio
import logging
import signal
from urllib.parse import parse_qs, urlsplit

import pytest
from discord import Intents, Permissions

from bot.cli import STOP_SECONDS
from bot.discord_io.access import PERMISSIONS
from bot.host.logs import Redacting
from tests.process import fight, payloads, saved
from tests.process.running import dead_port
from tests.process.standin import COMMAND, INVALID_SESSION, RECONNECT, TOKEN, Fault

UNREACHABLE, MISCONFIGURED = 75, 78


async def only_line(starting, status):
    async with starting as bot:
        assert await bot.ends() == status
    assert len(bot.lines) == 1
    return bot.lines[0]


async def test_it_connects_modestly_and_a_fight_outlives_a_restart(discord, start, tmp_path):
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\r\n", encoding="utf-16")
    async with start(DISCORD_TOKEN=None, forked=False) as bot:
        await bot.says("token in DISCORD_TOKEN, so this is `fudgebot run`")
        invite = parse_qs(urlsplit((await bot.says(r"https://\S+"))[0]).query)
        await fight.seat(discord)
        assert await bot.stop() == 0

    assert TOKEN not in bot.output
    assert "WARNING" not in bot.output
    assert "ERROR" not in bot.output
    assert discord.identified[0]["intents"] == Intents(guilds=True).value
    assert {"roll", "attack", "fight"} <= {command["name"] for command in discord.commands}
    assert invite["client_id"] == [str(payloads.APPLICATION)]
    assert invite["scope"] == ["bot applications.commands"]
    assert invite["permissions"] == [str(PERMISSIONS.value)]
    assert not PERMISSIONS.value & Permissions.elevated().value
    # It said goodbye. discord.py's closer sends 1000 and its reader 4000, whichever is first.
    assert await discord.until(lambda: discord.close_codes) in ([1000], [4000])
    # SQLite removes its write-ahead log only when the database is closed properly.
    assert not (tmp_path / "data/fudgebot.db-wal").exists()

    async with start("run") as bot:
        await fight.strike(discord)
        assert await bot.stop(signal.SIGINT) == 0
    assert "Traceback" not in bot.output


async def test_an_answer_in_hand_is_finished_however_often_it_is_told_to_stop(discord, start):
    release = discord.held["/callback"] = asyncio.Event()
    async with start("run") as bot:
        roll = await discord.send(COMMAND, payloads.command("roll", {}), by=fight.ANN)
        await discord.until_answering(roll)
        bot.signal(signal.SIGTERM)
        await bot.says("Stopping")
        bot.signal(signal.SIGINT)
        release.set()
        assert await bot.ends() == 0
    assert "Result" in fight.fields(roll.card)
    assert "ERROR" not in bot.output


async def test_it_stops_in_time_although_discord_never_answers(discord, start, data):
    assert STOP_SECONDS < 5
    async with start("run") as bot:
        await fight.seat(discord)
        discord.held["/callback"] = asyncio.Event()
        award = await discord.type(fight.GM, "award", xp=3)
        await discord.until_answering(award)
        assert await bot.stop() == 0
    assert "without waiting any longer" in bot.lines[-1]
    assert saved.xp(data) == 3


async def test_a_write_in_hand_is_finished_and_a_later_one_refused(discord, start, data, tmp_path):
    async with start("run", STANDIN_DISK=tmp_path) as bot:
        await fight.seat(discord)
        (tmp_path / "slow").touch()
        early = await discord.type(fight.GM, "award", xp=3)
        await discord.slash(fight.ANN, "sheet")  # by now the award is in hand
        bot.signal(signal.SIGTERM)
        await bot.says("Stopping")
        late = await discord.slash(fight.GM, "award", xp=10)
        (tmp_path / "slow").unlink()
        assert await bot.ends() == 0
    assert "+3 XP" in early.card["description"]
    assert "restarting, and nothing changed" in late.message["content"]
    assert saved.xp(data) == 3


async def test_a_second_process_on_the_same_data_is_refused(discord, start, data):
    async with start("run"):
        await discord.slash(fight.ANN, "roll")
        assert f"Another fudgebot is using {data}" in await only_line(start("run"), MISCONFIGURED)
        assert (await discord.slash(fight.ANN, "roll")).card
    assert len(discord.identified) == 1


@pytest.mark.parametrize("shards", [None, "0/1"])
async def test_it_plays_on_after_each_kind_of_reconnection(discord, start, shards):
    async with start("run", FUDGEBOT_SHARDS=shards) as bot:
        await fight.seat(discord)
        await discord.hang_up(4000)
        await discord.until(lambda: len(discord.resumed) == 1)
        await discord.order(RECONNECT)
        await discord.until(lambda: len(discord.resumed) == 2)
        await discord.order(INVALID_SESSION, False)
        await discord.until(lambda: len(discord.identified) == 2)
        await fight.strike(discord)
        await discord.hang_up(4011)
        assert await bot.ends() == MISCONFIGURED
    assert "too many servers" in bot.lines[-1]
    assert "Traceback" not in bot.output
    assert sum(method == "PUT" for method, _ in discord.requests) == 1


@pytest.mark.parametrize("fault", [(400, 30032), (429, 30034, False, 80_000)])
async def test_it_starts_although_the_commands_cannot_be_synced(discord, start, fault):
    discord.faults.append(Fault("/commands", *fault))
    async with start("run") as bot:
        await bot.says("Couldn't sync the commands")
        assert (await discord.slash(fight.ANN, "roll")).card


async def test_it_can_be_stopped_while_starting(discord, start):
    discord.held["/commands"] = asyncio.Event()
    async with start("run") as bot:
        await discord.until(lambda: any("/commands" in path for _, path in discord.requests))
        assert await bot.stop() == 0
    assert "Traceback" not in bot.output


async def test_no_token(discord, start):
    assert "No token is set" in await only_line(start("run", DISCORD_TOKEN=None), MISCONFIGURED)
    assert not discord.requests


async def test_a_wrong_token(start):
    line = await only_line(start("run", DISCORD_TOKEN="not.the.one"), MISCONFIGURED)
    assert "Discord refused the token in DISCORD_TOKEN" in line
    assert "not.the.one" not in line


async def test_a_token_that_is_reset_while_playing(discord, start):
    async with start("run") as bot:
        await discord.slash(fight.ANN, "roll")
        await discord.hang_up(4004)
        assert await bot.ends() == MISCONFIGURED
    assert "Discord refused the token" in bot.lines[-1]
    assert "Traceback" not in bot.output


async def test_an_unwritable_data_folder(discord, start, tmp_path):
    (tmp_path / "file").touch()  # permissions wouldn't stop root
    line = await only_line(start("run", FUDGEBOT_DATA="file/data"), MISCONFIGURED)
    assert f"Can't write to the data folder {tmp_path}/file/data" in line
    assert not discord.requests


async def test_a_database_that_is_not_one(discord, start, tmp_path):
    (tmp_path / "fudgebot.db").write_text("A shopping list. " * 100)
    line = await only_line(start("run", FUDGEBOT_DATA=tmp_path), MISCONFIGURED)
    assert "fudgebot.db" in line
    assert not discord.identified


async def test_no_way_to_discord(start):
    with dead_port() as port:
        assert "Can't reach Discord" in await only_line(start("run", port=port), UNREACHABLE)


async def test_discord_is_down(discord, start):
    discord.failing["/api"] = 503
    assert "status 503" in await only_line(start("run"), UNREACHABLE)


async def test_only_the_gateway_is_down(discord, start):
    discord.failing["/gateway"] = 503
    async with start("run") as bot:
        assert await bot.ends() == UNREACHABLE
    assert "no connection to its gateway" in bot.lines[-1]
    assert "Traceback" not in bot.output


@pytest.mark.parametrize("text", ["Bot s3cret", "/webhooks/9/other-s3.cret/messages/1"])
def test_a_traceback_in_the_log_holds_no_token(text):
    failure = (ValueError, ValueError(text), None)
    record = logging.makeLogRecord({"msg": "Failed: %s", "args": (text,), "exc_info": failure})
    logged = Redacting("s3cret").format(record)
    assert logged.count("[token]") == 2
    assert "cret" not in logged
