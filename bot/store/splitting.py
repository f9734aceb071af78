"""Divides one database among ranges of shards, a data folder for each."""

import shutil
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from bot.errors import Refusal
from bot.store import files, rotation
from bot.store.files import FILE_NAME, beside, explained
from bot.store.shards import Shards, covered, label


def split(folder: Path, parts: Sequence[Shards], into: Path) -> dict[Shards, Path]:
    """Makes a data folder for every part or for none, and leaves the original as it is."""
    source = folder / FILE_NAME
    held = files.existing(source).held
    if into.resolve().is_relative_to((folder / rotation.FOLDER).resolve()):
        raise Refusal("The parts would be deleted with the old backups. Split into another folder.")
    places = {part: into / f"shards-{str(part).replace('/', '-of-')}" for part in parts}
    with files.claimed(folder), explained("split", source):
        _check_ranges(parts, held)
        if taken := [str(place) for place in places.values() if place.exists()]:
            raise Refusal("{path} exists already. Move it, or split elsewhere.", path=taken[0])
        made: list[Path] = []
        try:
            for part, place in places.items():
                place.mkdir(mode=0o700, parents=True)
                made.append(place)
                label(place, part)
                with files.copied(source, place / FILE_NAME) as draft:
                    _keep_only(draft, part)
            in_parts = sum((_row_counts(place / FILE_NAME) for place in made), Counter[str]())
            if in_parts != _row_counts(source):
                problem = "The parts don't add up to {path}, so none is kept."
                raise Refusal(problem, path=str(source))
        except BaseException:
            for place in made:
                shutil.rmtree(place)
            raise
    return places


def superseded(folder: Path) -> list[Path]:
    """The files that can be deleted after a split. Not the folder, as the parts may be in it."""
    database = (beside(folder / FILE_NAME, ending) for ending in ("", "-wal", "-shm"))
    return [path for path in (*database, folder / rotation.FOLDER) if path.exists()]


def _check_ranges(parts: Sequence[Shards], held: Shards) -> None:
    count, ids = parts[0].count, Counter(shard for part in parts for shard in part.ids)
    if any(part.count != count for part in parts):
        raise Refusal("Give every range the same number after the slash, as in 0-1/4 2-3/4.")
    if twice := [shard for shard, times in ids.items() if times > 1]:
        raise Refusal("Shard {shard} is in two ranges. Give it to one.", shard=twice[0])
    if not covered(held.ids, held.count, ids, count):
        raise Refusal("Those ranges leave some servers out. Give each shard to one of them.")
    if outside := [str(part) for part in parts if not part.within(held)]:
        raise Refusal(
            "This data is of shards {held}, so it lacks servers of {part}. Leave those out.",
            held=str(held),
            part=outside[0],
        )


def _keep_only(path: Path, part: Shards) -> None:
    """Deletes other servers from a whole copy. The id counters stay, as does server 0's row."""
    with files.writing(path) as connection:
        connection.create_function("owned", 1, part.owns, deterministic=True)
        for table in files.tables(connection):
            connection.execute(f"DELETE FROM {table} WHERE guild_id != 0 AND NOT owned(guild_id)")
        connection.execute("VACUUM")  # or the other servers' rows would stay in its free pages


def _row_counts(path: Path) -> Counter[str]:
    with files.reading(path, at_rest=True) as connection:
        query = "SELECT count(*) FROM {} WHERE guild_id != 0"
        tables = files.tables(connection)
        return Counter({table: files.number(connection, query.format(table)) for table in tables})
