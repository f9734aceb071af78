"""Helpers for the tests of exports and erasure."""

import json
import sqlite3
from contextlib import closing

import discord


def rows(server, query):
    with closing(sqlite3.connect(server.data_dir / "fudgebot.db")) as connection, connection:
        return connection.execute(query).fetchall()


def on_disk(server):
    """Every byte of the database's files, once the log has been written back as it is on a stop."""
    rows(server, "PRAGMA wal_checkpoint(TRUNCATE)")
    return b"".join(file.read_bytes() for file in server.data_dir.glob("fudgebot.db*"))


def manager(server):
    role = server.guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
    return server.member("owner", roles=[role])


async def attached(answer):
    return await answer.message.attachments[0].read()


async def exported(member):
    return json.loads(await attached(await member("campaign export")))


async def imported(member, data, refused=False, **options):
    data = data if isinstance(data, bytes) else json.dumps(data).encode()
    return await member("campaign import", refused, file=("pond.json", data), **options)
