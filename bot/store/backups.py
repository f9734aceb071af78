"""Backups: making them, listing them and putting one back. A file's name says why and when."""

import shutil
from datetime import date, datetime, timedelta
from pathlib import Path

from attrs import frozen

from bot.store import files, rotation
from bot.store.files import FILE_NAME, Survey, Unusable, beside, explained
from bot.store.rotation import FOLDER
from bot.store.shards import EVERY, Shards, label, label_of

_LEAP = 1_000_000  # more ids than can have been given out since a backup


def listed(folder: Path) -> list[Path]:
    """The data folder's backups, oldest first."""
    found = (file for file in (folder / FOLDER).glob("*.db") if rotation.NAME.fullmatch(file.name))
    with explained("read", folder / rotation.AGES):
        ages = rotation.ages(folder)
    return sorted(found, key=lambda f: (-ages.get(f.name, -1), f.stat().st_mtime, f.name))


def vet(folder: Path, shards: Shards, *, thorough: bool = False) -> Survey:
    """Surveys a data folder, and refuses one that a bot on those shards mustn't play from."""
    with explained("read", folder):
        found = files.survey(folder / FILE_NAME, thorough=thorough)
        files.check_shards(folder, found, shards)
        # Starting afresh would rotate the only copies away.
        if not found.version and listed(folder):
            raise Unusable(
                "{path} is missing or empty, but it has backups. Put one back with `fudgebot "
                "restore`, or move {backups} away to start afresh.",
                path=str(folder / FILE_NAME),
                backups=str(folder / FOLDER),
            )
    return found


def _path(folder: Path, name: str) -> Path:
    with explained("create", folder / FOLDER):
        (folder / FOLDER).mkdir(mode=0o700, exist_ok=True)
    return folder / FOLDER / f"{name}.db"


def _unused_path(folder: Path, why: str, now: datetime) -> Path:
    while (path := _path(folder, f"{why}-{now:%Y-%m-%d-%H%M%S}")).exists():
        now += timedelta(seconds=1)
    return path


def _copy(folder: Path, target: Path) -> Path:
    source = folder / FILE_NAME
    with explained(f"write {target} from", source), files.copied(source, target) as draft:
        if (held := label_of(folder)) != EVERY:
            files.stamp(draft, held)
    return target


def manual(folder: Path, now: datetime, target: Path | None = None) -> Path:
    """Makes a backup in the backups folder, or at `target`, which is a new file or a folder."""
    files.existing(folder / FILE_NAME)
    if target and target.is_dir():
        target /= f"fudgebot-{now:%Y-%m-%d-%H%M%S}.db"
    if target and target.exists():
        raise Unusable("{path} exists already. Name a new file.", path=str(target))
    return _copy(folder, target or _unused_path(folder, "manual", now))


def before_upgrade(folder: Path, version: int, today: date) -> Path:
    """Backs up an old database. One is kept a day, so that failed upgrades can't fill the disk."""
    return _copy(folder, _path(folder, f"before-upgrade-{today}-schema{version}"))


def daily(folder: Path, today: date) -> Path | None:
    """Makes today's backup unless there is one. Old ones go only once a new one is checked."""
    target = _path(folder, f"daily-{today}")
    with explained("rotate", target.parent):
        # If others have been made since, a wrong clock gave it today's date.
        if (again := target.exists()) and not rotation.ages(folder).get(target.name):
            return None
        # A date that comes round again is no new day, or a clock that flips would age them all.
        rotation.rotate(folder, _copy(folder, target), today, days=0 if again else 1)
    return target


@frozen
class _Counters:
    """The highest ids that a database has given out."""

    records: int
    rows: dict[str, int]  # by table

    @classmethod
    def of(cls, path: Path, leap: int = 0) -> "_Counters":
        with explained("read", path), files.reading(path, at_rest=True) as connection:
            query = "SELECT name FROM sqlite_master WHERE sql LIKE '%AUTOINCREMENT%'"
            rows = {name: 0 for (name,) in connection.execute(query)}
            rows |= connection.execute("SELECT name, seq FROM sqlite_sequence")
            records = files.number(connection, "SELECT max(last_id) FROM guild")
        return cls(records + leap, {name: last + leap for name, last in rows.items()})

    def carry_into(self, path: Path) -> None:
        own = _Counters.of(path)
        with files.writing(path) as connection:
            connection.execute("INSERT OR IGNORE INTO guild (guild_id) VALUES (0)")
            connection.execute("UPDATE guild SET last_id = max(last_id, ?)", (self.records,))
            connection.execute("DELETE FROM sqlite_sequence")
            connection.executemany(
                "INSERT INTO sqlite_sequence VALUES (?, ?)",
                [(name, max(last, self.rows.get(name, 0))) for name, last in own.rows.items()],
            )


def restore(folder: Path, backup: Path, now: datetime) -> Path | None:
    """Puts a backup in the database's place, and gives where what it replaced is kept.

    Cards posted since the backup still have their buttons, so ids carry on from where they were.
    """
    path = folder / FILE_NAME
    with files.claimed(folder), explained("restore", backup):
        found = files.existing(backup)
        kept = _unused_path(folder, "before-restore", now) if path.exists() else None
        try:
            in_use = bool(files.existing(path).guilds)
            counters, sound = _Counters.of(path), True
        except Unusable:
            in_use = path.exists()
            counters, sound = _Counters.of(backup, _LEAP), False
        held = _shards_after(folder, found, in_use)
        if kept and sound:
            _copy(folder, kept)
        elif kept:
            _copy_bytes(path, kept)
        with files.copied(backup, staged := beside(path, ".restored")) as draft:
            files.stamp(draft, EVERY)
            counters.carry_into(draft)
        label(folder, held)
        # Only now that nothing is left to fail. The old log would be played over the new file.
        for ending in ("-wal", "-shm", "-journal"):
            beside(path, ending).unlink(missing_ok=True)
        staged.replace(path)
        files.flush(folder)
    return kept


def _shards_after(folder: Path, backup: Survey, in_use: bool) -> Shards:
    """The folder's shards after a restore: the backup's if it is new, and otherwise its own."""
    held = label_of(folder)
    if held == EVERY and not in_use:
        held = backup.held
    if not held.within(backup.held):
        raise Unusable(
            "That backup has only the servers of shards {part}, and {folder} is for {held}. "
            "Set FUDGEBOT_DATA to that part's folder, or to a new one.",
            part=str(backup.held),
            folder=str(folder),
            held="every server" if held == EVERY else f"shards {held}",
        )
    files.check_shards(folder, backup, held)
    return held


def _copy_bytes(path: Path, kept: Path) -> None:
    """Copies a database that can't be opened exactly as it is, for whoever can mend it."""
    for ending in ("", "-wal"):
        if beside(path, ending).exists():
            files.flush(Path(shutil.copy(beside(path, ending), beside(kept, ending))))
    files.flush(kept.parent)
