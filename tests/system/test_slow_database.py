import asyncio

import pytest

from tallyhold.commands.migrate import migrate
from tallyhold_core.storage import sqlite_files
from tallyhold_core.storage.database import StorageError
from tallyhold_core.storage.opening import open_database, patiently, sqlite_url
from tallyhold_core.storage.world import open_world
from tests.support.servers import PostgresCluster
from tests.support.waiting import eventually


async def test_a_start_up_waits_for_a_database_that_left_once_it_was_open_but_not_for_a_mistake(caplog):
    with PostgresCluster(fsync=False) as postgres:
        async with open_database(postgres.create_database()) as database:
            postgres.stop()
            opening = asyncio.create_task(patiently(lambda: open_world(database, sandbox=False)))
            await eventually(lambda: "Waiting for the database" in caplog.text)
            postgres.start()
            assert (await opening).sandbox is False

            with pytest.raises(StorageError, match="a real world's"):
                await patiently(lambda: open_world(database, sandbox=True))
            with pytest.raises(StorageError, match="does not exist"):
                await patiently(lambda: database.read(lambda session: session.run("SELECT * FROM nowhere")))


async def test_a_start_up_on_sqlite_waits_for_room_but_not_for_a_mistake(tmp_path, caplog):
    has_room = False

    def save(session):
        if not has_room:
            session.run("PRAGMA max_page_count = 1")  # It ends with the connection, which a fault closes.
        return session.change("INSERT INTO caches VALUES ('a', x'00', zeroblob(100000))")

    async with open_database(sqlite_url(tmp_path / "world.db")) as database:
        saving = asyncio.create_task(patiently(lambda: database.write_caches(save)))
        await eventually(lambda: caplog.messages or saving.done())
        has_room = True
        assert await saving == 1
        assert caplog.messages == ["Waiting for the database: database or disk is full"]

        with pytest.raises(StorageError, match="UNIQUE"):
            await patiently(lambda: database.write_caches(save))


async def test_opening_sqlite_waits_for_a_frozen_writer_only_if_asked(tmp_path, caplog, monkeypatch):
    monkeypatch.setattr(sqlite_files, "BUSY_SECONDS", 0.05)
    path = tmp_path / "world.db"

    async def make_world(wait):
        async with open_database(sqlite_url(path), wait=wait) as database:
            return await open_world(database, sandbox=True)

    with sqlite_files.SqliteFiles(path, world=path).turn_to_write():
        with pytest.raises(StorageError, match="Cannot open the database: database is locked"):
            await make_world(wait=False)
        making = asyncio.create_task(make_world(wait=True))
        await eventually(lambda: caplog.messages or making.done())
    assert (await making).sandbox is True
    assert caplog.messages == ["Waiting for the database: database is locked"]


@pytest.mark.parametrize(("name", "cause"), [("notes", "not a database"), ("notes/a.db", "Not a directory")])
async def test_a_start_up_does_not_wait_for_a_file_that_is_no_database(tmp_path, name, cause):
    (tmp_path / "notes").write_text("Buy milk. " * 100)
    with pytest.raises(StorageError, match=cause):
        async with open_database(sqlite_url(tmp_path / name), wait=True):
            pass


def test_migrate_does_not_wait_for_an_sqlite_that_it_cannot_write(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite_files, "BUSY_SECONDS", 0.05)
    path = tmp_path / "world.db"
    with (
        sqlite_files.SqliteFiles(path, world=path).turn_to_write(),
        pytest.raises(StorageError, match="database is locked"),
    ):
        migrate(None, sqlite_url(path))
