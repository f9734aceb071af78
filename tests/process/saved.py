"""Looks at a data folder from outside, and sets one up."""

import json
import sqlite3
from contextlib import closing


def rows(path, query, *values):
    """Read-only, so that recovering from a kill is left to the bot."""
    path = path / "fudgebot.db" if path.is_dir() else path
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as connection:
        return connection.execute(query, values).fetchall()


def change(folder, script):
    with closing(sqlite3.connect(folder / "fudgebot.db")) as connection:
        connection.executescript(script)


def lengthen_journal(folder, count):
    """Adds copies of the newest entry, without its changes."""
    columns = "guild_id, campaign_id, channel_id, user_id, at, kind, verb, summary, used_dice"
    columns += ", cast_ids, highlights"
    copy = f"INSERT INTO entry ({columns}) SELECT {columns} FROM entry ORDER BY id DESC LIMIT 1;"
    change(folder, f"BEGIN; {copy * count} COMMIT")


def sheet(path, name):
    ((body,),) = rows(path, "SELECT body FROM record WHERE name = ?", name)
    return json.loads(body)


def xp(path, name="Ochodan"):
    return sheet(path, name).get("xp", 0)


def everything(path):
    """Each table's rows."""
    names = rows(path, "SELECT name FROM sqlite_master WHERE type = 'table'")
    return {name: set(rows(path, f"SELECT * FROM {name}")) for (name,) in names}


def contents(folder):
    """The bytes of the database and of its log."""
    files = (folder / "fudgebot.db", folder / "fudgebot.db-wal")
    return {file.name: file.read_bytes() for file in files if file.exists()}


def spoil(path):
    """Overwrites the first page of the records, and leaves the header sound."""
    with closing(sqlite3.connect(path)) as connection:
        query = "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = ?"
        page, size = connection.execute(query, ["record"]).fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
