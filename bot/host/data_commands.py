"""`fudgebot backup`, `restore` and `split`."""

import os
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from bot.errors import Refusal
from bot.host.settings import make_data_dir
from bot.store import backups, rotation, splitting
from bot.store.files import FILE_NAME, explained
from bot.store.shards import EVERY, Shards, label_of

_BACKUP_SUFFIXES = {".db", ".sqlite", ".sqlite3", ".bak", ".backup"}


def _destination(typed: str) -> Path:
    """Where to put a backup. A missing folder, such as an unplugged drive's, is not a file name."""
    path = Path(typed)
    is_file = not typed.endswith(("/", os.sep)) and _BACKUP_SUFFIXES & set(
        Path(typed.lower()).suffixes
    )
    with explained("reach", path):
        if path.is_dir() or (is_file and path.parent.is_dir()):
            return path
    folder = str((path.parent if is_file else path).absolute())
    ending = "." if is_file else ", or name a file that ends in .db."
    raise Refusal("There is no folder {folder}. Create or mount it" + ending, folder=folder)


def back_up(data_dir: Path, typed: str | None) -> None:
    target = None if typed is None else _destination(typed)
    made = backups.manual(data_dir, datetime.now(UTC), target)
    print(f"Backed up to {made}" + ("" if target else f", where it stays {rotation.DAYS} days"))


def list_backups(data_dir: Path) -> None:
    if not (found := backups.listed(data_dir)):
        raise Refusal("There are no backups in {folder}.", folder=str(data_dir / rotation.FOLDER))
    print(f"In {data_dir / rotation.FOLDER}, oldest first:")
    for backup in found:
        print(f"  {backup.name}  ({backup.stat().st_size // 1024:,} KB)")
    print("Stop the bot, and put one back with `fudgebot restore NAME`.")


def restore(data_dir: Path, backup: Path) -> None:
    """Replaces the database with `backup`, which is a path or a name in the backups folder."""
    if not backup.exists() and (named := data_dir / rotation.FOLDER / backup).exists():
        backup = named
    make_data_dir(data_dir)
    kept = backups.restore(data_dir, backup, datetime.now(UTC))
    print(f"Restored {backup} to {data_dir / FILE_NAME}")
    if (held := label_of(data_dir)) != EVERY:
        print(f"It has only some servers, so start the bot with FUDGEBOT_SHARDS={held}")
    if kept:
        print(f"What it replaced stays {rotation.DAYS} days in {kept}")


def split(data_dir: Path, parts: Sequence[Shards], into: Path) -> None:
    places = splitting.split(data_dir, parts, into.absolute())
    print("Start one process with each of these:")
    for part, place in places.items():
        print(f"  FUDGEBOT_SHARDS={part} FUDGEBOT_DATA={place}")
    print("The original is unchanged. Once each part is playing and backed up, delete only these:")
    for path in splitting.superseded(data_dir):
        print(f"  {path}")
