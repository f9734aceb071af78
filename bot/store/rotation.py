"""Which backups have had their time.

A backup's age is how many daily backups have been made since. The date in its name is only what
the host's clock said, so it would let a fast clock erase them all and keep its own for too long.
"""

import json
import re
from datetime import date
from pathlib import Path

FOLDER = "backups"
AGES = "backup-ages.json"  # in the data folder
DAILIES = 7
DAYS = 30  # the age at which any backup goes, and so how long erased data can survive

NAME = re.compile(r"(daily|manual|before-upgrade|before-restore)-(\d{4}-\d\d-\d\d)[-\w]*\.db")

# By what follows a backup's name. A partial one was left by a kill, or is being written now.
_LIFETIMES = {"": DAYS, "-wal": DAYS, "-shm": DAYS, ".partial": 2}


def ages(folder: Path) -> dict[str, int]:
    """Each file's age, by name. If the record is lost, they start again from nothing."""
    try:
        return {name: int(age) for name, age in json.loads((folder / AGES).read_bytes()).items()}
    except (FileNotFoundError, ValueError, TypeError, AttributeError):
        return {}


def rotate(folder: Path, made: Path, today: date, *, days: int) -> None:
    """Adds `days` to the age of all but the daily backup just `made`, and deletes the old ones."""
    before, kept, dailies = ages(folder), {}, []
    for file in sorted((folder / FOLDER).iterdir(), reverse=True):
        if not (name := NAME.match(file.name)):
            continue
        if (ending := file.name[name.end() :]) not in _LIFETIMES:
            continue
        is_new = file == made or (file.name not in before and name[2] == str(today))
        age = 0 if is_new else max(1, before.get(file.name, 0) + days)
        if age >= _LIFETIMES[ending]:
            file.unlink()
            continue
        kept[file.name] = age
        if name[1] == "daily" and not ending:
            # Of those first counted together, any that is dated in the future goes first.
            dailies.append(((age, name[2] > str(today)), file))
    for _, file in sorted(dailies, key=lambda daily: daily[0])[DAILIES:]:
        file.unlink()
        del kept[file.name]
    draft = folder / f"{AGES}.partial"
    draft.write_text(json.dumps(kept, indent=0), "utf-8")
    draft.replace(folder / AGES)
