"""Whether the SQLite that Python was built with has all that the queries use."""

import sqlite3
from contextlib import closing

from bot.errors import Refusal

# For MATERIALIZED. The next newest in use are `iif` (3.32) and `$[#-1]` (3.31).
OLDEST = (3, 35)


def checked() -> str:
    """SQLite's version. One that is too old, or has no JSON functions, is refused."""
    if sqlite3.sqlite_version_info < OLDEST:
        fault = "is too old"
    elif not _has_json():
        fault = "was built without them"
    else:
        return sqlite3.sqlite_version
    raise Refusal(
        "fudgebot needs SQLite {oldest} or newer with its JSON functions, and this Python's SQLite "
        "{version} {fault}. Upgrade the system's SQLite, or use another Python or the Dockerfile.",
        oldest=".".join(map(str, OLDEST)),
        version=sqlite3.sqlite_version,
        fault=fault,
    )


def _has_json() -> bool:
    """They could be left out of a build until 3.38, and can still be switched off."""
    with closing(sqlite3.connect(":memory:")) as connection:
        try:
            connection.execute("SELECT value FROM json_each('[]')")
        except sqlite3.OperationalError:
            return False
    return True
