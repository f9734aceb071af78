"""Rotation, upgrades, restoring and splitting, on real files."""

import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import product

import pytest

from bot.errors import Refusal
from bot.store import backups, schema
from bot.store.database import Database
from bot.store.files import Unusable
from bot.store.guilds import Guild
from bot.store.shards import Shards, label_of
from bot.store.splitting import split
from tests.process import saved

NOW = datetime(2030, 1, 1, tzinfo=UTC)
GUILDS = [(number << 22) + 5 for number in range(8, 16)]


def ranges(*typed):
    return [Shards.parse(each, "A range") for each in typed]


async def reopen(folder, work=None):
    database = await Database.open(folder)
    try:
        return work and await database.write(work)
    finally:
        await database.close()


@pytest.fixture
async def data(tmp_path):
    """Eight servers, each with a row in every table that the schema has."""
    folder = tmp_path / "data"
    await reopen(folder)
    with closing(sqlite3.connect(folder / "fudgebot.db")) as connection, connection:
        for table in saved.everything(folder).keys() - {"sqlite_sequence"}:
            columns = connection.execute(f"PRAGMA table_info({table})").fetchall()
            for number, guild in enumerate(GUILDS, 1):
                filler = {"INTEGER": number, "TEXT": f"text of {guild}"}
                row = [
                    guild if name == "guild_id" else filler[kind] for _, name, kind, *_ in columns
                ]
                connection.execute(f"INSERT INTO {table} VALUES ({','.join('?' * len(row))})", row)
        connection.execute("INSERT INTO guild (guild_id, last_id) VALUES (0, 77)")
    return folder


def names(data):
    return sorted(file.name for file in (data / "backups").iterdir())


def day(number):
    return NOW.date() + timedelta(days=number)


def dailies(*days):
    return sorted(f"daily-{day(number)}.db" for number in days)


def back_up_on(data, *days):
    for number in days:
        assert backups.daily(data, day(number))
        assert backups.daily(data, day(number)) is None


def test_seven_dailies_are_kept_and_nothing_past_thirty_days(data):
    manual = backups.manual(data, NOW)
    (data / "backups/daily-2029-12-01.db.partial").touch()
    (data / "backups/mine.db").touch()
    back_up_on(data, *range(30))
    assert names(data) == [*dailies(*range(23, 30)), manual.name, "mine.db"]
    assert saved.everything(manual) == saved.everything(data)
    back_up_on(data, 30)
    assert not manual.exists()


@pytest.mark.parametrize("wrong", [407, -393])
def test_a_wrong_clock_costs_one_daily_and_its_own_backup_goes_in_turn(data, wrong):
    manual = backups.manual(data, NOW)
    back_up_on(data, *range(7), wrong)
    assert names(data) == [*dailies(*range(1, 7), wrong), manual.name]
    back_up_on(data, 7)
    assert [each.name for each in backups.listed(data)[-2:]] == dailies(wrong) + dailies(7)
    back_up_on(data, *range(8, 14))
    assert names(data) == [*dailies(*range(7, 14)), manual.name]


def test_dailies_go_on_through_dates_that_a_fast_clock_has_used(data):
    back_up_on(data, 2, 3, 4)
    saved.change(data, "DELETE FROM draft")
    back_up_on(data, 2, 3, 4, 5)
    assert [saved.rows(each, "SELECT * FROM draft") for each in backups.listed(data)] == [[]] * 4


@pytest.mark.parametrize("record", [None, "", "[1]", '{"a": null}'])
def test_backups_of_unknown_age_are_kept_but_not_for_ever(data, record):
    manual = backups.manual(data, NOW + timedelta(days=400))
    for name in (*dailies(*range(-6, 0), 400), f"daily-{day(400)}.db.partial"):
        shutil.copy(manual, manual.with_name(name))
    if record is not None:
        (data / "backup-ages.json").write_text(record)
    back_up_on(data, 0)
    assert names(data) == [*dailies(*range(-6, 1)), f"daily-{day(400)}.db.partial", manual.name]
    back_up_on(data, *range(1, 30))
    assert names(data) == dailies(*range(23, 30))


def test_damage_never_rotates_a_good_backup_away(data):
    backups.daily(data, NOW.date())
    saved.spoil(data / "fudgebot.db")
    with pytest.raises(Unusable, match="damaged"):
        backups.daily(data, NOW.date() + timedelta(days=99))
    assert names(data) == ["daily-2030-01-01.db"]


async def test_a_lost_database_is_not_started_afresh_over_its_backups(data):
    backup = backups.daily(data, NOW.date())
    (data / "fudgebot.db").unlink()
    with pytest.raises(Unusable, match="missing or empty, but it has backups"):
        await reopen(data)
    assert backups.restore(data, backup, NOW) is None
    assert saved.everything(data)["record"] == saved.everything(backup)["record"]


async def test_an_upgrade_is_backed_up_first(data, monkeypatch):
    before, version = saved.everything(data), len(schema.MIGRATIONS)
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, "DELETE FROM draft"))
    await reopen(data)
    await reopen(data)
    (backup,) = data.glob("backups/before-upgrade-*")
    assert saved.everything(backup) == before
    assert saved.rows(backup, "PRAGMA user_version") == [(version,)]
    assert saved.everything(data) == before | {"draft": set()}
    assert saved.rows(data, "PRAGMA user_version") == [(version + 1,)]


@pytest.mark.parametrize("failing", ["backup", "last step"])
async def test_an_upgrade_that_fails_changes_nothing(data, monkeypatch, failing):
    before, steps = saved.everything(data), ["DELETE FROM draft"]
    if failing == "backup":
        (data / "backups").touch()
    else:
        steps.append("DELETE FROM nowhere")
    with monkeypatch.context() as newer, pytest.raises(Unusable):
        newer.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, *steps))
        await reopen(data)
    await reopen(data)
    assert saved.everything(data) == before


async def test_a_newer_database_is_left_alone_even_with_a_log_to_fold_in(data, tmp_path):
    with closing(sqlite3.connect(data / "fudgebot.db")) as connection:
        connection.execute("PRAGMA user_version = 99")
        killed = shutil.copytree(data, tmp_path / "killed")
    before = saved.contents(killed)
    assert before["fudgebot.db-wal"]
    with pytest.raises(Unusable, match="newer"):
        await reopen(killed)
    assert saved.contents(killed) == before


@pytest.mark.parametrize("harm", ["spoilt", "cut short", "empty", "text", "missing", "foreign"])
def test_a_bad_backup_is_never_restored(data, tmp_path, harm):
    backup, before = backups.manual(data, NOW, tmp_path / "copy.db"), saved.contents(data)
    if harm == "spoilt":
        saved.spoil(backup)
    elif harm in ("missing", "foreign"):
        backup.unlink()
        if harm == "foreign":
            with closing(sqlite3.connect(backup)) as connection:
                connection.execute("CREATE TABLE recipes (name)")
    else:
        left = {"cut short": backup.read_bytes()[:9_000], "empty": b"", "text": b"Eggs. " * 99}
        backup.write_bytes(left[harm])
    with pytest.raises(Unusable, match=r"copy\.db"):
        backups.restore(data, backup, NOW)
    assert saved.contents(data) == before


@pytest.mark.parametrize("damaged", [False, True])
async def test_no_id_is_given_out_again_after_a_restore(data, damaged):
    async def new_ids(connection):
        known, stranger = Guild(connection, GUILDS[0]), Guild(connection, 1)
        draft = await known.keep_draft(1, "text", now=0, seconds=1)
        return (await known.new_ids())[0], (await stranger.new_ids())[0], draft

    backup = backups.manual(data, NOW)
    given = await reopen(data, new_ids)
    if damaged:
        saved.spoil(data / "fudgebot.db")
    backups.restore(data, backup, NOW)
    assert all(new > old for new, old in zip(await reopen(data, new_ids), given, strict=True))


def test_a_split_loses_nothing_and_shares_only_the_counters(data, tmp_path):
    whole, untouched = saved.everything(data), (data / "fudgebot.db").read_bytes()
    places = split(data, ranges("0/4", "1-3/4"), tmp_path)
    first, rest = map(saved.everything, places.values())
    assert {table: first[table] | rest[table] for table in whole} == whole
    shared = {table: rows for table in whole if (rows := first[table] & rest[table])}
    assert shared.keys() == {"sqlite_sequence", "guild"}
    assert shared["sqlite_sequence"] == whole["sqlite_sequence"]
    assert [row[:2] for row in shared["guild"]] == [(0, 77)]
    assert {row[0] for row in first["record"]} == {GUILDS[0], GUILDS[4]}
    assert (
        f"text of {GUILDS[1]}".encode()
        not in saved.contents(tmp_path / "shards-0-of-4")["fudgebot.db"]
    )
    assert (data / "fudgebot.db").read_bytes() == untouched

    again = split(tmp_path / "shards-0-of-4", ranges("0/8", "4/8"), tmp_path)
    assert [label_of(place) for place in again.values()] == ranges("0/8", "4/8")
    assert [len(saved.everything(place)["record"]) for place in again.values()] == [1, 1]
    with pytest.raises(Refusal, match="lacks servers of 1/2"):
        split(tmp_path / "shards-0-of-4", ranges("1/2", "0/2"), tmp_path)
    with pytest.raises(Unusable, match="outside shards 0/4"):
        backups.restore(tmp_path / "shards-0-of-4", data / "fudgebot.db", NOW)


@pytest.mark.parametrize("way", ["new folder", "unplayed folder", "part's own file", "by hand"])
async def test_a_part_is_still_a_part_wherever_it_is_restored(data, tmp_path, way):
    _, part = split(data, ranges("0-1/4", "2-3/4"), tmp_path).values()
    backup = backups.manual(part, NOW, tmp_path / "copy.db")
    (new := tmp_path / "new").mkdir()
    if way == "unplayed folder":
        await reopen(new)
    if way == "by hand":
        shutil.copy(backup, new / "fudgebot.db")
    else:
        backups.restore(new, part / "fudgebot.db" if way == "part's own file" else backup, NOW)
        assert [label_of(new)] == ranges("2-3/4")
        assert saved.everything(new).keys() == saved.everything(part).keys()
    with pytest.raises(Unusable, match="Set FUDGEBOT_SHARDS=2-3/4"):
        await reopen(new)
    await (await Database.open(new, *ranges("2-3/4"))).close()
    assert saved.everything(new)["record"] == saved.everything(part)["record"]


def test_a_part_never_replaces_other_servers_data(data, tmp_path):
    low, high = split(data, ranges("0-1/4", "2-3/4"), tmp_path).values()
    backup = backups.daily(high, NOW.date())
    for folder in (data, low):
        before = saved.everything(folder), label_of(folder)
        with pytest.raises(Unusable, match="only the servers of shards 2-3/4"):
            backups.restore(folder, backup, NOW)
        assert (saved.everything(folder), label_of(folder)) == before
    backups.restore(high, backups.restore(high, backup, NOW), NOW)


def test_parts_are_not_put_among_the_old_backups(data):
    with pytest.raises(Refusal, match="deleted with the old backups"):
        split(data, ranges("0/2", "1/2"), data / "backups/parts")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (["0-1/4", "3/4"], "leave some servers out"),
        (["0-2/4", "2-3/4"], "Shard 2 is in two"),
        (["0/2", "2-3/4"], "same number after the slash"),
        (["0/2", "1/2"], "exists already"),
    ],
)
def test_a_split_that_would_lose_something_makes_nothing(data, tmp_path, typed, cause):
    (taken := tmp_path / "parts/shards-1-of-2").mkdir(parents=True)
    with pytest.raises(Refusal, match=cause):
        split(data, ranges(*typed), taken.parent)
    assert list(taken.parent.iterdir()) == [taken]


@pytest.mark.parametrize(
    "typed", ["", "4", "4/4", "2-1/4", "0/0", "-1/4", "0,1/4", "٠/٢", "0/9999"]
)
def test_what_is_not_a_range_of_shards(typed):
    with pytest.raises(Refusal, match="0-1/4 is the first two of four"):
        ranges(typed)


def test_one_range_is_within_another_when_all_its_servers_are():
    every = [
        Shards(first, last, count)
        for count in range(1, 7)
        for last in range(count)
        for first in range(last + 1)
    ]
    servers = {
        each: {n for n in range(60) if each.first <= n % each.count <= each.last} for each in every
    }
    for one, other in product(every, repeat=2):
        assert one.within(other) == (servers[one] <= servers[other]), (one, other)


def test_a_clock_that_flips_between_two_dates_ages_nothing(data):
    manual = backups.manual(data, NOW)
    back_up_on(data, *range(7), *[5, 6] * 20)
    assert names(data) == [*dailies(*range(7)), manual.name]
