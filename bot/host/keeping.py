"""`fudgebot backup`, `restore` and `split`."""

from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from bot.formats.words import Refusal
from bot.settings import make_data_dir
from bot.store import backups, splitting
from bot.store.shards import Shards


def back_up(data_dir: Path, target: Path | None) -> None:
    made = backups.manual(data_dir, datetime.now(UTC), target)
    print(f"Backed up to {made}" + ("" if target else f", where it stays {backups.DAYS} days"))


def list_backups(data_dir: Path) -> None:
    if not (found := backups.listed(data_dir)):
        raise Refusal("There are no backups in {folder}.", folder=str(data_dir / backups.FOLDER))
    print(f"In {data_dir / backups.FOLDER}, oldest first:")
    for backup in found:
        print(f"  {backup.name}  ({backup.stat().st_size // 1024:,} KB)")
    print("Stop the bot, and put one back with `fudgebot restore NAME`.")


def restore(data_dir: Path, backup: Path) -> None:
    """`backup` is a path, or a name from the list."""
    if not backup.exists() and (named := data_dir / backups.FOLDER / backup).exists():
        backup = named
    make_data_dir(data_dir)
    kept = backups.restore(data_dir, backup, datetime.now(UTC))
    print(f"Restored {backup}")
    if kept:
        print(f"What it replaced stays {backups.DAYS} days in {kept}")


def split(data_dir: Path, parts: Sequence[Shards], into: Path) -> None:
    places = splitting.split(data_dir, parts, into.absolute())
    print("Start one process with each of these:")
    for part, place in places.items():
        print(f"  FUDGEBOT_SHARDS={part} FUDGEBOT_DATA={place}")
    print(f"{data_dir} is unchanged. Delete it once they are playing.")
